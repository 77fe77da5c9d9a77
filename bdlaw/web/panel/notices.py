"""What the panel says after a form: what happened, and what can be done about it."""

import secrets
import threading
from collections.abc import Collection
from dataclasses import dataclass, field

_MOST_KEPT = 50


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
