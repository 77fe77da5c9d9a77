"""The changes that an act's page credits to other laws, each with the sections that it is about.

A note's marker stands in one place, but the note may speak for several sections: "Sections 5A to
5D were inserted", "Chapter IV was substituted".
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Literal

from bdlaw.model.act import Act, Note
from bdlaw.model.amendment import Amendment
from bdlaw.model.brackets import misplaced_notes
from bdlaw.model.passage import ONLY_IF_SET
from bdlaw.text.folding import either_spelling
from bdlaw.text.numbers import designator

LawKey = tuple[str | None, int | None, int | None]

_ABOUT_SECTIONS = re.compile(
    r"""
    \W*(?:(?:The|New|ন[ূু]তন|নতুন)[ ])*               # "new"
    (?:[Ss]ections?|[Aa]rticles?|ধারা|অনুচ্ছেদ)
    """,
    re.X,
)
_SUBJECT_ENDS = re.compile(r" (?:was|were|after|before|of)\b| এর | উপ-?ধারা")
_ABOUT_A_DIVISION = re.compile(either_spelling(r"(?i)\b(?:chapter|part)|অধ্যায়|পরিচ্ছেদ|ভাগ|খণ্ড"))
_LIST_OF_DIVISIONS = re.compile(
    either_spelling(
        r"""
          ^ \W* (?:Chapters|Parts) [ ]
          (?P<english> \w+ (?: (?:,|,?[ ]and|[ ]to) [ ] \w+ ){1,20} )
        | (?<!\S) (?P<bengali> (?:\S{1,9},[ ]){0,20} \S{1,9} [ ](?:ও|এবং)[ ] \S{1,9} )
          [ ] (?:অধ্যায়|পরিচ্ছেদ|ভাগ|খণ্ড)
        """
    ),
    re.X,
)
_ABOUT_ITS_NAME = re.compile(r"(?i)heading|title|শিরোনাম")


@dataclass(slots=True)
class Credit:
    record: Amendment
    told_in: Literal["note", "remark", "notice"]
    note: int | None
    sections: list[str]  # the keys of those that hold its marker
    covered: list[str]  # and of those that it speaks for as a whole, with no marker of their own
    # Those of `sections` where the brackets hold other words than the note says.
    misplaced_in: Annotated[list[str] | None, ONLY_IF_SET] = None

    @property
    def keys(self) -> list[str]:
        return [*self.sections, *self.covered]

    @property
    def places(self) -> list[str | None]:
        """The keys, or None alone if it is about no section."""
        return [*self.keys] if self.keys else [None]


def law_key(record: Amendment) -> LawKey:
    return record.kind, record.number, record.year


def credits_of(act: Act) -> list[Credit]:
    marked: dict[int, list[str]] = defaultdict(list)
    misplaced: dict[int, list[str]] = defaultdict(list)
    notes = act.notes_by_number()
    for section in act.sections:
        for number in misplaced_notes(section, notes):
            misplaced[number].append(section.key)
        for number in section.note_numbers():
            marked[number].append(section.key)
    in_divisions = {
        anchor.note: division.key
        for division in act.divisions
        for label in division.labels
        for anchor in label.anchors
    }
    credits = []
    for note in act.notes:
        own = marked.get(note.number, [])
        for record in note.amendments:
            covered = _covered(act, note, record, in_divisions.get(note.number))
            others = [key for key in covered if key not in own]
            unfit = misplaced.get(note.number)
            credits.append(Credit(record, "note", note.number, own, others, unfit))
    for section in act.sections:
        credits += [Credit(r, "remark", None, [section.key], []) for r in section.amendments]
    if act.repeal_notice:
        credits += [Credit(r, "notice", None, [], []) for r in act.repeal_notice.amendments]
    return credits


def _covered(act: Act, note: Note, record: Amendment, division: str | None) -> list[str]:
    span = record.span
    if span and span.last_key:
        return _from_to(act, span.key, span.last_key)
    is_label = division and _ABOUT_A_DIVISION.match(record.new_words or "")  # “CHAPTER II”
    if record.old_words or (record.new_words and not is_label) or record.action == "renumbered":
        return []
    if (
        division
        and _ABOUT_A_DIVISION.search(note.text)
        and not _ABOUT_ITS_NAME.search(note.text, 0, 40)
    ):
        divisions = tuple(f"{key}/" for key in (division, *_listed_divisions(act, note, division)))
        return [s.key for s in act.sections if f"{s.division}/".startswith(divisions)]
    if not _ABOUT_SECTIONS.match(note.text):
        return []
    subject = _SUBJECT_ENDS.search(note.text)
    named = [
        reference
        for reference in note.references
        if reference.act_id == act.act_id and reference.section
        if reference.offset < (subject.start() if subject else 0)
    ]
    if subject and note.text.startswith((" এর পর", " এর পূর্বে"), subject.start()):
        named = named[:-1]  # "ধারা ৫ক ও ৫খ ধারা ৫ এর পর": the last is only where they go
    elif subject and subject[0] in (" এর ", " of") and len(named) == 1:
        return []  # a part of that section, or what follows it
    keys: list[str] = []
    for before, reference in zip([None, *named], named, strict=False):
        if before and before.cited and before.cited.through:
            keys += _from_to(act, before.section, reference.section)
        keys.append(reference.section or "")
    return list(dict.fromkeys(keys)) if len(named) > 1 else []


def _listed_divisions(act: Act, note: Note, marked: str) -> list[str]:
    """ "Chapters I, II and III were substituted" has its marker on the first of them only."""
    listed = _LIST_OF_DIVISIONS.search(note.text)
    if listed is None:
        return []
    numbers = listed["english"] or listed["bengali"]
    beside = marked.rpartition("/")[0]  # such as part/iv/chapter
    siblings = [d.key for d in act.divisions if d.key.rpartition("/")[0] == beside]
    named = {f"{beside}/{designator(number)}" for number in numbers.split()}
    places = [at for at, key in enumerate(siblings) if key in named]
    if places and " to " in numbers:
        return siblings[places[0] : places[-1] + 1]
    return [siblings[at] for at in places]


def _from_to(act: Act, first: str | None, last: str | None) -> list[str]:
    keys: list[str | None] = [section.key for section in act.sections]
    if first not in keys or last not in keys:
        return []
    return [section.key for section in act.sections[keys.index(first) : keys.index(last) + 1]]
