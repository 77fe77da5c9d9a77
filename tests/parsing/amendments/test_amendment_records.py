import pytest

from tests.support.acts import BENGALI_HEAD, HEAD, parse

BY = "by section 2 of the Nets Act, 1960 (Act No. II of 1960)"
BY_BN = "জাল আইন, ২০১২ (২০১২ সনের ২ নং আইন) এর ৩ ধারাবলে"


def records(note, text="{1}[new]", head=HEAD):
    return parse(f"row: H\n1. {text}\nnote: {note}", head).notes[0].amendments


def words(note, head=HEAD):
    return [
        (r.action, r.old_words or r.old_alternatives or None, r.new_words)
        for r in records(note, head=head)
    ]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("The word “oar” was substituted, for the word “pole”", [("substituted", "pole", "oar")]),
        ('The words "or added" were omitted', [("omitted", "or added", None)]),
        ("The word “oar” was inserted after the word “pole”", [("inserted", None, "oar")]),
        ("The words “the “oar” end” were added", [("added", None, "the “oar” end")]),
        ("The words “a” and “b” were omitted", [("omitted", "a", None), ("omitted", "b", None)]),
        (
            "The colon (:) was substituted for the full stop (.) and then a proviso was added",
            [("substituted", ".", ":"), ("added", None, None)],
        ),
        (
            "The words “A” and “B” were substituted for the words “C” or “D” and “E” respectively",
            [("substituted", ["C", "D"], "A"), ("substituted", "E", "B")],
        ),
        # Only a part is quoted, a mark is missing, or it is not said which goes with which.
        ("The word “or” and clause (c) were added", [("added", None, None)]),
        ("The semi-colon and word “or” were added", [("added", None, None)]),
        ("The word “oar was substituted for the word “pole”", [("substituted", None, None)]),
        ("The words “A” and “B” were substituted for “C” and “D”", [("substituted", None, None)]),
        # The page shows "new", so the note has them the wrong way round.
        ("The word “old” was substituted for the word “new”", [("substituted", None, None)]),
    ],
)
def test_an_english_note_gives_exact_words_or_none(note, expected):
    assert words(f"{note} {BY}") == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("“দাঁড়” শব্দ “লগি” শব্দের পরিবর্তে {} প্রতিস্থাপিত।", [("substituted", "লগি", "দাঁড়")]),
        ("“লগি” শব্দের পরিবর্তে “পাল“ শব্দ {} প্রতিস্থাপিত।", [("substituted", "লগি", "পাল")]),
        ("“পাল” শব্দ “লগি” শব্দের পর {} সন্নিবেশিত।", [("inserted", None, "পাল")]),
        ("‘দাঁড়’ শব্দ ‘লগি’ শব্দের পরিবর্তে {} প্রতিস্থাপিত।", [("substituted", "লগি", "দাঁড়")]),
        ("“লগি” শব্দ {} বিলুপ্ত।", [("omitted", "লগি", None)]),
        ("“দফা (কক)” {} সন্নিবেশিত।", [("inserted", None, None)]),
        (
            "কোলন (:) দাঁড়ির (।) পরিবর্তে প্রতিস্থাপিত এবং অতঃপর শর্তাংশ {} সংযোজিত।",
            [("substituted", "।", ":"), ("added", None, None)],
        ),
    ],
)
def test_a_bengali_note_gives_exact_words_or_none(note, expected):
    assert words(note.format(BY_BN), BENGALI_HEAD) == expected


def test_each_of_two_laws_has_its_own_record_and_date():
    found = records(
        f"Clause (a) was inserted {BY} (w.e.f. 1st July, 1960) and omitted by Act V of 1970."
    )
    assert [(r.action, r.number, r.effective) for r in found] == [
        ("inserted", 2, "1960-07-01"),
        ("omitted", 5, None),
    ]


def test_a_verb_in_a_title_is_no_change():
    assert words("Clause (a) was omitted by the Value Added Tax Act, 1991") == [
        ("omitted", None, None)
    ]


def test_throughout_is_said_of_the_whole_act_only():
    swap = f"the word “A” was substituted for the word “B” {BY}"
    assert records(f"Throughout this Act, {swap}")[0].throughout
    assert not records(f"Throughout this section, {swap}")[0].throughout
    assert not records(f"The words “throughout this Act” were added {BY}")[0].throughout
    assert records(f"সর্বত্র উল্লিখিত “ক” শব্দ “খ” শব্দের পরিবর্তে {BY_BN} প্রতিস্থাপিত")[0].throughout


@pytest.mark.parametrize(
    ("text", "enclosed"),
    [
        ("A {1}[long [inner] run] ends.", "long [inner] run"),
        ("A {1}[* * *] gap [never closed.", "* * *"),
        ("A {1}[run] before [one never closed.", "run"),
        ("[Never closed {1}[run and more] ends.", None),
        ("A {1}[run] and more] ends.", None),
        ("A {1}[run never closed.", None),
        ("A {1}run.", None),
        ("A {1}[run] and {1}[again].", None),
    ],
)
def test_the_span_is_what_the_brackets_surely_enclose(text, enclosed):
    act = parse(f"row: H\n1. {text}\nnote: Clause (a) was substituted {BY}")
    span = act.notes[0].amendment.span
    assert (span and act.sections[0].text[span.offset : span.end]) == enclosed


def test_a_span_may_be_in_a_heading_or_run_over_sections():
    act = parse(
        "row: Of {1}[oars]\n1. Text.\nrow: H\n{2}[2. One {3}[word].\nrow: H\n3. Two.]\n"
        f"note: The word “oars” was added {BY}\nnote: Sections 2 and 3 were inserted {BY}\n"
        f"note: Something was added {BY}"
    )
    heading, across, inner = (note.amendment.span for note in act.notes)
    assert (heading.place, heading.key, heading.side_heading, heading.offset) == (
        "side_heading",
        "1",
        0,
        4,
    )
    assert (across.key, across.offset, across.last_key, across.last_end) == ("2", 1, "3", 7)
    assert act.section("2").text[inner.offset : inner.end] == "word"


@pytest.mark.parametrize(
    ("text", "status", "expected"),
    [
        (f"[Omitted {BY}.]", "omitted", [("omitted", 2)]),
        (f"[Goods added.- Repealed {BY}.]", "repealed", [("repealed", 2)]),
        (
            f"[Inserted by Act I of 1955 and later omitted {BY}.]",
            None,
            [("inserted", 1), ("omitted", 2)],
        ),
        (f"(1) Boats float.\n(2) [Omitted {BY}.]", "active", [("omitted", 2)]),
        (f"[{BY_BN} বিলুপ্ত।]", "omitted", [("omitted", 2)]),
        (f"Anything repealed {BY} stays so.", "active", []),
        ("[Omitted]", "omitted", []),
    ],
)
def test_a_remark_in_the_text_has_its_record(text, status, expected):
    (section,) = parse(f"row: [Omitted]\n1. {text}").sections
    assert [(r.action, r.number) for r in section.amendments] == expected
    assert section.status == (status or "omitted")
