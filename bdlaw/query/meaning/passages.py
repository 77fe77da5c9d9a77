"""An act as the passages that a model reads: in English, short, and each with its context."""

import hashlib
import math
import re
from collections.abc import Iterator
from functools import cache
from importlib import resources

from bdlaw.model.act import Act
from bdlaw.query.names.other_language import english_name
from bdlaw.query.search.dictionary import OF_LAW, OF_SPEECH, in_english
from bdlaw.store.derived.tables import without_comments

_USUAL_WORDS = 70
_MOST_WORDS = 90
_MOST_PASSAGES = 12  # of a section; the longest go on with tables of rates
_LABEL_OR_BRACKET = re.compile(r"\([^\s()]{1,4}\)|[\[\]*]")
_AROUND_A_NAME = re.compile(r"^The | (?:Act|Ordinance|Order)$")
_MADE_FROM = (
    "meaning/passages.py",
    "search/dictionary.py",
    "data/titles.txt",
    f"data/{OF_LAW}",
    f"data/{OF_SPEECH}",
)


def passages_of(act: Act) -> Iterator[tuple[str, str]]:
    """Each with the key of its section."""
    name = _AROUND_A_NAME.sub("", english_name(act.title))
    for section in act.sections:
        text = _LABEL_OR_BRACKET.sub("", section.text[section.body_offset :])
        words = in_english(text).split()
        if section.status != "active" or not words:
            continue
        count = min(_MOST_PASSAGES, max(1, round(len(words) / _USUAL_WORDS)))
        size = min(_MOST_WORDS, math.ceil(len(words) / count))
        context = f"{name}: {in_english(section.heading or '')}."
        for start in range(0, count * size, size):
            yield section.key, " ".join([context, *words[start : start + size]])


@cache
def recipe() -> str:
    """Changes when a release makes other passages of the same act."""
    files = (resources.files("bdlaw.query").joinpath(name) for name in _MADE_FROM)
    made_from = "".join(without_comments(file.read_text("utf-8")) for file in files)
    return hashlib.sha256(made_from.encode()).hexdigest()
