"""What is done to acts: capture, import, resolve, look up, compare and verify."""
