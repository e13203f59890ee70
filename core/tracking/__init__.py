"""From the tracker's readings and the editor's corrections to the state of the match."""
