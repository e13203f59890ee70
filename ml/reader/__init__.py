"""The play reader: attempts, offences, injuries and context, and a second witness to every event."""
