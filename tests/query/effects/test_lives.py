"""Ordinances that lapse or are re-enacted, revivals, and what follows for the acts they change."""

import pytest

import bdlaw
from bdlaw.exports.formats import export
from tests.support.acts import bring_in
from tests.support.kites import BLUE_TAIL, KITES, LAPSE_LINE, law, notes, ordinance

THE_ORDINANCE = "the Kites (Amendment) Ordinance, 2020 (Ordinance No. XC of 2020)"
THE_ACT = "the Kites (Amendment) Act, 2021 (Act No. XC of 2021)"
REPEAL = f"{KITES} is hereby repealed."
HUM = f"In {KITES}, after section 4, the following shall be inserted, namely:-\n“4A. No kite hums.”"
ORDINANCE = ordinance("Kites (Amendment)", 2020, f"In {KITES}, {BLUE_TAIL}", HUM)
LAPSED = f"{ORDINANCE}long title: {LAPSE_LINE}\n"
REPEALED = f"{ORDINANCE}repealed: Repealed by {THE_ACT}.\n"
UNRELATED = law("Tides", 2021, "Tides come in.", day="1st March", number="I")
OLD = law("Kites", 1940, "Fly.", "Land.", "(1) A kite needs a red tail.")


def amended(by=THE_ORDINANCE, colour="blue"):
    return OLD.replace("red tail", f"{{1}}[{colour} tail]") + (
        "row: Humming\n{2}[4A. No kite hums.]\n"
        + notes(
            f"“{colour} tail” was substituted for “red tail” by section 2 of {by}.",
            f"Section 4A was inserted by section 3 of {by}.",
        )
    )


def re_enacting(colour="blue", repeals=True, title="Kites (Amendment)", **options):
    sections = [f"In {KITES}, {BLUE_TAIL.replace('blue', colour)}", HUM]
    sections += [f"{THE_ORDINANCE} is hereby repealed."] if repeals else []
    return law(title, 2021, *sections, day="1st March", **options)


@pytest.fixture
def corpus_of(store):
    """Act 1 is the Kites Act and 2 the ordinance. `later` is captured after Parliament has met."""

    def bring(first, later=None):
        if first:
            bring_in(store, first, "2020-12-01")
        if later:
            bring_in(store, later, "2021-09-01")
        return bdlaw.open(store.folder)

    return bring


def kinds(answer):
    return [caveat.kind for caveat in answer.caveats]


def states(corpus, by):
    found = (e for e in corpus.effects(1) if e.by_act_id == by)
    return {(effect.state, effect.outstanding) for effect in found}


def on(corpus, key, day):
    found = corpus.text_on(1, key, day)
    colour = next((c for c in ("red", "blue", "green") if c in (found.text or "")), None)
    return found.basis, colour


@pytest.mark.parametrize(
    ("laws", "act_id", "kind"),
    [
        ({2: ORDINANCE}, 2, "provisional"),
        ({1: OLD, 2: ORDINANCE}, 1, "outstanding"),
        ({1: amended(), 2: ORDINANCE}, 1, "provisional_amendment"),
        ({1: amended()}, 1, "provisional_amendment"),
    ],
)
def test_an_ordinance_and_what_rests_on_it_say_that_it_may_cease(corpus_of, laws, act_id, kind):
    provision = corpus_of(laws).section(act_id, 3 if act_id == 2 else 4)
    assert (provision.standing.name, kinds(provision)) == ("no_known_repeal", [kind])
    assert "unless Parliament enacts it" in provision.warnings[0]


def test_so_does_a_repeal_and_no_section_that_the_ordinance_leaves_alone(corpus_of):
    tops = "The Tops Act, 1941 (Act No. XCI of 1941) is hereby repealed."
    laws = {1: amended(), 2: ordinance("Tops", 2020, tops, number="V")}
    corpus = corpus_of(laws | {3: law("Tops", 1941, "Spin.", number="XCI")})
    assert "unless Parliament enacts it" in corpus.section(3, 2).warnings[0]
    assert corpus.section(1, 2).warnings == []


@pytest.mark.parametrize(
    ("source", "as_of", "standing"),
    [
        (ORDINANCE, "2021-03-30", "no_known_repeal"),
        (ORDINANCE, "2021-03-31", "presumed_lapsed"),
        (ORDINANCE.replace("article 93(1)", "the Proclamation"), None, "no_known_repeal"),
        (ORDINANCE.replace("2020", "1979"), None, "no_known_repeal"),
    ],
)
def test_thirty_days_after_an_act_one_of_article_93_is_presumed_lapsed(
    store, source, as_of, standing
):
    bring_in(store, {2: source, 3: UNRELATED}, "2021-03-02")
    assert bdlaw.open(store.folder).about(2, as_of=as_of).standing == standing


def test_a_presumption_ends_an_amendment_and_says_that_it_may_be_wrong(corpus_of):
    corpus = corpus_of({1: OLD, 2: ORDINANCE}, {3: UNRELATED})
    assert states(corpus, 2) == {("lapsed", False)}
    (caveat,) = corpus.section(1, 4).caveats
    assert (
        caveat.kind == "lapsed_amendment" and "not in the corpus has re-enacted" in caveat.message
    )


def test_a_lapsed_ordinance_is_no_living_law_anywhere(corpus_of):
    boats = ordinance(
        "Boats", 2020, "A kite may be flown from a boat.", rest=f"long title: {LAPSE_LINE}\n"
    )
    corpus = corpus_of(
        {1: law("Ships", 1950, "A kite may be flown from a boat or a ship."), 2: boats}
    )
    assert (corpus.standings()[2], kinds(corpus.section(2, 2))) == ("lapsed", ["lapse"])
    assert [act.act_id for act in corpus.acts(repealed=False)] == [1]
    assert [hit.act_id for hit in corpus.search("boat", repealed=False)] == [1]
    assert corpus.find("kite flown from a boat")[0].act_id == 1
    assert corpus.check_citations("section 2 of the Boats Ordinance, 2020")[0].status == "repealed"


def test_a_lapse_is_known_from_a_page_that_has_lost_its_text(corpus_of):
    emptied = LAPSED.partition("row:")[0] + f"long title: {LAPSE_LINE}\nrow: Gone\n1. [***]\n"
    corpus = corpus_of({1: OLD, 2: ORDINANCE}, {2: emptied})
    assert corpus.standings()[2] == "lapsed" and LAPSE_LINE in corpus.section(2, 2).warnings[0]


def test_a_notice_that_cannot_be_read_is_a_caveat(corpus_of):
    provision = corpus_of({1: f"{OLD}long title: [Stayed by order of the court.]\n"}).section(1, 2)
    assert [(c.kind, c.words) for c in provision.caveats] == [
        ("editors_notice", "[Stayed by order of the court.]")
    ]


def test_a_page_that_is_put_back_after_a_lapse(corpus_of):
    corpus = corpus_of({1: amended(), 2: ORDINANCE}, {1: OLD, 2: LAPSED, 3: UNRELATED})
    assert (states(corpus, 2), corpus.section(1, 4).warnings) == ({("lapsed", False)}, [])
    days = ("2020-01-01", "2020-12-01", "2021-03-01", "2021-04-01")
    assert [on(corpus, 4, day) for day in days] == [
        ("captured", "red"),
        ("captured", "blue"),
        ("unknown", None),
        ("captured", "red"),
    ]
    assert [on(corpus, "4A", day)[0] for day in days] == ["absent", "captured", "unknown", "absent"]
    changes = {c.act_id: c for c in corpus.changes("2021-01-01", of="page")}
    assert (changes[1].kind, changes[2].kind) == ("reverted", "lapsed")
    assert {section.cause for section in changes[1].sections} == {"lapse"}
    assert [e.date for e in corpus.history(1, 4) if e.kind == "lapse"] == ["2021-03-31"]
    with pytest.raises(bdlaw.InputError, match="That ordinance has lapsed"):
        corpus.section(1, "4A")


def test_a_page_that_still_shows_a_lapsed_amendment(corpus_of):
    corpus = corpus_of({1: amended(), 2: ORDINANCE}, {2: LAPSED, 3: UNRELATED})
    assert kinds(corpus.section(1, 4)) == ["lapsed_amendment"]
    assert on(corpus, 4, "2021-09-01") == ("rebuilt", "red")
    checked = corpus.check_citations("sections 4 and 4A of the Kites Act, 1940")
    assert [citation.status for citation in checked] == ["found", "repealed"]


@pytest.mark.parametrize("notice", ["", "repealed: Repealed by Ordinance No. XC of 2020.\n"])
def test_an_act_that_only_a_lapsed_ordinance_repealed_is_not_called_repealed(corpus_of, notice):
    repealing = ordinance("Air", 2020, REPEAL)
    later = {2: f"{repealing}long title: {LAPSE_LINE}\n", 3: UNRELATED}
    corpus = corpus_of({1: OLD + notice, 2: repealing}, later)
    provision = corpus.section(1, 2)
    assert provision.standing.name == corpus.standings()[1] == "no_known_repeal"
    assert kinds(provision)[0] == "repeal_undone" and provision.outstanding == []
    assert not any(caveat.says_ended for caveat in provision.caveats)
    assert corpus.text_on(1, 2, "2020-12-01").standing.name == "repealed"


def test_an_act_stays_repealed_when_its_repealer_is_repealed(corpus_of):
    repeal = "The Air Ordinance, 2020 (Ordinance No. XC of 2020) is hereby repealed."
    corpus = corpus_of({1: OLD, 2: ordinance("Air", 2020, REPEAL)}, {3: law("Air", 2021, repeal)})
    provision = corpus.section(1, 2)
    assert [law.act_id for law in provision.standing.successors] == [2, 3]
    assert "Parliament" not in provision.warnings[0]


@pytest.mark.parametrize(
    "later",
    [
        {3: re_enacting()},
        {2: REPEALED, 3: re_enacting(repeals=False, title="Kite (Amendment)")},
        {3: re_enacting(repeals=False)},
        {3: re_enacting().replace("Ordinance No. XC", "Ordinance No. V")},
    ],
    ids=["by its repeal", "by the notice", "by its title", "with a wrong number"],
)
def test_an_act_takes_over_from_the_ordinance_that_it_re_enacts(corpus_of, later):
    corpus = corpus_of({1: OLD, 2: ORDINANCE}, later)
    assert corpus.reading(2).standing.stage("re_enacted").act_id == 3
    assert corpus.reading(3).standing.stage("re_enacts").act_id == 2
    assert states(corpus, 2) == {("re_enacted", False)}
    assert [effect.by_act_id for effect in corpus.section(1, 4).outstanding] == [3]
    assert on(corpus, 4, "2020-12-01") == ("consolidated", "blue")


def test_an_ordinances_change_stays_outstanding_until_its_act_is_stored(corpus_of):
    (warning,) = corpus_of({1: OLD, 2: ORDINANCE}, {2: REPEALED}).section(1, 4).warnings
    assert "Act 90 of 2021 re-enacts the ordinance, and is not in the corpus" in warning


def test_an_act_that_only_repeals_an_ordinance_re_enacts_nothing(corpus_of):
    repealing = law("Kites (Repeal)", 2021, f"{THE_ORDINANCE} is hereby repealed.")
    corpus = corpus_of({1: amended(), 2: ORDINANCE}, {3: repealing})
    assert corpus.reading(2).standing.stage("re_enacted") is None
    assert (states(corpus, 2), corpus.section(1, 4).warnings) == ({("applied", False)}, [])


@pytest.mark.parametrize("laws", [{2: ORDINANCE}, {}], ids=["with the ordinance", "without it"])
@pytest.mark.parametrize(("colour", "warned"), [("blue", []), ("green", ["outstanding"])])
def test_a_page_that_credits_the_ordinance_lacks_only_changed_words(
    corpus_of, laws, colour, warned
):
    corpus = corpus_of({1: amended()} | laws, {3: re_enacting(colour)})
    assert (kinds(corpus.section(1, 4)), kinds(corpus.section(1, "4A"))) == (warned, [])


def test_a_note_that_credits_the_act_in_place_of_the_ordinance_is_no_new_amendment(corpus_of):
    later = {1: amended(THE_ACT), 2: REPEALED, 3: re_enacting()}
    corpus = corpus_of({1: amended(), 2: ORDINANCE}, later)
    assert [c.kind for c in corpus.changes("2021-01-01", of="page") if c.act_id == 1] == [
        "recredited"
    ]
    assert (states(corpus, 2), states(corpus, 3)) == ({("re_enacted", False)}, {("applied", False)})


@pytest.mark.parametrize(("colour", "between"), [("blue", "captured"), ("green", "unknown")])
def test_the_acts_words_stand_from_the_ordinances_day_if_they_are_its_own(
    corpus_of, colour, between
):
    corpus = corpus_of({1: amended(THE_ACT, colour), 2: REPEALED, 3: re_enacting(colour)})
    assert on(corpus, 4, "2021-06-01") == ("captured", colour)
    assert on(corpus, 4, "2020-08-01")[0] == between


def test_words_that_the_act_changes_from_a_past_day_are_an_amendment(corpus_of):
    deemed = "It shall be deemed to have come into force on the 1st June, 2020."
    later = {1: amended(THE_ACT, "green"), 2: REPEALED, 3: re_enacting("green", commences=deemed)}
    corpus = corpus_of({1: amended(), 2: ORDINANCE}, later)
    assert [(s.key, s.cause) for s in corpus.diff(1).sections] == [("4", "amendment")]
    assert on(corpus, 4, "2020-12-01") == ("captured", "green")
    assert kinds(corpus.text_on(1, 4, "2020-12-01")) == ["uncertain_text"]
    assert corpus.text_on(2, 2, "2020-12-01").standing.name == "no_known_repeal"


@pytest.mark.parametrize(
    ("notice", "warned"),
    [
        ("", []),
        (
            "repealed: Repealed by Act No. XC of 1977.\n",
            ["repeal_undone", "repeal_notice", "outstanding"],
        ),
    ],
)
def test_a_revived_act_is_not_repealed(corpus_of, notice, warned):
    revival = f"{KITES}, which was repealed by the Air Act, 1977, is hereby revived."
    laws = {1: OLD + notice, 2: law("Air", 1977, REPEAL), 3: law("Kites (Revival)", 2019, revival)}
    corpus = corpus_of(laws)
    provision = corpus.section(1, 2)
    assert (provision.standing.name, corpus.standings()[1]) == ("no_known_repeal",) * 2
    assert (kinds(provision), provision.standing.successors) == (warned, [])
    assert [stage.kind for stage in provision.standing.life][2:] == ["repealed", "revived"]
    assert [event.kind for event in corpus.history(1)][1:3] == ["repeal", "revival"]
    assert corpus.text_on(1, 2, "1990-01-01").standing.name == "repealed"


def test_one_note_for_a_change_throughout_explains_each_section_that_has_it(corpus_of):
    note = (
        f"Throughout this Act, the word “Warden” was substituted for the word “Reeve” by {THE_ACT}."
    )
    old = law("Kites", 1940, "The Reeve flies.", "The Reeve lands.", "A kite sings.")
    new = old.replace("Reeve", "Warden").replace("sings", "hums").replace("2. The", "2. {1}The")
    corpus = corpus_of({1: old}, {1: new + notes(note)})
    causes = [(change.key, change.cause) for change in corpus.diff(1).sections]
    assert causes == [("2", "amendment"), ("3", "amendment"), ("4", "site_edit")]


def test_a_page_that_credits_an_act_of_the_same_title_shows_a_re_enactment(corpus_of):
    corpus = corpus_of({1: amended(), 2: ORDINANCE}, {1: amended(THE_ACT), 3: UNRELATED})
    assert (states(corpus, 2), corpus.section(1, 4).warnings) == ({("re_enacted", False)}, [])
    assert on(corpus, 4, "2022-01-01") == ("captured", "blue")


def test_a_text_that_rests_on_a_presumed_lapse_says_so(corpus_of):
    found = corpus_of({1: amended(), 2: ORDINANCE}, {3: UNRELATED}).text_on(1, "4A", "2021-09-01")
    assert found.basis == "absent" and "presumed to have lapsed" in found.warnings[-1]


def test_a_section_that_lapsed_before_any_capture_was_still_law(corpus_of):
    corpus = corpus_of({}, {1: OLD, 2: LAPSED, 3: UNRELATED})
    assert corpus.text_on(1, "4A", "2020-06-15").text == "4A. No kite hums."
    assert corpus.check_citations("section 4A of the Kites Act, 1940")[0].status == "repealed"


def test_an_increment_has_what_a_new_act_makes_lapse(corpus_of, store, tmp_path):
    since = export(corpus_of({1: amended(), 2: ORDINANCE}), "acts", tmp_path / "all")["next_since"]
    bring_in(store, {3: UNRELATED}, "2021-09-01")
    increment = export(bdlaw.Corpus(store), "acts", tmp_path / "more", since=since)
    assert increment["delete"] == [1, 2, 3]
