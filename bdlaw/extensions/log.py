"""The crawl's own log lines, and a formatter that keeps acts out of Scrapy's."""

import logging
from typing import Any

from rich.console import Console
from scrapy.logformatter import LogFormatter, LogFormatterResult
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from bdlaw.text.display import printable

log = logging.getLogger("bdlaw")
terminal = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)


class _AboveLiveDisplay(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        terminal.print(self.format(record))


class _PrintableRecord(logging.LogRecord):
    """A line of any logger, Scrapy's too, may quote a page, a header or an error about one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.exc_info:
            self.exc_text = printable(logging.Formatter().formatException(self.exc_info))

    def getMessage(self) -> str:
        return printable(super().getMessage())


def configure(settings: BaseSettings) -> None:
    """Show our lines from INFO up, unless the user has chosen a level for the whole log."""
    logging.setLogRecordFactory(_PrintableRecord)
    for noisy in ("httpx", "httpcore", "filelock"):
        logging.getLogger(noisy).setLevel(logging.WARNING)
    # It warns, in Scrapy's terms, of what is then reported as the act's failure.
    logging.getLogger("scrapy.core.downloader.handlers.http11").addFilter(lambda _: False)
    chosen = (settings.getpriority("LOG_LEVEL") or 0) > SETTINGS_PRIORITIES["project"]
    if chosen or not settings.getbool("LOG_ENABLED"):
        return
    file = settings["LOG_FILE"]
    handler = logging.FileHandler(file, encoding="utf-8") if file else _AboveLiveDisplay()
    time_format = None if file else "%H:%M:%S"  # a file has the date too
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", time_format))
    log.handlers = [handler]
    log.propagate = False
    log.setLevel(logging.INFO)


class QuietLogFormatter(LogFormatter):
    """An item is a whole act: megabytes of it."""

    def scraped(self, *_: Any, **__: Any) -> LogFormatterResult:
        return {"level": logging.DEBUG, "msg": "Scraped an act", "args": {}}

    def dropped(self, *_: Any, **__: Any) -> LogFormatterResult:
        return {"level": logging.DEBUG, "msg": "An attempt did not settle its act", "args": {}}

    def item_error(self, *_: Any, **__: Any) -> LogFormatterResult:
        return {"level": logging.ERROR, "msg": "A pipeline failed on an act", "args": {}}
