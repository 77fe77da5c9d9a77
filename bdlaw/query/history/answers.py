"""The answer to "what did this section say on that day?". docs/effects.md describes each field."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer

from bdlaw.model.answers.amended import UNOFFICIAL, Applied, Gap
from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.life import Standing, StandingName
from bdlaw.model.serial import to_data
from bdlaw.text.message import Message, say

Basis = Literal["captured", "consolidated", "rebuilt", "absent", "unknown"]
_BY_NAME = PlainSerializer(lambda standing: standing.name, return_type=StandingName)


@dataclass(frozen=True, kw_only=True)
class Undone:
    """An amendment that was taken out of the captured text."""

    summary: Message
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
    reason: Message | None = None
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
    def basis_in_words(self) -> Message:
        day = self.captured_at[:10]
        if self.basis == "rebuilt" and self.undone:
            return say("REBUILT from the capture of {day}, by undoing later amendments.", day=day)
        return {
            "captured": say(
                "as in the capture of {day}. No known amendment sets the two apart.", day=day
            ),
            "consolidated": say(
                "CONSOLIDATED from the capture of {day}. {label}.", day=day, label=UNOFFICIAL
            ),
            "rebuilt": say(
                "REBUILT from the capture of {day}, whose notes show no change since.", day=day
            ),
            "absent": say("ABSENT."),
            "unknown": say("UNKNOWN."),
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
