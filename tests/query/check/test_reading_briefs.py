"""Lines, pages, short names and other instruments, as judgments and chatbots have them."""

import pytest

from bdlaw import InputError
from tests.query.check.verdicts import provisions, verdicts

PENAL, LIMITATION = ("found", 1, "7"), ("found", 5, "5")


@pytest.mark.parametrize(
    "text",
    [
        "s. 7 Penal Code\ns. 7 Limitation Act\ns. 1 Reeds Act",
        "s. 7 Penal Code, s. 7 Limitation Act, s. 1 Reeds Act",
        "Penal Code s. 7\r\nLimitation Act s. 7\r\nReeds Act s. 1",
        "Penal Code\ns. 7\nLimitation Act\ns. 7\nReeds Act\ns. 1",
        "Relevant Provisions\nPenal Code s. 7 and s. 7 of the Limitation Act\nReeds Act, s. 1",
        "ধারা ৭, দণ্ডবিধি\nধারা ৭, তামাদি আইন\nধারা ১, Reeds Act",
    ],
)
def test_each_item_of_a_list_has_its_own_law(kites, text):
    assert provisions(kites, text) == [PENAL, ("unknown", 5, "7"), ("found", 8, "1")]


@pytest.mark.parametrize(
    "gap",
    ["\n", "\n\n", "\n\n12\n\n", "\n- 12 -\n\f", "\nPage 2 of 9\nCivil Appeal No. 4 of 2019\n"],
)
@pytest.mark.parametrize(
    "text",
    [
        "Under section 7 of the Penal Code, and then under section|5 of the Limitation Act.",
        "Under section 7 of the Penal Code, and then under section 5|of the Limitation Act.",
        "Under section 7 of the Penal Code, and then under section 5 of|the Limitation Act.",
        "Section 7 of the Penal|Code and section 5 of the Limitation Act.",
        "s. 7 Penal Code; s. 5 Limitation|Act, 1908",
        "দণ্ডবিধির ৭ ধারা এবং তামাদি|আইনের ৫ ধারা",
        "দণ্ডবিধির ৭ ধারা। তামাদি আইনের ৫|ধারা",
    ],
)
def test_a_page_break_splits_no_citation(kites, text, gap):
    assert verdicts(kites, text.replace("|", gap)) == [PENAL, LIMITATION]


@pytest.mark.parametrize(
    "text", ["under section\n7\nof the Penal Code", "under sec-\ntion 7 of the Pe-\nnal Code"]
)
def test_a_narrow_column_loses_no_number(kites, text):
    assert verdicts(kites, text) == [PENAL]


@pytest.mark.parametrize(
    ("defined", "used"),
    [
        ("Limitation Act (hereinafter the Act)", "section 5 of the Act"),
        ("Limitation Act, 1908 (in short, the Ain, 1908)", "section 5 of the Ain, 1908"),
        ('Limitation Act, hereinafter referred to as "the old Law",', "section 5 of the old Law"),
        ("Limitation Act (“LMA”)", "s. 5 LMA"),
        ("Limitation Act, 1908", "section 5 of the 1908 Act"),
        ("Limitation Act, 1908", "section 5 of the Act of 1908"),
        ("তামাদি আইন (অতঃপর উক্ত আইন বলিয়া উল্লিখিত)", "উক্ত আইনের ৫ ধারা"),
        ("তামাদি আইন, ১৯০৮ (অতঃপর আইন, ১৯০৮)", "রাষ্ট্রপক্ষ আইন, ১৯০৮ এর ৫ ধারা"),
        ("তামাদি আইন, ১৯০৮", "১৯০৮ সালের আইনের ৫ ধারা"),
    ],
)
def test_a_short_name_outlasts_the_act_named_last(kites, defined, used):
    assert provisions(kites, f"{defined} applies; Reeds Act, 1990 too. See {used}.") == [LIMITATION]


@pytest.mark.parametrize("said", ["the act", "the law", "the said Act"])
def test_the_act_in_any_case_is_the_last_one_named(kites, said):
    assert provisions(kites, f"The Limitation Act applies. See section 5 of {said}.") == [
        LIMITATION
    ]


def test_a_short_name_is_not_taken_out_of_a_longer_one(kites):
    text = (
        "The Penal Code (hereinafter the Code) applies. So does section 7 of the Code of Conduct."
    )
    assert ("found", 1, "7") not in verdicts(kites, text)


@pytest.mark.parametrize(
    "address",
    [
        "at Section 7, Mirpur",
        "at House 5, Road 2, Section 7",
        "in Mirpur Section-7",
        "মিরপুর সেকশন ৭",
    ],
)
def test_an_address_is_no_citation(kites, address):
    assert provisions(kites, f"The Penal Code applies. He was seen {address}.") == []


@pytest.mark.parametrize(
    "rules",
    ["the Kite (Flying) Regulations, 2015", "rule 3 of the Kite Rules", "ঘুড়ি বিধিমালা, ২০১৫"],
)
def test_rules_are_unchecked_and_take_no_later_section(kites, rules):
    text = f"The Penal Code applies; {rules} too. Section 7 is clear."
    assert verdicts(kites, text) == [("found", 1, None), ("unchecked", None, None), PENAL]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Under section 7 of the Penal Code, ordinances must be laid.", ["7"]),
        ("sections 7 et seq. of the Penal Code", ["7"]),
        ("three sections – 7, 8 and 10 – of the Penal Code", ["7", "8", "10"]),
        ("two sections (7 and 8) of the colonial-era Penal Code", ["7", "8"]),
        ("দণ্ডবিধির দুটি ধারা—৭ ও ৮", ["7", "8"]),
        ("Kites from India and Indian silk were seized under section 7 of the Penal Code", ["7"]),
        ("Under the Penal Code, section 7 and 3 others", ["7"]),
        ("দণ্ডবিধির ৭ ধারাও", ["7"]),
        ("তার শাস্তি দণ্ডবিধির ৭ ধারায়", ["7"]),
    ],
)
def test_the_words_around_a_citation_do_not_spoil_it(kites, text, numbers):
    assert verdicts(kites, text) == [("found", 1, number) for number in numbers]


@pytest.mark.parametrize(
    "text",
    [
        'section 99 of the "Penal Code"',
        "section 99 of ‘The Penal Code’, 1860",
        "‘দণ্ডবিধি’র ৯৯ ধারা",
        *(f"section 99{mark} of the Penal Code" for mark in ("¹", "[2]", "[^a]", "<sup>3</sup>")),
    ],
)
def test_marks_hide_no_invented_section(kites, text):
    assert verdicts(kites, text) == [("unknown", 1, "99")]


@pytest.mark.parametrize("name", ["Security Act", "Bank Act"])
def test_one_word_that_is_only_like_a_title_opens_nothing(briefed, name):
    assert verdicts(briefed, f"section 2 of the {name}") == [("unknown", None, "2")]
    with pytest.raises(InputError, match="of another year or kind"):
        briefed.section(name, "2")


@pytest.mark.parametrize(
    "setting",
    [
        "The law of India\n\n",
        "## In India\n### Kites\n- ",
        "**ভারতের আইন**\n",
        "In India, ",
        "In India the law differs. See ",
        "Under Pakistani law, ",
    ],
)
def test_a_citation_in_another_country_s_setting_is_doubtful(kites, setting):
    text = f"{setting}section 7 of the Penal Code.\n\n## Bangladesh\n\nSection 8 of the Penal Code."
    assert verdicts(kites, text) == [("doubtful", 1, "7"), ("found", 1, "8")]


def test_a_number_keeps_the_law_that_the_text_gave_it(kites):
    text = (
        "Section 7 of the Penal Code and section 5 of the Limitation Act apply. So section 7 fails."
    )
    assert verdicts(kites, text) == [PENAL, LIMITATION, PENAL]


def test_a_row_goes_on_with_the_law_in_the_cell_above_it(kites):
    table = "| What | Where |\n|-|-|\n| Kites | Penal Code, s. 7 |\n| Wires | s. 8B |"
    assert verdicts(kites, table) == [PENAL, ("found", 1, "8B")]


def test_the_said_act_after_a_code_and_an_act_is_not_vouched_for(kites):
    text = "তামাদি আইন ও দণ্ডবিধি প্রযোজ্য। উক্ত আইনের ৭ ধারা। তামাদি আইন এবং আইনের ৫ ধারা।"
    assert provisions(kites, text) == [("unchecked", 1, "7"), LIMITATION]


def test_a_footnote_lends_the_text_no_law(kites):
    text = (
        "Section 7 of the Penal Code[^1] and\n\n[^1]: See the Limitation Act, s. 5.\n\nsection 8."
    )
    assert verdicts(kites, text) == [PENAL, LIMITATION, ("found", 1, "8")]


def test_a_bare_section_goes_to_the_code_whose_heading_fits(briefed):
    text = (
        "He was tried under section 12 of the Penal Code. His confession under section 14 was read."
    )
    assert verdicts(briefed, text) == [("found", 11, "12"), ("found", 75, "14")]


def test_a_citation_knows_its_place_in_what_was_written(kites):
    text = "# Advice\n\nSee **section 8(1)** of the\n\n3\n\n[Penal Code](http://example.org)."
    text += "\fদণ্ডবিধির ৭ ধারায়।"
    places = [(text[c.start : c.end], c.line, c.page) for c in kites.check_citations(text)]
    assert places == [
        ("section 8(1)** of the\n\n3\n\n[Penal Code", 3, 1),
        ("দণ্ডবিধির ৭ ধারায়", 7, 2),
    ]


def test_bijoy_is_named_and_is_not_passed_over(kites):
    text = "See section 7 of the Penal Code.\n\nNywoi weiæ‡× `Ðwewai 7 avivq Awf‡hvM Kiv nq|"
    section, unread = kites.check_citations(text)
    assert (section.status, unread.status, unread.line) == ("found", "unchecked", 3)
    assert "Bijoy" in unread.notes[0]
    assert len(kites.check_citations("We view `vw` as `www`, v. section 7 of the Penal Code")) == 1


PAGES = "The hearing went on. " * 150


@pytest.mark.parametrize(
    ("before", "cited", "verdict"),
    [
        ("The Securities Act and section 12 of the Penal Code apply. ", "14", ("unchecked", None)),
        ("The Securities Act and section 12 of the Penal Code apply. ", "12", ("found", 11)),
        ("Section 12 of the Penal Code applies. ", "14", ("found", 11)),
        ("The Securities Act is spent.\n\n## The Penal Code\n\n", "14", ("found", 11)),
    ],
)
def test_a_law_named_in_passing_does_not_hold_for_pages(briefed, before, cited, verdict):
    assert verdicts(briefed, f"{before}{PAGES}See section {cited}.")[-1] == (*verdict, cited)


def test_a_law_named_pages_back_holds_if_its_heading_fits(briefed):
    text = f"The Securities Act and section 12 of the Penal Code. {PAGES}Theft under section 19."
    assert verdicts(briefed, text)[-1] == ("found", 11, "19")


@pytest.mark.parametrize(
    "body", ["Safety Committee", "the Labour Appellate Tribunal", "Courts", "a Full Bench"]
)
def test_the_constitution_of_a_body_is_no_law(briefed, body):
    text = f"See section 12 of the Penal Code. Constitution of {body}. See also section 20."
    assert verdicts(briefed, text) == [("found", 11, "12"), ("found", 11, "20")]
