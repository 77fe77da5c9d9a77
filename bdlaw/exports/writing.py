"""Writing so that a reader finds the old export or the whole new one, never half."""

import filecmp
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from filelock import FileLock

from bdlaw.model.errors import InputError, StoreError
from bdlaw.text.display import printable

_PREFIX = ".bdlaw-"
_UNFINISHED = "unfinished-export"
_NOT_LOCKED = (OSError, NotImplementedError)  # it is taken, or the file system has no locks

STANDARD_OUTPUT = Path("-")
_MANIFEST_NAMES = ("manifest.json", "_manifest.json")  # the second is a Parquet folder's


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """It is locked while in use. The system frees the lock if the export is killed."""
    parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned(parent)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as top:
        lock = FileLock(Path(top, "lock"), timeout=0)
        with suppress(*_NOT_LOCKED):
            lock.acquire()
        try:
            # Only now, since another export clears away such a folder unless it is locked.
            Path(top, _UNFINISHED).mkdir()
            yield Path(top, _UNFINISHED)
        finally:
            lock.release()


def clear_abandoned(parent: Path) -> None:
    """Remove what killed exports left: never a running export's folder, nor someone's own."""
    for folder in parent.glob(f"{_PREFIX}*/{_UNFINISHED}"):
        with suppress(*_NOT_LOCKED), FileLock(folder.with_name("lock"), timeout=0):
            shutil.rmtree(folder.parent, ignore_errors=True)


def is_stream(path: Path) -> bool:
    return (
        path == STANDARD_OUTPUT
        or path.is_char_device()
        or path.is_fifo()
        or path.parent == Path("/dev")
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (PermissionError, NotADirectoryError, FileExistsError, FileNotFoundError) as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    except OSError as error:
        if path == STANDARD_OUTPUT:
            raise  # as from any command's output
        if is_stream(path):
            raise StoreError(f"Cannot write {path}: {error.strerror}.") from None
        raise StoreError(f"Cannot write {path}: {error.strerror}. It was left as it was.") from None


@contextmanager
def _safe_for_a_terminal(stream: BinaryIO) -> Iterator[BinaryIO]:
    """A pipe gets the exact bytes. A terminal gets them with control characters spelled out."""
    if not stream.isatty():
        yield stream
        return
    with tempfile.TemporaryFile() as held:
        yield held
        held.seek(0)
        for line in held:
            text = line.decode(errors="replace").replace("\r\n", "\n")
            stream.write(printable(text).encode())


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    if path.is_dir():
        raise InputError(f"{path} is a folder, and this format is one file.")
    with _explained(path):
        if path == STANDARD_OUTPUT:
            with _safe_for_a_terminal(sys.stdout.buffer) as output:
                yield output
            sys.stdout.buffer.flush()
        elif is_stream(path):
            with path.open("ab") as stream, _safe_for_a_terminal(stream) as output:
                yield output
        else:
            with scratch_folder(path.resolve().parent) as scratch:
                with (scratch / "file").open("wb") as file:
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
                (scratch / "file").replace(path.resolve())


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Files are moved in once all are written. Of what is there, only an earlier export's goes."""
    if is_stream(path) or path.is_file():
        raise InputError(f"{path} is not a folder, and this format is a folder of files.")
    # Beside a folder that is yet to be, so that a failed export leaves none.
    parent = path.resolve().parent
    with _explained(path), scratch_folder(path if path.is_dir() else parent) as scratch:
        clear_abandoned(parent)
        yield scratch
        # The manifest goes last, as the sign that the rest is there.
        files = sorted(scratch.iterdir(), key=lambda file: file.name in _MANIFEST_NAMES)
        earlier = earlier_manifest(path)
        if earlier is None and (taken := [f.name for f in files if (path / f.name).exists()]):
            raise InputError(f"{path / taken[0]} is not from an export. Choose another folder.")
        path.mkdir(exist_ok=True)
        for file in files:
            target = path / file.name
            if not (target.is_file() and filecmp.cmp(file, target, shallow=False)):
                file.replace(target)
        if earlier and (now := _manifest(path / files[-1].name)):
            for name in earlier.act_files - now.act_files:
                (path / name).unlink(missing_ok=True)
            if earlier.file != now.file:
                earlier.file.unlink()


class EarlierManifest(NamedTuple):
    """That of the export which is at a place already."""

    file: Path
    fields: dict[str, Any]
    act_files: set[str]  # those that it lists, and that are there

    @property
    def format(self) -> str | None:
        return self.fields.get("format")

    @property
    def only_acts(self) -> list[int]:
        return list(self.fields.get("only_acts", ()))

    @property
    def is_whole(self) -> bool:
        """Or else an increment."""
        return "since" not in self.fields or "updated_in_place" in self.fields


def earlier_manifest(folder: Path) -> EarlierManifest | None:
    """None unless the folder holds an export of bdlaw's."""
    found = (_manifest(folder / name) for name in _MANIFEST_NAMES)
    return next(filter(None, found), None)


def manifest_beside(file: Path) -> EarlierManifest | None:
    """None unless the file is an export of bdlaw's."""
    return _manifest(Path(f"{file}.manifest.json")) if file.is_file() else None


def _manifest(file: Path) -> EarlierManifest | None:
    try:
        manifest = json.loads(file.read_bytes())
        if not manifest["generator"].startswith("bdlaw"):
            return None
        listed = set(manifest.get("files", ()))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    present = {act_file.name for act_file in file.parent.glob("act-*")}
    return EarlierManifest(file, manifest, listed & present)
