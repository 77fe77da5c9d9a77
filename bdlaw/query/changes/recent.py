"""What has changed in the corpus lately: new, amended, repealed and silently edited acts."""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from pydantic import BaseModel

from bdlaw.model.act import Act
from bdlaw.model.place import Place, Since
from bdlaw.model.urls import official_url
from bdlaw.query.changes.causes import Cause
from bdlaw.query.changes.diff import Diff
from bdlaw.query.library import Library
from bdlaw.store.folder import Store
from bdlaw.store.records.attachments import FileVersion
from bdlaw.store.records.batches import Batch
from bdlaw.store.records.change_log import Kind
from bdlaw.store.records.history import StoredCapture
from bdlaw.text.display import counted

ChangeKind = Literal[
    "new",
    "amended",
    "repealed",
    "revived",
    "lapsed",
    "reverted",
    "recredited",
    "edited",
    "unlisted",
    "file_replaced",
]
_LABELS = {
    "new": "New",
    "amended": "Amended",
    "repealed": "Repealed",
    "revived": "No longer repealed",
    "lapsed": "Lapsed",
    "reverted": "Put back, as an amending ordinance has lapsed",
    "recredited": "Now credits the Act that re-enacts an ordinance",
    "edited": "Edited with no note",
    "unlisted": "Gone from the site's index, and kept",
    "file_replaced": "File replaced",
}


class ChangedSection(BaseModel):
    key: str
    number: str | None
    change: Literal["added", "removed", "changed", "moved"]
    cause: Cause | None = None  # None in a new act, or if it moved


class ChangedFile(BaseModel):
    change: Literal["added", "removed", "replaced"]  # the last is another file at the same URL
    url: str
    sha256: str | None = None  # these two only for a replaced one
    earlier_sha256: str | None = None


class ActChange(BaseModel):
    """A new version of an act or of one of its files, or its leaving the site's index."""

    act_id: int
    title: str
    kind: ChangeKind
    seen_at: str  # when a capture first showed it, which is not when the law changed
    version: int
    sections: list[ChangedSection]
    files: list[ChangedFile] = []
    url: str

    @property
    def label(self) -> str:
        return _LABELS[self.kind]

    def describe(self) -> str:
        """`2026-02-20  Amended: act 75, The Code ... Added 46A, 46B. Changed 54.`"""
        words = [f"{self.seen_at[:10]}  {self.label}: act {self.act_id}, {self.title}."]
        if self.kind == "new":
            return f"{words[0]} {counted(len(self.sections), 'section')}."
        for change, sections in groupby(self.sections, lambda section: section.change):
            numbers = ", ".join(section.number or section.key for section in sections)
            words.append(f"{change.capitalize()} {numbers}.")
        words += [f"{file.change.capitalize()} file {file.url}" for file in self.files]
        return " ".join(words)


class _Sighting(NamedTuple):
    seen_at: str
    act_id: int
    version: int
    has_left: bool = False
    replaced: tuple[FileVersion, ...] = ()  # a file as it was, and as it is
    capture: StoredCapture | None = None  # the first of a new version


def changes_since(
    library: Library, since: Since, limit: int | None = None, offset: int = 0
) -> list[ActChange]:
    """The latest first."""
    return [_change(library, sighting) for sighting in _sightings(library, since)[offset:][:limit]]


def count_changes(library: Library, since: Since) -> int:
    return len(_sightings(library, since))


def replaced_files(store: Store, since: Since) -> list[ActChange]:
    """Only the files that have another content at the same URL."""
    library = Library(store)
    return [_change(library, seen) for seen in _sightings(library, since) if seen.replaced]


def start_of_batch(store: Store, batch: Batch) -> Since:
    """By the clock only for a batch that is older than the log."""
    place = store.change_log.place_of("batch", batch.batch_id)
    return place if place.number else batch.started_at


def _sightings(library: Library, since: Since) -> list[_Sighting]:
    if isinstance(since, str):
        return _dated_from(library, since)
    return _committed_after(library, library.store.change_log.place(since))


def _dated_from(library: Library, since: str) -> list[_Sighting]:
    store = library.store
    # A page is dated when it arrives, and may be stored a while later.
    stored = store.change_log.dated_from(since)
    stored_captures = stored.subjects("capture")
    act_ids = {
        *store.captures.captured_since(since),
        *stored.acts("capture"),
        *store.files.act_ids(since),
        *(act.act_id for act in store.listing.known().values() if act.left_at),
    }
    found = [
        seen
        for seen in _of_acts(library, act_ids)
        if seen.seen_at >= since
        or (seen.capture and seen.capture.id in stored_captures and not seen.capture.has_given_date)
    ]
    return sorted(found, key=lambda seen: (seen.seen_at, seen.act_id, seen.version), reverse=True)


def _committed_after(library: Library, place: Place) -> list[_Sighting]:
    later = library.store.change_log.after(place)
    numbers = {(c.kind, c.act_id, c.subject): c.number for c in later}

    def number_of(seen: _Sighting) -> int:
        """That of the change which has brought it into the corpus; 0 if that was earlier."""
        keys: list[tuple[Kind, object]]
        if seen.capture:
            keys = [("capture", seen.capture.id), ("revised_capture", seen.capture.id)]
            keys.append(("joined", None))
        elif seen.replaced:
            file = seen.replaced[-1]
            keys = [("file_version", f"{file.fetched_at} {file.url}")]
        else:
            keys = [("unlisted", None)]
        return max(numbers.get((kind, seen.act_id, subject), 0) for kind, subject in keys)

    found = filter(number_of, _of_acts(library, later.acts()))
    return sorted(found, key=lambda seen: (number_of(seen), seen.version), reverse=True)


def _of_acts(library: Library, act_ids: set[int]) -> Iterator[_Sighting]:
    """All that has ever been seen of them."""
    store, known = library.store, library.store.listing.known()
    with_files = set(store.files.act_ids())
    for act_id in act_ids & library.catalogue.acts.keys():
        history = store.captures.history(act_id)
        for version, capture in enumerate(history.first_seen, 1):
            yield _Sighting(capture.captured_at, act_id, version, capture=capture)
        if act_id in known and (left_at := known[act_id].left_at):
            yield _Sighting(left_at, act_id, len(history.versions), has_left=True)
        for own in store.files.versions(act_id).values() if act_id in with_files else ():
            for earlier, later in pairwise(own):
                version = max(1, len(store.captures.history(act_id, later.fetched_at).versions))
                yield _Sighting(later.fetched_at, act_id, version, replaced=(earlier, later))


def _change(library: Library, sighting: _Sighting) -> ActChange:
    act_id, version = sighting.act_id, sighting.version
    numbers = _numbers_in(library, act_id, version)
    causes = {}
    files = []
    kind: ChangeKind
    keys: dict[str, list[str]]
    if sighting.has_left:
        kind, keys = "unlisted", {}
    elif sighting.replaced:
        kind, keys = "file_replaced", {}
        earlier, later = sighting.replaced
        files = [
            ChangedFile(
                change="replaced", url=later.url, sha256=later.sha256, earlier_sha256=earlier.sha256
            )
        ]
    elif version == 1:
        kind, keys = "new", {"added": list(numbers)}
    else:
        diff = library.effects.diff_to(act_id, version)
        if diff.removed:
            numbers = _numbers_in(library, act_id, version - 1) | numbers
        causes = {section.key: section.cause for section in diff.sections}
        files = _changed_links(diff)
        kind = _of_life(library, diff) or _kind(diff, files)
        keys = {name: getattr(diff, name) for name in ("added", "removed", "changed", "moved")}
    return ActChange(
        act_id=act_id,
        title=library.catalogue.acts[act_id].title,
        kind=kind,
        seen_at=sighting.seen_at,
        version=version,
        sections=[
            ChangedSection.model_validate(
                {"key": key, "number": numbers.get(key), "change": change, "cause": causes.get(key)}
            )
            for change, listed in keys.items()
            for key in listed
        ],
        files=files,
        url=official_url(act_id),
    )


def _numbers_in(library: Library, act_id: int, version: int) -> dict[str, str | None]:
    """The printed number of each key, as that version had them."""
    history = library.store.captures.history(act_id)
    if (capture := history.versions[version - 1]) is history.current:
        return dict(library.store.index.numbers(act_id))
    return {section.key: section.number for section in library.store.captures.act(capture).sections}


def _changed_links(diff: Diff) -> list[ChangedFile]:
    """The site dates the names of its files, so a new one usually comes at a new URL."""
    added, removed = _urls(diff.files_added), _urls(diff.files_removed)
    files = [ChangedFile(change="added", url=url) for url in added if url not in removed]
    return files + [ChangedFile(change="removed", url=url) for url in removed if url not in added]


def _urls(lines: list[str]) -> list[str]:
    """A diff lists a file by its title and then, if it has one, its URL."""
    return [url for line in lines if (url := line.rpartition(" ")[2])]


def _of_life(library: Library, diff: Diff) -> ChangeKind | None:
    """What the editors' notices say, where they have changed."""
    if not (diff.repeal or diff.front_matter):
        return None
    captures = library.store.captures
    versions = captures.history(diff.act_id).versions
    was, now = (captures.act(versions[side.version - 1]) for side in (diff.old, diff.new))
    if now.lapse_line and not was.lapse_line:
        return "lapsed"
    if now.repealed and (not was.repealed or _repealing_year(was) < _repealing_year(now)):
        return "repealed"
    undoing = library.effects.lives.standing(diff.act_id).stage("revived", "repeal_lapsed")
    return "revived" if was.repealed and not now.repealed and undoing else None


def _repealing_year(act: Act) -> float:
    record = act.repeal_notice and act.repeal_notice.amendment
    return record.year if record and record.year else math.nan


def _kind(diff: Diff, files: list[ChangedFile]) -> ChangeKind:
    causes = {diff.front_matter_cause, *(section.cause for section in diff.sections)}
    if "amendment" in causes:
        return "amended"
    if "lapse" in causes:
        return "reverted"
    if diff.recredited and not diff.sections:
        return "recredited"
    # A note that has only been reworded comes with the loss of its old wording.
    if len(diff.notes_added) > len(diff.notes_removed):
        return "amended"
    is_replaced = {file.change for file in files} == {"added", "removed"}
    return "file_replaced" if is_replaced and not (diff.sections or diff.front_matter) else "edited"
