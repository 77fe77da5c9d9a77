"""Pages that have arrived and been found ready, and the capture that they make."""

import logging
from dataclasses import dataclass
from typing import Any

from scrapy.http import Response

from bdlaw.crawling.fetching import CONTENT, TARGET, saved_page
from bdlaw.crawling.targets import FetchTarget
from bdlaw.ingest.capture import Capture, make_capture
from bdlaw.model.capture import SavedPage
from bdlaw.model.failures import Fault, Reason
from bdlaw.parsing.pages import parse_pages

log = logging.getLogger("bdlaw")


@dataclass(frozen=True)
class ArrivedPage:
    target: FetchTarget
    saved: SavedPage
    content: Any  # what the readiness middleware has read from it: a Page, or Contents

    @classmethod
    def of(cls, response: Response) -> "ArrivedPage":
        target: FetchTarget = response.meta[TARGET]
        assert target.kind is not None
        return cls(target, saved_page(response, target.kind), response.meta.pop(CONTENT))


def capture_of(text: ArrivedPage, contents: ArrivedPage | None) -> Capture:
    """Raises nothing but a Fault."""
    pages = [text.saved, contents.saved] if contents else [text.saved]
    try:
        parsed = parse_pages(
            text.target.act_id, text.content, contents.content if contents else None
        )
        return make_capture(parsed, pages, text.target.strategy)
    except Fault:
        raise
    except Exception as error:
        raise fault_of_bug(text.saved.url, error) from error


def fault_of_bug(url: str, error: Exception) -> Fault:
    """A page that trips up the parser fails its own act, and no other."""
    log.error("%s met a bug in bdlaw.", url, exc_info=error)
    return Fault(Reason.INTERNAL_ERROR, repr(error)[:300])
