"""A store of each release is upgraded whole when it is opened, and work goes on from it."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

import bdlaw
from bdlaw.demo.receiver import Receiver
from bdlaw.store.db.schema import MIGRATIONS, SCHEMA_VERSION
from bdlaw.store.folder import Store, folder_lock
from tests.support import permissions, stores
from tests.support.stores import sql
from tests.support.workers import assert_holds_the_store, latest_version

# What a parser made of the pages may change. Nothing else may.
_DERIVED_COLUMNS = {"document", "text_length", "text_digest", "contents_digest"}
_RECORDS = (
    "settings queue batches batch_acts attempts events failures bodies captures pages attachments"
    " worker_versions worker_jobs deliveries"
)


@pytest.fixture(params=stores.RELEASED, ids=lambda path: path.name)
def released(request, cli):
    stores.unpack(request.param, cli.folder)
    return json.loads((cli.folder / "fields.json").read_text())


@pytest.fixture
def first(cli):
    stores.unpack(stores.STORES / "schema-1.tar.xz", cli.folder)


def version(cli):
    return sql(cli.data, "PRAGMA user_version")[0][0]


def record_queries(data):
    queries = []
    for table in _RECORDS.split():
        columns = [name for (name,) in sql(data, "SELECT name FROM pragma_table_info(?)", table)]
        kept = [name for name in columns if name not in _DERIVED_COLUMNS]
        if table == "deliveries":  # what went once has a second pass ahead of it
            kept[kept.index("state")] = "replace(state, 'sent_once', 'delivered')"
        queries.append(f"SELECT {', '.join(kept)} FROM {table} ORDER BY 1, 2")
    return queries


def assert_none_is_lost(released, fields):
    lost = {question: set(released[question]) - found for question, found in fields.items()}
    assert {question: names for question, names in lost.items() if names} == {}
    assert all(released[question] for question in fields)


def test_migrations_are_numbered_without_a_gap():
    assert sorted(MIGRATIONS) == list(range(1, SCHEMA_VERSION + 1))


def test_opening_keeps_every_record_and_every_field(cli, released):
    before = {query: sql(cli.data, query) for query in record_queries(cli.data)}
    with bdlaw.open(cli.data) as corpus:
        assert len(corpus.diff(9001).versions) == 2 and not corpus.is_outdated
    assert {query: sql(cli.data, query) for query in before} == before
    assert version(cli) == SCHEMA_VERSION
    fields = stores.fields_of_reading(cli) | stores.fields_of_writing(cli)
    assert fields.keys() == released.keys()
    assert_none_is_lost(released, fields)


def test_an_upgraded_store_has_the_schema_of_a_new_one(cli, released, tmp_path):
    cli.run("upgrade")
    everything = "SELECT type, name, sql FROM sqlite_schema ORDER BY name"
    assert sql(cli.data, everything) == sql(Store(tmp_path / "new").folder, everything)


def test_the_crawl_goes_on_from_its_jobdir(cli, site, released):
    site.add(2, stores.LATE_ACTS[2])
    batch_id = cli.json("status")["batch_id"]
    said = cli.run("crawl", "-s", "JOBDIR=job", status=3)  # act 9007 is not on the site
    assert batch_id in said and "8 of 9 acts succeeded" in said
    assert site.paths("details") == ["/act-details-2.html"]
    assert not bdlaw.open(cli.data).is_outdated
    cli.run("verify")


def test_delivery_goes_on_from_what_the_worker_was_sent(cli, released):
    with Receiver() as worker:
        for table in ("worker_versions", "worker_jobs", "deliveries"):
            sql(cli.data, f"UPDATE {table} SET worker = ?", worker.url)  # its port was another
        (version_id,) = {row[0] for row in sql(cli.data, "SELECT version FROM deliveries")}
        worker.versions.add(version_id)
        cli.deliver_to(worker.url, worker.start_job())
        report = cli.json("deliver", status=3)
    assert (report["left"], report["failed"], report["problem"]) == ([], [9007], None)
    # The next revision, if today's parser gives other nodes.
    assert latest_version(worker) in (version_id, version_id.replace("r001", "r002"))
    assert_holds_the_store(worker, Store(cli.data))


def test_a_read_only_copy_is_refused_with_the_command_that_mends_it(cli, released):
    before = (cli.data / "bdlaw.sqlite3").read_bytes()
    permissions.make_read_only(cli.data)
    for words in ("status", "show 9001 6", "queue add 5", "serve --port 0", "mcp", "verify"):
        said = permissions.run(cli, *words.split(), status=3)
        assert f"`bdlaw --data-dir {cli.data} upgrade`" in said
    assert (cli.data / "bdlaw.sqlite3").read_bytes() == before


def test_a_reader_is_told_of_the_upgrade_on_standard_error(cli, first):
    cli.finish(process := cli.start("show", "9001", "6", "--json"))
    assert "Upgraded 7 acts" in process.err and json.loads(process.out)["key"] == "6"


@pytest.mark.parametrize(
    "words", ["status", "find ferry", "export acts -o -", "verify", "queue add 5", "sync --dry-run"]
)
def test_the_first_command_upgrades_and_the_next_does_not(cli, first, words):
    assert "Upgraded 7 acts" in cli.run(*words.split())
    assert version(cli) == SCHEMA_VERSION
    assert "Upgrad" not in cli.run(*words.split())


def test_of_several_commands_that_wait_for_the_lock_one_upgrades(cli, first):
    with folder_lock(cli.data):
        waiting = [cli.start("show", "9001", "6") for _ in range(3)]
        assert all("Waiting for its lock" in each.stderr.readline() for each in waiting)
        assert version(cli) == 1
    said = [cli.finish(each) for each in waiting]
    assert all("five hundred" in each for each in said)
    assert sum("Upgraded 7 acts" in each for each in said) == 1


def test_beside_a_long_crawl_of_the_older_release_it_is_refused(cli, first, monkeypatch):
    monkeypatch.setattr("bdlaw.ingest.upgrade.WAIT_SECONDS", 0)
    with folder_lock(cli.data), pytest.raises(bdlaw.BdlawError, match="holds its lock"):
        bdlaw.open(cli.data)
    assert version(cli) == 1


def test_a_script_without_a_main_guard_is_run_once(cli, first):
    script = cli.folder / "script.py"
    script.write_text(
        "import bdlaw.ingest.parallel\n"
        "bdlaw.ingest.parallel._WORTH_A_POOL = 1\n"
        "print('started', flush=True)\n"
        "print(len(bdlaw.open().acts()))\n"
    )
    done = subprocess.run([sys.executable, script], env=cli.env, capture_output=True, text=True)
    assert done.stdout == "started\n7\n"


def test_an_older_backup_under_a_running_program_is_refused_until_it_is_upgraded(cli, samples):
    samples.db.close()
    corpus = bdlaw.open(cli.data)
    stores.unpack(stores.STORES / "schema-1.tar.xz", cli.folder)
    assert corpus.is_outdated
    for use in (corpus.acts, lambda: samples.queue.add({5: None})):
        with pytest.raises(bdlaw.StoreError, match="`bdlaw upgrade`"):
            use()
    cli.run("upgrade")
    assert len(corpus.acts()) == 7


def test_an_upgrade_shows_a_bar_on_a_terminal(cli, first):
    ours, theirs = pty.openpty()
    cli.env["TERM"] = "xterm"
    process = cli.start("upgrade", stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # how a terminal says that its program has ended
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    cli.finish(process)
    assert "━" in shown.decode()


@pytest.mark.parametrize("step", [3, 8, 14])  # while parsing; early and late in the transaction
def test_a_kill_in_an_upgrade_leaves_the_older_store(cli, first, step):
    everything = [*record_queries(cli.data), "SELECT * FROM documents", "SELECT * FROM search"]
    before = [sql(cli.data, query) for query in everything]
    code = (
        "import os, pathlib, sys\n"
        "from bdlaw.ingest.reparse import reparse\n"
        "from bdlaw.store.folder import Store\n"
        "store = Store(pathlib.Path(sys.argv[1]))\n"
        "store.db.rows('PRAGMA cache_size = 1')  # so that changes reach the disk at once\n"
        f"reparse(store, lambda done, total: done == {step} and os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", code, cli.data]).returncode == -9
    assert version(cli) == 1 and [sql(cli.data, query) for query in everything] == before
    assert "Upgraded 7 acts" in cli.run("upgrade")
    cli.run("verify")
    assert {path.name for path in cli.data.iterdir()} <= {
        "attachments",
        "bdlaw.lock",
        "bdlaw.sqlite3",
    }
