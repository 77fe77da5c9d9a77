"""The Scrapy components that keep the promises, installed over whatever the settings say."""

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from bdlaw.crawling.handler import INNER_HANDLER, GatedHandler
from bdlaw.crawling.run import Run

_ABOVE_ALL = SETTINGS_PRIORITIES["cmdline"] + 1
_STOCK = "scrapy.downloadermiddlewares"
_COMPONENTS: dict[str, dict[str, object]] = {
    "DOWNLOADER_MIDDLEWARES": {
        "bdlaw.middlewares.retry.RetryMiddleware": 100,
        "bdlaw.middlewares.backoff.BackoffMiddleware": 110,
        "bdlaw.middlewares.readiness.ReadinessMiddleware": 120,
        "bdlaw.middlewares.boundary.BoundaryMiddleware": 130,
        # Each of these would send or drop requests behind the backs of ours.
        f"{_STOCK}.retry.RetryMiddleware": None,
        f"{_STOCK}.redirect.RedirectMiddleware": None,
        f"{_STOCK}.redirect.MetaRefreshMiddleware": None,
        f"{_STOCK}.robotstxt.RobotsTxtMiddleware": None,
    },
    "ITEM_PIPELINES": {
        "bdlaw.pipelines.store.StorePipeline": 0,
        "bdlaw.pipelines.delivery.DeliveryPipeline": 1,
    },
    "EXTENSIONS": {
        "bdlaw.extensions.heartbeat.Heartbeat": 0,
        "bdlaw.extensions.progress.ProgressReport": 0,
    },
}


def install(settings: BaseSettings, run: Run) -> None:
    for name, components in _COMPONENTS.items():
        settings.set(name, settings.getdict(name) | components, _ABOVE_ALL)
    scheme = run.site.origin.partition(":")[0]
    settings.set(INNER_HANDLER, settings.getdict("DOWNLOAD_HANDLERS").get(scheme), _ABOVE_ALL)
    handlers = dict.fromkeys(settings.getdict("DOWNLOAD_HANDLERS_BASE")) | {scheme: GatedHandler}
    settings.set("DOWNLOAD_HANDLERS", handlers, _ABOVE_ALL)
    # The run has read JOBDIR. Scrapy's own queue in it loses work, or hangs, after a hard stop.
    settings.set("JOBDIR", None, _ABOVE_ALL)
    if run.browser_options:
        settings.set("PLAYWRIGHT_LAUNCH_OPTIONS", run.browser_options, _ABOVE_ALL)
        settings.set("PLAYWRIGHT_MAX_PAGES_PER_CONTEXT", 2, "spider")
