"""What follows a fault."""
