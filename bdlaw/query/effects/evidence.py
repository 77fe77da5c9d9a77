"""What the stored pages say about other laws, with each law looked up in the corpus."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from bdlaw.model.act import Act
from bdlaw.model.amendment import Instruction
from bdlaw.model.credits import Credit, credits_of
from bdlaw.model.passage import Cited, Kind, Law
from bdlaw.model.serial import from_json
from bdlaw.query.names.references import Resolver
from bdlaw.query.provisions.earlier_numbers import numbered_act
from bdlaw.store.derived import effects as rows
from bdlaw.store.derived.effects import EffectIndex, Named
from bdlaw.store.folder import Store


class Order(NamedTuple):
    """An instruction, with the act that gives it and the act that it is about."""

    by_act_id: int
    act_id: int | None
    law: Law | None
    instruction: Instruction
    wording: str


class Credited(NamedTuple):
    by_act_id: int | None
    law: Law | None
    credit: Credit


class ActVersion(NamedTuple):
    """One version of an act, as its own pages give it. It is shared, so nothing may change it."""

    act: Act
    credits: list[Credit]
    first_seen: str
    last_seen: str
    captured_at: str


class Evidence:
    """It reads the index, and a whole act only where `as_of` asks for an earlier capture."""

    def __init__(
        self, store: Store, resolver: Resolver, as_of: str | None, unindexed: Collection[int] = ()
    ) -> None:
        """`unindexed` are acts that may have other instructions than the index has for them."""
        self.store = store
        self.resolver = resolver
        self.as_of = as_of
        self._unindexed = unindexed
        self._index = EffectIndex(store.db)
        self.catalogue = resolver.catalogue
        self.act_meant: Callable[[int | None, str | None], int | None] = lru_cache(maxsize=20_000)(
            self._act_meant
        )
        self._earlier = lru_cache(maxsize=8)(self._earlier_capture)
        self.act = lru_cache(maxsize=2)(self._act)
        self.has_notice = lru_cache(maxsize=2000)(self._has_notice)
        self.last_seen = lru_cache(maxsize=2000)(self._last_seen)
        self.emptied_page = lru_cache(maxsize=2000)(self._emptied_page)
        # A Finance Act is asked about once for each of the many acts that it changes.
        self._instructions = lru_cache(maxsize=200)(self._read_instructions)
        # The acts of one year share this work, which would otherwise grow with their number.
        self._instructed_in = lru_cache(maxsize=500)(self._acts_instructed_in)
        self.versions = lru_cache(maxsize=2)(self._versions)
        self.own_life = lru_cache(maxsize=2000)(self._own_life)

    def orders_by(self, act_id: int, only_life: bool = False) -> list[Order]:
        wanted = (row for row in self._instructions(act_id) if row.on_life or not only_life)
        return [order for row in wanted for order in self._orders(act_id, row)]

    def orders_on(self, act_id: int, only_life: bool = False) -> list[Order]:
        linking = self._index.instructing_by_link(act_id, only_life)
        instructing = {*self._naming(act_id, linking), *self._unindexed}
        for year in self._years(act_id):
            instructing.update(self._instructed_in(year, only_life).get(act_id, ()))
        return [
            order
            for by in sorted(instructing)
            for row in self._instructions(by)
            if row.on_life or not only_life
            if self.act_meant(row.target, row.law) == act_id
            for order in self._orders(by, row)
        ]

    def _acts_instructed_in(self, year: int, only_life: bool) -> dict[int, list[int]]:
        """The acts that instructions name with this year, each with the acts that give those."""
        instructed = defaultdict(list)
        for by, target, law in self._index.instructing_by_name(year, only_life):
            act_id = self.act_meant(target, law)
            if act_id is not None and by in self.catalogue.acts:
                instructed[act_id].append(by)
        return instructed

    def changed_acts(self, only_life: bool = False) -> list[int]:
        """The acts of the corpus that another one has an instruction for."""
        return self._meant_by(self._index.all_instructing(only_life))

    def revived_acts(self) -> list[int]:
        return self._meant_by(self._index.all_reviving())

    def _meant_by(self, named: Iterable[Named]) -> list[int]:
        acts = self.catalogue.acts
        meant = {self.act_meant(target, law) for by, target, law in named if by in acts}
        return sorted(act_id for act_id in meant if act_id in acts and act_id is not None)

    def days_of_acts(self, since_year: int) -> list[str]:
        """Those of the captured Acts of Parliament, in order. A misprinted year does not count."""
        acts = self._index.acts_of_parliament(since_year)
        seen = [(i, year) for i, year in acts if not self.as_of or self.last_seen(i)]
        days = ((self.own_life(act_id).enacted, year) for act_id, year in seen)
        return sorted({day for day, year in days if day and int(day[:4]) == year})

    def credits_in(
        self, act_id: int, since_year: int = 0, kind: Kind | None = None
    ) -> list[Credited]:
        """Fewer are quicker to read."""
        found = [row for row in self._credit_rows(act_id) if (row.year or 0) >= since_year]
        return self._credited(row for row in found if kind in (None, (_law(row.law) or Law()).kind))

    def credits_in_notice(self, act_id: int) -> list[Credited]:
        if not self.has_notice(act_id):
            return []
        emptied = self.emptied_page(act_id)
        found = rows.credit_rows(emptied) if emptied and emptied.repealed else None
        return self._credited(row for row in found or self._credit_rows(act_id) if row.is_notice)

    def _credit_rows(self, act_id: int) -> list[rows.CreditsRow]:
        earlier = self._earlier(act_id)
        return rows.credit_rows(earlier) if earlier else self._index.credits(act_id)

    def _emptied_page(self, act_id: int) -> Act | None:
        """The latest page, if it has lost the act's text. Its notices still count."""
        emptied = self.store.captures.history(act_id, self.as_of).emptied
        return self.store.captures.act(emptied) if emptied else None

    def credits_in_earlier_captures(self, act_id: int) -> list[Credited]:
        """The site drops a note when the words that it marks are replaced."""
        captures = self.store.captures
        history = captures.history(act_id, self.as_of)
        return self._credited(
            row
            for version in history.versions
            if version is not history.current
            for row in rows.credit_rows(numbered_act(captures, history, version))
        )

    def _credited(self, found: Iterable[rows.CreditsRow]) -> list[Credited]:
        credited = []
        for row in found:
            by, law = self.act_meant(None, row.law), _law(row.law)
            credited += [Credited(by, law, each) for each in from_json(rows.Credits, row.data).each]
        return credited

    def acts_crediting(self, act_id: int) -> list[int]:
        return self._naming(act_id, self._index.crediting(self._years(act_id)))

    def acts_crediting_year(self, year: int) -> list[int]:
        crediting = {act_id for act_id, _, _ in self._index.crediting([year])}
        return sorted(crediting & self.catalogue.acts.keys())

    def acts_instructing_year(self, year: int) -> list[int]:
        instructing = {act_id for act_id, _, _ in self._index.instructing_by_name(year, False)}
        return sorted(instructing & self.catalogue.acts.keys())

    def texts(self, act_id: int) -> dict[str, str]:
        if earlier := self._earlier(act_id):
            return {section.key: section.text for section in earlier.sections}
        return dict(self.store.index.texts(act_id))

    def divisions(self, act_id: int) -> list[rows.DivisionRow]:
        if self._earlier(act_id):
            return rows.division_rows(self.act(act_id))
        return self._index.divisions(act_id)

    def _act(self, act_id: int) -> Act:
        """As its own pages give it. It is shared, so nothing may change it."""
        history = self.store.captures.history(act_id, self.as_of)
        assert history.current is not None
        return numbered_act(self.store.captures, history, history.current)

    def _last_seen(self, act_id: int) -> str:
        """The day on which the site last had the act's current text."""
        current = self.store.captures.history(act_id, self.as_of).current
        return (current.checked_at or current.captured_at)[:10] if current else ""

    def _has_notice(self, act_id: int) -> bool:
        act = self.catalogue.acts.get(act_id)
        if act is None or not act.repealed:
            return False
        if not self.as_of:
            return True
        captures = self.store.captures
        latest = captures.history(act_id, self.as_of).captures[-1]
        return captures.act(latest).repealed

    def _versions(self, act_id: int) -> list[ActVersion]:
        """Those that have the act's text, the oldest first."""
        captures = self.store.captures
        history = captures.history(act_id, self.as_of)
        versions = []
        for capture, first in zip(history.versions, history.first_seen, strict=True):
            if not capture.emptied:
                act = numbered_act(captures, history, capture)
                version = ActVersion(
                    act=act,
                    credits=credits_of(act),
                    first_seen=first.captured_at[:10],
                    last_seen=(capture.checked_at or capture.captured_at)[:10],
                    captured_at=capture.captured_at,
                )
                versions.append(version)
        return versions

    def _own_life(self, act_id: int) -> rows.OwnLife:
        earlier = self._earlier(act_id)
        (row,) = rows.commencement_rows(earlier) if earlier else self._index.commencements(act_id)
        return from_json(rows.OwnLife, row.data)

    def _read_instructions(self, act_id: int) -> list[rows.InstructionsRow]:
        earlier = self._earlier(act_id)
        return rows.instruction_rows(earlier) if earlier else self._index.instructions(act_id)

    def _orders(self, by: int, row: rows.InstructionsRow) -> list[Order]:
        target, law = self.act_meant(row.target, row.law), _law(row.law)
        data = from_json(rows.Instructions, row.data)
        return [
            Order(by, target, law, instruction, data.wordings[rows.wording_key(instruction)])
            for instruction in data.each
            if target != by
        ]

    def _naming(self, act_id: int, named: Iterable[Named]) -> list[int]:
        naming = {by for by, target, law in named if self.act_meant(target, law) == act_id}
        return sorted(naming & self.catalogue.acts.keys())

    def _years(self, act_id: int) -> list[int]:
        year, title_year = self.catalogue.acts[act_id].year, self.catalogue.keys[act_id].year
        return sorted({0, year or 0, title_year or 0})

    def _act_meant(self, linked: int | None, law: str | None) -> int | None:
        return self.resolver.act_meant(linked, Cited(_law(law)))[0]

    def _earlier_capture(self, act_id: int) -> Act | None:
        if not self.as_of:
            return None
        current = self.store.captures.history(act_id, self.as_of).current
        if current is None or current.document == self.store.index.document(act_id):
            return None
        return self.store.captures.act(current)


def _law(stored: str | None) -> Law | None:
    return from_json(Law, stored) if stored else None
