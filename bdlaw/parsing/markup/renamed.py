"""Signs that the site has renamed a class that the parser relies on.

The check of the text cannot see that: every character is still there, in the wrong part of the
act. So each part is held against a second witness on the same page. No saved page shows any sign.
"""

import re

from selectolax.lexbor import LexborNode

from bdlaw.model.act import Act
from bdlaw.text.folding import squeeze

_UNKNOWN_PART_OF_ROW = (
    ".lineremoves > div:not(.txt-head, .txt-details, .act-part-group, .act-chapter-group)"
)
_STYLED_AS_REPEALED = ".text-style-repealed, .repealed, .bn-repealed"
_PREAMBLE = ".pad-right, .col-md-2, .col-md-10"
_REPEAL_WORD = re.compile("repeal|রহিত", re.I)


def sign_of_renamed_markup(act: Act, container: LexborNode) -> str | None:
    """The first sign, in words; None if there is none."""
    return (
        _in_rows(act, container)
        or _in_divisions(container)
        or _in_front_matter(act, container)
        or _in_notes(act, container)
    )


def _has_text(node: LexborNode) -> bool:
    return bool(node.text().strip())


def _in_rows(act: Act, container: LexborNode) -> str | None:
    if act.sections and not container.css_first(".lineremoves"):
        return "its sections stand in no row of the class lineremoves"
    if part := next(filter(_has_text, container.css(_UNKNOWN_PART_OF_ROW)), None):
        return f"a row has a part of the unknown class {(part.attrs.get('class') or '')[:60]!r}"
    return None


def _in_divisions(container: LexborNode) -> str | None:
    for level in ("part", "chapter"):
        group = f".act-{level}-group"
        unknown = f"{group} > [class]:not(.act-{level}-no, .act-{level}-name)"
        labels = list(filter(_has_text, container.css(unknown)))
        # A heading's own markup may spill out of it once. A new template shows in most of them.
        if labels and 2 * len(labels) > len(container.css(group)):
            return f"its {level}s have labels of an unknown class"
    return None


def _in_front_matter(act: Act, container: LexborNode) -> str | None:
    stray = " ".join(passage.text for passage in act.other_text)
    is_marked = container.css_first(_STYLED_AS_REPEALED) or _REPEAL_WORD.search(stray)
    if is_marked and not (act.repealed or act.lapse_line):
        return "it is marked as repealed, and has no notice of the class bt-act-repealed"
    if stray and not (act.title and act.number_line and act.date_raw):
        return "its title, number or date is missing, and some text is in no known place"
    if act.preamble and not container.css_first(".act-role-style"):
        in_place = sum(len(squeeze(node.text())) for node in container.css(_PREAMBLE))
        if len(squeeze(act.preamble.text)) > in_place:
            return "it has no long title of the class act-role-style, and text above its preamble"
    return None


def _in_notes(act: Act, container: LexborNode) -> str | None:
    has_markers = bool(act.anchors())
    if has_markers and not act.notes:
        return "it has footnote markers, and no note of the class footnoteList"
    if act.notes and not has_markers and container.css_first("sup > a"):
        return "it has notes, and no marker of the class footnote"
    return None
