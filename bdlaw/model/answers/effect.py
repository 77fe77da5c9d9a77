"""What one law does to another, as far as the corpus knows. docs/effects.md has each field."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import computed_field

from bdlaw.model.amendment import (
    LIFE_ACTIONS,
    CommencementKind,
    InstructionAction,
    InstructionPlace,
    Position,
)
from bdlaw.model.answers.life import CEASES, LawId
from bdlaw.model.serial import to_data
from bdlaw.text.numbers import printed_number

NO_PROOF = (
    "Pattern-matched, and no proof of what is in force: ordinances lapse, courts strike down,"
    " and notifications are not on the site."
)
MISPLACED_PROVISION = (
    "The amending law is dated before the act that it changes,"
    " so the site may have printed this provision under the wrong law."
)
MISPLACED_NOTE = "The note does not fit the brackets that it marks, and may be about another place."
State = Literal["applied", "not_applied", "capture_older", "not_commenced", "lapsed", "re_enacted"]
RESTS_ON_AN_ORDINANCE = f"It rests on an ordinance, which {CEASES}."

_STATE_IN_WORDS: dict[State, str] = {
    "applied": "The act's page credits it.",
    "not_applied": "The act's page, captured since, does not show it.",
    "capture_older": "The act has not been captured since.",
    "not_commenced": "It has not commenced, or is not known to have.",
    "lapsed": "It has ended with the ordinance that made it.",
    "re_enacted": "An Act that re-enacts the ordinance has taken it over.",
}
_PLACE_IN_WORDS = {
    "act": "the act",
    "throughout": "words throughout the act",
    "schedule": "a schedule",
    "title": "the long title",
    "preamble": "the preamble",
    "division": "a chapter or part",
}


@dataclass(frozen=True, kw_only=True)
class Effect:
    by_act_id: int | None  # None for a law that is known from notes alone
    by_section: str | None
    by_law: str  # its title, or such as "Ordinance 41 of 1985"
    by_url: str | None = None
    act_id: int | None  # None for a law that is not in the corpus
    law: str
    section: str | None = None
    clause: str | None = None
    place: InstructionPlace
    action: InstructionAction
    whole: bool = False
    old_words: str | None = None
    new_words: str | None = None
    position: Position | None = None
    wording: str | None = None  # the amending provision's own words
    state: State
    outstanding: bool = False
    shown: bool = False  # whether the captured page has it, whatever became of its law
    provisional: bool = False  # whether its law is an ordinance with no known fate
    remark: str | None = None
    source: Literal["instruction", "note", "remark", "notice"]
    notes: tuple[int, ...] = ()
    year: int | None = None
    enacted: str | None = None
    commencement: CommencementKind = "unknown"
    effective: str | None = None

    @property
    def bears_on_life(self) -> bool:
        """Whether it is about the whole act, so that it bears on every section."""
        return self.place == "act" and self.action in LIFE_ACTIONS

    @property
    def by(self) -> LawId:
        return self.by_act_id or self.by_law

    @property
    def by_citation(self) -> str:
        if self.by_section is None:
            return self.by_law
        return f"{self.by_law}, section {printed_number(self.by_section)}"

    @property
    def subject(self) -> str:
        """`section 5(1)` if that is changed whole, and else `words in section 5(1)`."""
        place = self._place_in_words()
        is_renumbered = self.action == "renumbered" and self.source == "instruction"
        is_the_act = self.bears_on_life or (self.place == "act" and self.action == "amended")
        says_words = self.place == "throughout" and self.section is None
        if self.whole or is_renumbered or is_the_act or says_words:
            return place
        if self.old_words or self.new_words:
            return f"words in {place}"
        return place if self.place == "heading" else f"text in {place}"

    def _place_in_words(self) -> str:
        if self.section is None:
            return _PLACE_IN_WORDS.get(self.place, "the act")
        section = f"section {printed_number(self.section)}"
        if not self.section[0].isdecimal():
            section = f"the unnumbered provision {self.section}"
        if self.place == "heading":
            return f"the heading of {section}"
        if self.clause and not self.clause.startswith("("):
            return f"{section} {self.clause}"  # a proviso or an explanation
        return section + (self.clause or "")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> str:
        """`Section 5(c) substituted by The X Act, 1990, section 2, from 1990-07-01`."""
        if self.remark == MISPLACED_NOTE:
            return (
                f"A note on {self._place_in_words()} names {self.by_citation}, but does not fit its"
                " brackets, so what changed there, and when, is not known"
            )
        subject = self.subject[0].upper() + self.subject[1:]
        action = self.action.replace("_", " ")
        if self.state == "not_commenced":
            action = f"to be {action}"
        when = f", from {self.effective}" if self.effective else ""
        return f"{subject} {action} by {self.by_citation}{when}"

    @property
    def state_in_words(self) -> str:
        return _STATE_IN_WORDS[self.state]

    @property
    def explanation(self) -> str:
        return self.remark or self.state_in_words

    def to_dict(self) -> dict[str, Any]:
        """A row of `bdlaw export effects`."""
        return to_data(self)

    def warning(self) -> str:
        """One paragraph for a reader of the text, with the link."""
        # The act's standing says as much of a repeal.
        rests = RESTS_ON_AN_ORDINANCE if self.provisional and not self.bears_on_life else None
        return " ".join(filter(None, [f"{self.summary}.", self.explanation, rests, self.by_url]))


def by_provision(effects: list[Effect]) -> list[list[Effect]]:
    """Effects that share their amending words stand together, so that those are shown once."""
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        groups.setdefault((effect.by_act_id, effect.wording, effect.state), []).append(effect)
    return list(groups.values())
