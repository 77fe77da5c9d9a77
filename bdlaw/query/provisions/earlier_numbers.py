"""The site drops an omitted section's number with its text. An earlier capture may have it."""

from itertools import groupby

from bdlaw.model.act import Act, Section
from bdlaw.model.renumbering import give_number
from bdlaw.store.records.captures import Captures
from bdlaw.store.records.history import History, StoredCapture


def numbered_act(captures: Captures, history: History, version: StoredCapture) -> Act:
    """One version of an act, with the numbers that the versions before it can give."""
    act = captures.act(version)
    for earlier in reversed(history.versions[: history.versions.index(version)]):
        if not any(map(_lacks_number, act.sections)):
            break
        _take_numbers(act, captures.act(earlier).sections)
    return act


def _lacks_number(section: Section) -> bool:
    return section.number is None and section.status != "active"


def _take_numbers(act: Act, earlier: list[Section]) -> None:
    """Rows take the numbers of the sections that stood between the same two neighbours."""
    position = {section.key: at for at, section in enumerate(earlier) if section.number}
    runs = [list(run) for _, run in groupby(act.sections, _lacks_number)]
    for at, rows in enumerate(runs):
        if not _lacks_number(rows[0]):
            continue
        before = position.get(runs[at - 1][-1].key) if at else -1
        after = position.get(runs[at + 1][0].key) if at + 1 < len(runs) else len(earlier)
        if before is None or after is None:
            continue
        numbers = [section.number for section in earlier[before + 1 : after]]
        # With more or fewer rows than before, it is not known which of them is which.
        if len(numbers) == len(rows):
            for row, number in zip(rows, numbers, strict=True):
                if number:
                    give_number(act, row, number, "earlier_capture")
