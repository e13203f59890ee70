"""The inspector: a window of its own, for researchers."""
