"""What a text says about changes to law."""
