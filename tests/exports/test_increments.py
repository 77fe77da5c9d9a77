import datetime
import json
import shutil
import threading

import pyarrow.parquet
import pytest
import time_machine

from bdlaw import Corpus
from bdlaw.demo.site import sample_sources, second_edition
from bdlaw.exports.formats import export
from bdlaw.ingest import review
from bdlaw.ingest.capture import keep
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Strategy
from bdlaw.store.folder import Store
from tests.exports.test_formats import lines
from tests.support.acts import HEAD, bring_in, captured, text_page
from tests.support.commands import PATIENCE, wait_until
from tests.support.days import let_days_pass

CITING = HEAD + "row: A\n1. Section 1 of the Rafts Act, 1990 applies to every garden that floats.\n"
RAFTS = (
    "title: The Rafts Act, 1990\nrow: A\n1. A raft is whatever floats, and has no keel at all.\n"
)
DEFINITIONS = HEAD + "row: Definitions\n2. In this Act,\n"


def crawl(store, act_id, source):
    """As a crawl stores it."""
    with store.db.transaction():
        store.queue.add({act_id: None})
        keep(store, captured(act_id, text_page(source, act_id), with_contents=False), "crawled")
        store.audit.attempt(act_id, None, Strategy.STANDARD, store.batches.open({}))
        store.queue.succeed(act_id)


def amend(store):
    crawl(store, 9006, sample_sources()[9006].replace("No kite", "No box kite"))


def add_a_cited_act(store):
    crawl(store, 2, RAFTS)


def remove(store):
    store.queue.remove([9001])
    store.audit.event("ActsRemoved", None, {"acts": [9001]})


def import_with_an_old_date(store):
    bring_in(store, {2: RAFTS}, "2020-01-01")


def reject(store):
    review.reject(store, 9001)


def do_nothing(store):
    pass


@pytest.mark.parametrize("name", ["acts", "sections", "chunks"])
@pytest.mark.parametrize(
    ("change", "deleted"),
    [
        (do_nothing, []),
        (amend, [9006]),
        (add_a_cited_act, [1, 2]),
        (remove, [9001, 9002, 9003, 9004]),  # with the acts that cite it
        (import_with_an_old_date, [1, 2]),
        (reject, None),
    ],
)
def test_a_full_export_and_an_increment_make_the_next_one(samples, tmp_path, name, change, deleted):
    bring_in(samples, {1: CITING}, "2025-01-01")
    corpus = Corpus(samples)
    first = export(corpus, name, tmp_path / "first")
    change(samples)
    more = export(corpus, name, tmp_path / "more", since=first["next_since"])
    export(corpus, name, tmp_path / "next")
    kept = [row for row in lines(tmp_path / "first") if row["act_id"] not in more["delete"]]
    merged = sorted(kept + lines(tmp_path / "more"), key=lambda row: row["act_id"])
    assert merged == lines(tmp_path / "next")
    assert deleted is None or more["delete"] == deleted
    assert more["removed"] == ([9001] if change is remove else [])


def updated(rows, manifest, more):
    kept = [row for row in rows if row["act_id"] not in manifest["delete"]]
    return sorted(kept + more, key=lambda row: row["act_id"])


def test_an_export_beside_a_sync_misses_no_law_whose_text_had_arrived(cli, site, samples):
    (amending,) = [i for i, source in second_edition().items() if "two thousand taka”" in source]
    site.add(amending, second_edition()[amending])
    exported = threading.Event()
    site.fail(f"act-{amending}", lambda call: exported.wait(PATIENCE) and None)
    crawl = cli.start_crawl(acts=amending)
    wait_until(lambda: site.paths(f"act-{amending}"))
    samples.audit.event("SiteUp", None, {})  # any write that is dated after the text's arrival
    first = cli.json("export", "sections", "-o", "first")
    exported.set()
    cli.finish(crawl)

    more = cli.json("export", "sections", "-o", "more", "--since", first["next_since"])
    rows = updated(lines(cli.folder / "first"), more, lines(cli.folder / "more"))
    assert rows == cli.lines("sections")
    assert any(row["outstanding"] for row in rows if row["act_id"] == 9001)
    changes = cli.json("changes", "--since", first["next_since"])
    assert amending in [change["act_id"] for change in changes if change["version"] == 1]


def test_a_clock_that_was_a_year_ahead_hides_no_later_change(samples, tmp_path):
    corpus = Corpus(samples)
    with time_machine.travel(datetime.timedelta(days=365)):
        add_a_cited_act(samples)
        first = export(corpus, "audit", tmp_path / "first")
    amend(samples)
    since = first["next_since"]
    assert export(corpus, "acts", tmp_path / "more", since=since)["delete"] == [9006]
    assert [change.act_id for change in corpus.changes(since)] == [9006]
    export(corpus, "audit", tmp_path / "audit", since=since)
    assert [entry["act_id"] for entry in lines(tmp_path / "audit")] == [9006]


def test_an_amendment_that_commences_overnight_is_in_the_next_increment(samples, tmp_path):
    day = datetime.date.today() + datetime.timedelta(days=5)
    amending = (
        f"title: The Kite Flying (Amendment) Act, {day.year}\nnumber: ACT NO. I OF {day.year}\n"
        f"row: Short title\n1. This Act shall come into force on the {day:%d %B, %Y}.\n"
        "row: Amendment of article 2\n2. In the [[9006|Kite Flying Order, 1972]], in article 2,"
        " for the word “kite” the word “balloon” shall be substituted.\n"
    )
    bring_in(samples, {7: amending})
    corpus = Corpus(samples)
    since = export(corpus, "sections", tmp_path / "first")["next_since"]
    with time_machine.travel(datetime.timedelta(days=10)):
        assert export(corpus, "sections", tmp_path / "more", since=since)["delete"] == [9006]


def test_a_document_is_written_again_when_a_law_that_it_links_gets_its_address(store, tmp_path):
    bring_in(
        store, {1: HEAD + "row: A\n1. Nothing here touches the [[2|law of rafts and floats]].\n"}
    )
    since = export(Corpus(store), "akn", tmp_path / "first")["next_since"]
    add_a_cited_act(store)
    assert export(Corpus(store), "akn", tmp_path / "more", since=since)["delete"] == [1, 2]


def test_an_increment_tells_what_the_whole_corpus_lacks(samples, tmp_path):
    samples.queue.add({7: None})
    since = export(Corpus(samples), "acts", tmp_path / "first")["next_since"]
    more = export(Corpus(samples), "acts", tmp_path / "more", since=since)
    assert (more["delete"], more["pending"], more["complete"]) == ([], [7], False)


def test_a_place_that_a_restored_store_has_never_reached_is_refused(samples, tmp_path):
    samples.db.close()
    restored = Store(shutil.copytree(samples.folder, tmp_path / "backup"))
    amend(samples)
    since = export(Corpus(samples), "acts", tmp_path / "first")["next_since"]
    for _ in range(2):  # and also once it has an entry of that number
        with pytest.raises(InputError, match="no place in this store's log"):
            export(Corpus(restored), "acts", tmp_path / "more", since=since)
        add_a_cited_act(restored)


def test_a_day_still_serves_for_a_place(samples, tmp_path):
    let_days_pass(samples, 3)
    amend(samples)
    yesterday = str(datetime.date.today() - datetime.timedelta(days=1))
    assert export(Corpus(samples), "acts", tmp_path / "x", since=yesterday)["delete"] == [9006]


def test_some_acts_leave_the_place_of_the_folder_that_they_are_put_into(samples, tmp_path):
    corpus, folder = Corpus(samples), tmp_path / "kept"
    first = export(corpus, "markdown", folder)
    amend(samples)
    export(corpus, "markdown", folder, acts=["9001"])
    assert json.loads((folder / "manifest.json").read_bytes()) == first
    export(corpus, "markdown", folder, since=first["next_since"])
    assert "No box kite" in (folder / "act-9006.md").read_text("utf-8")
    with pytest.raises(InputError, match="holds an export as markdown"):
        export(corpus, "akn", folder, acts=["9001"])


@pytest.mark.parametrize("place", ["laws", "laws.parquet", "laws.jsonl"])
def test_an_increment_never_replaces_the_table_that_it_is_for(samples, tmp_path, place):
    def rows(path):
        return lines(path) if name == "sections" else pyarrow.parquet.read_table(path).to_pylist()

    corpus, name = Corpus(samples), "sections" if "jsonl" in place else "parquet"
    kept, whole, more = (tmp_path / f"{prefix}-{place}" for prefix in ("kept", "whole", "more"))
    since = export(corpus, name, kept)["next_since"]
    for change in (remove, amend):
        change(samples)
        export(corpus, name, more, since=since)
        before, manifest = rows(kept), export(corpus, name, kept, since=since)
        since = export(corpus, name, whole)["next_since"]
        assert rows(kept) == rows(whole) == updated(before, manifest, rows(kept))
    assert {row["act_id"] for row in rows(more)} == {9006}


@pytest.mark.parametrize(("name", "since"), [("parquet", None), ("chunks", "2026-01-01")])
def test_some_acts_do_not_replace_a_whole_table_that_is_to_be_kept(samples, tmp_path, name, since):
    export(Corpus(samples), name, tmp_path / "laws")
    with pytest.raises(InputError, match="would replace by a part"):
        export(Corpus(samples), name, tmp_path / "laws", since=since, acts=["9001"])


def test_the_place_of_an_export_of_some_acts_holds_for_those_alone(samples, tmp_path):
    def increment(since, *acts):
        path = tmp_path / "more"
        return export(Corpus(samples), "acts", path, since=since, acts=acts)

    since = export(Corpus(samples), "acts", tmp_path / "first")["next_since"]
    amend(samples)
    since = increment(since, "9006")["next_since"]
    assert increment(since, "9006")["delete"] == []
    assert increment(since)["delete"] == list(sample_sources())


def test_a_day_before_the_store_was_made_goes_by_the_dates_of_captures(samples, tmp_path):
    bring_in(samples, {2: RAFTS}, "2025-06-01")
    assert export(Corpus(samples), "acts", tmp_path / "x", since="2025-05-01")["delete"] == [2]


def test_a_folder_is_updated_in_place(samples, tmp_path):
    def files(folder):
        return {file.name: file.read_bytes() for file in folder.glob("act-*")}

    corpus = Corpus(samples)
    since = export(corpus, "markdown", tmp_path / "kept")["next_since"]
    for change in (amend, remove):
        change(samples)
        since = export(corpus, "markdown", tmp_path / "kept", since=since)["next_since"]
        export(corpus, "markdown", tmp_path / "whole")
        assert files(tmp_path / "kept") == files(tmp_path / "whole")


def test_acts_narrow_an_export_and_keep_their_links_to_others(samples, cli):
    rows = cli.lines("sections", "--act", "9004,9006", "--act", "Lantern Ferries Ordinance, 1961")
    assert {row["act_id"] for row in rows} == {9002, 9004, 9006}
    assert (9001, "5") in {(r["act_id"], r["section"]) for row in rows for r in row["references"]}


def test_a_time_that_is_none_is_refused(samples, tmp_path):
    with pytest.raises(InputError, match="is not a time"):
        export(Corpus(samples), "acts", tmp_path / "x", since="2026-01-01T25:00")


def chunks_of(store, source, path):
    bring_in(store, {1: source})
    export(Corpus(store), "chunks", path, chunk_size=200)
    return {row["stable_id"]: row for row in lines(path)}


def test_a_chunk_keeps_its_id_and_hash_when_a_clause_is_inserted_above_it(store, tmp_path):
    clauses = [f"({n}) “word {n}” means a thing that is used in section 2;\n" for n in range(1, 9)]
    before = chunks_of(store, DEFINITIONS + "".join(clauses), tmp_path / "x")
    clauses.insert(
        2, "{1}[(2a) “new” means not old, or not yet;]\nnote: Clause (2a) was inserted.\n"
    )
    after = chunks_of(store, DEFINITIONS + "".join(clauses), tmp_path / "x")
    assert after.keys() - before.keys() == {"1/2#2a"}
    assert all(after[name]["text_sha256"] == row["text_sha256"] for name, row in before.items())
    assert after["1/2#7"]["id"] != before["1/2#7"]["id"]
    assert after["1/2#7"]["clause_citation"] == "The Test Act, 1950, section 2(7)"
    assert [name for name, row in after.items() if row["notes"]] == ["1/2#2a"]
    assert [r["section"] for r in after["1/2#7"]["references"]] == ["2"]


def test_each_piece_of_a_table_has_its_header_row(store, tmp_path):
    rows = "".join(f"table: Ferry number {n} | {n} taka\n" for n in range(30))
    source = HEAD + "row: Fees\n1. The fees are these.\ntable: Ferry | Fee\n" + rows
    chunks = chunks_of(store, source, tmp_path / "x").values()
    assert len(chunks) > 2 and all(row["table_header"] == ["Ferry", "Fee"] for row in chunks)
