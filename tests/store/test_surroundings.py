"""Read-only folders, full disks, an old SQLite and killed processes."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from bdlaw.demo.site import sample_sources
from bdlaw.ingest.parallel import Workers
from bdlaw.model.errors import KilledProcessError, StoreError
from bdlaw.store.folder import Store
from tests.support import permissions
from tests.support.acts import bring_in


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("copied", ["", "-wal", "-wal -shm"], ids=["at rest", "log", "log+index"])
def test_a_read_only_folder_is_read_whole_and_left_alone(cli, samples, copied):
    if not copied:
        samples.db.close()  # otherwise the acts are still only in the log
    copy = cli.folder / "a copy? #1"
    copy.mkdir()
    for suffix in ("", *copied.split()):
        shutil.copy(f"{samples.db.file}{suffix}", copy)
    permissions.make_read_only(copy)
    before, cli.env["BDLAW_DATA_DIR"] = contents(copy), str(copy)
    assert "6 of 6" in permissions.run(cli, "status")
    assert "6 of 6" in permissions.run(cli, "verify")
    assert "five hundred" in permissions.run(cli, "show", "9001", "6")
    assert "Read one" in permissions.run(cli, "search", "ferry")
    assert "Exported 6" in permissions.run(cli, "export", "acts", "-o", "acts.jsonl")
    for words in ("queue add 1", "reparse", "crawl 9001"):
        assert "is read-only" in permissions.run(cli, *words.split(), status=3)
    assert contents(copy) == before


def test_a_read_only_file_gets_no_log_that_would_stop_its_owner(cli, samples):
    samples.db.close()
    samples.db.file.chmod(0o444)
    assert "6 of 6" in permissions.run(cli, "status")
    assert set(contents(cli.data)) <= {"bdlaw.sqlite3", "bdlaw.lock"}


def test_the_web_page_of_a_read_only_folder_follows_its_owner(cli, samples):
    samples.db.close()
    permissions.make_read_only(cli.data)
    server = cli.start("serve", "--port", "0", ordinary=True)
    url = re.search(r"read-only.*(http://127\.0\.0\.1:\d+)", server.stdout.readline())[1]
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as web:
        assert web.get("/act/1").status_code == 404
        assert web.post("/crawl/clear").status_code == 403
        assert web.get("/", headers={"host": "elsewhere.example"}).status_code == 403
        for path in (cli.data, *cli.data.iterdir()):
            path.chmod(0o755)
        bring_in(samples, {1: sample_sources()[9006]})
        assert web.get("/act/1").status_code == 200


def test_a_change_under_a_reader_without_locks_is_an_error(samples, monkeypatch):
    samples.db.close()
    monkeypatch.setattr("bdlaw.store.db.database.can_write", lambda file: False)
    reader = Store(samples.folder)
    with pytest.raises(StoreError, match="changed while"), reader.db.snapshot():
        bring_in(samples, {n: sample_sources()[9001] for n in (1, 2, 3)})
        samples.db.close()
    assert reader.queue.count("success") == 9


def test_an_unwritable_lock_file_is_not_taken_for_a_running_crawl(cli, samples):
    (cli.data / "bdlaw.lock").touch()
    (cli.data / "bdlaw.lock").chmod(0o444)
    said = permissions.run(cli, "reparse", status=3)
    assert "Cannot write the lock file" in said and "running" not in said


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(StoreError, match=r"needs SQLite 3\.35 or newer.* 3\.31\.1"):
        Store(tmp_path)


@pytest.mark.parametrize(
    "words",
    ["status", "status --json", "search ferry", "--help", "export acts -o -", "export csv -o -"],
)
def test_output_to_a_full_disk_gives_one_line(cli, samples, words):
    with Path("/dev/full").open("w") as full:
        said = cli.finish(cli.start(*words.split(), stdout=full), status=3)
    assert said == "Cannot write the output: No space left on device.\n"


def die_at_five(number):
    if number == 5:
        os.kill(os.getpid(), signal.SIGKILL)
    return bytes(1_000_000)


def test_a_killed_pool_process_is_named_and_nothing_hangs():
    pool = Workers(2)
    with pytest.raises(KilledProcessError, match="Run the same command again"):
        list(pool.map(die_at_five, range(40), chunk=1))
    pool.close()


def test_a_pool_keeps_the_order_and_passes_an_error_on():
    pool = Workers(2)
    assert list(pool.map(str, range(99))) == [str(number) for number in range(99)]
    with pytest.raises(ValueError, match="invalid literal"):
        list(pool.map(int, ["1", "x"]))
    pool.close()


def test_the_next_export_clears_only_what_a_killed_one_left(cli, samples):
    out = cli.folder / "out"
    code = (
        "import pathlib, sys; from bdlaw.exports.writing import new_file\n"
        "with new_file(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    (own := out / ".bdlaw-settings").mkdir(parents=True)
    (own / "notes.txt").touch()
    with subprocess.Popen([sys.executable, "-c", code, out / "x"], stdin=-1, stdout=-1) as running:
        running.stdout.readline()
        cli.run("export", "acts", "-o", out / "acts.jsonl")
        assert len(list(out.glob(".bdlaw-*"))) == 2
        running.kill()
    (out / "md").mkdir()
    cli.run("export", "markdown", "-o", out / "md")
    assert list(out.rglob(".bdlaw-*")) == [own]
