"""What the parser may find odd on a page. An act stores the sentences, and they are read back here.

A template's `{section}` and `{marker}` tell which sections it bears on.
"""

from bdlaw.model.act import Act, Section
from bdlaw.model.naming import TERMS
from bdlaw.text.message import Message, recognised, storable

OTHER_TITLE = storable("The contents page has another title: {title}")
ROWS_DIFFER = storable(
    "The contents page lists {listed} rows and the full text has"
    " {printed}, so its numbers and headings were not used."
)
RENAMED_MARKUP = storable("The page's markup has changed, so its structure may be wrong: {sign}.")
LOST_END = storable(
    "The page seems to have lost its end: its last {notes} notes belong to rows that it does not"
    " have."
)
REPEATED_NOTE = storable("Two notes have the same number.")
NOT_AN_ACT = storable("The number line calls it an Act. By its title and preamble it is not one.")
UNREAD_DATE = storable("The printed date cannot be read: {date}")
FAR_DATE = storable("The printed date, {date}, is far from the year {year}.")
UNMARKED_NOTE = storable("Note {note} has no marker in the text.")
OTHER_TEXT = storable("Some text stands outside the page's usual parts; it is kept in other_text.")
NO_TITLE = storable("The page has no title.")
NO_SECTIONS = storable("The page has no sections.")
MARKER_WITHOUT_NOTE = storable("Marker {marker} has no note.")
IMAGE = storable("Section {section} shows an image, which is not captured.")
TOO_MANY_CHANGES = storable(
    "Section {section} orders so many changes that only the first {most} were read."
)
REPEATED_NUMBER = storable("Section number {section} is repeated; the repeat is {other_section}.")
LOOK_ALIKE = storable("Section number {section} is printed with a look-alike character.")
NUMBERS_DIFFER = storable(
    "The contents page numbers a section {section}, and its text is numbered {printed}."
)
STRAY_ROW = storable(
    "The row {row} has no number, and it is not clear which section it is part of."
)
STRAY_ROW_BESIDE = storable(
    "The row {row} has no number, and it is not clear which section it is part of."
    " It stands next to {term} {numbers}."
)
STRAY_TEXT = storable(
    "Some text that the page prints under {term} {number} may be part of {term} {other}."
)

_OF_ANY_SECTION = (OTHER_TITLE, ROWS_DIFFER, RENAMED_MARKUP, LOST_END, REPEATED_NOTE)
_TEMPLATES = (
    *_OF_ANY_SECTION,
    *(NOT_AN_ACT, UNREAD_DATE, FAR_DATE, UNMARKED_NOTE, OTHER_TEXT, NO_TITLE, NO_SECTIONS),
    *(MARKER_WITHOUT_NOTE, IMAGE, TOO_MANY_CHANGES, REPEATED_NUMBER, LOOK_ALIKE, NUMBERS_DIFFER),
    # The sections that these three name have caveats of their own, from `of_bounds`.
    *(STRAY_ROW, STRAY_ROW_BESIDE, STRAY_TEXT),
)


def warnings_of(act: Act, section: Section | None = None) -> list[Message]:
    """For a section, only those that may bear on it."""
    warnings = [recognised(warning, _TEMPLATES, TERMS) for warning in act.warnings]
    return [warning for warning in warnings if section is None or _bears_on(warning, section)]


def _bears_on(warning: Message, section: Section) -> bool:
    recipe = warning.recipe
    if recipe.is_verbatim or recipe.template in _OF_ANY_SECTION:
        return True
    named = {recipe.values.get(name) for name in ("section", "other_section")} - {None}
    is_marked = recipe.values.get("marker") in [str(n) for n in section.note_numbers()]
    return is_marked or not named.isdisjoint((section.key, section.number))
