"""An act as Akoma Ntoso 3.0."""

import re
from collections.abc import Callable

from lxml import etree
from lxml.etree import _Element as Element

from bdlaw.model.act import Act, Clause, Label, Section
from bdlaw.model.answers.caveats import Caveat
from bdlaw.model.answers.reading import Reading
from bdlaw.model.capture import CatalogueEntry
from bdlaw.model.passage import Passage, Reference, Table, section_term
from bdlaw.model.urls import official_url
from bdlaw.render.marked import Marked, Paragraph, Run, label_runs
from bdlaw.text.numbers import UniqueKeys, key_in_latin_letters, slug

NAMESPACE = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
UNKNOWN_DATE = "0001-01-01"
ESCAPE_RULE = "A character that XML forbids, and the bracket ⟦ itself, is written as ⟦U+XXXX⟧."

# One work, of which the site's two acts are the expressions.
_CONSTITUTION = "/akn/bd/act/constitution/1972/1"
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff⟦]")
# The element for each kind, and the prefix of its eId. The standard has no element for the rest.
_ELEMENTS = {
    "part": ("part", "part"),
    "chapter": ("chapter", "chp"),
    "section": ("section", "sec"),
    "article": ("article", "art"),
    "subsection": ("subsection", "subsec"),
    "clause": ("clause", "cl"),
    "subclause": ("subclause", "subcl"),
    "proviso": ("proviso", "proviso"),
}


def work_uri(act: Act | CatalogueEntry, number_is_shared: bool = False) -> str:
    """`/akn/bd/act/1898/5`. A law without a number of its own goes by the site's id."""
    if act.kind == "constitution":
        return _CONSTITUTION
    subtype = "-".join(filter(None, [(act.series or "").replace(" ", "-"), act.kind]))
    number = str(act.number) if act.number and not number_is_shared else f"id-{act.act_id}"
    steps = [subtype] if subtype not in ("act", "") else []
    return "/".join(["/akn/bd/act", *steps, f"{act.year or 1:04}", number])


def _escaped(text: str) -> str:
    return _FORBIDDEN.sub(lambda found: f"⟦U+{ord(found[0]):04X}⟧", text)


def _add(parent: Element, tag: str, /, **attributes: str) -> Element:
    values = {name: _escaped(value) for name, value in attributes.items()}
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", values)


def _write(parent: Element, runs: list[Run]) -> Element:
    last = next(parent.iterchildren(reversed=True), None)
    for run in runs:
        text = _escaped(run.text)
        if run.note is not None:
            last = _add(parent, "noteRef", href=f"#note_{run.note}", marker=run.text)
        elif run.href:
            last = _add(parent, "ref", href=run.href)
            innermost = _add(last, "b") if run.bold else last
            innermost.text = text
        elif run.bold:
            last = _add(parent, "b")
            last.text = text
        elif last is not None:
            last.tail = (last.tail or "") + text
        else:
            parent.text = (parent.text or "") + text
    return parent


class AknDocument:
    def __init__(self, reading: Reading, target_uri: Callable[[int, str | None], str]) -> None:
        """`target_uri` gives the address of an act, or of one of its sections."""
        self._reading, self._act, self._target_uri = reading, reading.act, target_uri
        self._captured_on = reading.source.captured_at[:10]
        self._ids = UniqueKeys()

    def xml(self) -> bytes:
        root = etree.Element(f"{{{NAMESPACE}}}akomaNtoso", nsmap={None: NAMESPACE})
        act = self._act
        document = _add(root, "act", name=act.kind or "act", contains="singleVersion")
        self._meta(_add(document, "meta"))
        self._preface(_add(document, "preface"))
        if act.preamble:
            self._passage(_add(document, "preamble"), act.preamble)
        self._body(_add(document, "body"))
        return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8")) + b"\n"

    def _href(self, reference: Reference) -> str | None:
        if reference.act_id == self._act.act_id and reference.section:
            return f"#{section_eid(self._act.kind, reference.section)}"
        return self._target_uri(reference.act_id, reference.section) if reference.act_id else None

    def _identification(self, identification: Element) -> None:
        act = self._act
        language = {"en": "eng", "bn": "ben"}[act.language]
        work_address = self._target_uri(act.act_id, None)
        address = f"{work_address}/{language}@{self._captured_on}"

        work = _add(identification, "FRBRWork")
        _add(work, "FRBRthis", value=f"{work_address}/!main")
        _add(work, "FRBRuri", value=work_address)
        _add(work, "FRBRalias", value=act.title, name="title")
        _add(work, "FRBRalias", value=official_url(act.act_id), name="source")
        if act.date:
            _add(work, "FRBRdate", date=act.date, name="enactment")
        else:
            _add(work, "FRBRdate", date=UNKNOWN_DATE, name="placeholder-date-unknown")
        _add(work, "FRBRauthor", href="#government")
        _add(work, "FRBRcountry", value="bd")

        expression = _add(identification, "FRBRExpression")
        _add(expression, "FRBRthis", value=f"{address}/!main")
        _add(expression, "FRBRuri", value=address)
        _add(expression, "FRBRdate", date=self._captured_on, name="capture")
        _add(expression, "FRBRauthor", href="#government")
        _add(expression, "FRBRlanguage", language=language)

        manifestation = _add(identification, "FRBRManifestation")
        _add(manifestation, "FRBRthis", value=f"{address}/!main.xml")
        _add(manifestation, "FRBRuri", value=f"{address}.xml")
        _add(manifestation, "FRBRdate", date=self._captured_on, name="capture")
        _add(manifestation, "FRBRauthor", href="#bdlaw")

    def _meta(self, meta: Element) -> None:
        self._identification(_add(meta, "identification", source="#bdlaw"))
        references = _add(meta, "references", source="#bdlaw")
        for name, shown in (("government", "Government of Bangladesh"), ("bdlaw", "bdlaw")):
            _add(
                references,
                "TLCOrganization",
                eId=name,
                href=f"/ontology/organization/{name}",
                showAs=shown,
            )
        notes = _add(meta, "notes", source="#bdlaw")
        _add(_add(notes, "note", eId="escapes"), "p").text = ESCAPE_RULE
        for note in self._act.notes:
            eid = self._ids.claim(f"note_{note.number}")
            self._passage(_add(notes, "note", eId=eid, marker=str(note.number)), note)
        self._caveats(notes)

    def _caveats(self, notes: Element) -> None:
        """Each is a note of bdlaw's, which points at its section if it has one."""
        reading = self._reading
        of_act = [*reading.caveats, *reading.caveats_without_section()]
        placed: list[tuple[Caveat, dict[str, str]]] = [(caveat, {}) for caveat in of_act]
        for section in self._act.sections:
            base = {"placementBase": f"#{section_eid(self._act.kind, section.key)}"}
            placed += [(caveat, base) for caveat in reading.caveats_under_head(section)]
        placed += [
            (c, {}) for section in reading.inserted for c in reading.caveats_under_head(section)
        ]
        for number, (caveat, place) in enumerate(placed, 1):
            attributes = {"eId": f"caveat_{number}", "class": f"caveat {caveat.kind}", **place}
            _write(_add(_add(notes, "note", **attributes), "p"), [Run(caveat.message)])
        for number, (key, amended) in enumerate(reading.as_amended.items(), 1):
            note = _add(notes, "note", eId=f"asAmended_{number}", **{"class": "asAmended"})
            if self._act.section(key):
                note.set("placementBase", f"#{section_eid(self._act.kind, key)}")
            for line in (f"{amended.label}.", *amended.text.split("\n")):
                _write(_add(note, "p"), [Run(line)])

    def _preface(self, preface: Element) -> None:
        act = self._act
        title = Label(text=act.title, anchors=act.title_anchors)
        for tag, label in (
            ("docTitle", title),
            ("docNumber", act.number_line),
            ("span", act.date_raw),
        ):
            if label:
                _write(_add(_add(preface, "p"), tag), label_runs(label))
        others = [("repealNotice", act.repeal_notice), *(("otherText", p) for p in act.other_text)]
        for name, passage in others:
            if passage:
                self._passage(
                    _add(preface, "container", name=name, eId=self._ids.claim(name)), passage
                )
        if act.long_title:
            self._passage(_add(preface, "longTitle"), act.long_title)
        for file in act.attachments:
            _write(_add(preface, "p"), [Run(f"{file.group}: "), Run(file.title, href=file.url)])

    def _body(self, body: Element) -> None:
        act = self._act
        holders: dict[str | None, Element] = {None: body}
        opening = act.divisions_by_section()
        for section in act.sections:
            for division in opening.get(section.key, ()):
                holder = self._level(
                    holders[division.parent], division.level, division.key.rpartition("/")[2]
                )
                for tag, label in (("num", division.number), ("heading", division.name)):
                    if label:
                        _write(_add(holder, tag), label_runs(label))
                holders[division.key] = holder
            self._section(holders[section.division], section)
        if not act.sections:
            _add(_add(_add(body, "hcontainer", name="empty", eId="empty"), "content"), "p")

    def _level(self, parent: Element, kind: str, designator: str) -> Element:
        tag, prefix = _ELEMENTS.get(kind, ("hcontainer", kind.replace("_", "")))
        step = f"{prefix}_{designator or 1}"
        eid = self._ids.claim(f"{parent.get('eId')}__{step}" if parent.get("eId") else step)
        if tag == "hcontainer":
            return _add(parent, tag, eId=eid, name=kind)
        return _add(parent, tag, eId=eid)

    def _section(self, parent: Element, section: Section) -> None:
        term = self._act.section_term
        element = _add(parent, term, eId=self._ids.claim(section_eid(self._act.kind, section.key)))
        if section.status != "active":
            element.set("status", "removed")
        marked = Marked(section, self._href)
        span = section.number_span
        # A number that follows stray words, or stands in a table, stays where it is printed.
        start = span.end if span and not re.search(r"\w", section.text[: span.offset]) else 0
        if section.tables and section.tables[0].offset < start:
            start = 0
        if section.number:
            _write(_add(element, "num"), marked.runs(0, start) if start else [Run(section.number)])
        for side in section.side_headings:
            runs = label_runs(side) if side.anchors else [Run(side.listed or side.text)]
            _write(_add(element, "subheading" if side.offset else "heading"), runs)
        self._provision(element, marked, section.clauses, start, len(section.text))

    def _provision(
        self, element: Element, marked: Marked, clauses: list[Clause], at: int, end: int
    ) -> None:
        if not clauses:
            self._blocks(_add(element, "content"), marked, at, end)
            return
        text = marked.text
        for clause in clauses:
            # The editors' bracket before a label goes into its <num>.
            start = at + len(text[at : clause.offset].rstrip("[ "))
            if text[at:start].strip():
                if clause is clauses[0]:
                    holder = _add(element, "intro")
                else:
                    holder = _add(self._level(element, "text", ""), "content")
                self._blocks(holder, marked, at, start)
            is_in_series = clause.label.endswith(")") or clause.kind == "clause"
            designator = slug(clause.label) if is_in_series else ""
            child = self._level(element, clause.kind, designator)
            label_end = clause.offset + len(clause.label)
            _write(_add(child, "num"), marked.runs(start, label_end))
            self._provision(child, marked, clause.children, label_end, clause.end)
            at = clause.end
        if text[at:end].strip():
            self._blocks(_add(element, "wrapUp"), marked, at, end)

    def _passage(self, parent: Element, passage: Passage) -> None:
        self._blocks(parent, Marked(passage, self._href), 0, len(passage.text))

    def _blocks(self, parent: Element, marked: Marked, start: int, end: int) -> None:
        for block in marked.blocks(start, end):
            if isinstance(block, Paragraph):
                _write(_add(parent, "p"), marked.runs(*block)).tail = "\n"
            else:
                self._table(parent, marked, block)
        if not len(parent):
            _add(parent, "p")

    def _table(self, parent: Element, marked: Marked, table: Table) -> None:
        element = _add(parent, "table", eId=self._ids.claim("table"))
        for row in table.rows:
            line = _add(element, "tr")
            for cell in row:
                holder = _add(line, "td", rowspan=str(cell.rowspan), colspan=str(cell.colspan))
                self._blocks(holder, marked, cell.offset, cell.end)


def section_eid(kind: str | None, key: str) -> str:
    """An article of the Constitution has one id in both languages."""
    number = key_in_latin_letters(key) if kind == "constitution" else key
    return f"{_ELEMENTS[section_term(kind)][1]}_{number}"
