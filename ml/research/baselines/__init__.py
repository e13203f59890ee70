"""The systems of the two papers, to measure Matchdesk against."""
