"""What `matchdesk bench` measures."""
