"""`Corpus`, through which everything is read. docs/python.md describes it."""

import datetime
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from bdlaw.ingest.documents import read_document
from bdlaw.ingest.upgrade import open_store
from bdlaw.model import clock, limits
from bdlaw.model.act import Section
from bdlaw.model.answers import caveats
from bdlaw.model.answers.caveats import ActWithCaveats, Provenance
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.english import EnglishSection
from bdlaw.model.answers.life import StandingName
from bdlaw.model.answers.reading import Reading, with_caveats
from bdlaw.model.answers.section_record import section_records
from bdlaw.model.capture import Source
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.place import since_of
from bdlaw.model.serial import Record, to_data
from bdlaw.query.changes.answers import ActChange
from bdlaw.query.changes.diff import Diff
from bdlaw.query.changes.discrepancies import Discrepancy, discrepancies
from bdlaw.query.changes.listing import ChangeList, ChangesOf
from bdlaw.query.check.answers import CheckedCitation, CheckedDocument
from bdlaw.query.check.checking import check_citations, check_document
from bdlaw.query.history import asking
from bdlaw.query.history.answers import ActOn, TextOn
from bdlaw.query.history.comparison import Comparison, between_days, by_law
from bdlaw.query.history.timeline import Event
from bdlaw.query.library import Libraries, Library
from bdlaw.query.meaning.loading import LoadedVectors
from bdlaw.query.names.citation import Citation, act_named, provision_named, resolve
from bdlaw.query.provisions.attachments import ActFile, FileText, file_numbered, files_of, text_of
from bdlaw.query.provisions.cited_by import Citer
from bdlaw.query.provisions.earlier_numbers import numbered_act
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.provisions.provision import Provision, provision_of
from bdlaw.query.provisions.twins import twin_of
from bdlaw.query.search import definitions, exact
from bdlaw.query.search.act_list import ActFilters, ListedAct
from bdlaw.query.search.definitions import DefinedTerm
from bdlaw.query.search.exact import Hit
from bdlaw.query.search.find import Finder
from bdlaw.query.search.find_hits import Findings, FoundHit
from bdlaw.query.search.prominence import principal_laws
from bdlaw.query.search.within_act import english_hits
from bdlaw.query.standalone import parse_page
from bdlaw.query.status import Status, read_status
from bdlaw.store.derived.index import SearchFilters
from bdlaw.store.folder import Store, data_folder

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


def parse(
    page: bytes, *, contents: bytes | None = None, act_id: int | None = None
) -> ActWithCaveats:
    """Parse and check an act's full-text or print page, with no store and no network.

    `contents` is its contents page, which adds attachments and some section numbers. `act_id` is
    by default the id that the page links itself by, or 0 if it has no such link.
    """
    return parse_page(page, contents, act_id)


class Corpus:
    """The acts of one data folder. Get one from `bdlaw.open`.

    It only reads, works beside a crawl, and can be shared between threads. Each call sees the
    store as it is then. `as_of` means as captured by the end of that day (UTC), not as in force.
    A name that fits no act, or several, raises `InputError`.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._libraries = Libraries(store)
        self._vectors = LoadedVectors(store.meanings)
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
    ) -> list[ListedAct]:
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
            library = self.library(as_of)
            if as_of is None:
                acts = [ListedAct(**act._asdict()) for act in library.catalogue.acts.values()]
            else:
                readings = filter(None, map(library.unresolved, library.catalogue.acts))
                acts = [ListedAct.model_validate(r.act, from_attributes=True) for r in readings]
            return filters.select(acts, library.effects)

    def act_ids(self) -> Collection[int]:
        """Those of every act that has a capture."""
        with self.snapshot():
            return self.library().catalogue.acts.keys()

    def principal_laws(self, count: int) -> list[ListedAct]:
        """The Constitution, and then the living acts that are most cited and most used."""
        with self.snapshot():
            return [ListedAct(**act._asdict()) for act in principal_laws(self.library(), count)]

    def standings(self) -> dict[int, StandingName]:
        """What is known of the repeal of each act, by its id."""
        with self.snapshot():
            return self.library().effects.lives.names.copy()

    def resolve(self, citation: ActName, section: int | str | None = None) -> Citation:
        """Which act and provisions a citation names, how it was read, and what else it fits."""
        with self.snapshot():
            return resolve(self.library(), str(citation), None if section is None else str(section))

    def act(self, act: ActName, *, as_of: Day | None = None) -> ActWithCaveats:
        """A whole act, by its id, URL, name or citation. A doubt about the name is a warning."""
        with self.snapshot():
            citation = act_named(self.library(), str(act))
            reading = self.library(as_of).own_copy(citation.act_id)
            return reading.act_with_caveats(caveats.of_request(citation.note))

    def record(self, act: ActName, *, as_of: Day | None = None) -> Record:
        """An act's row of `bdlaw export acts`. By its id, also of one that has no capture."""
        with self.snapshot():
            citation = None if isinstance(act, int) else act_named(self.library(), act)
            act_id = citation.act_id if citation else int(act)
            entry = self._store.queue.entry(act_id) if 0 < act_id <= limits.ACT_ID else None
            if entry is None:
                raise NotFoundError(f"Act {act_id} is not in the queue.")
            doubts = caveats.of_request(citation.note if citation else None)
            return self.library(as_of).record(entry, doubts)

    def version(self, act: ActName, number: int) -> ActWithCaveats:
        """One of the versions that `diff` compares, counted from 1, with today's caveats."""
        with self.snapshot():
            captures = self._store.captures
            history = captures.history(self._act_id(act))
            if not 1 <= number <= len(history.versions):
                raise InputError(f"The act has versions 1 to {len(history.versions)}.")
            then = numbered_act(captures, history, history.versions[number - 1])
            return with_caveats(then, self.reading(act).caveats)

    def about(
        self, act: ActName, section: int | str | None = None, *, as_of: Day | None = None
    ) -> Provenance:
        """The citation, source and caveats of an act or a section, without its text.

        The section may have left the act's page, or be yet to appear there.
        """
        with self.snapshot():
            citation = self.resolve(act, section)
            reading = self.library(as_of).require(citation.act_id)
            if not citation.provisions:
                return reading.provenance(doubts=caveats.of_request(citation.note))
            try:
                return self.section(act, section, as_of=as_of).provenance()
            except NotFoundError as error:
                about = reading.provenance(doubts=caveats.of_request(citation.note, error.message))
                about.citation += f", {reading.act.term} {citation.provisions[0]}"
                return about

    def source(self, act: ActName, *, as_of: Day | None = None) -> Source:
        """Where an act's text came from: when it was captured, and its pages' URLs and hashes."""
        return self.reading(act, as_of=as_of).source

    def section(
        self, act: ActName, section: int | str | None = None, *, as_of: Day | None = None
    ) -> Provision:
        """A section, such as `302` or `"২৬"`, or a clause of one, such as `"54(1)(b)"`.

        One string may name both, as `"u/s 138 NI Act"` does. The answer's `act` is shared with
        later answers, so do not change it. `Corpus.act` gives a copy of your own.
        """
        with self.snapshot():
            return provision_of(self.library(as_of), *self._provision_named(act, section))

    def provisions(self, citation: Citation, *, as_of: Day | None = None) -> list[Provision]:
        """Each section or clause that a citation names, such as those of `"302/34 Penal Code"`."""
        with self.snapshot():
            library = self.library(as_of)
            return [provision_of(library, citation, typed) for typed in citation.provisions]

    def english(
        self, act: ActName, sections: Sequence[Section] = (), *, as_of: Day | None = None
    ) -> list[EnglishSection]:
        """Some or all sections of an act's official English text. Raises if that lacks one."""
        with self.snapshot():
            library = self.library(as_of)
            return EnglishText(library, library.require(self._act_id(act))).require(sections)

    def twin(self, act: ActName) -> int | None:
        """The id of the act that is the same law in the other language: for the Constitution."""
        with self.snapshot():
            twin = twin_of(self.library().catalogue, self._act_id(act))
            return twin.act_id if twin else None

    def files(self, act: ActName, *, as_of: Day | None = None) -> list[ActFile]:
        """An act's schedules and other files, with how far each is read; then its earlier ones."""
        with self.snapshot():
            library = self.library(as_of)
            return files_of(library, library.require(self._act_id(act)).act)

    def file(self, act: ActName, number: int) -> FileText:
        """The pages and the ruled tables of one of `files`, by its `number`."""
        with self.snapshot():
            file = file_numbered(self.files(act), self._act_id(act), number)
            return text_of(self.library(), file)

    def sections(self, act: ActName | None = None, *, as_of: Day | None = None) -> Iterator[Record]:
        """The rows of `bdlaw export sections`, for one act or for all, an act at a time."""
        with self.snapshot():
            catalogue = self.library(as_of).catalogue
            act_ids = list(catalogue.acts) if act is None else [self._act_id(act)]
        for act_id in act_ids:
            with self.snapshot():
                reading = self.library(as_of).own_copy(act_id)
            yield from map(to_data, section_records(reading, reading.sections))

    def cited_by(self, act: ActName, keys: Collection[str] | None = None) -> list[Citer]:
        """The sections of other acts that cite an act; or any others that cite these sections."""
        with self.snapshot():
            act_id = self._act_id(act)
            by_key = self.library().cited_by(act_id)
        if keys is None:
            return list(by_key.get(None, []))
        citers = {(c.act_id, c.key): c for key in keys for c in by_key.get(key, [])}
        return [c for c in citers.values() if c.act_id != act_id or c.key not in keys]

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
            library = self.library()
            filters = self._search_filters(act, year, language, repealed, amending)
            if _place_to_search(notes, files) == "files":
                hits = exact.search_files(library, query, filters, limit, offset)
            else:
                hits = exact.search(self._store, query, filters, limit, offset, notes)
                if not notes and (english := english_hits(library, query, filters)):
                    skip = max(0, offset - exact.count_matches(self._store, query, filters, notes))
                    hits += english[skip : skip + limit - len(hits)]
            return exact.with_provenance(library, hits)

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
                return exact.count_in_files(self.library(), query, filters)
            english = [] if notes else english_hits(self.library(), query, filters)
            return exact.count_matches(self._store, query, filters, notes) + len(english)

    def find(self, query: str, *, limit: int = 10) -> list[FoundHit]:
        """The best acts and sections for a citation, a name, keywords or a question."""
        return self.findings(query, limit=limit).hits

    def findings(self, query: str, *, limit: int = 10, offset: int = 0) -> Findings:
        """A page of the hits of `find`, with their total and what there is to say of the query."""
        _check_page(limit, offset)
        with self.snapshot():
            library, finder = self.library(), self._finder
            if finder is None or not finder.is_of(library):
                finder = self._finder = Finder(library, self._vectors)
            return finder.find(query, limit, offset)

    def define(self, term: str, *, act: ActName | None = None) -> list[DefinedTerm]:
        """The definitions of a term, and then those of its translation. Living law comes first."""
        with self.snapshot():
            act_id = None if act is None else self._act_id(act)
            return definitions.define(self.library(), term, act_id)

    def similar_terms(self, term: str) -> list[str]:
        """Defined terms that hold this one, such as "public servant" for "servant"."""
        with self.snapshot():
            return definitions.similar_terms(self.library(), term)

    def check_citations(self, text: str) -> list[CheckedCitation]:
        """Each citation in a text: whether it exists, and what the corpus knows against it."""
        with self.snapshot():
            return check_citations(self.library(), text)

    def check_document(self, data: bytes, name: str = "The document") -> CheckedDocument:
        """The same for the bytes of a text file, a Word file or a PDF. Errors call it by `name`."""
        document = read_document(data, name)
        with self.snapshot():
            return check_document(self.library(), *document)

    def effects(self, act: ActName | None = None, *, as_of: Day | None = None) -> list[Effect]:
        """What a law changed, and then what changed it. It may be known only from notes.

        Without a law, every effect in the corpus that is outstanding.
        """
        with self.snapshot():
            typed = None if act is None else str(act)
            return asking.effects_of(self.library(), self.library(as_of), typed)

    def history(
        self, act: ActName, section: int | str | None = None, *, as_of: Day | None = None
    ) -> list[Event]:
        """One timeline of an act or a section: its amendments and its captures, oldest first."""
        with self.snapshot():
            citation = self.resolve(act, section)
            if not citation.provisions and not citation.schedule:
                return asking.history_of(self.library(as_of), citation.act_id, None)
            _, typed = self._provision_named(act, section)
            return asking.history_of(self.library(as_of), citation.act_id, typed)

    def text_on(
        self, act: ActName, section: int | str | None, date: Day, *, as_of: Day | None = None
    ) -> TextOn:
        """A whole section as it stood on a day: captured, made from a capture, or not known."""
        with self.snapshot():
            citation, typed = self._provision_named(act, section)
            return asking.text_on(self.library(as_of), citation, typed, _typed(date))

    def act_on(self, act: ActName, date: Day, *, as_of: Day | None = None) -> ActOn:
        """A whole act as it stood on a day, with a basis for each section."""
        with self.snapshot():
            citation = act_named(self.library(), str(act))
            return asking.act_on(self.library(as_of), citation, _typed(date))

    def compare(
        self,
        act: ActName,
        *,
        by: ActName | None = None,
        start: Day | None = None,
        end: Day | None = None,
    ) -> Comparison:
        """Before and after: what one law changed in an act, or what changed between two days."""
        if (by is None) == (start is None) or (by is not None and end is not None):
            raise InputError("Name the amending law, or else the first day, but not both.")
        with self.snapshot():
            library, act_id = self.library(), self._act_id(act)
            if start is None:
                return by_law(library, act_id, str(by))
            return between_days(library, act_id, _typed(start), _typed(end or "today"))

    def discrepancies(self, act: ActName | None = None) -> list[Discrepancy]:
        """Where the site's page differs from what the amending laws order, substance first."""
        with self.snapshot():
            act_id = None if act is None else self.reading(act).act.act_id
            return discrepancies(self.library(), act_id)

    def diff(
        self, act: ActName, old: int | Day | None = None, new: int | Day | None = None
    ) -> Diff:
        """What changed between two versions, given by number or date. By default, the last two."""
        first, last = (None if side is None else _typed(side) for side in (old, new))
        with self.snapshot():
            act_id = self._act_id(act)
            found = self.library().effects.diff(act_id, first, last)
            return found.model_copy(update=dict(self.about(act)))

    def changes(
        self,
        since: Day | None = None,
        *,
        acts: Sequence[ActName] = (),
        of: ChangesOf | None = None,
        added: bool = True,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[ActChange]:
        """Changes in the law, by the day that they took effect; and then those of the site's pages.

        `since` is a day, a moment or the `next_since` of an export; by default, 30 days ago.
        `acts` is a watch list, and `of` keeps only the changes of the "law", or of a "page".
        Without `added`, old laws that were merely captured are left out.
        """
        _check_page(limit or 0, offset)
        with self.snapshot():
            return self._change_list(since, acts, of, added).page(limit, offset)

    def count_changes(
        self,
        since: Day | None = None,
        *,
        acts: Sequence[ActName] = (),
        of: ChangesOf | None = None,
        added: bool = True,
    ) -> int:
        """How many entries `changes` has without a limit."""
        with self.snapshot():
            return len(self._change_list(since, acts, of, added))

    def status(self, *, worker: str | None = None, count_effects: bool = True) -> Status:
        """How many acts succeeded, failed and are pending, and what a running crawl is doing.

        With the address of a `worker`, the corpus is complete only if that Worker has all of it.
        Counting the outstanding effects takes longer than all the rest.
        """
        with self.snapshot():
            status = read_status(self._store, worker)
            if count_effects:
                status.count_effects(self.library().effects.all_outstanding())
            return status

    def reading(self, act: ActName, *, as_of: Day | None = None) -> Reading:
        """Not public: a whole act for bdlaw's own faces. It is shared, so nothing may change it."""
        with self.snapshot():
            return self.library(as_of).require(self._act_id(act))

    def english_text(self, act: ActName) -> EnglishText:
        """Not public: an act's official English text, for a page of many sections."""
        with self.snapshot():
            return EnglishText(self.library(), self.reading(act))

    def section_keys(self, act_id: int) -> list[str]:
        """Not public: for the sitemap, which must not read every act."""
        with self.snapshot():
            return [key for key, _ in self._store.index.numbers(act_id)]

    def last_captured_on(self) -> str:
        """Not public: the day of the newest capture of any act, or else today."""
        with self.snapshot():
            return self._store.captures.days()[1] or clock.now()[:10]

    def library(self, as_of: Day | None = None) -> Library:
        """Not public: for exports, which go through the whole store inside one `snapshot`."""
        return self._libraries.get(None if as_of is None else clock.end_of(_typed(as_of)))

    def _change_list(
        self, since: Day | None, acts: Sequence[ActName], of: ChangesOf | None, added: bool
    ) -> ChangeList:
        if of not in (None, "law", "page"):
            raise InputError(f"Changes are of the 'law' or of a 'page'; got {of!r}.")
        start = since_of(str(since or clock.shifted(clock.now(), -datetime.timedelta(days=30))))
        names = [acts] if isinstance(acts, str) else acts
        return ChangeList(self.library(), start, set(map(self._act_id, names)), of, added)

    def _provision_named(self, act: ActName, section: int | str | None) -> tuple[Citation, str]:
        return provision_named(self.library(), str(act), None if section is None else str(section))

    def _act_id(self, act: ActName) -> int:
        return act_named(self.library(), str(act)).act_id

    def _search_filters(
        self,
        act: ActName | None,
        year: int | str | None,
        language: str | None,
        repealed: bool | None,
        amending: bool | None,
    ) -> SearchFilters:
        act_id = None if act is None else self._act_id(act)
        return exact.search_filters(self.library(), act_id, year, language, repealed, amending)


def _check_page(limit: int, offset: int) -> None:
    if limit < 0 or offset < 0:
        raise InputError("The limit and the offset cannot be negative.")


def _place_to_search(notes: bool, files: bool) -> str:
    if notes and files:
        raise InputError("Search the notes or the files, not both.")
    if files:
        return "files"
    return "notes" if notes else "sections"


def _typed(value: int | Day) -> str:
    """As it would be typed in a command. A datetime stands for its day."""
    return value.isoformat()[:10] if isinstance(value, datetime.date) else str(value)
