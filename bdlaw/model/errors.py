"""Errors that reach the user as one line, and the exit statuses."""

from enum import IntEnum

from bdlaw.model.hints import quoted
from bdlaw.text.message import MessageError


class Exit(IntEnum):
    DONE = 0
    BUG = 1
    USAGE = 2
    INCOMPLETE = 3
    UNSURE = 4  # `check` found no fault, and cannot vouch for the text either
    INTERRUPTED = 130
    PIPE_CLOSED = 141


class BdlawError(MessageError):
    """The user can mend this: the message names the cause, and no traceback is shown."""

    status = Exit.USAGE


class InputError(BdlawError):
    """An argument, a setting or a file that the user gave cannot be used."""


class NotFoundError(InputError):
    """What was asked for is well formed, but the corpus has no one act or section that fits it."""


class BusyError(BdlawError):
    """Another process holds the data folder's lock."""


class StoreError(BdlawError):
    """The store cannot be read or written: a full disk, damage, or a newer schema."""

    status = Exit.INCOMPLETE


class KilledProcessError(BdlawError):
    """A process that was doing a share of the work has been killed."""

    status = Exit.INCOMPLETE


class MissingExtraError(BdlawError):
    """A feature needs a package that is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. In bdlaw's checkout, run:"
            f" pip install {quoted(f'.[{extra}]')}"
        )
