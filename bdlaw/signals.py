"""Scrapy signals of bdlaw's own. docs/batch-retry.md gives the arguments of the first three."""

RetryStarted = object()
RetryCompleted = object()
RetryFailed = object()

# The rest pass between the parts of a crawl, and are private.

job_opened = object()  # job
queue_ready = object()  # to_fetch, edition, more_may_follow: the first act is about to be asked for
activity_changed = object()  # activity
delivery_started = object()  # courier
attempt_stored = object()  # act_id
job_closing = object()  # job: the last moment at which its store can be used
