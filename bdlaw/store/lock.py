"""The data folder's one lock. The system frees it if a process dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bdlaw.model.errors import BusyError, StoreError


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    file = folder / "bdlaw.lock"
    lock = FileLock(file, thread_local=False)
    try:
        file.open("ab").close()  # filelock can take a file that it may not open for a busy one
        lock.acquire(timeout=0)
    except Timeout:
        raise BusyError(
            f"Another crawl, import, reparse or delivery is running on {folder}, and holds"
            " its lock. Wait for it to end; `bdlaw status` shows a crawl's progress."
        ) from None
    except OSError as error:
        raise StoreError(
            f"Cannot write the lock file {file}: {error.strerror}."
            " Whoever changes the corpus must be able to write that file."
        ) from None
    try:
        yield
    finally:
        lock.release()
