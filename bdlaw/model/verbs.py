"""The verbs that amend or repeal, in both languages. Every pattern that reads one is made here."""

import re
from typing import Literal, NamedTuple

from bdlaw.model.amendment import Action
from bdlaw.text.folding import either_spelling

# Drafters order a change: "shall be omitted". Editors tell of one, in a note or a remark.
Voice = Literal["drafters", "editors"]


class Verb(NamedTuple):
    action: Action
    word: str
    spellings: str | None = None  # a pattern, for the site's slips and the damage of legacy fonts
    only: Voice | None = None  # for a word that means something else in the other voice

    @property
    def pattern(self) -> str:
        return either_spelling(self.spellings or re.escape(self.word))


VERBS = [
    Verb("substituted", "substituted"),
    # These slips take in "submitted" and "subjected".
    Verb("substituted", "subsituted", r"su[bs]{1,3}\w{0,3}t\w{0,3}t?ed", only="editors"),
    Verb("substituted", "subs."),
    Verb("substituted", "replaced", only="editors"),  # in an act, things are replaced
    Verb("substituted", "প্রতিস্থাপিত", r"প্রতি\S{0,5}াপিত"),
    Verb("substituted", "প্রতিস্থাপন", r"প্রতি\S{0,5}াপন"),
    Verb("inserted", "inserted", r"in?ser?t{0,2}e?d"),
    Verb("inserted", "ins."),
    Verb("inserted", "সন্নিবেশিত", r"সন\S{0,5}বে[শষ](?:িত)?"),
    Verb("inserted", "অন্তর্ভুক্ত", "অন্তর্ভ[ুূ]ক্ত", only="editors"),  # in an act, "included"
    Verb("added", "added"),
    Verb("added", "সংযোজিত", "সংযোজি?ত"),
    Verb("added", "সংযুক্ত"),
    Verb("omitted", "omitted", "om+it+e?d"),
    Verb("omitted", "deleted"),
    Verb("omitted", "বিলুপ্ত", r"[বঅ]\S{0,2}ল[ুূ]প্ত"),
    Verb("omitted", "বর্জিত"),
    Verb("omitted", "বিলোপ"),
    Verb("omitted", "বাদ দেওয়া"),
    Verb("renumbered", "renumbered", "(?:re-?[ ]?)?numbered"),
    Verb("renumbered", "relettered", "(?:re-?[ ]?)?lettered"),
    Verb("renumbered", "সংখ্যায়িত"),
    Verb("repealed", "repealed"),
    Verb("repealed", "rep."),
    Verb("repealed", "রহিত", "রহিত(?!কর[ণন])"),  # রহিতকরণ is the noun, as in a law's title
    Verb("repealed", "বাতিল", only="drafters"),  # in a remark, the heading "cancellation"
]
CHANGES: tuple[Action, ...] = ("substituted", "inserted", "added", "omitted", "renumbered")
REMOVALS: tuple[Action, ...] = ("omitted", "repealed")


def _alternatives(voice: Voice, actions: tuple[Action, ...], in_english: bool) -> str:
    return "|".join(
        verb.pattern
        for verb in VERBS
        if verb.word.isascii() == in_english
        and verb.only in (None, voice)
        and (not actions or verb.action in actions)
    )


def english(voice: Voice, *actions: Action) -> str:
    """A pattern for the verbs of these actions, or of all, where a word starts, in any case."""
    return rf"\b(?i:{_alternatives(voice, actions, in_english=True)})"


def bengali(voice: Voice, *actions: Action) -> str:
    """Likewise, but anywhere: the site often runs Bengali words together."""
    return f"(?:{_alternatives(voice, actions, in_english=False)})"


def either_language(voice: Voice, *actions: Action) -> str:
    return f"(?:{english(voice, *actions)}|{bengali(voice, *actions)})"


_ACTIONS = [(re.compile(verb.pattern, re.I), verb.action) for verb in VERBS]


def action_of(word: str) -> Action:
    """For a word that one of these patterns has matched."""
    return next(action for pattern, action in _ACTIONS if pattern.fullmatch(word))


# The words with which an act orders a change in another's text.
ORDER = re.compile(
    rf"""(?x:
        shall[ ](?:respectively[ ])?be[ ](?:deemed[ ]to[ ](?:(?P<as_if>be)|have[ ]been)[ ])?
        (?P<english>{english("drafters", *CHANGES)})
      | (?P<bengali>{bengali("drafters", *CHANGES)})[ ]?হইবে
    )"""
)


def ordered_action(order: re.Match[str]) -> Action:
    return action_of(order["english"] or order["bengali"])
