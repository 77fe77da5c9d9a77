"""Which law, and which part of it, an amending or repealing provision is about."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import InstructionPlace
from bdlaw.parsing.citations.grammar import STRICT
from bdlaw.parsing.citations.laws import Mention, find_laws
from bdlaw.parsing.citations.provisions import SectionCitation, find_citations, one_list
from bdlaw.parsing.citations.references import with_links
from bdlaw.parsing.citations.vocabulary import SUB
from bdlaw.text.folding import either_spelling
from bdlaw.text.numbers import designator, integer, section_key

SAID_LAW = re.compile(
    r"(?:উক্ত|[Ss]aid|same) ?(?:আইন|অাইন|অধ্যাদেশ|আদেশ|Act|Ord|Code|Regulation)", re.I
)

EXCEPT = either_spelling(r"(?:\b[Ee]xcept|other[ ]than|ব্যত[ীি]ত|ব্যতিরেকে|ছাড়া)")

_LABEL = r"\([^()\s]{1,6}\)"
_ORDINALS = {
    either_spelling(words): place
    for place, words in enumerate(("first|প্রথম", "second|দ্বিতীয়", "third|তৃতীয়", "fourth|চতুর্থ"), 1)
}
# The site's "দফা খ)" and "উপ-ধারা ৪" have lost brackets.
_BARE_LABEL = re.compile(r"(দফা|উপ-?ধারা) ([ক-হ]{1,2}(?=\))|\d{1,2})\)?(?= )")
_CLAUSE = re.compile(
    rf"""
    (?:
        (?P<subsection>{SUB}(?:section|article|ধারা|অনুচ্ছেদ))
      | (?P<subclause>{SUB}(?:clause|দফা))
      | (?P<clause>দফা|clause)
    )
    s?[ ]?(?P<labels>(?:{_LABEL})+(?:{STRICT.words.joiner}{_LABEL})*)
  | (?:(?P<ordinal>{"|".join(_ORDINALS)})[ ])?(?P<annex>শর্তাংশ|proviso|ব্যাখ্যা|explanation)
    (?:[ -]?\(?(?P<number>\d|(?-i:[IV]{{1,3}}\b)))?
  | (?:ক্রমিক[ ](?:নং|নম্বর)|(?:serial|sl\.?)[ ]no\.?)[- ]{{0,2}}\(?(?P<row>\d\w{{0,3}})
    """,
    re.X | re.I,
)
_ATTACHED = re.compile(rf"(?: ?{_LABEL})+")  # "section 44(3)" has no word for its clause
_OPENING = 24  # further on in a paragraph about a section, a schedule is only mentioned
_LIST_GOES_ON = re.compile(rf"(?:,|(?<![a-z]){STRICT.words.joiner}) (?:in )?$")
_ONLY_JOINS = re.compile(r",? (?:(?:and|ও|এবং) )?")  # "clause (d) and clause (e)"
_DEPTH = {"subsection": 0, "clause": 1, "subclause": 2}
_NAMED_PLACES: dict[InstructionPlace, re.Pattern[str]] = {
    "schedule": re.compile(
        r"""
        (?i:\bschedules?\b|\bappendix)|ত[ফপ][সশ][িী]ল
      | \b(?:ORDER|Order)[ -][IVXL]+[A-Z]?\b(?![ ]of[ ]\d)    # Orders and rules stand in schedules
      | \b(?i:rules?)[ ]\d
        """,
        re.X,
    ),
    "preamble": re.compile(r"(?i)preamble|প্রস্তাবনা"),
    "title": re.compile(r"(?i)long title|(?:পূর্ণাঙ্গ|দীর্ঘ|পূর্ণ) শিরোনাম"),
}
_THROUGHOUT = re.compile("(?i)throughout|সর্বত্র")
_HEADING = re.compile(r"(?i)marginal (?:head|note)|উপান্ত[- ]?ট[িী]কা|উপ-?শিরোনাম")
_ITS_TEXT = re.compile("বিধানে")
_WITH_THE_TEXT = re.compile("সহ")
_DIVISION = re.compile(
    either_spelling(
        r"""
        (?:(?P<chapter>[Cc]hapter|CHAPTER|অধ্যায়)|Part|PART)
        [ -](?:[IVXL]+|\d+)[A-Zক-হ]?(?!\w)               # Chapter IVA
      | (?<!\S)\S{1,20}[ ](?P<chapter_after>অধ্যায়)       # চতুর্থ অধ্যায়, the fourth chapter
        """
    ),
    re.X,
)
_PROVISION = r"(?i:sub-?[ ]?|উপ-?[ ]?)?(?i:sections?|articles?|clauses?|ধারা|অনুচ্ছেদ|দফা)"
_PROVISIONS = rf"""
    {_PROVISION}
    (?:
        ,?[ ]?(?:{_LABEL}|\d[\w-]*+)
      | ,?[ ](?:{_PROVISION}|and|or|to|of|ও|এবং|বা|এর|হইতে)(?=[ ])
    ){{1,40}}
"""
_EXCEPTION = re.compile(
    rf"{EXCEPT}(?<=[a-z])[ ](?:in[ ])?{_PROVISIONS}|{_PROVISIONS},?[ ](?![a-z]){EXCEPT}", re.X
)
_OF_THIS_LAW = re.compile(r"এই (?:আইন|অধ্যাদেশ)\S{0,3}(?: এর)? $")  # "of this Act"
# The site drops spaces, and the citation patterns want a word to start where "section" does.
_RUN_TOGETHER = re.compile("র(?<=এর)(?=section|Article)|\u200c|\u200d")
# What is made, done or tried under a law, or under some of its sections, is not the law.
_UNDER_IT = re.compile(
    either_spelling(
        r"""
        [\]), ]*(?:এর|ের|র)?[ ]?
        (?:(?:\(?\d\S{0,6}|\(\S{1,4}\),?|ও|এবং|বা|এর|এ|তে|হইতে|\S{0,4}ধারা\S*|section)[ ]){0,40}
        (?:অধীন|দ্বারা|আওতা|ক্ষমতাবলে|অনুযা|অনুসারে|বর্ণিত|উল্লিখিত)
        """
    ),
    re.X,
)
_UNDER_IN_ENGLISH = re.compile(
    r"""
    (?:under|by|contained[ ]in|pursuance[ ]of|purposes?[ ]of)[ ]
    (?:sections?[ ](?:\d\w*,?[ ]|and[ ]|or[ ]|to[ ]){1,20}of[ ])?(?:the[ ])?\[?$
    """,
    re.X,
)
_IN_SPITE_OF_IT = re.compile(r"[\]), ]*(?:এ|তে) (?:যাহা|ভিন্ন)")  # "notwithstanding"


def is_the_subject(text: str, law: Mention) -> bool:
    """Whether it is the law itself that a sentence repeals or revives."""
    if _UNDER_IT.match(text, law.end):
        return "বিধান" in text[law.end : law.end + 120]
    return not (
        _IN_SPITE_OF_IT.match(text, law.end)
        or _UNDER_IN_ENGLISH.search(text, law.start - 120, law.start)
    )


def laws_named(section: Section, outside: str) -> list[Mention]:
    """The laws that a section names in its own voice. `outside` has its quotations hidden."""
    links = [
        reference
        for reference in section.references
        if reference.via == "link" and outside[reference.offset] == section.text[reference.offset]
    ]
    return with_links(find_laws(outside), links)


class AmendedLaws:
    """Follows an act from section to section, since most say only "the said Act"."""

    def __init__(self, act: Act) -> None:
        self._act = act
        self._by_number: dict[tuple[int | None, int | None], Mention] = {}
        self._last: Mention | None = None

    def take(self, mention: Mention) -> None:
        self._last = mention
        if mention.law and mention.law.number:
            self._by_number.setdefault((mention.law.number, mention.law.year), mention)

    def implied(self, section: Section, opening: str) -> Mention | None:
        """The law of a section that does not name one in full. Its heading may have the number."""
        said = self._last if SAID_LAW.search(opening) else None
        headed = next(iter(find_laws(section.heading or "")), None)
        if headed is None or headed.law is None or not headed.law.number:
            return said or headed
        number, year = headed.law.number, headed.law.year
        if known := self._by_number.get((number, year)):
            return known
        if said and said.law:
            # A heading that differs in just its number, or just its year, is mistyped.
            same_year = year == (said.law.year or said.law.title_year)
            if same_year or number == said.law.number:
                return said
        return headed

    def is_own(self, mention: Mention) -> bool:
        act, law = self._act, mention.law
        if law and law.number:
            return (law.kind, law.number, law.year) == (act.kind, act.number, act.year)
        return mention.act_id == act.act_id


class SectionRange(NamedTuple):
    first: str
    last: str | None = None


@dataclass(frozen=True)
class Place:
    kind: InstructionPlace | None = None
    sections: tuple[SectionRange, ...] = ()
    steps: tuple[tuple[int, str], ...] = ()  # the depth and labels of each clause on the way down
    in_heading: bool = False
    also_text: bool = False  # besides the heading
    excepted: tuple[str, ...] = ()  # the sections that a change throughout the act spares

    @property
    def clause(self) -> str | None:
        return "".join(label for _, label in self.steps).strip() or None

    def narrowed(self, words: str) -> "Place":
        """The place that these words name, read inside this one."""
        words = _RUN_TOGETHER.sub(" ", words)
        if exception := _EXCEPTION.search(words):
            return self.narrowed(_EXCEPTION.sub("", words))._sparing(exception[0])
        place = self
        if self.kind != "schedule":
            place = self._named(words)
        if place.kind != "section":
            return place
        if len(place.sections) > 1 and len(_CLAUSE.findall(words)) > 1:
            return replace(place, steps=())  # each section may have a clause of its own
        steps = sorted(_steps(words), key=lambda step: step[0])
        kept = [step for step in place.steps if not steps or step[0] < steps[0][0]]
        heading, is_text = _HEADING.search(words), bool(steps or _ITS_TEXT.search(words))
        return replace(
            place,
            steps=(*kept, *dict(steps).items()),
            in_heading=bool(heading) or (place.in_heading and not is_text),
            also_text=bool(heading and (is_text or _WITH_THE_TEXT.match(words, heading.end()))),
        )

    def _sparing(self, exception: str) -> "Place":
        spared = Place()._named(exception).sections
        if self.kind not in (None, "throughout") or not spared:
            return self
        return Place("throughout", excepted=tuple(key for each in spared for key in each if key))

    def _named(self, words: str) -> "Place":
        cited = [
            citation
            for citation in find_citations(words)
            if not _OF_THIS_LAW.search(words, citation.start - 20, citation.start)
            # Inside a section, অনুচ্ছেদ is a paragraph.
            and not (self.sections and citation.bengali and citation.term == "article")
        ]
        cited = _joined_to_the_first(words, cited)
        if kind := self._kind_named_first(words, cited):
            return Place(kind)
        if cited:
            sections: list[SectionRange] = []
            numbers = one_list(words, cited)
            for number in numbers:
                if number.ends_range and sections:
                    sections[-1] = SectionRange(sections[-1].first, section_key(number.number))
                else:
                    sections.append(SectionRange(section_key(number.number)))
            attached = _ATTACHED.search(words, numbers[0].start, numbers[0].end)
            steps = ((0, attached[0].replace(" ", "")),) if attached and not numbers[1:] else ()
            return Place("section", tuple(dict.fromkeys(sections)), steps)
        if self.sections and self.kind == "section":
            return self
        if division := _DIVISION.search(words):
            level = "chapter" if division["chapter"] or division["chapter_after"] else "part"
            return Place("division", (SectionRange(f"{level}/{designator(division[0])}"),))
        return Place("throughout", excepted=self.excepted) if _THROUGHOUT.search(words) else self

    def _kind_named_first(
        self, words: str, cited: list[SectionCitation]
    ) -> InstructionPlace | None:
        """A schedule, the preamble or the title, if the words name it before any section."""
        for kind, pattern in _NAMED_PLACES.items():
            named = pattern.search(words)
            is_own = named and _OF_THIS_LAW.search(words, named.start() - 20, named.start())
            if named and not is_own and (not self.sections or named.start() < _OPENING):
                is_paragraph = cited and kind == "schedule" and cited[0].term == "article"
                if not cited or named.start() < cited[0].start or is_paragraph:
                    return kind
        return None


def _joined_to_the_first(words: str, cited: list[SectionCitation]) -> list[SectionCitation]:
    """A citation that is not joined to the first stands in words that have lost their marks."""
    for at in range(1, len(cited)):
        between = words[cited[at - 1].end : cited[at].start]
        if cited[at].term != cited[0].term or not _LIST_GOES_ON.search(between):
            return cited[:at]
    return cited


def _steps(words: str) -> list[tuple[int, str]]:
    steps: list[tuple[int, str]] = []
    words, done = _BARE_LABEL.sub(r"\1 (\2)", words), 0
    for found in _CLAUSE.finditer(words):
        between, done = words[done : found.start()], found.end()
        if found["annex"]:
            is_proviso = found["annex"].lower() in ("শর্তাংশ", "proviso")
            steps.append((3, f" {'proviso' if is_proviso else 'explanation'}{_which(found)}"))
        elif found["row"]:
            steps.append((4, f" row {section_key(found['row'])}"))
        else:
            depth = next(depth for name, depth in _DEPTH.items() if found[name])
            is_listed = steps and steps[-1][0] == depth and _ONLY_JOINS.fullmatch(between)
            steps.append((depth, (steps.pop()[1] + between if is_listed else "") + found["labels"]))
    return steps


def _which(annex: re.Match[str]) -> str:
    """` 2` for the second proviso, or for Explanation II."""
    if annex["number"]:
        return f" {integer(annex['number'])}"
    said = (annex["ordinal"] or "").lower()
    return next((f" {n}" for words, n in _ORDINALS.items() if re.fullmatch(words, said)), "")
