"""The editor's copy: a document of their own, compared with the latest draft and checked against the state."""
