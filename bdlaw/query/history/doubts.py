"""Signs that a text was changed at a time that its notes do not give, such as stray brackets.

A note tells only of the last change to its words, and the site has adapted old acts without any.
"""

import re
from collections.abc import Iterator

from bdlaw.model.act import Act, Section
from bdlaw.model.brackets import Bracket, brackets_in
from bdlaw.model.credits import Credit
from bdlaw.parsing.citations.laws import find_laws
from bdlaw.query.effects.dates import timing_credited
from bdlaw.query.effects.evidence import ActVersion, Evidence
from bdlaw.query.effects.law_names import titled
from bdlaw.query.history.changes import CreditedChange
from bdlaw.query.replay.draft import NoFitError
from bdlaw.text.folding import letters, one_line
from bdlaw.text.message import Message, joined, say, sentence, verbatim

_OPENS = re.compile(r" ?\[")
_STARS_ALONE = re.compile(r"\[[* ]+\]")
# No law has these words before these days.
_FIRST_USED = (
    (re.compile(r"(?:Central|Provincial) Government"), "1937-04-01"),
    (re.compile(r"Pakistan|East Bengal"), "1947-08-14"),
    (re.compile(r"Bangladesh|High Court Division|\b[Tt]aka\b"), "1971-03-26"),
)
_AMOUNT = re.compile(
    r"""
    \d,\d\d | \d[ ]?%
  | taka|rupees|thousand|la[ck]h?\b|per[ ]cent
  | টাকা|হাজার|শতাংশ    # taka, thousand, per cent
    """,
    re.X | re.I,
)

_BENGALI = re.compile("[\u0980-\u09e3]")
# What drafters themselves put in square brackets.
_DRAFTERS_WORDS = re.compile(
    r"""
    \s*(?:[Ss]ee|[Vv]ide)\b          # [See section 4], under the title of a schedule
  | \s*(?:Direction|Note|ব্যাখ্যা)    # a direction on a form, or an explanation
  | [A-Z]$                           # a blank for a name
  | .*দ্রষ্টব্য                        # "see"
    """,
    re.X,
)
_LABEL = re.compile(r"\s*\(")
_LOOK_BACK = 12
_LONGEST_QUOTED = 60


def unexplained_mark(act: Act, section: Section) -> Message | None:
    notes = act.notes_by_number()
    for anchor in section.anchors:
        note = notes.get(anchor.note)
        if (note is None or not note.amendments) and _OPENS.match(section.text, anchor.offset):
            return say("note {number} marks a change, and names no law or date", number=anchor.note)
    if section.amendments:
        return None  # a remark in its text dates the omission
    marked = {anchor.offset for anchor in section.anchors}
    for stars in _STARS_ALONE.finditer(section.text):
        if marked.isdisjoint(range(stars.start() - 2, stars.start() + 2)):
            return say("words were omitted from it, and no note says when")
    return None


def anachronism(text: str, day: str) -> Message | None:
    for pattern, since in _FIRST_USED:
        if day < since and (found := pattern.search(text)):
            return say(
                "it would say “{words}” before {day}, so some change has no note",
                words=found[0],
                day=since,
            )
    for mention in find_laws(text):
        year = mention.law and (mention.law.title_year or mention.law.year)
        if year and year > int(day[:4]):
            return say("it would name a law of {year}, so some change has no note", year=year)
    return None


def revised_amount(
    evidence: Evidence, act_id: int, later: list[CreditedChange], day: str
) -> Message | None:
    """Amounts are raised again and again. A law between, whose words are not here, may have."""
    amounts = [change for change in later if _AMOUNT.search(change.record.old_words or "")]
    for change in amounts:
        for by, _, credit in evidence.credits_in(act_id):
            year = credit.record.year or 0
            is_between = int(day[:4]) < year < (change.record.year or 0)
            if is_between and by not in evidence.catalogue.acts:
                doubt = say("a law of {year} may have changed that amount before", year=year)
                return joined([change.describe(), doubt], ": ")
    return None


def date_stray_brackets(
    evidence: Evidence, version: ActVersion, section: Section, text: str, day: str
) -> list[Message]:
    """Says how each one that is left in `text` is known to be older than the day, or refuses."""
    told = []
    for bracket in stray_brackets(version, section):
        if f"[{bracket.words}" not in text:
            continue  # it was inside an amendment that has been undone
        doubt = say(
            "the page has {words} in an editor's brackets, with no note that fits",
            words=verbatim(_quoted(bracket)),
        )
        alike = _crediting_the_same_words(version, bracket)
        if not alike:
            raise NoFitError(say("{doubt}, so the date of that change is not known", doubt=doubt))
        last = max(alike, key=lambda credit: _in_effect_by(evidence, credit))
        elsewhere = say(
            "{doubt}. Note {number} says of the same words: {change}",
            doubt=doubt,
            number=last.note,
            change=last.record.describe(titled(evidence.catalogue, last.record)),
        )
        if day < _in_effect_by(evidence, last):
            raise NoFitError(elsewhere)
        told.append(joined([sentence(elsewhere), say("They are taken to be no later here.")]))
    return list(dict.fromkeys(told))


def days_of_stray_brackets(evidence: Evidence, version: ActVersion, section: Section) -> set[str]:
    """The days from which notes elsewhere in the act account for them."""
    return {
        _in_effect_by(evidence, credit)
        for bracket in stray_brackets(version, section)
        for credit in _crediting_the_same_words(version, bracket)
    }


def stray_brackets(version: ActVersion, section: Section) -> Iterator[Bracket]:
    notes = version.act.notes_by_number()
    credits = [credit for credit in version.credits if section.key in credit.keys]
    # A note on the heading, or on a run of sections, may speak for the section as a whole.
    is_credited_whole = any(not (c.record.old_words or c.record.new_words) for c in credits)
    for bracket in brackets_in(section):
        if not letters(bracket.words):
            continue
        if bracket.markers:
            is_stray = all(n in notes and bracket.contradicts(notes[n]) for n in bracket.markers)
        elif bracket.is_remark or section.status != "active":
            is_stray = not credits
        elif bracket.offset <= section.body_offset:
            is_stray = not is_credited_whole
        else:
            is_stray = not _is_the_laws_own(version.act, section, bracket)
        if is_stray:
            yield bracket


def _is_the_laws_own(act: Act, section: Section, bracket: Bracket) -> bool:
    if _DRAFTERS_WORDS.match(bracket.words):
        return True
    before = section.text[: bracket.offset][-_LOOK_BACK:]
    if not _BENGALI.search(before + bracket.words):
        return False
    # Bengali acts bracket a term's English, and any aside that has round brackets in it.
    is_english = not _BENGALI.search(bracket.words)
    is_aside = "(" in bracket.words and not _LABEL.match(bracket.words)
    return is_english or is_aside or not act.notes


def _crediting_the_same_words(version: ActVersion, bracket: Bracket) -> list[Credit]:
    held = letters(bracket.words)
    return [
        credit
        for credit in version.credits
        if bracket.is_closed and letters(credit.record.new_words or "") == held
    ]


def _in_effect_by(evidence: Evidence, credit: Credit) -> str:
    record = credit.record
    match = evidence.catalogue.find(record.law) if record.law else None
    return timing_credited(evidence, match.act_id if match else None, record).latest


def _quoted(bracket: Bracket) -> str:
    words = one_line(bracket.words)
    return f"“{words}”" if len(words) <= _LONGEST_QUOTED else f"“{words[:_LONGEST_QUOTED]}…”"
