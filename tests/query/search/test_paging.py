"""Pages of hits, and their totals."""

import pytest

from bdlaw import InputError


@pytest.mark.parametrize("query", ["theft of kites", "Penal Code", "section 1", "s. 8 Penal Code"])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_pages_of_find_add_up_to_the_whole_list(kites, query, size):
    whole = kites.findings(query, limit=100)
    assert whole.total == len(whole.hits) > 0
    paged = []
    for offset in range(0, whole.total + size, size):
        page = kites.findings(query, limit=size, offset=offset)
        assert page.total == whole.total
        paged += page.hits
    assert [(hit.act_id, hit.key, hit.snippet) for hit in paged] == [
        (hit.act_id, hit.key, hit.snippet) for hit in whole.hits
    ]


@pytest.mark.parametrize(
    ("query", "options", "count"),
    [
        ("theft", {}, 4),
        ("theft", {"repealed": False}, 3),
        ("theft", {"act": 1}, 2),
        ("cable", {"notes": True}, 1),
        ("cable", {}, 0),
        ("theft", {"files": True}, 0),
        ("?", {}, 0),
    ],
)
def test_the_count_is_that_of_all_the_hits_of_search(kites, query, options, count):
    assert kites.count_matches(query, **options) == count
    assert len(kites.search(query, **options)) == count


def test_a_negative_offset_is_refused(kites):
    with pytest.raises(InputError, match="negative"):
        kites.findings("theft", offset=-1)
