"""These tests read real saved pages, and are skipped where those are absent."""

import shutil

import pytest
from filelock import FileLock

from bdlaw.ingest.importing import import_folder
from bdlaw.store.folder import Store
from tests.support.shared import unpack


@pytest.fixture(scope="session")
def real(tmp_path_factory, worker_id):
    """Both archives, a store of the older, and a store of both: made once for all workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "real"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "ready").exists():
            import_folder(older := Store(folder / "older"), unpack("2025-07", folder), "2025-07-16")
            older.db.close()
            shutil.copytree(folder / "older", folder / "both")
            import_folder(Store(folder / "both"), unpack("2026-02", folder), "2026-02-20")
            (folder / "ready").touch()
    return folder
