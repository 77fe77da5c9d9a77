"""Puts back the components of settings.py that keep the promises, whatever a user has set."""

from typing import Any

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.misc import load_object

from bdlaw import settings as project
from bdlaw.crawling.politeness.handler import INNER_HANDLERS, GatedHandler
from bdlaw.crawling.run.config import RunConfig

_ABOVE_ALL = SETTINGS_PRIORITIES["cmdline"] + 1


def require_components(settings: BaseSettings) -> None:
    """A user's own components stay beside ours, and a user's download handler goes behind it."""
    switched_off = dict.fromkeys(project.BDLAW_REPLACED_MIDDLEWARES)
    _require(settings, "DOWNLOADER_MIDDLEWARES", project.DOWNLOADER_MIDDLEWARES | switched_off)
    _require(settings, "EXTENSIONS", project.EXTENSIONS)
    _require(settings, "ITEM_PIPELINES", _our_pipelines_first(settings))

    handlers = settings.getdict("DOWNLOAD_HANDLERS")
    inner = {
        scheme: handler
        for scheme, handler in handlers.items()
        if handler and load_object(handler) is not GatedHandler
    }
    settings.set(INNER_HANDLERS, inner, _ABOVE_ALL)
    no_others = dict.fromkeys(settings.getdict("DOWNLOAD_HANDLERS_BASE"))
    settings.set("DOWNLOAD_HANDLERS", no_others | project.DOWNLOAD_HANDLERS, _ABOVE_ALL)


def _our_pipelines_first(settings: BaseSettings) -> dict[str, int]:
    """An item is the act's record only once it has been through them."""
    ours = project.ITEM_PIPELINES
    our_last = max(ours.values())
    theirs = _others(settings, "ITEM_PIPELINES", ours).values()
    their_first = min((order for order in theirs if order is not None), default=None)
    if their_first is None or their_first > our_last:
        return ours
    earlier_by = our_last - their_first + 1
    return {path: order - earlier_by for path, order in ours.items()}


def _require(settings: BaseSettings, name: str, ours: dict[str, Any]) -> None:
    settings.set(name, _others(settings, name, ours) | ours, _ABOVE_ALL)


def _others(settings: BaseSettings, name: str, ours: dict[str, Any]) -> dict[Any, Any]:
    """A component may be named by its class as well as by its path."""
    classes = [load_object(path) for path in ours]
    return {
        component: order
        for component, order in settings.getdict(name).items()
        if component not in ours and component not in classes
    }


def apply_config(settings: BaseSettings, config: RunConfig) -> None:
    # The run has read JOBDIR. Scrapy's own queue in it loses work, or hangs, after a hard stop.
    settings.set("JOBDIR", None, _ABOVE_ALL)
    scheme = config.site.origin.partition(":")[0]
    handlers = dict.fromkeys(settings.getdict("DOWNLOAD_HANDLERS"))
    settings.set("DOWNLOAD_HANDLERS", handlers | {scheme: GatedHandler}, _ABOVE_ALL)
    if config.browser_options:
        settings.set("PLAYWRIGHT_LAUNCH_OPTIONS", dict(config.browser_options), _ABOVE_ALL)
        settings.set("PLAYWRIGHT_MAX_PAGES_PER_CONTEXT", 2, "spider")
