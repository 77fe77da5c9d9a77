"""Passages as HTML. Every piece of text is escaped here, and nowhere trusted."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from bdlaw.model.act import Label
from bdlaw.model.passage import Cell, Passage, Table
from bdlaw.render.marked import Href, Marked, Paragraph, Run, label_runs
from bdlaw.text.message import Message, joined, say

# Legacy fonts left private-use characters in some acts. No font of the reader's has them.
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010fffd]")


@dataclass(frozen=True)
class HtmlWriter:
    in_words: Callable[[Message], str] = str  # says the labels that a screen reader hears
    notes_page: str = ""  # the address of the page that has the notes, if it is another

    def escape(self, text: str) -> Markup:
        """Text as HTML, with each private-use character marked as an unknown sign."""
        return Markup(PRIVATE_USE.sub(self._unknown_sign, str(Markup.escape(text))))

    def _unknown_sign(self, character: re.Match[str]) -> str:
        code = f"U+{ord(character[0]):04X}"
        name = self.in_words(say("Unknown sign {code}", code=code))
        sign = '<span class="unknown-sign" role="img" title="{0}" aria-label="{0}">\ufffd</span>'
        return Markup(sign).format(name)

    def inline(self, runs: list[Run]) -> Markup:
        html = []
        for run in runs:
            piece = self.escape(run.text) if run.note is None else self._marker(run.note)
            if run.href:
                piece = Markup('<a href="{}">{}</a>').format(run.href, piece)
            html.append(Markup("<b>{}</b>").format(piece) if run.bold else piece)
        return Markup().join(html)

    def _marker(self, note: int) -> Markup:
        own_id = "" if self.notes_page else Markup(' id="marker-{}"').format(note)
        marker = Markup(
            '<sup class="marker"><a href="{page}#note-{note}"{own_id} role="doc-noteref"'
            ' aria-label="{name}">{shown}</a></sup>'
        )
        name = self.in_words(say("Note {number}", number=note))
        shown = self.in_words(joined([str(note)]))  # in the digits of the page
        return marker.format(page=self.notes_page, note=note, own_id=own_id, name=name, shown=shown)

    def label(self, heading: Label) -> Markup:
        return self.inline(label_runs(heading))

    def passage(self, text: Passage, href: Href, asides: dict[int, Markup] | None = None) -> Markup:
        """`asides` stand before the paragraphs that start at their offsets."""
        marked = Marked(text, href, bold_labels=True)
        waiting = sorted((asides or {}).items(), reverse=True)
        html = []
        for block in marked.blocks():
            start = block.start if isinstance(block, Paragraph) else block.offset
            while waiting and waiting[-1][0] <= start:
                html.append(waiting.pop()[1])
            html.append(self._block(marked, block, indented=True))
        return Markup("\n").join([*html, *(aside for _, aside in reversed(waiting))])

    def _block(self, marked: Marked, block: Paragraph | Table, indented: bool = False) -> Markup:
        if isinstance(block, Paragraph):
            depth = marked.depth(block) if indented else 0
            return Markup('<p class="d{}">{}</p>').format(depth, self.inline(marked.runs(*block)))

        def content(cell: Cell) -> Markup:
            blocks = marked.blocks(cell.offset, cell.end)
            return Markup().join(self._block(marked, inner) for inner in blocks)

        return self.table(block, content)

    def table(self, table: Table, content: Callable[[Cell], Markup]) -> Markup:
        cell = Markup('<td rowspan="{}" colspan="{}">{}</td>')
        rows = (
            Markup().join(cell.format(each.rowspan, each.colspan, content(each)) for each in row)
            for row in table.rows
        )
        frame = (
            '<div class="scroll" tabindex="0" role="group" aria-label="{}"><table>{}</table></div>'
        )
        body = Markup("\n").join(Markup("<tr>{}</tr>").format(row) for row in rows)
        return Markup(frame).format(self.in_words(say("Table")), body)
