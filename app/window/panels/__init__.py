"""The parts of the window, one a module. Each shows the match that is in view."""
