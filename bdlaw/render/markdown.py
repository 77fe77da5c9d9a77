"""Passages as CommonMark with GFM tables. Whatever the text holds, it shows as printed."""

import re
import string
from collections.abc import Iterable, Mapping
from itertools import groupby
from urllib.parse import quote

from bdlaw.model.act import Act, Attachment, Label, Note, Section
from bdlaw.model.answers.amended import AsAmended
from bdlaw.model.answers.caveats import Caveat
from bdlaw.model.answers.effect import by_provision
from bdlaw.model.answers.english import Counterpart, EnglishSection
from bdlaw.model.answers.reading import Reading
from bdlaw.model.passage import Cell, Passage, Table
from bdlaw.model.urls import official_url
from bdlaw.render.marked import Href, Marked, Paragraph, Run, grid, label_runs
from bdlaw.text.display import CONTROL, printable
from bdlaw.text.folding import one_line

# The reader pastes content into a script, where `<` and `$` do harm, so those are entities.
_ESCAPES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "$": "&#36;", "@": "&#64;"}
_ESCAPES |= {":": "&#58;", ".": "&#46;"}  # only where they would start an automatic link
_SPECIAL = re.compile(
    r"""
    [\\*_\[\]`~|<>&$@]
  | :(?=//)             # http://
  | \.(?<=[wW]{3}\.)    # www.
    """,
    re.X,
)
_STARTS_BLOCK = re.compile(r"[0-9]*(?:(?<=[0-9])[.)]|^[#+=:-])")  # `1.`, `1)`, `#`, `-`
_BESIDE_EMPHASIS = frozenset(string.punctuation + " ") - {"*"} | {""}


def escape(text: str) -> str:
    """Text that shows as it is. A control character is written as in Akoma Ntoso: ⟦U+001B⟧."""
    text = _SPECIAL.sub(lambda found: _ESCAPES.get(found[0]) or "\\" + found[0], text)
    return CONTROL.sub(lambda found: f"⟦U+{ord(found[0]):04X}⟧", text)


def link(markdown: str, url: str) -> str:
    return f"[{markdown}]({quote(url, safe='/:%?=#@+,;').replace('&', '%26')})"


def _guard(line: str) -> str:
    """Keep a paragraph from being read as a heading, a list or a rule."""
    found = _STARTS_BLOCK.match(line)
    return f"{line[: found.end() - 1]}\\{line[found.end() - 1 :]}" if found else line


def _linked(runs: Iterable[Run]) -> str:
    parts: list[str] = []
    for href, group in groupby(runs, lambda run: run.href):
        text = "".join(
            f"<sup>{r.text}</sup>" if r.note is not None else escape(r.text) for r in group
        )
        parts.append(link(text, href) if href else text)
    return "".join(parts)


def inline(runs: list[Run]) -> str:
    groups = [(bold, _linked(group)) for bold, group in groupby(runs, lambda run: run.bold)]
    line = ""
    for at, (bold, text) in enumerate(groups):
        if bold and (core := text.strip(" ")):
            before, _, after = text.partition(core)
            following = after or (groups[at + 1][1] if at + 1 < len(groups) else "")
            # `**` counts only beside a space or a mark: `**(a)**text` is not bold.
            plain = {(before or line)[-1:], following[:1]} <= _BESIDE_EMPHASIS
            text = before + (f"**{core}**" if plain else f"<strong>{core}</strong>") + after
        line += text
    return line.replace("![", "\\![").strip(" ")  # `!` would make a link an image


def label(heading: Label) -> str:
    return inline(label_runs(heading))


def passage(text: Passage, href: Href, lead: str = "") -> str:
    """Paragraphs, indented by block quotes, and tables. `lead` opens the first paragraph."""
    marked = Marked(text, href, bold_labels=True)
    blocks = []
    for block in marked.blocks():
        if isinstance(block, Paragraph):
            blocks.append("> " * marked.depth(block) + _guard(lead + inline(marked.runs(*block))))
        else:
            blocks += [lead.strip(), _table(marked, block)]
        lead = ""
    return "\n\n".join(filter(None, [*blocks, lead.strip()]))


def _table(marked: Marked, table: Table) -> str:
    return _pipe_table(
        [[_cell(marked, cell) if cell else "" for cell in row] for row in grid(table)]
    )


def _pipe_table(rows: list[list[str]]) -> str:
    # Cells beyond the header's count would vanish; a row with fewer is filled up by the reader.
    width = max(map(len, rows))
    header = rows[0] + [""] * (width - len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * width, *rows[1:]))


def _cell(marked: Marked, cell: Cell) -> str:
    lines = []
    for block in marked.blocks(cell.offset, cell.end):
        if isinstance(block, Paragraph):
            lines.append(inline(marked.runs(*block)))
        else:  # a pipe table cannot hold another: each of its rows becomes a line
            lines += [" ".join(_cell(marked, inner) for inner in row) for row in block.rows]
    return "<br>".join(lines)


def notes(listed: Iterable[Note], href: Href) -> str:
    return "\n\n".join(passage(note, href, f"<sup>{note.number}</sup> ") for note in listed)


def attachments(files: Iterable[Attachment]) -> str:
    lines = []
    for file in files:
        title = escape(file.title or file.group or "File")
        target = link(title, file.url) if file.url else f"{title} (the site links no file)"
        lines.append(_guard(f"{escape(file.group)}: {target}" if file.group else target))
    return "\n\n".join(lines)


def side_headings(section: Section) -> list[str]:
    """The margin's headings that the section's own heading does not say, or that have a marker."""
    return [
        _guard(label(side) if side.anchors else escape(side.listed or side.text))
        for side in section.side_headings
        if side.anchors or side.offset
    ]


def document(
    act: Act,
    href: Href,
    reading: Reading,
    english: Mapping[str, EnglishSection],
    counterparts: Mapping[str, Counterpart],
) -> str:
    """A whole act as its own pages give it, with the caveats of its `reading`.

    It has no capture date, so a new capture of the same text changes nothing.
    """
    url = official_url(act.act_id)
    title = label(Label(text=act.title, anchors=act.title_anchors))
    blocks = [_heading(1, title), *(_guard(label(x)) for x in (act.number_line, act.date_raw) if x)]
    blocks.append(f"Source: {link(escape(url), url)}")
    blocks += map(_caveat, [*reading.caveats, *reading.caveats_without_section()])
    blocks += [passage(front, href) for front in act.front_matter()]
    opening = act.divisions_by_section()
    printed = dict(
        zip((section.key for section in reading.act.sections), act.sections, strict=True)
    )
    for as_read in reading.sections:
        section = printed.get(as_read.key, as_read)
        for division in opening.get(section.key, ()):
            level = {"part": 2, "chapter": 3, "cross_heading": 4}[division.level]
            blocks.append(_heading(level, " ".join(map(label, division.labels))))
        name = ". ".join(filter(None, (section.number, section.heading))) or "—"
        blocks += [f'<a id="{section.key}"></a>', _heading(5, escape(name))]
        blocks += map(_caveat, reading.caveats_under_head(as_read))
        if amended := reading.as_amended.get(as_read.key):
            blocks.append(_as_amended(amended))
        blocks.append(passage(section, href))
        if sides := side_headings(section):
            blocks.append(f"Side headings: {' · '.join(sides)}")
        if as_read.key in english:
            blocks.append(_english(english[as_read.key]))
        if other := counterparts.get(as_read.key):
            blocks.append(f"> {link(escape(other.citation), f'act-{other.act_id}.md#{other.key}')}")
    for name, text in (("Files", attachments(act.attachments)), ("Notes", notes(act.notes, href))):
        if text:
            blocks += [f"## {name}", text]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _caveat(caveat: Caveat) -> str:
    """A block quote, set apart from the captured text, with any amending words."""
    lines = [f"**Warning.** {escape(one_line(caveat.message))}"]
    for first, *_ in by_provision(caveat.effects or []):
        lines += [_guard(escape(line.strip())) for line in (first.wording or "").split("\n")]
    if caveat.effects and (url := caveat.effects[0].by_url):
        lines.append(link("Official text", url))
    return "\n>\n".join(f"> {line}" for line in lines if line)


def _as_amended(amended: AsAmended) -> str:
    """A block quote too, with the new words underlined."""
    marked = "".join(
        f"<ins>{escape(text)}</ins>" if is_new else "\n".join(map(escape, text.split("\n")))
        for text, is_new in amended.pieces()
    )
    lines = [f"**{amended.label}.**", *(_guard(line.strip()) for line in marked.split("\n"))]
    lines += [escape(f"{gap.mark} {gap.reason}") for gap in amended.gaps]
    return "\n>\n".join(f"> {line}" for line in lines if line)


def _english(section: EnglishSection) -> str:
    """A block quote too. A table whose cells are not known keeps its spacing, as code."""
    pdf = link(f"page {section.page} of the PDF", f"{section.url}#page={section.page}")
    blocks = [f"**{section.label}**, {pdf}."]
    blocks += [f"**Warning.** {escape(one_line(warning))}" for warning in section.warnings]
    for is_table, lines, rows in section.blocks():
        if rows:
            blocks.append(_pipe_table([[escape(cell or "") for cell in row] for row in rows]))
        elif is_table:
            blocks.append("\n".join(f"    {printable(line)}" for line in lines))
        else:
            blocks += [_guard(escape(line)) for line in lines]
    return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(blocks).split("\n"))


def _heading(level: int, markdown: str) -> str:
    return f"{'#' * level} " + re.sub("#$", "&#35;", markdown)
