"""A page before it is parsed: is it whole, what kind is it, and which act is in it?"""

import json
import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_body_declared_encoding

from bdlaw.model import limits, urls
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.parsing.markup.guard import refuse_costly_markup
from bdlaw.text.folding import either_spelling, one_line, words

CONTAINER = "div.boxed-layout"
_BROADER_CONTAINERS = ("main", "article", "[role=main]", "#content", ".content", "body")
TITLE = ".bg-act-section h3"
NUMBER_LINE = ".bg-act-section h4"
ROW = ".txt-details"
EXCERPT = "it is the page of one section, and not the whole act"

# Browsers and mirrors add comments or a script after the end of what they save.
_WHOLE = re.compile(r"</html\s*>", re.I)
_PRINT_FOOTER = re.compile(
    r"""
    copy-right .{0,2000}? </section>     # the footer
    \s* (?:</\w+>\s*)* </div>            # and the ends of what holds it
    """,
    re.S | re.X,
)
_WHITE_SPACE = re.compile(r"\s+")
_OPENS_DOCUMENT = re.compile(r"<html[\s>]", re.I)
_LEGAL_SIGNAL = re.compile(
    either_spelling(r"It is hereby enacted|এতদ্\u200c?দ্বারা প্রণীত|(?<!\d)[1১][.।৷]")
)
_ERROR_TITLE = re.compile(r"(?:HTTP Status |Error )?([45]\d\d)\b\D{0,40}")
_ACT_IN_LINK = re.compile(r"act-(?:\w+-)?(\d{1,6})\b")
_OWN_LINKS = {
    PageKind.FULL_TEXT: 'a[href*="act-print-"]',
    PageKind.PRINT: 'a[href*="act-details-"]',
    PageKind.CONTENTS: 'a[href*="act-details-"], a[href*="/section-"]',
}


def encoding_of(body: bytes) -> str:
    """The bytes decide, since the site sends UTF-16 under a meta tag that says UTF-8."""
    if html_body_declared_encoding(body) == "cp1252" and body.decode(errors="ignore").isascii():
        return "cp1252"  # as an editor saved it, with no character of UTF-8 left
    # A page starts in ASCII as JSON does, so its mark or its zero bytes tell in the same way.
    return json.detect_encoding(body)


def decode_page(body: bytes) -> str:
    """The page's text. No byte is ever replaced or skipped."""
    if len(body) > limits.PAGE_BYTES:
        raise Fault(Reason.CONTENT_OVER_LIMIT, f"over {limits.PAGE_BYTES // limits.MB} MB")
    try:
        return body.decode(encoding_of(body))
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
            raise Fault(Reason.CONTENT_TRUNCATED, "the page ends inside a character") from None
        raise Fault(
            Reason.CONTENT_UNDECODABLE, f"byte {error.start} is not valid {error.encoding}"
        ) from None


@dataclass(frozen=True)
class Masthead:
    """The words of the title and of the number line, which head each of an act's pages."""

    title: list[str]
    number_line: list[str]

    def is_of_another_act_than(self, other: "Masthead") -> bool:
        """One line alone may have been edited between two requests."""
        has_same_number = self.number_line and self.number_line == other.number_line
        return bool(
            self.title and other.title and self.title != other.title and not has_same_number
        )


@dataclass
class Page:
    html: str
    tree: LexborHTMLParser

    @classmethod
    def read(cls, body: bytes) -> "Page":
        html = decode_page(body)
        refuse_costly_markup(html)
        return cls(html, LexborHTMLParser(html))

    def require_whole(self) -> None:
        """A page ends in `</html>`. A print page has no such element, and ends in its footer."""
        if not self.html.strip():
            raise Fault(Reason.CONTENT_EMPTY, "the response has no body")
        tail = self.html[-20_000:]
        if _OPENS_DOCUMENT.search(self.html, 0, 20_000):
            whole = _WHOLE.search(tail)
        else:
            whole = _PRINT_FOOTER.search(tail) or _WHOLE.search(tail)
        if not whole:
            raise Fault(Reason.CONTENT_TRUNCATED, "the page stops before its end")

    def require_no_error(self) -> None:
        """The site serves errors with status 200, and names them in the page's title."""
        title = self.tree.css_first("title")
        status = _ERROR_TITLE.fullmatch(one_line(title.text())) if title else None
        if status and not self.tree.css_first(TITLE):
            raise fault_of_status(int(status[1]), f"the site's own page titled {status[1]}")

    def container(self, broad: bool = False) -> tuple[str, LexborNode]:
        """The element that holds the act, and a selector that finds it again."""
        if node := self.tree.css_first(CONTAINER):
            return CONTAINER, node
        if broad:
            masthead = self.tree.css_first(".bg-act-section")
            if masthead and masthead.parent:
                return ":has(> .bg-act-section)", masthead.parent
            for selector in _BROADER_CONTAINERS:
                if (node := self.tree.css_first(selector)) and node.css_first(ROW):
                    return selector, node
        raise Fault(Reason.CONTENT_SELECTOR_MISMATCH, f"the page has no act in {CONTAINER}")

    def require_act(self, threshold: int, broad: bool = False) -> None:
        """Raise the one reason, if any, why this is not a whole page with an act in it.

        Only the act's own element is measured, since an error page's menu passes any threshold.
        Unknown markup fails, since a capture without its structure would look complete.
        """
        self.require_no_error()
        self.require_whole()
        _, container = self.container(broad)
        size = _length_of_text(container, enough=max(threshold, 1))
        if not size:
            raise Fault(Reason.CONTENT_EMPTY, "the act's container is empty")
        if size < threshold:
            detail = f"{size} characters, under the threshold of {threshold}"
            raise Fault(Reason.CONTENT_BELOW_THRESHOLD, detail)
        if not container.css_first(f"{TITLE}, {ROW}"):
            is_legal = _LEGAL_SIGNAL.search(container.text())
            what = "legal text in unknown markup" if is_legal else "no legal text"
            raise Fault(Reason.CONTENT_SELECTOR_MISMATCH, f"the act's container has {what}")
        if self.is_excerpt():
            raise Fault(Reason.ROWS_MISMATCH, EXCERPT)

    def require_own(self, kind: PageKind, act_id: int) -> None:
        if (own := self.own_act(kind)) and own != act_id:
            raise Fault(Reason.WRONG_ACT, f"the page links itself as act {own}")

    def is_excerpt(self) -> bool:
        """The page of one section has the full text's markup, in a box of its own kind."""
        if not self.tree.css_first(ROW):
            return False
        if self.tree.css_first(f"{CONTAINER}.masterContent, {CONTAINER}#page-content"):
            return True
        # Its title is "The Penal Code, 1860 | 302. Punishment for murder".
        title = self.tree.css_first("title")
        act, _, section = title.text().partition(" | ") if title else ("", "", "")
        is_numbered = section.strip()[:1].isdecimal()
        return is_numbered and bool(words(act)) and len(self.tree.css(ROW)) == 1

    def masthead(self) -> Masthead:
        title, number_line = (self.tree.css_first(line) for line in (TITLE, NUMBER_LINE))
        return Masthead(
            title=words(_without_markers(title)) if title else [],
            number_line=words(_without_markers(number_line)) if number_line else [],
        )

    def kind(self) -> PageKind | None:
        """Which of an act's pages this is, by its content alone."""
        if self.tree.css_first("#printheader, .hide-bod"):
            return PageKind.PRINT
        if self.tree.css_first(ROW):
            return PageKind.FULL_TEXT
        if self.tree.css_first("table.datatable"):
            return None  # a volume or an index
        if self.tree.css_first(".act-section-name, .search-here"):
            return PageKind.CONTENTS
        return PageKind.FULL_TEXT if self.tree.css_first(TITLE) else None

    def own_act(self, kind: PageKind) -> int | None:
        """The act that the page says it belongs to, by its link to its sister page."""
        link = self.tree.css_first(_OWN_LINKS[kind])
        if link is None:
            return None
        found = _ACT_IN_LINK.search(link.attrs.get("href") or "")
        return int(found[1]) if found and int(found[1]) else None


def _length_of_text(container: LexborNode, enough: int) -> int:
    """Indentation is not counted. It stops at `enough`, so that a long act is not read for this."""
    text = ""
    for node in container.traverse(include_text=True):
        if node.is_text_node:
            text = _WHITE_SPACE.sub(" ", text + (node.text_content or ""))
            if len(text.strip()) >= enough:
                break
    return len(text.strip())


def _without_markers(line: LexborNode) -> str:
    """The full text has footnote markers in some titles (act 1), and the contents page has none."""
    copy = LexborHTMLParser(line.html or "")
    for marker in reversed(copy.css("span.footnote")):
        marker.decompose()
    return copy.text()


def fault_of_status(status: int, detail: str) -> Fault:
    if status in (404, 410):
        return Fault(Reason.ACT_NOT_FOUND, detail)
    if status == 429:
        return Fault(Reason.RATE_LIMITED, detail)
    if status >= 500 or status == 408:
        return Fault(Reason.SITE_UNAVAILABLE, detail)
    return Fault(Reason.NAVIGATION_ERROR, detail)


def linked_url(href: str) -> str:
    """A page's link as an absolute URL of the official site."""
    return urls.join(urls.OFFICIAL_ORIGIN + "/", href)
