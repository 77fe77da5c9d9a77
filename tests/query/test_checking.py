"""`check`: the citations of a brief, each held against the corpus."""

import pytest

from bdlaw import InputError
from bdlaw.model import limits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See sections 7/8 of the **Penal\nCode**, 1860.", [("found", 1, "7"), ("found", 1, "8")]),
        ("Section 7 read with section 8B, Penal Code.", [("found", 1, "7"), ("found", 1, "8B")]),
        ("শ্রম আইনের ৩ক ধারা এবং উক্ত আইনের ৯ ধারা", [("found", 2, "3ka"), ("unknown", 2, None)]),
        ("Under the Reeds Act, 1990 (Act XC of 1990), s. 1 applies.", [("found", 8, "1")]),
        ("Section 9 of the Penal Code", [("repealed", 1, "9")]),
        ("The Reeds Act, 1930 says so.", [("repealed", 7, None)]),
        ("Section 7 of the Indian Penal Code", [("unknown", None, None)]),
        ("Section 2 of the Happy Kites Act, 2019", [("unknown", None, None)]),
        ("Section 7 of the Penal Code, 1861", [("unknown", None, None)]),
        ("Article 5 of the Limitation Act", [("unchecked", 5, None)]),
        ("Section 7 is clear.", [("unchecked", None, None)]),
        ("Section 3 of the lease agreement. The police act on it. A Stay Order was made.", []),
    ],
)
def test_each_citation_gets_its_status(kites, text, expected):
    assert [(c.status, c.act_id, c.key) for c in kites.check_citations(text)] == expected


def test_a_citation_keeps_its_words_and_line_and_says_when_its_act_was_assumed(kites):
    first, second = kites.check_citations("Advice\n\nদণ্ডবিধির ৭ ধারা।\n\nAlso section 8.")
    assert (first.text, first.line, first.notes) == ("দণ্ডবিধির ৭ ধারা", 3, [])
    assert (second.key, second.line) == ("8", 5)
    assert "the last act named" in second.notes[0]


def test_a_law_that_the_corpus_lacks_is_not_said_not_to_exist(kites):
    (citation,) = kites.check_citations("Section 10 of the Contract Act, 1872")
    assert (citation.status, citation.exists) == ("unknown", None)


def test_too_many_citations_are_refused(kites):
    with pytest.raises(InputError, match="citations"):
        kites.check_citations("See s. 7. " * (limits.CHECKED_CITATIONS + 1))


def test_a_text_with_too_many_words_for_a_law_is_refused_before_it_is_read(kites):
    with pytest.raises(InputError, match="10,000 words such as Act"):
        kites.check_citations("Act, 1940 " * (limits.CHECKED_LAW_WORDS + 1))


def test_the_exit_status_tells_whether_all_is_well(kites_cli, tmp_path):
    brief = tmp_path / "brief.txt"
    brief.write_text("Section 7 of the Penal Code", "utf-16")
    assert "1 citation: 1 found." in kites_cli.run("check", brief)
    brief.write_text("Section 1 of the Reeds Act, 1930", "utf-8")
    assert "Repealed by" in kites_cli.json("check", brief, status=3)[0]["notes"][0]
    brief.write_bytes(b"%PDF-1.7")
    assert "plain text" in kites_cli.run("check", brief, status=2)
