import pytest

from bdlaw import Corpus
from bdlaw.demo.site import sample_sources
from bdlaw.exports.formats import export
from bdlaw.ingest import review
from bdlaw.ingest.capture import keep
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Strategy
from tests.exports.test_formats import lines
from tests.support.acts import HEAD, bring_in, captured, text_page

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
        (remove, None),
        (import_with_an_old_date, None),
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
