"""SQLite, and the migrations of its schema."""
