"""A data folder on another machine. The mounts are stand-ins, and the files are local."""

import sqlite3
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from bdlaw.demo.site import sample_sources
from bdlaw.store.db.connection import sqlite_uri
from bdlaw.store.db.database import is_on_network
from bdlaw.store.folder import Store
from tests.support.acts import bring_in


def mount(monkeypatch, file_systems):
    mounts = [SimpleNamespace(mountpoint=str(at), fstype=kind) for at, kind in file_systems.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (PureWindowsPath(r"\\server\share\laws\bdlaw.sqlite3"), True),
        (PureWindowsPath(r"C:\laws\bdlaw.sqlite3"), False),
        (PurePosixPath("/mnt/office/laws/bdlaw.sqlite3"), True),
        (PurePosixPath("/mnt/office/disk/bdlaw.sqlite3"), False),
        (PurePosixPath("/mnt/office2/bdlaw.sqlite3"), False),
    ],
)
def test_the_innermost_mount_decides(monkeypatch, file, expected):
    mount(monkeypatch, {"/mnt/office/disk": "ext4", "/": "ext4", "/mnt/office": "cifs"})
    assert is_on_network(file) is expected


@pytest.mark.parametrize("is_new", [True, False], ids=["made there", "copied there"])
def test_a_store_on_the_network_is_never_given_a_log(tmp_path, monkeypatch, is_new):
    if not is_new:
        Store(tmp_path / "data").db.close()
    mount(monkeypatch, {tmp_path: "nfs4"})
    store = Store(tmp_path / "data")
    bring_in(store, sample_sources())
    assert store.db.value("PRAGMA journal_mode") == "delete" and len(store.queue.ids()) == 6
    assert {file.name for file in store.folder.iterdir()} == {"bdlaw.sqlite3", "bdlaw.lock"}


def test_the_address_of_a_share_is_one_that_sqlite_takes(samples):
    share = PureWindowsPath(r"\\server\share\my laws\bdlaw.sqlite3")
    assert sqlite_uri(share) == "file:////server/share/my%20laws/bdlaw.sqlite3"
    assert sqlite_uri(PureWindowsPath(r"C:\laws\x")) == "file:///C:/laws/x"
    # Linux opens a path that starts with two slashes too.
    as_share = sqlite_uri(PureWindowsPath(f"/{samples.db.file}"))
    connection = sqlite3.connect(f"{as_share}?mode=ro", uri=True)
    assert connection.execute("SELECT count(*) FROM queue").fetchone() == (6,)
