"""What laws do to each other: effects with their states, and repeals."""
