"""`embed`, and `find` by meaning, with a real model on invented acts."""

import shutil

import pytest

import bdlaw
from bdlaw import Corpus
from bdlaw.demo.site import first_edition
from bdlaw.ingest import embedding
from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.embedding import embed
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.model.urls import OFFICIAL_ORIGIN
from bdlaw.store.folder import Store
from tests.support import pdfs
from tests.support.acts import bring_in
from tests.support.kites import amending
from tests.web.reader.browsing import Visitor, said

ACTS = {
    1: """title: The Kites Act, 1940
number: ACT NO. XC OF 1940
row: Ejectment
1. No lessor shall eject a lessee from a dwelling without a month's notice.
row: Remuneration
2. Every employer shall disburse the remuneration of his workmen by the seventh day.
row: Noxious effluents
3. No person shall discharge noxious effluents into a watercourse.
row: Tails
4. A kite needs a red tail.
""",
    2: """title: ঘুড়ি উৎসব আইন, ২০১৩
number: ২০১৩ সনের ৯০ নং আইন
row: পশুর প্রতি নিষ্ঠুরতা
১। কোন ব্যক্তি কুকুর বা বিড়ালকে প্রহার করিলে দণ্ডিত হইবেন।
row: ধূমপান
২। উৎসবে তামাক সেবন করা যাইবে না।
""",
}
RAIN = """title: The Umbrellas Act, 1950
number: ACT NO. XC OF 1950
row: Interment
1. No corpse shall be interred within a furlong of a well.
"""
COOKING = "how do I make my pancakes fluffy"


@pytest.fixture(scope="module")
def embedded_folder(tmp_path_factory, model_folder):
    store = Store(tmp_path_factory.mktemp("meanings") / "data")
    bring_in(store, first_edition() | ACTS, "2025-01-01")
    embed(store, str(model_folder))
    store.db.close()
    return store.folder


@pytest.fixture(scope="module")
def corpus(embedded_folder):
    with bdlaw.open(embedded_folder) as opened:
        yield opened


@pytest.fixture
def small(store, model_folder):
    bring_in(store, ACTS, "2025-01-01")
    embed(store, str(model_folder))
    return store


def first(corpus, question):
    return next((hit.act_id, hit.key) for hit in corpus.find(question))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("my landlord wants to throw me out of the flat", (1, "1")),
        ("বাড়িওয়ালা বাসা থেকে তাড়িয়ে দিতে চায়", (1, "1")),
        ("bariwala basha theke ber kore dite chay", (1, "1")),
        ("the boss is late with our salary", (1, "2")),
        ("a factory dumps poison in the river", (1, "3")),
        ("someone is torturing a puppy", (2, "1")),
    ],
)
def test_a_question_finds_a_section_that_has_none_of_its_words(corpus, question, answer):
    found = corpus.findings(question)
    assert (found.by_meaning, first(corpus, question)) == (True, answer)


def test_a_citation_still_comes_first_and_alone(corpus):
    found = corpus.findings("section 4 of the Kites Act")
    assert ([(hit.key, hit.matched) for hit in found.hits], found.is_weak) == (
        [("4", "citation")],
        False,
    )


def test_an_omitted_section_is_not_taken_to_be_near(store, model_folder):
    omitted = "row: [Omitted]\n5. [Rent of a landlord.- Omitted by the Winds Act, 1950.]\n"
    bring_in(store, {1: ACTS[1] + omitted}, "2025-01-01")
    embed(store, str(model_folder))
    with bdlaw.open(store.folder) as corpus:
        assert first(corpus, "my landlord is throwing me out of my flat, may he") == (1, "1")


def test_a_pdf_s_pages_are_found_and_crowd_out_no_section(store, model_folder):
    bring_in(store, first_edition() | ACTS, "2025-01-01")
    pdf = pdfs.Pdf().line("Dated the 2nd March, 2024")
    pdf.line("1. *Short title.*—This Act may be called the Ferry Lanterns Act, 2021.").page()
    pdf.line("*THE FIRST SCHEDULE*").lines("Chocolate birthday cakes.\n" * 6).page()
    for size in range(20):
        pdf.line(f"A lantern of size {size} shall have a flat base, and be put out at dawn.").page()
    keep_file(store, 9003, OFFICIAL_ORIGIN + pdfs.TRANSLATION_PATH, pdf.bytes())
    read_pdfs(store, ReadOptions())
    embed(store, str(model_folder))
    corpus = Corpus(store)
    hits = corpus.find("my landlord wants to throw me out of the flat")
    assert (hits[0].act_id, hits[0].key) == (1, "1")
    assert sum(hit.file is not None for hit in hits) <= 3
    found = corpus.findings("chocolate birthday cakes")
    assert (found.hits[0].file.page, found.is_weak) == (2, False)


def test_pages_of_hits_follow_each_other(corpus):
    def places(**page):
        return [(hit.act_id, hit.key) for hit in corpus.findings("pay for work", **page).hits]

    assert places(limit=3) + places(limit=3, offset=3) == places(limit=6)


def test_every_face_says_when_nothing_fits(corpus, embedded_folder, cli):
    assert not corpus.findings("a fine for casting off a floating garden").is_weak
    found = corpus.findings(COOKING)
    assert (found.is_weak, found.hits[0].is_weak) == (True, True)
    assert found.advice in cli.run("--data-dir", embedded_folder, "find", COOKING)
    visitor = Visitor(Store(embedded_folder))
    assert found.advice in said(visitor.open(f"/search?q={COOKING}"))
    answer = visitor.client.get("/api/v1/find", params={"q": COOKING}).json()
    assert (answer["is_weak"], answer["warnings"]) == (True, [found.advice])


def test_a_stopped_run_goes_on_to_the_same_vectors(store, model_folder, embedded_folder):
    def stop_after_one(done, total):
        if done:
            raise KeyboardInterrupt

    bring_in(store, ACTS | {3: amending(2020, "section 4 shall be omitted.")}, "2025-01-01")
    with pytest.raises(KeyboardInterrupt):
        embed(store, str(model_folder), stop_after_one)
    assert [embed(store).embedded, embed(store).embedded] == [1, 0]
    model = store.meanings.model()
    assert store.meanings.vectors(model) == Store(embedded_folder).meanings.vectors(model)[:2]


def test_a_running_program_sees_new_vectors_and_finds_by_words_until_then(small):
    with bdlaw.open(small.folder) as corpus:
        assert corpus.findings("where may we bury the dead").by_meaning
        bring_in(small, {3: RAIN}, "2025-02-01")
        assert first(corpus, "corpse interred") == (3, "1")
        assert "lacks 1 act" in corpus.findings("corpse interred").notes[0]
        assert embed(small).embedded == 1
        assert first(corpus, "where may we bury the dead") == (3, "1")


def test_a_crawl_keeps_the_index_current_without_the_model_s_folder(cli, model_folder, tmp_path):
    cli.crawl(acts="9001")
    shutil.copytree(model_folder, own := tmp_path / "own-model")
    assert "Embedded 1 act with own-model" in cli.run("embed", "--model", own)
    shutil.rmtree(own)
    assert "Embedded 1 act." in cli.crawl(acts="9003")
    assert cli.json("embed") == {"model": "own-model", "acts": 2, "embedded": 0}
    assert cli.json("find", "must a boat carry a lamp at night")[0]["act_id"] == 9003


def test_other_passages_or_another_model_make_all_vectors_again(
    small, model_folder, tmp_path, monkeypatch
):
    monkeypatch.setattr(embedding, "recipe", lambda: "of a later release")
    assert embed(small).embedded == 2
    shutil.copytree(model_folder, other := tmp_path / "other")
    with (other / "tokenizer.json").open("a") as file:
        file.write("\n")
    assert (embed(small, str(other)).embedded, small.meanings.model().name) == (2, "other")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "has no model in ONNX form"),
        ({"model.onnx": "x"}, "Cannot read .*tokenizer.json"),
        ({"model.onnx": "x", "tokenizer.json": "{}"}, "is not a sentence model"),
    ],
)
def test_a_bad_model_is_refused_and_costs_no_index(small, tmp_path, files, cause):
    (folder := tmp_path / "bad").mkdir()
    for name, content in files.items():
        (folder / name).write_text(content)
    with pytest.raises(bdlaw.InputError, match=cause):
        embed(small, str(folder))
    assert embed(small).embedded == 0


def test_a_model_is_fetched_from_the_hub_by_its_name(cli, store, model_folder, outer_environment):
    bring_in(store, ACTS, "2025-01-01")
    cli.env = outer_environment | {name: cli.env[name] for name in cli.env if "BDLAW" in name}
    assert "could not be fetched" in cli.run("embed", "--model", "not/a/name", status=2)
    assert cli.json("embed")["model"] == embedding.DEFAULT_MODEL


def test_with_a_damaged_index_find_matches_words_and_says_so(small, cli):
    small.meanings.path.write_bytes(b"not a database" * 100)
    with bdlaw.open(small.folder) as corpus:
        found = corpus.findings("red tail")
    assert (found.by_meaning, found.hits[0].key) == (False, "4")
    assert "is damaged" in found.notes[0]
    assert "is behind" in cli.crawl(acts="9001")


def test_without_an_index_find_says_how_to_do_better(kites_cli):
    assert "embed` lets it find by meaning" in kites_cli.run("find", "theft of kites")
