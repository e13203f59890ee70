class MatchdeskError(Exception):
    """A problem the user can act on. The message is shown as it is, without a traceback."""
