"""Getting, cleaning and preparing corpora. Imports no torch."""
