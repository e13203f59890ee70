"""Models, their training and their evaluation. Private: use `app.api`."""
