"""The last rung of the ladder: a real browser runs the page's scripts.

The browser cannot reach any host. It is handed the page that the crawler fetched, and whatever it
asks for is either one of the act's own pages, fetched through the gate, or refused.
"""

import contextlib
import importlib.util
import shutil
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler

from bdlaw.crawling.fetching import WithdrawnError, download
from bdlaw.crawling.targets import FetchTarget
from bdlaw.model.errors import InputError, MissingExtraError
from bdlaw.model.failures import Fault
from bdlaw.model.urls import PageKind, Site
from bdlaw.parsing.markup.page import ROW, decode_page

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
_OWN_PAGES = (PageKind.FULL_TEXT, PageKind.PRINT, PageKind.CONTENTS)
_SCRIPT_SECONDS = 10
_MOST_REQUESTS = 5
_HAS_SETTLED = """() => {
    const size = document.body.innerHTML.length, before = window.bdlawSize;
    window.bdlawSize = size;
    return size === before;
}"""


def find_chromium(chosen: str | None = None) -> str | None:
    names = [chosen] if chosen else _NAMES
    for name in names:
        if path := shutil.which(name):
            return path
    return None


def launch_options(chosen: str | None) -> dict[str, Any]:
    """Raises at once, before the crawl, if there is no browser to launch."""
    if importlib.util.find_spec("scrapy_playwright") is None:
        raise MissingExtraError("render=1", "browser")
    if (path := find_chromium(chosen)) is None:
        where = f"at {chosen}" if chosen else "on PATH"
        raise InputError(
            f"render=1 needs Chromium, and there is none {where}."
            " Install it (apt install chromium), or set BDLAW_CHROMIUM to its path."
        )
    return {"executable_path": path, "args": list(_FLAGS)}


def rendering(crawler: Crawler, site: Site, request: Request, target: FetchTarget) -> Request:
    """The request that has the browser open the page in `target.unrendered`."""
    from scrapy_playwright.page import PageMethod

    asked = 0

    async def own_page(kind: PageKind) -> bytes | None:
        """The browser first asks for the page that it is to open, which has been fetched."""
        nonlocal asked
        asked += 1
        if asked == 1:
            return target.unrendered or b""
        if asked > 1 + _MOST_REQUESTS:
            return None
        own = FetchTarget(kind, target.number, is_judged=False)
        response = await download(crawler, own, site, request.meta["download_timeout"])
        return response.body

    async def answer(route: Any) -> None:
        kinds = [kind for kind in _OWN_PAGES if site.allows(route.request.url, kind, target.number)]
        with contextlib.suppress(Fault, WithdrawnError):
            body = await own_page(kinds[0]) if kinds else None
            if body is not None:
                await route.fulfill(body=decode_page(body), content_type="text/html; charset=utf-8")
                return
        await route.abort()

    async def cut_off(page: Any, _: Request) -> None:
        await page.route("**", answer)

    async def settle(page: Any) -> None:
        with contextlib.suppress(Exception):  # readiness judges whatever the page holds by then
            await page.wait_for_selector(ROW, state="attached", timeout=_SCRIPT_SECONDS * 1000)
            await page.wait_for_function(_HAS_SETTLED, polling=500, timeout=_SCRIPT_SECONDS * 1000)

    return request.replace(
        meta=request.meta
        | {
            "playwright": True,
            "playwright_page_init_callback": cut_off,
            "playwright_page_methods": [PageMethod(settle)],
            "playwright_context_kwargs": {"service_workers": "block"},
            "download_slot": "browser",
        },
    )
