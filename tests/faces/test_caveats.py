"""Every face and every export says the same against the same sections, and has their fields."""

import csv
import dataclasses
import re

import lxml.etree
import lxml.html
import pyarrow.parquet
import pytest
from markdown_it import MarkdownIt

import bdlaw
from bdlaw.demo.site import sample_sources
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.serial import to_data
from bdlaw.store.folder import Store
from tests.faces.conftest import ACTS
from tests.query.provisions.test_provisions import STRAY
from tests.support.acts import HEAD, bring_in
from tests.support.commands import Commands
from tests.support.kites import LAPSE_LINE, PRINCIPAL, amending, law, notes, ordinance

ORDINANCES = {
    10: ordinance("Rafts", 2018, "A raft drifts.", rest=f"long title: {LAPSE_LINE}\n"),
    11: ordinance(
        "Canoes",
        2022,
        "A canoe glides.",
        day="1st July",
        rest="long title: [Stayed by the court.]\n",
    ),
    12: law(
        "Punts", 1963, "A punt {1}[slides].", rest=notes("Substituted by Ordinance No. XC of 2022.")
    ),
}
# Each section, with the kinds of its caveats.
SECTIONS = {
    (1, "4"): ["outstanding"],
    (1, "5"): [],
    (4, "2"): ["repeal", "outstanding"],
    (7, "2"): ["failed_attempt"],
    (8, "3-4"): ["status"],
    (9, "2"): ["row_elsewhere"],
    (9, "after-1"): ["detached_row"],
    (10, "2"): ["lapse"],
    (11, "2"): ["provisional", "editors_notice"],
    (12, "2"): ["provisional_amendment"],
    (9002, "1"): ["repeal", "repeal_notice"],
}


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    commands = Commands(tmp_path_factory.mktemp("caveats"))
    store = Store(commands.data)
    bring_in(store, ACTS | {9: HEAD + STRAY} | ORDINANCES | sample_sources(), "2021-01-01")
    store.queue.fail(7, Fault(Reason.CONTENT_TRUNCATED, "it was cut short"), retry_at=None)
    store.db.close()
    yield commands
    commands.end_all()


@pytest.fixture(scope="module")
def corpus(commands):
    with bdlaw.open(commands.data) as corpus:
        yield corpus


@pytest.fixture(scope="module")
def exported(commands):
    for name in ("csv", "parquet", "markdown", "akn"):
        commands.run("export", name, "-o", commands.folder / f"laws.{name}")
    with (commands.folder / "laws.csv").open(encoding="utf-8-sig", newline="") as file:
        return {
            "sections": commands.lines("sections"),
            "chunks": commands.lines("chunks"),
            "parquet": pyarrow.parquet.read_table(commands.folder / "laws.parquet").to_pylist(),
            "csv": list(csv.DictReader(file)),
        }


@pytest.fixture(params=SECTIONS, ids=str)
def asked(request, corpus):
    provision = corpus.section(*request.param)
    assert [caveat.kind for caveat in provision.caveats] == SECTIONS[request.param]
    assert provision.warnings == [caveat.message for caveat in provision.caveats]
    return provision


def row_of(provision, rows):
    place = str(provision.act_id), provision.key
    return next(row for row in rows if (str(row["act_id"]), row["key"]) == place)


def squeezed(texts):
    return sorted(" ".join(text.split()) for text in texts)


def test_answers_in_json_have_the_same_caveats(asked, corpus, commands, client, exported):
    act_id, key = asked.act_id, asked.key
    word = max(re.findall(r"\w+", asked.text), key=len)
    answers = [
        asked.to_dict(),
        corpus.about(act_id, key).model_dump(mode="json"),
        row_of(asked, corpus.sections(act_id)),
        commands.json("show", act_id, key),
        row_of(asked, commands.json("search", word, "--act", act_id)),
        client.get(f"/api/v1/acts/{act_id}/sections/{key}").json(),
        client.get(f"/api/v1/acts/{act_id}/sections/{key}/history").json(),
        row_of(asked, client.get(f"/api/v1/acts/{act_id}/sections").json()["items"]),
        row_of(asked, client.get(f"/api/v1/search?q={word}&act={act_id}").json()["items"]),
        row_of(asked, exported["sections"]),
        row_of(asked, exported["chunks"]),
    ]
    for answer in answers:
        assert answer["caveats"] == [to_data(caveat) for caveat in asked.caveats]
        assert answer["warnings"] == asked.warnings


@pytest.mark.parametrize("citation", ["s. 4 Kites Act, 1940", "s. 2 Reeds Act, 1930"])
def test_a_citation_that_is_checked_or_found_has_its_section_s_caveats(corpus, citation):
    (checked,), found = corpus.check_citations(f"See {citation}."), corpus.find(citation)[0]
    of_its_section = [caveat for caveat in found.caveats if caveat.kind != "consolidated"]
    assert found.is_as_amended == (of_its_section != found.caveats)
    assert checked.caveats == of_its_section == corpus.section(citation).caveats != []
    assert checked.notes == checked.warnings


def test_tables_have_the_same_warnings(asked, exported):
    row = row_of(asked, exported["parquet"])
    assert [caveat["message"] for caveat in row["caveats"]] == row["warnings"] == asked.warnings
    assert row_of(asked, exported["csv"])["warnings"].splitlines() == asked.warnings


def test_the_terminal_and_mcp_print_the_same_warnings(asked, commands, call):
    shown = commands.run("show", asked.act_id, asked.key)
    told = call("get_section", citation=f"act {asked.act_id} section {asked.key}")
    for text in (shown, told):
        lines = re.findall(r"^(?:OUTSTANDING|REPEALED|LAPSED|WARNING|Warning): (.*)", text, re.M)
        assert squeezed(lines) == squeezed(asked.warnings)


def test_the_reader_shows_the_same_warnings(asked, client):
    page = lxml.html.fromstring(client.get(f"/act/{asked.act_id}/section/{asked.key}").text)
    banners = page.xpath("//*[@data-caveat]")
    assert [banner.get("data-caveat") for banner in banners] == [c.kind for c in asked.caveats]
    for banner, warning in zip(banners, asked.warnings, strict=True):
        without_detail = warning.replace(": it was cut short", "")  # which is for the operator
        assert squeezed([banner.text_content()])[0].startswith(without_detail)


def test_a_whole_act_has_them_at_its_head_or_at_the_section(asked, commands, client, exported):
    act_id, key = asked.act_id, asked.key
    of_act = asked.act.warnings
    own = [caveat.message for caveat in asked.caveats if caveat.scope == "section"]
    assert set(asked.warnings) <= {*of_act, *own}
    assert commands.json("show", act_id)["warnings"] == of_act
    assert client.get(f"/api/v1/acts/{act_id}").json()["warnings"] == of_act

    markdown = (commands.folder / "laws.markdown" / f"act-{act_id}.md").read_text("utf-8")
    head, *parts = markdown.split('<a id="')
    (part,) = [part for part in parts if part.startswith(f'{key}"')]
    for text, expected in ((head, of_act), (part.partition("\n")[2], own)):
        page = lxml.html.fromstring(MarkdownIt().render(text))
        assert page.xpath("//p[strong='Warning.']/text()") == [f" {said}" for said in expected]

    xml = lxml.etree.parse(commands.folder / "laws.akn" / f"act-{act_id}.xml")
    notes = [note for note in xml.iter("{*}note") if note.get("class", "").startswith("caveat")]
    for base, expected in ((None, of_act), (f"#sec_{key}", own)):
        assert [n[0].text for n in notes if n.get("placementBase") == base] == expected


def test_a_text_on_a_day_has_the_same_caveats(corpus, commands, client, call):
    then = corpus.text_on(1, 2, "1986-01-01")
    assert [caveat.kind for caveat in then.caveats] == ["rebuilt"]
    answers = (
        commands.json("show", 1, 2, "--on", then.date),
        client.get(f"/api/v1/acts/1/sections/2/text?on={then.date}").json(),
    )
    assert all(answer["caveats"] == then.to_dict()["caveats"] for answer in answers)
    texts = (
        commands.run("show", 1, 2, "--on", then.date),
        call("get_section", citation="act 1 section 2", date=then.date),
        client.get(f"/act/1/section/2/history?on={then.date}").text,
    )
    assert all(then.warnings[0] in text for text in texts)


@pytest.mark.parametrize("place", [(8, "3-4"), (9, "2"), (9, "after-1")], ids=str)
def test_a_captured_text_keeps_its_caveats_on_a_day(corpus, place):
    assert corpus.text_on(*place, "2021-06-01").caveats == corpus.section(*place).caveats


def test_a_doubt_about_a_name_is_a_caveat_in_a_check_too(corpus):
    (checked,) = corpus.check_citations("See section 2 of the Reeds Act.")
    assert [caveat.kind for caveat in checked.caveats] == ["request"]
    assert checked.caveats == corpus.section("Reeds Act", 2).caveats


def test_the_terminal_tells_of_a_repeal_in_a_history_and_once_in_a_list(commands):
    assert "REPEALED: Repealed by The Reeds Act, 1995" in commands.run("history", 4, 2)
    listed = commands.run("search", "reed", "--act", 4)
    assert listed.count("[repealed]") == 3 and listed.count("REPEALED") == 1


def test_a_clause_that_the_page_lacks_yet_is_not_simply_denied(store):
    order = "in section 4, after sub-section (2), the following sub-section shall be inserted,"
    order += " namely:-\n“(3) The tail shall be long.”."
    bring_in(store, {1: PRINCIPAL, 2: amending(2020, order)}, "2021-01-01")
    provision = bdlaw.Corpus(store).section(1, "4(3)")
    assert provision.as_amended.text.endswith("\n(3) The tail shall be long.")
    assert "4(3) is only in the text as amended" in provision.warnings[0]


def test_a_definition_is_shown_with_the_words_that_change_it(store, cli):
    terms = '(1) "kite" means a toy.\n(2) "mast" means a pole.'
    change = "in sub-section ({}), for the word “{}” the word “{}” shall be substituted"
    order = f"in section 2,-\n(a) {change.format(1, 'toy', 'craft')};"
    order += f"\n(b) {change.format(2, 'pole', 'spar')}."
    bring_in(store, {1: law("Kites", 1940, terms), 2: amending(2020, order)}, "2021-01-01")
    shown = cli.run("define", "mast")
    assert "spar" in shown and "craft" not in shown


def test_every_field_of_a_section_reaches_the_api_and_the_exports(commands, client, exported):
    fields = {field.name for field in dataclasses.fields(bdlaw.Section)}
    assert fields < exported["sections"][0].keys() == exported["parquet"][0].keys()
    shown = commands.json("show", 1, 4)
    assert fields < shown.keys() and client.get("/api/v1/acts/1/sections/4").json() == shown
