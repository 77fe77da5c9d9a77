"""Decides whose section each citation means. When that is not clear, it is nobody's."""

import re
from bisect import bisect_right
from enum import Enum, auto
from itertools import pairwise

from bdlaw.model.act import Act, Cited, Law, Notice, Passage, Reference, Section
from bdlaw.model.numbers import SectionIndex
from bdlaw.parsing.citations import Citation, find_citations
from bdlaw.parsing.clauses import outermost
from bdlaw.parsing.laws import BENGALI_CONSTITUTION, ENGLISH_CONSTITUTION, Mention, find_laws
from bdlaw.parsing.quotations import amends, covers, inside_quote_marks, leads_in


class Whose(Enum):
    THIS_ACT = auto()
    UNKNOWN = auto()  # some other law's, or unclear
    UNSTATED = auto()


Owner = Mention | Whose

_LAW = "Act|Ordinance|Order|Code|Regulation|Constitution|আইন|অধ্যাদেশ|আদেশ|সংবিধান"
_PART = (
    r"(?:sub-? ?sections?|(?:sub-)?clauses?|provisos?|paragraphs?|উপ-? ?ধারা|(?:উপ-)?দফা|\(\w{1,5}\))"
)
_SCHEDULE = r"(?:the )?(?:\w+ )?(?:[Ss]chedules?|Chapters?|Parts?|Table)(?: [IVXL\d]+[A-Z]?)?"
_MARKS = r"(?:\[[* ]{1,12}\] ?|\[ ?){0,3}+"  # the editors' brackets

# English names the law after the number.
_OF = re.compile(
    rf"(?:[\], ]|\(?(?:both |all )?inclusive\)?|respectively|as the case may be|{_PART}"
    rf"|(?:and|or|of|read with),? (?:{_SCHEDULE}|{_PART})){{0,14}}?"
    rf"(?:of|to(?= the)) {_MARKS}(?:[Tt]he\]? )?{_MARKS}"
    r"(?![Ss]chedule \w+ of|Chapter|Part )"
)
_THIS = re.compile(rf"(?:this|the present) \[?(?:{_LAW}|Chapter|Part)")
_SAID = re.compile(rf"(?:said|that|same|aforesaid) \[?({_LAW})")
_SOME_LAW = re.compile(rf"[A-Z\d“\"অ-হ]|(?:[\w-]+ ){{1,3}}(?:{_LAW}|[Ll]aw|Convention|Schedule)")
_THEREOF = re.compile(r",? (?:thereof|ibid)")
_CHAIN = re.compile(
    rf"(?:[\[\],;*. ]|and|or|to|of|the|read with|as the case may be|{_PART}){{0,40}}+"
)
_LOOSE_CHAIN = re.compile(rf"(?! by )(?:[\[\],; ]|and|or|of|under|in|by|the|{_PART}){{0,40}}+")

# Bengali names it before, as does "the X Act, 1974, section 3".
_ALIAS = r"(?:অতঃপর|অত:পর|অতপর|hereinafter)"
_ITS = re.compile(
    rf"[\]),”’ ]{{0,5}}(?:\(?{_ALIAS}[^\n]{{0,70}}?(?:উল্লিখিত|অভিহিত|উল্লেখিত|\))[), ]{{0,3}})?"
    r"(?P<genitive>[- ]{0,2}(?:এর|ের|র|এ))?[ ,\[]{0,3}(?:যথাক্রমে,? )?"
)
_GENITIVE = r"(?:ের|র|[\], -]{1,3}এর),? \[?(?:যথাক্রমে,? )?$"
_THIS_BEFORE = re.compile(rf"(?<!\S)এই? (?:{_LAW}|অধ্যা..?|ভাগ|পরিচ্ছেদ){_GENITIVE}")
_SAID_BEFORE = re.compile(rf"(?:উক্ত|ঐ|সেই) ?({_LAW}){_GENITIVE}")
_SOME_LAW_BEFORE = re.compile(
    rf"(?:{_LAW}|বিধি|মালা|তফসিল|তপশিল|কনভেনশন|চুক্তি|সনদ|কোড|উহা|সংবিধি|স্মারক|[A-Za-z]|\d{{4}}\)?){_GENITIVE}"
)
_BENGALI_CHAIN = re.compile(
    rf"(?:[\[\],; -]|এর|ের|র|এবং|ও|বা|অথবা|কিংবা|হইতে|তে|এ|and|or|ক্ষেত্রমত|{_PART}){{0,40}}+"
)
_DEFINES = re.compile(rf"[\]), (]{{0,6}}{_ALIAS}[^\n]{{0,50}}?(?:উক্ত|said) ({_LAW})")
_BY = re.compile(r"\b(?:by|vide|[Ss]ee) (?:the )?$")
_GIVES_WORDS = re.compile("namely|the (?:words?|figures?)|যথা|শব্দ")
_EDITORIAL = re.compile(r"(?:mitted|epealed|nserted|ep\.) by $")
_NEXT_SUBSECTION = re.compile(r"\n\[?\(\d")
_INTRODUCES_LIST = re.compile(r"[\], ]{0,3}(?:এর|namely)[^\n]{0,30}[:ঃ\-–—] ?\n")
_SECTIONS_OF = re.compile(r"following (?:sections|provisions) of")


class ReferenceFinder:
    """Marks the passages of one act, in page order, since "the said Act" carries over."""

    def __init__(self, act: Act) -> None:
        self._act = act
        self._sections = SectionIndex((s.key, s.number) for s in act.sections)
        self._said: dict[str, Mention] = {}

    def mark(self, passage: Passage) -> list[Mention]:
        """Add the references found in the words to the site's links. Returns the laws named."""
        text = passage.text
        mentions = _with_links(find_laws(text), passage.references)
        if mentions and isinstance(passage, Section):
            self._note_aliases(passage, mentions)
        found = [_name(mention) for mention in mentions if mention.act_id is None]
        if citations := find_citations(text):
            owners = _Owners(self._act, passage, mentions, self._said).of(citations)
            for citation, owner in zip(citations, owners, strict=True):
                found += self._numbers(citation, owner)
        if found:
            passage.references = sorted(passage.references + found, key=lambda r: r.offset)
        return mentions

    def _note_aliases(self, section: Section, mentions: list[Mention]) -> None:
        # A section that opens with another law's name ends what "the said Act" meant.
        if mentions[0].reach < 12 and mentions[0].act_id != self._act.act_id:
            self._said = {noun: m for noun, m in self._said.items() if _same(m, mentions[0])}
        for mention in mentions:
            alias = _DEFINES.match(section.text, mention.end)
            if alias and not covers(section.quotations, mention.start):
                self._said[alias[1]] = mention

    def _numbers(self, citation: Citation, owner: Owner) -> list[Reference]:
        references = []
        for index, cited in enumerate(citation.numbers):
            after = citation.numbers[index + 1 : index + 2]
            through = after[0].number if after and after[0].ends_range else None
            act_id = key = left = None
            if isinstance(owner, Mention):
                owner.section = owner.section or cited.number
                act_id, left = (
                    owner.act_id,
                    Cited(owner.law, cited.number, through),
                )
            elif owner is Whose.THIS_ACT and (key := self._sections.find(cited.number)):
                act_id = self._act.act_id
                left = Cited(section=cited.number, through=through) if through else None
            length = cited.end - cited.start
            references.append(Reference(cited.start, length, act_id, key, "number", left))
        return references


def _name(mention: Mention) -> Reference:
    length = mention.end - mention.start
    return Reference(mention.start, length, None, None, "name", Cited(mention.law))


def _with_links(mentions: list[Mention], links: list[Reference]) -> list[Mention]:
    """Give each mention the site's link that lies in it. A link in none is a mention too."""
    if not links:
        return mentions
    unread = []
    for link in links:
        at = bisect_right(mentions, link.end - 3, key=lambda mention: mention.end)
        if at < len(mentions) and mentions[at].start < link.end:
            mention = mentions[at]
            # The site links a title even where it is only the start of a longer one.
            if ((mention.law and mention.law.title_end) or 0) <= link.end:
                mention.act_id, mention.reach = link.act_id, min(mention.reach, link.offset)
        else:
            unread.append(Mention(link.offset, link.end, link.offset, None, link.act_id))
    return sorted(mentions + unread, key=lambda mention: mention.end) if unread else mentions


def _same(one: Mention, other: Mention) -> bool:
    if one.act_id and other.act_id:
        return one.act_id == other.act_id
    a, b = one.law, other.law
    return one is other or bool(
        a and b and a.number and (a.kind, a.number, a.year) == (b.kind, b.number, b.year)
    )


class _Owners:
    """The owners of the citations in one passage."""

    def __init__(
        self, act: Act, passage: Passage, mentions: list[Mention], said: dict[str, Mention]
    ) -> None:
        self.act, self.passage, self.text = act, passage, passage.text
        self.mentions, self.said = mentions, said
        self.ends = [mention.end for mention in mentions]
        self.quotations = passage.quotations if isinstance(passage, Section) else []
        self.tables = outermost([*passage.tables]) if mentions and passage.tables else []
        self.amending = not isinstance(passage, Notice) and (
            act.amending or (amends(self.text) and bool(_GIVES_WORDS.search(self.text)))
        )

    def of(self, citations: list[Citation]) -> list[Owner]:
        owners = [self._stated(citation) for citation in citations]
        pairs = list(enumerate(pairwise(citations)))
        for index, (one, following) in reversed(pairs):
            if owners[index] is Whose.UNSTATED and not one.bengali:
                if _CHAIN.fullmatch(self.text, one.end, following.start):
                    owners[index] = owners[index + 1]
                elif _is_other(owners[index + 1]) and _LOOSE_CHAIN.fullmatch(
                    self.text, one.end, following.start
                ):
                    owners[index] = Whose.UNKNOWN
        for index, (one, following) in pairs if self.act.language == "bn" else ():
            if owners[index + 1] is Whose.UNSTATED and _BENGALI_CHAIN.fullmatch(
                self.text, one.end, following.start
            ):
                owners[index + 1] = owners[index]
        doubt_until = -1
        for index, citation in enumerate(citations):
            if owners[index] is Whose.UNSTATED:
                own = citation.start > doubt_until and self._may_be_own(citation)
                owners[index] = Whose.THIS_ACT if own else Whose.UNKNOWN
            elif owners[index] is Whose.THIS_ACT:
                if covers(self.quotations, citation.start):
                    owners[index] = Whose.UNKNOWN
            elif citation.end > doubt_until:
                doubt_until = self._reach_of_doubt(citation.end)
        return owners

    def _reach_of_doubt(self, offset: int) -> int:
        """After another law's section, a bare number may be that law's too."""
        end = self.text.find("\n", offset)
        if end > 0 and leads_in(self.text, end):
            following = _NEXT_SUBSECTION.search(self.text, end)
            end = following.start() if following else -1
        return len(self.text) if end < 0 else end

    def _stated(self, citation: Citation) -> Owner:
        owner = Whose.UNSTATED if citation.bengali else self._named_after(citation)
        return self._named_before(citation) if owner is Whose.UNSTATED else owner

    def _named_after(self, citation: Citation) -> Owner:
        if _THEREOF.match(self.text, citation.end):
            return Whose.UNKNOWN
        if not (of := _OF.match(self.text, citation.end)):
            return Whose.UNSTATED
        at = of.end()
        if _THIS.match(self.text, at):
            return Whose.THIS_ACT
        if said := _SAID.match(self.text, at):
            return self._the_said(said[1], citation)
        following = bisect_right(self.ends, at)
        if following < len(self.ends) and self.mentions[following].reach <= at:
            return self.mentions[following]
        if re.match(r"Constitution(?! of| \()", self.text[at : at + 16]):
            return self._constitution(ENGLISH_CONSTITUTION)
        return Whose.UNKNOWN if _SOME_LAW.match(self.text, at) else Whose.UNSTATED

    def _named_before(self, citation: Citation) -> Owner:
        text, start = self.text, citation.start
        if before := bisect_right(self.ends, start):
            mention = self.mentions[before - 1]
            if its := _ITS.fullmatch(text, mention.end, start):
                # In a section, "the X Act, section 5 shall apply" may go on about either law.
                sure = its["genitive"] or citation.bengali or isinstance(self.passage, Notice)
                return mention if sure else Whose.UNKNOWN
        floor = max(0, start - 36)
        if "র" not in text[floor:start]:
            return Whose.UNSTATED
        if _THIS_BEFORE.search(text, floor, start):
            return Whose.THIS_ACT
        if said := _SAID_BEFORE.search(text, floor, start):
            return self._the_said(said[1], citation)
        if other := _SOME_LAW_BEFORE.search(text, floor, start):
            named = other[0].startswith("সংবিধান") and citation.term == "article"
            return self._constitution(BENGALI_CONSTITUTION) if named else Whose.UNKNOWN
        return Whose.UNSTATED

    def _constitution(self, title: str) -> Owner:
        if self.act.kind == "constitution":
            return Whose.THIS_ACT
        # Before 1972, "the Constitution" is Pakistan's.
        recent = (self.act.year or 0) > 1972
        return Mention(0, 0, 0, Law(words=title, kind="constitution")) if recent else Whose.UNKNOWN

    def _the_said(self, noun: str, citation: Citation) -> Owner:
        """The one law that was defined so, or named earlier in this passage."""
        before = bisect_right(self.ends, citation.start)
        if before > 12 or covers(self.quotations, citation.start):
            return Whose.UNKNOWN
        candidates = [self.said[noun]] if noun in self.said else []
        candidates += [
            mention
            for mention in self.mentions[:before]
            if not covers(self.quotations, mention.start)
            and not inside_quote_marks(self.text, mention.start)
        ]
        agreed = candidates and all(_same(candidates[0], other) for other in candidates)
        if not agreed or candidates[0].act_id == self.act.act_id:
            return Whose.UNKNOWN
        return candidates[0]

    def _may_be_own(self, citation: Citation) -> bool:
        text, start = self.text, citation.start
        if citation.term != self.act.section_term or self.amending:
            return False
        if citation.bengali != (self.act.language == "bn"):
            return False
        if isinstance(self.passage, Notice):
            return not (
                inside_quote_marks(text, start)
                or _BY.search(text, max(0, start - 10), start)
                or text.startswith(("বলে", " বলে", " দ্বারা"), citation.end)
            )
        if covers(self.quotations, start) or covers(self.tables, start):
            return False
        return not _EDITORIAL.search(text, max(0, start - 16), start) and not self._listed(start)

    def _listed(self, offset: int) -> bool:
        """Whether it is in a list that opens with "the following sections of the X Act:-"."""
        if not (before := bisect_right(self.ends, offset)):
            return False
        end = self.ends[before - 1]
        introduced = _INTRODUCES_LIST.match(self.text, end) or _SECTIONS_OF.search(
            self.text, max(0, self.mentions[before - 1].reach - 30), self.mentions[before - 1].start
        )
        near = offset - end < 5000
        return bool(introduced) and near and not _NEXT_SUBSECTION.search(self.text, end, offset)


def _is_other(owner: Owner) -> bool:
    return owner is not Whose.THIS_ACT and owner is not Whose.UNSTATED
