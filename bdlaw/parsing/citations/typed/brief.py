"""Pairs each provision that running text cites with its law. Nothing is looked up yet."""

import re
from bisect import bisect_left
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import pairwise

from bdlaw.parsing.citations.grammar import LOOSE
from bdlaw.parsing.citations.typed.doubts import Doubts
from bdlaw.parsing.citations.typed.laws_in_brief import KnownNames, LawInText, just_before, laws_in
from bdlaw.parsing.citations.typed.one_citation import TypedCitation, readings
from bdlaw.parsing.citations.typed.provisions_in_brief import ProvisionInText, Unread, provisions_in
from bdlaw.text.folding import LETTER

# What may stand between a provision and its law, as in "section 302 (murder) of the Penal Code".
_PROVISION_THEN_LAW = re.compile(
    r"""
    [ ,]*
    (?: \( [^()]{0,60} \) [ ] )?                # a remark in brackets
    (?: (?:and|or) [ ] \d+ [ ] )?               # the rest of a list, which is reported apart
    (?: (?:of|in) [ ] (?:chapter|part) [ ] \w+ [ ] )?
    (?P<link> (?:of|in|to|under) [ ] )?
    (?: the [ ] )?
    """,
    re.X | re.I,
)
# Likewise in "the Penal Code, under section 302".
_LAW_THEN_PROVISION = re.compile(
    r"""
    (?: \.? [ ]? \( [^()]{0,60} \) )?           # a remark in brackets
    [ .,:()'’s–—-]*
    (?: (?:এর|র|[Aa]t|[Uu]nder|[Ii]n|[Ii]ts) [ ] )?
    """,
    re.X,
)
_SENTENCE_BREAK = re.compile(r"\. [A-Zঅ-হ]")
# Words after a provision that say what it is part of: "of our lease", "of the 2001 Act", "IPC".
_INSTRUMENT_AFTER = re.compile(
    rf"""
      (?: [ ] \( [^()]{{0,60}} \) )? [ ]of[ ] (?!(?:which|it|the[ ]same|course)\b)
    | ,?[ ] [A-Z] \.? [a-z]? \.? [A-Z]          # a short form
    | ,?[ ] (?:[A-Z][a-z]+[ ]){{1,6}} (?:Rules|Regulations|Convention|Covenant|Agreement) \b
    | ,[ ] (?:[{LETTER}]+[ ]){{1,6}} (?:আইন|অধ্যাদেশ|বিধিমালা) (?![{LETTER}])
    """,
    re.X,
)
# And words before it: "ICCPR Article 14", "the Rules, 2020, section 5", "চুক্তির ৭ অনুচ্ছেদ".
_INSTRUMENT_BEFORE = re.compile(
    rf"""
    (?: \b [A-Z]{{3,}} | \b [A-Z][a-z][A-Z]+
      | \b (?:Act|Code|Ordinance|Order|Ain|Law|Statute|Bill|Rules|Regulations?|Policy|Charter
             |Convention|Covenant|Declaration|Treaty|[Aa]greement|[Cc]ontract|[Dd]eed|[Ll]ease)
      | (?: [{LETTER}][ ]আইন | অধ্যাদেশ | আদেশ | কোড | বিধি | বিধান | মালা | চুক্তি | সনদ
          | দলিল | কনভেনশন | পত্র | পিসি
        ) (?:ের|র|টির)?
    )
    (?: ,?[ ]\d{{4}} )? (?: [ -]এর | ['’]s | , )? [ ]$
    """,
    re.X,
)
_BEFORE_BARE_SECTION = re.compile(r"(?:\b(?:and|or|under|with)|,) $")
_KIND_WORD = re.compile(r"\b(?:Act|Code|Ordinance|Constitution)\b")
_RANGE = re.compile(rf"\d ?{LOOSE.words.through} ?\d")
# "sections 3 and 4 of Act A and Act B respectively", with the laws on either side.
_PROVISIONS_THEN_LAWS = re.compile(r"(?:,? \(?respectively\)?,?)? (?:of|in|under) (?:the )?")
_LAWS_THEN_PROVISIONS = re.compile(
    r"[ ,:(]*(?:(?:এর|at|under|in) )?(?:(?:respectively|যথাক্রমে),? )?"
)
_BETWEEN_LAWS = re.compile(r"(?:,|,? (?:and|&|ও|এবং)) (?:of )?(?:the )?")
_RESPECTIVELY = re.compile("respectively|যথাক্রমে")
_RESPECTIVELY_NEXT = re.compile(r",? \(?respectively")
_RESPECTIVELY_BEFORE = re.compile(r"(?:respectively,?(?: (?:under|in|by))?|যথাক্রমে) $")
_MOST_LAWS_IN_A_LIST = 10
_NOT_ONE_EACH = "The text says 'respectively', but does not give one provision for each law."


@dataclass
class CitationInText:
    start: int
    end: int
    cited: TypedCitation
    unread: Unread | None = None
    is_act_assumed: bool = False  # the text does not say of which act the provision is
    is_foreign: bool = False
    names_other_instrument: bool = False  # such as a treaty, or an act that was not recognised
    doubt: str | None = None  # why another law may be meant than the one of that name


def citations_in(
    text: str, known: KnownNames, *, any_case: bool = False, sentence_words: Container[str] = ()
) -> list[CitationInText]:
    """Each provision with its act; and each act that is named without one."""
    laws = laws_in(text, known, any_case)
    pairing = _Pairing(text, laws, provisions_in(text), Doubts(text, laws, sentence_words))
    return sorted(pairing.citations(), key=lambda citation: citation.start)


class _Pairing:
    def __init__(
        self, text: str, laws: list[LawInText], provisions: list[ProvisionInText], doubts: Doubts
    ) -> None:
        self._text, self._laws = text, laws
        self._law_starts = [law.start for law in laws]
        self._provisions = [p for p in provisions if not self._is_in_a_name(p)]
        self._provision_starts = [provision.start for provision in self._provisions]
        self._doubts = doubts
        self._paired: set[int] = set()  # the starts of the laws that have a provision
        self._other_instrument_at = -1  # where the text last cited something that is no act

    def citations(self) -> list[CitationInText]:
        found = []
        for provision in self._provisions:
            if respective := self._respective_citations(provision):
                found += respective
            elif citation := self._citation(provision):
                found.append(citation)
        for law in self._laws:
            if law.name and law.start not in self._paired:
                alone = CitationInText(law.start, law.end, TypedCitation(law.name))
                found.append(self._of_law(alone, law))
        return found

    def _of_law(self, citation: CitationInText, law: LawInText) -> CitationInText:
        return replace(
            citation,
            cited=replace(citation.cited, name=law.name or ""),
            is_foreign=law.is_foreign,
            doubt=citation.doubt or self._doubts.about(law, citation.start),
        )

    def _respective_citations(self, provision: ProvisionInText) -> list[CitationInText]:
        """One for each law of "sections 3 and 4 of Act A and Act B respectively"."""
        numbers = provision.cited.provisions
        laws = self._listed_laws(provision) if len(numbers) > 1 else []
        if len(laws) < 2:
            return []
        start, end = min(provision.start, laws[0].start), max(provision.end, laws[-1].end)
        if not (
            _RESPECTIVELY.search(self._text, start, end)
            or _RESPECTIVELY_NEXT.match(self._text, end)
            or just_before(_RESPECTIVELY_BEFORE, self._text, start)
        ):
            return []
        self._paired.update(law.start for law in laws)
        if len(numbers) != len(laws) or _RANGE.search(self._text, provision.start, provision.end):
            unpaired = CitationInText(start, end, TypedCitation(""), doubt=_NOT_ONE_EACH)
            return [self._of_law(unpaired, law) for law in laws]
        citations = []
        for number, law in zip(numbers, laws, strict=True):
            cited = replace(provision.cited, provisions=[number])
            citations.append(self._of_law(CitationInText(start, end, cited), law))
        return citations

    def _listed_laws(self, provision: ProvisionInText) -> list[LawInText]:
        """The list of laws that stands on one side of the provisions or the other."""
        text, at = self._text, bisect_left(self._law_starts, provision.end)
        laws = self._laws[at : at + _MOST_LAWS_IN_A_LIST]
        if laws and _PROVISIONS_THEN_LAWS.fullmatch(text, provision.end, laws[0].start):
            return self._lists(laws)[0]
        before = self._laws[max(0, at - _MOST_LAWS_IN_A_LIST) : at]
        laws = [law for law in before if law.start not in self._paired]
        if laws and _LAWS_THEN_PROVISIONS.fullmatch(text, laws[-1].end, provision.start):
            return self._lists(laws)[-1]
        return []

    def _lists(self, laws: list[LawInText]) -> list[list[LawInText]]:
        lists = [laws[:1]]
        for before, law in pairwise(laws):
            if not _BETWEEN_LAWS.fullmatch(self._text, before.end, law.start):
                lists.append([])
            lists[-1].append(law)
        return lists

    def _around(self, provision: ProvisionInText) -> tuple[LawInText | None, LawInText | None]:
        """The last law that starts before the provision's end, and the next one."""
        at = bisect_left(self._law_starts, provision.end)
        before = self._laws[at - 1] if at > 0 else None
        after = self._laws[at] if at < len(self._laws) else None
        return before, after

    def _is_in_a_name(self, provision: ProvisionInText) -> bool:
        before, _ = self._around(provision)
        return before is not None and before.start <= provision.start < before.end

    def _citation(self, provision: ProvisionInText) -> CitationInText | None:
        start, end, cited = provision.start, provision.end, provision.cited
        citation = CitationInText(start, end, cited, provision.unread)
        law = self._stated_law(provision)
        if provision.unread and not provision.unread.is_section:
            if law is None or not self._may_be_part_of(law, provision):
                return None
            if sections := self._bare_sections(provision, law):
                cited.provisions, citation.unread = sections, None
        if law:
            self._paired.add(law.start)
            citation.start, citation.end = min(start, law.start), max(end, law.end)
        elif cited.is_order:
            return citation
        elif self._names_other_instrument(provision):
            self._other_instrument_at = start
            citation.names_other_instrument = True
            return citation
        if law is None or law.name is None:
            law = self._last_named(start, said=law)
            citation.is_act_assumed = not cited.is_order
        return self._of_law(citation, law) if law and law.name else citation

    def _stated_law(self, provision: ProvisionInText) -> LawInText | None:
        return self._law_beside(provision) or self._law_of_row(provision)

    def _law_of_row(self, provision: ProvisionInText) -> LawInText | None:
        """The one law in the same row of a table, if the provision has a cell to itself."""
        if not self._text.endswith("| ", 0, provision.start):
            return None
        if self._names_other_instrument(provision):
            return None
        start = self._text.rfind("\n", 0, provision.start) + 1
        end = self._text.find("\n", provision.end)
        first, last = bisect_left(self._law_starts, start), bisect_left(self._law_starts, end)
        return self._laws[first] if last - first == 1 else None

    def _law_beside(self, provision: ProvisionInText) -> LawInText | None:
        """On one side of the provision or the other."""
        text = self._text
        before, after = self._around(provision)
        if before and not self._leads_to(before, provision):
            before = None
        gap = _PROVISION_THEN_LAW.fullmatch(text, provision.end, after.start) if after else None
        if after and gap:
            if gap["link"] == "of ":
                return after
            # In "Penal Code s. 302, CrPC s. 54" each law has the provision that follows it.
            is_taken = self._has_provision_next(after)
            if before and before.start not in self._paired:
                is_closer = gap[0] == " " and text[after.start].isascii()
                return after if is_closer and not is_taken else before
            if not is_taken or (before is None and text[after.start].isascii()):
                return after
        if before and text.startswith(" of ", provision.end):
            return None if _INSTRUMENT_AFTER.match(text, provision.end) else before
        return before

    def _has_provision_next(self, law: LawInText) -> bool:
        at = bisect_left(self._provision_starts, law.end)
        if at == len(self._provisions):
            return False
        following = self._provisions[at]
        if self._text.startswith(" of ", following.end):
            return False
        return self._leads_to(law, following)

    def _leads_to(self, law: LawInText, provision: ProvisionInText) -> bool:
        if not _LAW_THEN_PROVISION.fullmatch(self._text, law.end, provision.start):
            return False
        return not _SENTENCE_BREAK.search(self._text, law.end, provision.start + 1)

    def _may_be_part_of(self, law: LawInText, provision: ProvisionInText) -> bool:
        """A number with no word before it may be anything, unless it is right beside the name."""
        if not self._text[provision.start].isdecimal():
            return True
        if law.start > provision.start:
            return self._text[provision.end : law.start] in (" ", " of ", " of the ")
        return self._text[law.end : provision.start] in (" ", " এর ")

    def _bare_sections(self, provision: ProvisionInText, law: LawInText) -> list[str]:
        """The 27 of "section 164 of the CrPC and 27 of the Evidence Act"."""
        words = self._text[provision.start : provision.end]
        if law.start < provision.start or not words[0].isdecimal():
            return []
        if not just_before(_BEFORE_BARE_SECTION, self._text, provision.start):
            return []
        typed = readings(f"section {words}")[0]
        return [] if typed.name else typed.provisions

    def _names_other_instrument(self, provision: ProvisionInText) -> bool:
        if _INSTRUMENT_AFTER.match(self._text, provision.end):
            return True
        return bool(just_before(_INSTRUMENT_BEFORE, self._text, provision.start))

    def _last_named(self, at: int, said: LawInText | None) -> LawInText | None:
        """The law that a provision is taken to be of. "The Code" does not stand for an Act."""
        kinds = _KIND_WORD.findall(self._text, said.start, said.end) if said else []
        for index in reversed(range(bisect_left(self._law_starts, at))):
            law = self._laws[index]
            if law.start < self._other_instrument_at or self._is_in_an_earlier_row(law, at):
                break
            its_kinds = _KIND_WORD.findall(law.name or "")
            if law.name and (not kinds or not its_kinds or kinds[0] in its_kinds):
                return law
        return None

    def _is_in_an_earlier_row(self, law: LawInText, at: int) -> bool:
        """In a table with a column of laws, one row's law says nothing about the next row."""
        its_line = self._text.rfind("\n", 0, law.start) + 1
        return self._text.startswith("|", its_line) and self._text.find("\n", law.end, at) >= 0
