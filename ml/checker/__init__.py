"""The trained check of a rewritten sentence against its comment."""
