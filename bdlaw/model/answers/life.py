"""A law's life, from its making on, and the standing that follows. See docs/life.md."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from bdlaw.model.naming import law_name, law_with_id
from bdlaw.text.message import Message, joined, say

StandingName = Literal[
    "no_known_repeal", "repeal_pending", "repealed_in_part", "repealed", "presumed_lapsed", "lapsed"
]
StageKind = Literal[
    "made",
    "commenced",
    "repeal_pending",
    "repealed_in_part",
    "repealed",
    "repeal_lapsed",
    "revived",
    "presumed_lapsed",
    "lapsed",
    "re_enacted",
    "re_enacts",
]
LawId = int | str  # an act's id; or for a law that is not in the corpus, such as "Act 11 of 2026"

LAPSES: tuple[StandingName, ...] = ("lapsed", "presumed_lapsed")
ENDED: tuple[StandingName, ...] = (*LAPSES, "repealed")
# Of the stages that hold at one time, the first of these gives the standing.
_BY_WEIGHT: tuple[StandingName, ...] = (*ENDED, "repeal_pending", "repealed_in_part")
CEASES = say("ceases under article 93 of the Constitution unless Parliament enacts it")
STANDING_WORDS: dict[StandingName, Message] = {
    "no_known_repeal": say("no known repeal"),
    "repeal_pending": say("repeal pending"),
    "repealed_in_part": say("repealed in part"),
    "repealed": say("repealed"),
    "presumed_lapsed": say("presumed lapsed"),
    "lapsed": say("lapsed"),
}


@dataclass(frozen=True)
class Stage:
    """One thing that happened to a law as a whole."""

    kind: StageKind
    date: str | None = None  # the day, if it is known
    not_before: str | None = None  # and else what is known of it
    not_after: str | None = None
    act_id: int | None = None  # of the other law, if there is one and the corpus has it
    law: str | None = None
    year: int | None = None  # of that law
    provisional: bool = False  # the other law is an ordinance with no known fate
    on_the_page: bool = False  # the law's own page tells of it

    @property
    def since(self) -> str:
        """The day from which it is counted."""
        return self.date or self.not_after or self.not_before or ""

    @property
    def other(self) -> LawId | None:
        return self.act_id or self.law

    @property
    def other_in_words(self) -> Message:
        return law_with_id(self.law or "", self.act_id)

    def describe(self, with_id: bool = True) -> Message:
        law = self.other_in_words if with_id else law_name(self.law or "", self.act_id)
        by = say(" by {law}", law=law) if self.law else ""
        between = {"first": self.not_before, "last": self.not_after}
        when = say(", between {first} and {last}", **between) if self.not_after else ""
        return {
            "made": say("Made."),
            "commenced": say("The day of its commencement."),
            "repeal_pending": say(
                "A repeal that is not known to have commenced is made{by}.", by=by
            ),
            "repealed_in_part": say("Repealed in part{by}.", by=by),
            "repealed": say("Repealed{by}.", by=by),
            "repeal_lapsed": say(
                "Its repeal{by} lapsed with that ordinance{when}.", by=by, when=when
            ),
            "revived": say("Revived{by}.", by=by),
            "presumed_lapsed": say(
                "Presumed to have lapsed{when}: it is an ordinance under article 93"
                " of the Constitution, Parliament has sat since, and no fate is known.",
                when=when,
            ),
            "lapsed": say("Lapsed under article 93 of the Constitution{when}.", when=when),
            "re_enacted": say("Re-enacted{by}.", by=by),
            "re_enacts": say("Re-enacts {law}.", law=law),
        }[self.kind]


def holding(life: Iterable[Stage]) -> list[Stage]:
    """The repeals and lapses that no later stage has undone."""
    stages: list[Stage] = []
    for stage in life:
        if stage.kind == "revived":
            stages = []
        elif stage.kind == "repeal_lapsed":
            stages = [earlier for earlier in stages if earlier.other != stage.other]
        elif stage.kind in _BY_WEIGHT:
            stages.append(stage)
    return stages


def name_after(life: Iterable[Stage]) -> StandingName:
    kinds = {stage.kind for stage in holding(life)}
    return next((name for name in _BY_WEIGHT if name in kinds), "no_known_repeal")


@dataclass(frozen=True)
class Successor:
    """A law that repealed the whole of the one before it in a chain."""

    act_id: int | None
    law: str
    effective: str | None
    year: int | None


@dataclass(frozen=True)
class Standing:
    """What the corpus knows of a law's end, from its own page or from another law's text."""

    name: StandingName = "no_known_repeal"
    successors: list[Successor] = field(default_factory=list)
    life: list[Stage] = field(default_factory=list)  # in the order in which the laws were made
    provisional: bool = False  # it is an ordinance under article 93, and no fate is known yet

    @property
    def has_ended(self) -> bool:
        return self.name in ENDED

    @property
    def in_a_word(self) -> Message:
        return STANDING_WORDS[self.name]

    def stage(self, *kinds: StageKind) -> Stage | None:
        """The last of these kinds."""
        return next((stage for stage in reversed(self.life) if stage.kind in kinds), None)

    @property
    def undoing(self) -> Stage | None:
        """Why a law that was once repealed is not called so."""
        return None if self.has_ended else self.stage("revived", "repeal_lapsed")

    def describe(self) -> Message | None:
        return joined(self._sentences()) or None

    def _sentences(self) -> Iterator[Message]:
        causes = [stage for stage in holding(self.life) if stage.kind == self.name]
        if self.successors:
            yield self._of_successors()
        else:
            yield from dict.fromkeys(stage.describe() for stage in causes)
        if causes and all(stage.provisional for stage in causes):
            yield say("That repeal rests on an ordinance, which {ceases}.", ceases=CEASES)
        if re_enacted := self.stage("re_enacted"):
            is_named = any(re_enacted.other == (s.act_id or s.law) for s in self.successors[:1])
            yield say("That law re-enacts it.") if is_named else re_enacted.describe()
        if self.undoing:
            yield self._of_undoing(self.undoing)
        if self.provisional:
            yield say(
                "This is an ordinance, and {ceases}. Nothing captured says what became of it.",
                ceases=CEASES,
            )

    def _of_successors(self) -> Message:
        first, *later = (law_with_id(law.law, law.act_id) for law in self.successors)
        then = joined((say(", itself repealed by {law}", law=law) for law in later), "")
        if self.name == "repealed":
            return say("Repealed by {law}{then}.", law=first, then=then)
        return say(
            "A repeal that is not known to have commenced is made by {law}{then}.",
            law=first,
            then=then,
        )

    def _of_undoing(self, stage: Stage) -> Message:
        if stage.kind == "revived":
            return say("It was repealed, and then revived by {law}.", law=stage.other_in_words)
        return say(
            "{law} was made to repeal it, but that ordinance has lapsed or is"
            " presumed to have, so it is not counted as repealed.",
            law=stage.other_in_words,
        )
