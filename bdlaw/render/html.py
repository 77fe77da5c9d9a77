"""Passages as HTML. Every piece of text is escaped here, and nowhere trusted."""

import re

from markupsafe import Markup

from bdlaw.model.act import Label
from bdlaw.model.passage import Passage, Table
from bdlaw.render.marked import Href, Marked, Paragraph, Run, label_runs

# Legacy fonts left private-use characters in some acts. No font of the reader's has them.
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010fffd]")


def escape(text: str) -> Markup:
    """Text as HTML, with each private-use character marked as an unknown sign."""
    return Markup(PRIVATE_USE.sub(_unknown_sign, str(Markup.escape(text))))


def _unknown_sign(character: re.Match[str]) -> str:
    name = f"Unknown sign U+{ord(character[0]):04X}"
    return f'<span class="unknown-sign" role="img" title="{name}" aria-label="{name}">\ufffd</span>'


def inline(runs: list[Run]) -> Markup:
    html = []
    for run in runs:
        piece = escape(run.text)
        if run.note is not None:
            piece = Markup(
                '<sup class="marker"><a href="#note-{0}" id="marker-{0}" role="doc-noteref"'
                ' aria-label="Note {0}">{0}</a></sup>'
            ).format(run.note)
        if run.href:
            piece = Markup('<a href="{}">{}</a>').format(run.href, piece)
        html.append(Markup("<b>{}</b>").format(piece) if run.bold else piece)
    return Markup().join(html)


def label(heading: Label) -> Markup:
    return inline(label_runs(heading))


def passage(text: Passage, href: Href, asides: dict[int, Markup] | None = None) -> Markup:
    """`asides` stand before the paragraphs that start at their offsets."""
    marked = Marked(text, href, bold_labels=True)
    waiting = sorted((asides or {}).items(), reverse=True)
    html = []
    for block in marked.blocks():
        start = block.start if isinstance(block, Paragraph) else block.offset
        while waiting and waiting[-1][0] <= start:
            html.append(waiting.pop()[1])
        html.append(_block(marked, block, indented=True))
    return Markup("\n").join([*html, *(aside for _, aside in reversed(waiting))])


def _block(marked: Marked, block: Paragraph | Table, indented: bool = False) -> Markup:
    if isinstance(block, Paragraph):
        depth = marked.depth(block) if indented else 0
        return Markup('<p class="d{}">{}</p>').format(depth, inline(marked.runs(*block)))
    rows = []
    for row in block.rows:
        cells = [
            Markup('<td rowspan="{}" colspan="{}">{}</td>').format(
                cell.rowspan,
                cell.colspan,
                Markup().join(
                    _block(marked, inner) for inner in marked.blocks(cell.offset, cell.end)
                ),
            )
            for cell in row
        ]
        rows.append(Markup("<tr>{}</tr>").format(Markup().join(cells)))
    table = (
        '<div class="scroll" tabindex="0" role="group" aria-label="Table"><table>{}</table></div>'
    )
    return Markup(table).format(Markup("\n").join(rows))
