"""The reasons behind the desk's choices, and the means to judge them. No Qt and no model."""
