"""What changed between two captures of an act, and why: an amendment, or an edit of the site's."""

from collections import Counter

from pydantic import BaseModel, Field

from bdlaw.model import clock
from bdlaw.model.act import Act, Section
from bdlaw.model.answers.caveats import Provenance
from bdlaw.model.errors import InputError
from bdlaw.query.changes.causes import Cause, Causes, Sources
from bdlaw.query.changes.section_fates import SectionFates, side_headings
from bdlaw.query.provisions.earlier_numbers import numbered_act
from bdlaw.store.folder import Store
from bdlaw.store.records.history import History
from bdlaw.text.folding import squeeze
from bdlaw.text.message import Message, joined, say
from bdlaw.text.word_diff import Edit, word_diff


class Side(BaseModel):
    version: int
    captured_at: str


class SectionChange(BaseModel):
    key: str
    heading: str | None
    heading_edits: list[Edit]
    edits: list[Edit]
    old_key: str | None = None  # where the older capture has it under another key
    # An `amendment` comes with a new note, or with the words of a law that the page now credits.
    cause: Cause = "site_edit"
    explained_by: list[Message] = []

    @property
    def explanation(self) -> Message:
        return joined(self.explained_by, "; ") or say("An edit of the site's, with no note")


class Diff(Provenance):
    title: str
    old: Side
    new: Side
    versions: list[Side]
    repeal: list[Edit]
    front_matter: list[Edit]
    front_matter_cause: Cause = "site_edit"
    front_matter_explained_by: list[Message] = Field(default_factory=list)
    added: list[str]
    removed: list[str]
    moved: list[str]
    changed: list[str]
    sections: list[SectionChange]  # the added, removed and changed ones
    notes_added: list[str]
    notes_removed: list[str]
    recredited: bool = False  # notes that named an ordinance name the Act that re-enacts it
    files_added: list[str]
    files_removed: list[str]


def diff_act(store: Store, act_id: int, old: str | None, new: str | None, sources: Sources) -> Diff:
    """`old` and `new` are version numbers or dates. By default, the last two versions."""
    history = store.captures.history(act_id)
    last = _version(history, new) if new else len(history.versions)
    first = _version(history, old) if old else max(1, last - 1)
    sides = [
        Side(version=n, captured_at=c.captured_at) for n, c in enumerate(history.first_seen, 1)
    ]
    before, after = (
        numbered_act(store.captures, history, history.versions[n - 1]) for n in (first, last)
    )
    diff = compare(before, after, sides[first - 1], sides[last - 1], sides)
    causes = Causes(before, after, sources) if first <= last else Causes(after, before, sources)
    if diff.front_matter:
        diff.front_matter_cause, diff.front_matter_explained_by = causes.outside_sections()
    diff.recredited = causes.is_recredited
    for change in diff.sections:
        was, now = before.section(change.old_key or change.key), after.section(change.key)
        change.cause, change.explained_by = causes.of_section(was, now)
    return diff


def _version(history: History, typed: str) -> int:
    count = len(history.versions)
    if typed.strip().isdecimal() and len(typed) < 9:
        if not 1 <= int(typed) <= count:
            raise InputError(
                say(
                    "There is no version {number}: this act has versions 1 to {last}.",
                    number=typed,
                    last=count,
                )
            )
        return int(typed)
    until = clock.end_of(typed)
    if not (seen := sum(capture.captured_at <= until for capture in history.first_seen)):
        raise InputError(
            say("This act was first captured on {day}.", day=history.first_seen[0].captured_at[:10])
        )
    return seen


def compare(before: Act, after: Act, old: Side, new: Side, versions: list[Side]) -> Diff:
    sections = SectionFates(before.sections, after.sections)
    old_files, new_files = _files(before), _files(after)
    if not (before.cross_checked and after.cross_checked):  # only a contents page lists files
        old_files, new_files = [], []
    old_notes, new_notes = ([note.text for note in act.notes] for act in (before, after))
    return Diff(
        act_id=after.act_id,
        title=after.title,
        old=old,
        new=new,
        versions=versions,
        repeal=_edits(_repeal(before), _repeal(after)),
        front_matter=_edits(_front(before), _front(after)),
        added=[section.key for section in sections.added],
        removed=[section.key for section in sections.removed],
        moved=sections.moved,
        changed=[section.key for _, section in sections.changed],
        sections=[
            *(_change(None, section) for section in sections.added),
            *(_change(section, None) for section in sections.removed),
            *(_change(was, section) for was, section in sections.changed),
        ],
        notes_added=_only_in(new_notes, old_notes),
        notes_removed=_only_in(old_notes, new_notes),
        files_added=_only_in(new_files, old_files),
        files_removed=_only_in(old_files, new_files),
    )


def _files(act: Act) -> list[str]:
    return [f"{file.title} {file.url or ''}" for file in act.attachments]


def _repeal(act: Act) -> str:
    return act.repeal_notice.text if act.repeal_notice else ""


def _front(act: Act) -> str:
    parts = (act.number_line, act.date_raw, act.long_title, act.preamble, *act.other_text)
    # The site prints a heading again wherever rows are out of order.
    headings = dict.fromkeys(division.heading for division in act.divisions)
    return "\n".join([act.title, *(part.text for part in parts if part), *headings])


def _edits(old: str, new: str) -> list[Edit]:
    return [] if squeeze(old) == squeeze(new) else word_diff(old, new)


def _change(was: Section | None, now: Section | None) -> SectionChange:
    section = now or was
    assert section is not None
    return SectionChange(
        key=section.key,
        heading=section.heading,
        heading_edits=_edits(side_headings(was), side_headings(now)) if was and now else [],
        edits=_edits(was.text if was else "", now.text if now else ""),
        old_key=was.key if was and now and was.key != now.key else None,
    )


def _only_in(these: list[str], those: list[str]) -> list[str]:
    left = Counter(map(squeeze, those))
    found = []
    for text in these:
        left[squeeze(text)] -= 1
        if left[squeeze(text)] < 0:
            found.append(text)
    return found
