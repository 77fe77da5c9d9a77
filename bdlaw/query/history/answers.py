"""The answer to "what did this section say on that day?". docs/effects.md describes each field."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer

from bdlaw.model.answers.amended import UNOFFICIAL, Applied, Gap
from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.life import Standing, StandingName
from bdlaw.model.serial import to_data

Basis = Literal["captured", "consolidated", "rebuilt", "absent", "unknown"]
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
    number: str | None = None
    citation: str
    url: str
    date: str
    basis: Basis
    text: str | None = None
    heading: str | None = None
    captured_at: str  # of the capture that the text, or the nearest text, is from
    undone: list[Undone] = field(default_factory=list)
    applied: list[Applied] = field(default_factory=list)
    reason: str | None = None
    partial_text: str | None = None  # where only some steps could not be made, with their marks
    gaps: list[Gap] = field(default_factory=list)
    quoted: list[Effect] = field(default_factory=list)  # what amending laws say of an unknown text
    caveats: list[Caveat] = field(default_factory=list)
    nearest_text: str | None = None
    nearest_basis: Basis | None = None
    nearest_date: str | None = None  # a day on which that text stood
    outstanding: list[Effect] = field(default_factory=list)
    standing: Annotated[Standing, _BY_NAME] = field(default_factory=Standing)

    @property
    def basis_in_words(self) -> str:
        capture = f"the capture of {self.captured_at[:10]}"
        how = "by undoing later amendments" if self.undone else "whose notes show no change since"
        return {
            "captured": f"as in {capture}. No known amendment sets the two apart.",
            "consolidated": f"CONSOLIDATED from {capture}. {UNOFFICIAL}.",
            "rebuilt": f"REBUILT from {capture}, {how}.",
            "absent": "ABSENT.",
            "unknown": "UNKNOWN.",
        }[self.basis]

    def to_dict(self) -> dict[str, Any]:
        """What `bdlaw show ACT SECTION --on DATE --json` prints."""
        return to_data(self)


@dataclass(frozen=True, kw_only=True)
class ActOn(WithWarnings):
    """A whole act as it stood on a day. Each section says how its own text is known."""

    act_id: int
    title: str
    url: str
    date: str
    standing: Annotated[Standing, _BY_NAME]
    caveats: list[Caveat]  # of the act. A section has only those that are its own.
    sections: list[TextOn]

    def to_dict(self) -> dict[str, Any]:
        """What `bdlaw show ACT --on DATE --json` prints."""
        return to_data(self)
