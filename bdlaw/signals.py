"""Scrapy signals of bdlaw's own. docs/batch-retry.md gives the arguments of the first three."""

RetryStarted = object()
RetryCompleted = object()
RetryFailed = object()

# The run knows its acts, and is about to ask for the first.
queue_ready = object()
