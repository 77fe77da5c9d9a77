"""What changed between two captures of an act."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from pydantic import BaseModel

from bdlaw.model import clock
from bdlaw.model.act import Act, Section
from bdlaw.model.effect import Effect
from bdlaw.model.errors import InputError
from bdlaw.model.numbers import members
from bdlaw.model.text import squeeze
from bdlaw.query.causes import Cause, Causes
from bdlaw.query.earlier_numbers import numbered_act
from bdlaw.query.word_diff import Edit, word_diff
from bdlaw.store.folder import Store
from bdlaw.store.history import History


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
    explained_by: list[str] = []

    @property
    def explanation(self) -> str:
        return "; ".join(self.explained_by) or "An edit of the site's, with no note"


class Diff(BaseModel):
    act_id: int
    title: str
    old: Side
    new: Side
    versions: list[Side]
    repeal: list[Edit]
    front_matter: list[Edit]
    front_matter_explained_by: list[str] = []
    added: list[str]
    removed: list[str]
    moved: list[str]
    changed: list[str]
    sections: list[SectionChange]  # the added, removed and changed ones
    notes_added: list[str]
    notes_removed: list[str]
    files_added: list[str]
    files_removed: list[str]


def diff_act(
    store: Store,
    act_id: int,
    old: str | None = None,
    new: str | None = None,
    ordered: Sequence[Effect] = (),
) -> Diff:
    """`old` and `new` are version numbers or dates. By default, the last two versions.

    `ordered` are the effects of other acts on this one. They explain changes that have no note.
    """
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
    causes = Causes(before, after, ordered) if first <= last else Causes(after, before, ordered)
    diff.front_matter_explained_by = causes.outside_sections() if diff.front_matter else []
    for change in diff.sections:
        change.explained_by = causes.of_section(change.key, change.old_key)
        change.cause = "amendment" if change.explained_by else "site_edit"
    return diff


def _version(history: History, typed: str) -> int:
    count = len(history.versions)
    if typed.strip().isdecimal() and len(typed) < 9:
        if not 1 <= int(typed) <= count:
            raise InputError(f"There is no version {typed}: this act has versions 1 to {count}.")
        return int(typed)
    until = clock.end_of(typed)
    if not (seen := sum(capture.captured_at <= until for capture in history.first_seen)):
        raise InputError(
            f"This act was first captured on {history.first_seen[0].captured_at[:10]}."
        )
    return seen


class _Sections:
    """What became of each section."""

    def __init__(self, old: list[Section], new: list[Section]) -> None:
        earlier = _match(old, new)
        # A row that stands elsewhere now, even under another section, is no change of text.
        old_rows, new_rows = (Counter(r for s in side for r in _rows(s)) for side in (old, new))
        self._differing = (old_rows - new_rows) + (new_rows - old_rows)
        kept = {was.key for was in earlier.values()}
        self.removed = [s for s in old if s.key not in kept and self._counts(s)]
        # The bare `[***]` that an omitted section leaves behind is not an added section.
        emptied = {after for s, after in _after_which(old, kept) if s.key not in kept}
        self.added = [
            section
            for section, after in _after_which(new, earlier)
            if section.key not in earlier and self._counts(section)
            if section.number or section.status == "active" or after not in emptied
        ]
        self.changed: list[tuple[Section, Section]] = []
        moved = _out_of_order(old, earlier, new)
        for section in new:
            was = earlier.get(section.key)
            if was is None or _words(was) == _words(section):
                continue
            if self._has_new_rows(was) or self._has_new_rows(section):
                self.changed.append((was, section))
            else:
                moved.add(section.key)
        self.moved = [section.key for section in new if section.key in moved]

    def _has_new_rows(self, section: Section) -> bool:
        return any(row in self._differing for row in _rows(section))

    def _counts(self, unmatched: Section) -> bool:
        return unmatched.number is not None or self._has_new_rows(unmatched)


def compare(before: Act, after: Act, old: Side, new: Side, versions: list[Side]) -> Diff:
    sections = _Sections(before.sections, after.sections)
    both_listed = before.cross_checked and after.cross_checked
    old_files, new_files = (
        [f"{f.title} {f.url or ''}" for f in a.attachments if both_listed] for a in (before, after)
    )
    old_notes, new_notes = ([note.text for note in act.notes] for act in (before, after))
    return Diff(
        act_id=after.act_id,
        title=after.title,
        old=old,
        new=new,
        versions=versions,
        repeal=_edits(
            *(act.repeal_notice.text if act.repeal_notice else "" for act in (before, after))
        ),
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


def _rows(section: Section) -> list[str]:
    """Each row's margin and text, without white space."""
    margins = {0: ""} | {side.offset: side.text for side in section.side_headings}
    return [
        f"{squeeze(margins[start])}\n{squeeze(section.text[start:end])}"
        for start, end in pairwise([*margins, len(section.text)])
    ]


def _margins(section: Section | None) -> str:
    return "\n".join(side.text for side in section.side_headings) if section else ""


def _words(section: Section) -> tuple[str, str]:
    return squeeze(_margins(section)), squeeze(section.text)


def _front(act: Act) -> str:
    parts = (act.number_line, act.date_raw, act.long_title, act.preamble, *act.other_text)
    # The site prints a heading again wherever rows are out of order.
    headings = dict.fromkeys(division.heading for division in act.divisions)
    return "\n".join([act.title, *(part.text for part in parts if part), *headings])


def _match(old: list[Section], new: list[Section]) -> dict[str, Section]:
    """For the key of each new section, the old one that it was."""
    earlier: dict[str, Section] = {}
    taken: set[str] = set()

    def pair(
        trait: Callable[[Section], Hashable],
        fits: Callable[[Section, Section], bool],
        most_candidates: int = 50,
    ) -> None:
        waiting = defaultdict(list)
        for section in old:
            if section.key not in taken:
                waiting[trait(section)].append(section)
        for section in new:
            candidates = [] if section.key in earlier else waiting[trait(section)]
            if was := next(
                (other for other in candidates[:most_candidates] if fits(other, section)), None
            ):
                earlier[section.key] = was
                taken.add(was.key)
                candidates.remove(was)

    pair(lambda s: (s.number, squeeze(s.text)), lambda a, b: a.number is not None)
    # A misprinted number that was put right, or the reverse: act 1429 printed 173 as 3.
    misnumbered = {id(section) for side in (old, new) for section in _out_of_sequence(side)}
    pair(
        lambda s: s.number is not None and s.status == "active",
        lambda a, b: bool(misnumbered & {id(a), id(b)}) and a.key != b.key and _alike(a, b),
        most_candidates=len(old) if misnumbered else 0,
    )
    pair(lambda s: s.key, lambda a, b: a.number is not None)
    # An omitted section has its number on the contents page alone, which one capture may lack.
    placed = (*_after_which(old, taken), *_after_which(new, earlier))
    place = {id(section): after for section, after in placed}
    pair(lambda s: (place[id(s)], squeeze(s.text)), _one_is_unnumbered)
    pair(lambda s: (_words(s), s.status == "active" or id(s)), _one_is_unnumbered)
    pair(lambda s: (place[id(s)], s.status), _one_is_unnumbered)
    return earlier


def _out_of_sequence(sections: list[Section]) -> list[Section]:
    """The sections whose neighbours are in order with each other, and not with them."""
    numbered = [(found[0][0], s) for s in sections if (found := members(s.number or ""))]
    return [
        section
        for (before, _), (value, section), (after, _) in zip(
            numbered, numbered[1:], numbered[2:], strict=False
        )
        if before <= after and not before <= value <= after
    ]


def _alike(one: Section, other: Section) -> bool:
    """Whether the headings and the texts both have most of their words in common."""
    return all(
        SequenceMatcher(None, ours.split()[:400], theirs.split()[:400], autojunk=False).ratio()
        > 0.6
        for ours, theirs in ((_margins(one), _margins(other)), (one.text, other.text))
    )


def _one_is_unnumbered(one: Section, other: Section) -> bool:
    return not (one.number and other.number)


def _after_which(sections: list[Section], matched: Collection[str]) -> list[tuple[Section, str]]:
    """Each section, with the key of the last numbered one before it that both captures have."""
    placed, last = [], ""
    for section in sections:
        placed.append((section, last))
        last = section.key if section.key in matched and section.number_span else last
    return placed


def _out_of_order(
    before: list[Section], earlier: dict[str, Section], after: list[Section]
) -> set[str]:
    now = {was.key: key for key, was in earlier.items()}
    old = [now[section.key] for section in before if section.key in now]
    new = [section.key for section in after if section.key in earlier]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return set(new).difference(key for _, at, size in blocks for key in new[at : at + size])


def _edits(old: str, new: str) -> list[Edit]:
    return [] if squeeze(old) == squeeze(new) else word_diff(old, new)


def _change(was: Section | None, now: Section | None) -> SectionChange:
    section = now or was
    assert section is not None
    return SectionChange(
        key=section.key,
        heading=section.heading,
        heading_edits=_edits(_margins(was), _margins(now)) if was and now else [],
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
