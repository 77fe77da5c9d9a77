"""Applies the retry policy to each faulty download: the ladder at once, and then the backoff.

It never waits for a retry. The retry's time goes to the store with the failed attempt, and the
spider asks again when that time has come, in this run or a later one.
"""

from scrapy import Request
from scrapy.http import Response

from bdlaw.crawling.fetching import FAULT, AttemptFailedError, retargeted, target_of
from bdlaw.crawling.retry.browser import rendering
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.crawling.targets import FetchTarget
from bdlaw.model.failures import Fault, Strategy


class RetryMiddleware(CrawlComponent):
    async def process_response(self, request: Request, response: Response) -> Request | Response:
        target = target_of(request)
        fault = request.meta.get(FAULT)
        # Someone who inspects a page wants to see it, faults and all.
        if target is None or target.kind is None or fault is None:
            return response
        return await self._retry(request, target, fault, response.body)

    async def process_exception(self, request: Request, exception: Exception) -> Request | None:
        target = target_of(request)
        fault = request.meta.get(FAULT)
        if target is None or target.kind is None or fault is None:
            return None
        return await self._retry(request, target, fault, None)

    async def _retry(
        self, request: Request, target: FetchTarget, fault: Fault, body: bytes | None
    ) -> Request:
        """The request for the ladder's next rung. Without one, it raises to end the attempt."""
        if self.job is None or target.tries is None:
            raise fault
        policy = self.job.policy()
        if rung := policy.next_rung(target, fault, body):
            site = self.context.config.site
            assert rung.kind is not None
            following = retargeted(request, rung, site.url(rung.kind, rung.number))
            if rung.strategy is Strategy.BROWSER:
                return rendering(self.crawler, site, following, rung)
            return following
        strains_site = (target.first_fault or fault).reason.strains_site
        site_is_down = strains_site and await self.context.health.is_down()
        now = self.context.clock.now()
        raise AttemptFailedError(policy.after_download(target, fault, now, site_is_down))
