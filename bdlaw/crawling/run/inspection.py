"""Looking without storing: an act for `scrapy parse`, and the plan of a sync's dry run."""

from typing import Any

from scrapy.crawler import Crawler
from scrapy.http import Response

from bdlaw.crawling.fetching import CONTENT, download, saved_page
from bdlaw.crawling.run.context import CrawlContext
from bdlaw.crawling.sync import steps
from bdlaw.crawling.sync.site_lists import IndexCheck, UnreadListError
from bdlaw.crawling.targets import FetchTarget
from bdlaw.ingest.upgrade import open_store
from bdlaw.model import urls
from bdlaw.model.capture import SavedPage
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.serial import to_data
from bdlaw.model.urls import PageKind
from bdlaw.parsing.pages import parse_saved_pages


async def inspect_act(
    crawler: Crawler, context: CrawlContext, response: Response
) -> dict[str, Any]:
    """The act's own fields, as a crawl's first try would read them. Raises that try's fault."""
    site = context.config.site
    if (act_id := urls.act_named_by(response.url, site.origin)) is None:
        raise Fault(Reason.NAVIGATION_ERROR, f"{response.url} is no page of an act")

    async def page(kind: PageKind) -> SavedPage:
        if site.allows(response.url, kind, act_id):
            return saved_page(response, kind)
        target = FetchTarget(kind, act_id)
        return saved_page(await download(crawler, target, site, context.config.timeout), kind)

    is_print_page = site.allows(response.url, PageKind.PRINT, act_id)
    pages = [await page(PageKind.PRINT if is_print_page else PageKind.FULL_TEXT)]
    try:
        pages.append(await page(PageKind.CONTENTS))
    except Fault as fault:
        if not fault.permanent:
            raise
    parsed = await context.in_thread(parse_saved_pages, act_id, pages)
    if parsed.doubt:
        raise parsed.doubt
    return to_data(parsed.act)


async def preview_sync(crawler: Crawler, context: CrawlContext) -> list[str]:
    """What a sync would fetch now, and why. It costs robots.txt, the index and its check."""
    config = context.config
    store = open_store(config.folder)
    try:
        await context.health.probe()
        if context.health.trouble:
            raise context.health.trouble
        response = await download(crawler, FetchTarget(PageKind.INDEX), config.site, config.timeout)
        index = response.meta[CONTENT]
        if doubt := await IndexCheck(crawler, config, store, is_for_sync=True).doubt(index.keys()):
            raise doubt
    except Fault as fault:
        raise UnreadListError.of("the chronological index", fault) from None
    plan = steps.read_plan(store, config, index, config.arguments.acts)
    return [*steps.describe(plan, with_acts=True), "This was a dry run, and changed nothing."]
