"""Getting a report out: files, the clipboard and WordPress."""
