"""Takes the HTML, the Markdown and the footnote marks out of the lines of a text."""

import html
import re

from bdlaw.text.folding import fold, one_line

_MARKUP = re.compile(
    r"""
    [*_`]                           # emphasis and code
    | \[ (?=[^\[\]]{1,200}\]\()     # the bracket that opens a link's text
    | \] (?=\(http)                 # and the one that closes it
    """,
    re.X,
)
_STARS = re.compile(r"(?<=[ \[])\* ?\* ?\*(?=[ \]])")  # for words that are left out
_FOOTNOTE_MARK = re.compile(
    r"""
    [⁰¹²³⁴-⁹†‡]+
    | <sup> .{0,100}? </sup>
    | (?<=\S) \[ (?: \^\w{1,20} | \d{1,3} ) \] (?!\(http)
    """,
    re.X,
)
_HTML_TAG = re.compile(
    r"""
    </? [a-z][a-z\d]{0,9}
    (?: [ ] [\w:-]{1,30} = [^<>]{0,200} )?      # attributes; "<see section 5>" is no tag
    [ ]? /?>
    """,
    re.X | re.I,
)
_HTML_LINK = re.compile(
    r"""
    <a [ ] [^<>]{0,200}? href=["']? (?P<address> http[^\s"'<>()]{1,500}+ ) [^<>]{0,200} >
    (?P<words> .{0,300}? ) (?: </a> | $ )
    """,
    re.X | re.I,
)
_MARKDOWN_LINK = re.compile(
    r"""
    \[ (?P<words> [^\[\]]{0,300} ) \] \( (?P<address> http[^\s()]{1,500} ) \)
    # The rest of a citation that starts in the link:
    (?: (?P<year> (?:,|[ ]of)? [ ] \d{4} (?!\d) ) | (?P<goes_on> [ ]of[ ] ) )?
    """,
    re.X,
)
_HTML_ENTITY = re.compile(r"&#?\w{1,8};")
_BETWEEN_DIGITS = re.compile("[^০-৯]+")
_BETWEEN_CELLS = re.compile(r"[|\t]")
_HEADS_PROVISIONS = re.compile(
    r"""
    (?: (?P<section> sections? | secs? | provisions? | ধারা (?:সমূহ)? )
      | articles? | arts? | অনুচ্ছেদ (?:সমূহ)?
    )
    \.? (?: \(s\) | [ ] (?:nos?\.?|numbers?|নং|cited) )?
    """,
    re.X | re.I,
)
_HEADS_YEARS = re.compile("year|সন|সাল", re.I)
_YEAR = re.compile(r"\d{4}")


def plain_lines(lines: list[str]) -> list[str]:
    """One for each line, folded but for its digits."""
    labelled = _with_labelled_rows([_without_html(line) for line in lines])
    return [one_line(_without_markdown(line)) for line in labelled]


def _without_html(line: str) -> str:
    line = _FOOTNOTE_MARK.sub("", line.encode(errors="ignore").decode())
    line = _HTML_LINK.sub(r"[\g<words>](\g<address>)", line)
    line = _HTML_ENTITY.sub(lambda entity: html.unescape(entity[0]), _HTML_TAG.sub(" ", line))
    return _BETWEEN_DIGITS.sub(lambda part: fold(part[0]), line)


def _without_markdown(line: str) -> str:
    """An underscore marks emphasis, except in the site's old addresses."""
    line = _MARKDOWN_LINK.sub(_link_as_text, line)
    return line if ".php" in line else _MARKUP.sub("", _STARS.sub("…", line))


def _link_as_text(link: re.Match[str]) -> str:
    """An address on the site is a citation too. It is kept where it splits no other."""
    words = link["words"] + (link["year"] or link["goes_on"] or "")
    if "bdlaws." not in link["address"]:
        return words
    if link["goes_on"]:
        return f"({link['address']}) {words}"
    return f"{words}({link['address']})"


def _with_labelled_rows(lines: list[str]) -> list[str]:
    """In a table, the word "Section" stands once above its numbers. Each row is given it."""
    labelled = []
    header: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in _BETWEEN_CELLS.split(_without_markdown(line))]
        if len(cells) > 1 and any(map(_HEADS_PROVISIONS.fullmatch, cells)):
            header = cells
        elif len(cells) == 1:
            header = []
        labelled.append(_labelled_row(cells, header) if header else line)
    return labelled


def _labelled_row(cells: list[str], header: list[str]) -> str:
    row: list[str] = []
    for at, cell in enumerate(cells):
        heading = header[at] if at < len(header) else ""
        if (term := _HEADS_PROVISIONS.fullmatch(heading)) and cell[:1].isdecimal():
            section, article = ("section", "article") if heading.isascii() else ("ধারা", "অনুচ্ছেদ")
            row.append(f"{section if term['section'] else article} {cell}")
        elif row and _HEADS_YEARS.fullmatch(heading) and _YEAR.fullmatch(cell):
            if not row[-1].endswith(cell):
                row[-1] += f", {cell}"
        elif cell:
            row.append(cell)
    return f"| {' | '.join(row)} |"
