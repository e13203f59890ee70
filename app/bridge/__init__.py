"""Between the window and the slow things: the desk, the store, the models and the feeds. It holds no widget."""
