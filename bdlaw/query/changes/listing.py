"""One list of what has changed: in the law, and then on the site's pages."""

from collections.abc import Collection
from typing import Literal, get_args

from bdlaw.model.place import Place, Since
from bdlaw.model.urls import official_url
from bdlaw.query.changes.answers import ARRIVALS, ActChange, ChangedSection, ChangeKind
from bdlaw.query.changes.in_the_law import LawChange
from bdlaw.query.changes.on_the_site import Sighting, is_new_law, numbers_in, page_change, sightings
from bdlaw.query.library import Library
from bdlaw.text.folding import bengali_digits
from bdlaw.text.numbers import printed_number

ChangesOf = Literal["law", "page"]
_KINDS = get_args(ChangeKind)


class ChangeList:
    """An entry is made only when it is asked for, since one of a page compares two versions."""

    def __init__(
        self,
        library: Library,
        since: Since,
        act_ids: Collection[int] = (),
        of: ChangesOf | None = None,
        added: bool = True,
    ) -> None:
        """Without `act_ids`, of every act. `added` keeps old laws that were merely captured."""
        self._library, self._since = library, since
        seen = sightings(library, since)
        in_law = [] if of == "page" else self._in_the_law(act_ids, self._news_among(seen))
        made = {change.act_id for change in in_law if change.kind == "enacted"}
        on_site = [
            each
            for each in seen
            if of != "law" and (not act_ids or each.act_id in act_ids)
            if not (each.is_arrival and each.act_id in made)
            if added or not each.is_arrival or is_new_law(library, each.act_id, each.seen_at)
        ]
        self._entries: list[LawChange | Sighting] = [*in_law, *on_site]
        self._entries.sort(key=self._group)

    def __len__(self) -> int:
        return len(self._entries)

    def page(self, limit: int | None = None, offset: int = 0) -> list[ActChange]:
        return [
            page_change(self._library, each) if isinstance(each, Sighting) else self._entry(each)
            for each in self._entries[offset:][:limit]
        ]

    def _group(self, entry: LawChange | Sighting) -> tuple[bool, ...]:
        """What one run has found is not read by the day, so all its new acts come last."""
        is_of_page = isinstance(entry, Sighting)
        is_arrival = entry.is_arrival if isinstance(entry, Sighting) else entry.kind in ARRIVALS
        if isinstance(self._since, Place):
            return is_arrival, is_of_page
        return is_of_page, is_of_page and is_arrival

    def _news_among(self, seen: list[Sighting]) -> set[int]:
        """The new laws that were first captured since. The site may print a law weeks late.

        A corpus's first day brings no news.
        """
        first_day = self._library.store.captures.days()[0]
        return {
            each.act_id
            for each in seen
            if each.is_arrival and (isinstance(self._since, Place) or each.seen_at[:10] > first_day)
            if is_new_law(self._library, each.act_id, each.seen_at)
        }

    def _in_the_law(self, act_ids: Collection[int], news: set[int]) -> list[LawChange]:
        """The latest day first. Within a day, repeals and amendments come before new laws."""
        library, since = self._library, self._since
        first_day = since.day if isinstance(since, Place) else since[:10]
        years = [library.catalogue.acts[act_id].year or 9999 for act_id in news]
        act_ids = act_ids or library.law_changes.acts_since(min([int(first_day[:4]), *years]))

        def is_since(change: LawChange) -> bool:
            if (change.act_id if change.kind == "enacted" else change.by_act_id) in news:
                return True
            day = f"{change.date}-01-01"[:10]
            return day > first_day if isinstance(since, Place) else day >= first_day

        found = [c for act_id in act_ids for c in library.law_changes.of_act(act_id) if is_since(c)]
        found.sort(key=lambda change: (_KINDS.index(change.kind), -change.act_id))
        return sorted(found, key=lambda change: change.date, reverse=True)

    def _entry(self, change: LawChange) -> ActChange:
        library, act_id, kind = self._library, change.act_id, change.kind
        seen_at = self._first_told(change)
        version = max(1, len(library.store.captures.history(act_id, seen_at).versions))
        if kind == "enacted":
            kind = "new" if is_new_law(library, act_id, seen_at) else kind
            sections = [
                ChangedSection(key=key, number=number, change="added")
                for key, number in numbers_in(library, act_id, 1).items()
            ]
        else:
            sections = self._changed_sections(change)
        return ActChange(
            act_id=act_id,
            title=library.catalogue.acts[act_id].title,
            kind=kind,
            of="law",
            date=change.date,
            seen_at=seen_at,
            version=version,
            by_act_id=change.by_act_id,
            by_law=change.by_law,
            outstanding=change.outstanding,
            provisional=change.provisional,
            sections=sections,
            url=official_url(act_id),
        )

    def _first_told(self, change: LawChange) -> str:
        """When the corpus had both laws. Of one that it lacks, only a page of that day on tells."""
        captures = self._library.store.captures
        days = [capture.captured_at for capture in captures.history(change.act_id).first_seen]
        if change.by_act_id and change.by_act_id in self._library.catalogue.acts:
            return max(days[0], captures.history(change.by_act_id).first_seen[0].captured_at)
        if change.kind == "enacted":
            return days[0]
        return next((day for day in days if day >= change.date), days[-1])

    def _changed_sections(self, change: LawChange) -> list[ChangedSection]:
        numbers = dict(self._library.store.index.numbers(change.act_id))
        in_digits = (
            bengali_digits if self._library.catalogue.acts[change.act_id].language == "bn" else str
        )
        return [
            ChangedSection(
                key=key,
                number=numbers.get(key, in_digits(printed_number(key))),
                change=what,
                cause="lapse" if change.kind == "reverted" else "amendment",
            )
            for what, key in change.sections
        ]
