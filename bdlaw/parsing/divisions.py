"""Parts, chapters and cross-headings: which are open at each section."""

from typing import Literal

from bdlaw.model.act import Division, Label
from bdlaw.model.numbers import UniqueKeys, designator

Level = Literal["part", "chapter", "cross_heading"]
_LEVELS: tuple[Level, ...] = ("part", "chapter", "cross_heading")


class Outline:
    def __init__(self) -> None:
        self.divisions: list[Division] = []
        self._open: list[Division] = []
        # The headings of the open part, chapter and cross-heading, and the innermost's key.
        self.place: tuple[str | None, str | None, str | None, str | None] = (None, None, None, None)
        self._keys = UniqueKeys()

    def open(self, headings: list[tuple[str, Label]], first_section: str) -> None:
        """Open the divisions whose headings stand above a section."""
        groups: list[tuple[Level, dict[str, Label]]] = []
        for role, label in headings:
            level = next(level for level in _LEVELS if level in role)
            slot = "number" if role.endswith("-no") else "name"
            if not groups or groups[-1][0] != level or "name" in groups[-1][1] or slot == "number":
                groups.append((level, {}))
            groups[-1][1][slot] = label
        for level, labels in groups:
            if any(label.text or label.anchors for label in labels.values()):
                self._begin(level, labels.get("number"), labels.get("name"), first_section)

    def _begin(self, level: Level, number: Label | None, name: Label | None, first: str) -> None:
        self._open = [d for d in self._open if _LEVELS.index(d.level) < _LEVELS.index(level)]
        parent = self._open[-1].key if self._open else None
        short = designator(number.text) if number else ""
        step = f"{level.removeprefix('cross_')}/{short or f'at-{first}'}"
        division = Division(
            level=level,
            key=self._keys.claim(f"{parent}/{step}" if parent else step),
            number=number,
            name=name,
            parent=parent,
            first_section=first,
        )
        self._open.append(division)
        self.divisions.append(division)
        headings = {one.level: one.heading for one in self._open}
        self.place = (
            headings.get("part"),
            headings.get("chapter"),
            headings.get("cross_heading"),
            division.key,
        )
