"""The captured page of an act that other acts change: its words, and which laws it credits."""

from collections import defaultdict
from functools import cached_property

from bdlaw.model.credits import law_key
from bdlaw.query.effects.dates import NEVER
from bdlaw.query.effects.evidence import Credited, Evidence, Order
from bdlaw.query.effects.law_names import law_id
from bdlaw.query.effects.lives import Lives
from bdlaw.text.folding import fold, letters
from bdlaw.text.numbers import SectionIndex


class AmendedPage:
    def __init__(self, evidence: Evidence, lives: Lives, act_id: int) -> None:
        self.evidence, self.lives, self.act_id = evidence, lives, act_id
        self._letters: dict[str, str] = {}
        self._of_law: dict[int, tuple[list[Credited], bool]] = {}

    @property
    def has_notice(self) -> bool:
        return self.evidence.has_notice(self.act_id)

    @property
    def last_seen(self) -> str:
        return self.evidence.last_seen(self.act_id)

    @cached_property
    def index(self) -> SectionIndex:
        return self.evidence.resolver.sections(self.act_id)

    @cached_property
    def texts(self) -> dict[str, str]:
        return self.evidence.texts(self.act_id)

    @cached_property
    def folded(self) -> dict[str, str]:
        return {key: fold(text) for key, text in self.texts.items()}

    def letters_of(self, key: str) -> str:
        if key not in self._letters:
            self._letters[key] = letters(self.texts.get(key, ""))
        return self._letters[key]

    def in_division(self, step: str) -> list[str]:
        divisions = self.evidence.divisions(self.act_id)
        named = [division for division in divisions if f"/{division.key}".endswith(f"/{step}")]
        if len(named) != 1:
            return []
        _, start, sections = named[0]
        return self.index.keys[start : start + sections]

    @cached_property
    def all_credits(self) -> list[Credited]:
        credits = self.evidence.credits_in(self.act_id)
        return [credited for credited in credits if credited.credit.told_in != "notice"]

    @cached_property
    def _in_section(self) -> dict[str, list[Credited]]:
        found = defaultdict(list)
        for credited in self.all_credits:
            for key in credited.credit.keys:
                found[key].append(credited)
        return found

    def credits_in(self, key: str) -> list[Credited]:
        return self._in_section.get(key, [])

    def credits_of(self, by: int) -> tuple[list[Credited], bool]:
        """The page's credits of a law, and whether it credits any later one."""
        if by not in self._of_law:
            self._of_law[by] = (
                [c for c in self.all_credits if self.names(c, by)],
                any(self.is_later(c, by) for c in self.all_credits),
            )
        return self._of_law[by]

    def names(self, credited: Credited, by: int) -> bool:
        """A credit of an ordinance counts for the Act that re-enacts it."""
        if self.is_re_enacted(credited, by):
            return True
        if credited.by_act_id is not None:
            return credited.by_act_id == by
        record, act = credited.credit.record, self.evidence.catalogue.acts[by]
        return bool(act.number) and law_key(record) == (act.kind, act.number, act.year)

    def is_by(self, credited: Credited, order: Order) -> bool:
        """A note with a mistyped number still agrees in its kind of law, year and section."""
        if self.names(credited, order.by_act_id):
            return True
        record, act = credited.credit.record, self.evidence.catalogue.acts[order.by_act_id]
        said = record.kind, record.year, record.section
        is_unknown = credited.by_act_id is None and bool(self.credits_of(order.by_act_id)[0])
        return is_unknown and said == (act.kind, act.year, order.instruction.by_section)

    def is_later(self, credited: Credited, by: int) -> bool:
        record, act = credited.credit.record, self.evidence.catalogue.acts[by]
        if not record.year or not act.year or record.year != act.year:
            return (record.year or 0) > (act.year or 9999)
        if record.kind != act.kind and credited.by_act_id:
            made = [self.evidence.own_life(law).enacted for law in (credited.by_act_id, by)]
            return (made[0] or "") > (made[1] or NEVER)
        return record.kind == act.kind and (record.number or 0) > (act.number or 9999)

    def is_re_enacted(self, credited: Credited, by: int) -> bool:
        """Whether the credit is of an ordinance that this law re-enacts."""
        return any(
            stage.other == law_id(self.evidence.catalogue, credited.by_act_id, credited.law)
            for stage in self.lives.re_enacted_by(by)
        )
