import datetime
import gc
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import bdlaw
from bdlaw.demo.markup import SampleAct
from bdlaw.demo.site import sample_sources
from tests.support.acts import ROOT, bring_in, save
from tests.support.commands import Commands

MANUAL = (ROOT / "docs" / "python.md").read_text("utf-8")
PAGES = {
    path: html.encode() for path, html in SampleAct(9001, sample_sources()[9001]).pages().items()
}
TEXT, CONTENTS = PAGES["/act-details-9001.html"], PAGES["/act-9001.html"]


@pytest.fixture
def corpus(samples):
    with bdlaw.open(samples.folder) as opened:
        yield opened


def python(code, folder=None):
    command = [sys.executable, "-W", "error", "-c", code]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_examples_of_the_readme_and_the_manual_run(cli):
    Commands(cli.folder, fresh=True).run("demo")
    readme = (ROOT / "README.md").read_text("utf-8")
    command = shlex.split(re.search(r"^\.venv/bin/bdlaw (.*)", readme, re.M)[1])
    printed = " ".join(cli.run(*command).split())
    for excerpt in re.search(r"```text\n(.*?)```", readme, re.S)[1].split("…"):
        assert " ".join(excerpt.split()) in printed

    save(cli.folder, {9001: sample_sources()[9001]})
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
    said = python("\n".join(examples), cli.folder)
    assert ", section 4(1)\n" in said and "No captured act is called" in said and "mean" in said


def test_every_public_name_is_documented():
    members = [name for name in vars(bdlaw.Corpus) if name[0] != "_"]
    members = [name for name in members if "Not public" not in getattr(bdlaw.Corpus, name).__doc__]
    assert [name for name in members if not re.search(rf"`{name}[(`]", MANUAL)] == []
    listed = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    assert [name for name in bdlaw.__all__ if f"`{name}`" not in listed] == []
    assert all(getattr(bdlaw, name) for name in bdlaw.__all__)


def test_reading_loads_no_scrapy(samples):
    code = (
        f"import bdlaw, sys; bdlaw.open({str(samples.folder)!r}).section(9001, 6)\n"
        "print({'scrapy', 'twisted'} & set(sys.modules))"
    )
    assert python(code) == "set()\n"


def test_a_mistyped_folder_is_an_error_and_is_not_created(tmp_path):
    with pytest.raises(bdlaw.InputError, match="no corpus in"):
        bdlaw.open(tmp_path / "dta")
    assert list(tmp_path.iterdir()) == []


def test_the_answers_are_those_of_the_commands(corpus, cli):
    assert corpus.section(9001, "4(1)").to_dict() == cli.json("show", "9001", "4(1)")
    assert list(corpus.sections()) == cli.lines("sections")
    hits = [hit.model_dump(mode="json") for hit in corpus.search("ferry")]
    assert hits == cli.json("search", "ferry") != []


def test_a_clause_has_its_own_text_and_citation(corpus):
    whole, clause = corpus.section(9001, 4), corpus.section(9001, "4(1)")
    assert clause.text.startswith("(1)") and clause.text in whole.text != clause.text
    assert clause.citation == f"{whole.act.title}, section 4(1)"


def test_as_of_gives_what_was_captured_by_then(corpus, samples):
    later = sample_sources()[9001].replace("five hundred", "nine score")
    bring_in(samples, {9001: later.replace("title:", "title: New"), 1: later}, "2025-06-01")
    day = datetime.date(2025, 5, 31)
    assert "nine score" in corpus.section(9001, 6).text
    assert "five hundred" in corpus.section(9001, 6, as_of=day).text
    assert corpus.acts(as_of=day)[0].title == corpus.act(9001, as_of=day).title
    assert corpus.source(9001, as_of="2025-05-31").captured_at.startswith("2025-01-01")
    assert corpus.diff(9001, day, 2).changed == ["6"]
    with pytest.raises(bdlaw.InputError, match="before 2025-06-01"):
        corpus.act(1, as_of=day)


def test_an_open_corpus_follows_the_store_except_in_a_snapshot(corpus, samples):
    with corpus.snapshot():
        bring_in(samples, {1: sample_sources()[9006]})
        assert len(corpus.acts()) == 6
    assert len(corpus.acts()) == corpus.status().succeeded == 7


def test_threads_share_a_corpus(corpus):
    with ThreadPoolExecutor(4) as threads:
        texts = set(threads.map(lambda _: corpus.section(9001, 6).text, range(20)))
    assert texts == {corpus.section(9001, 6).text}


def test_a_closed_corpus_says_so(corpus):
    corpus.close()
    with pytest.raises(bdlaw.InputError, match="closed"):
        corpus.acts()


def test_parse_needs_no_store_and_leaves_the_garbage_collector_alone(corpus, monkeypatch):
    for name in ("disable", "enable", "freeze", "set_threshold"):
        monkeypatch.delattr(gc, name)
    act = bdlaw.parse(TEXT, contents=CONTENTS)
    monkeypatch.undo()
    assert (act.act_id, act.cross_checked) == (9001, True)
    assert [s.text for s in act.sections] == [s.text for s in corpus.act(9001).sections]
    assert bdlaw.parse(TEXT.decode().encode("utf-16")) == bdlaw.parse(TEXT)
    assert bdlaw.parse(PAGES["/act-print-9001.html"]).title == act.title


@pytest.mark.parametrize(
    ("page", "why"),
    [(b"", "no body"), (TEXT[:-400], "before its end"), (CONTENTS, "contents"), ("<p>", "bytes")],
    ids=["empty", "cut", "contents", "text"],
)
def test_parse_refuses_what_is_not_an_acts_whole_page(page, why):
    with pytest.raises(bdlaw.InputError, match=why):
        bdlaw.parse(page)


def test_threads_share_what_is_read_until_the_store_changes(samples):
    corpus = bdlaw.open(samples.folder)
    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(lambda _: corpus.section(9001, 6).section, range(40))
    assert all(section is first for section in others)
    bring_in(samples, {9001: sample_sources()[9001].replace("five hundred", "nine score")})
    with ThreadPoolExecutor(1) as pool:
        assert "nine score" in pool.submit(corpus.section, 9001, 6).result().text
