"""The invented acts of the sample site, in its two editions.

The second edition has two more acts, which both amend act 9001. The site's editors have applied
the first (9007) and missed the second (9008). They have also edited two acts without a note.
"""

from importlib import resources

_BY_ACT_9007 = "of the [[9007|Floating Gardens (Amendment) Act, 2023]] (Act No. XC of 2023)."
_PENALTY = "row: Penalty\n5. Whoever contravenes section 2 shall forfeit the fares of that night.\n"

# By act: words of the first edition, and what the second has in their place.
_REPLACEMENTS = {
    9001: {
        "| 120 |": "| {6}[150] |",
        "row: Form of notice\n": (
            "row: Care of a seized garden\n"
            "{7}[7A. A garden that is seized shall be watered until its keeper claims it.]\n"
            "row: Form of notice\n"
        ),
    },
    9002: {_PENALTY: "", "row: [Repealed]\n": f"{_PENALTY}row: [Repealed]\n"},
    9003: {"খাতার সহিত": "বহির সহিত"},
}
_NEW_NOTES = {
    9001: (
        f"note: The figure “150” was substituted for the figure “120” by section 2 {_BY_ACT_9007}\n"
        f"note: Section 7A was inserted by section 3 {_BY_ACT_9007}\n"
    ),
}


def first_edition() -> dict[int, str]:
    """The source of each act, by its id, in the notation of markup.py."""
    return _sources_in("acts")


def second_edition() -> dict[int, str]:
    sources = first_edition() | _sources_in("later_acts")
    for act_id, replacements in _REPLACEMENTS.items():
        for old, new in replacements.items():
            sources[act_id] = sources[act_id].replace(old, new)
    for act_id, notes in _NEW_NOTES.items():
        sources[act_id] += notes
    return sources


def _sources_in(folder: str) -> dict[int, str]:
    files = resources.files("bdlaw.demo").joinpath(folder).iterdir()
    sources = {int(file.name.removesuffix(".txt")): file.read_text("utf-8") for file in files}
    return dict(sorted(sources.items()))
