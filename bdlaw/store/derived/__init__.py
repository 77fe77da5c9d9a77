"""What can be rebuilt from the stored pages."""
