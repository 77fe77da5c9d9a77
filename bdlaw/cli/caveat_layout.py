"""Caveats, laid out for a terminal."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence

from bdlaw import Caveat, Effect
from bdlaw.model.answers.effect import by_provision
from bdlaw.render import plain
from bdlaw.text.display import counted
from bdlaw.text.folding import one_line

_LABELS = {"request": "Note", "outstanding": "OUTSTANDING", "outstanding_by_law": "OUTSTANDING"}
_LONGEST_WORDING = 400
_MOST_IN_BRIEF = 3


def width() -> int | None:
    return min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None


def indented(text: str, indent: str) -> str:
    return "\n".join(plain.wrapped(line, width(), indent) for line in text.split("\n"))


def shortened(words: str, longest: int) -> str:
    line = one_line(words)
    return line if len(line) <= longest else f"{line[:longest]}…"


def _labelled(caveat: Caveat) -> str:
    ended = (caveat.standing or "").replace("_", " ").upper()
    label = _LABELS.get(caveat.kind, ended if caveat.says_ended else "Warning")
    return f"{label}: {caveat.message}"


def in_full(caveats: Iterable[Caveat]) -> Iterator[str]:
    for caveat in caveats:
        yield indented(_labelled(caveat), "")
        if caveat.kind == "outstanding_by_law" and caveat.sections:
            yield indented(f"Sections: {', '.join(caveat.sections)}.", "    ")
        for first, *_ in by_provision(caveat.effects or []):
            yield indented(first.wording or "", "    ") + "\n"


def in_brief(
    caveats: Sequence[Caveat], indent: str = "    ", nearest: Effect | None = None
) -> Iterator[str]:
    """For an item of a list. Of each kind the first few are shown, and the rest are counted.

    `nearest` is the change that bears most on the item. Its words are the ones that are quoted.
    """
    shown: list[Caveat] = []
    for caveat in caveats:
        has_room = sum(other.kind == caveat.kind for other in shown) < _MOST_IN_BRIEF
        if has_room or nearest in (caveat.effects or []):
            shown.append(caveat)
    for caveat in shown:
        yield from (indent + line for line in _labelled(caveat).splitlines())
        if effects := caveat.effects:
            quoted = nearest if nearest and nearest in effects else effects[0]
            yield f"{indent}  {shortened(quoted.wording or '', _LONGEST_WORDING)}"
    if left := len(caveats) - len(shown):
        yield f"{indent}And {counted(left, 'more warning')}. `show` has them all."
