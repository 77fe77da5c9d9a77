"""A section as amended: bdlaw's own work, which stands beside the captured text and never in it."""

from dataclasses import dataclass

from bdlaw.model.answers.effect import Effect
from bdlaw.model.passage import Span
from bdlaw.text.message import Message, say, sentence

UNOFFICIAL = say("As amended: bdlaw's own work, and not official")


@dataclass(frozen=True)
class Applied:
    """An amendment that was made in a captured text."""

    summary: Message
    by_act_id: int | None
    by_section: str | None
    effective: str | None

    @classmethod
    def of(cls, effect: Effect) -> "Applied":
        return cls(effect.summary, effect.by_act_id, effect.by_section, effect.effective)


@dataclass(frozen=True)
class Gap:
    """A step that could not be made. Its `mark` stands at its place in the text."""

    mark: str
    reason: Message

    @classmethod
    def numbered(cls, number: int, reason: Message) -> "Gap":
        return cls(f"⟦gap {number}⟧", sentence(reason))


@dataclass(frozen=True, kw_only=True)
class AsAmended:
    label: Message = UNOFFICIAL
    text: str
    heading: str | None
    changed: list[Span]  # the words of `text` that the captured text lacks
    applied: list[Applied]
    gaps: list[Gap]

    def pieces(self) -> list[tuple[str, bool]]:
        """The text, cut into what has changed and what has not."""
        pieces, done = [], 0
        for span in self.changed:
            pieces += [
                (self.text[done : span.offset], False),
                (self.text[span.offset : span.end], True),
            ]
            done = span.end
        return [*pieces, (self.text[done:], False)]

    def marked(self, opens: str = "{+", closes: str = "+}") -> str:
        return "".join(
            f"{opens}{text}{closes}" if is_new else text for text, is_new in self.pieces()
        )
