import json

import pytest

from bdlaw.inputs.text_files import acts_in_file
from bdlaw.model.errors import InputError

SITE = "http://bdlaws.minlaw.gov.bd"


@pytest.fixture
def read(tmp_path):
    def read_file(content, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / "list").write_text(text, encoding)
        return acts_in_file(tmp_path / "list", "http://127.0.0.1:8801").act_ids

    return read_file


@pytest.mark.parametrize(
    "content",
    [
        [11, 26, 11],
        ["১১", 26.0],
        [f"{SITE}/act-11.html", "26-26"],
        [{"Act ID": 11, "year": 1860}, {"actId": "26", "url": f"{SITE}/act-26.html"}],
        [{"id": 11, "title": "Kites"}, {"id": 26, "sections": [{"id": 1}]}],
        [
            {"id": 1, "act_no": 45, "source_url": f"{SITE}/act-print-11.html"},
            {"id": 2, "act_no": 9, "link": "/act-26.html"},
        ],
        {"id": 7, "source": SITE, "acts": [{"act_id": 11}, {"act_id": 26}]},
        {"act_id": {"0": 11, "1": 26}, "year": {"0": 1860, "1": 1872}},
        {"1": {"act_id": 11}, "2": {"act_id": 26}},
        '{"act_id": 11, "data": [1]}\r\n\r\n{"act_id": 26}\r\n',
        "```json\n[11, 26]\n```\n",
        '// exported\n[{"act_id": 11, "year": 1860},\n# and\n{"act_id": 26, "year": 1872}]',
        "[My acts]\n11\n26\n",
    ],
    ids=str,
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_another_project_s_list_gives_the_site_s_ids(read, content, encoding):
    assert read(content, encoding) == [11, 26]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([11, None, 2.5], "item 2: 'null' is not an act.*\n.*item 3: '2.5'"),
        ([[11, 1860]], r"item 1: '\[...\]' is not an act"),
        ([{"act_no": 45, "year": 1860}], "item 1 needs an act_id.*act_no, year"),
        (
            [{"act_id": 1, "url": f"{SITE}/act-11.html"}],
            "act_id is 1, and its URL is that of act 11",
        ),
        ([{"id": 1, "url": "http://example.invalid/act-11.html"}], "item 1: 'http://example"),
        ({"acts": [11], "data": [26]}, "acts and data could each hold the acts"),
        ({"11": "Kites"}, "line 1 needs an act_id"),
        ('{"act_id": 11}\n\n{"act_id": "x"}', "line 3: 'x' is not an act"),
        ('{"act_id": 11}\n{"act_id": 2', "line 2, column 13, is not JSON"),
        ("[{'act_id': 11}]", "line 1, column 3, is not JSON"),
        ('My acts\n[{"act_id": 11, "year": 1860}]', "line 1, column 1, is not JSON"),
        ([], "lists no acts"),
        ("[" * 100_000, "nested too deeply"),
        (f"[{'9' * 5000}]", "is not an act"),
        (f"[{'1,' * 100_000}1]", "more than the limit of 100,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_no_act_is_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
