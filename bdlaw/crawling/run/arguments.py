"""The `-a` arguments of a crawl."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bdlaw.inputs.batch_retry import batch_retry_of
from bdlaw.inputs.queue_text import file_kinds, read_acts
from bdlaw.inputs.text_files import acts_in_file
from bdlaw.model.batch_retry import BatchRetry
from bdlaw.model.errors import InputError
from bdlaw.model.pdf import FileKind
from bdlaw.model.settings import RANGES, checked_settings

_LISTS = ("acts", "volume", "queue")
_SWITCHES = ("retry_failed", "force", "refresh", "sync", "dry_run", "render")
_NAMES = (*_LISTS, *_SWITCHES, "strategy", "pace", "attachments", *RANGES)
_YES = ("1", "true", "yes", "on")
_NO = ("0", "false", "no", "off", "")
_ALL = re.compile(r"(?<![^,;\s])all(?![^,;\s])", re.I)  # as a whole item of a list
_NUMBERS_AND_RANGES = re.compile(r"[\d,;\s–-]*")
_MOST_VOLUMES = 500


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
    for name, value in typed.items():
        _check(name, value)
    on = {name for name in _SWITCHES if _word(typed.get(name, "")) in _YES}
    _check_combination(on, has_strategy="strategy" in typed)
    rest, mentions_of_all = _ALL.subn("", typed.get("acts", ""))
    acts = read_acts(rest, origin)
    skipped = []
    if "queue" in typed:
        listed = acts_in_file(Path(typed["queue"]), origin)
        acts = list(dict.fromkeys(acts + listed.act_ids))
        skipped = listed.skipped
    files = _word(typed.get("attachments", ""))
    kinds = None if files in _YES + _NO else file_kinds(files, "attachments must be 1, 0 or")
    retry = {"retryStrategy": typed.get("strategy"), "force": "force" in on}
    return Arguments(
        acts=acts,
        all_acts=mentions_of_all > 0,
        volumes=_volumes(typed.get("volume", "")),
        skipped_lines=skipped,
        refresh="refresh" in on,
        sync="sync" in on,
        dry_run="dry_run" in on,
        auto_pace=_word(typed.get("pace", "")) == "auto",
        render="render" in on,
        attachments=files not in _NO,
        file_kinds=kinds,
        overrides=checked_settings({name: typed[name] for name in RANGES if name in typed}),
        retry=batch_retry_of(retry) if "retry_failed" in on else None,
    )


def _word(value: str) -> str:
    return value.strip().lower()


def _check(name: str, value: str) -> None:
    if name not in _NAMES:
        raise InputError(f"There is no argument {name!r}. Use: {', '.join(_NAMES)}")
    if name in _LISTS and not value.strip(", "):
        raise InputError(f"{name}= is empty. Leave it out to work off the stored queue.")
    if name in _SWITCHES and _word(value) not in _YES + _NO:
        raise InputError(f"{name} must be 1 or 0; got {value!r}")
    if name == "pace" and _word(value) not in ("auto", "default"):
        raise InputError(f"pace must be auto or default; got {value!r}")


def _check_combination(on: set[str], has_strategy: bool) -> None:
    if "dry_run" in on and "sync" not in on:
        raise InputError("dry_run=1 goes with sync=1.")
    if "sync" in on and on & {"refresh", "retry_failed"}:
        raise InputError(
            "sync=1 chooses what to fetch again. Leave out refresh= and retry_failed=."
        )
    if "retry_failed" not in on and (has_strategy or "force" in on):
        raise InputError("strategy= and force= go with retry_failed=1.")
    if on >= {"refresh", "retry_failed"}:
        raise InputError(
            "Use refresh=1 or retry_failed=1. strategy=FULL_BATCH does both for a batch."
        )


def _volumes(typed: str) -> list[int]:
    """They are typed as lists of act ids are."""
    if _NUMBERS_AND_RANGES.fullmatch(typed):
        volumes = read_acts(typed, "")
        if len(volumes) <= _MOST_VOLUMES:
            return volumes
    raise InputError(f"volume must be numbers such as 56,57 or 1-10; got {typed[:80]!r}")
