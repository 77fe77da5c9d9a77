"""What captures have shown: new pages and versions, replaced files, and acts that left the site."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bdlaw.model import clock
from bdlaw.model.act import Act
from bdlaw.model.place import Place, Since
from bdlaw.model.urls import official_url
from bdlaw.query.changes.answers import ActChange, ChangedFile, ChangedSection, ChangeKind
from bdlaw.query.changes.diff import Diff
from bdlaw.query.library import Library
from bdlaw.store.folder import Store
from bdlaw.store.records.attachments import FileVersion
from bdlaw.store.records.batches import Batch
from bdlaw.store.records.change_log import Kind
from bdlaw.store.records.history import StoredCapture

_NEW_FOR_DAYS = 730


class Sighting(NamedTuple):
    seen_at: str
    act_id: int
    version: int
    has_left: bool = False
    replaced: tuple[FileVersion, ...] = ()  # a file as it was, and as it is
    capture: StoredCapture | None = None  # the first of a new version

    @property
    def is_arrival(self) -> bool:
        return self.capture is not None and self.version == 1


def replaced_files(store: Store, since: Since) -> list[ActChange]:
    """Only the files that have another content at the same URL."""
    library = Library(store)
    return [page_change(library, seen) for seen in sightings(library, since) if seen.replaced]


def start_of_batch(store: Store, batch: Batch) -> Since:
    """By the clock only for a batch that is older than the log."""
    place = store.change_log.place_of("batch", batch.batch_id)
    return place if place.number else batch.started_at


def sightings(library: Library, since: Since) -> list[Sighting]:
    """The latest first."""
    if isinstance(since, str):
        return _dated_from(library, since)
    return _committed_after(library, library.store.change_log.place(since))


def _dated_from(library: Library, since: str) -> list[Sighting]:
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


def _committed_after(library: Library, place: Place) -> list[Sighting]:
    later = library.store.change_log.after(place)
    numbers = {(c.kind, c.act_id, c.subject): c.number for c in later}

    def number_of(seen: Sighting) -> int:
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


def _of_acts(library: Library, act_ids: set[int]) -> Iterator[Sighting]:
    """All that has ever been seen of them."""
    store, known = library.store, library.store.listing.known()
    with_files = set(store.files.act_ids())
    for act_id in act_ids & library.catalogue.acts.keys():
        history = store.captures.history(act_id)
        for version, capture in enumerate(history.first_seen, 1):
            yield Sighting(capture.captured_at, act_id, version, capture=capture)
        if act_id in known and (left_at := known[act_id].left_at):
            yield Sighting(left_at, act_id, len(history.versions), has_left=True)
        for own in store.files.versions(act_id).values() if act_id in with_files else ():
            for earlier, later in pairwise(own):
                version = max(1, len(store.captures.history(act_id, later.fetched_at).versions))
                yield Sighting(later.fetched_at, act_id, version, replaced=(earlier, later))


def page_change(library: Library, sighting: Sighting) -> ActChange:
    act_id, version = sighting.act_id, sighting.version
    numbers = numbers_in(library, act_id, version)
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
        kind = "new" if is_new_law(library, act_id, sighting.seen_at) else "added"
        keys = {"added": list(numbers)}
    else:
        diff = library.effects.diff_to(act_id, version)
        if diff.removed:
            numbers = numbers_in(library, act_id, version - 1) | numbers
        causes = {section.key: section.cause for section in diff.sections}
        files = _changed_links(diff)
        kind = _of_life(library, diff) or _kind(diff, files)
        keys = {name: getattr(diff, name) for name in ("added", "removed", "changed", "moved")}
    return ActChange(
        act_id=act_id,
        title=library.catalogue.acts[act_id].title,
        kind=kind,
        of="page",
        date=sighting.seen_at[:10],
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


def is_new_law(library: Library, act_id: int, first_seen: str) -> bool:
    """Whether it was made within two years of its first capture."""
    made = library.effects.evidence.own_life(act_id).enacted
    made = made or f"{library.catalogue.acts[act_id].year or 1:04}-12-31"
    return clock.days_between(made, first_seen[:10]) <= _NEW_FOR_DAYS


def numbers_in(library: Library, act_id: int, version: int) -> dict[str, str | None]:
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
