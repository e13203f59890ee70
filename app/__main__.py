"""`python -m app` is the `matchdesk` command, for a process that knows only its interpreter."""

from app.cli import main

if __name__ == "__main__":
    main()
