"""The act that an address names, and its words as HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request

from bdlaw import Corpus
from bdlaw.model import limits
from bdlaw.model.act import Division, Label, Note, Section
from bdlaw.model.errors import NotFoundError
from bdlaw.model.naming import not_here
from bdlaw.model.outline import way_anchor, ways
from bdlaw.model.passage import Passage, Reference, Span, Table
from bdlaw.model.paths import act_path, section_path
from bdlaw.model.urls import PageKind, official_url
from bdlaw.query.provisions.english import EnglishText
from bdlaw.render.html import HtmlWriter
from bdlaw.render.marked import label_runs
from bdlaw.render.tables_in_text import blocks_of
from bdlaw.text.message import Message, joined, say
from bdlaw.web.language.choice import Choice
from bdlaw.web.language.translator import Translator


def act_id_in(corpus: Corpus, request: Request) -> int:
    """The id in a request's path. Raises a 404 unless that act has a capture."""
    typed = request.path_params["act_id"]
    if not typed.isdecimal() or len(typed) > len(str(limits.ACT_ID)):
        raise HTTPException(
            404, say("An act's id is a number from 1 to {most:,}.", most=limits.ACT_ID)
        )
    act_id = int(typed)
    if act_id in corpus.act_ids():
        return act_id
    raise HTTPException(404, joined([not_here(act_id), _why_not_here(corpus, act_id)]))


def _why_not_here(corpus: Corpus, act_id: int) -> Message | None:
    try:
        reason = corpus.record(act_id)["failure_reason"]
    except NotFoundError:
        return None
    if reason:
        return say("Its page could not be fetched ({reason}).", reason=reason)
    return say("Its page has not been fetched yet.")


class OpenAct:
    """Templates know it as `law`."""

    def __init__(self, corpus: Corpus, request: Request, act_id: int | None = None) -> None:
        """By default, the act that the request's path names."""
        self._corpus, self._request = corpus, request
        self.reading = corpus.reading(act_id or act_id_in(corpus, request))
        self.act = self.reading.act
        self.path = act_path(self.act.act_id)
        self._captured = corpus.act_ids()
        self._html = HtmlWriter(Translator(Choice.of(request).language).text)
        self.shows_both = request.query_params.get("beside") != "no"

    @cached_property
    def twin(self) -> "OpenAct | None":
        """The Constitution in its other language."""
        twin = self._corpus.twin(self.act.act_id)
        return OpenAct(self._corpus, self._request, twin) if twin else None

    def twin_of(self, section: Section) -> Section | None:
        return self.twin.reading.paired_with(section) if self.twin else None

    @cached_property
    def english(self) -> EnglishText:
        return self._corpus.english_text(self.act.act_id)

    def label(self, label: Label) -> Markup:
        return self._html.label(label)

    def text_elsewhere(self, section: Section) -> Markup:
        """For another act's page, which lacks the notes."""
        html = replace(self._html, notes_page=section_path(self.act.act_id, section.key))
        return html.passage(section, self._href)

    def own_text(self, text: str, key: str, changed: Sequence[Span] = ()) -> Markup:
        """A text that bdlaw has made from a section, with its `changed` words marked."""

        def paragraphs(span: Span) -> Markup:
            marked, done = Markup(), span.offset
            for new in changed:
                start, end = max(new.offset, span.offset), min(new.end, span.end)
                if start < end:
                    marked += text[done:start] + Markup("<ins>{}</ins>").format(text[start:end])
                    done = end
            lines = (marked + text[done : span.end]).split("\n")
            return Markup("\n").join(Markup("<p>{}</p>").format(line) for line in lines)

        return Markup("\n").join(
            self._html.table(block, paragraphs) if isinstance(block, Table) else paragraphs(block)
            for block in blocks_of(text, self.reading.section(key))
        )

    def title(self) -> Markup:
        return self.label(Label(text=self.act.title, anchors=self.act.title_anchors))

    def text(self, passage: Passage, clause_anchors: bool = False) -> Markup:
        """With `clause_anchors`, each clause has an address. Only one section of a page can."""
        if not isinstance(passage, Section):
            return self._html.passage(passage, self._href)
        asides = _side_headings(self._html, passage)
        if clause_anchors:
            for offset, anchor in _clause_anchors(passage):
                asides[offset] = asides.get(offset, Markup()) + anchor
        return self._html.passage(passage, self._href, asides)

    def heading(self, section: Section) -> Markup:
        """The heading in the margin, with its footnote markers if it has any."""
        if section.side_headings:
            first = section.side_headings[0]
            if first.anchors and first.offset == 0:
                return self.label(first)
        return Markup.escape(section.heading or "")

    def linked_label(self, division: Division, label: Label) -> Markup:
        """The words lead to the division's page. Footnote markers stay links to their notes."""
        href = f"{self.path}/{division.key}"
        runs = label_runs(label)
        return self._html.inline(
            [run._replace(href=href) if run.note is None else run for run in runs]
        )

    def divisions_around(self, key: str | None) -> list[Division]:
        """The division with this key and those that hold it, the outermost first."""
        return [division for division in self.act.divisions if division.holds(key)]

    def notes(self, numbers: Iterable[int]) -> list[Note]:
        by_number = self.act.notes_by_number()
        return [by_number[number] for number in dict.fromkeys(numbers) if number in by_number]

    def _href(self, reference: Reference) -> str | None:
        if reference.act_id is None:
            return None
        if reference.act_id not in self._captured:
            return official_url(reference.act_id, PageKind.CONTENTS)
        path = section_path(reference.act_id, reference.section)
        if reference.clauses:
            return f"{path}#{way_anchor(reference.clauses[0])}"
        return path


def _side_headings(html: HtmlWriter, section: Section) -> dict[int, Markup]:
    """The headings of the section's later rows, by the offset of the paragraph that they head."""
    headings = {}
    for side in section.side_headings:
        if side.offset:
            words = html.label(side) if side.anchors else side.listed or side.text
            headings[side.offset] = Markup('<h3 class="side">{}</h3>').format(words)
    return headings


def _clause_anchors(section: Section) -> list[tuple[int, Markup]]:
    """A target for each clause's address, with the offset of its paragraph."""
    paragraphs: dict[str, int] = {}
    for way, clause in ways(section.clauses):
        # Where two clauses have one address, such as two provisos, it leads to the first.
        paragraphs.setdefault(way_anchor(way), section.text.rfind("\n", 0, clause.offset) + 1)
    target = Markup('<span class="clause" id="{}"></span>')
    return [(offset, target.format(anchor)) for anchor, offset in paragraphs.items()]
