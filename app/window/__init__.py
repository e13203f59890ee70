"""The window. `main.run_window` opens it."""
