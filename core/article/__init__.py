"""From the state and rewritten moments to a report."""
