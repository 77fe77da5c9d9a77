import copy
import pickle

import pytest
from pydantic import BaseModel

from bdlaw import Corpus
from bdlaw.model import page_warnings
from bdlaw.model.errors import InputError
from bdlaw.text.message import Message, in_terminal, joined, recognised, say, say_count
from tests.support.acts import HEAD, bring_in


class Answer(BaseModel):
    notes: list[Message]


def test_a_message_is_its_english_and_keeps_its_recipe_wherever_it_goes():
    message = joined([say_count("{count} kite", "{count} kites", 2), None, say("{a}!", a="{b}")])
    assert message == "2 kites {b}!"
    carried = (
        Answer(notes=[message]).notes[0],
        InputError(message).message,
        copy.deepcopy(message),
        pickle.loads(pickle.dumps(message)),
    )
    assert all(each.recipe == message.recipe for each in carried)


def test_json_has_plain_strings_with_the_words_for_a_terminal():
    dumped = Answer(notes=[in_terminal("Run `it`.", say("Follow the link."))]).model_dump()
    assert dumped == {"notes": ["Run `it`."]} and type(dumped["notes"][0]) is str


def test_a_stored_sentence_is_recognised_with_its_values_or_kept_as_it_is():
    known = recognised("Marker 7 has no note.", [page_warnings.MARKER_WITHOUT_NOTE], {})
    assert known.recipe.values == {"marker": "7"} and known.recipe.is_translated
    assert recognised("Odd.", [page_warnings.MARKER_WITHOUT_NOTE], {}).recipe.is_verbatim


@pytest.mark.parametrize(
    ("rest", "warned"),
    [
        ("row: Again\n3. Kites may fly again.\n", ["3", "3-2"]),
        ("note: This note has no marker.\n", []),
    ],
)
def test_a_warning_about_the_source_stands_only_on_the_sections_that_it_is_about(
    store, rest, warned
):
    rows = "".join(f"row: Rule {n}\n{n}. Kites may fly over every open field.\n" for n in (1, 2, 3))
    bring_in(store, {1: HEAD + rows + rest})
    corpus = Corpus(store)
    keys = [section.key for section in corpus.act(1).sections]
    assert [key for key in keys if corpus.section(1, key).caveats] == warned
    assert [caveat.kind for caveat in corpus.about(1).caveats] == ["source"]
