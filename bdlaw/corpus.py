"""`Corpus`, through which everything is read. docs/python.md describes it."""

import datetime
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from bdlaw.ingest.upgrade import open_store
from bdlaw.internal import InternalView
from bdlaw.model import clock
from bdlaw.model.act import Act, Section
from bdlaw.model.capture import Source, Summary
from bdlaw.model.effect import Effect, Standing
from bdlaw.model.errors import BdlawError, InputError, StoreError
from bdlaw.model.place import Since, since_of
from bdlaw.query.changes.diff import Diff, diff_act
from bdlaw.query.changes.recent import ActChange, changes_since, count_changes
from bdlaw.query.check.checking import CheckedCitation, check_citations
from bdlaw.query.history import asking
from bdlaw.query.history.answers import TextOn
from bdlaw.query.history.timeline import Event
from bdlaw.query.library import Libraries, Library
from bdlaw.query.names.choosing import UnknownLawError
from bdlaw.query.names.citation import Citation, act_named, provision_named, resolve
from bdlaw.query.provisions.attachments import ActFile, FileText, file_numbered, files_of, text_of
from bdlaw.query.provisions.cited_by import Citer
from bdlaw.query.provisions.english import EnglishSection, EnglishText
from bdlaw.query.provisions.lookup import find_provision, substitution_note
from bdlaw.query.provisions.provision import Provision
from bdlaw.query.reading import Reading, Record
from bdlaw.query.search.act_list import ActFilters
from bdlaw.query.search.definitions import DefinedTerm, define
from bdlaw.query.search.exact import (
    Hit,
    count_in_files,
    count_matches,
    search,
    search_files,
    year_range,
)
from bdlaw.query.search.find import Finder
from bdlaw.query.search.find_hits import Findings, FoundHit
from bdlaw.query.standalone import parse_page
from bdlaw.query.status import Status, read_status
from bdlaw.store.derived.index import SearchFilters
from bdlaw.store.folder import Store, data_folder

# bdlaw/__init__.py has the public ones among these. The rest are for bdlaw's own use.
__all__ = [
    "Act",
    "ActChange",
    "ActFile",
    "BdlawError",
    "CheckedCitation",
    "Citation",
    "Citer",
    "Corpus",
    "DefinedTerm",
    "Diff",
    "Effect",
    "EnglishSection",
    "Event",
    "FileText",
    "Findings",
    "FoundHit",
    "Hit",
    "InputError",
    "InternalView",
    "Provision",
    "Reading",
    "Record",
    "Section",
    "Source",
    "Standing",
    "Status",
    "StoreError",
    "Summary",
    "TextOn",
    "UnknownLawError",
    "open",
    "parse",
]

ActName = int | str  # an id, a URL, a title or a citation
Day = str | datetime.date


def open(folder: str | os.PathLike[str] | None = None) -> "Corpus":
    """Open a data folder for reading. By default, the one that the commands use.

    A store of an earlier version is upgraded first, which can take a minute.
    """
    # A process that is spawned to help with an upgrade would run the user's script again.
    store = open_store(data_folder(folder), stays_open=False, in_parallel=False)
    if store.db.file is None:
        raise InputError(f"There is no corpus in {store.folder}: it has no bdlaw.sqlite3.")
    return Corpus(store)


def parse(page: bytes, *, contents: bytes | None = None, act_id: int | None = None) -> Act:
    """Parse and check an act's full-text or print page, with no store and no network.

    `contents` is its contents page, which adds attachments and some section numbers. `act_id` is
    by default the id that the page links itself by, or 0 if it has no such link.
    """
    return parse_page(page, contents, act_id)


class Corpus:
    """The acts of one data folder. Get one from `bdlaw.open`.

    It never writes, works beside a crawl, and can be shared between threads. Each call sees the
    store as it is then. `as_of` means as captured by the end of that day (UTC), not as in force.
    A name that fits no act, or several, raises `InputError`.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._libraries = Libraries(store)
        self._finder: Finder | None = None
        self._closed = False

    def __repr__(self) -> str:
        return f"bdlaw.open({str(self.folder)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the store's file."""
        self._closed = True
        self._store.db.close()

    @property
    def folder(self) -> Path:
        """The data folder."""
        return self._store.folder

    @property
    def is_outdated(self) -> bool:
        """Whether another version of bdlaw has written the store since it was opened."""
        return self._store.is_outdated()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Calls inside this block see one state of the store, whatever a crawl adds meanwhile."""
        if self._closed:
            raise InputError("This corpus is closed. Call bdlaw.open again.")
        with self._store.db.snapshot():
            self._store.require_current()
            yield

    def acts(
        self,
        *,
        title: str | None = None,
        year: int | str | None = None,
        kind: str | None = None,
        language: str | None = None,
        repealed: bool | None = None,
        amending: bool | None = None,
        as_of: Day | None = None,
    ) -> list[Summary]:
        """Every act that has a capture, in order of id, without its text.

        `title` is words that the title must have. The other filters are as in `search`.
        """
        filters = ActFilters(
            title=title,
            year=year,
            kind=kind,
            language=language,
            repealed=repealed,
            amending=amending,
        )
        with self.snapshot():
            library = self._library(as_of)
            if as_of is None:
                acts = [Summary(**act._asdict()) for act in library.catalogue.acts.values()]
            else:
                readings = filter(None, map(library.unresolved, library.catalogue.acts))
                acts = [Summary.model_validate(r.act, from_attributes=True) for r in readings]
            return filters.select(acts, library.effects)

    def resolve(self, citation: ActName, section: int | str | None = None) -> Citation:
        """Which act and provisions a citation names, how it was read, and what else it fits."""
        with self.snapshot():
            return resolve(
                self._library(), str(citation), None if section is None else str(section)
            )

    def act(self, act: ActName, *, as_of: Day | None = None) -> Act:
        """A whole act, by its id, URL, name or citation. A doubt about the name is a warning."""
        with self.snapshot():
            citation = act_named(self._library(), str(act))
            found = self._library(as_of).own_copy(citation.act_id).act
            found.warnings += filter(None, [citation.note])
            return found

    def source(self, act: ActName, *, as_of: Day | None = None) -> Source:
        """Where an act's text came from: when it was captured, and its pages' URLs and hashes."""
        with self.snapshot():
            return self._library(as_of).require(self._act_id(act)).source

    def section(
        self, act: ActName, section: int | str | None = None, *, as_of: Day | None = None
    ) -> Provision:
        """A section, such as `302` or `"২৬"`, or a clause of one, such as `"54(1)(b)"`.

        One string may name both, as `"u/s 138 NI Act"` does. The answer's `act` is shared with
        later answers, so do not change it. `Corpus.act` gives a copy of your own.
        """
        with self.snapshot():
            apart = None if section is None else str(section)
            citation, typed = provision_named(self._library(), str(act), apart)
            library, act_id = self._library(as_of), citation.act_id
            reading = library.require(act_id)
            asking.refuse_if_not_yet_shown(library, act_id, typed)
            found, clauses = find_provision(reading.act, typed)
            doubts = (citation.note, substitution_note(reading.act, typed, found))
            return Provision(
                act=reading.act,
                source=reading.source,
                section=found,
                clause_path=clauses,
                cited_by=library.section_cited_by(act_id, found),
                resolved=citation,
                citation_notes=[doubt for doubt in doubts if doubt],
                standing=reading.standing,
                outstanding=reading.outstanding_on(found),
                english=EnglishText(library, reading).section(found),
            )

    def files(self, act: ActName, *, as_of: Day | None = None) -> list[ActFile]:
        """An act's schedules and other files, with how far each is read; then its earlier ones."""
        with self.snapshot():
            library = self._library(as_of)
            return files_of(library, library.require(self._act_id(act)).act)

    def file(self, act: ActName, number: int) -> FileText:
        """The pages and the ruled tables of one of `files`, by its `number`."""
        with self.snapshot():
            file = file_numbered(self.files(act), self._act_id(act), number)
            return text_of(self._library(), file)

    def sections(self, act: ActName | None = None, *, as_of: Day | None = None) -> Iterator[Record]:
        """The rows of `bdlaw export sections`, for one act or for all, an act at a time."""
        with self.snapshot():
            catalogue = self._library(as_of).catalogue
            act_ids = list(catalogue.acts) if act is None else [self._act_id(act)]
        for act_id in act_ids:
            with self.snapshot():
                reading = self._library(as_of).own_copy(act_id)
            yield from reading.section_records(reading.act.sections)

    def cited_by(self, act: ActName) -> list[Citer]:
        """The sections of other acts that cite an act. A `Provision` has those of one section."""
        with self.snapshot():
            return list(self._library().cited_by(self._act_id(act)).get(None, []))

    def search(
        self,
        query: str,
        *,
        act: ActName | None = None,
        year: int | str | None = None,
        language: str | None = None,
        repealed: bool | None = None,
        amending: bool | None = None,
        notes: bool = False,
        files: bool = False,
        limit: int = 20,
        offset: int = 0,
    ) -> list[Hit]:
        """The sections that have every word and "phrase" of the query, best first.

        `year` may be a range, such as `"1972-1980"`. A filter that is None lets everything through.
        With `notes`, it looks in the footnotes instead; with `files`, in the pages of PDFs.
        """
        _check_page(limit, offset)
        with self.snapshot():
            library = self._library()
            filters = self._search_filters(act, year, language, repealed, amending)
            if _place_to_search(notes, files) == "files":
                hits = search_files(library, query, filters, limit, offset)
            else:
                hits = search(self._store, query, filters, limit, offset, notes)
            asking.add_warnings(library, hits)
            return hits

    def count_matches(
        self,
        query: str,
        *,
        act: ActName | None = None,
        year: int | str | None = None,
        language: str | None = None,
        repealed: bool | None = None,
        amending: bool | None = None,
        notes: bool = False,
        files: bool = False,
    ) -> int:
        """How many hits `search` has on all its pages."""
        with self.snapshot():
            filters = self._search_filters(act, year, language, repealed, amending)
            if _place_to_search(notes, files) == "files":
                return count_in_files(self._library(), query, filters)
            return count_matches(self._store, query, filters, notes)

    def find(self, query: str, *, limit: int = 10) -> list[FoundHit]:
        """The best acts and sections for a citation, a name, keywords or a question."""
        return self.findings(query, limit=limit).hits

    def findings(self, query: str, *, limit: int = 10, offset: int = 0) -> Findings:
        """A page of the hits of `find`, with their total and what there is to say of the query."""
        _check_page(limit, offset)
        with self.snapshot():
            library, finder = self._library(), self._finder
            if finder is None or not finder.is_of(library):
                finder = self._finder = Finder(library)
            found = finder.find(query, limit, offset)
            asking.add_warnings(library, found.hits)
            return found

    def define(self, term: str, *, act: ActName | None = None) -> list[DefinedTerm]:
        """The definitions of a term, and then those of its translation. Living law comes first."""
        with self.snapshot():
            return define(self._library(), term, None if act is None else self._act_id(act))

    def check_citations(self, text: str) -> list[CheckedCitation]:
        """Each citation in a text: whether it exists, and what the corpus knows against it."""
        with self.snapshot():
            return check_citations(self._library(), text)

    def effects(self, act: ActName | None = None, *, as_of: Day | None = None) -> list[Effect]:
        """What a law changed, and then what changed it. It may be known only from notes.

        Without a law, every effect in the corpus that is outstanding.
        """
        with self.snapshot():
            typed = None if act is None else str(act)
            return asking.effects_of(self._library(), self._library(as_of), typed)

    def history(
        self, act: ActName, section: int | str | None = None, *, as_of: Day | None = None
    ) -> list[Event]:
        """One timeline of an act or a section: its amendments and its captures, oldest first."""
        with self.snapshot():
            citation = self.resolve(act, section)
            if not citation.provisions and not citation.schedule:
                return asking.history_of(self._library(as_of), citation.act_id, None)
            apart = None if section is None else str(section)
            _, typed = provision_named(self._library(), str(act), apart)
            return asking.history_of(self._library(as_of), citation.act_id, typed)

    def text_on(
        self, act: ActName, section: int | str | None, date: Day, *, as_of: Day | None = None
    ) -> TextOn:
        """A whole section as it stood on a day: captured, rebuilt, absent or unknown."""
        with self.snapshot():
            apart = None if section is None else str(section)
            citation, typed = provision_named(self._library(), str(act), apart)
            library = self._library(as_of)
            return asking.text_on(library, citation.act_id, typed, _typed(date))

    def diff(
        self, act: ActName, old: int | Day | None = None, new: int | Day | None = None
    ) -> Diff:
        """What changed between two versions, given by number or date. By default, the last two."""
        first, last = (None if side is None else _typed(side) for side in (old, new))
        with self.snapshot():
            act_id = self._act_id(act)
            ordered = self._library().effects.ordered_on(act_id)
            return diff_act(self._store, act_id, first, last, ordered)

    def changes(
        self, since: Day | None = None, *, limit: int | None = None, offset: int = 0
    ) -> list[ActChange]:
        """New, amended, repealed and silently edited acts, the latest first.

        `since` is the first day, or moment, on which they may have been captured, or else the
        `next_since` of an export. By default it is 30 days ago.
        """
        _check_page(limit or 0, offset)
        with self.snapshot():
            return changes_since(self._library(), _start_of_changes(since), limit, offset)

    def count_changes(self, since: Day | None = None) -> int:
        """How many entries `changes` has without a limit."""
        with self.snapshot():
            return count_changes(self._library(), _start_of_changes(since))

    def status(self, *, worker: str | None = None, count_effects: bool = True) -> Status:
        """How many acts succeeded, failed and are pending, and what a running crawl is doing.

        With the address of a `worker`, the corpus is complete only if that Worker has all of it.
        Counting the outstanding effects takes longer than all the rest.
        """
        with self.snapshot():
            status = read_status(self._store, worker)
            if count_effects:
                status.count_effects(self._library().effects.all_outstanding())
            return status

    def internal(self, as_of: Day | None = None) -> InternalView:
        """Not public: what bdlaw's own commands, pages and exports read besides the above."""
        with self.snapshot():
            return InternalView(self._library(as_of))

    def _act_id(self, act: ActName) -> int:
        return act_named(self._library(), str(act)).act_id

    def _search_filters(
        self,
        act: ActName | None,
        year: int | str | None,
        language: str | None,
        repealed: bool | None,
        amending: bool | None,
    ) -> SearchFilters:
        if language not in (None, "en", "bn"):
            raise InputError(f"The language is en or bn; got {language!r}.")
        repealed_without_notice: frozenset[int] = frozenset()
        if repealed is not None:
            repealed_without_notice = self._library().effects.repealed_without_notice
        return SearchFilters(
            act_id=None if act is None else self._act_id(act),
            years=None if year is None else year_range(str(year)),
            language=language,
            repealed=repealed,
            amending=amending,
            repealed_without_notice=repealed_without_notice,
        )

    def _library(self, as_of: Day | None = None) -> Library:
        return self._libraries.get(None if as_of is None else clock.end_of(_typed(as_of)))


def _check_page(limit: int, offset: int) -> None:
    if limit < 0 or offset < 0:
        raise InputError("The limit and the offset cannot be negative.")


def _start_of_changes(since: Day | None) -> Since:
    return since_of(str(since or clock.shifted(clock.now(), -datetime.timedelta(days=30))))


def _place_to_search(notes: bool, files: bool) -> str:
    if notes and files:
        raise InputError("Search the notes or the files, not both.")
    if files:
        return "files"
    return "notes" if notes else "sections"


def _typed(value: int | Day) -> str:
    """As it would be typed in a command. A datetime stands for its day."""
    return value.isoformat()[:10] if isinstance(value, datetime.date) else str(value)
