"""The laws that an act repeals, wholly or in part.

A repeal is whole only if the sentence has nothing in it but laws' names and set phrases.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import Instruction
from bdlaw.model.limits import REPEALS_IN_A_SECTION
from bdlaw.model.verbs import any_of, bengali, english
from bdlaw.parsing.amendments.quoted_words import BLOCK, WORDS, Masked
from bdlaw.parsing.amendments.repeal_extent import extent_in, extents, within
from bdlaw.parsing.amendments.targets import SAID_LAW, AmendedLaws, is_the_subject, laws_named
from bdlaw.parsing.citations.laws import Mention, find_laws
from bdlaw.text.folding import either_spelling
from bdlaw.text.titles import bengali_title_start

_ANY_VERB = any_of("drafters", "repealed")
_VERB = re.compile(
    either_spelling(
        rf"""
        \b(?: (?:is|are|in|shall(?:[ ]be)?),?[ ](?:hereby[ ]|stand[ ]){{1,3}}
            | (?:shall[ ]be|stands?)[ ]
        ) {english("drafters", "repealed")}
      | {bengali("drafters", "repealed")}(?:[ ](?:ও|এবং)[ ]\S{{1,12}})?[ ]
        (?:করা[ ]হইলো?|হইল|হইবে|হইয়া[ ]যাইবে|করা[ ]হলো|(?:হইয়াছে[ ])?বলিয়া[ ]গণ্য[ ]হইবে)
        (?![\u0980-\u09e3])
      | রহিতক্রমে(?=[^\n।]{{0,250}}করা[ ]হইল)        # "by repealing it, ... is done"
        """
    ),
    re.X,
)
_ALIAS = re.compile(
    either_spelling(
        r"""
        (?:অত[ঃ:]?পর|এত\S{1,12}পর)[^\n]{0,90}?(?:উ\S{1,4}খিত|অভিহিত)    # hereinafter called
      | hereinafter[^,)\n]{0,70}
        """
    ),
    re.X,
)
_SENTENCE_END = re.compile(r"[;।৷]|হইবে")
_ANOTHER_MATTER = re.compile(r"\band\b|এবং|[;।৷:]")
# Set phrases that neither limit a repeal nor delay it.
_ON_COMMENCEMENT = re.compile(
    either_spelling(
        r"""
        (?:[Oo]n|[Uu]pon|[Ff]rom)[ ]the[ ](?:date[ ]of[ ])?(?:commencement|coming[ ]into[ ]force)
        [ ]of[ ]this[ ]\w+
      | এ[ইর][ ]\S{1,12}[ ](?:কার্যকর|বলব\S{1,12}|প্রবর্ত\S{1,12})(?:[ ]হ\S{1,12})?
        [ ](?:স\S{1,12}[ ]স\S{1,12}|সাথে[ ]সাথে|পর|তারিখ\S*)
      | [Ss]ubject[ ]to[ ]the[ ]provisions[ ]of[ ][^,]+,
        """
    ),
    re.X,
)
# A repeal with one of these waits for an event of its own.
_ON_AN_EVENT = re.compile(
    r"""
    \b(?:[Oo]n|[Uu]pon|[Ff]rom)[ ](?:the|such)\b
  | \b(?:[Ww]hen|[Ii]f|as[ ]soon[ ]as)\b
  | স(?:ঙ্গে|ংগে|াথে)[ ]স                  # as soon as
  | (?:হইবার|হও\S{1,12}র)[ ]পর           # after it has been
  | তারিখ|হইলে                           # date, if
    """,
    re.X,
)
_LIST_FOLLOWS = re.compile(r"following|specified below|নিম্ন")
_LIST_ITEM = re.compile(r"\n\[?(?:\(|\w{1,4}[).।\t])[^\n]*")
_ENDS_ITEM = re.compile(r"[;, \]]*(?:and|এবং|ও)? ?\n")
# Their capitals make "Chapters II and III of the" look like the start of a title.
_NO_PART_OF_A_TITLE = re.compile(r"(?:\w+s )?(?:[IVXL]+[A-Z]?,? (?:and |to )?){1,20}of (?:the )?")
_MARKS = re.compile('[“”"‘’]')
_TABLE_HEADINGS = re.compile(r"(?:\n(?:টেবিল|সারণ\S*|ছক|TABLE|[^\d\n]*\t[^\d\n]*)(?=\n))*")
_LONGEST_TAIL = 2000
_LONGEST_ITEM = 260


def read_repeals(act: Act) -> list[Instruction]:
    own = AmendedLaws(act).is_own
    found: list[Instruction] = []
    for section in act.sections:
        text = section.text
        if section.status == "active" and _ANY_VERB.search(text) and _VERB.search(text):
            outside = _with_quoted_titles(Masked.of(section))
            named = [law for law in laws_named(section, outside) if not own(law)]
            found += islice(
                _repeals(section, outside, named[:REPEALS_IN_A_SECTION]), REPEALS_IN_A_SECTION
            )
    return found


def _with_quoted_titles(masked: Masked) -> str:
    """A quotation that is just a law's name is no quotation of other words."""
    outside = masked.outside
    for start, words in masked.quoted.items():
        if any(law.end >= len(words) - 1 for law in find_laws(words)):
            end = start + len(outside[start:]) - len(outside[start:].lstrip(WORDS))
            outside = outside[:start] + _MARKS.sub(" ", masked.text[start:end]) + outside[end:]
    return outside


class _Sentence(NamedTuple):
    """The words around one verb of repeal, as offsets into the section's text."""

    laws: list[Mention]
    paragraph: int  # where its first paragraph starts
    start: int
    end: int  # of the verb's paragraph
    list_end: int  # of the list of laws that follows it, if one does


def _repeals(section: Section, outside: str, named: list[Mention]) -> Iterator[Instruction]:
    text = _ALIAS.sub(lambda alias: " " * len(alias[0]), outside)
    repealed: set[int] = set()  # where the names of the laws repealed so far end
    done = 0
    for verb in islice(_VERB.finditer(text), REPEALS_IN_A_SECTION):
        sentence = _sentence(section, text, verb, done, named, repealed)
        done = verb.end()
        if sentence.laws and BLOCK not in text[sentence.start : sentence.end]:
            repealed.update(law.end for law in sentence.laws)
            yield from _instructions(section, text, verb, sentence)


def _sentence(
    section: Section,
    text: str,
    verb: re.Match[str],
    done: int,
    named: list[Mention],
    repealed: set[int],
) -> _Sentence:
    """The laws may stand before the verb, in a list above or below it, or as "the said Act"."""
    paragraph = text.rfind("\n", 0, verb.start()) + 1
    start = max(paragraph, done)
    for stop in _SENTENCE_END.finditer(text, max(start, section.body_offset), verb.start()):
        is_in_list = stop[0] == ";" and any(0 <= stop.start() - law.end < 3 for law in named)
        if not is_in_list:
            start = stop.end()
    end = list_end = min(_paragraph_end(text, verb.end()), verb.end() + _LONGEST_TAIL)
    laws = [law for law in named if start <= law.start < verb.start()]
    if laws or not text[paragraph : verb.start()].replace("এতদ্দ্বারা", "").strip():
        if above := _listed_above(text, paragraph, named):
            laws = above + laws
            start = paragraph = text.rfind("\n", 0, above[0].start) + 1
    elif _LIST_FOLLOWS.search(text, start, end):
        laws, list_end = _listed(text, end, named)
    elif said := SAID_LAW.search(text, start, verb.start()):
        earlier = [law for law in named if law.end <= start]
        if len(earlier) == 1 and earlier[0].end not in repealed:
            at, until = said.span()
            laws = [replace(earlier[0], start=at, end=until, reach=at)]
    subjects = [law for law in laws if is_the_subject(text, law)]
    # In "the Y Act as amended by the X Act", nothing in the other's name limits the repeal.
    start = max([start, *(law.end for law in laws if subjects and law.end < subjects[0].start)])
    return _Sentence(subjects, paragraph, start, end, list_end)


def _instructions(
    section: Section, text: str, verb: re.Match[str], sentence: _Sentence
) -> Iterator[Instruction]:
    """What is left of the sentence without the laws' names may limit the repeal, or delay it."""
    laws, paragraph, start, end, list_end = sentence
    rest = _without_names(text, start, end, laws)
    after_verb = _ANOTHER_MATTER.split(rest[verb.end() - start :])[0]
    rest = _ON_COMMENCEMENT.sub("", rest[: verb.start() - start] + after_verb)
    lead_in = _ON_COMMENCEMENT.sub("", _lead_in(section, text, paragraph))
    conditional = bool(_ON_AN_EVENT.search(rest) or _ON_AN_EVENT.search(lead_in))
    if laws[0].start > end:  # they are listed below
        is_limited = extent_in(rest).is_limited
        items = (_words_around(text, *_paragraph_of(text, law), [law]) for law in laws)
        found = [extents(gaps)[0] for gaps in items]
        found = [each._replace(is_limited=each.is_limited or is_limited) for each in found]
    else:
        *gaps, last = _words_around(text, start, verb.start(), laws)
        found = extents([*gaps, last + after_verb])
    for law, extent in zip(laws, found, strict=True):
        whole = Instruction(
            paragraph,
            list_end - paragraph,
            by_section=section.key,
            action="repealed",
            act_id=law.act_id,
            law=law.law,
            place="act",
            whole=True,
            conditional=conditional,
        )
        yield from within(extent, whole)


def _words_around(text: str, start: int, end: int, laws: list[Mention]) -> list[str]:
    """Before, between and after the names. A Bengali title's own words limit nothing."""
    gaps = []
    for mention in laws:
        divisions = _NO_PART_OF_A_TITLE.match(text, mention.start)
        gap = text[start : divisions.end() if divisions else mention.start]
        if not text[mention.start].isascii() and mention.law and mention.law.words:
            gap = gap[: bengali_title_start(gap)]
        gaps.append(_ON_COMMENCEMENT.sub("", gap))
        start = mention.end
    return [*gaps, _ON_COMMENCEMENT.sub("", text[start:end])]


def _paragraph_of(text: str, law: Mention) -> tuple[int, int]:
    return text.rfind("\n", 0, law.start) + 1, _paragraph_end(text, law.end)


def _paragraph_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def _without_names(text: str, start: int, end: int, laws: list[Mention]) -> str:
    """Where a Bengali title starts is not known, so its words stay, but for those in brackets."""
    words = text[start:end]
    for law in laws:
        if start <= law.start < end:
            left, right = law.start - start, min(law.end, end) - start
            words = words[:left] + " " * (right - left) + words[right:]
    return re.sub(r"\([^()\d]{8,80}\)(?= {8})", lambda title: " " * len(title[0]), words)


def _listed(text: str, at: int, named: list[Mention]) -> tuple[list[Mention], int]:
    """The laws of the short paragraphs from here on that name one each, and where those end."""
    laws = []
    first_is_numbered = None
    if headings := _TABLE_HEADINGS.match(text, at):
        at = headings.end()
    while item := _LIST_ITEM.match(text, at):
        is_numbered = item[0].lstrip("\n[(")[:1].isdecimal()
        if first_is_numbered is None:
            first_is_numbered = is_numbered
        if is_numbered != first_is_numbered or len(item[0]) > _LONGEST_ITEM:
            break
        laws += [law for law in named if item.start() <= law.start < item.end()][:1]
        at = item.end()
    return laws, at


def _listed_above(text: str, paragraph: int, named: list[Mention]) -> list[Mention]:
    """In "(a) the X Act; and (b) the Y Act shall stand repealed", the verb is the last item's."""
    laws: list[Mention] = []
    for law in reversed([law for law in named if law.end < paragraph]):
        item = text.rfind("\n", 0, law.start)
        if not _ENDS_ITEM.fullmatch(text, law.end, paragraph) or not _LIST_ITEM.match(text, item):
            break
        laws.insert(0, law)
        paragraph = item + 1
    return laws


def _lead_in(section: Section, text: str, paragraph: int) -> str:
    """The paragraph that introduces a clause, such as "On the establishment of the Board,-"."""
    holding = [c for c in section.all_clauses() if c.offset <= paragraph < c.end]
    if not holding or holding[-1].kind == "subsection":
        return ""
    start = holding[-2].offset if len(holding) > 1 else 0
    return text[start:paragraph].partition("\n")[0]
