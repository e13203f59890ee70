"""BART as the light editor of a moment."""
