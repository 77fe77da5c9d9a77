import datetime
import gzip
import hashlib
import sqlite3
import subprocess
import sys

import pytest
import time_machine

from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.reparse import reparse
from bdlaw.ingest.upgrade import open_store
from bdlaw.ingest.verify import verify
from bdlaw.model import clock
from bdlaw.model.errors import BusyError, StoreError
from bdlaw.query.library import Library
from bdlaw.store.records.compression import compress, decompress
from tests.support.acts import FIXTURES
from tests.support.commands import wait_until


def test_a_store_of_schema_1_opens_whole(tmp_path):
    saved = (FIXTURES / "stores" / "schema-1.sqlite3.gz").read_bytes()
    (tmp_path / "bdlaw.sqlite3").write_bytes(gzip.decompress(saved))
    library = Library(open_store(tmp_path))
    records = [library.record(entry) for entry in library.store.queue.entries()]
    assert [r["extraction_status"] for r in records] == ["success"] * 6 + ["failed"]
    assert records[0]["sections"][3]["clauses"][0]["label"] == "(1)"
    assert len(library.store.deliveries.workers()) == 1
    assert reparse(library.store).problems == verify(library.store).problems == {}


def test_a_newer_schema_is_refused_and_left_alone(samples, cli):
    samples.db.run("PRAGMA user_version = 99")
    assert "schema version 99" in cli.run("status", status=3)
    assert samples.db.value("PRAGMA user_version") == 99


def test_a_damaged_store_gives_a_clear_error_and_is_left_alone(cli):
    cli.data.mkdir()
    (cli.data / "bdlaw.sqlite3").write_bytes(b"no database " * 100)
    assert "is damaged" in cli.run("status", status=3)
    assert "is damaged" in cli.crawl(acts=9001, status=3)
    assert (cli.data / "bdlaw.sqlite3").read_bytes() == b"no database " * 100


def test_reading_creates_no_data_folder(cli):
    assert "Nothing is queued" in cli.run("status")
    assert not cli.data.exists()


def test_the_audit_log_cannot_be_rewritten(samples):
    for statement in ("DELETE FROM attempts", "UPDATE attempts SET outcome = 'x'"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            samples.db.run(statement)


def test_the_lock_is_freed_when_its_holder_is_killed(store):
    code = (
        "import pathlib, sys; from bdlaw.store.folder import Store\n"
        "with Store(pathlib.Path(sys.argv[1])).locked(): print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, store.folder], stdin=-1, stdout=-1
    ) as holder:
        wait_until(holder.stdout.readline)
        with pytest.raises(BusyError):
            reparse(store)
        holder.kill()
    assert reparse(store).acts == 0


def test_a_changed_byte_in_a_page_makes_verify_name_the_act(samples, cli):
    assert "6 of 6" in cli.run("verify")
    sha = samples.captures.source(samples.captures.history(9003).current).pages[0].sha256
    body = decompress(samples.db.value("SELECT data FROM bodies WHERE sha256 = ?", sha))
    samples.db.run("UPDATE bodies SET data = ? WHERE sha256 = ?", compress(body[:-1] + b" "), sha)
    assert "Act 9003" in cli.run("verify", status=3)
    assert list(reparse(samples).problems) == [9003]
    assert Library(samples).read(9003).act.sections


@pytest.mark.parametrize("where", ["document", "rehashed document", "sections"])
def test_a_changed_word_in_a_section_is_found_by_verify_and_mended_by_reparse(samples, where):
    db, sha = samples.db, samples.index.document(9006)
    if "document" in where:
        text = decompress(db.value("SELECT data FROM documents WHERE sha256 = ?", sha))
        text = text.replace(b"give up", b"keep")
        new = hashlib.sha256(text).hexdigest() if "rehashed" in where else sha
        db.run("REPLACE INTO documents VALUES (?, ?)", new, compress(text))
        db.run("UPDATE captures SET document = ? WHERE act_id = 9006", new)
    else:
        db.run(f"UPDATE {where} SET text = replace(text, 'give up', 'keep')")
    assert list(verify(samples).problems) == [9006]
    reparse(samples)
    assert verify(samples).problems == {}


def test_a_damaged_document_is_never_shown(samples):
    samples.db.run("UPDATE documents SET data = x'00'")
    with pytest.raises(StoreError, match="bdlaw reparse"):
        Library(samples).read(9001)


def test_a_file_from_a_clock_that_was_ahead_gives_way_to_the_next(samples):
    url = "http://bdlaws.minlaw.gov.bd/upload/act/9001-Schedule.pdf"
    with time_machine.travel(datetime.timedelta(days=365)):
        keep_file(samples, 9001, url, b"first")
    for body, saved_at in (
        (b"second", None),
        (b"second", None),
        (b"old", clock.start_of("2020-01-01")),
    ):
        keep_file(samples, 9001, url, body, saved_at)
    sizes = [version.size for version in samples.files.versions(9001)[url]]
    assert sizes == [len("old"), len("first"), len("second")]
    assert samples.captures.files(9001)[url][1] == len("second")
