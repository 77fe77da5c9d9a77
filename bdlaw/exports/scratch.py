"""The hidden folder in which an export is written, and the clearing of those that were left."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = ".bdlaw-"
_FOLDER_NAME = re.compile(r"\.bdlaw-[a-z0-9_]{8}")  # as tempfile makes it
_FILE_NAME = re.compile(r"file|act-\d+\.(?:md|xml)|_?manifest\.json|sections\.parquet|_?README\.md")


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """It is locked while in use. The system frees the lock if the export is killed."""
    parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned(parent)
    with ExitStack() as stack:
        while True:
            folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
            with suppress(FileNotFoundError):
                stack.enter_context(_locked(folder, wait=True))
            if folder.exists():  # or another export cleared it away before it was locked
                break
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield folder


def clear_abandoned(parent: Path) -> None:
    """Remove what killed exports left: never a running export's folder, nor someone's own."""
    for folder in parent.glob(f"{_PREFIX}*"):
        if _FOLDER_NAME.fullmatch(folder.name) and folder.is_dir():
            with suppress(OSError), _locked(folder, wait=False) as is_ours:
                if is_ours and all(_FILE_NAME.fullmatch(file.name) for file in folder.iterdir()):
                    shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path, wait: bool) -> Iterator[bool]:
    """Yields False if another process holds the lock, or the system has no such locks."""
    if sys.platform == "win32":
        yield False
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            is_held = False
        else:
            is_held = True
        yield is_held
    finally:
        os.close(descriptor)
