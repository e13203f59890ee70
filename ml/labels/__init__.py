"""The project's labels, joined to the comments that they describe."""
