"""What the two readers are shown of a comment, and what they read there. It never depends on the state."""
