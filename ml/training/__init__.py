"""The corpus, the one training loop and the model cards."""
