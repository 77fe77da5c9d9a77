"""Decides whose section each citation means. When that is not clear, it is nobody's."""

from bisect import bisect_right
from enum import Enum, auto
from itertools import pairwise

from bdlaw.model.act import Act, Notice, Section
from bdlaw.model.passage import Law, Passage
from bdlaw.parsing.citations import connectives as words
from bdlaw.parsing.citations.laws import BENGALI_CONSTITUTION, ENGLISH_CONSTITUTION, Mention
from bdlaw.parsing.citations.provisions import SectionCitation
from bdlaw.parsing.structure.clauses import outermost
from bdlaw.parsing.structure.quotations import amends, covers, inside_quote_marks, leads_in
from bdlaw.text.numbers import SectionIndex

_MOST_EARLIER_LAWS = 12
_LONGEST_LIST = 5000  # characters


class Whose(Enum):
    THIS_ACT = auto()
    UNKNOWN = auto()  # some other law's, or unclear
    UNSTATED = auto()


Owner = Mention | Whose


def same_law(one: Mention, other: Mention) -> bool:
    if one.act_id and other.act_id:
        return one.act_id == other.act_id
    a, b = one.law, other.law
    if one is other or not (a and b):
        return one is other
    if a.number and b.number:
        return (a.kind, a.number, a.year) == (b.kind, b.number, b.year)
    known_by_name = a.title_end is None and b.title_end is None
    return known_by_name and a.words is not None and a.words == b.words


def _is_other(owner: Owner) -> bool:
    return owner is not Whose.THIS_ACT and owner is not Whose.UNSTATED


def _is_called(noun: str, mention: Mention) -> bool:
    """Whether "the said Code" or "the said Ordinance" can mean this law."""
    law = mention.law
    if law is None or not noun.isascii():
        return True
    if noun == "Code":
        return "Code" in (law.words or "Code")[-40:]
    return law.kind == noun.lower()


class Owners:
    """The owners of the citations in one passage."""

    def __init__(
        self,
        act: Act,
        own_sections: SectionIndex,
        passage: Passage,
        mentions: list[Mention],
        said: dict[str, Mention],
        about_foreign_text: bool,
    ) -> None:
        """`said` has the laws that the act has so far defined as "the said Act" and the like.

        `about_foreign_text` is for a note whose marker stands where numbers are another law's.
        """
        self.about_foreign_text = about_foreign_text
        self.act, self.own_sections = act, own_sections
        self.passage, self.text = passage, passage.text
        self.mentions, self.said = mentions, said
        self.ends = [mention.end for mention in mentions]
        self.quotations = passage.quotations if isinstance(passage, Section) else []
        self.tables = outermost([*passage.tables]) if mentions and passage.tables else []
        self.amending = not isinstance(passage, Notice) and (
            act.amending or (amends(self.text) and bool(words.GIVES_WORDS.search(self.text)))
        )
        self.of_the_same: set[int] = set()  # where the citations of "the same Code" start

    def of(self, citations: list[SectionCitation]) -> list[Owner]:
        owners = [self._stated(citation) for citation in citations]
        self._share_backwards(citations, owners)
        self._share_forwards(citations, owners)
        doubt_until = -1
        for index, citation in enumerate(citations):
            if owners[index] is Whose.UNSTATED:
                own = citation.start > doubt_until and self._may_be_own(citation)
                owners[index] = Whose.THIS_ACT if own else Whose.UNKNOWN
            elif owners[index] is Whose.THIS_ACT:
                if self._may_be_quoted(citation):
                    owners[index] = Whose.UNKNOWN
            elif citation.end > doubt_until:
                doubt_until = self._reach_of_doubt(citation.end)
        return owners

    def _share_backwards(self, citations: list[SectionCitation], owners: list[Owner]) -> None:
        """In English, the law at the end of a list is that of all its members."""
        for index in range(len(citations) - 2, -1, -1):
            one, following, later = citations[index], citations[index + 1], owners[index + 1]
            if owners[index] is not Whose.UNSTATED or one.bengali or later is Whose.UNSTATED:
                continue
            if words.LIST_GOES_ON.fullmatch(self.text, one.end, following.start):
                owners[index] = later
            elif _is_other(later) and words.LIST_MAY_GO_ON.fullmatch(
                self.text, one.end, following.start
            ):
                # Between a law's sections and more "of the same Code", the text has not left it.
                nearest = reversed(owners[max(0, index - _MOST_EARLIER_LAWS) : index])
                earlier = next((owner for owner in nearest if owner is not Whose.UNSTATED), None)
                enclosed = (
                    following.start in self.of_the_same
                    and isinstance(earlier, Mention)
                    and isinstance(later, Mention)
                    and same_law(earlier, later)
                )
                owners[index] = later if enclosed else Whose.UNKNOWN
            if owners[index] is later and following.start in self.of_the_same:
                self.of_the_same.add(one.start)

    def _share_forwards(self, citations: list[SectionCitation], owners: list[Owner]) -> None:
        """In Bengali, or after "namely", the law at the head of a list is that of all of it."""
        for index, (one, following) in enumerate(pairwise(citations)):
            if owners[index + 1] is not Whose.UNSTATED or owners[index] is Whose.UNSTATED:
                continue
            if one.announced_by and not one.bengali:
                if words.LIST_GOES_ON.fullmatch(self.text, one.end, following.start):
                    owners[index + 1], following.announced_by = owners[index], one.announced_by
            elif self.act.language == "bn" and words.BENGALI_LIST_GOES_ON.fullmatch(
                self.text, one.end, following.start
            ):
                owners[index + 1] = owners[index]

    def _may_be_quoted(self, citation: SectionCitation) -> bool:
        """In words that are put into another law, "this Act" is that law. The source often loses
        the quotation marks, so all but the first line of an amending provision may be such."""
        if covers(self.quotations, citation.start):
            return True
        if not (self.amending and amends(self.text)):
            return False
        first_line = self.text.find("\n", 0, citation.start) < 0
        return not first_line or inside_quote_marks(self.text, citation.start)

    def _reach_of_doubt(self, offset: int) -> int:
        """After another law's section, a bare number may be that law's too."""
        end = self.text.find("\n", offset)
        if end > 0 and leads_in(self.text, end):
            following = words.NEXT_SUBSECTION.search(self.text, end)
            end = following.start() if following else -1
        return len(self.text) if end < 0 else end

    def _stated(self, citation: SectionCitation) -> Owner:
        places = [(citation.start, citation.end)]
        if citation.announced_by:
            places.append(citation.announced_by)
        for start, end in places:
            owner = Whose.UNSTATED if citation.bengali else self._named_after(citation, end)
            if owner is Whose.UNSTATED:
                owner = self._named_before(citation, start)
            if owner is not Whose.UNSTATED:
                return owner
        return Whose.UNSTATED

    def _mention_at(self, offset: int) -> Mention | None:
        following = bisect_right(self.ends, offset)
        found = following < len(self.ends) and self.mentions[following].reach <= offset
        return self.mentions[following] if found else None

    def _named_after(self, citation: SectionCitation, end: int) -> Owner:
        text = self.text
        if not (of := words.OF.match(text, end)):
            # "section 5, Regulation VII of 1822": in the oldest laws a comma does for "of".
            named = self._mention_at(end + 2) if text.startswith(", ", end) else None
            if named and named.law and named.law.words is None and named.law.kind == "regulation":
                return named
            slip = words.OR_THE.match(text, end)
            doubtful = (
                (slip and self._mention_at(slip.end()))
                or words.THEREOF.match(text, end)
                or words.OTHER_PARTS_OF.match(text, end)
            )
            return Whose.UNKNOWN if doubtful else Whose.UNSTATED
        at = of.end()
        if words.THIS_LAW.match(text, at):
            return Whose.THIS_ACT
        if said := words.SAID_LAW.match(text, at):
            # "the said Act No. V of 1861" and "the said Code of Civil Procedure" say which.
            named = self._mention_at(said.start("noun"))
            if named and named.start <= said.start("noun"):
                return named
            return self._the_said(said["word"], said["noun"], citation)
        if named := self._mention_at(at):
            return named
        if words.CONSTITUTION.match(text, at):
            return self._constitution(ENGLISH_CONSTITUTION)
        return Whose.UNKNOWN if words.SOME_LAW.match(text, at) else Whose.UNSTATED

    def _named_before(self, citation: SectionCitation, start: int) -> Owner:
        text = self.text
        before = bisect_right(self.ends, start)
        if before and start - self.ends[before - 1] < 200:
            owner = self._follows_name(self.mentions[before - 1], citation, start)
            if owner is not Whose.UNSTATED:
                return owner
        floor = max(0, start - 48)
        if words.LAW_EXCEPT.search(text, floor, start):
            return Whose.UNKNOWN
        if words.THIS_LAW_BEFORE.search(text, floor, start):
            return Whose.THIS_ACT
        if said := words.SAID_LAW_BEFORE.search(text, floor, start):
            return self._the_said(said["word"], said["noun"], citation)
        if other := words.SOME_LAW_BEFORE.search(text, floor, start):
            named = other[0].startswith("সংবিধান") and citation.term == "article"
            return self._constitution(BENGALI_CONSTITUTION) if named else Whose.UNKNOWN
        return Whose.UNSTATED

    def _follows_name(self, mention: Mention, citation: SectionCitation, start: int) -> Owner:
        """Whose a citation is that comes soon after a law's name."""
        text = self.text
        if words.WITHIN.fullmatch(text, mention.end, start) and words.IN_THE.search(
            text, mention.start - 12, mention.start
        ):
            return mention
        if its := words.ITS.fullmatch(text, mention.end, start):
            # In a section, "the X Act, section 5 shall apply" may go on about either law.
            sure = its["genitive"] or citation.bengali or isinstance(self.passage, Notice)
            return mention if sure else Whose.UNKNOWN
        if excepted := words.EXCEPT.fullmatch(text, mention.end, start):
            return mention if excepted["bracket"] else Whose.UNKNOWN
        if text[mention.end : start].strip() == "(":
            return mention if words.EXCEPT_IN_BENGALI.match(text, citation.end) else Whose.UNKNOWN
        return Whose.UNSTATED

    def _constitution(self, title: str) -> Owner:
        if self.act.kind == "constitution":
            return Whose.THIS_ACT
        # Before 1972, "the Constitution" is Pakistan's.
        recent = (self.act.year or 0) > 1972
        return Mention(0, 0, 0, Law(words=title, kind="constitution")) if recent else Whose.UNKNOWN

    def _the_said(self, word: str, noun: str, citation: SectionCitation) -> Owner:
        """The one law that was defined so, or named earlier in this passage."""
        before = bisect_right(self.ends, citation.start)
        if before > _MOST_EARLIER_LAWS or covers(self.quotations, citation.start):
            return Whose.UNKNOWN
        candidates = [self.said[noun]] if noun in self.said else []
        candidates += [
            mention
            for mention in self.mentions[:before]
            if _is_called(noun, mention)
            and not covers(self.quotations, mention.start)
            and not inside_quote_marks(self.text, mention.start)
        ]
        agreed = candidates and all(same_law(candidates[0], other) for other in candidates)
        if not agreed or candidates[0].act_id == self.act.act_id:
            return Whose.UNKNOWN
        if word == "same":
            self.of_the_same.add(citation.start)
        return candidates[0]

    def _may_be_own(self, citation: SectionCitation) -> bool:
        text, start = self.text, citation.start
        if citation.term != self.act.section_term or self.amending:
            return False
        if citation.bengali != (self.act.language == "bn"):
            return False
        if isinstance(self.passage, Notice):
            return not (
                self.about_foreign_text
                or inside_quote_marks(text, start)
                or words.BY.search(text, start - 10, start)
                or text.startswith(("বলে", " বলে", " দ্বারা"), citation.end)
            )
        if covers(self.quotations, start) or covers(self.tables, start):
            return False
        if words.EDITORS_BY.search(text, start - 16, start):
            return False
        return not self._mostly_missing(citation) and not self._listed(start)

    def _mostly_missing(self, citation: SectionCitation) -> bool:
        """A list is another law's if this act lacks most of its numbers."""
        numbers = citation.numbers
        if len(numbers) <= 2:
            return False
        missing = sum(not self.own_sections.find(cited.number) for cited in numbers)
        return missing * 2 > len(numbers)

    def _listed(self, offset: int) -> bool:
        """Whether it is in a list that opens with "the following sections of the X Act:-"."""
        floor = max(0, offset - _LONGEST_LIST)
        opens = self.text.rfind("following ", floor, offset)
        if opens < 0 or not words.FOLLOWING_SECTIONS_OF.match(self.text, opens):
            before = bisect_right(self.ends, offset)
            opens = self.ends[before - 1] if before else -1
            if opens < floor or not words.INTRODUCES_LIST.match(self.text, opens):
                return False
        return not words.NEXT_SUBSECTION.search(self.text, opens, offset)
