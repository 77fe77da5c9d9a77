"""The quotations of a text, and whether it gives one as the words of a provision."""

import re
from dataclasses import dataclass
from enum import IntEnum

from bdlaw.parsing.citations.typed.in_text import SENTENCE_END, just_before
from bdlaw.text.folding import LETTER, either_spelling

_QUOTED = re.compile(
    rf"""
    # Marks of the same kind may stand inside, around a defined term.
      “ (?P<curled> (?: [^“”] | “[^“”]{{1,80}}” ){{1,4000}}+ ) ”
    | (?<![{LETTER}\d])
      " (?P<straight> (?: [^"] | (?<=[ (\["])"[^"]{{1,80}}(?<![ ])" ){{1,4000}}+ ) "
    | (?<![{LETTER}\d]) [‘'] (?P<single> (?: [^‘’'\n] | [’'](?=[a-z]) ){{1,4000}}+ ) [’']
    | « (?P<angled> [^«»]{{1,4000}}+ ) »
    | ^ > [ ]?+ (?![“"‘']) (?P<block> .{{1,4000}} )
    | (?: \b(?:reads|runs|reproduced|quoted) (?:[ ](?:as[ ]follows|as[ ]under|thus|below))?
        | নিম্নরূপ ) [ ]?[:ঃ]-? \s (?![“"‘'>]) (?P<unmarked> .{{1,4000}} )
    """,
    re.X | re.M,
)
_SAYS = either_spelling(
    r"""
    (?: \b(?:provid|stat|declar|stipulat|mandat|requir|defin|prescrib|guarante|specifi)(?:es|ed|ing)
      | \b(?:say|read|run|lay|enact|put|speak|allow|permit|command|direct|confer|protect)(?:s|ing)
      | \b(?:reproduced|quoted|punishes|in[ ](?:these|the[ ]following)[ ](?:words|terms)) \b
      | বলা[ ](?:হয়েছে|হইয়াছে|আছে|হয়) | বলছে | (?:উল্লেখ|বিধান|বর্ণিত|লেখা)[ ](?:আছে|রয়েছে|রহিয়াছে|করা)
      | নিম্নরূপ | ভাষায়
    )
    """
)
_SOMEONE_SPEAKS = re.compile(
    r"""
    \b (?: said | told | held | observed | remarked | wrote | deposed | argued | called | described
         | submit(?:s|ted) | contend(?:s|ed) | alleg(?:es|ed|ing) | termed | lordships?
         | (?:[Hh]e|[Ss]he|[Tt]hey|[Cc]ourt|Division|witness|FIR|notice|order|letter|clause)
           [ ] (?:\w+ly[ ])? (?:says?|stat(?:es|ed)|reads?) ) \b
    | \b (?: accused | victim | informant | complainant | petitioner ) [ ] (?:has[ ])? stat
    | জবানবন্দিতে | এজাহারে | নোটিশে | রায\u09bcে | প্রতিবেদনে
    | বলেন | বলেছেন | জানান | বলিয়াছেন | লেখেন | মন্তব্য | আখ্যা
    """,
    re.X,
)
_PROVISION_SAYS = re.compile(
    rf"""
    (?: [^.।\n]{{0,50}}?
      | [^.।\n]{{0,120}} [.।] \s (?:It|(?:The|This|That)[ ](?:section|article|provision)|এতে|সেখানে)
        [^.।\n]{{0,30}}?
    )
    {_SAYS} [^.।\n]{{0,70}} \s? >? [ ]?
    """,
    re.X,
)
_ONLY_A_PAUSE = re.compile(
    either_spelling(r"(?:[ ](?:অনুযায়ী|অনুসারে|মতে))?[ ,:|–—-]*(?:(?<=[:-])\n>?[ ]?)?")
)
_THEN_ITS_SOURCE = re.compile(
    rf"[.,।]? (?: [ ]?(?:[(\[-]|{_SAYS}) | \s?>?[ ]?(?:[–—]|--) ) [ ]? (?:[Ss]ee[ ])?", re.X
)
_THE_WORDS = re.compile(r"\b(?:words?|expression|phrase) $")
_USED_IN = re.compile(r",? (?:(?:as )?(?:used|occurring|appearing|found) )?in ")
_SOMETHING_UNDER = re.compile(
    r"\w (?:under|u/s) (?:the )?$"
)  # "the notice under section 138 reads"
_FIRST_PERSON = re.compile(r"(?:I|We|You|My|আমি|আমরা|আমার|আমাকে|আপনি)[ ']")
_AN_ARTICLE = re.compile(r"\bthat (?:an?|the|any|every) $")
_ENDS_THERE = re.compile(r"[.।]?(?:\n|$| [|(A-Z])")
_FARTHEST = 1200  # characters, from a citation to a quotation that may be of it


class Link(IntEnum):
    """How surely a text gives a quotation as the words of a provision."""

    NONE = 0
    NEARBY = 1
    SAME_SENTENCE = 2
    STATED = 3
    LITERAL = 4  # "the word “shall” in section 5"


@dataclass(frozen=True)
class QuotationInText:
    start: int  # with its marks
    end: int
    words: str
    is_whole_rule: bool  # by the writer's "that a" before it, or by its own Bengali full stop


def quotations_in(text: str) -> list[QuotationInText]:
    found = []
    for quoted in _QUOTED.finditer(text):
        kind = quoted.lastgroup or ""
        start = quoted.start(kind) if kind == "unmarked" else quoted.start()
        words = quoted[kind]
        is_whole_rule = bool(just_before(_AN_ARTICLE, text, start)) or words.endswith("।")
        found.append(QuotationInText(start, quoted.end(), words, is_whole_rule))
    return found


def link_between(text: str, quotation: QuotationInText, start: int, end: int) -> Link:
    """For the citation at that place."""
    is_after = start >= quotation.end
    gap = text[quotation.end : start] if is_after else text[end : quotation.start]
    if not (is_after or end <= quotation.start) or len(gap) > _FARTHEST:
        return Link.NONE
    leading = SENTENCE_END.split(text[max(0, quotation.start - 200) : quotation.start].rstrip())[-1]
    trailing = re.split(r"[.।\n]", text[quotation.end : quotation.end + 40])[0]
    is_spoken = _SOMEONE_SPEAKS.search(f"{leading} {trailing}") or _FIRST_PERSON.match(
        quotation.words
    )
    if is_after:
        if _USED_IN.fullmatch(gap) and _THE_WORDS.search(f"{leading} "):
            return Link.LITERAL
        if _THEN_ITS_SOURCE.fullmatch(gap) and not is_spoken:
            return Link.STATED
    elif not (_SOMEONE_SPEAKS.search(gap) or just_before(_SOMETHING_UNDER, text, start)):
        if _THE_WORDS.search(gap) and re.match(r" (?:uses|has|contains) ", gap):
            return Link.LITERAL
        is_all_that_follows = _ONLY_A_PAUSE.fullmatch(gap) and _ENDS_THERE.match(
            text, quotation.end
        )
        if _PROVISION_SAYS.fullmatch(gap) or (is_all_that_follows and not is_spoken):
            return Link.STATED
    if is_spoken:
        return Link.NONE
    return Link.NEARBY if SENTENCE_END.search(gap) else Link.SAME_SENTENCE
