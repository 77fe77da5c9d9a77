"""The `-a` arguments of a crawl, and the settings that come from the environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from scrapy.settings import BaseSettings

from bdlaw.inputs.batch_retry import batch_retry_of
from bdlaw.inputs.file_kinds import file_kinds
from bdlaw.inputs.queue_text import read_acts
from bdlaw.inputs.text_files import acts_in_file
from bdlaw.model.batch_retry import BatchRetry
from bdlaw.model.errors import InputError
from bdlaw.model.pdf import FileKind
from bdlaw.model.settings import RANGES, checked_settings

_NAMES = (
    "acts",
    "volume",
    "queue",
    "retry_failed",
    "strategy",
    "force",
    "refresh",
    "pace",
    "sync",
    "dry_run",
    "render",
    "attachments",
    *RANGES,
)
_YES = ("1", "true", "yes", "on")
_NO = ("0", "false", "no", "off", "")
ALL = re.compile(
    r"""
    (?<![^,;\s])    # at the start, or after a separator
    all
    (?![^,;\s])     # at the end, or before a separator
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERS_AND_RANGES = re.compile(r"[\d,;\s–-]*")
_MOST_VOLUMES = 500


def setting(settings: BaseSettings, name: str) -> str | None:
    """A Scrapy setting, or else the environment variable of that name."""
    value = settings.get(name)
    return str(value) if value not in (None, "") else os.environ.get(name) or None


def whole_number(settings: BaseSettings, name: str, default: int) -> int:
    value = (setting(settings, name) or str(default)).strip()
    if not value.isdecimal() or len(value) > 9:
        raise InputError(f"{name} must be a whole number; got {value!r}")
    return int(value)


@dataclass(frozen=True)
class Arguments:
    acts: list[int]
    all_acts: bool
    volumes: list[int]
    skipped_lines: list[str]
    refresh: bool
    sync: bool
    dry_run: bool
    auto_pace: bool
    render: bool
    attachments: bool
    file_kinds: list[FileKind] | None  # None is every kind
    overrides: dict[str, int]
    retry: BatchRetry | None

    @property
    def names_acts(self) -> bool:
        return bool(self.acts or self.all_acts or self.volumes)

    @property
    def leaves_other_work(self) -> bool:
        """Whether the run is for some acts alone, and takes up nothing that earlier runs left."""
        return self.retry is not None or (self.refresh and self.names_acts)


def read_arguments(typed: Mapping[str, str], origin: str) -> Arguments:
    _check_names(typed)
    pace = typed.get("pace", "default").strip().lower()
    if pace not in ("auto", "default"):
        raise InputError(f"pace must be auto or default; got {typed['pace']!r}")
    if _flag(typed, "dry_run") and not _flag(typed, "sync"):
        raise InputError("dry_run=1 goes with sync=1.")
    if _flag(typed, "sync") and (_flag(typed, "refresh") or _flag(typed, "retry_failed")):
        raise InputError(
            "sync=1 chooses what to fetch again. Leave out refresh= and retry_failed=."
        )
    rest, mentions_of_all = ALL.subn("", typed.get("acts", ""))
    acts = read_acts(rest, origin)
    skipped = []
    if "queue" in typed:
        listed = acts_in_file(Path(typed["queue"]), origin)
        acts = list(dict.fromkeys(acts + listed.act_ids))
        skipped = listed.skipped
    files = typed.get("attachments", "").strip().lower()
    kinds = None
    if files not in _YES + _NO:
        kinds = file_kinds(files, "attachments must be 1, 0 or")
    return Arguments(
        acts=acts,
        all_acts=mentions_of_all > 0,
        volumes=_volumes(typed.get("volume", "")),
        skipped_lines=skipped,
        refresh=_flag(typed, "refresh"),
        sync=_flag(typed, "sync"),
        dry_run=_flag(typed, "dry_run"),
        auto_pace=pace == "auto",
        render=_flag(typed, "render"),
        attachments=files not in _NO,
        file_kinds=kinds,
        overrides=checked_settings({name: typed[name] for name in RANGES if name in typed}),
        retry=_retry(typed),
    )


def _check_names(typed: Mapping[str, str]) -> None:
    for name, value in typed.items():
        if name not in _NAMES:
            raise InputError(f"There is no argument {name!r}. Use: {', '.join(_NAMES)}")
        if name in ("acts", "volume", "queue") and not value.strip(", "):
            raise InputError(f"{name}= is empty. Leave it out to work off the stored queue.")


def _flag(typed: Mapping[str, str], name: str) -> bool:
    value = typed.get(name, "").strip().lower()
    if value not in _YES + _NO:
        raise InputError(f"{name} must be 1 or 0; got {typed[name]!r}")
    return value in _YES


def _volumes(typed: str) -> list[int]:
    """They are typed as lists of act ids are."""
    if _NUMBERS_AND_RANGES.fullmatch(typed):
        volumes = read_acts(typed, "")
        if len(volumes) <= _MOST_VOLUMES:
            return volumes
    raise InputError(f"volume must be numbers such as 56,57 or 1-10; got {typed[:80]!r}")


def _retry(typed: Mapping[str, str]) -> BatchRetry | None:
    if not _flag(typed, "retry_failed"):
        if "strategy" in typed or _flag(typed, "force"):
            raise InputError("strategy= and force= go with retry_failed=1.")
        return None
    if _flag(typed, "refresh"):
        raise InputError(
            "Use refresh=1 or retry_failed=1. strategy=FULL_BATCH does both for a batch."
        )
    return batch_retry_of({"retryStrategy": typed.get("strategy"), "force": _flag(typed, "force")})
