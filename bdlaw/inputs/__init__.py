"""Files that users hand in, and lists that they type."""
