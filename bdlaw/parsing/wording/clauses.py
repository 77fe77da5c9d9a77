"""A section's labels to a tree of clauses. The page has no indentation, so order is all we have."""

from dataclasses import dataclass
from operator import attrgetter

from bdlaw.model import limits
from bdlaw.model.act import Clause, ClauseKind, Section
from bdlaw.model.passage import Span
from bdlaw.parsing.wording.labels import PlaceInSeries, PrintedLabel, find_labels
from bdlaw.parsing.wording.quotations import covers, leads_in

_value = attrgetter("value")
_LOOK_AHEAD = 30
# Each pair is a kind of clause, and a kind that stands inside it and not beside it.
_HOLDS = {
    ("exception", "proviso"),
    ("exception", "explanation"),
    ("exception", "illustration"),
    ("explanation", "illustration"),
}


@dataclass
class _Open:
    clause: Clause
    place: PlaceInSeries | None  # None for a proviso and its like


def outermost(spans: list[Span]) -> list[Span]:
    """In order, without those that start inside another."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.offset, -span.length)):
        if not kept or span.offset >= kept[-1].end:
            kept.append(span)
    return kept


def find_clauses(section: Section) -> list[Clause]:
    text = section.text
    labels = find_labels(text, section.body_offset)
    if not labels:
        return []
    for spans in (section.tables, section.quotations):
        if spans:
            outer = outermost([*spans])
            labels = [label for label in labels if not covers(outer, label.offset)]
    roots: list[Clause] = []
    stack: list[_Open] = []
    siblings = roots
    for index, label in enumerate(labels):
        top = stack[-1] if stack and len(label.places) == 1 else None
        if top and top.place and label.paragraph and label.places[0].follows(top.place):
            # Most labels are simply the next of the innermost series.
            top.clause.length = label.paragraph - 1 - top.clause.offset
            top.clause = Clause(label.offset, 0, label.text, top.clause.kind, [])
            top.place = label.places[0]
            siblings.append(top.clause)
            continue
        depth, place = _position(stack, labels, index, text)
        if depth < len(stack):
            _close(stack, depth, (label.paragraph or label.offset) - 1, text)
        clause = Clause(label.offset, 0, label.text, label.annex or _kind(stack, place), [])
        siblings = stack[-1].clause.children if stack else roots
        siblings.append(clause)
        stack.append(_Open(clause, place))
    if stack:
        _close(stack, 0, len(text), text, series_ends=True)
    return roots


def _position(
    stack: list[_Open], labels: list[PrintedLabel], index: int, text: str
) -> tuple[int, PlaceInSeries | None]:
    label, place = labels[index], None
    if label.annex:
        depth = _depth_of_annex(stack, labels[index + 1 : index + _LOOK_AHEAD])
        while depth < len(stack) and (stack[depth].clause.kind, label.annex) in _HOLDS:
            depth += 1
    elif stack:
        following = labels[index + 1].text if index + 1 < len(labels) else ""
        depth, place = _place_in_series(stack, label, following, text)
    elif label.places[0].is_first:
        depth, place = 0, label.places[0]
    else:
        depth, place = 0, min(label.places, key=_value)
    return min(depth, limits.CLAUSE_DEPTH - 1), place


def _close(stack: list[_Open], depth: int, end: int, text: str, series_ends: bool = False) -> None:
    closed = stack[depth:]
    del stack[depth:]
    for one in closed:
        one.clause.length = max(end - one.clause.offset, len(one.clause.label))
    # In "(b) does this,¶shall be punished", the last words belong to what holds the series.
    clause = closed[-1].clause
    if (series_ends or len(closed) > 1) and closed[-1].place and clause.kind != "subsection":
        own_end = text.find("\n", clause.offset, end)
        if own_end > 0 and text[own_end - 1] in ",;":
            clause.length = own_end - clause.offset


def _place_in_series(
    stack: list[_Open], label: PrintedLabel, following: str, text: str
) -> tuple[int, PlaceInSeries]:
    """The depth at which a label stands, and which of its readings it has there."""
    places = label.places
    if label.paragraph is None:
        return len(stack), places[0]
    # `(i)` after `(h)` is the letter, unless `(ii)` comes next.
    if not (places[0].is_first and following.strip("() ").lower() == "ii"):
        for depth in range(len(stack) - 1, -1, -1):
            if last := stack[depth].place:
                for place in places:
                    if place.follows(last):
                        return depth, place
    if places[0].is_first:
        announced = leads_in(text, label.paragraph - 1)
        return _depth_of_new_series(stack, places[0], announced), places[0]
    # Members are missing, having been omitted: take the open series that is the shortest step away.
    steps = [
        (place.value < last.value, abs(place.value - last.value), -depth, place)
        for depth, last in enumerate(one.place for one in stack)
        for place in places
        if last and last.style == place.style
    ]
    if steps:
        _, _, minus_depth, place = min(steps)
        return -minus_depth, place
    place = min(places, key=_value)
    if place.style == "number":
        return 0, place  # a `(2)` with no `(1)` before it is still a sub-section
    return len(stack), place


def _depth_of_new_series(stack: list[_Open], first: PlaceInSeries, announced: bool) -> int:
    if not announced:
        for depth in range(len(stack) - 1, -1, -1):
            last = stack[depth].place
            if last is None:
                break
            if last.style == first.style:
                return depth
    return len(stack)


def _depth_of_annex(stack: list[_Open], following: list[PrintedLabel]) -> int:
    """Inside the clause whose series goes on afterwards; else inside the sub-section."""
    own: dict[str, PlaceInSeries] = {}
    for label in following:
        for place in label.places:
            if place.is_first or (place.style in own and place.follows(own[place.style])):
                own[place.style] = place
                break
            for depth in range(len(stack) - 1, -1, -1):
                if (last := stack[depth].place) and place.follows(last):
                    return depth + 1
    return 1 if stack and stack[0].clause.kind == "subsection" else 0


def _kind(stack: list[_Open], place: PlaceInSeries | None) -> ClauseKind:
    if not stack:
        return "subsection" if place and place.style == "number" else "clause"
    parent = stack[-1].clause.kind
    if parent == "illustration":
        return parent
    return "subclause" if parent in ("clause", "subclause") else "clause"
