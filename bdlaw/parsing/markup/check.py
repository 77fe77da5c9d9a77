"""Holds a parsed act against its page, through a second parser and none of the first one's code."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile

from lxml.html import HtmlElement
from parsel import Selector

from bdlaw.model.act import Act
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.text import squeeze

_CONTEXT = 25


def check(act: Act, html: str, container: str) -> None:
    """Raise unless every character in the container, white space aside, is in its place."""
    page = Selector(text=html, type="html", huge_tree=True)
    if not (found := page.css(container)):
        raise Fault(Reason.TEXT_MISMATCH, f"a second parser finds no {container}")
    box: HtmlElement = found[0].root
    _compare("content_raw", squeeze(box.text_content()), squeeze(act.content_raw))

    # From here on this tree is cut down, step by step. It is the check's own.
    markers = box.xpath(".//span[contains(concat(' ', @class, ' '), ' footnote ')]")
    listed = box.xpath(".//li[contains(@class, 'footnoteList')]/h6")
    digits = [squeeze(element.text_content()) for element in markers]
    numbers = sorted(int(n) if n.isdecimal() and len(n) < 7 else 0 for n in digits)
    _compare("footnote markers", str(numbers), str(sorted(a.note for a in act.anchors())))
    for element in (*markers, *listed, *box.xpath(".//section[contains(@class, 'copy-right')]")):
        element.clear(keep_tail=True)

    # Rows are taken from the whole page: a stray `</div>` would leave some outside the container.
    rows = page.root.xpath("//div[contains(@class, 'txt-details')]")
    printed, at = squeeze("".join(row.text_content() for row in rows)), 0
    for section in act.sections:
        text = squeeze(section.text)
        end = len(printed) if section is act.sections[-1] else at + len(text)
        _compare(f"section {section.key}", printed[at:end], text)
        at = end
    _compare("rows in no section", printed[at:], "")
    for row in rows:
        row.clear(keep_tail=True)
    _compare_labels(squeeze(box.text_content()), act)


def _labels(act: Act) -> Iterator[tuple[str, str]]:
    """All the text outside the rows, in page order."""
    yield "title", act.title
    front = (act.number_line, act.date_raw, act.repeal_notice, act.long_title, act.preamble)
    yield from (("front matter", part.text) for part in front if part)
    opening = act.divisions_by_section()
    for section in act.sections:
        yield from ((division.key, division.heading) for division in opening.get(section.key, ()))
        yield from ((f"heading of {section.key}", side.text) for side in section.side_headings)
    yield from ((f"note {note.number}", note.text) for note in act.notes)


def _compare_labels(printed: str, act: Act) -> None:
    strays = deque(squeeze(passage.text) for passage in act.other_text)
    at = 0
    for place, label in _labels(act):
        text = squeeze(label)
        while strays and not printed.startswith(text, at) and printed.startswith(strays[0], at):
            at += len(strays.popleft())
        _compare(place, printed[at : at + len(text)], text)
        at += len(text)
    _compare("text after the notes", printed[at:], "".join(strays))


def _compare(place: str, printed: str, parsed: str) -> None:
    if printed != parsed:
        index = sum(1 for _ in takewhile(bool, map(str.__eq__, printed, parsed)))
        near = slice(max(0, index - _CONTEXT), index + _CONTEXT)
        raise Fault(
            Reason.TEXT_MISMATCH,
            f"{place} differs at index {index}: page {printed[near]!r}, parsed {parsed[near]!r}",
        )
