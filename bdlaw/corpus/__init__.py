"""What is done to acts: capture, import, resolve, look up, compare, verify and export."""
