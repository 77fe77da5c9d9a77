"""A section's clauses by their labels alone, which is enough to find the one that a text cites."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bdlaw.model.act import Clause, Section
from bdlaw.text.folding import fold
from bdlaw.text.numbers import slug

Way = tuple[str, ...]  # the labels that lead down to a clause: ("(1)", "(b)")
_ANNEX_WORDS = {
    "proviso": ("provided", "শর্ত"),
    "explanation": ("explanation", "ব্যাখ্যা"),
}


@lru_cache(maxsize=4096)
def label_name(label: str) -> str:
    """What a citation calls a clause: `(১ক)` is `1ক`, and `Provided further` is `proviso`."""
    name = fold(label).strip("() ").replace(" ", "").replace("-", "")
    for annex, words in _ANNEX_WORDS.items():
        if any(word in name.lower() for word in words):
            return annex
    return name


def ways(clauses: list[Clause], above: Way = ()) -> Iterator[tuple[Way, Clause]]:
    """Each clause of a tree with the way to it, in the order of the text."""
    for clause in clauses:
        way = (*above, clause.label)
        yield way, clause
        if clause.children:
            yield from ways(clause.children, way)


def way_anchor(way: Sequence[str]) -> str:
    """`clause-1-b`, for the address of a clause on its section's page."""
    return "-".join(["clause", *map(slug, way)])


def way_label(way: Sequence[str]) -> str:
    """`(1)(b)`, or `(1) Provided (a)`."""
    return "".join(name if name.startswith("(") else f" {name} " for name in way).rstrip()


def clause_outline(section: Section) -> str:
    """A line for each clause, with a tab between the labels of its way. The index keeps this."""
    return "\n".join("\t".join(way) for way, _ in ways(section.clauses))


def find_way(outline: str, names: Sequence[str]) -> Way | None:
    """The one clause that these names lead to.

    A citation may leave out the sub-section, as in "clause (b) of section 2". Where it names one
    of several provisos, the way ends at the clause that holds them.
    """
    known = [tuple(line.split("\t")) for line in outline.split("\n") if line]
    way: Way = ()
    for name in names:
        depth = len(way)
        below = [w for w in known if w[:depth] == way and w[depth:] and label_name(w[-1]) == name]
        found = [w for w in below if len(w) == depth + 1]
        if not found and not way and not name[0].isdecimal():
            found = [w for w in below if len(w) == 2 and label_name(w[0])[:1].isdecimal()]
        if len(found) != 1:
            return (way or None) if name in _ANNEX_WORDS else None
        way = found[0]
    return way or None
