"""The headers that ask whether a stored page has changed, where the site gave a validator."""

from contextlib import suppress

from bdlaw.model.errors import StoreError
from bdlaw.model.urls import PageKind
from bdlaw.store.folder import Store

NOT_MODIFIED = 304
_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


def conditions_for(store: Store, act_id: int, url: str) -> dict[str, str]:
    """None unless the act's last capture is its current one, with a contents page."""
    history = store.captures.history(act_id)
    current = history.current
    if current is None or current is not history.in_order[-1] or not current.contents_digest:
        return {}
    with suppress(StoreError):  # a damaged page is fetched whole
        page = store.captures.pages(current)[0]
        if page.kind is PageKind.FULL_TEXT and page.url == url:
            headers = {name.lower(): value for name, value in page.headers.items()}
            return {ask: headers[name] for name, ask in _CONDITIONS.items() if headers.get(name)}
    return {}
