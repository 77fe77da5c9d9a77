"""Quotations, subjects and Indian law."""

import pytest

from tests.query.check.verdicts import verdicts

SAYS = "Section 19 of the Penal Code provides that “{}”."


def only(corpus, text):
    (citation,) = corpus.check_citations(text)
    return citation


@pytest.mark.parametrize(
    "words",
    [
        "hand over fifty per cent of his kites",
        "hand over 50 per cent of his kites",
        "hand over 50 (fifty) per cent of his kites",
        "[w]hoever commits THEFT shall … hand over fifty percent of his kites",
        "Whoever commits theft shall . . . hand over fifty per cent of [the] kites [sic]",
        "19. Punishment for theft.—(1) Whoever commits theft shall",
        "shall be warned by the Reeve; and lose his lantern for 1[two] seasons",
    ],
)
def test_a_careful_quotation_is_not_faulted(briefed, words):
    citation = only(briefed, SAYS.format(words))
    assert (citation.status, citation.quotations[0].is_right) == ("found", True)


@pytest.mark.parametrize(
    ("words", "quoted", "enacted"),
    [
        ("hand over twenty-five per cent of his kites", "twenty-five", "fifty"),
        ("twenty-five per cent", "twenty-five", "fifty"),
        ("hand over [ten] per cent of his kites", "ten", "fifty"),
        ("Whoever commits theft may, before the next full moon", "may", "shall"),
        ("Whoever commits theft shall not, before the next full moon", "not", ""),
        ("Whoever commits theft shall, before the full moon, hand over", "", "next"),
        ("Whoever commits theft … fifty per cent of his kites to the Mayor", "Mayor", "Reeve"),
    ],
)
def test_a_changed_word_is_misquoted(briefed, words, quoted, enacted):
    citation = only(briefed, SAYS.format(words))
    (difference,) = citation.quotations[0].differences
    assert (citation.status, difference.quoted, difference.enacted) == (
        "misquoted",
        quoted,
        enacted,
    )


@pytest.mark.parametrize(
    "text",
    [
        'He must "{}" (s. 19, Penal Code).',
        "Under section 19 of the Penal Code a thief must ‘{}’, at once.",
        "Section 19 of the Penal Code reads as follows:\n\n> {}",
        "Section 19 of the Penal Code reads as follows:\n\n{}",
        "**Section 19 of the Penal Code:**\n> “{}”",
        "Section 19 of the Penal Code is plain. It says: “{}”",
        "He must “{}”.[^1]\n\nThat is all.\n\n[^1]: Penal Code, s. 19.",
    ],
)
def test_a_quotation_is_tied_to_its_provision_in_each_usual_way(briefed, text):
    for share, status in (("fifty", "found"), ("sixty", "misquoted")):
        words = f"hand over {share} per cent of his kites"
        assert only(briefed, text.format(words)).status == status


def test_a_bengali_quotation_may_have_another_spelling_but_no_other_word(briefed):
    text = "ঘুড়ি উৎসব আইন, ২০১৩ এর ১ ধারায় বলা হয়েছে, ‘কোনো ব্যক্তি সরকারি ঘুড়ি চুরি করিলে তিনি {} দিন’।"
    assert only(briefed, text.format("পাঁচ")).status == "found"
    assert only(briefed, text.format("দশ")).status == "misquoted"


@pytest.mark.parametrize(
    "text",
    [
        'Under section 19 of the Penal Code he said, "hand over sixty per cent of his kites".',
        "- It is “a kite of one colour and no more”.\n- Section 19 of the Penal Code",
        "- Section 19 of the Penal Code\n\n> Take care to ask a lawyer about all this.",
        "The notice under section 19 of the Penal Code reads: “Bring all the string by noon”.",
        "In section 19 of the Penal Code, the accused stated: “The wind took it over the wall”.",
        "Section 19 of the Penal Code allows “kite bail” in such cases.",
        "Under section 19 of the Penal Code a cheque was marked “no funds in this account”.",
    ],
)
def test_words_that_are_not_given_as_the_law_s_are_left_alone(briefed, text):
    assert only(briefed, text).status == "found"


def test_words_of_another_provision_are_traced_to_it(briefed):
    citation = only(briefed, SAYS.format("Whoever murders a kite shall mend ten others"))
    assert (citation.status, [meant.key for meant in citation.meant]) == ("misquoted", ["12"])
    citation = only(briefed, "Section 19(2) of the Penal Code says “fifty per cent of his kites”.")
    assert (citation.status, "are in (1)" in citation.notes[0]) == ("misquoted", True)


def test_a_rule_is_not_quoted_without_its_negation(briefed):
    text = "Section 2 of the Kites Act provides that {} “kite shall fly above ninety feet”."
    assert only(briefed, text.format("no")).status == "found"
    assert only(briefed, text.format("a")).notes[0] == "The quotation leaves out “No”."


def test_a_translation_is_not_vouched_for(briefed):
    assert only(briefed, SAYS.format("যে চুরি করিবে সে অর্ধেক ঘুড়ি দিয়া দিবে")).status == "unchecked"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Section 2 of the Kites Act says “No kite shall fly above fifty feet”.", "1990-05-31"),
        ("Section 4 of the Kites Act says “A kite needs a red tail”.", "2020-05-31"),
    ],
)
def test_an_earlier_or_a_superseded_text_is_dated(briefed, text, day):
    citation = only(briefed, text)
    assert (citation.status, citation.quotations[0].stood_on) == ("misquoted", day)


def test_the_words_as_amended_are_right_before_the_page_has_them(briefed):
    assert (
        only(briefed, "Section 4 of the Kites Act says “A kite needs a blue tail”.").status
        == "found"
    )


def test_a_clause_that_has_been_replaced_is_doubtful(briefed):
    statuses = [status for status, *_ in verdicts(briefed, "Kites Act, ss. 4(2), 4(1) and 4")]
    assert statuses == ["doubtful", "found", "found"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("He was charged with cheating under section 19 of the Penal Code.", "20"),
        ("Section 12 of the Penal Code deals with theft.", "19"),
        ("Section 12 of the Penal Code (theft)", "19"),
        ("Theft is punishable under section 12 of the Penal Code.", "19"),
        ("- Penal Code s. 12: cheating", "20"),
        ("| Offence | Law |\n|-|-|\n| Theft | Penal Code s. 12 |", "19"),
        ("দণ্ডবিধির ১২ ধারায় চুরির শাস্তি", "19"),
        ("প্রতারণার অভিযোগে দণ্ডবিধির ১৯ ধারায় মামলা হয়", "20"),
        ("Section 2 of the ঘুড়ি উৎসব আইন, ২০১৩ punishes theft.", "1"),
    ],
)
def test_a_wrong_subject_is_doubtful(briefed, text, meant):
    citation = only(briefed, text)
    assert (citation.status, [each.key for each in citation.meant]) == ("doubtful", [meant])
    assert citation.heading in citation.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "theft under section 19 of the Penal Code",
        "theft under sections 12 and 19 of the Penal Code",
        "murder and theft under section 12 of the Penal Code",
        "theft under section 4 of the Penal Code",
        "a fine under section 12 of the Penal Code",
        "The theft was forgotten when he was tried under section 12 of the Penal Code.",
        "Section 12 of the Penal Code deals with gliders.",
    ],
)
def test_no_subject_is_doubted_without_clear_evidence(briefed, text):
    assert {status for status, *_ in verdicts(briefed, text)} == {"found"}


@pytest.mark.parametrize(
    ("text", "status", "meant"),
    [
        ("The inherent power is in section 482 CrPC.", "doubtful", (75, "561A")),
        ("ফৌজদারি কার্যবিধির ৪৮২ ধারায় মামলা বাতিল চাওয়া যায়।", "doubtful", (75, "561A")),
        ("section 528 of the Bharatiya Nagarik Suraksha Sanhita, 2023", "unknown", (75, "561A")),
        ("section 482 of the Code of Criminal Procedure, 1973", "unknown", (75, "561A")),
        ("Section 19 IPC", "unknown", (11, "19")),
        ("আইপিসির ১৯ ধারা", "unknown", (11, "19")),
        ("Section 999 of the BNS", "unknown", (11, None)),
    ],
)
def test_indian_law_is_named_and_ours_pointed_to(briefed, text, status, meant):
    citation = only(briefed, text)
    assert (citation.status, [(m.act_id, m.key) for m in citation.meant]) == (status, [meant])
    assert "India" in " ".join(citation.notes)


@pytest.mark.parametrize(
    "text",
    [
        "The kite was seized under section 482 CrPC.",
        "The inherent power of section 561A CrPC is not the inherent power of section 482 CrPC.",
    ],
)
def test_a_number_that_india_has_too_is_not_doubted_for_that(briefed, text):
    assert "India" not in " ".join(briefed.check_citations(text)[-1].notes)
