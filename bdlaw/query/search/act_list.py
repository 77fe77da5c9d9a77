"""`list`: the acts that pass some filters."""

from dataclasses import dataclass
from typing import get_args

from pydantic import computed_field

from bdlaw.model.capture import Summary
from bdlaw.model.errors import InputError
from bdlaw.model.passage import Kind
from bdlaw.query.effects.network import Effects
from bdlaw.query.names.other_language import UNOFFICIAL_TITLE, unofficial_title
from bdlaw.query.provisions.lookup import within_limit
from bdlaw.query.search.exact import require_language, year_range
from bdlaw.text.message import quoted, say
from bdlaw.text.titles import NAME_WORD, plain_word


class ListedAct(Summary):
    @computed_field(description=UNOFFICIAL_TITLE)  # type: ignore[prop-decorator]
    @property
    def unofficial_title(self) -> str | None:
        return unofficial_title(self.title)


@dataclass(frozen=True, kw_only=True)
class ActFilters:
    """None lets everything through."""

    title: str | None
    year: int | str | None
    kind: str | None
    language: str | None
    repealed: bool | None
    amending: bool | None

    def select(self, acts: list[ListedAct], effects: Effects) -> list[ListedAct]:
        if self.kind not in (None, *get_args(Kind)):
            raise InputError(
                say(
                    "The kind is one of {kinds}; got {typed}.",
                    kinds=", ".join(get_args(Kind)),
                    typed=quoted(self.kind or ""),
                )
            )
        require_language(self.language)
        if self.year is not None:
            first, last = year_range(str(self.year))
            acts = [act for act in acts if first <= (act.year or 0) <= last]
        if self.repealed is not None:
            acts = [act for act in acts if (act.act_id in effects.lives.ended) == self.repealed]
        wanted = _words(within_limit(self.title or ""))
        return [
            act
            for act in acts
            if self.kind in (None, act.kind)
            and self.language in (None, act.language)
            and self.amending in (None, act.amending)
            and all(_has(f"{act.title} {act.unofficial_title or ''}", word) for word in wanted)
        ]


def _words(text: str) -> list[str]:
    return [plain_word(word) for word in NAME_WORD.findall(text)]


def _has(title: str, wanted: str) -> bool:
    """By prefix, so that "bank" finds "Banking", and a Bengali word its endings."""
    return any(word.startswith(wanted) for word in _words(title))
