"""One run of the crawler: what it was asked, what it asks for next, and how it ends."""
