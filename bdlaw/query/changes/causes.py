"""Why a section differs between two captures: an amendment, a lapse, or an edit of the site's."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.answers.effect import Effect
from bdlaw.model.credits import LawKey, credits_of, law_key
from bdlaw.query.changes.section_fates import side_headings
from bdlaw.query.effects.law_names import titled
from bdlaw.query.effects.lives import Fate, Lives
from bdlaw.query.effects.wording import quoted_in
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.text.folding import letters, words
from bdlaw.text.message import Message, say

Cause = Literal["amendment", "lapse", "site_edit"]
Records = dict[str | None, list[Amendment]]

_OLD_CHANGE_NOTED = say("The editors have noted an old change, which the text had already")


class Sources(NamedTuple):
    """What the rest of the corpus knows of an act's changes."""

    ordered: list[Effect]
    lives: Lives
    catalogue: Catalogue


class Explained(NamedTuple):
    cause: Cause
    by: list[Message]


class Causes:
    def __init__(self, older: Act, newer: Act, sources: Sources) -> None:
        self._acts, self._sources = (older, newer), sources
        self._older, self._newer = _records_by_section(older), _records_by_section(newer)
        before, after = _laws_in(self._older), _laws_in(self._newer)
        self._reached = max((year or 0 for _, _, year in before), default=0)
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
        old += _throughout(older, self._lapsed, was, now)
        noted = self._newly_noted(old, keys[0])
        making = self._those_that_made_it(noted, was, now)
        explained = self._by_notes(old, making)
        if explained.by:
            return explained
        told = self._ordered_without_a_note(keys[0], "applied", self._newly_credited)
        told = told or self._described(_throughout(newer, self._newly_credited, was, now))
        if told:
            return Explained("amendment", list(dict.fromkeys(told)))
        if told := self._ordered_without_a_note(keys[0], "lapsed", self._lapsed):
            return Explained(
                "lapse", [say("An ordinance has lapsed: {change}", change=each) for each in told]
            )
        return Explained("site_edit", [_OLD_CHANGE_NOTED] if noted else [])

    def outside_sections(self) -> Explained:
        lasting = [
            r for r in self._older[None] if not r.throughout or law_key(r) not in self._lapsed
        ]
        return self._by_notes(lasting, self._newly_noted(lasting, None))

    def _newly_noted(self, old: list[Amendment], key: str | None) -> list[Amendment]:
        """With a lapse, the notes of older laws come back, and tell of nothing new."""
        lapsed = [record for record in old if law_key(record) in self._lapsed]
        since = max((record.year or 0 for record in lapsed), default=0)
        new = [
            record
            for record in self._newer[key]
            if not lapsed
            or (law_key(record) in self._newly_credited and (record.year or 0) >= since)
        ]
        return _new_records(old, new)

    def _those_that_made_it(
        self, noted: list[Amendment], was: Section | None, now: Section | None
    ) -> list[Amendment]:
        """Editors add notes on changes that they made long ago: act 75, section 170."""
        if was is None or now is None:
            return noted
        making = [
            record
            for record in noted
            if (record.year or self._reached) >= self._reached or _is_seen_in(record, was, now)
        ]
        return making or (noted if _words_of(was) != _words_of(now) else [])

    def _by_notes(self, old: list[Amendment], new: list[Amendment]) -> Explained:
        if new:
            return Explained("amendment", self._described(new))
        lapsed = {law_key(record): record for record in old if law_key(record) in self._lapsed}
        told = [
            say(
                "{law} has lapsed, and its change with it",
                law=record.law_in_words(titled(self._sources.catalogue, record)),
            )
            for record in lapsed.values()
        ]
        return Explained("lapse" if told else "site_edit", told)

    def _described(self, records: list[Amendment]) -> list[Message]:
        catalogue = self._sources.catalogue
        return list(dict.fromkeys(each.describe(titled(catalogue, each)) for each in records))

    @property
    def is_recredited(self) -> bool:
        """Whether notes that named an ordinance name the Act that re-enacts it."""
        return bool(self._re_enacted and self._newly_credited)

    def _ordered_without_a_note(self, key: str, state: str, laws: set[LawKey]) -> list[Message]:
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


def _words_of(section: Section) -> str:
    return letters(f"{side_headings(section)} {section.text}")


def _is_seen_in(record: Amendment, was: Section, now: Section) -> bool:
    """Whether words that a note quotes have come or gone between the two."""
    phrases = filter(None, (record.old_words, record.new_words))
    return any(_times(phrase, was) != _times(phrase, now) for phrase in phrases)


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


def _new_records(old: list[Amendment], new: list[Amendment]) -> list[Amendment]:
    """A note whose words or whose law's number were put right tells of no new amendment."""
    laws_before = Counter(map(law_key, old))
    laws_after = Counter(map(law_key, new))
    dropped = {_what(record) for record in old if not laws_after[law_key(record)]}
    return [
        record
        for record in new
        if laws_after[law_key(record)] > laws_before[law_key(record)]
        if _what(record) not in dropped and record not in old
    ]


def _what(record: Amendment) -> tuple[object, ...]:
    law = record.kind == "ordinance", record.year  # an Act may re-enact one in the same year
    return *law, record.action, record.section, record.old_words, record.new_words
