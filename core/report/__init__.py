"""From the state to an article: plan it, word it, check it."""
