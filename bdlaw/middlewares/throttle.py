"""Eases off when the site struggles, and waits as long as it asks."""

import logging
import time

from scrapy import Request
from scrapy.http import Response

from bdlaw.crawling.fetching import FAULT, target_of
from bdlaw.crawling.politeness.health import LONGEST_PAUSE_SECONDS
from bdlaw.crawling.retry.policy import pause_asked_for
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.failures import Fault

log = logging.getLogger("bdlaw")

_WORTH_A_WARNING_SECONDS = 10


class ThrottleMiddleware(CrawlComponent):
    def process_response(self, request: Request, response: Response) -> Response:
        if strain := self._adjust_gap(request):
            header = (response.headers.get("Retry-After") or b"").decode("latin-1")
            self._hold(pause_asked_for(strain, header, time.time()))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if FAULT in request.meta:
            self._adjust_gap(request)

    def _adjust_gap(self, request: Request) -> Fault | None:
        """Returns the request's fault, if that may come from strain on the server."""
        fault: Fault | None = request.meta.get(FAULT)
        if fault and fault.reason.strains_site:
            self.context.gate.slow_down()
            return fault
        if target_of(request):
            self.context.gate.speed_up()
        return None

    def _hold(self, seconds: float) -> None:
        self.context.gate.hold(min(seconds, LONGEST_PAUSE_SECONDS))
        if seconds > LONGEST_PAUSE_SECONDS:
            words = "The site asks for a pause of over an hour (Retry-After)."
            self.context.stop.request(StoppedError(f"{words} The acts are still queued."))
        elif seconds > _WORTH_A_WARNING_SECONDS:
            log.warning("The site asks for a pause of %.0f s.", seconds)
