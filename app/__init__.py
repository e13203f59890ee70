"""The command line, the window and the Python API. Only `app.api` is public."""
