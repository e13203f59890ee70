"""The command line's commands. Each imports what it needs when it runs, so that `--help` is instant."""
