"""The part of a section that an address such as `(1)(a) and (b)` or `(2) proviso 2` names."""

import re
from typing import NamedTuple

from bdlaw.model.act import Clause
from bdlaw.model.naming import address_in_words
from bdlaw.model.outline import label_name
from bdlaw.query.replay.draft import Draft, NoFitError
from bdlaw.text.folding import letters
from bdlaw.text.message import say
from bdlaw.text.numbers import section_key

_STEP = re.compile(r"(?P<label>\([^()]+\))|(?P<word>proviso|explanation|row)(?: (?P<which>\w+))?")
_ROW = re.compile(r"^[\[(]*(\d\w{0,3})[\].।৷) ]*\t", re.M)
_ANNEXES = ("proviso", "explanation")


class Step(NamedTuple):
    name: str  # a label's, or "proviso", "explanation" or "row"
    which: str | None = None


class Part(NamedTuple):
    start: int
    end: int
    children: list[Clause]
    clause: Clause | None = None


def ways_of(address: str | None) -> list[list[Step]]:
    """Labels side by side lead down. A label after a comma or an "and" is beside the one before."""
    ways: list[list[Step]] = [[]]
    done = 0
    for found in _STEP.finditer(address or ""):
        step = Step(found["word"] or label_name(found["label"]), found["which"])
        if found["label"] and found.string[done : found.start()].strip():
            ways.append(ways[-1][:-1])
        ways[-1].append(step)
        done = found.end()
    return ways


def whole(draft: Draft) -> Part:
    return Part(draft.body_offset, len(draft.text), draft.clauses)


def parts(draft: Draft, address: str | None) -> list[Part]:
    return [part_at(draft, way) for way in ways_of(address)]


def part_at(draft: Draft, way: list[Step]) -> Part:
    """An address has its proviso last, even where the clauses are that proviso's own."""
    found = _followed(draft, way)
    if not found and len(way) > 1 and way[-1].name in _ANNEXES:
        found = _followed(draft, [*way[:-2], way[-1], way[-2]]) or _annex_after(draft, way)
    if len(found) != 1:
        named = address_in_words(" ".join(part for step in way for part in step if part))
        if found:
            raise NoFitError(say("the section has several parts at “{place}”", place=named))
        raise NoFitError(say("the section has no part at “{place}”", place=named))
    return found[0]


def _followed(draft: Draft, way: list[Step]) -> list[Part]:
    found = [whole(draft)]
    for step in way:
        find = _rows if step.name == "row" else _clauses
        found = [inner for part in found for inner in find(draft, part, step)]
    return found


def _clauses(draft: Draft, within: Part, step: Step) -> list[Part]:
    """The shallowest of that name, since an address may leave out a sub-section."""
    level = within.children
    while level:
        if named := [clause for clause in level if label_name(clause.label) == step.name]:
            if step.which and step.which.isdecimal():
                named = named[int(step.which) - 1 : int(step.which)]
            return [Part(clause.offset, clause.end, clause.children, clause) for clause in named]
        level = [child for clause in level for child in clause.children]
    return []


def _annex_after(draft: Draft, way: list[Step]) -> list[Part]:
    """A proviso to the last clause of a series is printed as that of the whole series."""
    ends = [part.end for part in _followed(draft, way[:-1])]
    return [
        annex
        for annex in _followed(draft, [*way[:-2], way[-1]])
        if any(not letters(draft.text[end : annex.start]) for end in ends if end <= annex.start)
    ]


def _rows(draft: Draft, within: Part, step: Step) -> list[Part]:
    """A table's row runs from its serial number to the next row's."""
    text = f"{draft.text}\n"
    rows = list(_ROW.finditer(text, within.start, within.end))
    if not rows:
        return _clauses(draft, within, Step(step.which or ""))
    last_cell = text.rindex("\t", within.start, within.end)
    ends = [*(row.start() - 1 for row in rows[1:]), text.index("\n", last_cell)]
    named = (
        (row, end) for row, end in zip(rows, ends, strict=True) if section_key(row[1]) == step.which
    )
    return [Part(row.start(), end, []) for row, end in named]
