"""`check`: the citations of a brief, each held against the corpus."""

import pytest

import bdlaw
from bdlaw import InputError
from bdlaw.model import limits
from bdlaw.store.folder import Store
from tests.query.check.verdicts import verdicts
from tests.support.acts import bring_in
from tests.support.kites import BY_1990, ON_NOTIFICATION, amending, law, notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See sections 7/8 of the **Penal\nCode**, 1860.", [("found", 1, "7"), ("found", 1, "8")]),
        ("Section 7 read with section 8B, Penal Code.", [("found", 1, "7"), ("found", 1, "8B")]),
        ("শ্রম আইনের ৩ক ধারা এবং উক্ত আইনের ৯ ধারা", [("found", 2, "3ka"), ("unknown", 2, None)]),
        ("Under the Reeds Act, 1990 (Act XC of 1990), s. 1 applies.", [("found", 8, "1")]),
        ("Section 8 (2) of the Penal Code, 1860 (Act XLV of 1860)", [("found", 1, "8")]),
        ("Section 8 B of The Penal Code, 1860 (Act XLV of 1860)", [("found", 1, "8B")]),
        ("Section 9 of the Penal Code", [("repealed", 1, "9")]),
        ("The Reeds Act, 1930 says so.", [("repealed", 7, None)]),
        ("Section 7 of the Indian Penal Code", [("unknown", None, None)]),
        ("Section 2 of the Happy Kites Act, 2019", [("unknown", None, None)]),
        ("Section 7 of the Penal Code, 1861", [("unknown", None, None)]),
        ("Article 5 of the Limitation Act", [("unchecked", 5, None)]),
        ("Section 7 is clear.", [("unchecked", None, None)]),
        ("Over 50 kites flew.", []),
        ("The police act on it. A Stay Order was made.", []),
    ],
)
def test_each_citation_gets_its_status(kites, text, expected):
    assert [(c.status, c.act_id, c.key) for c in kites.check_citations(text)] == expected


def test_a_citation_keeps_its_words_and_line_and_says_when_its_act_was_assumed(kites):
    first, second = kites.check_citations("Advice\n\nদণ্ডবিধির ৭ ধারা।\n\nAlso section 8.")
    assert (first.text, first.line, first.notes) == ("দণ্ডবিধির ৭ ধারা", 3, first.warnings)
    assert (second.key, second.line) == ("8", 5)
    assert "the last act named" in second.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "দণ্ডবিধির ৯৯৯বি ধারা",
        "দণ্ডবিধির ৭কিউ ধারা",
        "দণ্ডবিধির ৭০০০ ধারায়",
        "Section 7000 of the Penal Code",
        "Penal Code, section XII",
        "Section seventy-one of the Penal Code",
        "He was convicted under 999 of the Penal Code.",
    ],
)
def test_a_section_that_is_not_found_or_not_read_never_passes_as_its_act(kites, text):
    assert [(c.status, c.act_id) for c in kites.check_citations(text)] == [("unknown", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Chapter XCIX of the Penal Code",
        "Penal Code 999",
        "the proviso to section 7 of the Penal Code",
    ],
)
def test_a_part_that_is_not_looked_for_is_unchecked(kites, text):
    assert [(c.status, c.act_id) for c in kites.check_citations(text)] == [("unchecked", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "দণ্ডবিধি প্রযোজ্য। ঘুড়িওয়ালা সুরক্ষা আইনের ৭ ধারা প্রযোজ্য।",
        "দণ্ডবিধি প্রযোজ্য। ঘুড়ি বিধিমালার ৭ ধারা।",
        "দণ্ডবিধি প্রযোজ্য। ধারা ৭, ঘুড়িওয়ালা সুরক্ষা আইন।",
        "The Penal Code applies. Article 7 of the ICCPR is breached.",
        "The Penal Code applies. Article 7 is breached.",
        "The Penal Code applies. They signed a deed. Section 7 thereof is void.",
        "The Penal Code applies. The Kite Rules, 2020 were made, and section 7 thereof is void.",
        "দণ্ডবিধি প্রযোজ্য। একটি চুক্তি হয়। উহার ৭ ধারা বাতিল।",
        "The Penal Code applies. They met at Section 7, Kitepur.",
        "The Penal Code applies. The Kite Rules, 2020, section 7, are alike.",
        "He relies on the Penal Code; section 7 of the 2001 Act",
        "Under the Penal Code, section 7 of our lease is void.",
        "The Penal Code applies, and section 7 of the Ordinance.",
    ],
)
def test_a_section_of_something_else_is_not_credited_to_the_last_act_named(kites, text):
    act, *others = verdicts(kites, text)
    assert act == ("found", 1, None)
    assert others[-1] == ("unchecked", None, "7")


def test_no_act_is_assumed_once_the_text_has_turned_to_another_instrument(kites):
    text = "The Penal Code applies. See section 7 of the lease. Section 8 is void."
    assert [c.status for c in kites.check_citations(text)] == ["found", "unchecked", "unchecked"]


@pytest.mark.parametrize("rest", [". Under section 7 he is liable.", ". Section 7", "\n- s. 7"])
def test_a_name_is_not_joined_to_a_section_of_the_next_sentence(kites, rest):
    act, section = kites.check_citations(f"The trial follows the Penal Code{rest}")
    assert (act.text, section.key) == ("Penal Code", "7")
    assert "the last act named" in section.notes[0]


@pytest.mark.parametrize(
    ("text", "found", "unknown"),
    [
        ("Section 8(1) and (9) of the Penal Code", ["8(1)"], ["8(9)"]),
        (
            "Sections 8(2)(a), (b) and (1) and 7 of the Penal Code",
            ["8(2)(a)", "8(2)(b)", "8(1)", "7"],
            [],
        ),
        ("Sub-sections (1) and (9) of section 8, Penal Code", ["8(1)"], ["8(9)"]),
        ("Clauses (a) and (z) of section 8(2) of the Penal Code", ["8(2)(a)"], ["8(2)(z)"]),
        ("দণ্ডবিধির ৮(১) ও (৯) ধারায়", ["8(1)"], ["8(9)"]),
        ("দণ্ডবিধির ধারা ৮ এর উপ-ধারা (১) ও (৯)", ["8(1)"], ["8(9)"]),
        ("দণ্ডবিধির ৭ হইতে ৯৯ ধারা", ["7"], ["99"]),
        ("Sections 7 and 7000 of the Penal Code", ["7"], ["Sections 7 and 7000"]),
    ],
)
def test_every_item_of_a_list_is_checked(kites, text, found, unknown):
    expected = [("found", 1, each) for each in found] + [("unknown", 1, each) for each in unknown]
    assert verdicts(kites, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Section 7 of the Penal Code (Amendment) Ordinance, 1985",
        "Section 7 of the Penal Code Amendment Act",
        "Section 7 of the Penal Code Bill, 2030",
        "Section 7 of the 1861 Penal Code",
        "১৯৯৯ সালের শ্রম আইনের ৩ ধারা",
    ],
)
def test_a_title_that_only_holds_a_known_name_is_one_citation_of_another_law(kites, text):
    (citation,) = kites.check_citations(text)
    assert (citation.status, citation.act_id, citation.text) == ("unknown", None, text)


@pytest.mark.parametrize(
    "text",
    [
        "Section 7 of the Penal Code of India",
        "Section 7 of the Penal Code of the Republic of Kenya",
        "Section 7 of the Penal Code, 1860 (Pakistan)",
        "Section 7 of the Indian Penal Code, 1860",
        "Section 7 of the Pakistan Penal Code",
        "ভারতীয় দণ্ডবিধির ৭ ধারা",
    ],
)
def test_another_country_s_law_is_not_ours(kites, text):
    (citation,) = kites.check_citations(text)
    assert (citation.status, citation.exists) == ("unknown", None)
    assert "another country's law" in citation.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Section 7 of the Penal Code of Bangladesh",
        "section 7 of the penal code",
        "Section 7 of the 1860 Penal Code",
        "১৮৬০ সালের দণ্ডবিধির ৭ ধারা",
    ],
)
def test_our_own_law_is_found_with_its_country_or_year(kites, text):
    assert verdicts(kites, text) == [("found", 1, "7")]


def test_what_an_amendment_in_force_has_omitted_is_repealed_before_the_page_shows_it(tmp_path):
    three_parts = (
        "(1) A kite needs a tail.\n(2) It is of silk.\n(3) [Omitted by the Winds Act, 1950.]"
    )
    acts = {
        1: law("Kites", 1940, "No kite shall hum.", three_parts, "A kite is red.", "It is big."),
        2: amending(
            2020,
            "section 2 shall be omitted.",
            "in section 3, sub-section (2) shall be omitted.",
            "in section 5, the word “big” shall be omitted.",
            "after section 5, the following new section shall be inserted, namely:-\n“5A. Fly.”",
        ),
        3: amending(2021, "section 4 shall be omitted.", commences=ON_NOTIFICATION),
    }
    store = Store(tmp_path / "data")
    bring_in(store, acts, "2025-01-01")
    store.db.close()
    with bdlaw.open(store.folder) as corpus:
        checked = corpus.check_citations("Kites Act, 1940, ss. 2, 3, 3(1), 3(2), 3(3), 4, 5, 5A")
    assert [c.provision for c in checked if c.status == "repealed"] == ["2", "3(2)", "3(3)"]
    assert [c.provision for c in checked if c.status == "found"] == ["3", "3(1)", "4", "5", "5A"]
    assert "Section 5A inserted" in " ".join(checked[-1].notes)


def test_an_omitted_provision_is_not_said_never_to_have_existed(tmp_path):
    text = "(1) A kite needs-\n(a) a tail;\n{1}[***]\n(2) It has-\n(a) a string.\n{2}[***]"
    rest = "row: [Omitted]\n[Omitted by the Winds Act, 1950.]\nrow: Hum\n4. Do not hum.\n" + notes(
        f"Clause (b) was omitted {BY_1990}.", f"Sub-sections (3) and (4) were omitted {BY_1990}."
    )
    store = Store(tmp_path / "data")
    bring_in(store, {1: law("Kites", 1940, text, rest=rest)}, "2025-01-01")
    store.db.close()
    with bdlaw.open(store.folder) as corpus:
        checked = corpus.check_citations("Kites Act, ss. 2(1)(b), 2(4), 2(2)(b), 2(5), 3, 4A")
        with pytest.raises(InputError, match=r"no longer has a clause \(4\). Note 2 says"):
            corpus.section(1, "2(4)")
    assert [(c.provision, c.status, c.exists) for c in checked] == [
        ("2(1)(b)", "repealed", True),
        ("2(4)", "repealed", True),
        ("2(2)(b)", "unknown", False),
        ("2(5)", "unknown", False),
        ("3", "unknown", None),
        ("4A", "unknown", False),
    ]


@pytest.mark.parametrize(
    "tail",
    [" No. 99 of {}", " (No. 99 of {})", " (XCIX of {})", " – {}", " [{}]", ", enacted in {}"],
)
def test_a_year_or_a_number_after_a_name_is_held_against_the_act(kites, tail):
    invented = f"Section 5 of the Limitation Act{tail.format(2021)}"
    (citation,) = kites.check_citations(invented)
    assert (citation.status, citation.act_id, citation.text) == ("unknown", None, invented)
    real = invented.replace("2021", "1908").replace("99", "9").replace("XCIX", "IX")
    assert verdicts(kites, real) == [("found", 5, "5")]


def test_a_name_that_is_only_like_a_title_is_not_vouched_for(kites):
    assert verdicts(kites, "Section 1 of the Ghuri Utsab Act") == [("unchecked", 6, "1")]
    assert verdicts(kites, "Section 1 of the Companies Paper Act") == [("unchecked", 3, "1")]
    assert verdicts(kites, "Section 1 of the Ghuri Utsab Act, 2013") == [("found", 6, "1")]
    assert verdicts(kites, "Section 1 of the Ghuri Utsab Ain") == [("found", 6, "1")]


@pytest.mark.parametrize(
    "table",
    [
        "| Act | Section |\n|---|---|\n| Penal Code, 1860 | 999 |\n| Limitation Act | 5 |",
        "Sec. | Law\n--- | ---\n999 | **Penal Code**\n5 | Limitation Act",
        "Law\tYear\tSection No.\nPenal Code\t1860\t999\nLimitation Act\t1908\t5",
        "| Where | Law |\n|-|-|\n| Section 999 | Penal Code |\n| s. 5 | Limitation Act |",
        "| আইন | ধারা |\n|-|-|\n| দণ্ডবিধি | ৯৯৯ |\n| তামাদি আইন | ৫ |",
    ],
)
def test_each_row_of_a_table_is_a_citation(kites, table):
    assert verdicts(kites, table) == [("unknown", 1, "999"), ("found", 5, "5")]


def test_a_row_does_not_borrow_the_law_of_the_row_above(kites):
    table = "| Law | Section |\n|-|-|\n| Penal Code | 7 |\n| our lease | 8 |"
    assert verdicts(kites, table) == [("found", 1, "7"), ("unchecked", None, "8")]
    under_heading = "# Penal Code\n| Section | Offence |\n|-|-|\n| 7 | Theft |"
    assert verdicts(kites, under_heading) == [("found", 1, None), ("found", 1, "7")]


def test_html_in_a_text_hides_no_citation(kites):
    text = "Section&nbsp;999 of the <b>Penal Code</b>, 1860<br>and &sect; 7 of the Penal&#32;Code"
    assert verdicts(kites, text) == [("unknown", 1, "999"), ("found", 1, "7")]


def test_words_in_angle_brackets_are_not_taken_for_a_tag(kites):
    text = "He is liable <see section 999 of the Penal Code, 1860> for <span class=x>that</span>."
    assert verdicts(kites, text) == [("unknown", 1, "999")]


def test_the_address_of_an_html_link_is_checked_as_that_of_a_markdown_link_is(kites):
    address = "http://bdlaws.minlaw.gov.bd/act-99999.html"
    in_html = sorted(verdicts(kites, f'<a id="x" href="{address}">section 7 of the Penal Code</a>'))
    assert in_html == verdicts(kites, f"[section 7 of the Penal Code]({address})")
    assert [status for status, *_ in in_html] == ["found", "unknown"]


@pytest.mark.parametrize(
    "address", ["https://example.org/x", "http://bdlaws.minlaw.gov.bd/act-1.html"]
)
@pytest.mark.parametrize("link", ["[{words}]({address})", '<a href="{address}">{words}</a>'])
@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        ("Under section 7 of the ", "Penal Code", ", 1999."),
        ("Under ", "section 7", " of the Contract Act, 1872."),
    ],
)
def test_a_link_does_not_split_a_citation(kites, address, link, before, words, after):
    text = f"The Penal Code applies. {before}{link.format(words=words, address=address)}{after}"
    (citation,) = [each for each in kites.check_citations(text) if "section 7" in each.text]
    assert citation.status == "unknown"
    assert citation.text.endswith(after.rstrip("."))


def test_a_law_that_the_corpus_lacks_is_not_said_not_to_exist(kites):
    (citation,) = kites.check_citations("Section 10 of the Contract Act, 1872")
    assert (citation.status, citation.exists) == ("unknown", None)


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("মহাকাশ শ্রম আইন, ২০০৬ এর ৩ ধারা", "মহাকাশ"),
        ("সাইবার শ্রম আইনের ৩ ধারা", "সাইবার"),
        ("Section 7 of the Penal Code for Paper Birds, 2021", "for Paper Birds, 2021"),
        ("নারী ও শ্রম আইন, ২০০৬", "নারী ও"),
        ("ই-দণ্ডবিধির ৭ ধারা", "ই-"),
        ("Section 7 of the Penal Code is in force in Singapore.", "Singapore"),
        ("ভারতের আদালত দণ্ডবিধির ৭ ধারা মানে।", "ভারতের"),
    ],
)
def test_a_name_that_may_be_of_another_law_is_not_passed(kites, text, doubted):
    (checked,) = kites.check_citations(text)
    assert (checked.status, checked.exists) == ("unchecked", None)
    assert repr(doubted) in checked.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "পুলিশ দণ্ডবিধির ৭ ধারায় মামলা করে এবং শ্রম আইনের ৩ ধারা মানে।",
        "এ বিষয়ে বাংলাদেশ শ্রম আইন, ২০০৬ ও দণ্ডবিধি প্রযোজ্য।",
        "He was charged under section 7 of the Penal Code on March 2021.",
        "He fled to India. Section 7 of the Penal Code applies.",
        "In India it differs.\n\nSection 7 of the Penal Code applies.",
        "In India it differs, but in Bangladesh section 7 of the Penal Code applies.",
    ],
)
def test_the_words_of_a_sentence_around_a_name_raise_no_doubt(kites, text):
    assert {checked.status for checked in kites.check_citations(text)} == {"found"}


@pytest.mark.parametrize(
    "text",
    [
        "sections 7 and 5 of the Penal Code and the Limitation Act respectively",
        "sections 7 and 5 of Act XLV of 1860 and of Act IX of 1908, respectively",
        "sections 7 and 5, respectively, of the Penal Code, 1860 and the Limitation Act, 1908",
        "the Penal Code and the Limitation Act, sections 7 and 5 respectively",
        "দণ্ডবিধি ও তামাদি আইনের যথাক্রমে ৭ ও ৫ ধারা",
    ],
)
def test_respectively_gives_each_law_its_own_section(kites, text):
    assert verdicts(kites, text) == [("found", 1, "7"), ("found", 5, "5")]


def test_respectively_passes_no_section_under_the_wrong_law(kites):
    text = "sections {} of the Penal Code and the Limitation Act respectively"
    assert verdicts(kites, text.format("7 and 8")) == [("found", 1, "7"), ("unknown", 5, "8")]
    for uneven in ("7, 8 and 5", "7 to 10"):
        unpaired = [("unchecked", 1, None), ("unchecked", 5, None)]
        assert verdicts(kites, text.format(uneven)) == unpaired
    one_law = "Sections 7 and 8 of the Penal Code respectively define and punish it."
    assert verdicts(kites, one_law) == [("found", 1, "7"), ("found", 1, "8")]


@pytest.mark.parametrize("word", ["C.", "12 ", "PC "])
def test_a_text_of_too_many_numbers_or_initials_is_refused_before_it_is_read(kites, word):
    with pytest.raises(InputError, match="50,000 numbers, initials"):
        kites.check_citations(word * (limits.CHECKED_NUMBERS_AND_INITIALS + 1))


def test_too_many_citations_are_refused(kites):
    with pytest.raises(InputError, match="citations"):
        kites.check_citations("See s. 7. " * (limits.CHECKED_CITATIONS + 1))


def test_a_text_with_too_many_words_for_a_law_is_refused_before_it_is_read(kites):
    with pytest.raises(InputError, match="10,000 words such as Act"):
        kites.check_citations("Act, 1940 " * (limits.CHECKED_LAW_WORDS + 1))
