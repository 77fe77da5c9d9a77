"""What another version of the parser derived is rebuilt, once, and by itself."""

import ast
import re
import shutil
from pathlib import Path

import grimp
import pytest

import bdlaw
from bdlaw.demo.site import sample_sources
from bdlaw.ingest import reparse
from bdlaw.ingest.importing import import_folder
from bdlaw.ingest.upgrade import open_store
from bdlaw.ingest.verify import verify
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Fault, Reason
from bdlaw.store.derived import tables
from tests.support.acts import bring_in, save

PACKAGE = Path(bdlaw.__file__).parent


@pytest.fixture
def newer(cli, samples):
    """A copy of bdlaw, which `cli` runs and a test may change."""
    copy = shutil.copytree(PACKAGE, cli.folder / "newer" / "bdlaw")
    cli.env["PYTHONPATH"] = str(copy.parent)
    return copy


def append(file, text):
    file.write_text(file.read_text("utf-8") + text, "utf-8")


def test_the_fingerprint_covers_all_that_the_parser_and_the_index_import():
    graph = grimp.build_graph("bdlaw", cache_dir=None)
    roots = ("bdlaw.parsing.pages", "bdlaw.store.derived.packing", "bdlaw.store.derived.index")
    used = set().union(*(graph.find_upstream_modules(root) for root in roots))
    hashed = {Path(str(file)) for file in tables.deriving_files()}
    left_out = {m for m in used if PACKAGE.parent / f"{m.replace('.', '/')}.py" not in hashed}
    plumbing = ("db", "db.connection", "db.database", "db.schema", "records.queue")
    assert left_out <= {f"bdlaw.store.{name}" for name in plumbing} | {"bdlaw.model.hints"}


def meaning(source):
    """Python's own reading, less docstrings and the comments in patterns."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
        elif isinstance(node, ast.Constant) and "\n" in str(node.value):
            node.value = re.sub(r"\s+(#|--) .*|\s", "", str(node.value))
    return ast.dump(tree)


def test_the_fingerprint_loses_nothing_but_comments():
    for file in tables.deriving_files():
        source = file.read_text("utf-8")
        if file.name.endswith(".py"):
            # A class or a function may have had nothing but its docstring.
            filled = re.sub(r'(?m)^( +)(""".*""")\n\n\n', r"\1\2\n\1pass\n\n\n", source)
            assert meaning(tables.without_comments(filled)) == meaning(filled), file.name


def test_editing_comments_rebuilds_nothing(cli, newer):
    for name, comment in (("parsing/pages.py", "#"), ("store/derived/acts.sql", "--")):
        text = (newer / name).read_text("utf-8").replace('"""An act', '"""Any act', 1)
        text = text.replace("\n\n", f"  {comment} a remark\n\n{comment} another\n\n", 2)
        (newer / name).write_text(text, "utf-8")
    assert "pgrad" not in cli.run("queue", "add", "9001")


def test_the_same_code_in_another_place_rebuilds_nothing(cli, newer):
    assert "pgrad" not in cli.run("queue", "add", "9001")


def test_a_changed_parser_is_noticed_and_its_reading_stored(cli, newer):
    append(
        newer / "parsing" / "pages.py",
        "\n_parse = parse_pages\n"
        "def parse_pages(*pages):\n"
        "    parsed = _parse(*pages)\n"
        "    parsed.act.warnings.append('A newer reading.')\n"
        "    return parsed\n",
    )
    assert len(cli.json("verify")["changed"]) == 6
    assert "A newer reading" in cli.run("show", "9001")
    assert cli.json("verify")["changed"] == []


def test_a_new_derived_table_needs_no_migration(cli, newer, samples):
    append(
        newer / "store" / "derived" / "acts.sql",
        "CREATE TABLE terms (act_id INTEGER, term TEXT);\n",
    )
    assert "Upgraded 6 acts" in cli.run("queue", "add", "9001")
    assert samples.db.rows("SELECT * FROM terms") == []


def test_a_capture_that_is_now_refused_keeps_its_reading_and_is_named_once(
    samples, monkeypatch, capsys
):
    def stricter(act_id, pages, parse=reparse.parse_saved_pages):
        if act_id == 9001:
            raise Fault(Reason.CONTENT_TRUNCATED, "a newer check")
        return parse(act_id, pages)

    corpus = bdlaw.open(samples.folder)
    act, hits = corpus.act(9001), corpus.search("ferry")
    samples.db.run("UPDATE derived_by SET fingerprint = 'older'")
    monkeypatch.setattr(reparse, "parse_saved_pages", stricter)
    for _ in range(2):
        open_store(samples.folder)
        assert (corpus.act(9001), corpus.search("ferry")) == (act, hits)
    said = capsys.readouterr().err
    assert said.count("Upgrading") == 1
    assert re.search("Act 9001 .*a newer check", said)


def test_a_capture_that_is_set_aside_keeps_its_reading_through_a_rebuild(cli, samples):
    cli.run("captures", "reject", "9006")
    (rejected,) = samples.captures.history(9006).set_aside
    act = samples.captures.act(rejected)
    assert reparse.reparse(samples).problems == {}
    assert samples.captures.act(rejected) == act and samples.index.entry(9006) is None
    cli.run("captures", "accept", "9006")
    assert "6 of 6" in cli.run("verify")


def test_verify_names_a_doubtful_page_that_an_earlier_release_believed(cli, samples, tmp_path):
    source = sample_sources()[9001]
    pages = save(tmp_path / "half", {1: source[: source.index("row:", len(source) // 2)]})
    whole = save(tmp_path / "whole", {1: source})
    shutil.copy(whole / "act-1.html", pages)
    import_folder(samples, pages)
    (suspect,) = samples.captures.history(1).set_aside
    samples.db.run("UPDATE captures SET doubt = NULL")
    reparse.reparse(samples)
    assert f"`bdlaw captures reject 1 {suspect.id}`" in cli.run("verify", status=3)
    cli.run("captures", "accept", "1")
    cli.run("verify")
    text, contents = ((pages / name).read_bytes() for name in ("act-details-1.html", "act-1.html"))
    assert "suspect" in bdlaw.parse(text, contents=contents).warnings[-1]


def test_every_insert_names_its_columns():
    unnamed = re.compile(r"(?:INSERT|REPLACE|IGNORE) INTO \S+ (?:VALUES|SELECT)")
    assert [f.name for f in PACKAGE.rglob("*.py") if unnamed.search(f.read_text("utf-8"))] == []


def test_no_act_is_stored_in_an_index_that_other_code_made(samples):
    samples.db.run("UPDATE derived_by SET fingerprint = 'older'")
    with pytest.raises(StoreError, match="bdlaw upgrade"):
        bring_in(samples, {1: sample_sources()[9006]})
    assert samples.captures.history(1).captures == []


def test_the_search_index_keeps_no_text_and_follows_a_new_version(samples):
    corpus = bdlaw.open(samples.folder)
    assert set(samples.db.column("SELECT text FROM search")) == {None}
    assert corpus.search('"five hundred"', act=9001)
    changed = {i: s.replace("five hundred", "nine score") for i, s in sample_sources().items()}
    bring_in(samples, {i: s.replace("title:", "title: New", 1) for i, s in changed.items()})
    assert not corpus.search('"five hundred"', act=9001)
    assert "nine score" in corpus.search('"nine score"', act=9001)[0].snippet
    assert verify(samples).store_problems == []
