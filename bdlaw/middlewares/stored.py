"""Answers the request for acts that are in the store, so that their items come from a callback."""

from scrapy import Request
from scrapy.http import Response

from bdlaw.crawling.fetching import FROM_STORE
from bdlaw.crawling.run.context import CrawlComponent


class StoredActsMiddleware(CrawlComponent):
    def process_request(self, request: Request) -> Response | None:
        if request.meta.get(FROM_STORE):
            return Response(request.url, request=request, flags=["stored"])
        return None
