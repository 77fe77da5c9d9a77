import pytest
from hypothesis import given
from hypothesis import strategies as st

from bdlaw.inputs.queue_text import read_acts
from bdlaw.inputs.text_files import acts_in_file
from bdlaw.model import limits
from bdlaw.model.errors import InputError

ORIGIN = "http://127.0.0.1:8801"
SITE = "bdlaws.minlaw.gov.bd"


@pytest.fixture
def read(tmp_path):
    def read_file(text, encoding="utf-8"):
        (tmp_path / "q.csv").write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return acts_in_file(tmp_path / "q.csv", ORIGIN).act_ids

    return read_file


@pytest.mark.parametrize(
    "text",
    [
        "11\n26\n1500",
        "11, 26,1500,\n",
        "11 26\t1500",
        "```text\r\n11\r\n26\r\n1500\r\n```\r\n",
        "# mine\r\n\r\n11  # penal\r26\r\n11\r\n1500\r\n",
        "১১\n26.0\n1500-1500",
        'act_id\n"11"\n26\n"1,500"',
        "My list of acts\n\nTitle;Act ID;Year\nA;11;1860\nB;26,0;1872\n;;\nC;1500;2024",
        "sep=;\nNo;id\n1;11\n2;26\n3;1500",
        'No,Title,URL\n1,"A, of\n1860",/act-11.html\n2,B,act-print-26.html\n3,C,'
        + f"{SITE}/act-1500.html",
        "11\tPenal Code\t1860\n26\tContract Act\t1872\n1500\tOther\t2024",
        "11,Kites; old\n26,Reeds; new\n1500,Nets; all",
        'id,note\n11,"see #1\n# and #2"\n26,\n1500,',
        "11,1860\n26,1872\n1500,2024",
        f"HTTP://WWW.{SITE.upper()}/ACT-11.HTML?lang=bn\n{SITE}/act-26/section-9.html#x\n<{ORIGIN}/act-details-1500.html>",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_as_people_bring_it_gives_the_same_acts(read, text, encoding):
    assert read(text, encoding) == [11, 26, 1500]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11\n\nPenal Code\n26", "line 3: 'Penal Code' is not an act"),
        ("1l\n26", "line 1: '1l'"),
        ("11\nhttp://example.invalid/act-26.html", "line 2"),
        ("11\n26-12", "line 2: '26-12' is no id or rising range"),
        ("11\n11.5", "line 2"),
        ('id,title\n11,"A\n26,B', "line 2: a quotation mark is not closed"),
        ("id,title\n11,A\n,B", "line 3"),
        ("1,Penal Code,11\n2,Contract Act,26", "columns 1 and 3 could each hold the acts"),
        ("Act No,Title,Year\n45,A,1860\n9,B,1872", "does not look like the site's ids"),
        ("The Penal Code, 1860\nThe Contract Act, 1872", "column 2 does not look like"),
        ("The Penal Code, 1860", "column 2 does not look like"),
        (",title,year\n3,A,1860\n7,B,1872", "column 1 does not look like"),
        ("Act,Section\n11,302\n26,10", "columns 1 and 2 could each hold the acts"),
        ("Act,Section\nPenal Code,302\nContract Act,10", "'Section' does not look like"),
        ("act_id,url\n11,/act-11.html\n2,/act-26.html", "line 3: its act_id is 2.* act 26"),
        ("11\n1,500\n1,501", "line 2: is that one id or two"),
        ("1-30000", "over the limit of 20,000"),
        ("1-20000\n" * 1000, "more than the limit"),
        ("# nothing\n", "lists no acts"),
        (b"PK\x03\x04\x14\x00\x06" + b"x" * 300, "not a text file"),
        (b"1\n" * limits.QUEUE_FILE_BYTES, "over the limit of 8 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_no_act_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(
    st.lists(st.tuples(st.integers(1, 3000), st.integers(0, 3))), st.sampled_from([",", " ", "; "])
)
def test_an_argument_gives_each_act_once_in_order(ranges, separator):
    typed = separator.join(
        f"{first}-{first + more}" if more else str(first) for first, more in ranges
    )
    expected = [act for first, more in ranges for act in range(first, first + more + 1)]
    assert read_acts(typed, ORIGIN) == list(dict.fromkeys(expected))
