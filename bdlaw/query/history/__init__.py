"""A section through time: its timeline, and its text on a given day."""
