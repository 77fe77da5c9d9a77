"""Exact search of sections, notes and PDFs. What is typed is words and "phrases", never syntax."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, Field, computed_field

from bdlaw.model import limits
from bdlaw.model.answers import file_caveats
from bdlaw.model.answers.caveats import Caveat, Provenance
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.file_caveats import FROZEN_LABEL, OCR_LABEL
from bdlaw.model.errors import InputError
from bdlaw.model.paths import pdf_path
from bdlaw.model.pdf import FileKind, Method
from bdlaw.query.library import Library
from bdlaw.query.names.other_language import UNOFFICIAL_TITLE, unofficial_title
from bdlaw.query.provisions.attachments import name_of_page
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.search.phrases import TOKEN, phrases
from bdlaw.store.derived.fulltext import MATCH_END, MATCH_START, marked
from bdlaw.store.derived.index import SearchFilters
from bdlaw.store.derived.pdf_index import ListedFile
from bdlaw.store.folder import Store
from bdlaw.text.folding import INVISIBLE, ascii_digits, one_line
from bdlaw.text.message import Message, quoted, say, sentence
from bdlaw.text.spelling import index_form

_TERM = re.compile(r'["“”]([^"“”]*)["“”]|(\S+)')
_MARKED = re.compile(f"{MATCH_START}(.*?){MATCH_END}", re.S)
_SNIPPET = 240
_LEAD = 70  # characters before the first match
_LONGEST_WORD = 30


class FilePlace(BaseModel):
    """The page of a stored PDF that a hit is on."""

    kind: FileKind
    title: str
    url: str  # on the site
    sha256: str
    file: str  # its path in the data folder
    page: int
    name: Message  # of what the page is part of, such as a schedule inside an English text
    method: Method
    link: str  # opens the stored PDF at that page, in `bdlaw serve`

    def describe(self) -> Message:
        """`Schedule, page 3`."""
        return say("{file}, page {page}", file=self.name, page=self.page)


class Hit(Provenance):
    key: str | None  # None for a whole act, a page of a PDF, or a note on no section
    number: str | None
    heading: str | None
    title: str
    year: int | None
    language: str
    repealed: bool
    amending: bool
    score: float
    snippet: str
    highlights: list[tuple[int, int]]  # offset and length in the snippet
    note: int | None = None  # the number of the footnote that the snippet is from
    file: FilePlace | None = None  # if the snippet is from a PDF
    # What other laws have done, and the snippet's text lacks.
    outstanding: list[Effect] = Field(default_factory=list)

    @computed_field(description=UNOFFICIAL_TITLE)  # type: ignore[prop-decorator]
    @property
    def unofficial_title(self) -> str | None:
        return unofficial_title(self.title)

    def doubts(self) -> list[Caveat]:
        """About the hit itself, and not about its act or section."""
        doubts = list(self.caveats)
        if self.file:
            doubts += file_caveats.of_pdf(self.file.url)
            if self.file.method == "ocr":
                doubts.append(file_caveats.OCR)
        return doubts

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The snippet, cut into what matched and what did not."""
        at = 0
        for offset, length in self.highlights:
            yield self.snippet[at:offset], False
            at = offset + length
            yield self.snippet[offset:at], True
        yield self.snippet[at:], False


AnyHit = TypeVar("AnyHit", bound=Hit)


def with_provenance(library: Library, hits: Sequence[AnyHit]) -> list[AnyHit]:
    """Each with its source, and with all that the corpus knows against its act or its section."""
    whole = {}
    # By act, so that each is read once however the hits go back and forth.
    for place, hit in sorted(enumerate(hits), key=lambda pair: pair[1].act_id):
        reading = library.require(hit.act_id)
        section = reading.section(hit.key) if hit.key else None
        repeals = [effect for effect in reading.outstanding if effect.bears_on_life]
        outstanding = reading.outstanding_on(section) if section else repeals
        about = dict(reading.provenance(section, hit.doubts()))
        whole[place] = hit.model_copy(update=about | {"outstanding": outstanding})
    return [whole[place] for place in range(len(hits))]


def search_filters(
    library: Library,
    act_id: int | None,
    year: int | str | None,
    language: str | None,
    repealed: bool | None,
    amending: bool | None,
) -> SearchFilters:
    require_language(language)
    return SearchFilters(
        act_id=act_id,
        years=None if year is None else year_range(str(year)),
        language=language,
        repealed=repealed,
        amending=amending,
        ended=frozenset() if repealed is None else library.effects.lives.ended,
    )


def require_language(language: str | None) -> None:
    if language not in (None, "en", "bn"):
        raise InputError(
            say("The language is en or bn; got {typed}.", typed=quoted(language or ""))
        )


def year_range(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{4})(?: ?[-–] ?(\d{4}))?", ascii_digits(typed.strip()))
    if found:
        first, last = int(found[1]), int(found[2] or found[1])
        if first <= last:
            return first, last
    raise InputError(
        say("{typed} is not a year, or a range such as 1972-1980.", typed=quoted(typed[:40]))
    )


def match_terms(query: str) -> list[list[str]]:
    """For each word or phrase of the query, the FTS5 phrases of which one must match."""
    typed = (TOKEN.findall(index_form(phrase or word)) for phrase, word in _TERM.findall(query))
    return [phrases(tokens) for tokens in dict.fromkeys(map(tuple, typed)) if tokens]


def searchable(query: str) -> str:
    if len(query) > limits.QUERY_CHARACTERS:
        raise InputError(
            say("The query is over the limit of {most:,} characters.", most=limits.QUERY_CHARACTERS)
        )
    return query.encode(errors="ignore").decode()


def search(
    store: Store,
    query: str,
    filters: SearchFilters,
    limit: int = 20,
    skip: int = 0,
    notes: bool = False,
) -> list[Hit]:
    if not (terms := match_terms(searchable(query))):
        return []
    look_up = store.index.search_notes if notes else store.index.search
    rows = look_up(all_of(terms), filters, limit, skip)
    cut = snippets([row["text"] for row in rows], [phrase for term in terms for phrase in term])
    return [
        Hit(**{**row, "number": row["section_number"]}, **snippet)
        for row, snippet in zip(rows, cut, strict=True)
    ]


def count_matches(store: Store, query: str, filters: SearchFilters, notes: bool) -> int:
    count = store.index.count_notes if notes else store.index.count
    terms = match_terms(searchable(query))
    return count(all_of(terms), filters) if terms else 0


def all_of(terms: list[list[str]]) -> str:
    return " AND ".join(f"({' OR '.join(term)})" for term in terms)


def snippets(texts: list[str], wanted: list[str]) -> list[dict[str, Any]]:
    """A hit's `snippet` and `highlights` for each text, where most of these phrases stand."""
    return list(map(_snippet, texts, marked(texts, wanted)))


def _snippet(text: str, folded: str) -> dict[str, Any]:
    """The marks are in folded text. The snippet is cut from the printed text, token for token."""
    matched: set[int] = set()
    position = 0
    for at, piece in enumerate(_MARKED.split(folded)):
        count = len(TOKEN.findall(piece))
        if at % 2:
            matched.update(range(position, position + count))
        position += count
    tokens = [token for token in TOKEN.finditer(text) if token[0].strip(INVISIBLE)]
    hits = [tokens[at] for at in sorted(matched) if at < len(tokens)]

    start = _snippet_start(text, hits)
    end = _snippet_end(text, start)
    lead = "… " if start else ""
    tail = " …" if end < len(text) else ""
    return {
        "snippet": lead + re.sub(r"\s", " ", text[start:end]) + tail,
        "highlights": [
            (hit.start() - start + len(lead), len(hit[0]))
            for hit in hits
            if start <= hit.start() and hit.end() <= end
        ],
    }


def _snippet_start(text: str, hits: list[re.Match[str]]) -> int:
    """A word's start, a little before the place where the most different words match."""
    if not hits:
        return 0

    def variety(first: int) -> int:
        reach = hits[first].start() + _SNIPPET - _LEAD
        return len({hit[0].lower() for hit in hits[first : first + 12] if hit.end() < reach})

    start = hits[max(range(len(hits)), key=variety)].start() - _LEAD
    if start <= 0:
        return 0
    space = text.find(" ", start, start + _LEAD // 2)
    return start if space < 0 else space + 1


def _snippet_end(text: str, start: int) -> int:
    """A word's end, if there is one near the full length."""
    end = start + _SNIPPET
    if end >= len(text):
        return len(text)
    earliest = end - _LONGEST_WORD
    return max(text.rfind(" ", earliest, end), earliest)


def search_files(
    library: Library, query: str, filters: SearchFilters, limit: int, skip: int
) -> list[Hit]:
    terms, index = match_terms(searchable(query)), library.store.pdf_index
    if not terms:
        return []
    found = index.search(all_of(terms), filters, limit, skip)
    wanted = [phrase for term in terms for phrase in term]
    cut = snippets([one_line(row["text"]) for _, row in found], wanted)
    return [
        Hit(**_page_fields(library, file, row), score=row["score"], **snippet)
        for (file, row), snippet in zip(found, cut, strict=True)
    ]


def count_in_files(library: Library, query: str, filters: SearchFilters) -> int:
    terms, index = match_terms(searchable(query)), library.store.pdf_index
    if not terms:
        return 0
    return len(index.search(all_of(terms), filters, sys.maxsize, 0))


def _page_fields(library: Library, file: ListedFile, row: Any) -> dict[str, Any]:
    is_english = file.kind == "authentic_text"
    schedules = library.store.pdf_index.schedules(file.sha256) if is_english else []
    place = FilePlace(
        name=name_of_page(file.kind, schedules, row["page"]),
        kind=file.kind,
        title=file.title,
        url=file.url,
        sha256=file.sha256,
        file=file.file,
        page=row["page"],
        method=row["method"],
        link=pdf_path(file.act_id, file.sha256, row["page"]),
    )
    act = library.catalogue.acts[file.act_id]._asdict()
    return act | {"key": None, "number": None, "heading": None, "file": place}


class PassageHits:
    """Makes hits of the passages that `find` has ranked."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._texts: dict[int, EnglishText] = {}

    def fields(self, file: ListedFile, row: Any) -> dict[str, Any]:
        """An English section that pairs with no Bengali one is a hit on its page."""
        fields = _page_fields(self._library, file, row)
        if not row["number"]:
            return fields | {"notes": [OCR_LABEL if row["method"] == "ocr" else FROZEN_LABEL]}
        if file.act_id not in self._texts:
            reading = self._library.require(file.act_id)
            self._texts[file.act_id] = EnglishText(self._library, reading)
        if english := self._texts[file.act_id].numbered(file.sha256, row["number"]):
            return fields | {
                "key": english.key,
                "number": english.number,
                "heading": english.heading,
                "notes": [sentence(english.label), *(each.message for each in english.caveats)],
                "caveats": english.caveats,
            }
        note = say(
            "The English section {number} pairs with no section of the captured act.",
            number=row["number"],
        )
        return fields | {"notes": [note]}
