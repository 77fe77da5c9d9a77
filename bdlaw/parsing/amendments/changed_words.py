"""The old and the new words that a note quotes. They are exact, or they are left out."""

import re
from typing import NamedTuple

from bdlaw.model import verbs
from bdlaw.model.amendment import Action
from bdlaw.parsing.structure.quotations import DOUBLE_QUOTE
from bdlaw.text.folding import is_bengali

_OPENING = ("“", "‘‘", "``")
_WELL_QUOTED = re.compile(r"“[^“”]{0,2000}”|\"[^\"“”]{0,2000}\"|‘‘[^‘]{0,2000}’’")
_HIDDEN = "\ue000"  # stands for each character of a quotation
# A quotation, or a sign in brackets: "the colon (:)".
_OPERAND = re.compile(rf"{_HIDDEN}{_HIDDEN}*|\( ?(?P<sign>[.,:;।৷ঃ\-–]|:-) ?\)")

_SIGNS = {
    r"semi.?colon|সেমি.?কোল": ";",
    r"(?<!semi.)(?<!semi)colon|(?<!সেমি.)(?<!সেমি)কোলন": ":ঃ",
    "comma|কমা": ",",
    "full.?stop|দাঁ?(?:ড়|\u09dc)ি": ".।৷|",
}
_NAMED_SIGNS = [(re.compile(name, re.I), signs) for name, signs in _SIGNS.items()]
# All that English notes say around their quotations. Another word means that more was changed than
# is quoted, or that a quotation mark is missing.
_DESCRIBES = re.compile(
    rf"""(?:
        [\s,.\d{_HIDDEN}] | \([ ]?\S\S?[ ]?\)
      | (?:
            the|an?|and|or|was|were|is|are|ha(?:s|ve)[ ]been|for|thereafter|then|respectively
          | w[oa]rds?|figures?|letters?|numbers?|numerals?|digits?|brackets?|expressions?
          | commas?|(?:semi.?)?colons?|full.?stops?|hyphens?|dash|signs?|symbols?|marks?
          | abbreviations?|former|original|existing|wherever|they|it|occur\w*|twice
          | throughout[ ]th\w+[ ]\w+|(?:except|unless)[ ]otherwise[ ](?:provided|specified)
        )\b
    )*+""",
    re.I | re.X,
)
_PLACE = re.compile(r"\b(?:after|before|at the (?:end|beginning)|in|of|by|vide)\b")
# "... and thereafter the proviso": more was changed than is quoted.
_OF_A_PROVISION = re.compile(
    r"""
    (?:এবং|ও)[ ](?:অত[ঃ:]?পর[ ])?                      # and thereafter
    (?:উপ-?)?(?:ধারা|দফা|শর্তাংশ|ব্যাখ্যা|অনুচ্ছেদ)     # section, clause, proviso, explanation
    """,
    re.X,
)
# “দফা (কক)” and “সেমিকোলন” in quotation marks name what was changed, and are not its words.
_NAMES_A_THING = re.compile(
    r"""
    (?:উপ-?[ ]?)?(?:ধারা|দফা|অনুচ্ছেদ|শর্তাংশ|ব্যাখ্যা|তফসিল).{0,30}    # a provision
  | (?:সেমি.?)?কোলো?ন|কমা|দাঁ?.{1,2}ি                             # a punctuation mark
    """,
    re.X,
)
# `Substituted by Act X, for the word “B”.`
_FOR_AT_THE_END = re.compile(rf", for (?:the [a-z, ]{{4,30}})?({_HIDDEN}+)(?:\.|$| \(w)")
_INSTEAD = re.compile(r"পরিব\S{0,3}র্তে|স্থলে")  # instead of
_NEXT_TO = re.compile(r"(?:র|এর) (?:পরে?|পূর্বে|শেষে)(?= |,)")  # after, before, at the end of
# The note's own words. Between two marks, they show that the marks are no pair.
_NOT_QUOTED = re.compile(rf"(?:were|was) {verbs.english('editors')}|শব্দ\S* পরিবর্তে|^ ?শব্দ")


class ChangedWords(NamedTuple):
    old: str | None
    new: str | None
    old_alternatives: list[str]


class NoteText(NamedTuple):
    text: str
    outside: str  # as long as the text, with its quotations hidden
    sure: bool  # whether every quotation mark found its partner

    @classmethod
    def of(cls, text: str) -> "NoteText":
        if "‘" in text and is_bengali(text) and not DOUBLE_QUOTE.search(text):
            text = text.replace("‘", "“").replace("’", "”")  # in English they may be apostrophes
        if not (marks := list(DOUBLE_QUOTE.finditer(text))):
            return cls(text, text, sure=True)
        spans = _nested(marks) or _in_turn(text, marks)
        pieces, done = [], 0
        for start, end in spans or (found.span() for found in _WELL_QUOTED.finditer(text)):
            pieces += [text[done:start], _HIDDEN * (end - start)]
            done = end
        return cls(text, "".join(pieces) + text[done:], sure=bool(spans))

    def quotes(self, offset: int) -> bool:
        return self.sure and self.outside[offset] == _HIDDEN


def _nested(marks: list[re.Match[str]]) -> list[tuple[int, int]]:
    """The outermost quotations, if all the marks are curly and face the right way."""
    spans, depth, start = [], 0, 0
    for mark in marks:
        if mark[0] in _OPENING:
            if not depth:
                start = mark.start()
            depth += 1
        elif mark[0] in ('"', "''") or not depth:
            return []
        else:
            depth -= 1
            if not depth:
                spans.append((start, mark.end()))
    return [] if depth else spans


def _in_turn(text: str, marks: list[re.Match[str]]) -> list[tuple[int, int]]:
    """Each mark with the next, whichever way they face."""
    if len(marks) % 2:
        return []
    pairs = list(zip(marks[::2], marks[1::2], strict=True))
    if any(_NOT_QUOTED.search(text[left.end() : right.start()]) for left, right in pairs):
        return []
    return [(left.start(), right.end()) for left, right in pairs]


def changed_words(
    note: NoteText, action: Action, start: int, verb: int, end: int, bengali: bool
) -> list[ChangedWords]:
    """The words of the change told from `start` to `end`; several pairs for "respectively"."""
    told = None
    if note.sure and action not in ("renumbered", "repealed") and _OPERAND.search(note.outside):
        if bengali:
            told = _in_bengali(note, action, start, end)
        else:
            told = _in_english(note, action, start, verb, end)
    return told or [ChangedWords(None, None, [])]


def _words_of(note: NoteText, operand: re.Match[str]) -> str | None:
    if operand["sign"]:
        return operand["sign"]
    quoted = note.text[operand.start() : operand.end()]
    left = 2 if quoted[0] in "‘’'`" else 1
    right = 2 if quoted[-1] in "‘’'`" else 1
    words = quoted[left:-right].strip()
    called_words = "শব্দ" in note.outside[operand.end() : operand.end() + 40]
    return None if not words or (_NAMES_A_THING.fullmatch(words) and not called_words) else words


def _is_whole(words: str, description: str) -> bool:
    """In `the semi-colon and the word “and”`, the quotation is only a part of what was changed."""
    return all(
        any(sign in words for sign in signs)
        for name, signs in _NAMED_SIGNS
        if name.search(description)
    )


def _side(note: NoteText, start: int, end: int) -> list[list[str]]:
    """The words quoted on one side of an English verb. Those joined by "or" stand together."""
    outside = note.outside
    if place := _PLACE.search(outside, start, end):
        end = place.start()
    if not _DESCRIBES.fullmatch(outside, start, end):
        return []
    groups: list[list[str]] = []
    done = start
    for operand in _OPERAND.finditer(outside, start, end):
        if (words := _words_of(note, operand)) is None:
            return []
        if groups and " or " in outside[done : operand.start()]:
            groups[-1].append(words)
        else:
            groups.append([words])
        done = operand.end()
    whole = _is_whole("".join(word for group in groups for word in group), outside[start:end])
    return groups if whole else []


def _pair(old: list[str], new: list[str]) -> ChangedWords:
    return ChangedWords(
        old=old[0] if len(old) == 1 else None,
        new=new[0] if len(new) == 1 else None,
        old_alternatives=old if len(old) > 1 else [],
    )


def _in_english(
    note: NoteText, action: Action, start: int, verb: int, end: int
) -> list[ChangedWords]:
    """`The words “A” were substituted for the words “B”`, `The word “B” was omitted`."""
    outside = note.outside
    subject = _side(note, start, verb)
    if action == "omitted":
        return [_pair([words], []) for words in _listed(note, subject, start, verb)]
    after_verb = outside.find(" ", verb, end)
    replaced = _side(note, after_verb, end) if after_verb > 0 else []
    if action != "substituted" and " for " not in outside[verb : verb + 18]:
        replaced = []
    elif not replaced and (last := _FOR_AT_THE_END.search(outside, verb, end)):
        replaced = _side(note, *last.span(1))  # `Substituted by Act X, for “B”`
    if outside.startswith("replaced by", verb) or outside.startswith("substituted by the w", verb):
        return []  # the subject is the old text here, or it may be
    if len(subject) == len(replaced) > 1 and "respectively" in outside:
        return [_pair(old, new) for old, new in zip(replaced, subject, strict=True)]
    old = replaced[0] if len(replaced) == 1 else []
    new = subject[0] if len(subject) == 1 else []
    return [_pair(old, new)]


def _listed(note: NoteText, side: list[list[str]], start: int, end: int) -> list[str]:
    """`The words “A” and “B”` are two omissions. `The comma (,) and word “A”` may be one."""
    if len(side) > 1 and "(" in note.outside[start:end]:
        return []
    return [words for group in side for words in group]


def _in_bengali(note: NoteText, action: Action, start: int, end: int) -> list[ChangedWords]:
    """`“A” শব্দ “B” শব্দের পরিবর্তে ... প্রতিস্থাপিত`. The words before পরিবর্তে are the old ones."""
    outside = note.outside
    operands = list(_OPERAND.finditer(outside, start, end))
    if not operands or _OF_A_PROVISION.search(outside, operands[0].end(), end):
        return []
    quoted = []
    for operand, following in zip(operands, [*operands[1:], None], strict=True):
        words = _words_of(note, operand)
        # A sign's name may stand on either side of it, so only a list of words is held to it.
        description = outside[operand.end() : following.start() if following else end][:40]
        partial = words and len(words) > 2 and not _is_whole(words, description.partition("শব্দ")[0])
        quoted.append([words] if words and not partial else [])
    link = _INSTEAD.search(outside, start, end)
    if relation := link or _NEXT_TO.search(outside, operands[0].end(), end):
        related = sum(operand.end() <= relation.start() for operand in operands) - 1
        if len(operands) != 2 or related < 0:
            return []
        other = quoted[1 - related]
        if action == "omitted":
            return [] if link else [_pair(other, [])]
        return [_pair(quoted[related] if link else [], other)]
    if len(operands) != 1:
        return []
    return [_pair(quoted[0], []) if action == "omitted" else _pair([], quoted[0])]
