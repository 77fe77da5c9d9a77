"""What the parts of a crawl share: its configuration, its job, the retry policy and the gate."""
