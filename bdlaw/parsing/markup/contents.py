"""An act's contents page, and the site's lists of acts."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from parsel import Selector

from bdlaw.model import urls
from bdlaw.model.act import Attachment
from bdlaw.model.capture import ListedAct
from bdlaw.model.failures import Fault, Reason
from bdlaw.parsing.markup.page import NUMBER_LINE, TITLE, Masthead, linked_url
from bdlaw.text.folding import one_line, words

_GROUPS: dict[Literal["schedule", "authentic_text", "gazette"], re.Pattern[str]] = {
    "schedule": re.compile("schedule|তফ[সশ]িল|তপ[সশ]িল", re.I),
    "authentic_text": re.compile("authentic|নির্ভরযোগ্য", re.I),
    "gazette": re.compile("gaz+et|গেজেট", re.I),
}
_REPEAL_MARK = re.compile(r"\[ ?(?:Repealed|রহিত) ?\]$", re.I)


@dataclass
class Contents:
    title: str
    lines: list[str]  # one for each row of the full text
    attachments: list[Attachment]
    masthead: Masthead
    has_unread_files: bool  # it has a table of files, and none was found under a heading


def _text(element: Selector) -> str:
    """Without footnote markers, and without later lines that an unclosed tag has pulled in."""
    root = element.root
    left_out = (("span", "footnote"), (root.tag, root.get("class")))
    pieces, waiting = [root.text], [*reversed(root)]
    while waiting:
        if (node := waiting.pop()) is None or isinstance(node, str):
            pieces.append(node)
            continue
        waiting.append(node.tail)
        if isinstance(node.tag, str) and (node.tag, node.get("class")) not in left_out:
            waiting += [*reversed(node), node.text]
    return one_line("".join(filter(None, pieces)))


def _lines(links: list[Selector]) -> list[str]:
    # A marker's own link ends the line's link early, so read the paragraph around it.
    parents = [link.root.getparent() for link in links]
    links_in = Counter(parents)
    return [
        _text(Selector(root=parent) if parent.tag == "p" and links_in[parent] == 1 else link)
        for link, parent in zip(links, parents, strict=True)
    ]


def read_contents(html: str) -> Contents:
    page = Selector(text=html, type="html")
    titles = page.css(TITLE)
    links = page.css('.act-section-name a[href*="section-"]')
    if not titles and not links:
        raise Fault(Reason.CONTENT_SELECTOR_MISMATCH, "the page has no table of contents")
    attachments = []
    group = ""
    for element in page.css(".panel-title, .act-up-files a"):
        if (href := element.attrib.get("href")) is None:
            group = _text(element)
            continue
        url = linked_url(href)
        attachments.append(
            Attachment(
                kind=next((k for k, name in _GROUPS.items() if name.search(group)), "other"),
                group=group,
                title=_text(element),
                url=url if urls.attachment_path(url) else None,
            )
        )
    title = _text(titles[0]) if titles else ""
    number_lines = page.css(NUMBER_LINE)
    grouped = [attachment for attachment in attachments if attachment.group]
    return Contents(
        title=title,
        lines=_lines(links),
        attachments=attachments,
        masthead=Masthead(
            title=words(title), number_line=words(_text(number_lines[0])) if number_lines else []
        ),
        has_unread_files=not grouped and bool(page.css('table a[href*="/upload/act/"]')),
    )


def read_listing(html: str) -> dict[int, ListedAct]:
    """The acts of a volume or of the chronological index."""
    rows = Selector(text=html, type="html").css("table.datatable tr")
    acts = {}
    for row in rows:
        if act_id := urls.act_named_by(linked_url(row.css("a::attr(href)").get(""))):
            cells = [_text(cell) for cell in row.css("td")]
            years = [int(cell) for cell in cells if re.fullmatch(r"[12১২]\d{3}", cell)]
            is_marked = row.css(".text-style-repealed") or any(map(_REPEAL_MARK.search, cells))
            acts[act_id] = ListedAct(years[-1] if years else None, bool(is_marked))
    if not acts:
        raise Fault(Reason.CONTENT_SELECTOR_MISMATCH, "the page has no table of acts")
    return acts
