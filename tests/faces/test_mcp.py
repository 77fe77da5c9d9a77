import re

import pytest

from bdlaw.mcp_server.pages import PAGE_BYTES, Answer
from tests.faces.conftest import LONG_CLAUSES, MCP_MANUAL
from tests.support.commands import Commands


def source(act_id, day="2021-01-01"):
    return f"http://bdlaws.minlaw.gov.bd/act-details-{act_id}.html Captured {day}"


def test_the_tools_are_those_of_the_docs_and_only_read(session):
    portal, client = session
    tools = portal.call(client.list_tools).tools
    assert [tool.name for tool in tools] == re.findall(r"^\| `(\w+)\(", MCP_MANUAL, re.M)
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)


def test_a_section_has_its_source_and_warns_above_its_text(call):
    text = call("get_section", citation="s. 4 Kites Act")
    assert text.startswith("The Kites Act, 1940, section 4: Heading 4")
    order = [source(1), "WARNING", "Act, 2020", "needs a red tail", "“blue tail”", "Footnotes"]
    places = [text.index(words) for words in order]
    assert places == sorted(places)
    assert "WARNING" not in call("get_section", citation="act 1 section 5")


def test_a_clause_comes_alone(call):
    text = call("get_section", citation="Kites Act 4(2)")
    assert "silk" in text
    assert "needs a red tail" not in text
    assert "Footnotes" in text
    assert "Footnotes" not in call("get_section", citation="Kites Act 4(1)")


def test_every_line_of_the_contents_can_be_read_whatever_its_number(call):
    lines = re.findall(r"^(\S.*?)  (.+)", call("get_contents", act="8"), re.M)
    assert len(lines) == 6
    for label, heading in lines:
        number = label.rpartition("give ")[2].rstrip(")")
        title = call("get_section", citation=f"act 8 section {number}").partition("\n")[0]
        assert heading.startswith(title.partition(": ")[2] or "a heading")


def test_a_section_on_a_day_says_how_it_is_known(call):
    then = call("get_section", citation="Kites Act 2", date="1987-01-01")
    assert "REBUILT" in then
    assert "above fifty feet" in then
    assert source(1) in then
    assert "ABSENT" in call("get_section", citation="Kites Act 5A", date="1987-01-01")
    unknown = call("get_section", citation="Kites Act 4", date="1950-01-01")
    assert "UNKNOWN" in unknown
    assert "NOT known" in unknown and "⟦gap 1⟧" in unknown


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("find", {"query": "hollow stalk", "limit": 1}),
        ("get_section", {"citation": "Reeds Act 1930 s. 3"}),
        ("get_section", {"citation": "Reeds Act 1930 s. 3", "date": "1980-01-01"}),
        ("get_contents", {"act": "4"}),
        ("define", {"term": "reed", "act": "4"}),
        ("get_history", {"citation": "Reeds Act 1930"}),
        ("get_history", {"citation": "Reeds Act 1930 s. 3"}),
        ("list_changes", {"since": "2021-01-01"}),
        ("check_citations", {"text": "See section 3 of the Reeds Act, 1930."}),
    ],
)
def test_every_tool_tells_of_a_repeal_that_only_another_act_knows(call, tool, arguments):
    text = call(tool, **arguments)
    assert re.search(rf"{source(4)}\.\n(.+\n)*WARNING: .*Repealed by The Reeds Act, 1995", text)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("find", {"query": "Reeds Act 2"}),
        ("get_section", {"citation": "Reeds Act 2"}),
        ("get_section", {"citation": "Reeds Act 2", "date": "2021-01-01"}),
        ("get_contents", {"act": "Reeds Act"}),
        ("define", {"term": "reed", "act": "Reeds Act"}),
        ("get_history", {"citation": "Reeds Act 2"}),
        ("check_citations", {"text": "See section 2 of the Reeds Act."}),
    ],
)
def test_every_tool_says_which_act_was_taken_and_what_else_fits(call, tool, arguments):
    assert re.search(r"WARNING: Took .*Reeds Act, 1995.*Reeds Act, 1930", call(tool, **arguments))


def test_a_hit_says_how_to_read_it_and_how_to_get_more(call):
    hits = call("find", query="kite tail", limit=1)
    citation = re.search(r'get_section\("(.*)"\)', hits)[1]
    assert "tail" in call("get_section", citation=citation)
    assert "offset=1" in hits
    assert citation not in call("find", query="kite tail", limit=1, offset=1)


def test_a_long_section_comes_in_pages_that_lose_nothing(call):
    pages = [call("get_section", citation="act 6 section 2")]
    while more := re.search(r"page=(\d+)", pages[-1]):
        pages.append(call("get_section", citation="act 6 section 2", page=int(more[1])))
    assert len(pages) > 3
    assert all(source(6) in page for page in pages)
    assert re.findall(r"\(\d+\) ঘু.*", "\n".join(pages)) == LONG_CLAUSES
    assert f"has {len(pages)} pages" in call(
        "get_section", fails=True, citation="act 6 section 2", page=len(pages) + 1
    )


def test_warnings_too_many_for_the_head_are_counted_there_and_come_before_the_text():
    warnings = [f"Doubt {number}: {'ক' * 200}" for number in range(40)]
    answer = Answer(["A title"], warnings, ["খ" * 6000])
    count = int(re.search(r"page 1 of (\d+)", answer.page(1))[1])
    pages = [answer.page(number) for number in range(1, count + 1)]
    assert all(len(page.encode()) <= PAGE_BYTES and "32 more" in page for page in pages)
    whole = "".join(pages)
    assert all(whole.index(warning) < whole.index("খ") for warning in warnings)
    assert whole.count("খ") == 6000


def test_failed_citations_come_first(call):
    text = call("check_citations", text="Section 4 of the Kites Act, 1940, and section 9 of it.")
    assert text.index("UNKNOWN") < text.index("FOUND") < text.rindex("Amendment) Act, 2020")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"citation": "Kites Act 99"}, "has no section '99'"),
        ({"citation": "Paper 2"}, "Paper Boats Act"),
        ({"citation": "Kites Act 2", "date": "soon"}, "YYYY-MM-DD"),
        ({"citation": "Kites Act 2", "on": "1987-01-01"}, "no argument 'on'"),
        ({"citation": "x" * 501}, "at most 500"),
    ],
)
def test_an_error_names_its_cause(call, arguments, words):
    assert words in call("get_section", fails=True, **arguments)


def test_without_a_corpus_it_says_so_and_writes_nothing_to_the_protocol(tmp_path):
    commands = Commands(tmp_path)
    process = commands.start("mcp")
    assert "Data folder" in commands.finish(process, status=2)
    assert process.out == ""
