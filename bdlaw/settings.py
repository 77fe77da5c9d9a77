"""Scrapy settings. The spider adds the components that no setting may take away."""

from bdlaw import __version__
from bdlaw.model import limits

BOT_NAME = "bdlaw"
SPIDER_MODULES = ["bdlaw.spiders"]
COMMANDS_MODULE = "bdlaw.commands"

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
CONCURRENT_REQUESTS = 16
CONCURRENT_REQUESTS_PER_DOMAIN = 12

DOWNLOAD_TIMEOUT = 30
DOWNLOAD_MAXSIZE = limits.PAGE_BYTES
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_VERIFY_CERTIFICATES = True

# Scrapy's own log is for trouble only; `-L INFO` brings it back. Progress has its own lines.
LOG_LEVEL = "WARNING"
LOG_FORMATTER = "bdlaw.extensions.log.QuietLogFormatter"
FEED_EXPORT_ENCODING = "utf-8"
