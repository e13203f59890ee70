"""What the editor knows that a source does not: a match's details, and the clubs kept from match to match."""
