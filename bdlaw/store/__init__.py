"""SQLite: the queue, attempts, pages, captures, deliveries and the search index."""
