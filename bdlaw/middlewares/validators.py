"""In a sync, asks whether a stored page has changed, where the site gave a validator for it."""

from contextlib import suppress

from scrapy import Request
from scrapy.http import Headers, Response

from bdlaw.crawling.component import CrawlComponent
from bdlaw.crawling.fetching import target_of
from bdlaw.model.capture import SavedPage
from bdlaw.model.errors import StoreError
from bdlaw.model.urls import PageKind
from bdlaw.store.folder import Store

_STORED_PAGE = "bdlaw_stored_page"
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_NOT_MODIFIED = 304


class ValidatorsMiddleware(CrawlComponent):
    async def process_request(self, request: Request) -> None:
        target = target_of(request)
        if self.job is None or not self.context.config.arguments.sync:
            return
        if target is None or target.tries is None:
            return
        # A retry takes nothing on trust.
        if target.kind not in (PageKind.FULL_TEXT, PageKind.CONTENTS) or target.tries.is_retry:
            return
        page = await self.context.in_thread(_stored, self.job.store, target.act_id, request.url)
        validators = Headers(page.headers if page else {})
        for validator, condition in _CONDITIONS.items():
            if value := validators.get(validator):
                request.headers[condition] = value
                request.meta[_STORED_PAGE] = page

    def process_response(self, request: Request, response: Response) -> Response:
        """The site has vouched for the stored bytes, so they stand in for its answer."""
        page: SavedPage | None = request.meta.pop(_STORED_PAGE, None)
        if page is None or response.status != _NOT_MODIFIED:
            return response
        return response.replace(status=200, headers=page.headers, body=page.body)


def _stored(store: Store, act_id: int, url: str) -> SavedPage | None:
    with suppress(StoreError):  # a damaged page is fetched whole
        captures = store.captures.history(act_id).captures
        pages = store.captures.pages(captures[-1]) if captures else []
        for page in pages:
            if page.url == url:
                return page
    return None
