"""Whether a rewritten sentence may be printed: cheap rules first, then two models."""
