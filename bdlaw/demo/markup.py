"""Invented acts, written in a few lines each, as pages in the site's markup.

A line is `name: value`, or else a paragraph of the open row. Values may hold HTML, and also
`{3}` for a footnote's marker and `[[9001|words]]` for a link to an act.

    title, number, date, repealed, long title, preamble, note
    part: NUMBER | NAME        chapter: NUMBER | NAME        heading: A CROSS-HEADING
    row: MARGIN [| HEADING ON THE CONTENTS PAGE [| NUMBER ON THE CONTENTS PAGE]]
    table: CELL | CELL^ROWSPAN | CELL>COLSPAN                file: GROUP | TITLE | PATH
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

_NAMED_LINE = re.compile(
    r"""
    (?P<name> title | number | date | repealed | long\ title | preamble | note
            | part | chapter | heading | row | table | file )
    : (?P<value> .* )
    """,
    re.VERBOSE,
)
_SPANNING_CELL = re.compile(r"(?P<text>.*)(?P<sign>[\^>])(?P<count>\d+)")
_MARKER_OR_TAG = re.compile(r"<span class='footnote'>.*?</span></span>|<[^>]*>")
_SECTION_NUMBER = re.compile(r"\[?(?P<number>\d[\w -]{0,12}[.।৷])")  # `6A.` of `[6A. Where`
_BREAK = '<div class="clbr">&nbsp;</div>'
_FOOTER = '<section class="copy-right"><div>An invented act. It is not law.</div></section></div>'


def _inline(text: str) -> str:
    marker = r"<span class='footnote'><span><sup><a href='1'>\1</a></sup></span></span>"
    text = re.sub(r"\{(\d+)\}", marker, text)
    return re.sub(r"\[\[(\d+)\|(.*?)\]\]", r"<a href='/act-\1.html'>\2</a>", text)


def _cell(text: str) -> str:
    spanning = _SPANNING_CELL.fullmatch(text)
    if spanning is None:
        return f"<td>{text}</td>"
    attribute = "rowspan" if spanning["sign"] == "^" else "colspan"
    return f'<td {attribute}="{spanning["count"]}">{spanning["text"]}</td>'


def _parts(value: str) -> list[str]:
    return [part.strip() for part in value.split(" | ")]


def whole_page(title: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>{title}</title></head>\n'
        f"<body><nav>A sample site of invented acts</nav>\n{body}\n</body></html>\n"
    )


@dataclass
class _SampleRow:
    above: str  # the headings of the divisions that open here
    margin: str
    listed: list[str]  # its heading and its number on the contents page, where those differ
    paragraphs: list[str] = field(default_factory=list)

    def html(self) -> str:
        # Each `table:` line is a table of one row, so neighbours are joined.
        text = _BREAK.join(self.paragraphs).replace(f"</table>{_BREAK}<table>", "")
        return (
            f'<div class="row lineremoves">{self.above}<div class="txt-head">{self.margin}</div>\n'
            f'<div class="txt-details">{text}</div></div>\n'
        )

    def contents_line(self) -> str:
        opening = _MARKER_OR_TAG.sub("", self.paragraphs[0]) if self.paragraphs else ""
        heading = self.listed[0] if self.listed else self.margin
        if not heading:
            return opening[:50]
        if len(self.listed) > 1:
            return f"{self.listed[1]}. {heading}"
        printed = _SECTION_NUMBER.match(opening)
        return f"{printed['number'] if printed else ''} {heading}"


class SampleAct:
    def __init__(self, act_id: int, source: str) -> None:
        self.act_id = act_id
        self._fields: dict[str, list[str]] = defaultdict(list)
        self._rows: list[_SampleRow] = []
        self._above_next_row = ""
        for line in _inline(source).splitlines():
            self._read_line(line.strip())
        self.title = self._field("title")
        years = re.findall(r"\d{4}", self._field("number"))
        self.year = years[-1] if years else ""
        self.files = [[part.strip() for part in line.split("|")] for line in self._fields["file"]]

    def _read_line(self, line: str) -> None:
        if not line or line.startswith("#"):
            return
        named = _NAMED_LINE.fullmatch(line)
        if named is None:
            self._rows[-1].paragraphs.append(line)
            return
        name, value = named["name"], named["value"]
        if name in ("part", "chapter"):
            number, title = _parts(value)[:2]
            self._above_next_row += (
                f'<div class="act-{name}-group"><p class="act-{name}-no">{number}</p>'
                f'<p class="act-{name}-name">{title}</p></div>'
            )
        elif name == "heading":
            self._above_next_row += f'<p class="act-section-head">{value}</p>'
        elif name == "row":
            margin, *listed = _parts(value)
            self._rows.append(_SampleRow(self._above_next_row, margin, listed))
            self._above_next_row = ""
        elif name == "table":
            cells = "".join(_cell(text) for text in _parts(value))
            self._rows[-1].paragraphs.append(f"<table><tr>{cells}</tr></table>")
        else:
            self._fields[name].append(value.strip())

    def _field(self, name: str) -> str:
        return _BREAK.join(self._fields[name])

    def _masthead(self) -> str:
        html = f'<section class="bg-act-section"><h3>{self.title}</h3>'
        if number := self._field("number"):
            html += f"<h4>( {number} )</h4>"
        html += "</section>\n"
        if date := self._field("date"):
            html += f'<p class="publish-date">[ {date} ]</p>\n'
        if repealed := self._field("repealed"):
            html += f'<section class="bt-act-repealed">{repealed}</section>\n'
        return html

    def _box(self) -> str:
        notes = "".join(
            f'<li class="footnoteList"><h6><sup>{number}</sup></h6> {text}</li>\n'
            for number, text in enumerate(self._fields["note"], 1)
        )
        return (
            f'<div class="boxed-layout">{self._masthead()}'
            f'<section><div class="act-role-style">{self._field("long title")}</div>\n'
            f'<div class="pad-right">{self._field("preamble")}</div></section>\n'
            f"<section>{''.join(row.html() for row in self._rows)}"
            f'<div class="footnoteListAll"><ul>{notes}</ul></div></section>\n{_FOOTER}'
        )

    def _contents(self) -> str:
        lines = "".join(
            f'<p class="act-section-name"><a href="/act-{self.act_id}/section-{position}.html">'
            f"{row.contents_line()}</a></p>\n"
            for position, row in enumerate(self._rows, 1)
        )
        files = "".join(
            f'<h3 class="panel-title">{group}</h3><table><tr><td class="act-up-files">'
            f'<a href="{path}">{title}</a></td></tr></table>\n'
            for group, title, path in self.files
        )
        listing = f'<section class="search-here">{lines}{files}</section>'
        return f'<div class="boxed-layout">{self._masthead()}{listing}</div>'

    def pages(self) -> dict[str, str]:
        """The full-text, print and contents pages, by path."""
        act_id = self.act_id
        to_text = f'<a href="/act-details-{act_id}.html">Full text</a>'
        to_print = f'<a href="/act-print-{act_id}.html">Print view</a>'
        return {
            f"/act-details-{act_id}.html": whole_page(self.title, to_print + self._box()),
            f"/act-print-{act_id}.html": f'<div id="printheader">{to_text}</div>\n{self._box()}\n',
            f"/act-{act_id}.html": whole_page(self.title, to_text + self._contents()),
        }
