"""`search`, `find`, `define` and `list`."""
