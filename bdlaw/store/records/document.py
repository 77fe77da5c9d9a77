"""The stored JSON of an act, from which a few sections can be decoded without the rest."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

import msgspec

from bdlaw.model.act import Act, Note, Section
from bdlaw.model.errors import StoreError

Value = TypeVar("Value")

# The long fields of an act, as an excerpt starts out with them.
_LEFT_OUT = {"sections": [], "notes": [], "instructions": [], "content_raw": ""}


class SectionHead(msgspec.Struct):
    """Those fields of a `Section` that tell which one it is, and which others go with it."""

    key: str
    number: str | None
    status: str
    former_keys: list[str] = []
    belongs_to: str | None = None
    may_belong_to: list[str] = []


class _NoteHead(msgspec.Struct):
    number: int


class Document:
    """Each act that it gives is a new object. It needs no database."""

    def __init__(self, content: bytes, damaged: StoreError) -> None:
        """`damaged` is raised if the content turns out to be no act."""
        self._content, self._damaged = content, damaged
        self.size = len(content)

    def act(self) -> Act:
        return self._decode(self._content, Act)

    @cached_property
    def heads(self) -> list[SectionHead]:
        return self._decode(self._fields["sections"], list[SectionHead])

    def excerpt(self, positions: Iterable[int]) -> Act:
        """With only the sections at these positions and their notes, and no instructions."""
        act = self._decode(msgspec.json.encode(self._fields | _LEFT_OUT), Act)
        act.sections = [self._decode(self._sections[at], Section) for at in positions]
        if marked := {number for section in act.sections for number in section.note_numbers()}:
            act.notes = [self._decode(raw, Note) for number, raw in self._notes if number in marked]
        return act

    @cached_property
    def _fields(self) -> dict[str, msgspec.Raw]:
        return self._decode(self._content, dict[str, msgspec.Raw])

    @cached_property
    def _sections(self) -> list[msgspec.Raw]:
        return self._decode(self._fields["sections"], list[msgspec.Raw])

    @cached_property
    def _notes(self) -> list[tuple[int, msgspec.Raw]]:
        notes = self._decode(self._fields["notes"], list[msgspec.Raw])
        return [(self._decode(raw, _NoteHead).number, raw) for raw in notes]

    def _decode(self, json: bytes | msgspec.Raw, kind: type[Value]) -> Value:
        try:
            return msgspec.json.decode(json, type=kind)
        except ValueError:
            raise self._damaged from None
