"""An act's pages to an Act."""

import hashlib
import re
from collections import Counter
from typing import Literal

from selectolax.lexbor import LexborNode

from bdlaw.model import limits, page_warnings
from bdlaw.model.act import Act, Note, Notice, Section
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.passage import Kind, section_term
from bdlaw.parsing.amendments.commencement import read_commencement
from bdlaw.parsing.amendments.instructions import read_instructions
from bdlaw.parsing.amendments.notes import is_amending, read_amendments, share_numbers
from bdlaw.parsing.amendments.remarks import remark_records
from bdlaw.parsing.amendments.repeals import read_repeals
from bdlaw.parsing.amendments.revivals import read_revivals
from bdlaw.parsing.citations.laws import find_laws, series_named
from bdlaw.parsing.citations.references import add_references
from bdlaw.parsing.dates import find_date
from bdlaw.parsing.markup.contents import Contents
from bdlaw.parsing.markup.layout import Layout, read_layout
from bdlaw.parsing.structure.clauses import find_clauses
from bdlaw.parsing.structure.definitions import find_definitions
from bdlaw.parsing.structure.editors_notices import (
    cites_article_93,
    is_lapse_line,
    read_editors_notices,
)
from bdlaw.parsing.structure.extents import add_extents
from bdlaw.parsing.structure.quotations import find_quotations
from bdlaw.parsing.structure.sections import read_sections
from bdlaw.parsing.structure.unnumbered import number_omitted_sections, place_stray_rows
from bdlaw.text.folding import is_bengali, one_line, words

_CONSTITUTION = re.compile(r"(?:The )?Constitution of\D*|\D*সংবিধান\W*", re.I)
_FIRST_SECTION = re.compile(r"^\[?[1১][.।৷]", re.M)
_ENACTING_WORDS = re.compile(
    r"""
    (?P<bengali>যেহেতু|সেহেতু|নামে[ ]অভিহিত)                    # whereas, therefore, is called
  | WHEREAS|Whereas|hereby[ ]enacted|may[ ]be[ ](?:called|cited)
    """,
    re.X,
)


def parse_act(act_id: int, container: LexborNode, contents: Contents | None = None) -> Act:
    layout = read_layout(container)
    _require_structure(layout)
    warnings: list[str] = []
    title = layout.title.text if layout.title else ""
    lines = _contents_lines(contents, layout, title, warnings)
    sections, outline = read_sections(layout.rows, lines, warnings)
    for section in sections:
        section.quotations = find_quotations(section.text)
        section.clauses = find_clauses(section)
        section.definitions = find_definitions(section)

    kind, series, number, year = _identity(title, layout)
    if kind == "act" and _is_an_ordinance(title, layout):
        kind = "ordinance"
        warnings.append(page_warnings.NOT_AN_ACT)
    repeal = layout.repeal_notice
    if repeal and is_lapse_line(repeal.text):
        layout.other_text.insert(0, repeal)
        repeal = None
    content_raw = container.text_lexbor()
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
        language=_language(title, layout),
        section_term=section_term(kind),
        amending=False,
        repealed=repeal is not None,
        repeal_notice=Notice(**repeal.text_and_marks(), amendment=None) if repeal else None,
        long_title=layout.long_title,
        preamble=layout.preamble,
        divisions=outline.divisions,
        sections=sections,
        notes=[
            Note(**note.text_and_marks(), amendment=None, number=number)
            for number, note in layout.notes
        ],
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
    number_omitted_sections(act)
    place_stray_rows(act)
    for passage, mentions in zip(act.passages(), add_references(act), strict=True):
        if isinstance(passage, Notice):
            passage.amendment, passage.amendments = read_amendments(passage.text, mentions)
        elif isinstance(passage, Section):
            passage.amendments = remark_records(passage, mentions)
    share_numbers(act.amendments())
    add_extents(act)
    act.commencement = read_commencement(act)
    act.instructions = [*read_instructions(act), *read_repeals(act), *read_revivals(act)]
    act.editors_notices = read_editors_notices(act)
    act.under_article_93 = act.kind == "ordinance" and cites_article_93(
        act.long_title, act.preamble
    )


def _language(title: str, layout: Layout) -> Literal["en", "bn"]:
    """That of the enacting words: a Bengali act that amends an English one has an English title."""
    opening = [layout.preamble.text] if layout.preamble else []
    opening += [row.body.text[:400] for row in layout.rows[:3]]
    for text in opening:
        if enacting := _ENACTING_WORDS.search(text):
            return "bn" if enacting["bengali"] else "en"
    return "bn" if is_bengali(" ".join([title, *(text[:100] for text in opening)])) else "en"


def _require_structure(layout: Layout) -> None:
    """Text in markup that is not known must fail, not pass as one long preamble."""
    unplaced = sum(len(passage.text) for passage in layout.other_text)
    placed = sum(len(row.body.text) for row in layout.rows)
    if not layout.rows and layout.preamble and _FIRST_SECTION.search(layout.preamble.text):
        unplaced += len(layout.preamble.text)
    if unplaced > placed:
        detail = f"{unplaced:,} characters stand outside the rows that hold sections"
        raise Fault(Reason.CONTENT_SELECTOR_MISMATCH, detail)


def _contents_lines(
    contents: Contents | None, layout: Layout, title: str, warnings: list[str]
) -> list[str] | None:
    if contents is None:
        return None
    if contents.title and words(contents.title) != words(title):
        warnings.append(page_warnings.OTHER_TITLE.format(title=contents.title))
    if len(contents.lines) != len(layout.rows):
        warnings.append(
            page_warnings.ROWS_DIFFER.format(listed=len(contents.lines), printed=len(layout.rows))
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
    if _CONSTITUTION.fullmatch(title[:200]):
        return "constitution", None, None, None
    return None, None, None, None


def _is_an_ordinance(title: str, layout: Layout) -> bool:
    """Whatever its number line says."""
    titled = [found.law.kind for found in find_laws(title) if found.law]
    return titled[-1:] == ["ordinance"] and cites_article_93(layout.long_title, layout.preamble)


def _date(layout: Layout, year: int | None, warnings: list[str]) -> str | None:
    if layout.date is None or not re.search(r"\w", layout.date.text):
        return None
    date = find_date(layout.date.text)
    if date is None:
        warnings.append(page_warnings.UNREAD_DATE.format(date=layout.date.text))
    elif year and abs(int(date[:4]) - year) > 1:
        warnings.append(page_warnings.FAR_DATE.format(date=layout.date.text, year=year))
    return date


def _oddities(act: Act) -> list[str]:
    found = []
    listed = [note.number for note in act.notes]
    marked = {anchor.note for anchor in act.anchors()}
    found += [page_warnings.UNMARKED_NOTE.format(note=n) for n in listed if n not in marked]
    found += [
        page_warnings.MARKER_WITHOUT_NOTE.format(marker=n)
        for n in sorted(marked.difference(listed))
    ]
    if len(set(listed)) < len(listed):
        found.append(page_warnings.REPEATED_NOTE)
    found += [
        page_warnings.IMAGE.format(section=section.key)
        for section in act.sections
        if section.images
    ]
    ordered = Counter((i.by_section, i.action.startswith("repealed")) for i in act.instructions)
    found += [
        page_warnings.TOO_MANY_CHANGES.format(section=key, most=f"{count:,}")
        for (key, repeals), count in ordered.items()
        if count >= (limits.REPEALS_IN_A_SECTION if repeals else limits.INSTRUCTIONS_IN_A_SECTION)
    ]
    notices = [notice.text for notice in act.editors_notices]
    if any(one_line(passage.text) not in notices for passage in act.other_text):
        found.append(page_warnings.OTHER_TEXT)
    if not act.title:
        found.append(page_warnings.NO_TITLE)
    if not act.sections:
        found.append(page_warnings.NO_SECTIONS)
    return found
