"""An act's pages to an Act."""

import gc
import hashlib
import re

from selectolax.lexbor import LexborNode

from bdlaw.model.act import Act, Kind, Note, Notice, section_term
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.text import is_bengali, words
from bdlaw.parsing.amendments import is_amending, read_amendment
from bdlaw.parsing.clauses import find_clauses
from bdlaw.parsing.contents import Contents
from bdlaw.parsing.dates import find_date
from bdlaw.parsing.laws import find_laws, series_named
from bdlaw.parsing.layout import Layout, read_layout
from bdlaw.parsing.quotations import find_quotations
from bdlaw.parsing.references import ReferenceFinder
from bdlaw.parsing.sections import read_sections

_CONSTITUTION = re.compile(r"(?:The )?Constitution of\D*|\D*সংবিধান\W*", re.I)


def parse_act(act_id: int, container: LexborNode, contents: Contents | None = None) -> Act:
    # An act is many small objects in no cycle. Looking for cycles costs a tenth of the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _parse(act_id, container, contents)
    finally:
        if was_collecting:
            gc.enable()


def _parse(act_id: int, container: LexborNode, contents: Contents | None) -> Act:
    layout = read_layout(container)
    _require_structure(layout)
    warnings: list[str] = []
    title = layout.title.text if layout.title else ""
    lines = _contents_lines(contents, layout, title, warnings)
    sections, outline = read_sections(layout.rows, lines, warnings)
    for section in sections:
        section.quotations = find_quotations(section.text)
        section.clauses = find_clauses(section)

    kind, series, number, year = _identity(title, layout)
    repeal = layout.repeal_notice
    content_raw = container.text()
    opening = " ".join([title, *(row.body.text[:100] for row in layout.rows[:3])])
    act = Act(
        act_id=act_id,
        title=title,
        title_anchors=layout.title.anchors if layout.title else [],
        number_line=layout.number_line,
        kind=kind,
        series=series,
        number=number,
        year=year,
        date=_date(layout, year, warnings),
        date_raw=layout.date,
        language="bn" if is_bengali(opening) else "en",
        section_term=section_term(kind),
        amending=False,
        repealed=repeal is not None,
        repeal_notice=Notice(*repeal.as_passage(), None) if repeal else None,
        long_title=layout.long_title,
        preamble=layout.preamble,
        divisions=outline.divisions,
        sections=sections,
        notes=[Note(*note.as_passage(), None, number) for number, note in layout.notes],
        other_text=layout.other_text,
        attachments=contents.attachments if contents else [],
        cross_checked=lines is not None,
        warnings=warnings,
        content_raw=content_raw,
        content_raw_sha256=hashlib.sha256(content_raw.encode()).hexdigest(),
    )
    _derive(act)
    act.warnings += _oddities(act)
    return act


def _derive(act: Act) -> None:
    act.amending = is_amending(act)
    finder = ReferenceFinder(act)
    for passage in act.passages():
        found = finder.mark(passage)
        if isinstance(passage, Notice):
            passage.amendment = read_amendment(passage.text, found)


def _require_structure(layout: Layout) -> None:
    """Text in markup that is not known must fail, not pass as one long preamble."""
    unplaced = sum(len(passage.text) for passage in layout.other_text)
    placed = sum(len(row.body.text) for row in layout.rows)
    if not layout.rows and layout.preamble:
        unplaced += len(layout.preamble.text) if _has_sections(layout.preamble.text) else 0
    if unplaced > placed:
        detail = f"{unplaced:,} characters stand outside the rows that hold sections"
        raise Fault(Reason.CONTENT_SELECTOR_MISMATCH, detail)


def _has_sections(text: str) -> bool:
    return bool(re.search(r"(?m)^\[?[1১][.।৷]", text))


def _contents_lines(
    contents: Contents | None, layout: Layout, title: str, warnings: list[str]
) -> list[str] | None:
    if contents is None:
        return None
    if contents.title and words(contents.title) != words(title):
        warnings.append(f"The contents page has another title: {contents.title}")
    if len(contents.lines) != len(layout.rows):
        warnings.append(
            f"The contents page lists {len(contents.lines)} rows and the full text has"
            f" {len(layout.rows)}, so its numbers and headings were not used."
        )
        return None
    return contents.lines


def _identity(title: str, layout: Layout) -> tuple[Kind | None, str | None, int | None, int | None]:
    """Kind, series, number and year: from the number line, and failing that from the title."""
    number_line = layout.number_line.text if layout.number_line else ""
    for found in (*find_laws(number_line), *reversed(find_laws(title))):
        if (law := found.law) and law.kind != "constitution":
            series = series_named(title[-40:].rpartition("(")[2]) or law.series
            return law.kind, series, law.number, law.year or law.title_year
    return "constitution" if _CONSTITUTION.fullmatch(title[:200]) else None, None, None, None


def _date(layout: Layout, year: int | None, warnings: list[str]) -> str | None:
    if layout.date is None or not re.search(r"\w", layout.date.text):
        return None
    date = find_date(layout.date.text)
    if date is None:
        warnings.append(f"The printed date cannot be read: {layout.date.text}")
    elif year and abs(int(date[:4]) - year) > 1:
        warnings.append(f"The printed date, {layout.date.text}, is far from the year {year}.")
    return date


def _oddities(act: Act) -> list[str]:
    found = []
    listed = [note.number for note in act.notes]
    marked = {anchor.note for anchor in act.anchors()}
    found += [f"Note {n} has no marker in the text." for n in listed if n not in marked]
    found += [f"Marker {n} has no note." for n in sorted(marked.difference(listed))]
    if len(set(listed)) < len(listed):
        found.append("Two notes have the same number.")
    found += [
        f"Section {section.key} shows an image, which is not captured."
        for section in act.sections
        if section.images
    ]
    if act.other_text:
        found.append("Some text stands outside the page's usual parts; it is kept in other_text.")
    if not act.title:
        found.append("The page has no title.")
    if not act.sections:
        found.append("The page has no sections.")
    return found
