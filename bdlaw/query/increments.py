"""Which acts an export must write again, for one that was made at some time to be up to date."""

from msgspec import Struct

from bdlaw.query.library import Library

_OF_MANY_ACTS = ("ActsRemoved", "FailuresCleared", "FilesImported")
# After these, the corpus as it stood cannot be had again from the dates of its captures.
_REWRITE_THE_PAST = ("ActsRemoved", "CaptureAccepted", "CaptureRejected")


class Increment(Struct, frozen=True):
    since: str
    written: frozenset[int]  # in doubt, an act is written again
    removed: frozenset[int] = frozenset()


def increment_since(library: Library, since: str) -> Increment:
    store = library.store
    queued = set(store.queue.ids())
    captured = store.captures.captured_since(since)
    first_write, _ = store.audit.span_of_writes()
    if since[:10] < (first_write or "")[:10]:
        # No export of this store is that old, so the day can only be one of its imported pages'.
        touched = captured | (queued - library.catalogue.acts.keys())
        return Increment(since, frozenset(_with_dependants(library, since, touched) & queued))

    events = store.audit.events_since(since)
    tried, newly_queued = store.audit.tried_since(since), store.queue.queued_since(since)
    touched = captured | tried.keys() | newly_queued | store.pdf_texts.read_since(since)
    for event, details in events:
        if event in _OF_MANY_ACTS:
            touched.update(details["acts"])
        elif event in _REWRITE_THE_PAST:
            touched.add(details["act_id"])
    has_another_past = (
        any(event in _REWRITE_THE_PAST for event, _ in events)
        or (store.milestones.get("rebuilt") or "") >= since
        or any(tried.values())  # an import, whose pages may be of any date
        or not newly_queued.isdisjoint(store.captures.act_ids(as_of=since))
    )
    written = queued if has_another_past else _with_dependants(library, since, touched) & queued
    return Increment(since, frozenset(written), frozenset(touched - queued))


def _with_dependants(library: Library, since: str, touched: set[int]) -> set[int]:
    """An act's references and effects change with other acts, while its own pages do not."""
    captures = library.store.captures
    has_new_text = any(
        version.captured_at >= since
        for act_id in touched
        for version in captures.history(act_id).first_seen
    )
    # Without one, only a commencement date can have passed.
    acts = library.catalogue.acts if has_new_text else library.effects.all_outstanding()
    then = Library(library.store, as_of=since)
    return touched | {i for i in acts.keys() - touched if library.read(i) != then.read(i)}
