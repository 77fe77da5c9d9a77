"""From when an act says that it operates. What cannot be read is `unknown`, never a guess."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import Commencement
from bdlaw.parsing.bengali_calendar import find_bengali_date
from bdlaw.parsing.citations.laws import find_laws
from bdlaw.parsing.citations.provisions import find_citations
from bdlaw.parsing.dates import find_date
from bdlaw.text.folding import either_spelling
from bdlaw.text.numbers import SectionIndex, designator

_HEADING = re.compile(r"(?i)commence|প্রবর্তন|কার্যকর")
_ANY_HINT = re.compile(r"(?i)force|effect|operati|commence|কর হ|কার্যকর|বলব|প্রবর্ত")
_VERB = re.compile(
    either_spelling(
        r"""
        (?:come|came|brought)[ ]in[ ]?to[ ](?:force|operation|effect)|taken?[ ]effect
      | (?:কার্যকর|কাযর্কর|র্কাযকর|বলব\S{1,3}|প্রবর্তিত)ী?[ ]?
        (?:(?:হইয়াছে[ ])?বলিয়া[ ]গণ্য[ ]হইবে|হইবে|হবে|হইয়াছে|করিবে)(?![ ]সেই)
        """
    ),
    re.X,
)
# English goes on after its verb, up to the next sentence about other sections.
_NEXT_IN_ENGLISH = re.compile(
    r"""
    ,?[ ](?:and|but)[ ](?=(?:the[ ])?(?:other|remaining|rest)|[Ss]ections?[ ]\d)
  | ,?[ ](?=except[ ]section)
  | ;
    """,
    re.X,
)
# In Bengali one verb may close several dates: "section 2 on that date, and the rest from this".
_DATED = "(?:(?<=তারিখে)|(?<=তারিখ হইতে)|(?<=অবিলম্বে))"
_NEXT_DATE = re.compile(rf"{_DATED}(?:[,;]? এবং |(?:[,;]| ও) (?=(?:\S+ )?ধারা))")
_DATED_ITEM = re.compile(rf"{_DATED}[,;]?(?: এবং| ও)?\n(?P<next_item>(?=\(\D))?")
# A finance act opens its commencement clause with "subject to" this other act.
_TAX_DECLARATION = re.compile(r"(?:The )?Provisional Collection.{0,300}?সাপে\S{1,9}")
_AT_ONCE = re.compile(r"at once|immediately|forthwith|অবিলম|অবলিম|তাৎক্ষণিক")
_NOTIFIED = re.compile(r"notif|such date|appoint|প্রজ্ঞাপন|নির্ধারণ|বিজ্ঞপ্তি")
_DEEMED = re.compile("deemed|গণ্য|হই(?:য়|\u09df)াছে")
# The day on which another law commences.
_WITH_ANOTHER = re.compile(r"(?:যেই?|সেই) তারিখ|same (?:day|date)|(?:day|date) on which")
_EXCEPT = re.compile(r"ব্যতীত|ব্যতিরেকে|ছাড়া|[Ee]xcept (?!as)|other than")
_THE_REST = re.compile(r"অন্যান্য|অবশিষ্ট|\b(?:other|remaining|rest)\b")
_THOSE = re.compile(r"উক্ত ধারা|those sections")  # the ones just excepted
_LIST_FOLLOWS = re.compile(r"নিম্ন\S+ ধারা|following sections")
_THIS_PART = re.compile(r"[Tt]his (?:section|Chapter|Part)|এই ধারা")
_CHAPTER = re.compile(either_spelling(r"(?<!\S)\S{1,20} অধ্যায়(?!ের)|Chapter [IVXL\d]+\b"))
# The editors' line about the notification: "* এস, আর, ও নং ... দ্বারা ... কার্যকর হইয়াছে".
_NOTIFICATION = re.compile(r"এস[,. ]+আর[,. ]+ও|S\. ?R\. ?O|^\[?\*(?!\()|[Nn]otification No")
_NOTIFIED_DAY = re.compile(r"দ্বারা|মূলে|(?:force|effect) (?:on|from)|w\.e\.f")  # it follows these
# A notification for some sections, chapters, districts or areas.
_ONLY_IN_PART = re.compile(r"ধারা|অধ্যা(?!দেশ)|জেলা|এলাকা|(?i:section|chapter|district|area)")


def read_commencement(act: Act) -> list[Commencement]:
    """A rule for each group of sections that has its own, and last the rule for all others."""
    headed = [s for s in act.sections[:4] if _HEADING.search(s.heading or "")]
    sections = headed[:1] or act.sections[:1]
    if not sections:
        return [Commencement("unknown")]
    section = sections[0]
    special: list[Commencement] = []
    general: list[Commencement] = []
    excepted: list[str] = []
    for sentence in _sentences(section):
        rule = _rule(act, sentence)
        if rule.kind == "on_notification":
            rule.date = _notified_day(act, section)
        exception = _EXCEPT.search(sentence)
        is_own_rule = exception and exception[0].isascii() and not exception.start()
        if _THOSE.search(sentence):
            special.append(replace(rule, sections=list(excepted)))
        elif exception and not is_own_rule:
            named = sentence[exception.end() :] if exception[0].isascii() else sentence
            excepted += _sections_named(act, named, chapters=not find_citations(named))
            general.append(rule)
        elif keys := _sections_named(act, sentence, chapters=True):
            special += _respectively(act, sentence, keys) or [replace(rule, sections=keys)]
        elif _THIS_PART.search(sentence) and not _THE_REST.search(sentence):
            special.append(replace(rule, sections=[section.key]))
        elif not find_citations(sentence):
            general.append(rule)
    if left := [key for key in excepted if not any(key in (r.sections or ()) for r in special)]:
        special.append(Commencement("unknown", sections=left))
    if general:
        agree = all(rule == general[0] for rule in general)
        return [*special, general[0] if agree else Commencement("unknown")]
    if special or headed or _ANY_HINT.search(section.text) or section.status != "active":
        return [*special, Commencement("unknown")]
    if any(_HEADING.search(other.heading or "") for other in act.sections[-3:]):
        return [Commencement("unknown")]
    return [Commencement("unstated", act.date)]


def _sentences(section: Section) -> Iterator[str]:
    """Each statement about commencement, with the list that it introduces."""
    text = _TAX_DECLARATION.sub("", section.text[section.body_offset : 6000])
    text = _DATED_ITEM.sub(lambda item: " " if item["next_item"] is None else " এবং ", text)
    paragraphs = re.sub(r"(?<=ধারা)\n", " ", text).split("\n")
    for at, paragraph in enumerate(paragraphs):
        if not _VERB.search(paragraph) or _NOTIFICATION.search(paragraph):
            continue
        if _LIST_FOLLOWS.search(paragraph):
            listed = re.match(r"(?:\(\D[^\n]*\n?)*", "\n".join(paragraphs[at + 1 :]))
            yield f"{paragraph} {listed[0] if listed else ''}"
            continue
        verbs = list(_VERB.finditer(paragraph))
        if verbs[0][0].isascii():
            parts = _NEXT_IN_ENGLISH.split(paragraph)
            if sum(bool(_VERB.search(part)) for part in parts) > 1:
                yield from parts
            else:
                yield paragraph
            continue
        # The short title may share the paragraph, and its year is no date.
        start = paragraph.rfind("অভিহিত", 0, verbs[0].start()) + 1
        for verb in verbs:
            yield from _NEXT_DATE.split(paragraph[start : verb.end()])
            start = verb.end()


def _rule(act: Act, sentence: str) -> Commencement:
    sentence = sentence.rpartition(" called ")[2]
    others = [
        law
        for mention in find_laws(sentence)
        if (law := mention.law) and (law.number, law.year) != (act.number, act.year)
    ]
    if others and _WITH_ANOTHER.search(sentence) and not _NOTIFIED.search(sentence):
        return Commencement("with_law", law=others[0])
    if _NOTIFIED.search(sentence):
        return Commencement("on_notification")
    verb = _VERB.search(sentence)
    if days := _days(sentence[verb.start() :] if verb and verb[0].isascii() else sentence[-200:]):
        first, last = days
        is_past = last < act.date if act.date else bool(_DEEMED.search(sentence))
        rule = Commencement("from_past_date" if is_past else "on_date")
        return replace(rule, date=first) if first == last else replace(rule, between=[first, last])
    if _AT_ONCE.search(sentence) and not _DEEMED.search(sentence):
        return Commencement("at_once", act.date)
    return Commencement("from_past_date" if _DEEMED.search(sentence) else "unknown")


def _respectively(act: Act, sentence: str, keys: list[str]) -> list[Commencement]:
    """Each section has its own date, in the same order. If they do not pair, none is known."""
    dates = re.split(" এবং | ও ", sentence.partition("যথাক্রমে")[2])
    if len(dates) < 2:
        return []
    if len(dates) != len(keys):
        return [Commencement("unknown", sections=keys)]
    return [
        replace(_rule(act, date), sections=[key]) for date, key in zip(dates, keys, strict=True)
    ]


def _days(words: str) -> tuple[str, str] | None:
    """The first and the last day that a date may be. A Gregorian one is preferred."""
    date = find_date(words)
    return (date, date) if date else find_bengali_date(words)


def _sections_named(act: Act, words: str, chapters: bool) -> list[str]:
    keys: list[str | None] = []
    for citation in find_citations(words):
        index = SectionIndex((section.key, section.number) for section in act.sections)
        for before, number in zip([None, *citation.numbers], citation.numbers, strict=False):
            if before and number.ends_range:
                keys += index.between(before.number, number.number)
            keys.append(index.find(number.number))
    if chapters:
        for named in _CHAPTER.finditer(words):
            step = f"chapter/{designator(named[0])}/"
            keys += [s.key for s in act.sections if step in f"{s.division}/"]
    return [key for key in dict.fromkeys(keys) if key]


def _notified_day(act: Act, section: Section) -> str | None:
    """The day that the editors say a notification appointed for the whole act."""
    notes = act.notes_by_number()
    told = [notes[number].text for number in section.note_numbers() if number in notes]
    days = set()
    for line in (*section.text.split("\n"), *told):
        if _NOTIFICATION.search(line) and (lead := _NOTIFIED_DAY.search(line)):
            if _ONLY_IN_PART.search(line, lead.end()) or not _ANY_HINT.search(line):
                return None
            first, last = _days(line[lead.end() :]) or (None, None)
            days.add(first if first == last else None)
    return days.pop() if len(days) == 1 else None
