import sys

import pytest

from bdlaw.model.errors import MissingExtraError
from bdlaw.model.hints import next_step, quoted


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("linux", "my data", "'my data'"),
        ("win32", r"C:\laws\data", r"C:\laws\data"),
        ("win32", r".venv\Scripts\bdlaw", r".venv\Scripts\bdlaw"),
        ("win32", r"C:\My laws\data", r'"C:\My laws\data"'),
        ("win32", "R&D", '"R&D"'),
    ],
)
def test_an_argument_is_quoted_for_the_systems_shell(monkeypatch, platform, word, typed):
    monkeypatch.setattr(sys, "platform", platform)
    assert quoted(word) == typed


def test_a_command_for_windows_has_no_remark_or_single_quote_in_it(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert next_step("bdlaw crawl", "go on") == "(go on)  bdlaw crawl"
    assert str(MissingExtraError("This", "mcp")).endswith('pip install ".[mcp]"')
