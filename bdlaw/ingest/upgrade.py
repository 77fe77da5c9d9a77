"""Brings a store up to this version of bdlaw, on its first write."""

import sys
from pathlib import Path

from bdlaw.ingest.progress import progress_bar
from bdlaw.ingest.reparse import ReparseReport, rebuild
from bdlaw.model.hints import command
from bdlaw.store.folder import Store
from bdlaw.text.display import counted, printable


def open_for_writing(folder: Path, create: bool = True, stays_open: bool = True) -> Store:
    """A store that upgrades itself when its lock is taken, or when it is first written."""
    return Store(folder, create, upgrade=upgrade, stays_open=stays_open)


def upgrade(store: Store) -> ReparseReport:
    """Migrate, and parse every stored page again. The caller holds the lock."""
    _tell(f"Upgrading the store in {store.folder} for this version of bdlaw. This is done once.")
    with progress_bar("Upgrading") as progress:
        report = rebuild(store, progress)
    for act_id, problems in report.problems.items():
        for problem in problems:
            _tell(f"Act {act_id} keeps its earlier reading: {problem}")
    _tell(f"Upgraded {counted(report.acts, 'act')}; {len(report.changed):,} read differently now.")
    if report.problems:
        _tell(f"`{command('verify')}` names those that could not be parsed again.")
    return report


def _tell(line: str) -> None:
    """Standard output is the command's own, and may be JSON."""
    print(printable(line), file=sys.stderr, flush=True)
