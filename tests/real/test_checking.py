"""`check` on both archives."""

import pytest

import bdlaw
from bdlaw.query.check.indian_law import indian_laws
from bdlaw.query.names.choosing import UnknownLawError
from benchmarks import briefs, quotations


@pytest.fixture(scope="module")
def corpus(real):
    with bdlaw.open(real / "both") as opened:
        yield opened


def test_the_labelled_briefs_are_read_rightly(corpus):
    counts = briefs.score(corpus, "briefs.txt")
    assert counts["judged rightly"] >= 0.96 * counts["citations"]
    assert counts["sound, and faulted"] == 0
    assert counts["found in the wrong law"] <= 2  # Indian numbers, with no sign of that


def test_changed_quotations_are_caught_and_true_ones_pass(corpus):
    counts = quotations.score(corpus, count=100, seed=7)
    assert (counts["false, and caught"] >= 95, counts["true, and faulted"]) == (True, 0)


@pytest.mark.parametrize(
    ("text", "status", "meant"),
    [
        ('Section 138A of the NI Act requires "twenty-five per cent".', "misquoted", None),
        ("cheating under section 379 of the Penal Code", "doubtful", "420"),
        ("দণ্ডবিধির ৩০২ ধারায় চুরির শাস্তি", "doubtful", "379"),
        ("Section 379 of the Penal Code deals with murder.", "doubtful", "302"),
        ("নারী ও শিশু নির্যাতন দমন আইনের ১১ ধারায় ধর্ষণের মামলা।", "doubtful", "9"),
        ("section 304(II) of the Penal Code", "unchecked", None),
        ("section 379(2) of the Penal Code", "unknown", None),
        ("assault under section 323 of the Penal Code", "found", None),
        ("Article 21 of the Constitution guarantees the right to life.", "doubtful", "32"),
        ("a writ under article 226", "doubtful", "102"),
        ("Article 93(2) of the Constitution, ordinances must be laid", "found", None),
        ("section 141(c) of the Negotiable Instruments Act", "doubtful", None),
        ("স্বাক্ষর সাক্ষ্য আইনের ৭৩ ধারায়", "found", None),
        ("হাওর ও জলাভূমি সংরক্ষণ অধ্যাদেশের ৭ ধারা", "found", None),
    ],
)
def test_known_citations(corpus, text, status, meant):
    (citation,) = corpus.check_citations(text)
    assert citation.status == status
    assert meant in [each.key for each in citation.meant] or not (meant or citation.meant)


@pytest.mark.parametrize(
    ("rest", "status", "act_id"),
    [
        ("He was examined under section 342.", "found", 75),
        ("He was arrested under section 54.", "found", 75),
        ("তিনি ১৬৪ ধারায় জবানবন্দি দেন।", "found", 75),
        ("Statements were taken under section 161.", "unchecked", 11),
        ("He was sentenced under section 397.", "found", 11),
        ("He was arrested under section 379.", "found", 11),
    ],
)
def test_a_step_of_procedure_is_not_found_in_the_penal_code(corpus, rest, status, act_id):
    _, bare = corpus.check_citations(f"It is a case under section 302 of the Penal Code. {rest}")
    assert (bare.status, bare.act_id) == (status, act_id)


def test_each_provision_that_stands_for_an_indian_one_exists(corpus):
    for law in indian_laws():
        for typed in (law.ours, *(provision.ours for provision in law.provisions.values())):
            try:
                citation = corpus.resolve(typed)
            except UnknownLawError as error:
                assert error.reason == "absent", typed
            else:
                assert not citation.provisions or corpus.section(typed).section.status == "active"
