"""A queue file that is a plain list, or a spreadsheet's export with the acts in one column."""

import re

from bdlaw.inputs.queue_text import TRIMMED, Entry, act_at, looks_like_acts, split_list
from bdlaw.inputs.table import Row, read_rows
from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.text.folding import ascii_digits, words

_YEAR = re.compile(r"(?:18|19|20)[0-9]{2}")
_MEANT_AS_AN_ACT = re.compile(
    r"""
    \S*\d\S*      # a slip such as `1l`
  | \S*[/:]\S*    # another site's URL
  | [\d\W]+
    """,
    re.X,
)
# The likelier a name is to mean the site's id, the earlier it stands.
_ID_COLUMNS = ("act id", "actid", "url", "link", "act url", "id", "ids", "আইডি")
_HEADS_OTHER_NUMBERS = re.compile(
    r"""
      no | number | num | sl | sn | serial | index | unnamed | নং | নম্বর | ক্রমিক
    | years? | sections? | articles? | pages? | count | সন | সাল | ধারা | অনুচ্ছেদ
    """,
    re.X,
)
_HEADS_LINKS = re.compile("(?:url|link|href|source)$", re.I)
_MOST_HEADING_LINES = 10
_MOST_LINES = 4 * limits.QUEUE_ACTS
# The column of acts is chosen from this much of the file.
_SAMPLE_ROWS = 200
_SAMPLE_COLUMNS = 50


def table_entries(text: str, name: str, origin: str) -> tuple[list[Entry], list[str]]:
    """The entries that should be acts, and the lines that were taken for a title or a header."""
    rows = _rows(text, name, origin)
    first = _first_row_of_data(rows, origin)
    headings, data = rows[:first], rows[first:]
    if len(data) > limits.QUEUE_ACTS:
        raise InputError(f"{name} has more than the limit of {limits.QUEUE_ACTS:,} acts.")
    header = headings[-1].cells if headings else []
    column = _named_column(header)
    if column is None:
        column = _only_column(header, data, name, origin)
        _refuse_lookalikes(header, data, column, name)
    else:
        _refuse_disagreement(header, data, column, name, origin)
    entries = [
        (f"{name}, line {line}", token)
        for line, cells, _ in data
        for token in _picked(cells, column, origin)
    ]
    return entries, [f"line {row.line}: {' '.join(row.cells).strip()[:60]}" for row in headings]


def _rows(text: str, name: str, origin: str) -> list[Row]:
    if max(text.count("\n"), text.count("\r")) >= _MOST_LINES:
        raise InputError(f"{name} has more than the limit of {_MOST_LINES:,} lines.")
    rows = read_rows(text, name, is_key=lambda cell: _is_acts(cell, origin))
    trimmed = (row._replace(cells=[cell.strip(TRIMMED) for cell in row.cells]) for row in rows)
    return [row for row in trimmed if any(row.cells)]


def _first_row_of_data(rows: list[Row], origin: str) -> int:
    for at, row in enumerate(rows[: _MOST_HEADING_LINES + 1]):
        if _is_data(row.cells, origin):
            return at
    return 1 if len(rows) > 1 else 0  # a header, and then lines that the error will name


def _is_data(cells: list[str], origin: str) -> bool:
    """Whether a row is no title or header."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and _MEANT_AS_AN_ACT.fullmatch(filled[0][:300]):
        return True
    return any(_is_acts(cell, origin) or "/act-" in cell.lower() for cell in filled)


def _named_column(header: list[str]) -> int | None:
    names = [" ".join(words(cell[:100])) for cell in header]
    if len(names) < 2:
        return None
    return next((names.index(name) for name in _ID_COLUMNS if name in names), None)


def _only_column(header: list[str], data: list[Row], name: str, origin: str) -> int | None:
    """The column of a table that has no header we know; None for a plain list."""
    sample = [row.cells for row in data[:_SAMPLE_ROWS]]
    width = min(map(len, sample), default=0)
    beyond = (cell for cells in sample for cell in cells[width : width + _SAMPLE_COLUMNS])
    if any(_is_acts(cell, origin) for cell in beyond):
        return None  # ragged rows of acts are a list
    columns = [[cells[at] for cells in sample] for at in range(min(width, _SAMPLE_COLUMNS))]
    ids = [at for at, column in enumerate(columns) if _mostly_acts(column, origin)]
    has_words = any(
        len(sample) > 1 or " " in column[0]
        for at, column in enumerate(columns)
        if at not in ids and any(column)
    )
    linked = [at for at in ids if all("act-" in cell.lower() for cell in columns[at])]
    years = [at for at in ids if _are_years(columns[at])]
    has_two_kinds = len(sample) > 1 and 0 < len(linked or years) < len(ids)
    has_table_header = len(header) > 1 and any(map(_names_other_numbers, header[:_SAMPLE_COLUMNS]))
    if not ids or not (has_words or has_two_kinds or has_table_header):
        return None
    likely = linked or [at for at in ids if at not in years] or ids
    if len(likely) > 1:
        raise InputError(
            f"{name}: columns {' and '.join(str(at + 1) for at in likely)} could each hold the"
            " acts. Put a header above them, and name the right one act_id."
        )
    return likely[0]


def _refuse_lookalikes(header: list[str], data: list[Row], column: int | None, name: str) -> None:
    """Numbers that pass for ids, and would queue the wrong acts."""
    if column is None:
        wide = [(line, ",".join(cells)) for line, cells, _ in data if len(cells) > 1]
        if wide and len(data) > 1 and all(re.fullmatch(r"1,\d{3}", text) for _, text in wide):
            raise InputError(
                f"{name}, line {wide[0][0]}: is that one id or two?"
                " Write 1500, or put each on a line."
            )
        return
    heading = header[column] if column < len(header) else ""
    sample = [row.cells[column] for row in data[:_SAMPLE_ROWS]]
    are_row_numbers = column == 0 and len(header) > 1 and not heading  # as pandas writes them
    are_other_numbers = _are_years(sample) or are_row_numbers or _names_other_numbers(heading)
    if sample[0][:1].isdecimal() and are_other_numbers:
        raise InputError(
            f"{name}: the column {heading or column + 1!r} does not look like the site's ids (the"
            " Penal Code is Act 45 of 1860, and has id 11). If it is, head it act_id."
        )


def _are_years(cells: list[str]) -> bool:
    return all(_YEAR.fullmatch(ascii_digits(cell)) for cell in cells)


def _names_other_numbers(heading: str) -> bool:
    return any(map(_HEADS_OTHER_NUMBERS.fullmatch, words(heading[:100])))


def _refuse_disagreement(
    header: list[str], data: list[Row], column: int, name: str, origin: str
) -> None:
    """Another project's `act_id` may be its own number for the act."""
    links = [at for at, cell in enumerate(header[:_SAMPLE_COLUMNS]) if _HEADS_LINKS.search(cell)]
    for line, cells, _ in data:
        given = ascii_digits(cells[column]) if column < len(cells) else ""
        linked = {act_at(cells[at][:2000], origin) for at in links if at < len(cells)} - {None}
        if linked and given.isdecimal() and int(given[:9]) not in linked:
            raise InputError(
                f"{name}, line {line}: its {header[column]} is {given[:20]}, and its URL is that of"
                f" act {linked.pop()}. Take out the column that is not the site's."
            )


def _is_acts(cell: str, origin: str) -> bool:
    if looks_like_acts(cell, origin):
        return True
    parts = split_list(cell)
    return bool(parts) and all(looks_like_acts(part, origin) for part in parts)


def _mostly_acts(column: list[str], origin: str) -> bool:
    return 2 * sum(_is_acts(cell, origin) for cell in column) >= len(column)


def _picked(cells: list[str], column: int | None, origin: str) -> list[str]:
    if column is not None:
        return [cells[column] if column < len(cells) else ""]
    picked = []
    for cell in filter(None, cells):
        # `11 500` is two acts in a list. A spreadsheet's thousands have a comma or a fixed space.
        is_one = looks_like_acts(cell, origin) and not re.fullmatch(r"\d+ \d+", cell)
        if not is_one and _is_acts(cell, origin):
            picked += split_list(cell)
        else:
            picked.append(cell)
    return picked
