"""Which section of one capture is which of another, and so what became of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable
from difflib import SequenceMatcher
from itertools import pairwise

from bdlaw.model.act import Section
from bdlaw.text.folding import squeeze
from bdlaw.text.numbers import members

_WORDS_COMPARED = 400
_MOST_WORDS = 0.6  # a share


class SectionFates:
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


def _rows(section: Section) -> list[str]:
    """Each row's margin and text, without white space."""
    margins = {0: ""} | {side.offset: side.text for side in section.side_headings}
    return [
        f"{squeeze(margins[start])}\n{squeeze(section.text[start:end])}"
        for start, end in pairwise([*margins, len(section.text)])
    ]


def side_headings(section: Section | None) -> str:
    return "\n".join(side.text for side in section.side_headings) if section else ""


def _words(section: Section) -> tuple[str, str]:
    return squeeze(side_headings(section)), squeeze(section.text)


class _Pairs:
    """Pairs new sections with old ones, in passes. A section is paired only once."""

    def __init__(self, old: list[Section], new: list[Section]) -> None:
        self._old, self._new = old, new
        self.earlier: dict[str, Section] = {}  # by the key of the new section
        self.taken: set[str] = set()  # the keys of the old ones

    def add(
        self,
        trait: Callable[[Section], Hashable],
        fits: Callable[[Section, Section], bool],
        most_candidates: int = 50,
    ) -> None:
        """Each new section takes the first old one that has the same trait and fits it."""
        waiting = defaultdict(list)
        for section in self._old:
            if section.key not in self.taken:
                waiting[trait(section)].append(section)
        for section in self._new:
            if section.key in self.earlier:
                continue
            candidates = waiting[trait(section)]
            for was in candidates[:most_candidates]:
                if fits(was, section):
                    self.earlier[section.key] = was
                    self.taken.add(was.key)
                    candidates.remove(was)
                    break


def _match(old: list[Section], new: list[Section]) -> dict[str, Section]:
    """For the key of each new section, the old one that it was. The surest signs come first."""
    pairs = _Pairs(old, new)
    pairs.add(lambda s: (s.number, squeeze(s.text)), _was_numbered)
    # A misprinted number that was put right, or the reverse: act 1429 printed 173 as 3.
    if misnumbered := {id(section) for side in (old, new) for section in _out_of_sequence(side)}:
        pairs.add(
            lambda s: s.number is not None and s.status == "active",
            lambda a, b: bool(misnumbered & {id(a), id(b)}) and a.key != b.key and _alike(a, b),
            most_candidates=len(old),
        )
    pairs.add(lambda s: s.key, _was_numbered)
    # An omitted section has its number on the contents page alone, which one capture may lack.
    placed = (*_after_which(old, pairs.taken), *_after_which(new, pairs.earlier))
    place = {id(section): after for section, after in placed}
    pairs.add(lambda s: (place[id(s)], squeeze(s.text)), _one_is_unnumbered)
    # By its words alone, unless it is omitted: all omitted sections read alike.
    pairs.add(lambda s: (_words(s), s.status == "active" or id(s)), _one_is_unnumbered)
    pairs.add(lambda s: (place[id(s)], s.status), _one_is_unnumbered)
    return pairs.earlier


def _was_numbered(was: Section, now: Section) -> bool:
    return was.number is not None


def _out_of_sequence(sections: list[Section]) -> list[Section]:
    """The sections whose neighbours are in order with each other, and not with them."""
    numbered = [(found[0][0], s) for s in sections if (found := members(s.number or ""))]
    misplaced = []
    for at in range(1, len(numbered) - 1):
        (before, _), (value, section), (after, _) = numbered[at - 1 : at + 2]
        if before <= after and not before <= value <= after:
            misplaced.append(section)
    return misplaced


def _alike(one: Section, other: Section) -> bool:
    """Whether the headings and the texts both have most of their words in common."""
    headings_alike = _share_of_words(side_headings(one), side_headings(other)) > _MOST_WORDS
    return headings_alike and _share_of_words(one.text, other.text) > _MOST_WORDS


def _share_of_words(one: str, other: str) -> float:
    ours, theirs = one.split()[:_WORDS_COMPARED], other.split()[:_WORDS_COMPARED]
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()


def _one_is_unnumbered(one: Section, other: Section) -> bool:
    return not (one.number and other.number)


def _after_which(sections: list[Section], matched: Collection[str]) -> list[tuple[Section, str]]:
    """Each section, with the key of the last numbered one before it that both captures have."""
    placed, last = [], ""
    for section in sections:
        placed.append((section, last))
        if section.key in matched and section.number_span:
            last = section.key
    return placed


def _out_of_order(
    before: list[Section], earlier: dict[str, Section], after: list[Section]
) -> set[str]:
    now = {was.key: key for key, was in earlier.items()}
    old = [now[section.key] for section in before if section.key in now]
    new = [section.key for section in after if section.key in earlier]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return set(new).difference(key for _, at, size in blocks for key in new[at : at + size])
