"""`Corpus.internal()`: what bdlaw's own faces read besides the public methods. It may change."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from bdlaw.delivery.versions import Unit, choose_version, last_delivered
from bdlaw.model import limits
from bdlaw.model.act import Act, Clause, Section
from bdlaw.model.capture import CatalogueEntry, SavedPage
from bdlaw.model.effect import Effect, StandingName
from bdlaw.model.failures import Attempt, Failure
from bdlaw.model.place import Place, Since
from bdlaw.query.changes.increments import Increment, increment_since
from bdlaw.query.history.asking import refuse_if_not_yet_shown
from bdlaw.query.history.timeline import Event, timeline
from bdlaw.query.library import Library
from bdlaw.query.provisions.attachments import ActFile, FileText, files_of, stored_files, text_of
from bdlaw.query.provisions.cited_by import Citer
from bdlaw.query.provisions.earlier_numbers import numbered_act
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.provisions.lookup import find_provision, substitution_note
from bdlaw.query.provisions.provision import Provision
from bdlaw.query.reading import Reading, Record
from bdlaw.query.search.definitions import UsedTerm, similar_terms, terms_used
from bdlaw.query.search.prominence import principal_laws
from bdlaw.render.nodes import Node, root_meta
from bdlaw.store.records.history import History
from bdlaw.store.records.queue import Entry


class InternalView:
    """Good for one command or one request: it keeps the list of acts that it first saw."""

    def __init__(self, library: Library, only: Collection[int] | None = None) -> None:
        self._library, self._store, self._only = library, library.store, only
        self.as_of = library.as_of  # a timestamp

    def narrowed_to(self, act_ids: Collection[int]) -> "InternalView":
        """It lists these acts alone. Their references still reach all others."""
        return InternalView(self._library, act_ids)

    def _shows(self, act_id: int) -> bool:
        return self._only is None or act_id in self._only

    @property
    def all_acts(self) -> Mapping[int, CatalogueEntry]:
        """Every captured act, also if this view is narrowed."""
        return self._library.catalogue.acts

    @property
    def acts(self) -> Mapping[int, CatalogueEntry]:
        if self._only is None:
            return self.all_acts
        return {act_id: act for act_id, act in self.all_acts.items() if self._shows(act_id)}

    def increment(self, since: Since) -> Increment:
        return increment_since(self._library, since)

    def place(self) -> Place:
        """Where the store's log of changes has got to."""
        return self._store.change_log.end()

    def unread_lists(self) -> list[str]:
        return self._store.batches.unread_lists()

    def has_unfinished_sync(self) -> bool:
        """Whether some law is on trial, or has yet to bring in the acts that it changes."""
        is_trying = any(entry.is_on_trial for entry in self._store.queue.entries())
        return is_trying or bool(self._store.listing.unfollowed())

    def reading(self, act_id: int) -> Reading:
        return self._library.require(act_id)

    def readings(self) -> Iterator[Reading]:
        return filter(None, map(self._library.read, self.acts))

    def unresolved(self, act_id: int) -> Reading | None:
        """The act as its own pages give it, with nothing taken from other acts."""
        return self._library.unresolved(act_id)

    def version(self, act_id: int, number: int) -> Act:
        """The act as `Corpus.diff` compares it. Versions are counted from 1."""
        history = self.history(act_id)
        return numbered_act(self._store.captures, history, history.versions[number - 1])

    def provision(self, reading: Reading, typed: str) -> Provision:
        """A section of an act that is already read: by its key, or else as people type it."""
        act = reading.act
        section = act.section(typed)
        clauses: list[Clause] = []
        note = None
        if section is None:
            refuse_if_not_yet_shown(self._library, act.act_id, typed)
            section, clauses = find_provision(act, typed)
            note = substitution_note(act, typed, section)
        return Provision(
            act=act,
            source=reading.source,
            section=section,
            clause_path=clauses,
            cited_by=self._library.section_cited_by(act.act_id, section),
            citation_notes=[note] if note else [],
            standing=reading.standing,
            outstanding=reading.outstanding_on(section),
            english=self.english(reading).section(section),
        )

    def timeline(self, act: Act, section: Section) -> list[Event]:
        """`Corpus.history`, for a section that is already read."""
        return timeline(self._library, act, section.key)

    def terms_used(self, act: Act, section: Section) -> list[UsedTerm]:
        return terms_used(act, section)

    def citers(self, act_id: int) -> dict[str | None, list[Citer]]:
        """What cites each section of an act, by its key."""
        return self._library.cited_by(act_id)

    def principal_laws(self, count: int) -> list[CatalogueEntry]:
        return principal_laws(self._library, count)

    def files(self, reading: Reading) -> list[ActFile]:
        return files_of(self._library, reading.act)

    def stored_files(self) -> Iterator[ActFile]:
        return stored_files(self._library, list(self.acts))

    def file_text(self, file: ActFile) -> FileText:
        return text_of(self._library, file)

    def english(self, reading: Reading) -> EnglishText:
        return EnglishText(self._library, reading)

    def similar_terms(self, term: str) -> list[str]:
        return similar_terms(self._library, term)

    def outstanding(self, act_id: int) -> list[Effect]:
        return self._library.effects.outstanding(act_id)

    def standing_names(self) -> dict[int, StandingName]:
        return self._library.effects.standing_names()

    def effects_listed_under(self, act_id: int) -> list[Effect]:
        return self._library.effects.listed_under(act_id)

    def record(self, entry: Entry) -> Record:
        return self._library.record(entry)

    def history(self, act_id: int) -> History:
        """The act's captures and versions."""
        return self._store.captures.history(act_id, self.as_of)

    def pages(self, act_id: int) -> Iterator[tuple[SavedPage, str, str]]:
        """The pages of every capture, each with its capture's origin and strategy."""
        for capture in self.history(act_id).captures:
            for page in self._store.captures.pages(capture):
                yield page, capture.origin, capture.strategy

    def queue(self) -> list[Entry]:
        return [entry for entry in self._store.queue.entries() if self._shows(entry.act_id)]

    def each_in_queue(self) -> Iterator[Entry]:
        """One at a time, so that an export's memory does not grow with the corpus."""
        queue = self._store.queue
        for act_id in queue.ids():
            if self._shows(act_id) and (entry := queue.entry(act_id)) and not entry.is_on_trial:
                yield entry

    def queue_entry(self, act_id: int) -> Entry | None:
        return self._store.queue.entry(act_id) if act_id <= limits.ACT_ID else None

    def failures(self) -> list[Failure]:
        return self._store.audit.failures()

    def attempts(self, act_id: int) -> list[Attempt]:
        return self._store.audit.attempts(act_id)

    def audit_log(self, since: Since | None = None) -> Iterator[Record]:
        later = None
        if isinstance(since, Place):
            later = self._store.change_log.after(self._store.change_log.place(since))
        first, last = since if isinstance(since, str) else "", self.as_of or "9"
        for entry in self._store.audit.log(later):
            if first <= entry["timestamp"] <= last and self._shows(entry.get("act_id", 0)):
                yield entry

    def nodes(self, worker: str | None = None) -> Iterator[Node]:
        """What a delivery would send now. By default, to the Worker that was used last."""
        worker = worker or next(iter(self._store.deliveries.workers()), None)
        return node_rows(self._library, worker, self.acts)


def node_rows(
    library: Library, worker: str | None, act_ids: Iterable[int] | None = None
) -> Iterator[Node]:
    """The root, then each act's nodes."""
    live = last_delivered(library.store, worker) if worker else None
    version, _ = choose_version(library.store, worker, live)
    has_root = False
    if act_ids is None:
        act_ids = library.catalogue.acts.keys()
    for act_id in act_ids:
        if version and (unit := Unit.of(library, act_id, version)):
            if not has_root:
                accessed_at = unit.nodes[0]["meta"]["accessed_at"]
                yield {"meta": root_meta(version.id, accessed_at), "content": None}
            has_root = True
            yield from unit.nodes
