"""The layout of a plain text, worked out from all its lines together. No one line can say what its numbers are."""
