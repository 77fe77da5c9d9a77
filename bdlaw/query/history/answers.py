"""The answer to "what did this section say on that day?". docs/effects.md describes each field."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer

from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.life import Standing, StandingName
from bdlaw.model.serial import to_data

Basis = Literal["captured", "rebuilt", "absent", "unknown"]
_BY_NAME = PlainSerializer(lambda standing: standing.name, return_type=StandingName)


@dataclass(frozen=True, kw_only=True)
class Undone:
    """An amendment that was taken out of the captured text."""

    summary: str
    by_act_id: int | None
    note: int | None
    effective: str | None


@dataclass(frozen=True, kw_only=True)
class TextOn(WithWarnings):
    """A section as it stood on a day. `text` is None if it was absent, or is not known."""

    act_id: int
    key: str
    citation: str
    url: str
    date: str
    basis: Basis
    text: str | None = None
    heading: str | None = None
    captured_at: str  # of the capture that the text, or the nearest text, is from
    undone: list[Undone] = field(default_factory=list)
    reason: str | None = None
    caveats: list[Caveat] = field(default_factory=list)
    nearest_text: str | None = None
    nearest_basis: Basis | None = None
    nearest_date: str | None = None  # a day on which that text stood
    outstanding: list[Effect] = field(default_factory=list)
    standing: Annotated[Standing, _BY_NAME] = field(default_factory=Standing)

    def to_dict(self) -> dict[str, Any]:
        """What `bdlaw show ACT SECTION --on DATE --json` prints."""
        return to_data(self)
