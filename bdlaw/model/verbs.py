"""The verbs that amend or repeal, in both languages. Every pattern that reads one is made here."""

import re
import sys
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
    Verb("substituted", "প্রতিস্থাপিত", r"প্রতি\S{0,5}াপ(?:িত|তি)"),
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
    Verb("omitted", "বিলুপ্ত", r"ব\S{0,2}ল[ুূ]প্ত"),
    Verb("omitted", "বিলুপ্তি", only="drafters"),  # in a remark, the heading "abolition"
    Verb("omitted", "অবলুপ্ত", r"অ\S{0,2}ল[ুূ]প্ত"),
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
# No note tells of a revival, so its verbs stand apart from the table.
REVIVAL = r"(?i:reviv(?:ed|al))|পুন\S{0,3}বহাল|পুন\S{0,2}[- ]?প্র(?:চল|বর্ত)\S{1,2}|পুনরুজ্জীবিত"


def _verbs(voice: Voice, actions: tuple[Action, ...]) -> list[Verb]:
    in_voice = [verb for verb in VERBS if verb.only in (None, voice)]
    return [verb for verb in in_voice if not actions or verb.action in actions]


def english(voice: Voice, *actions: Action) -> str:
    """A pattern for the verbs of these actions, or of all, where a word starts, in any case."""
    patterns = (verb.pattern for verb in _verbs(voice, actions) if verb.word.isascii())
    return rf"\b(?i:{'|'.join(patterns)})"


def bengali(voice: Voice, *actions: Action) -> str:
    """Likewise, but anywhere: the site often runs Bengali words together."""
    patterns = (verb.pattern for verb in _verbs(voice, actions) if not verb.word.isascii())
    return f"(?:{'|'.join(patterns)})"


def either_language(voice: Voice, *actions: Action) -> str:
    return f"(?:{english(voice, *actions)}|{bengali(voice, *actions)})"


def any_of(voice: Voice, *actions: Action) -> re.Pattern[str]:
    """In small letters only, which is many times quicker to search a whole act for."""
    return re.compile("|".join(verb.pattern for verb in _verbs(voice, actions)))


_ACTIONS = [(re.compile(verb.pattern, re.I), verb.action) for verb in VERBS]


def action_of(word: str) -> Action:
    """For a word that one of these patterns has matched."""
    return next(action for pattern, action in _ACTIONS if pattern.fullmatch(word))


# The words with which an act orders a change in another's text.
_ORDERS = (
    re.compile(
        "shall (?:respectively )?be (?:deemed to (?:be|have been) )?"
        f"({english('drafters', *CHANGES)})"
    ),
    re.compile(f"({bengali('drafters', *CHANGES)}) ?হইবে"),
)
ORDER = f"(?-x:{'|'.join(order.pattern for order in _ORDERS)})"


def orders_in(text: str, start: int = 0, end: int = sys.maxsize) -> list[re.Match[str]]:
    """The first group of each is its verb."""
    found = (order for pattern in _ORDERS for order in pattern.finditer(text, start, end))
    return sorted(found, key=re.Match.start)
