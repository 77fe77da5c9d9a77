"""Holds a parsed act against its page, through a second parser and none of the first one's code."""

from collections import deque
from collections.abc import Iterator
from itertools import zip_longest

from lxml import etree
from parsel.csstranslator import css2xpath

from bdlaw.model.act import Act
from bdlaw.model.failures import Fault, Reason
from bdlaw.text.folding import squeeze

_CONTEXT = 25  # characters shown on each side of a difference


def check(act: Act, html: str, container: str) -> None:
    """Raise unless every character in the container, white space aside, is in its place."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    page = etree.fromstring(html.replace("\0", "").encode(), parser)
    found = page.xpath(f"{css2xpath(container)}[1]") if page is not None else []
    if not found:
        raise Fault(Reason.TEXT_MISMATCH, f"a second parser finds no {container}")
    box = found[0]
    if (printed := _text(box)) != act.content_raw:
        _compare("content_raw", squeeze(printed), squeeze(act.content_raw))

    # This tree is the check's own. Each step takes out of it what it has compared.
    _take_markers(box, act)
    for note in _of_class(box, "li", "footnoteList"):
        for number in note.findall("h6"):
            number.clear(keep_tail=True)
    for footer in _of_class(box, "section", "copy-right"):
        footer.clear(keep_tail=True)
    # Rows are taken from the whole page: a stray `</div>` would leave some outside the container.
    _take_rows(_of_class(page, "div", "txt-details"), act)
    _compare_labels(squeeze(_text(box)), act)


def _text(element: etree._Element) -> str:
    text: str = etree.tostring(element, method="text", encoding=str, with_tail=False)
    return text


def _of_class(parent: etree._Element, tag: str, name: str) -> list[etree._Element]:
    return [element for element in parent.iterdescendants(tag) if name in element.get("class", "")]


def _take_markers(box: etree._Element, act: Act) -> None:
    spans = _of_class(box, "span", "footnote")
    markers = [span for span in spans if "footnote" in span.get("class").split(" ")]
    digits = [squeeze(_text(marker)) for marker in markers]
    printed = sorted(int(n) if n.isdecimal() and len(n) < 7 else 0 for n in digits)
    parsed = sorted(anchor.note for anchor in act.anchors())
    _compare("footnote markers", str(printed), str(parsed))
    for marker in markers:
        marker.clear(keep_tail=True)


def _take_rows(rows: list[etree._Element], act: Act) -> None:
    printed = squeeze("".join(map(_text, rows)))
    at = 0
    for section in act.sections:
        text = squeeze(section.text)
        end = len(printed) if section is act.sections[-1] else at + len(text)
        _compare(f"section {section.key}", printed[at:end], text)
        at = end
    _compare("rows in no section", printed[at:], "")
    for row in rows:
        row.clear(keep_tail=True)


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
        pairs = enumerate(zip_longest(printed, parsed))
        index = next(at for at, (on_page, in_act) in pairs if on_page != in_act)
        near = slice(max(0, index - _CONTEXT), index + _CONTEXT)
        raise Fault(
            Reason.TEXT_MISMATCH,
            f"{place} differs at index {index}: page {printed[near]!r}, parsed {parsed[near]!r}",
        )
