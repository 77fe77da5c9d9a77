"""Acts, kinds of file and pages as people type them: ids, ranges and URLs."""

import re

from bdlaw.model import limits, urls
from bdlaw.model.errors import InputError
from bdlaw.model.pdf import FileKind
from bdlaw.text.folding import INVISIBLE, ascii_digits

TRIMMED = " \t\xa0\"'<>“”‘’" + INVISIBLE

_ID = re.compile(
    r"""
    (?:act[ -]?)?
    (?P<number>
        [0-9]{1,9}
      | [0-9]{1,3}[, \xa0\u202f][0-9]{3}    # with a spreadsheet's mark for thousands
    )
    (?:[.,]0{1,2})?                         # and its decimals: 11.0
    """,
    re.X | re.I,
)
_RANGE = re.compile(r"([0-9]{1,9}) ?(?:[-–—]|\.\.) ?([0-9]{1,9})")
# `1,500`, but not inside a longer list such as `7,1,500` or `1,500,600`.
_THOUSANDS = re.compile(r"(?<![0-9])(?<![0-9],)1,(?P<rest>[0-9]{3})(?!,?[0-9])")
_SEPARATOR = re.compile(r"[,;\s]+")
_SPACED_DASH = re.compile(r"(?<=\d) ([-–—]) (?=\d)")
_MOST_PROBLEMS = 10
_MOST_TYPED_PROBLEMS = 50  # all that a person would type, but not a pasted page

Entry = tuple[str, str]  # where it stands, such as "list.csv, line 3", and an id, range or URL

_KINDS: dict[str, FileKind] = {
    "schedule": "schedule",
    "translation": "authentic_text",
    "authentic_text": "authentic_text",
    "gazette": "gazette",
    "other": "other",
}


def acts_in(token: str, origin: str) -> range | None:
    """The acts that an id, a range or a URL names."""
    token = ascii_digits(token[:2000].strip(TRIMMED))
    if found := _ID.fullmatch(token):
        first = last = int(re.sub(r"\D", "", found["number"]))
    elif found := _RANGE.fullmatch(token):
        first, last = int(found[1]), int(found[2])
    else:
        act_id = act_at(token, origin)
        return range(act_id, act_id + 1) if act_id else None
    if not 0 < first <= last <= limits.ACT_ID:
        raise InputError(f"{token!r} is no id or rising range between 1 and {limits.ACT_ID}")
    if last - first >= limits.RANGE:
        raise InputError(f"the range {token} is over the limit of {limits.RANGE:,} acts")
    return range(first, last + 1)


def act_at(address: str, origin: str) -> int | None:
    """The act whose page this is. The address may lack its scheme, or its host too."""
    if not re.search("[0-9]", address):
        return None
    if address.lower().startswith(("/", "act-")):
        address = urls.join(urls.OFFICIAL_ORIGIN, address)
    elif "://" not in address:
        address = f"http://{address}"
    return urls.act_named_by(address, origin)


def looks_like_acts(token: str, origin: str) -> bool:
    """Whether it has the form of an id, a range or a URL, even if its numbers are out of bounds."""
    try:
        return acts_in(token, origin) is not None
    except InputError:
        return True


def split_list(text: str) -> list[str]:
    """The ids, ranges and URLs of a list such as `11, 26; 1500 - 1510`."""
    return [token for token in _SEPARATOR.split(_SPACED_DASH.sub(r"\1", text)) if token]


def read_acts(text: str, origin: str) -> list[int]:
    """The acts of an argument such as `11,26,1500-1510`, in order and each once."""
    return acts_of([("", token) for token in split_list(text)], origin)


def read_typed_acts(text: str, origin: str) -> list[int]:
    """The same for a person's typing, where `1,500` may be one act or two."""
    problems = []
    if found := _THOUSANDS.search(ascii_digits(text)):
        rest = found["rest"]
        problems.append(
            f"Is {found[0]} one act or two? Write 1{rest} for one, or 1, {int(rest)} for two."
        )
    try:
        act_ids = acts_of([("", token) for token in split_list(text)], origin, _MOST_TYPED_PROBLEMS)
    except InputError as error:
        problems.append(str(error))
    if problems:
        raise InputError("\n".join(problems))
    return act_ids


def acts_of(entries: list[Entry], origin: str, most_problems: int = _MOST_PROBLEMS) -> list[int]:
    """Their acts in order and each once, or an error that names the entries that are none."""
    found: dict[int, None] = {}
    problems = []
    named = 0  # repeats count, so that one large range, over and over, is refused quickly
    for place, token in entries:
        try:
            acts = _required_acts(token, origin)
        except InputError as error:
            problems.append(f"{place}: {error}" if place else str(error))
            named += 1
        else:
            found.update(dict.fromkeys(acts))
            named += len(acts)
        if named > limits.QUEUE_ACTS:
            raise InputError(f"That names more than the limit of {limits.QUEUE_ACTS:,} acts.")
    if problems:
        raise InputError(_first_few(list(dict.fromkeys(problems)), most_problems))
    return list(found)


def _required_acts(token: str, origin: str) -> range:
    acts = acts_in(token, origin)
    if acts is None:
        raise InputError(
            f"{token[:80]!r} is not an act's id, a range such as 1500-1510, or a URL of an act"
        )
    return acts


def _first_few(problems: list[str], most: int) -> str:
    lines = problems[:most]
    if len(problems) > most:
        lines.append(f"and {len(problems) - most} more")
    return "\n".join(lines)


def file_kinds(typed: str, lead: str) -> list[FileKind]:
    """From `schedules,translations`. `lead` begins the message if that cannot be read."""
    words = [word.removesuffix("s") for word in re.findall(r"[^,;+\s]+", typed.lower())]
    kinds = [_KINDS[name] for word in words if (name := word.replace("-", "_")) in _KINDS]
    if not words or len(kinds) < len(words):
        raise InputError(
            f"{lead} some of schedules, translations, gazettes and other; got {typed[:80]!r}"
        )
    return list(dict.fromkeys(kinds))


def page_numbers(typed: str) -> set[int]:
    """From `1-5,9`."""
    numbers: set[int] = set()
    for part in typed.split(","):
        found = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 0 < first <= last:
            raise InputError(f"Pages are numbers such as 3, or 1-5,9; got {typed[:80]!r}")
        numbers.update(range(first, min(last, limits.PDF_PAGES) + 1))
    return numbers
