import re

import jsonschema
import pytest

from tests.support.acts import ROOT

OFFICIAL = "http://bdlaws.minlaw.gov.bd/act-details-{}.html"


@pytest.fixture(scope="module")
def description(client):
    return client.get("/api/v1/openapi.json").json()


@pytest.fixture(scope="module")
def get(client, description):
    """Every answer is also held against the OpenAPI description."""

    def get(path, status=200):
        response = client.get(f"/api/v1{path}")
        assert response.status_code == status, response.text
        assert response.headers["content-type"] == "application/json"
        schema = {"$ref": "#/components/schemas/Error"}
        if status == 200:
            [responses] = [
                operation["get"]["responses"]
                for template, operation in description["paths"].items()
                if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path.partition("?")[0])
            ]
            schema = responses["200"]["content"]["application/json"]["schema"]
        jsonschema.validate(response.json(), schema | {"components": description["components"]})
        return response.json()

    return get


def said(answer):
    return "\n".join(answer["warnings"])


def test_a_section_has_its_citation_link_capture_date_and_outstanding_amendment(get):
    section = get("/acts/1/sections/4")
    assert section["citation"] == "The Kites Act, 1940, section 4"
    assert section["url"] == OFFICIAL.format(1)
    assert section["captured_at"].startswith("2021-01-01")
    assert "needs a red tail" in section["text"]
    assert "Kites (Amendment) Act, 2020" in said(section)
    [effect] = section["outstanding"]
    assert (effect["state"], effect["new_words"]) == ("not_applied", "blue tail")
    assert effect["summary"] in said(section)
    assert get("/acts/1/sections/5")["warnings"] == []


def test_the_fields_of_a_section_are_those_that_show_prints(get, commands):
    printed, served = commands.json("show", "Kites Act 1940", "4"), get("/acts/1/sections/4")
    for name in served.keys() - {"warnings", "resolved"}:
        assert served[name] == printed[name], name


@pytest.mark.parametrize(
    "path",
    ["/acts/Kites Act/sections/৪(2)", "/sections?citation=section 4(2) of the Kites Act, 1940"],
)
def test_a_clause_is_found_by_any_citation(get, path):
    found = get(path)
    assert found["citation"] == "The Kites Act, 1940, section 4(2)"
    assert "silk" in found["clause"]["text"]
    assert "red tail" not in found["clause"]["text"]


@pytest.mark.parametrize(
    "path",
    [
        "/acts/Reeds Act",
        "/acts/Reeds Act/sections",
        "/acts/Reeds Act/sections/2",
        "/acts/Reeds Act/sections/2/text?on=2021-01-01",
        "/acts/Reeds Act/sections/2/history",
        "/acts/Reeds Act/history",
        "/acts/Reeds Act/effects",
        "/acts/Reeds Act/diff",
        "/search?q=reed&act=Reeds Act",
        "/definitions?term=reed&act=Reeds Act",
    ],
)
def test_an_answer_says_which_act_was_taken_and_what_else_fits(get, path):
    assert re.search(r"Took .*Reeds Act, 1995.*Reeds Act, 1930", said(get(path)))


@pytest.mark.parametrize(
    "path",
    [
        "/acts?year=1930",
        "/acts/4",
        "/acts/4/sections",
        "/acts/4/sections/2",
        "/acts/4/sections/2/text?on=2021-01-01",
        "/find?q=hollow stalk&limit=1",
        "/search?q=hollow",
        "/definitions?term=reed&act=4",
        "/changes?since=2021-01-01&offset=5&limit=1",
    ],
)
def test_a_repeal_that_only_another_act_tells_of_stands_with_every_text(get, path):
    answer = get(path)
    items = answer.get("items", [answer])
    assert items
    for item in items:
        assert item["standing"] == "repealed"
        assert "Repealed by The Reeds Act, 1995" in said(item)
        assert item["citation"].startswith("The Reeds Act, 1930")
        assert (item["url"], item["captured_at"][:10]) == (OFFICIAL.format(4), "2021-01-01")


def test_an_act_has_its_contents_and_counts_what_is_outstanding(get):
    act = get("/acts/1")
    assert [line["key"] for line in act["contents"]] == ["1", "2", "3", "4", "5", "5A"]
    assert "1 change by The Kites (Amendment) Act, 2020" in said(act)


def test_text_on_a_day_says_how_it_is_known(get):
    then = get("/acts/1/sections/2/text?on=1987-01-01")
    assert (then["basis"], "above fifty feet" in then["text"]) == ("rebuilt", True)
    assert "rebuilt" in said(then)
    before = get("/acts/1/sections/5A/text?on=1987-01-01")
    assert (before["basis"], before["text"]) == ("absent", None)


def test_history_effects_and_changes(get):
    history = get("/acts/1/sections/4/history")
    assert history["citation"] == "The Kites Act, 1940, section 4"
    assert [event["by_act_id"] for event in history["items"] if event["outstanding"]] == [3]
    assert get("/acts/1/history")["total"] > history["total"]
    assert get("/acts/1/effects?outstanding=true")["total"] == 1
    assert {effect["act_id"] for effect in get("/effects")["items"]} == {1, 4}
    from_notes = get("/acts/Ordinance XCI of 1985/effects")
    assert (from_notes["act"], from_notes["total"]) == (None, 2)
    [change] = get("/changes?since=2022-01-01")["items"]
    assert (change["act_id"], change["kind"]) == (7, "edited")
    assert get("/acts/7/diff")["changed"] == ["2"]
    assert "dusk" in get("/acts/7/sections/2?as_of=2021-06-01")["text"]
    assert get("/")["acts"] == 8


@pytest.mark.parametrize(
    "path",
    [
        "/acts?",
        "/acts/Kites Act, 1940/sections?",
        "/acts/1/history?",
        "/acts/1/effects?",
        "/find?q=kite tail&",
        "/search?q=kite&",
        "/changes?since=2021-01-01&",
    ],
)
def test_following_next_gives_every_item_once(get, client, path):
    whole, page = get(f"{path}limit=100"), get(f"{path}limit=2")
    assert page["previous"] is None
    items = page["items"]
    while page["next"]:
        page = client.get(page["next"]).json()
        items += page["items"]
    assert items == whole["items"]
    assert len(items) == whole["total"] > 2
    assert client.get(page["previous"]).json()["offset"] == page["offset"] - 2


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/acts/99", 404, "Act 99 is not in the corpus"),
        ("/acts/1/sections/99", 404, "has no section '99'"),
        ("/acts/1/sections/4(9)", 404, "has no clause (9)"),
        ("/acts/1?as_of=2000-01-01", 404, "no capture here before 2021-01-01"),
        ("/acts/1/sections/2/text?on=1987-01-01&as_of=2000-01-01", 404, "no capture here before"),
        ("/acts/a%0Ab", 404, "no such route"),
        ("/nothing", 404, "openapi.json"),
        ("/acts/" + "9" * 5000, 400, "at most 500"),
        ("/acts?limit=101", 400, "limit: Input should be less than or equal to 100"),
        ("/acts?offset=-1", 400, "offset"),
        ("/find", 400, "q: Field required"),
        ("/find?q=" + "a" * 5001, 400, "at most 5000"),
        ("/search?q=kite&notes=1&files=1", 400, "not both"),
        ("/acts/1/sections/2?on=1987-01-01", 400, "no parameter 'on'"),
        ("/acts/1/sections/2/text?on=soon", 400, "YYYY-MM-DD"),
        ("/acts/1/sections/2/text?on=2021-02-30", 400, "not a date"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_error_is_json_that_names_its_cause(get, path, status, words):
    error = get(path, status)["error"]
    assert error["status"] == status
    assert words in error["message"]


def test_a_name_that_fits_several_acts_lists_them(get):
    error = get("/acts/Paper", 404)["error"]
    assert error["code"] == "ambiguous"
    assert {law["act_id"] for law in error["candidates"]} == {7, 8}


def test_it_only_reads_and_refuses_in_json(client):
    written = client.post("/api/v1/acts")
    assert written.json()["error"]["status"] == 405 and "GET" in written.headers["allow"]
    renamed = client.get("/api/v1/acts", headers={"host": "laws.example"})
    assert (renamed.status_code, renamed.json()["error"]["code"]) == (403, "forbidden")


def test_the_docs_list_every_route(description):
    documented = re.findall(r"^\| `(/[^`?]*)", (ROOT / "docs/api.md").read_text("utf-8"), re.M)
    assert sorted(documented) == sorted(description["paths"])


@pytest.mark.parametrize("path", ["/", "/acts/9001/sections/6", "/acts/77", "/openapi.json"])
def test_head_is_answered_as_get_is_without_the_body(client, path):
    head, whole = client.head(f"/api/v1{path}"), client.get(f"/api/v1{path}")
    assert (head.status_code, head.content) == (whole.status_code, b"")
    assert head.headers["content-length"] == str(len(whole.content))
