"""Timestamps: RFC 3339 in UTC, of fixed width, so that they sort as text."""

import re
from datetime import UTC, date, datetime

from bdlaw.model.errors import InputError
from bdlaw.model.text import ascii_digits

MIDNIGHT = "T00:00:00.000Z"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _day(typed: str) -> date:
    found = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", ascii_digits(typed.strip()))
    try:
        if found:
            return date(*map(int, found.groups()))
    except ValueError:
        pass
    raise InputError(f"{typed!r} is not a date. Write it as YYYY-MM-DD, such as 2025-07-16.")


def start_of(day: str) -> str:
    return f"{_day(day)}{MIDNIGHT}"


def end_of(day: str) -> str:
    return f"{_day(day)}T23:59:59.999Z"
