"""Timestamps: RFC 3339 in UTC, of fixed width, so that they sort as text."""

import re
from datetime import UTC, date, datetime, timedelta

from bdlaw.model.errors import InputError
from bdlaw.text.folding import ascii_digits
from bdlaw.text.message import quoted, say

MIDNIGHT = "T00:00:00.000Z"
BEGINNING = "0001-01-01"


def _written(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now() -> str:
    return _written(datetime.now(UTC))


def of_seconds(seconds: float) -> str:
    """The timestamp of a reading of `time.time()`."""
    return _written(datetime.fromtimestamp(seconds, UTC))


def shifted(timestamp: str, by: timedelta) -> str:
    return _written(datetime.fromisoformat(timestamp) + by)


def is_given_day(timestamp: str) -> bool:
    """Whether it is a day that the user has given. Every other timestamp is a clock's."""
    return timestamp.endswith(MIDNIGHT)


def days_between(earlier: str, later: str) -> float:
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)) / timedelta(days=1)


def moment_of(typed: str) -> str:
    """A timestamp as someone typed it, in UTC unless it says otherwise; or the start of a day."""
    if not re.match(r"\d{4}-\d\d-\d\d[T ]\d", typed.strip()):
        return start_of(typed)
    try:
        moment = datetime.fromisoformat(typed.strip())
        return _written(moment.replace(tzinfo=moment.tzinfo or UTC))
    except (ValueError, OverflowError):
        raise InputError(
            say("{typed} is not a time, such as 2026-02-20T10:00:00Z.", typed=quoted(typed[:60]))
        ) from None


def _day(typed: str) -> date:
    if typed.strip().lower() == "today":
        return date.fromisoformat(now()[:10])
    found = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", ascii_digits(typed.strip()))
    try:
        if found:
            return date(*map(int, found.groups()))
    except ValueError:
        pass
    raise InputError(
        say(
            "{typed} is not a date. Write it as YYYY-MM-DD, such as 2025-07-16.",
            typed=quoted(typed),
        )
    )


def start_of(day: str) -> str:
    return f"{_day(day)}{MIDNIGHT}"


def end_of(day: str) -> str:
    return f"{_day(day)}T23:59:59.999Z"
