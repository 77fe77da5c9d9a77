import pytest

from bdlaw import Corpus
from bdlaw.query.library import Library
from tests.support.acts import BENGALI_HEAD, HEAD, bring_in

FILLER = "long title: " + "A title long enough to count as an act. " * 3 + "\n"
ROWS = "".join(f"row: H\n{n}. Text.\n" for n in range(2, 10))
OTHERS = {
    20: "title: The Boats Act, 1940\nnumber: ACT NO. V OF 1940\n",
    21: "title: The Oars Ordinance, 1940\nnumber: Ordinance NO. V OF 1940\n",
    22: "title: The Sails Act, 1940 (Bengal Act)\nnumber: ACT NO. V OF 1940\n",
    23: "title: নৌকা আইন, ২০০৬\nnumber: ২০০৬ সনের ৪২ নং আইন\n",
    24: "title: The Finance Act, 1941\nnumber: ACT NO. I OF 1941\n",
    26: "title: The Nets Regulation, 1822\nnumber: Regulation NO. VII OF 1822\n",
    27: "title: অর্থ আইন, ২০০৭\nnumber: ২০০৭ সনের ৩ নং আইন\n",
    28: "title: The Ferries Act, 1950\nnumber: ACT NO. II OF 1950\n",
    29: "title: The Ferries Act, 1950\nnumber: ACT NO. II OF 1950\n",
    25: "title: The Penal Code, 1860\nnumber: ACT NO. XLV OF 1860\n",
}


@pytest.fixture
def read(store):
    def read_act(text, head=HEAD, note=""):
        others = {act_id: source + FILLER + ROWS for act_id, source in OTHERS.items()}
        bring_in(store, {1: f"{head}{FILLER}row: H\n1. {text}\n{ROWS}{note}"} | others)
        return Library(store).read(1).act

    return read_act


def targets(section):
    return " ".join(
        f"{r.act_id or '?'}" + (f":{r.section or '?'}" if r.via in ("number", "range") else "")
        for r in section.references
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See section 5.", "1:5"),
        ("See sections 2, 3 and 5(1)(a).", "1:2 1:3 1:5"),
        ("See sections 2 to 5.", "1:2 1:3 1:4 1:5"),
        ("See sub-section 2, or sub-section (3) of section 4.", "1:4"),
        ("Under section 5, 3 days are given.", "1:5"),
        ("See section 77 and Article 5.", "?:? ?:?"),
        ("See section 5 of the Boats Act, 1940.", "20:5 20"),
        (
            "See section 2 or sub-section (1) of section 77 of the [[20|Boats Act, 1940]].",
            "20:2 20:? 20",
        ),
        ("See section 5 of this Act or section 6 of the [* * *] Penal Code.", "1:5 25:6 25"),
        ("See section 5 of the Unknown Act, 1901, and section 6 of that Act.", "?:? ? ?:?"),
        ("See section 5 of the Unknown Act.", "?:?"),
        ("See section 5 of the Indian Boats Act, 1940.", "?:? ?"),
        ("See the Penal Code (Amendment) Act, 1950.", "?"),
        ("See section 2 of the Foo Act and the Boats Act, 1940.", "?:? 20"),
        ("See Act V of 1940, Ordinance No. V of 1940 and Bengal Act V of 1940.", "20 21 22"),
        ("See the Finance Act, 1941 (Act No. IX of 1941).", "?"),
        ("See the Ferries Act, 1950 (Act No. II of 1950).", "?"),  # two acts fit all of that
        ("See the [[777|Missing Act, 1900]].", "777"),
        ("The Boats Act, 1940 is repealed, save section 3 of the said Act.", "20 20:3"),
        ("In section 5, for the word “a” the word “b” shall be substituted.", "?:?"),
        (
            "Here the words that follow shall be added.\nBoats pay under section 5 of this Act.",
            "?:?",
        ),
        # Lists, and the law that stands before or after them.
        (
            "See sections 2 to 3 (both inclusive), 5 and section 7 to 8, both inclusive,"
            " and section 9 of the Penal Code.",
            "25:2 25:3 25:5 25:7 25:8 25:9 25",
        ),
        ("See the following sections of the Penal Code (namely), 2, 4 and 6.", "25 25:2 25:4 25:6"),
        ("See any of the following sections, namely, 2 and 4.", "1:2 1:4"),
        (
            "The Penal Code applies;\nso do these sections of the same Code, namely, sections 2, 3"
            " and section 4.",
            "25 25:2 25:3 25:4",
        ),
        ("Take the following sections, namely:-\n5. Boats float.", ""),
        (
            "Take the following sections of the said Code:-\n(a) section 5;\n(b) section 6.",
            "?:? ?:?",
        ),
        ("See Chapter II of the Penal Code (except section 5).", "25 25:5"),
        ("The Code except sections 4 and 5 applies.", "?:? ?:?"),
        ("See section 5 or the Penal Code.", "?:? 25"),
        ("The Penal Code applies, and so does section 5 or the same Code.", "25 25:5"),
        (
            "See section 2 of the Penal Code;\ntheft under section 3, and fraud under section 4"
            " of the same Code.",
            "25:2 25 25:3 25:4",
        ),
        ("See section 3 and for the purpose of section 4 of the Penal Code.", "?:? 25:4 25"),
        ("Section 3 shall bind him as if under section 4 of the Penal Code.", "1:3 25:4 25"),
        ("See sections 3 and 4 of, and rule 1 of Order IX to the Penal Code.", "25:3 25:4 25"),
        ("See sections 5, 71, 72 and 73.", "?:? ?:? ?:? ?:?"),
        ("See section 5, Regulation VII of 1822.", "26:5 26"),
        ("In the Boats Act, 1940, in section 5, the word “a” shall be omitted.", "20 20:5"),
        ("See section 5 of the said Act No. V of 1940.", "20:5 20"),
        ("The Oars Ordinance, 1940 ends, save section 3 of the said Act.", "21 ?:?"),
        # A name in the other language needs its number, and nothing that speaks against it.
        ("See section 5 of the Canoes Act, 2006 (Act 42 of 2006).", "23:5 23"),
        ("See the Canoes Act, 2006.", "?"),
        ("See the Canoes Act, 2005 (Act 42 of 2006).", "?"),
        ("See the Canoes (Amendment) Act, 2006 (Act 42 of 2006).", "?"),
        ("See the Finance Act, 2006 (Act 42 of 2006).", "?"),
        ("See the Finance Act, 2007 (Act 3 of 2007).", "27"),
    ],
)
def test_an_english_citation_goes_to_its_own_law_or_nowhere(read, text, expected):
    assert targets(read(text).sections[0]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ধারা ৫ এর উপ-ধারা (২) দেখুন।", "1:5"),
        ("৩ ও ৪ ধারার অধীন কাজ।", "1:3 1:4"),
        ("ধারা ২ হইতে ৪ দেখুন।", "1:2 1:3 1:4"),
        ("ধারা ৫ এবং ৩ (তিন) দিন।", "1:5"),
        ("২০০৬ সনের ৪২ নং আইনের ধারা ৫ ও ধারা ৬ এবং এই আইনের ধারা ৭।", "23 23:5 23:6 1:7"),
        ("তবে নৌকা আইন, ২০০৬ (২০০৬ সনের ৪২ নং আইন) এর ৩ ধারা।", "23 23:3"),
        ("২০০৬ সনের ৪২ নং অধ্যাদেশের ধারা ৫।", "? ?:?"),
        ("ধারা ৫ এবং ৬ ২রা জুন, ২০১৯ তারিখে কার্যকর।", "1:5 1:6"),
        ("ধারা ৫ ও ৬, ৭ মে, ২০১৯ তারিখে কার্যকর।", "1:5 1:6"),
        ("উক্ত আইনের ধারা ৫ দেখুন।", "?:?"),
        ("এই আইনের ৫ ধারা ০৩ জুন ২০১৯ তারিখে কার্যকর।", "1:5"),
        ("দণ্ডবিধির section 4 দেখুন।", "25 25:4"),
        ("নৌকা অাইন, ২০০৬ (২০০৬ সনের ৪২ নং অাইন) এর ধারা ৫।", "23 23:5"),
        ("নৌকা আইন, ২০০৬ (২০০৬ এর ৪২ নং আইন) এর ধারা ৫।", "23 23:5"),
        ("নৌকা আইন, ২০০৬ (২০০৬ সনের ৪২ নং আ্নি) এর ধারা ৫।", "23 23:5"),
        ("তরী আইন, ১৯৪০ (১৯৪০ সনের ৫ নং আইন) এর ধারা ৫।", "20 20:5"),
        ("দণ্ডবিধির ধারা ২ হইতে ৩ (উভয়ই অন্তর্ভুক্ত) এবং ধারা ৫।", "25 25:2 25:3 25:5"),
        ("দণ্ডবিধির নিম্নবর্ণিত ধারাসমূহ, যথা:- ২, ৪ ও ৬।", "25 25:2 25:4 25:6"),
        ("দণ্ডবিধি (ধারা ৫ ব্যতীত) প্রযোজ্য।", "25 25:5"),
        ("জাল বিধান (পুরাতন পাঠ) এর ধারা ৫।", "?:?"),
    ],
)
def test_a_bengali_citation_goes_to_its_own_law_or_nowhere(read, text, expected):
    assert targets(read(text, BENGALI_HEAD).sections[0]) == expected


def test_a_resolved_title_is_spanned_from_its_first_word(read):
    section = read("তবে নৌকা আইন, ২০০৬ দেখুন।", BENGALI_HEAD).sections[0]
    assert [section.text[r.offset : r.end] for r in section.references] == ["নৌকা আইন, ২০০৬"]


def test_the_said_act_of_an_amending_act_is_the_one_it_amends(samples):
    library = Library(samples)
    english, bengali = library.read(9004).act, library.read(9005).act
    assert english.amending and bengali.amending and not library.read(9001).act.amending
    assert targets(english.section("4")) == "9001:6 ?:?"
    assert targets(bengali.section("3")) == "9003:3"


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (
            "The word “omitted” was inserted by section 5(b)"
            " of the Boats Act, 1940 (Act No. V of 1940).",
            ("inserted", "act", 5, 1940, 20, "5", None),
        ),
        (
            "The words “Boats Act, 1940 (V of 1940)” were substituted by Article 2"
            " of the X Order, 1972 (P.O. No. 48 of 1972) (with effect from 26th March, 1971).",
            ("substituted", "order", 48, 1972, None, "2", "1971-03-26"),
        ),
        (
            "Added by the Oars Ordinance, 1940 (Ordinance V of 1940), section 4.",
            ("added", "ordinance", 5, 1940, 21, "4", None),
        ),
        (
            "Inserted by Act I of 1941 and later repealed by section 2 of Act II of 1942.",
            ("repealed", "act", 2, 1942, None, "2", None),
        ),
        (
            "ধারা ৩ নৌকা আইন, ২০০৬ (২০০৬ সনের ৪২ নং আইন) এর ৭(ক) ধারাবলে বিলুপ্ত"
            " যাহা ২০০৬ সনের ১ জুলাই হইতে কার্যকর।",
            ("omitted", "act", 42, 2006, 23, "7", "2006-07-01"),
        ),
        (
            "Added by section 7 of the Code of Boats (Amendment) Act, 1950 (II of 1950).",
            ("added", "act", 2, 1950, None, "7", None),
        ),
        (
            "Added by section 2 of Act V of 1940 as amended by Act I of 1941.",
            ("added", "act", 5, 1940, 20, "2", None),
        ),
        (
            "দফা (ক) নৌকা আইন, ২০০৬ (২০০৬ সনের ৪২ নং আইন), যাহা ২০০৭ সনের ৩ নং আইন দ্বারা সংশোধিত,"
            " দ্বারা বিলুপ্ত।",
            ("omitted", "act", 42, 2006, 23, None, None),
        ),
        ("For the rules, see the Boats Act, 1940.", None),
    ],
)
def test_a_note_gives_its_amendment_record(read, note, expected):
    a = read("{1}Text.", note=f"note: {note}").notes[0].amendment
    assert (
        a and (a.action, a.kind, a.number, a.year, a.act_id, a.section, a.effective)
    ) == expected


def test_a_repeal_notice_names_the_repealing_act(samples):
    amendment = Library(samples).read(9002).act.repeal_notice.amendment
    assert (amendment.action, amendment.act_id) == ("repealed", 9003)


def test_cited_by_lists_links_names_and_ranges(samples):
    citers = Library(samples).cited_by(9001)
    assert [(c.act_id, c.key) for c in citers["4"]] == [(9001, "8"), (9003, "3")]
    assert [(c.act_id, c.key) for c in citers["7"]] == [(9001, "4")]
    assert {c.act_id for c in citers[None]} == {9002, 9003, 9004}
    assert Corpus(samples).section(9001, 4).cited_by == citers["4"]


def test_a_note_in_a_table_does_not_cite_the_acts_own_section(read):
    note = "note: Section 5 and its entries were added by Act I of 1941."
    assert targets(read("Offences:\ntable: Theft | {1}[5]", note=note).notes[0]) == "?:? 24"
    assert targets(read("{1}[Text.]", note=note).notes[0]) == "1:5 24"


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Sections of Penal Code applicable", "25 25:2 25:3 25:4"),
        ("নৌকা আইন, ২০০৬ এর ধারা", "23 23:2 23:3 23:4"),
        ("Section of this Act", "1:2 1:3 1:4"),
        ("Fine under the Penal Code", "25"),
    ],
)
def test_a_column_of_numbers_cites_the_sections_of_the_law_at_its_head(read, heading, expected):
    rows = ["1 | 2", "Hurt | 2, 3(1)", "Theft | [4]", "Any other | 5 years"]
    table = "".join(f"\ntable: {row}" for row in [f"Offence | {heading}", *rows])
    assert targets(read(f"These may be compounded:{table}").sections[0]) == expected
