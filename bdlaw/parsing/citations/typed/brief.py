"""Pairs each provision that running text cites with its law. Nothing is looked up yet."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from bdlaw.parsing.citations.grammar import LOOSE
from bdlaw.parsing.citations.typed import other_instruments
from bdlaw.parsing.citations.typed.doubts import Doubt, Doubts
from bdlaw.parsing.citations.typed.in_text import KnownNames, LawInText, just_before
from bdlaw.parsing.citations.typed.last_named import LastNamed
from bdlaw.parsing.citations.typed.laws_in_brief import laws_in
from bdlaw.parsing.citations.typed.one_citation import TypedCitation, readings
from bdlaw.parsing.citations.typed.provisions_in_brief import ProvisionInText, Unread, provisions_in
from bdlaw.text.message import say

# What may stand between a provision and its law, as in "section 302 (murder) of the Penal Code".
_PROVISION_THEN_LAW = re.compile(
    r"""
    (?: ,?[ ] (?: et\.?[ ]?seqq? | ff | etc | onwards? | and[ ](?:the[ ])?following ) \.? )?
    [ ,)–—-]*
    (?: \( [^()]{0,60} \) [ ] )?                # a remark in brackets
    (?: (?:and|or) [ ] \d+ [ ] )?               # the rest of a list, which is reported apart
    (?: (?:of|in) [ ] (?:chapter|part) [ ] \w+ [ ] )?
    (?P<link> (?:of|in|to|under) [ ] )?
    (?: (?: the | our | Bangladesh['’]s | the[ ]country['’]s ) [ ]
        (?(link) (?: (?-i:[a-z]+-[a-z]+|[a-z]+(?:ed|al|ent|ing|ian|ous)|said|aforesaid|erstwhile
                     |new|old|then|former) (?<!proposed) [ ] ){0,2} )    # "century-old"
    )?
    """,
    re.X | re.I,
)
# Likewise in "the Penal Code, under section 302".
_LAW_THEN_PROVISION = re.compile(
    r"""
    (?: \.? [ ]? \( [^()]{0,120} \) )?          # a remark in brackets
    [ .,:()'’s–—-]*
    (?: (?:এর|র|[Aa]t|[Uu]nder|[Ii]n|[Ii]ts) [ ] )?
    (?: \S+টি [ ] )?                            # "three", before a list of as many
    """,
    re.X,
)
_SENTENCE_BREAK = re.compile(r"\. [A-Zঅ-হ]")
_BEFORE_BARE_SECTION = re.compile(r"(?:\b(?:and|or|under|with)|,) $")
_GENITIVE = re.compile(r"(?<=র) |[ -]এর ")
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
_NOT_ONE_EACH = say("The text says 'respectively', but does not give one provision for each law.")


@dataclass
class CitationInText:
    start: int
    end: int
    cited: TypedCitation
    unread: Unread | None = None
    is_act_assumed: bool = False  # the text does not say of which act the provision is
    may_be_of_any_law: bool = False  # nor does it point to one, by a heading or by "thereof"
    is_far_from_its_law: bool = False  # the act that is assumed was named pages before
    is_foreign: bool = False
    names_other_instrument: bool = False  # such as a treaty, or an act that was not recognised
    short_name: str | None = None  # by which the text means the law of that name
    doubt: Doubt | None = None  # why another law may be meant than the one of that name


def citations_in(
    text: str,
    known: KnownNames,
    *,
    any_case: bool = False,
    is_ordinary_word: Callable[[str], bool] = bool,
) -> list[CitationInText]:
    """Each provision with its act; and each act that is named without one."""
    laws = laws_in(text, known, any_case)
    pairing = _Pairing(text, laws, provisions_in(text, laws), Doubts(text, laws, is_ordinary_word))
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
        self._last_named = LastNamed(text, laws)

    def citations(self) -> list[CitationInText]:
        found = []
        for provision in self._provisions:
            if respective := self._respective_citations(provision):
                found += respective
            elif citation := self._citation(provision):
                found.append(citation)
        for law in self._laws:
            if law.name and not law.is_short_name and law.start not in self._paired:
                alone = CitationInText(law.start, law.end, TypedCitation(law.name))
                found.append(self._of_law(alone, law))
        return found

    def _of_law(self, citation: CitationInText, law: LawInText) -> CitationInText:
        return replace(
            citation,
            cited=replace(citation.cited, name=law.name or ""),
            is_foreign=law.is_foreign,
            names_other_instrument=law.is_other,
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
            unpaired = CitationInText(start, end, TypedCitation(""), doubt=Doubt(_NOT_ONE_EACH))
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
        if law is None:
            return self._without_stated_law(citation)
        self._paired.add(law.start)
        citation.start, citation.end = min(start, law.start), max(end, law.end)
        if law.is_short_name:
            citation.short_name = self._text[law.start : law.end]
        if law.name is None and not law.is_other:
            citation.is_act_assumed = not cited.is_order
            said, law = law, self._last_named.of_kind(start, said=law)
            if law and self._last_named.may_be_another(start, said, law):
                citation.doubt = Doubt(say("The act that was named before this code may be meant."))
        if law:
            self._last_named.cites(start, law, cited)
        return self._of_law(citation, law) if law else citation

    def _without_stated_law(self, citation: CitationInText) -> CitationInText | None:
        text, start, end = self._text, citation.start, citation.end
        if citation.cited.is_order:
            return citation
        if other_instruments.is_address(text, start, end):
            return None
        points_back = other_instruments.points_back(text, start, end)
        if other_instruments.is_named_beside(text, start, end) or (
            points_back and self._last_named.is_something_else(start)
        ):
            self._last_named.turns_to_another_instrument(start, citation.cited)
            return replace(citation, names_other_instrument=True)
        if points_back:
            law = self._last_named.of_kind(start)
        else:
            law = self._last_named.for_bare(start, citation.cited)
            citation.may_be_of_any_law = law is None or law.start in self._paired
            if law and self._last_named.is_far_back(start, law, citation.cited):
                citation.is_far_from_its_law = True
        citation.is_act_assumed = True
        return self._of_law(citation, law) if law else citation

    def _stated_law(self, provision: ProvisionInText) -> LawInText | None:
        return self._law_beside(provision) or self._law_of_row(provision)

    def _law_of_row(self, provision: ProvisionInText) -> LawInText | None:
        """The one law in the same row of a table, if the provision has a cell to itself."""
        if not self._text.endswith("| ", 0, provision.start):
            return None
        if other_instruments.is_named_beside(self._text, provision.start, provision.end):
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
            if not is_taken or not _GENITIVE.match(text, after.end):
                return after  # and in "s. 302 Penal Code, s. 54 CrPC" the one before it
        if before and text.startswith(" of ", provision.end):
            return None if other_instruments.is_named_after(text, provision.end) else before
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
