"""Dialogs, one a module. None runs an event loop of its own, which would stop the feeds."""
