"""A page's control characters are stored as they are, and never reach a terminal or Markdown."""

import json
import os
import pty
import sys

import pytest

import bdlaw
from bdlaw.cli.main import main
from bdlaw.demo.loopback import Reply
from bdlaw.model.errors import Exit
from bdlaw.store.folder import Store
from tests.support.acts import bring_in
from tests.support.commands import Commands
from tests.support.kites import BY_1990, amending, law, notes

# Set the window's title, ring the bell, clear the screen with one byte, and write backwards.
STEERING = "\x1b]0;x\x07\x9b2J\u202e"
RAW = "\x1b\x07\x9b\u202e"


def kites(height):
    return law(
        f"Kites {STEERING}",
        1940,
        f"In this Act, “kite” means a toy {STEERING} that flies {{1}}[{height}].",
        f"Subject to section 2, a kite needs a red tail {STEERING}.",
        rest=f"chapter: CHAPTER II | Humming {STEERING}\nrow: Humming {STEERING}\n4. No humming.\n"
        f"file: Schedule {STEERING} | Tails {STEERING} | /upload/act/tails.pdf\n"
        + notes(f"The word “{height}” was substituted for the word “up{STEERING}” {BY_1990}."),
    )


def raw_in(text):
    return [character for character in RAW if character in text]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("control") / "data")
    order = f"in section 3, for the word “red” the words “blue {STEERING}” shall be substituted."
    linked = amending(2020, order).replace("the Kites Act, 1940", "the [[1|Kites Act, 1940]]")
    bring_in(store, {1: kites("high")}, "2019-01-01")
    bring_in(store, {1: kites(f"low{STEERING}"), 2: linked}, "2021-01-01")
    (store.folder.parent / "brief.txt").write_text("See section 3 of Act XC of 1940.")
    return store.folder


@pytest.fixture
def printed(folder, monkeypatch, capsys):
    def run(*words):
        monkeypatch.setenv("BDLAW_DATA_DIR", str(folder))
        monkeypatch.chdir(folder.parent)
        monkeypatch.setattr(sys, "argv", ["bdlaw", *words])
        with pytest.raises(SystemExit):
            main()
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        "show 1",
        "show 1 3",
        "show 1 2 --on 1980-01-01",
        "show 1 99",  # an error that names the act
        "search kite",
        "search --notes substituted",
        "find red tail",
        "define kite",
        "list",
        "check brief.txt",
        "diff 1",
        "effects",
        "effects 1",
        "history 1",
        "changes --since 2020-01-01",
        "files 1",
    ],
)
def test_a_command_spells_them_out(printed, command, as_json):
    said = printed(*command.split(), *(["--json"] if as_json else []))
    assert raw_in(said) == []
    assert "\\x1b" in said or "\\u001b" in said


def test_the_store_and_json_keep_them(folder, printed):
    with bdlaw.open(folder) as corpus:
        assert STEERING in corpus.section(1, 3).text
    assert STEERING in json.loads(printed("show", "1", "3", "--json"))["text"]


def test_markdown_names_them(folder, printed):
    printed("export", "markdown", "-o", "markdown")
    document = (folder.parent / "markdown" / "act-1.md").read_text("utf-8")
    assert raw_in(document) == []
    assert "red tail ⟦U+001B⟧" in document


def test_an_export_to_a_terminal_spells_them_out_and_one_to_a_pipe_is_exact(folder):
    commands = Commands(folder.parent)
    assert STEERING in commands.run("export", "csv", "-o", "-")
    screen, terminal = pty.openpty()
    process = commands.start("export", "csv", "-o", "-", stdout=terminal)
    os.close(terminal)
    shown = b""
    with pytest.raises(OSError, match="Input/output"):  # how a terminal tells that it is closed
        while True:
            shown += os.read(screen, 65536)
    os.close(screen)
    commands.finish(process)
    assert raw_in(shown.decode()) == []
    assert "red tail \\x1b" in shown.decode()


def test_a_crawl_s_log_and_its_failures_spell_them_out(cli, site):
    site.fail("act-details-2", Reply(302, headers={"Location": "/\x1b]0;x\x07.html"}))
    said = cli.crawl("-L", "DEBUG", acts="2", max_retry_attempts=1, status=Exit.INCOMPLETE)
    assert "/\\x1b]0;x\\x07.html, not followed" in said
    assert raw_in(said + cli.run("status") + cli.run("failures") + cli.run("queue", "list")) == []
