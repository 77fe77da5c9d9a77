"""Scrapy settings. Components may be added to those named here, and none of these taken away."""

from bdlaw import __version__
from bdlaw.model import limits

BOT_NAME = "bdlaw"
SPIDER_MODULES = ["bdlaw.spiders"]
COMMANDS_MODULE = "bdlaw.commands"

# A request goes down this list, and its response comes back up.
DOWNLOADER_MIDDLEWARES = {
    "bdlaw.middlewares.stored.StoredActsMiddleware": 90,
    "bdlaw.middlewares.retry.RetryMiddleware": 101,
    "bdlaw.middlewares.throttle.ThrottleMiddleware": 110,
    "bdlaw.middlewares.readiness.ReadinessMiddleware": 120,
    "bdlaw.middlewares.boundary.BoundaryMiddleware": 130,
    "bdlaw.middlewares.withdrawal.WithdrawalMiddleware": 140,
}
# Off for our spider, as each would send or drop requests behind the backs of the above.
BDLAW_REPLACED_MIDDLEWARES = [
    "scrapy.downloadermiddlewares.retry.RetryMiddleware",
    "scrapy.downloadermiddlewares.redirect.RedirectMiddleware",
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware",
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware",
]
DOWNLOAD_HANDLERS = {
    "http": "bdlaw.crawling.politeness.handler.GatedHandler",
    "https": "bdlaw.crawling.politeness.handler.GatedHandler",
}
ITEM_PIPELINES = {
    "bdlaw.pipelines.store.StorePipeline": 0,
    "bdlaw.pipelines.delivery.DeliveryPipeline": 1,
}
EXTENSIONS = {
    "bdlaw.extensions.heartbeat.Heartbeat": 0,
    "bdlaw.extensions.progress.ProgressReport": 0,
    "bdlaw.extensions.stats.JobStats": 0,
}

USER_AGENT = (
    f"bdlaw/{__version__} (Scrapy crawler for legal research; at most 10 requests a second)"
)
ROBOTSTXT_OBEY = True
COOKIES_ENABLED = False
# Both would open a port on which Python can be run.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

DOWNLOAD_DELAY = 0.1
DOWNLOAD_DELAY_JITTER = 0
AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 0.1
AUTOTHROTTLE_MAX_DELAY = 10
AUTOTHROTTLE_TARGET_CONCURRENCY = 8
CONCURRENT_REQUESTS = 40  # with those whose responses are being read
CONCURRENT_REQUESTS_PER_DOMAIN = 12
# An item is a whole act, and one page can be larger than Scrapy's default for all that it parses.
CONCURRENT_ITEMS = 2
SCRAPER_SLOT_MAX_ACTIVE_SIZE = limits.PAGE_BYTES

DOWNLOAD_TIMEOUT = 30
DOWNLOAD_MAXSIZE = limits.PAGE_BYTES
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_VERIFY_CERTIFICATES = True

# Scrapy's own log is for trouble only; `-L INFO` brings it back. Progress has its own lines.
LOG_LEVEL = "WARNING"
LOG_FORMATTER = "bdlaw.extensions.log.QuietLogFormatter"
FEED_EXPORT_ENCODING = "utf-8"
