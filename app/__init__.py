"""The command line, the window and the Python API."""
