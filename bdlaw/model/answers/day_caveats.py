"""The caveats of a text on a day, and of a comparison."""

from collections.abc import Iterator

from bdlaw.model.act import Act
from bdlaw.model.answers.caveats import Caveat, CaveatKind
from bdlaw.model.answers.effect import RESTS_ON_AN_ORDINANCE, Effect
from bdlaw.model.answers.life import Standing
from bdlaw.text.message import Message, joined, say

REBUILT = Caveat(
    "rebuilt",
    "answer",
    say(
        "This text is rebuilt from a later capture and its notes. A note tells only of the last"
        " change to its words, so an earlier change may be missed."
    ),
)
CONSOLIDATED = Caveat(
    "consolidated",
    "answer",
    say(
        "This text is bdlaw's own work, and is not official: amendments that the captured page does"
        " not show are applied to it."
    ),
)
COMPARED = Caveat(
    "consolidated",
    "answer",
    say(
        "This comparison is bdlaw's own work, made from the site's pages and the amending laws."
        " It is not official."
    ),
)
NOTES_REACH = 1972


def of_its_law(effect: Effect) -> Caveat:
    """For a comparison: why one of its changes may not be law."""
    told = [effect.state_in_words] if effect.state in ("not_commenced", "lapsed") else []
    told += [RESTS_ON_AN_ORDINANCE] if effect.provisional else []
    message = say("Of each change by {law}: {doubts}", law=effect.by_name, doubts=joined(told))
    kind: CaveatKind = "provisional_amendment" if effect.provisional else "uncertain_text"
    return Caveat(kind, "answer", message, act_id=effect.by_act_id, state=effect.state)


def of_reach(act: Act, day: str) -> Iterator[Caveat]:
    """The site gives older laws as Bangladesh adapted them, and notes few changes before that."""
    if day < str(NOTES_REACH):
        years = [record.year for record in act.amendments() if record.year]
        earlier = sum(year < NOTES_REACH for year in years)
        message = say(
            "This act's notes can be trusted only back to {year}: the site seldom notes an"
            " earlier change ({earlier} of the {all} that it notes in this act). The words"
            " on {day} may have been others.",
            year=NOTES_REACH,
            earlier=earlier,
            all=len(years),
            day=day,
        )
        yield Caveat("beyond_the_notes", "act", message, date=f"{NOTES_REACH}-01-01", count=earlier)


def no_text(day: str, reason: Message) -> Caveat:
    """Why the section was absent, or is not known."""
    return Caveat("no_text", "answer", reason, date=day)


def uncertain_text(day: str, doubt: Message) -> Caveat:
    return Caveat("uncertain_text", "answer", doubt, date=day)


def of_standing_on(day: str, then: Standing, now: Standing) -> Iterator[Caveat]:
    if told := then.describe():
        yield Caveat(
            "repeal_by_then",
            "act",
            say("The act, on {day}: {standing}", day=day, standing=told),
            date=day,
            standing=then.name,
            successors=then.successors,
        )
    if (told := now.describe()) and told != then.describe():
        message = say("The act, today: {standing}", standing=told)
        yield Caveat("repeal_today", "act", message, standing=now.name, successors=now.successors)
