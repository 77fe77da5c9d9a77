"""The acts that an export writes, and all that it reads of them, in one state of the store."""

from collections.abc import Collection, Iterator, Mapping

from bdlaw import Effect, EnglishSection, FileText
from bdlaw.delivery.versions import Unit, choose_version, last_delivered
from bdlaw.model.act import Section
from bdlaw.model.answers.english import Counterpart
from bdlaw.model.answers.reading import Reading
from bdlaw.model.capture import CatalogueEntry, SavedPage
from bdlaw.model.place import Place, Since
from bdlaw.model.serial import Record
from bdlaw.query.changes.increments import Increment, increment_since
from bdlaw.query.library import Library
from bdlaw.query.provisions.attachments import ActFile, stored_files, text_of
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.provisions.twins import counterpart_of
from bdlaw.render.nodes import Node, root_meta
from bdlaw.store.records.history import History
from bdlaw.store.records.queue import Entry


class ExportView:
    def __init__(
        self, library: Library, only: Collection[int] | None = None, living: bool = False
    ) -> None:
        self._living = living
        self.left_out = library.effects.lives.ended if living else frozenset()
        self._library, self._store, self._only = library, library.store, only
        self.as_of = library.as_of  # a timestamp
        self.all_acts: Mapping[int, CatalogueEntry] = library.catalogue.acts
        self.acts = {i: act for i, act in self.all_acts.items() if self._shows(i)}

    def narrowed_to(self, act_ids: Collection[int]) -> "ExportView":
        """It lists these acts alone. Their references still reach all others."""
        return ExportView(self._library, act_ids, self._living)

    def _shows(self, act_id: int) -> bool:
        return (self._only is None or act_id in self._only) and act_id not in self.left_out

    def sections(self, reading: Reading) -> list[Section]:
        """Those that a table has rows for."""
        return [s for s in reading.sections if not (self._living and reading.is_gone(s))]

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

    def each_in_queue(self) -> Iterator[Entry]:
        for entry in self._store.queue.entries():
            if self._shows(entry.act_id) and not entry.is_on_trial:
                yield entry

    def records(self) -> Iterator[Record]:
        return map(self._library.record, self.each_in_queue())

    def readings(self) -> Iterator[Reading]:
        """One at a time, so that an export's memory does not grow with the corpus."""
        return filter(None, map(self._library.read, self.acts))

    def unresolved(self, act_id: int) -> Reading | None:
        """The act as its own pages give it, with nothing taken from other acts."""
        return self._library.unresolved(act_id)

    def english(self, reading: Reading) -> dict[str, EnglishSection]:
        """By the key of each section that has an official English text."""
        text = EnglishText(self._library, reading)
        sections = text.require() if text.source else []
        return {section.key: section for section in sections}

    def counterparts(self, reading: Reading) -> dict[str, Counterpart]:
        """By the key of each article that the Constitution has in its other language too."""
        if (twin := self._library.twin(reading.act.act_id)) is None:
            return {}
        pairs = ((section.key, counterpart_of(section, twin)) for section in reading.sections)
        return {key: other for key, other in pairs if other}

    def effects_listed_under(self, act_id: int) -> list[Effect]:
        return self._library.effects.listed_under(act_id)

    def stored_files(self) -> Iterator[ActFile]:
        return stored_files(self._library, list(self.acts))

    def file_text(self, file: ActFile) -> FileText:
        return text_of(self._library, file)

    def history(self, act_id: int) -> History:
        return self._store.captures.history(act_id, self.as_of)

    def pages(self, act_id: int) -> Iterator[tuple[SavedPage, str, str]]:
        """The pages of every capture, each with its capture's origin and strategy."""
        for capture in self.history(act_id).captures:
            for page in self._store.captures.pages(capture):
                yield page, capture.origin, capture.strategy

    def audit_log(self, since: Since | None = None) -> Iterator[Record]:
        log = self._store.change_log
        later = log.after(log.place(since)) if isinstance(since, Place) else None
        first, last = since if isinstance(since, str) else "", self.as_of or "9"
        for entry in self._store.audit.log(later):
            if first <= entry["timestamp"] <= last and self._shows(entry.get("act_id", 0)):
                yield entry

    def nodes(self, worker: str | None = None) -> Iterator[Node]:
        """What a delivery would send now. By default, to the Worker that was used last."""
        store = self._store
        worker = worker or next(iter(store.deliveries.workers()), None)
        live = last_delivered(store, worker) if worker else None
        version, _ = choose_version(store, worker, live)
        has_root = False
        for act_id in self.acts:
            if version and (unit := Unit.of(self._library, act_id, version)):
                if not has_root:
                    accessed_at = unit.nodes[0]["meta"]["accessed_at"]
                    yield {"meta": root_meta(version.id, accessed_at), "content": None}
                has_root = True
                yield from unit.nodes
