"""Football, text and storage logic. Knows nothing of Qt or torch. Private: use `app.api`."""
