"""One run of the crawler: what to ask for next, and how fast."""
