"""What an act says about changes to law: those made to it, those it orders, and its commencement.

These types are stored as part of an act.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from bdlaw.model.naming import TERMS, numbered_law, with_title
from bdlaw.model.passage import ONLY_IF_SET, Kind, Law, Span, section_term
from bdlaw.text.message import Message, capitalised, say

Action = Literal["inserted", "substituted", "omitted", "added", "renumbered", "repealed"]

ExtentPlace = Literal[
    "section", "side_heading", "title", "long_title", "preamble", "division_number", "division_name"
]
InstructionAction = Literal[Action, "repealed_in_part", "revived", "amended"]
LIFE_ACTIONS: tuple[InstructionAction, ...] = ("repealed", "repealed_in_part", "revived")
InstructionPlace = Literal[
    "section", "heading", "division", "throughout", "schedule", "title", "preamble", "act"
]
Side = Literal["after", "before", "start", "end"]
Occurrence = Literal["first", "second", "third", "last", "every"]
ACTION_WORDS: dict[InstructionAction, Message] = {
    "inserted": say("inserted"),
    "substituted": say("substituted"),
    "omitted": say("omitted"),
    "added": say("added"),
    "renumbered": say("renumbered"),
    "repealed": say("repealed"),
    "repealed_in_part": say("repealed in part"),
    "revived": say("revived"),
    "amended": say("amended"),
}
CommencementKind = Literal[
    "at_once", "on_date", "from_past_date", "on_notification", "with_law", "unstated", "unknown"
]


@dataclass(slots=True)
class Extent(Span):
    """What a pair of the editors' brackets encloses, and in which text of the act."""

    place: ExtentPlace
    key: str | None  # of the section or the division
    side_heading: int | None = None  # which of the section's, counted from 0
    # Brackets around several sections close in the text of a later one.
    last_key: str | None = None
    last_end: int | None = None


@dataclass(slots=True)
class Amendment:
    """One change by one law."""

    action: Action | None
    kind: Kind | None
    number: int | None
    year: int | None
    act_id: int | None
    section: str | None
    effective: str | None
    law: Annotated[Law | None, ONLY_IF_SET] = None
    span: Extent | None = None
    old_words: str | None = None
    new_words: str | None = None
    # In `“A” was substituted for “B” or “C”`, the note does not say which stood where.
    old_alternatives: list[str] = field(default_factory=list)
    throughout: bool = False

    def law_in_words(self, titled: tuple[int | None, str] | None = None) -> Message:
        """`titled` is the id of the law, if the corpus has it, and its title."""
        if not self.kind:
            return say("another law")
        number = numbered_law(self.kind, self.number, self.year)
        return with_title(number, titled[1], titled[0]) if titled else number

    def describe(self, titled: tuple[int | None, str] | None = None) -> Message:
        """`Substituted by section 5 of Ordinance 41 of 2025`."""
        words = ACTION_WORDS[self.action] if self.action else say("affected")
        if self.throughout:
            words = say("{action} throughout", action=words)
        if self.kind:
            law, term = self.law_in_words(titled), TERMS[section_term(self.kind)]
            if self.section:
                law = say("{term} {number} of {law}", term=term, number=self.section, law=law)
            words = say("{action} by {law}", action=words, law=law)
        if self.effective:
            words = say("{change}, with effect from {day}", change=words, day=self.effective)
        return capitalised(words)


@dataclass(slots=True, frozen=True)
class Position:
    """Where in its section or clause a change is made, as far as its sentence says."""

    side: Side | None = None
    words: str | None = None  # those that it stands after or before; for a renumbering, the label
    clause: str | None = None  # the provision that it stands beside, or that is renumbered
    occurrence: Occurrence | None = None
    also_heading: bool = False


@dataclass(slots=True, kw_only=True)
class Instruction(Span):
    """One change that a section orders in another law. The span is that of its words."""

    by_section: str  # the key of the section that orders it
    action: InstructionAction
    act_id: int | None
    law: Annotated[Law | None, ONLY_IF_SET] = None
    place: InstructionPlace
    section: str | None = None  # its number as a key; for a division, such as `chapter/12`
    through: str | None = None  # the last section of a range
    clause: str | None = None  # `(1)(b)`
    old_words: str | None = None
    new_words: str | None = None
    whole: bool = False  # whether it is the section or clause itself, and not some words of it
    conditional: bool = False  # whether it waits for an event of its own
    position: Annotated[Position | None, ONLY_IF_SET] = None
    # The sections that a change throughout the act spares.
    excepted: Annotated[list[str] | None, ONLY_IF_SET] = None

    @property
    def bears_on_life(self) -> bool:
        return self.place == "act" and self.action in LIFE_ACTIONS


@dataclass(slots=True)
class Commencement:
    """From when an act, or some of its sections, say that they operate."""

    kind: CommencementKind
    date: str | None = None
    sections: list[str] | None = None  # their keys; None for all that no other rule names
    act_id: int | None = None  # the law that it commences with
    law: Annotated[Law | None, ONLY_IF_SET] = None
    # The first and the last day that it may be, where the date is not sure to the day.
    between: Annotated[list[str] | None, ONLY_IF_SET] = None

    def describe(self) -> str:
        """`on a notification, 1990-07-01 (sections 4, 5)`."""
        other = f"act {self.act_id}" if self.act_id else "another law"
        words = {
            "at_once": "at once",
            "on_date": "on a date",
            "from_past_date": "from a past date",
            "on_notification": "on a notification",
            "with_law": f"with {other}",
            "unstated": "not stated, so taken to be the act's own date",
            "unknown": "unknown",
        }[self.kind]
        date = f", {self.date}" if self.date else ""
        if self.between:
            date = f", between {' and '.join(self.between)}"
        return words + date + (f" (sections {', '.join(self.sections)})" if self.sections else "")
