"""`verify` finds damage, `reparse` mends what is derived, and `recover` saves the rest."""

import os
import shutil

import pytest

import bdlaw
from bdlaw.ingest.recover import recover
from bdlaw.ingest.reparse import reparse
from bdlaw.ingest.verify import VerifyReport, verify
from bdlaw.model.errors import StoreError
from bdlaw.store.folder import Store
from bdlaw.store.records.compression import compress
from tests.support import stores
from tests.support.commands import Commands
from tests.support.stores import sql


def zero(store, table, page_type="leaf", start=0, length=4096):
    """Bytes of the file itself, in the table's first page of that type."""
    page = store.db.value(
        "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = ?", table, page_type
    )
    store.db.close()
    with store.db.file.open("r+b") as file:
        file.seek((page - 1) * 4096 + start)
        file.write(bytes(length))


def everything(folder):
    with bdlaw.open(folder) as corpus:
        return list(corpus.sections()), corpus.search("ferry"), corpus.cited_by(9001)


def assert_found_and_mended(store, before):
    report = verify(store)
    assert "bdlaw reparse" in str(report) and "recover" not in str(report)
    assert reparse(store).problems == {}
    assert verify(store) == VerifyReport(acts=6)
    assert everything(store.folder) == before
    assert sql(store.folder, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    "table",
    [
        *("acts", "sections", "citations", "documents", "sections_by_id", "citations_of_year"),
        *("search_data", "search_idx", "search_docsize", "search_config"),
    ],
)
def test_a_zeroed_page_of_what_is_derived(samples, table):
    before = everything(samples.folder)
    zero(samples, table)
    assert_found_and_mended(samples, before)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE search_data SET block = zeroblob(length(block)) WHERE id > 10",
        "UPDATE search_data SET block = x'ff' WHERE id = 10",
        "DELETE FROM search_data WHERE id > 10",
        "DELETE FROM search_config",
        "INSERT INTO search (search) VALUES ('delete-all')",
        "INSERT INTO search (rowid, heading, text) VALUES (1, '', 'a stray word')",
        "UPDATE acts SET year = 1066",
        "DELETE FROM citations",
        *(f"DROP TABLE {name}" for name in ("search", "search_idx", "sections", "acts")),
    ],
)
def test_an_index_that_is_wrong_in_a_sound_file(samples, statement):
    before = everything(samples.folder)
    samples.db.close()
    sql(samples.folder, statement)
    assert_found_and_mended(samples, before)


def test_the_upgrade_mends_the_search_index_of_a_released_store(cli):
    stores.unpack(stores.STORES / "schema-1.tar.xz", cli.folder)
    zero(Store(cli.data), "search_data", start=2048, length=1024)
    assert cli.json("search", "ferry")
    cli.run("verify")


def test_two_zeroed_sectors_of_the_search_index(cli, samples):
    zero(samples, "search_data", start=2048, length=1024)
    assert "`bdlaw reparse` rebuilds it" in cli.run("verify", status=3)
    cli.run("reparse")
    cli.run("verify")
    assert cli.json("search", "ferry")


@pytest.mark.parametrize("archive", stores.RELEASED, ids=lambda path: path.name)
def test_recovering_a_sound_store_loses_nothing(cli, archive):
    stores.unpack(archive, cli.folder)
    new = Commands(cli.folder / "new")
    assert "Recovered 7 acts" in cli.run("recover", new.data)
    new.run("verify")
    cli.run("upgrade")
    for name in ("acts", "audit"):
        assert new.lines(name) == cli.lines(name)
    assert new.json("status") | {"data_dir": ""} == cli.json("status") | {"data_dir": ""}
    assert "not an empty folder" in cli.run("recover", new.data, status=2)


@pytest.mark.parametrize(
    ("table", "page_type"),
    [
        ("bodies", "leaf"),
        ("bodies", "overflow"),
        *((t, "leaf") for t in ("queue", "pages", "captures")),
    ],
)
def test_damaged_records_are_recovered_and_a_crawl_fetches_the_rest(
    cli, site, samples, table, page_type
):
    padding = compress(b"") * 1000  # adds no content, and makes each row overflow its page
    samples.db.run("UPDATE bodies SET data = CAST(data || ? AS BLOB)", padding)
    texts = [row["text"] for row in everything(samples.folder)[0]]
    zero(samples, table, page_type)
    damaged = samples.db.file.read_bytes()
    assert "`bdlaw recover NEW_FOLDER`" in cli.run("verify", status=3)
    assert "`bdlaw recover NEW_FOLDER`" in cli.run("reparse", status=3)
    new = Commands(cli.folder / "new", site.url)
    report = cli.json("recover", new.data, status=3)
    assert samples.db.file.read_bytes() == damaged
    assert report["damaged_tables"] == [table]
    if table == "bodies":  # the other acts' pages are saved, and every act's reading
        assert 0 < len(report["requeued"]) < report["acts"] == 6
    new.run("crawl", "pace=auto")
    assert len(site.paths("details")) == len(report["requeued"])
    assert [row["text"] for row in bdlaw.open(new.data).sections()] == texts


def test_zeroes_inside_a_record_are_found_and_not_copied(samples, tmp_path):
    samples.db.run("UPDATE pages SET headers = CAST(zeroblob(40) AS TEXT) WHERE capture_id = 1")
    assert "table pages" in verify(samples).store_problems[0]
    report = recover(samples.folder, tmp_path / "new")
    assert (report.damaged_tables, report.requeued, report.acts) == (["pages"], [9001], 5)


def test_a_file_that_is_cut_short_is_recovered(samples, tmp_path):
    samples.db.close()
    os.truncate(samples.db.file, samples.db.file.stat().st_size - 3 * 4096)
    with pytest.raises(StoreError, match="bdlaw recover"):
        bdlaw.open(samples.folder)
    assert recover(samples.folder, tmp_path / "new").acts >= 5


def test_a_file_with_nothing_left_is_said_to_be_so(samples, tmp_path):
    samples.db.close()
    shutil.copy(__file__, samples.db.file)
    with pytest.raises(StoreError, match="Nothing can be read"):
        recover(samples.folder, tmp_path / "new")
    assert list((tmp_path / "new").iterdir()) == []
