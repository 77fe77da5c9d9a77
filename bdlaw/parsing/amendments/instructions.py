"""The changes that an act orders in the text of other laws.

A provision narrows its subject paragraph by paragraph ("In the X Act,- (a) in section 5,- (i) for
the words ..."), so each instruction is read inside the paragraphs that lead to it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import Instruction, InstructionAction, InstructionPlace, Position, Side
from bdlaw.model.limits import INSTRUCTIONS_IN_A_SECTION
from bdlaw.model.verbs import action_of, orders_in
from bdlaw.parsing.amendments.quoted_words import BLOCK, WORDS, Masked
from bdlaw.parsing.amendments.sentence import new_provision_at, sections_in, unquoted
from bdlaw.parsing.amendments.targets import AmendedLaws, Place, SectionRange, laws_named
from bdlaw.parsing.amendments.word_changes import WordChange, word_changes
from bdlaw.parsing.citations.laws import Mention
from bdlaw.parsing.structure.quotations import amends
from bdlaw.text.folding import either_spelling

# The changes are in a schedule of the amending act, which is not on its page.
_SET_OUT_ELSEWHERE = re.compile(
    r"""
    amendments[ ]set[ ]out[ ]in[ ]the[ ]\w*[ ]?Schedule[^\n]{0,30}[ ]shall[ ]be[ ]made[ ]in
  | তফসিলে[^\n]{0,30}[ ]সংশোধিত[ ]হইবে        # shall be amended as in the schedule
    """,
    re.X,
)
# The quoted paragraphs that follow "shall be substituted, namely:-".
_BLOCK_NEXT = re.compile(f"[^\\n{WORDS}]{{0,40}}\\n({BLOCK}+)")
_AUXILIARY = re.compile("shall|হইবে")
# A sentence with one of these is about some words, or a table, and not about a whole provision.
_SOME_WORDS = re.compile(
    r"""
    শব্দ|চিহ্ন|কমা|কোলন|দাঁ|সংখ্যা                # word, sign, comma, colon, stop, figure
  | টেবিল|সারণ|ছক|এন্ট্রি|ক্রমিক|শিরোনাম|ফুল    # table, entry, serial, heading, full stop
  | \b(?:words?|figures?|comma|colon|stop|table|entr|item|serial|sl\.|heading|paragraph)
    """,
    re.X | re.I,
)
# These change something else than the law's text: rules made under it, or how it is to be read.
_NOT_ITS_TEXT = re.compile(
    r"""
    অধীনে?[ ](?:প্রণীত|প্রতিষ্ঠিত|গঠিত|জার[িী])    # made, set up, formed or issued under
  | as(?<!\was)[ ]if\b
  | modifications?\b
  | in[ ](?:its|their)[ ]application
    """,
    re.X,
)
# A law that is extended to a district with changes keeps its text for the rest of the country.
_ONLY_IN_SOME_PLACE = re.compile(
    r"""
    in[ ](?:its|their)[ ]application[ ]to[^\n]{0,120}(?:be[ ]amended|amendments|modifications)
  | subject[ ]to[ ]the[ ]following[ ](?:amendments|modifications),?[ ](?:apply|extend)[ ]to
  | shall[ ]apply[ ]to[^\n]{0,120}subject[ ]to[ ]the[ ](?:amendments|modifications)
    """,
    re.X,
)
_PARAGRAPH = re.compile(f"[^\\n{BLOCK}]+")
_SCHEDULE_OR_ORDER = re.compile(r"(?i:schedule)|ORDER[ -][IVXL]+\b")
_LABEL = r"\([^()\s]{1,6}\)"
_AS_LABEL = re.compile(rf"shall be \S+ as [\w -]{{0,14}}({_LABEL})")
_RENUMBERS_A_CLAUSE = re.compile(rf"[^\W\d]\S* ({_LABEL})(?:(?! এর )[^()\n]){{1,40}}{_LABEL} হিস")
# The new provision follows on the same line: যথা:-“(গগ) ...”
_INLINE = re.compile(
    r"""[ ,]*(?:namely|যথা)[:ঃ\-–— ]*(?:[“"‘]\n)?([“"‘]*\(?\d*\w{0,4}[).।][^\n]{20,})"""
)
_SIDE = re.compile(
    r"(?P<after>\bafter\b| পরে?[ ,])|(?P<before>\bbefore\b| পূর্বে[ ,])|(?P<end>at the end| শেষে[ ,])"
)
_SIDES: dict[str, Side] = {"after": "after", "before": "before", "end": "end"}
# It does something to quoted words, by a verb that is misspelt. A text made without it is wrong.
_UNKNOWN_VERB = re.compile(f"{WORDS} ?শব্দ[^{WORDS}]{{0,60}} হইবে[;।৷ ]*(?:এবং)?$")
_WHEREVER = re.compile("wherever|যেখানেই")
_ENDS_IN_PROVISION = re.compile(
    either_spelling(
        r"""
        (?:
            [\d)]\S{0,4}                     # a number or a label
          | তাংশ\S*|ব্যাখ্যা\S*|ল|অধ্যায়       # proviso, explanation, schedule, chapter
          | সারণ\S+|ছক\S*                    # table
          | [A-Za-z]                         # any English word
          | এন্ট্রি\S*|বিধান\S*                 # entry, provision
        )[ ,]*$
        """
    ),
    re.X,
)
_LONGEST_SHARED_TAIL = 400  # characters


@dataclass(frozen=True)
class _AmendedPlace:
    law: Mention | None
    place: Place
    is_other_text: bool = False


def read_instructions(act: Act) -> list[Instruction]:
    if any(_ONLY_IN_SOME_PLACE.search(section.text, 0, 600) for section in act.sections[:3]):
        return []
    laws = AmendedLaws(act)
    return [
        instruction
        for section in act.sections
        if section.status == "active" and (act.amending or amends(section.text))
        for instruction in islice(
            _AmendingSection(section, laws).instructions(), INSTRUCTIONS_IN_A_SECTION
        )
    ]


class _AmendingSection:
    def __init__(self, section: Section, laws: AmendedLaws) -> None:
        self._section = section
        self._laws = laws
        self._masked = Masked.of(section)
        self._text, self._outside = section.text, self._masked.outside
        self._headed = Place().narrowed(section.heading or "")
        self._mentions = [m for m in laws_named(section, self._outside) if not laws.is_own(m)]

    def instructions(self) -> Iterator[Instruction]:
        section, outside = self._section, self._outside
        opening = outside.partition("\n")[0]
        top = _AmendedPlace(self._laws.implied(section, opening), Place())
        # Where the innermost clause that each paragraph opens ends, by the paragraph's start.
        ends = {outside.rfind("\n", 0, c.offset) + 1: c.end for c in section.all_clauses()}
        # The subject that each open clause gives to those inside it, and where that clause ends.
        leading: list[tuple[int, _AmendedPlace]] = [(len(outside) + 1, top)]
        for paragraph in _PARAGRAPH.finditer(outside):
            start, end = paragraph.span()
            while leading[-1][0] <= start:
                leading.pop()
            subject = leading[-1][1]
            verbs = orders_in(outside, start, end)
            for verb in verbs:
                # Else each of a long paragraph's many instructions would hold a copy of it.
                is_far_from_end = end - verb.end() > _LONGEST_SHARED_TAIL
                stop = verb.end() if is_far_from_end and verb is not verbs[-1] else end
                subject, found = self._change(subject, start, verb, stop)
                yield from found
                start = verb.end()
            if start == paragraph.start():
                subject = self._narrowed(subject, start, end)
                if subject.place.kind is None and self._quotes_a_schedule(start, end):
                    subject = replace(subject, place=Place("schedule"))
                if subject.law and _UNKNOWN_VERB.search(paragraph[0]) and not subject.is_other_text:
                    unread = self._instruction(subject.law, subject.place, "amended", start, end)
                    if subject.place.kind == "section":
                        yield from _of_words(unread, subject.place, WordChange(None, None))
                if subject.law and _SET_OUT_ELSEWHERE.search(paragraph[0]):
                    yield self._instruction(subject.law, Place(), "amended", start, end)
            if paragraph.start() in ends or not paragraph.start():
                leading.append((ends.get(paragraph.start(), len(outside) + 1), subject))

    def _narrowed(self, subject: _AmendedPlace, start: int, end: int) -> _AmendedPlace:
        words = self._outside[start:end]
        if _NOT_ITS_TEXT.search(words):
            return replace(subject, is_other_text=True)
        named = [mention for mention in self._mentions if start <= mention.start < end]
        if named and not subject.place.kind:
            # The heading is sometimes repeated in the text, with the law's number alone.
            titled = [mention for mention in named if not mention.law or mention.law.words]
            law = titled[0] if titled else subject.law or named[0]
            self._laws.take(law)
            subject = replace(subject, law=law)
        for mention in named:  # so that "Finance Order" or "Scheduled" in a title names no place
            left, right = mention.start - start, mention.end - start
            words = words[:left] + " " * (right - left) + words[right:]
        place = subject.place.narrowed(words)
        # "ধারা ৫ এর উপ-ধারা (২) ব্যতীত সর্বত্র" spares section 5, unless the heading is about that.
        if self._headed.sections and place.excepted == (self._headed.sections[0].first,):
            place = self._headed
        return replace(subject, place=place)

    def _change(
        self, subject: _AmendedPlace, start: int, verb: re.Match[str], words_end: int
    ) -> tuple[_AmendedPlace, list[Instruction]]:
        """The instructions of one verb, and the subject that the next words go on with."""
        outside, end = self._outside, verb.start()
        action = action_of(verb[1])
        in_english = verb[0].isascii()
        middle = new_provision_at(outside, start, end, in_english)
        pairs = word_changes(self._masked, action, start, end, in_english)
        if any(pair.lead for pair in pairs[1:]):  # each may name a place of its own
            middle = outside.index(WORDS, start)
        subject = self._narrowed(subject, start, middle)
        law, place = subject.law, subject.place
        if law is None or subject.is_other_text:
            return subject, []

        block = _BLOCK_NEXT.match(outside, verb.end())
        if block and (action in ("omitted", "renumbered") or _AUXILIARY.search(block[0])):
            block = None
        if block and not any(pair.old for pair in pairs):
            pairs = []  # what is quoted is only the new provision's number, or where it goes
        whole = not pairs and not _SOME_WORDS.search(outside, start, end)
        if place.kind is None:
            inserts_block = bool(block) and action in ("inserted", "added")
            implied = self._implied_place(start, middle, end, pairs, inserts_block)
            if implied is None:
                return subject, []
            place = implied
            if self._quotes_a_schedule(start, end):
                pairs = []  # what is quoted is the schedule's name
        if (
            whole
            and action == "omitted"
            and not _ENDS_IN_PROVISION.search(outside, max(start, end - 40), end)
        ):
            return subject, []  # বিলুপ্ত is also said of a body that is dissolved

        if whole and not block and action not in ("omitted", "renumbered"):
            block = _INLINE.match(self._text, verb.end())
        given = self._text[block.start(1) : block.end(1)] if block else None
        stop = block.end() if block else words_end
        template = self._instruction(law, place, action, start, stop)
        template.whole = whole and not place.in_heading and action != "renumbered"
        if block or action == "renumbered":
            template.position = _beside(place, outside[start:end], outside[end:words_end], action)
        gives_provision = whole and action in ("inserted", "added", "substituted")
        if gives_provision and place.kind != "schedule":
            described = outside[middle:end]
            if found := self._new_provisions(template, law, place, described, given):
                return subject, found
        pairs = pairs or [WordChange(None, unquoted(given) if given else None)]
        found = []
        for at, pair in enumerate(pairs[:INSTRUCTIONS_IN_A_SECTION]):
            if at and pair.lead != pairs[at - 1].lead and place.kind == "section":
                place = place.narrowed(pair.lead)
                template = replace(template, place=_place_name(place), clause=place.clause)
                subject = replace(subject, place=place)
            found += islice(
                _of_words(template, place, pair), INSTRUCTIONS_IN_A_SECTION - len(found)
            )
        return subject, found

    def _new_provisions(
        self, template: Instruction, law: Mention, place: Place, described: str, block: str | None
    ) -> list[Instruction]:
        """The schedule or the sections that are given. For a clause, the template is set to it."""
        new = Place().narrowed(described)
        if new.kind == "schedule" and template.action != "substituted":
            return [self._instruction(law, new, template.action, template.offset, template.end)]
        inner = replace(place, kind="section").narrowed(described)
        is_inner = inner.steps != place.steps or bool(place.steps) or place.in_heading
        if not is_inner and (found := self._whole_sections(template, place, new, block)):
            return found
        if template.action != "substituted":
            template.clause = inner.clause if inner.steps != place.steps else None
            template.whole = template.clause is not None
        return []

    def _implied_place(
        self, start: int, middle: int, end: int, pairs: list[WordChange], inserts_block: bool
    ) -> Place | None:
        """For a sentence that names no place in its own voice. None if nothing tells."""
        if self._quotes_a_schedule(start, end):
            return Place("schedule")
        headed = self._headed
        is_new_section = inserts_block and headed.kind != "schedule"
        if headed.kind and len(headed.sections) < 2 and not is_new_section:
            return headed.narrowed(self._outside[start:middle])
        if pairs and pairs[0].old and _WHEREVER.search(self._outside, start, end):
            return Place("throughout")
        return Place() if inserts_block else None

    def _quotes_a_schedule(self, start: int, end: int) -> bool:
        """Some drafters put the name of the place in quotation marks, which hide it."""
        return bool(_SCHEDULE_OR_ORDER.search(self._text, start, end))

    def _instruction(
        self, law: Mention, place: Place, action: InstructionAction, start: int, end: int
    ) -> Instruction:
        return Instruction(
            start,
            end - start,
            by_section=self._section.key,
            action=action,
            act_id=law.act_id,
            law=law.law,
            place=_place_name(place),
            clause=place.clause,
            excepted=list(place.excepted) or None,
        )

    def _whole_sections(
        self, template: Instruction, old: Place, new: Place, block: str | None
    ) -> list[Instruction]:
        """Sections that are inserted or replaced, each with its own part of the quotation."""
        replaces_sections = template.action == "substituted" and old.kind == "section"
        replaced = old.sections if replaces_sections else ()
        named = new.sections if new.kind == "section" else ()
        texts = sections_in(block or "")
        if named and not any(last for _, last in named):
            as_named = sections_in(block or "", [first for first, _ in named])
            if len(named) == len(texts) == len(as_named) + 1 > 1:  # one is misprinted: ২১৬ for ২১ঙ
                named = tuple(map(SectionRange, texts))
            else:
                texts = as_named
        given = [SectionRange(key) for key in texts]
        if named and not texts.keys() >= {first for first, _ in named}:
            given = list(named)
        if replaced and not named and replaced[0].first not in texts:
            given = []
        found = [
            replace(
                template,
                action="inserted" if replaced and cited not in replaced else template.action,
                place="section",
                section=cited.first,
                through=cited.last,
                new_words=texts.get(cited.first),
            )
            for cited in dict.fromkeys([*replaced, *given])
        ]
        if len(found) == 1 and block and not found[0].new_words:
            found[0].new_words = unquoted(block)
        if any(cited.last for cited in replaced):
            for instruction in found:
                instruction.action = template.action
        if old.kind == "division" and template.action == "substituted":
            found.append(replace(template, section=old.sections[0].first))
        return found


def _place_name(place: Place) -> InstructionPlace:
    return "heading" if place.in_heading and not place.also_text else place.kind or "act"


def _of_words(template: Instruction, place: Place, change: WordChange) -> Iterator[Instruction]:
    position = change.position or template.position
    if place.also_text:
        position = replace(position or Position(), also_heading=True)
    sections: Sequence[tuple[str | None, str | None]] = place.sections or [(None, None)]
    for first, last in sections:
        yield replace(
            template,
            section=first,
            through=last,
            old_words=change.old,
            new_words=change.new,
            position=position,
        )


def _beside(place: Place, words: str, after: str, action: InstructionAction) -> Position | None:
    """The provision that a new one is put next to, or that is renumbered."""
    if action == "renumbered":
        return _renumbering(place, words, after)
    if action not in ("inserted", "added"):
        return None
    said = [found.lastgroup for found in _SIDE.finditer(words)]
    side = _SIDES[said[-1] or ""] if said else None
    return Position(side, clause=place.clause)


def _renumbering(place: Place, words: str, after: str) -> Position | None:
    """English gives the new label after the verb. Bengali gives it before, as the place's last."""
    if english := _AS_LABEL.match(after):
        return Position(clause=place.clause, words=english[1])
    within, bracket, last = (place.clause or "").rpartition("(")
    if not bracket:
        return None
    old = _RENUMBERS_A_CLAUSE.search(words)
    return Position(clause=within + old[1] if old else None, words=bracket + last)
