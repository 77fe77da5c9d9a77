"""What each act says about other laws: a row for each law, so that few are read for any act."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from bdlaw.model.act import Act
from bdlaw.model.amendment import Commencement, Instruction
from bdlaw.model.credits import Credit, credits_of
from bdlaw.model.passage import Law
from bdlaw.model.serial import to_json
from bdlaw.store.db.database import Database
from bdlaw.store.records.queue import AMONG, listed

Named = tuple[int, int | None, str | None]  # an act, and the link and the law that it names


@dataclass(slots=True)
class Instructions:
    each: list[Instruction]
    wordings: dict[str, str]  # by `wording_key`, since several instructions share their words


@dataclass(slots=True)
class Credits:
    each: list[Credit]


@dataclass(slots=True)
class OwnLife:
    """What an act's own page says of its life, besides a repeal notice."""

    enacted: str | None
    rules: list[Commencement]
    under_article_93: bool
    has_lapse_line: bool


class InstructionsRow(NamedTuple):
    target: int | None
    year: int | None
    on_life: bool
    revives: bool
    law: str | None
    data: str


class CreditsRow(NamedTuple):
    year: int | None
    is_notice: bool
    law: str | None
    data: str


class CommencementRow(NamedTuple):
    data: str


class DivisionRow(NamedTuple):
    """A part or a chapter, which another law may replace or omit with all its sections."""

    key: str
    start: int  # the position of its first section among the act's
    sections: int


def wording_key(instruction: Instruction) -> str:
    return f"{instruction.by_section}:{instruction.offset}"


def instruction_rows(act: Act) -> list[InstructionsRow]:
    groups: dict[object, list[Instruction]] = defaultdict(list)
    for instruction in act.instructions:
        what = instruction.bears_on_life, instruction.action == "revived"
        groups[instruction.act_id, _identity(instruction.law), what].append(instruction)
    texts = {section.key: section.text for section in act.sections} if groups else {}
    rows = []
    for group in groups.values():
        first = group[0]
        data = Instructions(
            [replace(instruction, law=None) for instruction in group],
            {wording_key(i): texts[i.by_section][i.offset : i.end].strip() for i in group},
        )
        rows.append(
            InstructionsRow(
                target=first.act_id,
                year=_year(first.law),
                on_life=first.bears_on_life,
                revives=first.action == "revived",
                law=_json(first.law),
                data=to_json(data).decode(),
            )
        )
    return rows


def credit_rows(act: Act) -> list[CreditsRow]:
    groups: dict[tuple[object, bool], list[Credit]] = defaultdict(list)
    for credit in credits_of(act):
        groups[_identity(credit.record.law), credit.told_in == "notice"].append(credit)
    rows = []
    for (_, is_notice), group in groups.items():
        first = group[0].record
        bare = [replace(c, record=replace(c.record, law=None)) for c in group]
        data = to_json(Credits(bare)).decode()
        rows.append(CreditsRow(first.year, is_notice, _json(first.law), data))
    return rows


def commencement_rows(act: Act) -> list[CommencementRow]:
    life = OwnLife(act.date, act.commencement, act.under_article_93, bool(act.lapse_line))
    return [CommencementRow(to_json(life).decode())]


def division_rows(act: Act) -> list[DivisionRow]:
    parents = {division.key: division.parent for division in act.divisions}
    positions: dict[str, list[int]] = {key: [] for key in parents}
    for position, section in enumerate(act.sections):
        key = section.division
        while key is not None:
            positions[key].append(position)
            key = parents[key]
    return [DivisionRow(key, min(own, default=0), len(own)) for key, own in positions.items()]


def _identity(law: Law | None) -> object:
    """A law's words start with whatever stood before its title, so only their end tells."""
    if law is None:
        return None
    last_words = (law.words or "").split()[-2 if law.number else -8 :]
    return law.kind, law.series, law.number, law.year, law.title_year, *last_words


def _year(law: Law | None) -> int | None:
    """0 for a name without a year, as in the table of citations."""
    return (law.title_year or law.year or 0) if law else None


def _json(law: Law | None) -> str | None:
    return to_json(law).decode() if law else None


class EffectIndex:
    def __init__(self, db: Database) -> None:
        self._db = db

    def instructions(self, act_id: int) -> list[InstructionsRow]:
        sql = (
            "SELECT target, year, on_life, revives, law, data FROM instructions"
            " WHERE act_id = ? ORDER BY rowid"
        )
        return [InstructionsRow(*row) for row in self._db.rows(sql, act_id)]

    def credits(self, act_id: int) -> list[CreditsRow]:
        sql = "SELECT year, is_notice, law, data FROM credits WHERE act_id = ? ORDER BY rowid"
        return [CreditsRow(*row) for row in self._db.rows(sql, act_id)]

    def divisions(self, act_id: int) -> list[DivisionRow]:
        sql = "SELECT key, start, sections FROM divisions WHERE act_id = ? ORDER BY rowid"
        return [DivisionRow(*row) for row in self._db.rows(sql, act_id)]

    def commencements(self, act_id: int) -> list[CommencementRow]:
        sql = "SELECT data FROM commencements WHERE act_id = ?"
        return [CommencementRow(data) for data in self._db.column(sql, act_id)]

    def instructing_by_link(self, target: int, only_life: bool) -> list[Named]:
        """The acts that change a law which they link as this act."""
        sql = "SELECT act_id, target, law FROM instructions WHERE target = ? AND on_life >= ?"
        return [tuple(row) for row in self._db.rows(sql, target, only_life)]

    def instructing_by_name(self, year: int, only_life: bool) -> list[Named]:
        """The acts that change a law which they name with this year."""
        sql = "SELECT act_id, target, law FROM instructions WHERE year = ? AND on_life >= ?"
        return [tuple(row) for row in self._db.rows(sql, year, only_life)]

    def all_instructing(self, only_life: bool = False) -> list[Named]:
        sql = "SELECT act_id, target, law FROM instructions WHERE on_life >= ?"
        return [tuple(row) for row in self._db.rows(sql, only_life)]

    def all_reviving(self) -> list[Named]:
        sql = "SELECT act_id, target, law FROM instructions WHERE on_life = 1 AND revives"
        return [tuple(row) for row in self._db.rows(sql)]

    def acts_of_parliament(self, since_year: int) -> list[tuple[int, int]]:
        """Each with its year, be it in the corpus or only tried by a sync."""
        sql = "SELECT act_id, year FROM acts WHERE kind = 'act' AND year >= ?"
        return [tuple(row) for row in self._db.rows(sql, since_year)]

    def crediting(self, years: list[int]) -> list[Named]:
        """The acts whose pages credit a law of one of these years."""
        sql = f"SELECT act_id, NULL, law FROM credits WHERE year {AMONG}"
        return [tuple(row) for row in self._db.rows(sql, listed(years))]
