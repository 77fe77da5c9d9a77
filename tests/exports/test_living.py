from tests.support.acts import bring_in
from tests.support.kites import LAPSE_LINE, amending, law, ordinance

KITES = law("Kites", 1940, "A kite flies.", "[Omitted by Act No. II of 1956.]", "A kite hums.")
ACTS = {
    1: KITES,
    2: law("Reeds", 1930, "A reed bends."),
    3: ordinance("Rafts", 2018, "A raft drifts.", rest=f"long title: {LAPSE_LINE}\n"),
    4: amending(2019, "section 4 shall be omitted."),
}
REPEAL = law("Reeds (Repeal)", 2020, "The Reeds Act, 1930 (Act No. XC of 1930) is hereby repealed.")


def test_only_living_acts_and_sections_are_written(store, cli):
    bring_in(store, ACTS | {5: REPEAL}, "2021-01-01")
    for name in ("sections", "chunks"):
        rows = cli.lines(name, "--living")
        assert {row["act_id"] for row in rows} == {1, 4, 5}
        assert [row["key"] for row in rows if row["act_id"] == 1] == ["1", "2"]
    manifest = cli.json("export", "acts", "-o", "acts.jsonl", "--living")
    assert (manifest["acts"], manifest["only_living"], manifest["complete"]) == (3, True, True)
    assert any("only some of the laws ever made" in limit for limit in manifest["limits"])


def test_an_increment_removes_an_act_that_another_has_repealed(store, cli):
    bring_in(store, ACTS, "2020-01-01")
    first = cli.json("export", "markdown", "-o", "laws", "--living")
    bring_in(store, {5: REPEAL}, "2021-01-01")
    since = ("--since", first["next_since"])
    more = cli.json("export", "sections", "-o", "more", "--living", *since)
    assert (more["removed"], more["delete"]) == ([2], [2, 5])
    assert "with --living" in cli.run("export", "markdown", "-o", "laws", *since, status=2)
    cli.run("export", "markdown", "-o", "laws", "--living", "--act", 2)
    assert sorted(file.stem for file in (cli.folder / "laws").glob("*.md")) == ["act-1", "act-4"]
