import pytest

from bdlaw.inputs.queue_text import read_acts, read_typed_acts
from bdlaw.model.errors import InputError

ORIGIN = "http://127.0.0.1:9"


@pytest.mark.parametrize("typed", ["1,500", "১,৫০০", "11 1,500 26", "1,500-1,510", "1,500, 1,501"])
def test_a_thousands_comma_is_questioned(typed):
    with pytest.raises(InputError, match="Is 1,500 one act or two"):
        read_typed_acts(typed, ORIGIN)


@pytest.mark.parametrize(
    ("typed", "acts"),
    [("1, 500", [1, 500]), ("11,500", [11, 500]), ("1,500,600", [1, 500, 600]), ("1,50", [1, 50])],
)
def test_a_plain_list_is_not_questioned(typed, acts):
    assert read_typed_acts(typed, ORIGIN) == acts


def test_every_bad_word_is_named_once():
    with pytest.raises(InputError) as refusal:
        read_acts("11 penal 26 code penal 9-3", ORIGIN)
    named = [line.split()[0] for line in str(refusal.value).splitlines()]
    assert named == ["'penal'", "'code'", "'9-3'"]


def test_a_question_about_thousands_does_not_hide_the_bad_words():
    words = [f"word{number}" for number in range(15)]
    with pytest.raises(InputError, match="Is 1,500 one act or two") as refusal:
        read_typed_acts(" ".join(["1,500", *words]), ORIGIN)
    assert all(repr(word) in str(refusal.value) for word in words)
