"""Lists of acts, written short."""

import re
from collections.abc import Collection, Iterable, Sequence

from bdlaw.model import limits
from bdlaw.text.display import counted

_MOST_RANGES_NAMED = 12
# A comma divides only after what may end a name, and never before a year.
_BETWEEN_NAMES = re.compile(
    r"""
    ; | (?: (?<=[\d)]) | (?<=[A-Z]C) | (?i:(?<=act)|(?<=code)|(?<=ordinance)|(?<=tution)|(?<=crpc))
          | (?<=আইন) | (?<=বিধি) | (?<=অধ্যাদেশ) | (?<=সংবিধান) )
        , (?! \s* (?:1[789]|20|১[৭৮৯]|২০) \d\d \b ) (?![^()]*\))
    """,
    re.X,
)


def _ranges(act_ids: Iterable[int]) -> list[str]:
    runs: list[range] = []
    for act_id in sorted(act_ids):
        if runs and runs[-1].stop == act_id and len(runs[-1]) < limits.RANGE:
            runs[-1] = range(runs[-1].start, act_id + 1)
        else:
            runs.append(range(act_id, act_id + 1))
    return [str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]


def as_typed(act_ids: Iterable[int]) -> str:
    """`11, 26, 1500-1510`: all of them, in the form that the panel and the crawl read."""
    return ", ".join(_ranges(act_ids))


def named(act_ids: Collection[int]) -> str:
    """`13 acts (11, 26, 1500-1510)`, cut short if the list is long."""
    ranges = _ranges(act_ids)
    if len(ranges) > _MOST_RANGES_NAMED:
        ranges = [*ranges[:_MOST_RANGES_NAMED], "and others"]
    return f"{counted(len(act_ids), 'act')} ({', '.join(ranges)})"


def listed_ids(act_ids: Sequence[int], most: int = 20) -> str:
    """`11, 26, 27, ...`: each by itself, for a program or a person to copy."""
    listed = ", ".join(map(str, act_ids[:most]))
    return f"{listed}, ..." if len(act_ids) > most else listed


def act_names(typed: Iterable[str]) -> list[str]:
    """`11,26`, `CrPC, CPC` and `CrPC; CPC` are two acts each, and `Penal Code, 1860` is one."""
    names: list[str] = []
    for piece in (piece for each in typed for piece in _BETWEEN_NAMES.split(each)):
        ids = piece.replace(",", " ").split()
        names += ids if all(part.isdecimal() for part in ids) else [piece.strip()]
    return names
