"""The site's URLs: which page a URL names, and which URLs may be asked for."""

import re
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from bdlaw.model import limits
from bdlaw.model.errors import InputError

OFFICIAL_HOST = "bdlaws.minlaw.gov.bd"
OFFICIAL_ORIGIN = f"http://{OFFICIAL_HOST}"


class PageKind(StrEnum):
    FULL_TEXT = "full_text"
    PRINT = "print"
    CONTENTS = "contents"
    ATTACHMENT = "attachment"
    VOLUME = "volume"
    INDEX = "index"
    ROBOTS = "robots"


_PATHS = {
    PageKind.FULL_TEXT: "/act-details-{}.html",
    PageKind.PRINT: "/act-print-{}.html",
    PageKind.CONTENTS: "/act-{}.html",
    PageKind.VOLUME: "/volume-{}.html",
    PageKind.INDEX: "/laws-of-bangladesh-chronological-index.html",
    PageKind.ROBOTS: "/robots.txt",
}
_ACT_PATH = re.compile(r"/act-(?:details-|print-)?([0-9]{1,9})(?:/[\w/-]*)?(?:\.html?)?/?", re.I)
# The site's addresses before 2019, which documents still quote. The id is in the query.
_OLD_ACT_PATH = re.compile(r"/(?:print_sections_all|pdf_part)\.php", re.I)
_OLD_ACT_ID = re.compile(r"(?:^|[&;])id=([0-9]{1,9})(?:&|$)", re.I)
_ATTACHMENT_PATH = re.compile(r"/upload/(?:[^/\\]+/)*[^/\\]+\.\w{2,5}")
_OFFICIAL = re.compile(rf"https?://(?:www\.)?{re.escape(OFFICIAL_HOST)}")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def page_path(kind: PageKind, number: int | None = None) -> str:
    return _PATHS[kind].format(number)


def official_url(act_id: int, kind: PageKind = PageKind.FULL_TEXT) -> str:
    return OFFICIAL_ORIGIN + page_path(kind, act_id)


def _split(url: str) -> SplitResult | None:
    """The parts of a well-formed http(s) URL that carries no user name."""
    try:
        parts = urlsplit(url.strip())
        parts.port  # noqa: B018 - reading it is what validates it
    except ValueError:
        return None
    usable = parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.username is None
    return parts if usable else None


def origin_of(url: str) -> str | None:
    """`scheme://host[:port]` in one spelling, or None for what is no http(s) URL."""
    if (parts := _split(url)) is None:
        return None
    host = f"[{parts.hostname}]" if ":" in (parts.hostname or "") else parts.hostname
    port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def _path(parts: SplitResult) -> str:
    # A Java server may append its session id to a path after a semicolon.
    return re.sub(r"(?i);jsessionid=.*", "", parts.path)


def join(base: str, href: str) -> str:
    """An absolute URL without its fragment; empty if the link is malformed."""
    try:
        return urljoin(base, href.strip()).partition("#")[0]
    except ValueError:
        return ""


def is_on_site(url: str, origin: str = OFFICIAL_ORIGIN) -> bool:
    """Whether a URL is of the official site, in any of its spellings, or of `origin`."""
    found = origin_of(url)
    return found == origin or bool(_OFFICIAL.fullmatch(found or ""))


def act_named_by(url: str, origin: str = OFFICIAL_ORIGIN) -> int | None:
    if (parts := _split(url)) is None or not is_on_site(url, origin):
        return None
    if _OLD_ACT_PATH.fullmatch(parts.path):
        found = _OLD_ACT_ID.search(parts.query)
    else:
        found = _ACT_PATH.fullmatch(_path(parts))
    return int(found[1]) if found and 0 < int(found[1]) <= limits.ACT_ID else None


def attachment_path(url: str) -> str | None:
    """The path of an uploaded file. A bare `/upload/` is no file."""
    if (parts := _split(url)) is None:
        return None
    plain = unquote(_path(parts))
    sound = _ATTACHMENT_PATH.fullmatch(plain) and not {".", ".."} & set(plain.split("/"))
    return _path(parts) if sound else None


@dataclass(frozen=True)
class Site:
    """The one origin that a crawl may ask."""

    origin: str

    @classmethod
    def at(cls, base_url: str) -> "Site":
        origin = origin_of(base_url)
        if origin is None or urlsplit(base_url.strip()).path.strip("/"):
            raise InputError(
                f"BDLAW_BASE_URL must be a scheme, a host and at most a port, such as"
                f" {OFFICIAL_ORIGIN}; got {base_url!r}"
            )
        return cls(origin)

    @property
    def host(self) -> str:
        return urlsplit(self.origin).hostname or ""

    def url(self, kind: PageKind, number: int | None = None) -> str:
        return self.origin + page_path(kind, number)

    def allows(self, url: str, kind: PageKind, number: int | None = None) -> bool:
        """Whether `url` is this site's address for that very page, case and query aside."""
        parts = _split(url)
        if parts is None or origin_of(url) != self.origin:
            return False
        if kind is PageKind.ATTACHMENT:
            return attachment_path(url) is not None
        return _path(parts).lower() == page_path(kind, number)
