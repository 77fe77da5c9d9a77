"""Eases off when the site struggles, and waits as long as it asks."""

import time
from email.utils import parsedate_to_datetime

from scrapy import Request
from scrapy.http import Response

from bdlaw.crawling.asking import ask_of
from bdlaw.crawling.component import RunComponent
from bdlaw.crawling.run import log
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.failures import Reason

_UNSTATED_SECONDS = 5
_LONGEST_SECONDS = 3600


def retry_after(header: str, now: float) -> float | None:
    """The seconds that a Retry-After header asks for: it holds a number, or a date."""
    try:
        value = header.strip()
        return max(
            0, int(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - now
        )
    except (ValueError, OverflowError):
        return None


class BackoffMiddleware(RunComponent):
    def process_response(self, request: Request, response: Response) -> Response:
        fault = self._adjust(request)
        asked = retry_after(
            (response.headers.get("Retry-After") or b"").decode("latin-1"), time.time()
        )
        if fault is Reason.RATE_LIMITED and asked is None:
            asked = _UNSTATED_SECONDS
        if fault and asked:
            self.run.gate.hold(min(asked, _LONGEST_SECONDS))
            if asked > _LONGEST_SECONDS:
                words = "The site asks for a pause of over an hour (Retry-After)."
                self.run.fail(StoppedError(f"{words} The acts are still queued."))
            elif asked > 10:
                log.warning("The site asks for a pause of %.0f s.", asked)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._adjust(request)

    def _adjust(self, request: Request) -> Reason | None:
        fault = ask_of(request).fault
        if fault and fault.reason.strains_site:
            self.run.gate.slow_down()
            return fault.reason
        self.run.gate.speed_up()
        return None
