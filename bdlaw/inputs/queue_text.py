"""Acts as people list them: in an argument, a text file or a spreadsheet's export."""

import csv
import re
from dataclasses import dataclass, field

from bdlaw.model import limits, urls
from bdlaw.model.errors import InputError
from bdlaw.model.text import INVISIBLE, ascii_digits, words

_ID = re.compile(
    r"(?:act[ -]?)?([0-9]{1,9}|[0-9]{1,3}(?:[, \xa0\u202f][0-9]{3}))(?:[.,]0{1,2})?", re.I
)
_RANGE = re.compile(r"([0-9]{1,9}) ?(?:[-–—]|\.\.) ?([0-9]{1,9})")
_YEAR = re.compile(r"(?:18|19|20)[0-9]{2}")
# `1,500`, but not inside a longer list such as `7,1,500` or `1,500,600`.
_THOUSANDS = re.compile(r"(?<![0-9])(?<![0-9],)1,(?P<rest>[0-9]{3})(?!,?[0-9])")
_SEPARATOR = re.compile(r"[,;\s]+")
_SPACED_DASH = re.compile(r"(?<=\d) ([-–—]) (?=\d)")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)")
_TRIMMED = " \t\xa0\"'<>“”‘’" + INVISIBLE
# The likelier a name is to mean the site's id, the earlier it stands.
_ID_COLUMNS = ("act id", "actid", "url", "link", "act url", "id", "ids", "আইডি", "act", "acts")
_NOT_IDS = frozenset(("no", "number", "num", "sl", "sn", "serial", "নং", "নম্বর", "ক্রমিক"))
_MOST_HEADING_LINES = 10
_MOST_PROBLEMS = 10

Row = tuple[int, list[str]]  # a line's number, and its cells


@dataclass
class Listed:
    act_ids: list[int] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # lines taken for a title or a header


def acts_in(token: str, origin: str) -> range | None:
    """The acts that an id, a range or a URL names."""
    token = ascii_digits(token[:2000].strip(_TRIMMED))
    if found := _ID.fullmatch(token):
        first = last = int(re.sub(r"\D", "", found[1]))
    elif found := _RANGE.fullmatch(token):
        first, last = int(found[1]), int(found[2])
    else:
        act_id = urls.act_named_by(_as_url(token), origin)
        return range(act_id, act_id + 1) if act_id else None
    if not 0 < first <= last <= limits.ACT_ID:
        raise InputError(f"{token!r} is no id or rising range between 1 and {limits.ACT_ID}")
    if last - first >= limits.RANGE:
        raise InputError(f"the range {token} is over the limit of {limits.RANGE:,} acts")
    return range(first, last + 1)


def _as_url(token: str) -> str:
    if token.lower().startswith(("/", "act-")):
        return urls.join(urls.OFFICIAL_ORIGIN, token)
    return token if "://" in token else f"http://{token}"


def _not_an_act(token: str) -> str:
    return f"{token[:80]!r} is not an act's id, a range such as 1500-1510, or a URL of an act"


def _tokens(text: str) -> list[str]:
    return [token for token in _SEPARATOR.split(_SPACED_DASH.sub(r"\1", text)) if token]


def _collect(found: dict[int, None], token: str, origin: str) -> None:
    if (acts := acts_in(token, origin)) is None:
        raise InputError(_not_an_act(token))
    found.update(dict.fromkeys(acts))


def _within_limit(tokens: list[str], origin: str) -> None:
    """Repeats count, so that a file of one large range, over and over, is refused at once."""
    total = 0
    for token in tokens:
        total += len(_quietly(token, origin) or " ")
        if total > limits.QUEUE_ACTS:
            raise InputError(f"That names more than the limit of {limits.QUEUE_ACTS:,} acts.")


def _quietly(token: str, origin: str) -> range | None:
    try:
        return acts_in(token, origin)
    except InputError:
        return range(1)  # it has the form of an act; reading it in earnest says what is wrong


def read_acts(text: str, origin: str) -> list[int]:
    """The acts of an argument such as `11,26,1500-1510`, in order and each once."""
    tokens = _tokens(text)
    _within_limit(tokens, origin)
    found: dict[int, None] = {}
    problems = []
    for token in tokens:
        try:
            _collect(found, token, origin)
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError(_listed(list(dict.fromkeys(problems))))
    return list(found)


def read_typed_acts(text: str, origin: str) -> list[int]:
    """The same for a person's typing, where `1,500` may be one act or two."""
    if found := _THOUSANDS.search(ascii_digits(text)):
        rest = found["rest"]
        raise InputError(
            f"Is {found[0]} one act or two? Write 1{rest} for one, or 1, {int(rest)} for two."
        )
    return read_acts(text, origin)


def _listed(problems: list[str]) -> str:
    lines = problems[:_MOST_PROBLEMS]
    if len(problems) > _MOST_PROBLEMS:
        lines.append(f"and {len(problems) - _MOST_PROBLEMS} more")
    return "\n".join(lines)


def read_queue_file(text: str, name: str, origin: str) -> Listed:
    """Every act of a file, or an error that names each line that is none."""
    rows = _rows(text, name)
    first = next((i for i, (_, cells) in enumerate(rows) if _is_data(cells, origin)), None)
    if first is None or first > _MOST_HEADING_LINES:
        first = 0 if first or len(rows) < 2 else 1
    headings, data = rows[:first], rows[first:]
    column = _named_column(headings) if headings else None
    if column is None:
        column = _only_column(data, name, origin)
        _refuse_lookalikes(headings[-1][1] if headings else [], data, column, name)
    tokens = [(line, token) for line, cells in data for token in _picked(cells, column, origin)]
    _within_limit([token for _, token in tokens], origin)
    found: dict[int, None] = {}
    problems = []
    for line, token in tokens:
        try:
            _collect(found, token, origin)
        except InputError as error:
            problems.append(f"{name}, line {line}: {error}")
    if problems:
        raise InputError(f"{_listed(problems)}\nNothing was queued.")
    if not found:
        raise InputError(f"{name} lists no acts.")
    return Listed(
        list(found), [f"line {n}: {' '.join(cells).strip()[:60]}" for n, cells in headings]
    )


def _rows(text: str, name: str) -> list[Row]:
    lines = [_uncommented(line) for line in re.split(r"\r\n|\r|\n", text)]
    if len(lines) > 4 * limits.QUEUE_ACTS:
        raise InputError(f"{name} has more than the limit of {4 * limits.QUEUE_ACTS:,} lines.")
    if hint := re.fullmatch(r'"?sep=(.)"?', lines[0].strip(" "), re.I):
        lines[0] = ""
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines[:200]]
    delimiter = hint[1] if hint else max("\t;|,", key=lambda d: sum(d in line for line in unquoted))
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells := [cell.strip().strip(_TRIMMED) for cell in cells]):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: {error}") from None
    return rows


def _uncommented(line: str) -> str:
    found = _COMMENT.search(line)
    return line[: found.start()] if found and not line.count('"', 0, found.start()) % 2 else line


def _is_data(cells: list[str], origin: str) -> bool:
    """Not a title or a header. A slip such as `1l`, or another site's URL, is data too."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and re.fullmatch(r"\S*\d\S*|\S*[/:]\S*|[\d\W]+", filled[0][:300]):
        return True
    return any(_is_acts(cell, origin) or "/act-" in cell.lower() for cell in filled)


def _named_column(headings: list[Row]) -> int | None:
    names = [" ".join(words(cell[:100])) for cell in headings[-1][1]]
    named = next((names.index(name) for name in _ID_COLUMNS[:-2] if name in names), None)
    return named if len(names) > 1 else None


def _only_column(data: list[Row], name: str, origin: str) -> int | None:
    """The column of a table that has no header we know; None for a plain list."""
    sample = [cells for _, cells in data[:200]]
    width = min(map(len, sample), default=0)
    if any(_is_acts(cell, origin) for cells in sample for cell in cells[width : width + 50]):
        return None  # ragged rows of acts are a list
    columns = [[cells[at] for cells in sample] for at in range(min(width, 50))]
    ids = [at for at, column in enumerate(columns) if _mostly_acts(column, origin)]
    worded = any(
        len(sample) > 1 or " " in column[0]
        for at, column in enumerate(columns)
        if at not in ids and any(column)
    )
    linked = [at for at in ids if all("act-" in cell.lower() for cell in columns[at])]
    years = [at for at in ids if all(_YEAR.fullmatch(ascii_digits(cell)) for cell in columns[at])]
    is_table = worded or (len(sample) > 1 and 0 < len(linked or years) < len(ids))
    if not ids or not is_table:
        return None
    if len(likely := linked or [at for at in ids if at not in years] or ids) > 1:
        raise InputError(
            f"{name}: columns {' and '.join(str(at + 1) for at in likely)} could each hold the"
            " acts. Put a header above them, and name the right one act_id."
        )
    return likely[0]


def _refuse_lookalikes(header: list[str], data: list[Row], column: int | None, name: str) -> None:
    """Numbers that pass for ids, and would queue the wrong acts."""
    if column is not None and column < len(header) and data[0][1][column][:1].isdecimal():
        if _NOT_IDS.intersection(words(header[column][:100])):
            raise InputError(
                f"{name}: the column {header[column]!r} does not look like the site's ids (the"
                " Penal Code is Act 45 of 1860, and has id 11). If it is, head it act_id."
            )
    elif column is None:
        wide = [(line, ",".join(cells)) for line, cells in data if len(cells) > 1]
        if wide and data[1:] and all(re.fullmatch(r"1,\d{3}", text) for _, text in wide):
            raise InputError(
                f"{name}, line {wide[0][0]}: is that one id or two?"
                " Write 1500, or put each on a line."
            )


def _is_acts(cell: str, origin: str) -> bool:
    parts = _tokens(cell)
    return bool(_quietly(cell, origin) or (parts and all(_quietly(part, origin) for part in parts)))


def _mostly_acts(column: list[str], origin: str) -> bool:
    return 2 * sum(_is_acts(cell, origin) for cell in column) >= len(column)


def _picked(cells: list[str], column: int | None, origin: str) -> list[str]:
    if column is not None:
        return [cells[column] if column < len(cells) else ""]
    picked = []
    for cell in filter(None, cells):
        # `11 500` is two acts in a list. A spreadsheet's thousands have a comma or a fixed space.
        is_one = _quietly(cell, origin) and not re.fullmatch(r"\d+ \d+", cell)
        picked += _tokens(cell) if not is_one and _is_acts(cell, origin) else [cell]
    return picked
