import pytest

from tests.support.acts import BENGALI_HEAD, HEAD, parse

BY = "by Act II of 1960"


def keys(act):
    return " ".join(section.key for section in act.sections)


@pytest.mark.parametrize(
    ("rows", "note", "expected"),
    [
        (1, f"Section 2 was omitted {BY}", "1 2 5"),
        (1, f"Section (1A) was omitted {BY}", "1 1A 5"),
        (3, f"Section 2 to section 4 were omitted {BY}", "1 2 3 4 5"),
        (1, f"Sections 2, 3 and 4 were omitted {BY}", "1 2-4 5"),
        (2, "ধারা ২ ও ৩ জাল আইন, ২০১২ (২০১২ সনের ২ নং আইন) এর ৯ ধারাবলে বিলুপ্ত।", "1 2 3 5"),
        (2, f"Sections 2 to 4 were omitted {BY}", "1 after-1 after-1-2 5"),
        (1, f"Section 7 was omitted {BY}", "1 after-1 5"),
        (1, f"Section 5 was omitted {BY}", "1 after-1 5"),
        (1, f"Section 2 was inserted {BY}", "1 after-1 5"),
        (1, "ধারা ২ এর দফা (ক) ২০১২ সনের ২ নং আইন দ্বারা বিলুপ্ত।", "1 after-1 5"),
    ],
)
def test_an_omitted_row_takes_its_number_from_a_note_that_fits(rows, note, expected):
    omitted = "row: [Omitted]\n{1}[***]\n" * rows
    act = parse(f"row: H\n1. Text.\n{omitted}row: H\n5. Text.\nnote: {note}")
    assert keys(act) == expected
    assert act.section("after-1") is act.sections[1]


def test_a_division_follows_its_first_section_to_its_new_key():
    act = parse(
        "row: H\n1. Text.\nchapter: II | NETS\nrow: [Omitted]\n{1}[***]\n"
        f"note: Section 2 was omitted {BY}"
    )
    assert act.divisions[0].first_section == act.notes[0].amendment.span.key == "2"


def test_repealed_sections_that_share_a_row_are_parted():
    act = parse(
        f"row: [Repealed]\n1-2. [Repealed {BY}.]\n3. [Omitted by the [[7|Nets Act, 1970]].]\n"
        "row: H\n4. These are the kinds:\n5. Boats."
    )
    assert [(s.key, s.status) for s in act.sections] == [
        ("1-2", "repealed"),
        ("3", "omitted"),
        ("4", "active"),
    ]
    third = act.section("3")
    assert [third.text[r.offset : r.end] for r in third.references] == ["Nets Act, 1970"]


def test_a_range_with_a_stop_inside_keeps_its_first_key():
    act = parse(f"row: [Omitted]\n1.-2. [Omitted {BY}.]")
    assert act.section("1").key == "1-2"


@pytest.mark.parametrize(
    ("heading", "text", "status"),
    [
        ("রহিতকরণ", "জাল অধ্যাদেশ, ১৯৯০ এতদ্বারা রহিত করা হইল৷", "active"),
        ("[রহিত]", "Nets Act, 1950 এতদ্\u200cদ্বারা রহিত করা হইল।", "active"),
        ("[Repealed]", "The Nets Act, 1950, is hereby repealed.", "active"),
        ("[রহিত]", "[জাল আইন, ২০১২ এর ৩ ধারাবলে রহিত।]", "repealed"),
        ("[Repealed]", "[Repealed by the Nets Act, 1950\n(Act No. V of 1950).]", "repealed"),
        ("[Repealed]", f"[Repealed {BY}.]\n.", "repealed"),
        ("[Repealed]", f"[Repealed partly {BY}, and partly by Act I of 1970.]", "repealed"),
        ("Forms", f"[Repealed {BY}.]\n(2) The Board may make forms.", "active"),
    ],
)
def test_status_is_the_sections_own_and_not_that_of_a_law_it_repeals(heading, text, status):
    assert parse(f"row: {heading}\n1. {text}").sections[0].status == status


@pytest.mark.parametrize(
    ("stray", "first", "second", "belongs_to"),
    [
        ("First Exception.-Not oars.", "Text.", "Text.\nSecond Exception.-Not nets.", "2"),
        ("(3) More.", "(1) One.\n(2) Two.", "Text.", "1"),
        ("(3) More.", "(1) One.\n(2) Two.", "(1) One.\n(2) Two.", None),
        ("More.", "Text.", "Text.", None),
    ],
)
def test_a_stray_row_is_placed_by_its_label_or_warned_of(stray, first, second, belongs_to):
    act = parse(f"row: H\n1. {first}\nchapter: II | NETS\nrow: H\n{stray}\nrow: H\n2. {second}")
    row = act.section("after-1")
    assert (keys(act), row.belongs_to) == ("1 after-1 2", belongs_to)
    assert row.may_belong_to == ([] if belongs_to else ["1", "2"])
    assert bool(act.warnings) == (belongs_to is None)


def test_the_language_is_that_of_the_enacting_words():
    name = "Floating Gardens and Waterways (Second Amendment) Ordinance, 2025"
    assert parse(f"row: H\n১। এই অধ্যাদেশ {name} নামে অভিহিত হইবে।", HEAD).language == "bn"
    assert parse("row: H\n1. This Act may be called পরীক্ষা আইন.", BENGALI_HEAD).language == "en"
