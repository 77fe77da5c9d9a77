"""Why a section differs between two captures: an amendment, a lapse, or an edit of the site's."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.answers.effect import Effect
from bdlaw.model.credits import LawKey, credits_of, law_key
from bdlaw.query.changes.section_fates import side_headings
from bdlaw.query.effects.lives import Fate, Lives
from bdlaw.query.effects.wording import quoted_in
from bdlaw.text.folding import words

Cause = Literal["amendment", "lapse", "site_edit"]
Records = dict[str | None, list[Amendment]]


class Sources(NamedTuple):
    """What the rest of the corpus knows of an act's changes."""

    ordered: list[Effect]
    lives: Lives


class Explained(NamedTuple):
    cause: Cause
    by: list[str]


class Causes:
    def __init__(self, older: Act, newer: Act, sources: Sources) -> None:
        self._acts, self._sources = (older, newer), sources
        self._older, self._newer = _records_by_section(older), _records_by_section(newer)
        before, after = _laws_in(self._older), _laws_in(self._newer)
        self._newly_credited = after.keys() - before.keys()
        fates = {law: self._fate(before[law]) for law in before.keys() - after.keys()}
        self._lapsed = {law for law, fate in fates.items() if fate.lapse}
        self._re_enacted = {law for law, fate in fates.items() if fate.re_enacted}

    def _fate(self, record: Amendment) -> Fate:
        return self._sources.lives.fate_of_credited(None, record.law, self._acts[1].act_id)

    def of_section(self, was: Section | None, now: Section | None) -> Explained:
        keys = list(dict.fromkeys(section.key for section in (now, was) if section))
        old = [record for key in keys for record in self._older[key]]
        older, newer = self._acts
        explained = self._by_notes([*old, *_throughout(older, self._lapsed, was, now)], keys[0])
        if explained.by:
            return explained
        told = self._ordered_without_a_note(keys[0], "applied", self._newly_credited)
        told = told or [r.describe() for r in _throughout(newer, self._newly_credited, was, now)]
        if told:
            return Explained("amendment", list(dict.fromkeys(told)))
        if told := self._ordered_without_a_note(keys[0], "lapsed", self._lapsed):
            return Explained("lapse", [f"An ordinance has lapsed: {summary}" for summary in told])
        return Explained("site_edit", [])

    def outside_sections(self) -> Explained:
        lasting = [
            r for r in self._older[None] if not r.throughout or law_key(r) not in self._lapsed
        ]
        return self._by_notes(lasting, None)

    def _by_notes(self, old: list[Amendment], key: str | None) -> Explained:
        """With a lapse, the notes of older laws come back, and tell of nothing new."""
        lapsed = list(dict.fromkeys(law for law in map(law_key, old) if law in self._lapsed))
        since = max((year or 0 for _, _, year in lapsed), default=0)
        new = [
            record
            for record in self._newer[key]
            if not lapsed
            or (law_key(record) in self._newly_credited and (record.year or 0) >= since)
        ]
        if told := _new_records(old, new):
            return Explained("amendment", told)
        told = [
            f"Ordinance {n} of {year} has lapsed, and its change with it" for _, n, year in lapsed
        ]
        return Explained("lapse" if told else "site_edit", told)

    @property
    def is_recredited(self) -> bool:
        """Whether notes that named an ordinance name the Act that re-enacts it."""
        return bool(self._re_enacted and self._newly_credited)

    def _ordered_without_a_note(self, key: str, state: str, laws: set[LawKey]) -> list[str]:
        years = {year for _, _, year in laws}
        found = (e for e in self._sources.ordered if (e.section, e.state) == (key, state))
        return list(dict.fromkeys(e.summary for e in found if not e.notes and e.year in years))


def _throughout(
    act: Act, laws: set[LawKey], was: Section | None, now: Section | None
) -> list[Amendment]:
    """These laws' changes to the whole act, where words that their one note quotes have changed."""
    if was is None or now is None:
        return []
    return [
        record
        for note in act.notes
        for record in note.amendments
        if record.throughout and law_key(record) in laws
        if any(_times(each, was) != _times(each, now) for each in quoted_in(note.text))
    ]


def _times(phrase: str, section: Section) -> int:
    """Its last word may have an ending."""
    text = " ".join(words(f"{side_headings(section)} {section.text}"))
    return f" {text}".count(f" {' '.join(words(phrase))}")


def _records_by_section(act: Act) -> Records:
    records: Records = defaultdict(list)
    for credit in credits_of(act):
        if credit.told_in != "notice":
            for key in credit.places:
                records[key].append(credit.record)
    return records


def _laws_in(by_section: Records) -> dict[LawKey, Amendment]:
    return {law_key(record): record for records in by_section.values() for record in records}


def _new_records(old: list[Amendment], new: list[Amendment]) -> list[str]:
    """A note whose words or whose law's number were put right tells of no new amendment."""
    laws_before = Counter(map(law_key, old))
    laws_after = Counter(map(law_key, new))
    dropped = {_what(record) for record in old if not laws_after[law_key(record)]}
    added = [
        record
        for record in new
        if laws_after[law_key(record)] > laws_before[law_key(record)]
        if _what(record) not in dropped and record not in old
    ]
    return list(dict.fromkeys(record.describe() for record in added))


def _what(record: Amendment) -> tuple[object, ...]:
    law = record.kind == "ordinance", record.year  # an Act may re-enact one in the same year
    return *law, record.action, record.section, record.old_words, record.new_words
