"""What one law does to another, as far as the corpus knows. docs/effects.md has each field."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import computed_field

from bdlaw.model.amendment import (
    ACTION_WORDS,
    LIFE_ACTIONS,
    CommencementKind,
    InstructionAction,
    InstructionPlace,
    Position,
)
from bdlaw.model.answers.life import CEASES, LawId
from bdlaw.model.naming import address_in_words, law_name
from bdlaw.model.serial import to_data
from bdlaw.model.verbs import REMOVALS
from bdlaw.text.message import Message, capitalised, joined, say, sentence
from bdlaw.text.numbers import printed_number

NO_PROOF = say(
    "Pattern-matched, and no proof of what is in force: ordinances lapse, courts strike down,"
    " and notifications are not on the site."
)
MISPLACED_PROVISION = say(
    "The amending law is dated before the act that it changes,"
    " so the site may have printed this provision under the wrong law."
)
MISPLACED_NOTE = say(
    "The note does not fit the brackets that it marks, and may be about another place."
)
State = Literal["applied", "not_applied", "capture_older", "not_commenced", "lapsed", "re_enacted"]
RESTS_ON_AN_ORDINANCE = say("It rests on an ordinance, which {ceases}.", ceases=CEASES)

_STATE_IN_WORDS: dict[State, Message] = {
    "applied": say("The act's page credits it."),
    "not_applied": say("The act's page, captured since, does not show it."),
    "capture_older": say("The act has not been captured since."),
    "not_commenced": say("It has not commenced, or is not known to have."),
    "lapsed": say("It has ended with the ordinance that made it."),
    "re_enacted": say("An Act that re-enacts the ordinance has taken it over."),
}
_PLACE_IN_WORDS = {
    "act": say("the act"),
    "throughout": say("words throughout the act"),
    "schedule": say("a schedule"),
    "title": say("the long title"),
    "preamble": say("the preamble"),
    "division": say("a chapter or part"),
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
    remark: Message | None = None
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
    def by_name(self) -> Message:
        return law_name(self.by_law, self.by_act_id)

    @property
    def by_citation(self) -> Message:
        if self.by_section is None:
            return self.by_name
        section = say("section {number}", number=printed_number(self.by_section))
        if self.source == "instruction":  # a note may name a section that the law lacks
            section = law_name(section, self.by_act_id, self.by_section)
        return joined([self.by_name, section], ", ")

    @property
    def subject(self) -> Message:
        """`section 5(1)` if that is changed whole, and else `words in section 5(1)`."""
        place = self._place_in_words()
        is_renumbered = self.action == "renumbered" and self.source == "instruction"
        is_the_act = self.bears_on_life or (self.place == "act" and self.action == "amended")
        says_words = self.place == "throughout" and self.section is None
        if self.whole or is_renumbered or is_the_act or says_words:
            return place
        if self.old_words or self.new_words:
            return say("words in {place}", place=place)
        return place if self.place == "heading" else say("text in {place}", place=place)

    def _place_in_words(self) -> Message:
        if self.section is None:
            return _PLACE_IN_WORDS.get(self.place, _PLACE_IN_WORDS["act"])
        is_heading = self.place == "heading"
        # A label is part of the number. A proviso or an explanation is named after it.
        clause = "" if is_heading else self.clause or ""
        labels, _, rest = clause.partition(" ") if clause.startswith("(") else ("", "", clause)
        number = printed_number(self.section) + labels
        section = say("section {number}", number=number)
        if not self.section[0].isdecimal():
            section = say("the unnumbered provision {key}", key=number)
        if is_heading:
            return say("the heading of {section}", section=section)
        return joined([section, address_in_words(rest)])

    @property
    def change(self) -> Message:
        """`Section 5(c) substituted`."""
        action = ACTION_WORDS[self.action]
        if self.state == "not_commenced":
            action = say("to be {action}", action=action)
        return say("{subject} {action}", subject=capitalised(self.subject), action=action)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> Message:
        """`Section 5(c) substituted by The X Act, 1990, section 2, from 1990-07-01`."""
        if self.remark == MISPLACED_NOTE:
            return say(
                "A note on {place} names {law}, but does not fit its"
                " brackets, so what changed there, and when, is not known",
                place=self._place_in_words(),
                law=self.by_citation,
            )
        told = say("{action} by {law}", action=self.change, law=self.by_citation)
        if self.effective:
            return say("{change}, from {day}", change=told, day=self.effective)
        return told

    @property
    def state_in_words(self) -> Message:
        return _STATE_IN_WORDS[self.state]

    @property
    def explanation(self) -> Message:
        return self.remark or self.state_in_words

    def is_of_all(self, clause: str = "") -> bool:
        """Whether it is of the whole section, or of the whole of a clause such as `(1)(b)`."""
        return self.whole and self.place == "section" and clause.startswith(self.clause or "")

    def takes_away(self, clause: str = "") -> bool:
        """Whether the section or that clause is no longer law by it, though the page has it."""
        if self.state == "lapsed":
            is_gone = self.action in ("inserted", "added") and self.source == "instruction"
        else:
            is_gone = self.action in REMOVALS and self.outstanding and self.state != "not_commenced"
        return is_gone and self.is_of_all(clause)

    def to_dict(self) -> dict[str, Any]:
        """A row of `bdlaw export effects`."""
        return to_data(self)

    def warning(self) -> Message:
        """One paragraph for a reader of the text, with the link."""
        # The act's standing says as much of a repeal.
        rests = RESTS_ON_AN_ORDINANCE if self.provisional and not self.bears_on_life else None
        return joined([sentence(self.summary), self.explanation, rests, self.by_url])


def grouped(effects: Iterable[Effect], key: Callable[[Effect], object]) -> list[list[Effect]]:
    """Those with the same key stand together, in the order in which each key first comes."""
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        groups.setdefault(key(effect), []).append(effect)
    return list(groups.values())


def by_provision(effects: list[Effect]) -> list[list[Effect]]:
    """Effects that share their amending words stand together, so that those are shown once."""
    return grouped(effects, lambda effect: (effect.by_act_id, effect.wording, effect.state))


def with_repeats(effects: list[Effect]) -> list[tuple[Effect, int]]:
    """Once each, with how many there are that would be told in the same words."""
    groups = grouped(effects, lambda effect: (effect.summary, effect.state, effect.outstanding))
    return [(group[0], len(group)) for group in groups]
