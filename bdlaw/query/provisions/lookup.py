"""Finds the section and the clause that someone has typed."""

import re

from bdlaw.model import limits
from bdlaw.model.act import Act, Clause, Note, Section
from bdlaw.model.answers.caveats import STATUS_WORDS
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.hints import command
from bdlaw.model.naming import TERMS, law_name
from bdlaw.model.verbs import REMOVALS, english
from bdlaw.parsing.citations.grammar import LOOSE
from bdlaw.parsing.citations.typed.one_citation import with_latin_letter, without_section_word
from bdlaw.query.replay.amended import act_as_amended
from bdlaw.text.folding import ascii_digits, one_line
from bdlaw.text.message import Message, in_terminal, joined, quoted, say, verbatim
from bdlaw.text.numbers import CONSONANTS, SectionIndex, members, slug

_LABEL = re.compile(LOOSE.words.label)
# Where a note turns from what was changed to the change, or to the place of it.
_SUBJECT_ENDS = re.compile(
    rf" (?:was|were|after|before|in|of|{english('editors')})\b| এর |আইন|অধ্যাদেশ"
)
_ABOUT_CLAUSES = re.compile(
    r"\W*(?:The )?(?:sub[- ]*)?(?:sections?|clauses?) ?\(|\W*(?:উপ-? ?)?(?:ধারা|দফা) ?\(", re.I
)
_LEADING_DIGITS = re.compile(r"\d{1,9}")

_LETTERED = re.compile(r"(?P<digits>\d*)[- ]?(?P<letters>[a-z]+|[ক-হ]+)")
_LIKE_A_NUMBER = re.compile(r"\d+[- ]?[^\W\d]*|[\d\W]+")  # "304", "304-A", "২৬ক" or "23-24"
_LATIN = "abcdefghijklmnopqrstuvwxyz"
# ৩০৪খ is 304B: each is the second of its alphabet.
_OTHER_ALPHABET = str.maketrans(_LATIN + CONSONANTS[:26], CONSONANTS[:26] + _LATIN)
_SPELT_OUT = {"ka": "ক", "kha": "খ", "ga": "গ", "gha": "ঘ", "uma": "ঙ", "umo": "ঙ", "cha": "চ"}


def note_omitting(act: Act, section: Section, path: list[Clause], label: str) -> Note | None:
    """The note that says that a clause was omitted. `path` leads to what it was a part of."""
    start, end = (path[-1].offset, path[-1].end) if path else (0, len(section.text))
    notes = act.notes_by_number()
    for anchor in section.anchors:
        note = notes.get(anchor.note)
        is_there = start <= anchor.offset <= end + 1  # its marker may start the next line
        if note and is_there and slug(label) in _omitted_labels(note):
            return note
    return None


def _omitted_labels(note: Note) -> list[str]:
    record = note.amendment
    if record is None or record.action not in REMOVALS or record.old_words:
        return []
    if not _ABOUT_CLAUSES.match(note.text):
        return []
    subject = _SUBJECT_ENDS.split(note.text, maxsplit=1)[0]
    return [slug(label) for label in _LABEL.findall(subject)]


def unnumbered_row_for(act: Act, number: str) -> Section | None:
    """An omitted row with no number, at the place where a section of this number would be."""
    digits = _LEADING_DIGITS.match(number)
    if digits is None:
        return None
    wanted = int(digits[0])
    for row in act.sections:
        before = _LEADING_DIGITS.search(row.key)  # the 58 of `after-58`
        if row.number or row.status == "active" or before is None or int(before[0]) > wanted:
            continue
        if not any(int(before[0]) < other <= wanted for other in _numbers_of(act)):
            return row
    return None


def _numbers_of(act: Act) -> list[int]:
    return [number for section in act.sections for number, *_ in members(section.number or "")]


class OmittedError(NotFoundError):
    """The page lacks a provision, and shows that something was omitted at its place."""

    def __init__(self, message: Message, section: Section | None = None) -> None:
        super().__init__(message)
        self.section = section  # where a note names the very clause that was asked for


def within_limit(typed: str) -> str:
    if len(typed) > limits.QUERY_CHARACTERS:
        raise InputError(
            say("That is over the limit of {most} characters.", most=limits.QUERY_CHARACTERS)
        )
    return one_line(typed)


def find_provision(act: Act, typed: str) -> tuple[Section, list[Clause]]:
    """The section of `54`, `২৬` or `54(1)(b)`, and the clauses that lead down to the one meant."""
    number, labels = _number_and_labels(within_limit(typed))
    section = _section(act, number)
    lettered = _lettered_section(act, number, labels)
    if lettered and not (section and _is_meant_as_clause(labels[0], section)):
        section, labels = lettered, labels[1:]
    if section is None:
        raise _no_section(act, number)
    path: list[Clause] = []
    for label in labels:
        path += _descend(act, section, path, label)
    return section, path


def _no_section(act: Act, number: str) -> NotFoundError:
    missing = say(
        "{law} has no {term} {typed}.",
        law=law_name(act.title, act.act_id),
        term=TERMS[act.section_term],
        typed=quoted(number),
    )
    show = f"{command('show')} {act.act_id}"
    if row := unnumbered_row_for(act, number):
        gone = say(
            "At its place is a row with no number, which is {status}.",
            status=STATUS_WORDS[row.status],
        )
        link = law_name(say("Read that row."), act.act_id, row.key)
        return OmittedError(
            joined([missing, gone, in_terminal(f"`{show} {row.key}` prints that.", link)])
        )
    link = law_name(say("See its contents."), act.act_id)
    return NotFoundError(joined([missing, in_terminal(f"`{show}` lists its contents.", link)]))


def substitution_note(act: Act, typed: str, section: Section) -> Message | None:
    """Says how a letter in brackets was read, where a section has that letter in its number."""
    number, labels = _number_and_labels(typed)
    lettered = _lettered_section(act, number, labels)
    if lettered is None:
        return None
    taken = {"typed": quoted(typed), "number": section.number}
    if section is not lettered:
        return say(
            "Took {typed} for a clause of {number}. It also fits {other}.",
            other=lettered.number,
            **taken,
        )
    plain = _section(act, number)
    if plain and _has_clause(plain, labels[0]):
        return say(
            "Took {typed} for {number}. It also fits a clause of {other}.",
            other=plain.number,
            **taken,
        )
    return say(
        "Took {typed} for {number}, since {other} has no such clause.", other=number, **taken
    )


def _lettered_section(act: Act, number: str, labels: list[str]) -> Section | None:
    """Bengali writers put a section's letter in brackets, as in ৩০৪(খ), and so write 561(A) too."""
    if number.isdecimal() and labels and not labels[0].isdecimal():
        return _section(act, number + labels[0])
    return None


def _is_meant_as_clause(label: str, section: Section) -> bool:
    """For a label that would also do as the letter of another section."""
    if label.isascii() and label.islower() and label not in _SPELT_OUT:
        return _has_clause(section, label)  # a section's letter is never written so
    if label.isupper():
        return any(clause.label.strip("() ") == label for clause in section.clauses)
    return any(slug(clause.label) == slug(label) for clause in section.clauses)


def _number_and_labels(typed: str) -> tuple[str, list[str]]:
    number, _, rest = without_section_word(typed).partition("(")
    labels = [label.strip() for label in re.split(r"[()]", rest)]
    return number.strip(" .।৷"), [label for label in labels if label]


def _section(act: Act, number: str) -> Section | None:
    number = with_latin_letter(number)
    key = ascii_digits(number).lower()
    for section in act.sections:
        if section.key.lower() == key:
            return section
    for section in act.sections:
        if key in map(str.lower, section.former_keys):
            return section
    if not _LIKE_A_NUMBER.fullmatch(number):
        return None
    index = SectionIndex((s.key, s.number) for s in act.sections)
    found = (index.find(spelling) for spelling in (number, *_in_other_alphabet(key)))
    return act.section(next(filter(None, found), ""))


def spellings_of(number: str) -> list[str]:
    """498ক is also 498a."""
    number = with_latin_letter(number)
    return [number, *_in_other_alphabet(number)]


def _in_other_alphabet(label: str) -> list[str]:
    if not (found := _LETTERED.fullmatch(label.lower())):
        return []
    digits, letters = found.groups()
    if letter := _SPELT_OUT.get(letters):  # "304Kha" is ৩০৪খ, and so 304B too
        return [digits + letter, digits + letter.translate(_OTHER_ALPHABET)]
    return [digits + letters.translate(_OTHER_ALPHABET)]


def _has_clause(section: Section, label: str) -> bool:
    names = {slug(label), *map(slug, _in_other_alphabet(label))}
    return any(slug(clause.label) in names for clause in section.all_clauses())


def _descend(act: Act, section: Section, path: list[Clause], label: str) -> list[Clause]:
    clauses = path[-1].children if path else section.clauses
    for spelling in (label, *_in_other_alphabet(ascii_digits(label))):
        if way := _way_to(clauses, spelling, section):
            return way
        if note := note_omitting(act, section, path, spelling):
            gone = say(
                "Section {number} no longer has a clause ({label}).",
                number=section.key,
                label=label,
            )
            noted = say(
                "Note {number} says: {words}", number=note.number, words=verbatim(note.text)
            )
            raise OmittedError(joined([gone, noted]), section)
    there = " ".join(clause.label for clause in clauses[:40]) or say("none")
    raise NotFoundError(
        say(
            "Section {number} has no clause ({label}) there. It has: {labels}",
            number=section.key,
            label=label,
            labels=there,
        )
    )


def _way_to(clauses: list[Clause], label: str, section: Section) -> list[Clause]:
    """The way to the shallowest clause with a label, since citations skip provisos and the like."""
    level = [[clause] for clause in clauses]
    while level:
        found = [way for way in level if _is_labelled(way[-1], label)]
        found = [way for way in found if way[-1].label.strip("() ") == label.strip()] or found
        if len(found) == 1:
            return found[0]
        if found:
            ways = "; ".join(" ".join(clause.label for clause in way) for way in found[:10])
            raise InputError(
                say(
                    "Section {number} has {several} clauses ({label}): {ways}",
                    number=section.key,
                    several=len(found),
                    label=label,
                    ways=ways,
                )
            )
        level = [[*way, child] for way in level for child in way[-1].children]
    return []


def _is_labelled(clause: Clause, label: str) -> bool:
    """The vowel (অ) is spelt "a" in a key, but (a) is the first consonant, (ক)."""
    is_other_script = len(label) == 1 and label.isascii() != clause.label.isascii()
    return slug(clause.label) == slug(label) and not (is_other_script and label.isalpha())


def only_as_amended(reading: Reading, typed: str) -> Section | None:
    """The section of a provision that the page lacks, and the text as amended has."""
    try:
        return reading.section(find_provision(act_as_amended(reading), typed)[0].key)
    except InputError:
        return None
