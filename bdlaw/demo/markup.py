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

_LINE = re.compile(
    r"(title|number|date|repealed|long title|preamble|note"
    r"|part|chapter|heading|row|table|file):(.*)"
)
_BREAK = '<div class="clbr">&nbsp;</div>'
_FOOTER = '<section class="copy-right"><div>An invented act. It is not law.</div></section></div>'


def _inline(text: str) -> str:
    marker = r"<span class='footnote'><span><sup><a href='1'>\1</a></sup></span></span>"
    text = re.sub(r"\{(\d+)\}", marker, text)
    return re.sub(r"\[\[(\d+)\|(.*?)\]\]", r"<a href='/act-\1.html'>\2</a>", text)


def _cell(text: str) -> str:
    if span := re.fullmatch(r"(.*)([\^>])(\d+)", text):
        return f'<td {"rowspan" if span[2] == "^" else "colspan"}="{span[3]}">{span[1]}</td>'
    return f"<td>{text}</td>"


def whole_page(title: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>{title}</title></head>\n'
        f"<body><nav>A sample site of invented acts</nav>\n{body}\n</body></html>\n"
    )


@dataclass
class _Row:
    above: str
    margin: str
    listed: list[str]
    paragraphs: list[str] = field(default_factory=list)

    def html(self) -> str:
        text = _BREAK.join(self.paragraphs).replace(f"</table>{_BREAK}<table>", "")
        return (
            f'<div class="row lineremoves">{self.above}<div class="txt-head">{self.margin}</div>\n'
            f'<div class="txt-details">{text}</div></div>\n'
        )

    def contents_line(self) -> str:
        opening = re.sub(
            r"<span class='footnote'>.*?</span></span>|<[^>]*>", "", "".join(self.paragraphs[:1])
        )
        printed = re.match(r"\[?(\d[\w -]{0,12}[.।৷])", opening)
        number = f"{self.listed[1]}." if self.listed[1:] else printed[1] if printed else ""
        heading = self.listed[0] if self.listed else self.margin
        return f"{number} {heading}" if heading else opening[:50]


class SampleAct:
    def __init__(self, act_id: int, source: str) -> None:
        self.act_id = act_id
        self._fields: dict[str, list[str]] = defaultdict(list)
        self._rows: list[_Row] = []
        above = ""
        for line in filter(None, map(str.strip, _inline(source).splitlines())):
            name, value = found.groups() if (found := _LINE.fullmatch(line)) else ("", line)
            parts = [part.strip() for part in value.split(" | ")]
            if name in ("part", "chapter"):
                above += f'<div class="act-{name}-group"><p class="act-{name}-no">{parts[0]}</p>'
                above += f'<p class="act-{name}-name">{parts[1]}</p></div>'
            elif name == "heading":
                above += f'<p class="act-section-head">{value}</p>'
            elif name == "row":
                self._rows.append(_Row(above, parts[0], parts[1:]))
                above = ""
            elif name == "table":
                self._rows[-1].paragraphs.append(
                    f"<table><tr>{''.join(map(_cell, parts))}</tr></table>"
                )
            elif name:
                self._fields[name].append(value.strip())
            elif not line.startswith("#"):
                self._rows[-1].paragraphs.append(line)
        self.title = self._field("title")
        self.year = (re.findall(r"\d{4}", self._field("number")) or [""])[-1]
        self.files = [[part.strip() for part in line.split("|")] for line in self._fields["file"]]

    def _field(self, name: str) -> str:
        return _BREAK.join(self._fields[name])

    def _masthead(self) -> str:
        number, date, repealed = map(self._field, ("number", "date", "repealed"))
        return (
            f'<section class="bg-act-section"><h3>{self.title}</h3>'
            + f"<h4>( {number} )</h4>" * bool(number)
            + "</section>\n"
            + f'<p class="publish-date">[ {date} ]</p>\n' * bool(date)
            + f'<section class="bt-act-repealed">{repealed}</section>\n' * bool(repealed)
        )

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
        act_id, to_text = self.act_id, f'<a href="/act-details-{self.act_id}.html">Full text</a>'
        to_print = f'<a href="/act-print-{act_id}.html">Print view</a>'
        return {
            f"/act-details-{act_id}.html": whole_page(self.title, to_print + self._box()),
            f"/act-print-{act_id}.html": f'<div id="printheader">{to_text}</div>\n{self._box()}\n',
            f"/act-{act_id}.html": whole_page(self.title, to_text + self._contents()),
        }
