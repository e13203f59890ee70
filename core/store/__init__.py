"""What Matchdesk keeps between runs: one SQLite file, and secrets outside it."""
