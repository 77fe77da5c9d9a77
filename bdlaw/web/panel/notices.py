"""What the panel says after a form: what happened, and what can be done about it."""

import secrets
import threading
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bdlaw.model import limits
from bdlaw.model.text import counted

_MOST_KEPT = 50
_MOST_RANGES_NAMED = 12


@dataclass(frozen=True)
class Offer:
    """A button in a notice, which posts some acts to one of the panel's actions."""

    label: str
    action: str
    act_ids: Collection[int]


@dataclass(frozen=True)
class FormNotice:
    lines: list[str]
    offers: list[Offer] = field(default_factory=list)
    is_refusal: bool = False
    beside: str | None = None  # the form that it stands in; without one, the top of the page


class KeptNotices:
    """Carries a notice over the redirect that follows a form.

    The address holds only a key, so that no link can put words of its own on the page.
    """

    def __init__(self) -> None:
        self._notices: dict[str, FormNotice] = {}
        self._lock = threading.Lock()

    def keep(self, notice: FormNotice) -> str:
        key = secrets.token_hex(6)
        with self._lock:
            self._notices[key] = notice
            if len(self._notices) > _MOST_KEPT:
                oldest = next(iter(self._notices))
                del self._notices[oldest]
        return key

    def get(self, key: str) -> FormNotice | None:
        return self._notices.get(key)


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
