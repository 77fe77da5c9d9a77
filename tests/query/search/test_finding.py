"""`find`, `define`, `list`, and the spellings that the index forgives."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bdlaw
from bdlaw import InputError
from bdlaw.model import limits
from bdlaw.query.search import ranking
from bdlaw.query.search.definitions import terms_used
from bdlaw.query.search.glossary import data_lines
from bdlaw.text.spelling import index_form
from tests.support.acts import bring_in, parse


def places(hits):
    return [(hit.act_id, hit.key) for hit in hits]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Labour Act", (2, None)),
        ("দণ্ডবিধির ৮খ ধারা", (1, "8B")),
        ("what does section 7 of the penal code say?", (1, "7")),
        ("section 8B", (1, "8B")),
        ("My neighbour stole my umbrella. What is the punishment?", (1, "8")),
        ("What is a paper bird?", (1, "10")),
        ("চুরির শাস্তি কী?", (1, "8")),
        ("maternity leave", (2, "3")),
        ("How do I calculate them?", (5, "5")),  # only a related term, "count", is in the act
        ("spool", (2, "2")),  # only a gloss in the act translates it
    ],
)
def test_find_takes_whatever_is_typed(kites, query, first):
    assert places(kites.find(query))[0] == first


def test_a_related_term_ranks_sections_and_defines_nothing(kites):
    assert (2, "2") in places(kites.find("employed"))
    assert kites.define("worker")
    assert kites.define("employed") == []


def test_an_idiom_is_looked_for_by_its_meaning_before_its_words(store):
    act = """title: The Kites Act, 1950
number: ACT NO. XC OF 1950
row: Double strings
1. A double string puts no kite in danger, and may be used on any day of the year.
row: Second trials
2. No flyer shall be punished for the same offence more than once in a season.
"""
    bring_in(store, {1: act}, "2025-01-01")
    with bdlaw.open(store.folder) as corpus:
        assert places(corpus.find("double jeopardy")) == [(1, "2"), (1, "1")]


def test_a_word_too_common_to_score_everywhere_still_counts(kites, monkeypatch):
    monkeypatch.setattr(ranking, "_ROWS_TO_SCORE", 0)
    scores = {
        query: next(hit.score for hit in kites.find(query) if hit.key == "8B")
        for query in ("authorised wire", "authorised wire kite")
    }
    assert scores["authorised wire kite"] > scores["authorised wire"]


def test_living_law_comes_before_repealed(kites):
    found = places(kites.find("punishment for theft"))
    assert found.index((1, "8")) < found.index((4, "1"))


def test_a_term_is_translated_by_a_gloss_and_the_hit_says_so(kites):
    hit = next(hit for hit in kites.find("spool") if hit.key == "4")
    assert hit.translated == {"spool": ["লাটাই"]}


def test_a_law_that_the_corpus_lacks_is_named_and_no_namesake_comes_in_silence(kites):
    assert kites.find("Dowry Prohibition Act") == []
    assert "not in the corpus" in kites.findings("Dowry Prohibition Act").notes[0]
    assert "not in the corpus" in kites.find("theft under the Dowry Prohibition Act")[0].notes[0]


def test_an_unknown_section_gives_the_act_and_says_so(kites):
    (hit,) = kites.find("Penal Code s. 99")
    assert hit.key is None
    assert "has no section '99'" in hit.notes[0]


def test_a_long_query_is_refused(kites):
    with pytest.raises(InputError, match="over the limit"):
        kites.find("x" * (limits.FIND_CHARACTERS + 1))


PIECES = st.sampled_from(
    [
        *("section", "8", "(", ")", '"', "*", "NEAR", "OR", "-", ":", "Penal Code", "Act", "of"),
        *("1860", "০", "ধারা", "আইন", "্", "ঁ", "\u200c", "\0", "\ud800", "what is", "Order VII"),
        *("rule 1", ".", "\n", "_", "İ", "²", "the", "theft", "চুরির", "99999999999", "/"),
    ]
)


@given(st.lists(PIECES, max_size=8), st.sampled_from([" ", ""]))
def test_any_text_is_answered_or_refused_in_words(kite_folder, pieces, joiner):
    with bdlaw.open(kite_folder) as corpus:
        for use in (corpus.find, corpus.define, corpus.check_citations, corpus.search):
            assert isinstance(use(joiner.join(pieces)), list)


@pytest.mark.parametrize(
    ("query", "place", "printed"),
    [
        ("ক্ষতিপূরণ", (2, "3ka"), ["ৰতিপূরণ"]),
        ("সংক্ষুব্ধ", (2, "3ka"), ["সংতগুব্ধ"]),
        ("বিমা", (2, "3ka"), ["বীমা"]),
        ("honor", (1, "8"), ["honour"]),
        ("authorized", (1, "8B"), ["authorised"]),
        ("cooperative", (1, "8"), ["co", "operative"]),
    ],
)
def test_search_forgives_a_spelling_and_shows_the_printed_one(kites, query, place, printed):
    hit = next(hit for hit in kites.search(query) if (hit.act_id, hit.key) == place)
    assert [text for text, matched in hit.pieces() if matched] == printed


def test_insurance_does_not_find_aircraft(kites):
    assert places(kites.search("বীমা")) == [(2, "3ka")]


@pytest.mark.parametrize(
    ("damaged", "sound"),
    [
        ("ধর্ষন", "ধর্ষণ"),
        ("তদন্ত্ম", "তদন্ত"),
        ("উলিস্্নখিত", "উল্লিখিত"),
        ("কতর্ৃক", "কর্তৃক"),
        ("বত্সর", "বৎসর"),
        ("লতেগ্য", "লক্ষ্যে"),
    ],
)
def test_a_damaged_word_is_indexed_as_the_sound_one(damaged, sound):
    assert index_form(damaged) == index_form(sound)


@pytest.mark.parametrize("word", ["ব্যক্তিগত", "নীতিগত", "যতগুলি", "আত্মগোপন", "স্নাতক", "হস্তগত"])
def test_a_sound_word_is_not_taken_for_a_damaged_one(word):
    assert index_form(word) == word


def test_search_looks_in_notes_only_when_asked(kites):
    assert kites.search("cable") == []
    assert [(hit.act_id, hit.note) for hit in kites.search("cable", notes=True)] == [(1, 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('In this Act, "reed" means a stalk.', [("reed", "act")]),
        ("In this section, “reed”, in relation to a roof, includes straw.", [("reed", "section")]),
        ("A “mat” is a sheet of reeds.", [("mat", None)]),
        ('One who cuts reeds is called a "cutter".', [("cutter", None)]),
        ("এই অধ্যায়ে ‘‘নল’’ বা ‘‘খাগড়া’’ বলিতে ঘাস বুঝাইবে।", [("নল", "chapter"), ("খাগড়া", "chapter")]),
        ('For the word "reed" the word "rush" shall be substituted.', []),
        ("The cutter's mate means no harm.", []),
        ('"Reed", as used in this section, includes straw.', [("Reed", "section")]),
        ('In clause (b), the term "reed" includes straw.', [("reed", "clause")]),
        ('For the purposes of sections 3 and 4, "reed" means hay.', [("reed", "named_sections")]),
        ("এই অধ্যায়ের প্রয়োজনে, “নল” বলিতে ঘাস বুঝাইবে।", [("নল", "chapter")]),
        ("উপ-ধারা (১) এর উদ্দেশ্য পূরণকল্পে, “নল” অর্থ ঘাস।", [("নল", "subsection")]),
    ],
)
def test_a_section_lists_the_terms_that_it_defines(text, expected):
    (section,) = parse(f"row: Terms\n1. {text}").sections
    assert [(found.term, found.scope) for found in section.definitions] == expected


def test_a_section_is_offered_only_the_definitions_that_reach_it():
    act = parse(
        'row: A\n1. A “mat” is a sheet.\nExplanation.- "Straw" includes hay.\n'
        'row: B\n2. For the purposes of sections 3 to 5, "reed" means a stalk.\n'
        + "".join(f"row: C\n{n}. A mat is of reed or straw.\n" for n in (3, 5, 6))
    )
    offered = [[used.definition.term for used in terms_used(act, s)] for s in act.sections[2:]]
    assert offered == [["mat", "reed"], ["mat", "reed"], ["mat"]]


def test_define_gives_act_clause_and_scope_in_either_language(kites):
    (kite,) = kites.define("Kites")
    assert (kite.act_id, kite.key, kite.scope, kite.translated) == (1, "10", "chapter", False)
    (worker,) = kites.define("worker")
    assert (worker.clause, worker.scope, worker.translated) == ("(ক)", "act", True)
    assert worker.text == "(ক) “শ্রমিক” অর্থ যিনি ঘুড়ি বানান;"
    assert kites.define("worker", act="Penal Code") == []


@pytest.mark.parametrize(
    ("filters", "act_ids"),
    [
        ({"title": "reed", "repealed": False}, [8]),
        ({"year": "1900-1920"}, [3, 5]),
        ({"language": "bn", "kind": "act"}, [2, 6]),
        ({"kind": "ordinance"}, []),
    ],
)
def test_acts_are_listed_by_filters(kites, filters, act_ids):
    assert [act.act_id for act in kites.acts(**filters)] == act_ids


def test_the_commands_print_text_and_json(kites_cli):
    assert "Translated: চুরির = theft" in kites_cli.run("find", "চুরির শাস্তি")
    assert kites_cli.json("find", "Labour Act", "--limit", "1")[0]["key"] is None
    assert "for that chapter" in kites_cli.run("define", "paper", "bird")
    assert "paper bird" in kites_cli.run("define", "bird")
    assert [act["act_id"] for act in kites_cli.json("list", "--repealed")] == [4, 7]


def test_each_line_of_the_glossary_has_english_and_then_bengali():
    for line in data_lines("glossary.txt"):
        english, bengali = line.split(" = ")
        assert english.isascii() and not any(map(str.isascii, bengali.split(", "))), line


def test_each_line_of_the_related_terms_has_english_and_then_any_bengali():
    for line in data_lines("related_terms.txt"):
        english, bengali = line.split("=")
        assert english.isascii() and english.partition(";")[0].strip(), line
        assert not any(letter.isascii() and letter.isalpha() for letter in bengali), line
