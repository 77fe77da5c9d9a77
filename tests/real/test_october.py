"""A store of February's pages is synced with the site as it is reported to be in October 2026."""

from collections import Counter

import bdlaw
from bdlaw.ingest.importing import import_folder
from bdlaw.store.folder import Store
from tests.real.october import NEW_WORDS, REVIVED, REVIVING, October, listed
from tests.real.test_whole_archives import replayed
from tests.support.commands import Commands

FEBRUARY = "2026-02-20"
FATES = {"repealed": "repealed", "lapsed": "lapsed", "no_notice": "presumed_lapsed"}
ONLY_REPEALING = {1637, 1675, 1676}


def test_one_sync_takes_a_store_from_february_to_october(real, tmp_path):
    pages = October(real / "2026-02", real / "2025-07", tmp_path / "pages").publish()
    import_folder(Store(tmp_path / "data"), real / "2026-02", FEBRUARY)
    with replayed(pages) as site:
        Commands(tmp_path, site.url).run("sync", "--all", "pace=auto")
    with bdlaw.open(tmp_path / "data") as corpus:
        assert_each_ordinance_has_its_fate(corpus)
        assert_no_effect_is_dead_or_doubled(corpus)
        assert_a_lapse_puts_the_text_back(corpus)
        assert_only_changed_words_are_a_new_amendment(corpus)
        assert_an_act_is_revived_and_repealed_again(corpus)


def assert_each_ordinance_has_its_fate(corpus):
    standings = corpus.standings()
    for row in listed("ordinances"):
        act_id, by = int(row["act_id"]), int(row["by_act_id"] or 0)
        standing = corpus.reading(act_id).standing
        assert standing.name == standings[act_id] == FATES[row["fate"]], act_id
        assert [law.act_id for law in standing.successors] == ([by] if by else []), act_id
        re_enacts = (
            [s.act_id for s in corpus.reading(by).standing.life if s.kind == "re_enacts"]
            if by
            else []
        )
        is_re_enacted = bool(by) and by not in ONLY_REPEALING
        assert bool(standing.stage("re_enacted")) == (act_id in re_enacts) == is_re_enacted, act_id
    awaiting = [i for i in standings if corpus.reading(i).standing.provisional]
    assert awaiting == [1741, 1742, 1743]


def assert_no_effect_is_dead_or_doubled(corpus):
    pairs = Counter((effect.act_id, effect.by_act_id) for effect in corpus.effects())
    assert pairs == {(46, 1694): 1, (857, 1680): 127, (1052, 1681): 9}
    assert len(corpus.section(46, 141).warnings) == 1
    lapsed = [int(row["act_id"]) for row in listed("ordinances") if row["fate"] != "repealed"]
    states = Counter(e.state for i in lapsed for e in corpus.effects(i) if e.by_act_id == i)
    assert list(states) == ["lapsed"] and states["lapsed"] > 250


def assert_a_lapse_puts_the_text_back(corpus):
    now, then = corpus.section(914, 5), corpus.section(914, 5, as_of=FEBRUARY)
    assert now.text != then.text and now.warnings == []
    for day, provision in (
        (corpus.about(914).captured_at[:10], now),
        (FEBRUARY, then),
        ("2026-03-15", then),
    ):
        found = corpus.text_on(914, 5, day)
        assert (found.basis, found.text) == ("captured", provision.text)
    assert corpus.text_on(914, "২০কক", "2026-06-01").basis == "absent"
    (change,) = [c for c in corpus.changes("2026-03-01", of="page") if c.act_id == 914]
    assert (change.kind, {section.cause for section in change.sections}) == ("reverted", {"lapse"})


def assert_only_changed_words_are_a_new_amendment(corpus):
    changes = corpus.changes("2026-03-01", of="page")
    assert Counter(change.kind for change in changes if change.act_id < 1494) == {
        "recredited": 28,
        "reverted": 3,
        "repealed": 1,
        "amended": 1,
    }
    assert [(s.key, s.cause) for s in corpus.diff(75).sections] == [("46A", "amendment")]
    backdated = corpus.text_on(75, "46A", FEBRUARY)
    assert NEW_WORDS in backdated.text and "deemed" in backdated.warnings[0]


def assert_an_act_is_revived_and_repealed_again(corpus):
    assert corpus.reading(REVIVED).standing.stage("revived").act_id == REVIVING
    days = ("2025-11-01", FEBRUARY, "2026-06-01", "2026-10-01")
    assert [corpus.text_on(REVIVED, 1, day).standing.name for day in days] == [
        "no_known_repeal",
        "repealed",
        "no_known_repeal",
        "repealed",
    ]
