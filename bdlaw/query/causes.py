"""Why a section differs between two captures: an amendment, or an edit of the site's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from bdlaw.model.act import Act
from bdlaw.model.amendment import Amendment
from bdlaw.model.credits import LawKey, credits_of, law_key
from bdlaw.model.effect import Effect

Cause = Literal["amendment", "site_edit"]


class Causes:
    def __init__(self, older: Act, newer: Act, ordered: Sequence[Effect]) -> None:
        self._older, self._newer = _records_by_section(older), _records_by_section(newer)
        self._ordered = [effect for effect in ordered if effect.state == "applied"]
        newly_credited = _laws_in(self._newer) - _laws_in(self._older)
        self._years_newly_credited = {year for _, _, year in newly_credited}

    def of_section(self, key: str, old_key: str | None = None) -> list[str]:
        """The amendments that the newer capture has for it, and the older has not."""
        was = [*self._older[key], *(self._older[old_key] if old_key else ())]
        if told := _new_records(was, self._newer[key]):
            return told
        return list(
            dict.fromkeys(
                effect.summary
                for effect in self._ordered
                if effect.section == key and not effect.notes
                if effect.year in self._years_newly_credited
            )
        )

    def outside_sections(self) -> list[str]:
        return _new_records(self._older[None], self._newer[None])


def _records_by_section(act: Act) -> dict[str | None, list[Amendment]]:
    records: dict[str | None, list[Amendment]] = defaultdict(list)
    for credit in credits_of(act):
        if credit.told_in != "notice":
            for key in credit.places:
                records[key].append(credit.record)
    return records


def _laws_in(by_section: dict[str | None, list[Amendment]]) -> set[LawKey]:
    return {law_key(record) for records in by_section.values() for record in records}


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
    return record.year, record.action, record.section, record.old_words, record.new_words
