"""Ranked search of sections. What is typed is words and "phrases", never syntax."""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.text import INVISIBLE, ascii_digits, fold
from bdlaw.store.folder import Store
from bdlaw.store.index import MATCH_END, MATCH_START, Filters

_TERM = re.compile(r'["“”]([^"“”]*)["“”]|(\S+)')
_TOKEN = re.compile(f"(?:[^\\W_৷]|[\u0981-\u09e3\u0300-\u036f\ue000-\uf8ff{INVISIBLE}])+")
_MARKED = re.compile(f"{MATCH_START}(.*?){MATCH_END}", re.S)
_SNIPPET = 240
_LEAD = 70


class Hit(BaseModel):
    act_id: int
    key: str
    number: str | None
    heading: str | None
    title: str
    year: int | None
    language: str
    repealed: bool
    amending: bool
    score: float
    snippet: str
    highlights: list[tuple[int, int]]  # offset and length in the snippet

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The snippet, cut into what matched and what did not."""
        at = 0
        for offset, length in self.highlights:
            yield self.snippet[at:offset], False
            yield self.snippet[offset : (at := offset + length)], True
        yield self.snippet[at:], False


def year_range(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{4})(?: ?[-–] ?(\d{4}))?", ascii_digits(typed.strip()))
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise InputError(f"{typed[:40]!r} is not a year, or a range such as 1972-1980.")
    return int(found[1]), int(found[2] or found[1])


def match_expression(query: str) -> str:
    """Every term must match. A Bengali word matches as a prefix, since endings attach to it."""
    terms = []
    for phrase, word in _TERM.findall(fold(query)):
        if tokens := _TOKEN.findall(phrase or word):
            is_prefix = "অ" <= tokens[-1][0] <= "হ" and len(tokens[-1]) > 1
            terms.append(f'"{" ".join(tokens)}"' + "*" * is_prefix)
    return " AND ".join(dict.fromkeys(terms))


def search(store: Store, query: str, filters: Filters, limit: int = 20, skip: int = 0) -> list[Hit]:
    if len(query) > limits.QUERY_CHARACTERS:
        raise InputError(f"The query is over the limit of {limits.QUERY_CHARACTERS} characters.")
    expression = match_expression(query.encode(errors="ignore").decode())
    with store.db.snapshot():
        rows = store.index.search(expression, filters, limit, skip) if expression else []
    return [
        Hit(**{**row, "number": row["section_number"]}, **_snippet(row["text"], row["marked"]))
        for row in rows
    ]


def _snippet(text: str, marked: str) -> dict[str, object]:
    """The index holds folded text. The snippet is cut from the printed text, token for token."""
    matched: set[int] = set()
    position = 0
    for at, piece in enumerate(_MARKED.split(marked)):
        count = len(_TOKEN.findall(piece))
        if at % 2:
            matched.update(range(position, position + count))
        position += count
    tokens = [token for token in _TOKEN.finditer(text) if token[0].strip(INVISIBLE)]
    hits = [tokens[at] for at in sorted(matched) if at < len(tokens)]

    def variety(first: int) -> int:
        near = hits[first : first + 12]
        return len(
            {hit[0].lower() for hit in near if hit.end() < near[0].start() + _SNIPPET - _LEAD}
        )

    start = max(0, hits[max(range(len(hits)), key=variety)].start() - _LEAD) if hits else 0
    start = min(text.find(" ", start, start + _LEAD // 2) + 1 or start, len(text)) if start else 0
    end = start + _SNIPPET
    end = len(text) if end >= len(text) else max(text.rfind(" ", end - 30, end), end - 30)
    lead, tail = "… " * (start > 0), " …" * (end < len(text))
    return {
        "snippet": lead + re.sub(r"\s", " ", text[start:end]) + tail,
        "highlights": [
            (hit.start() - start + len(lead), len(hit[0]))
            for hit in hits
            if start <= hit.start() and hit.end() <= end
        ],
    }
