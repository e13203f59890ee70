"""GPT-2 as the reader of events."""
