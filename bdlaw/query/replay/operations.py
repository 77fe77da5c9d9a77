"""An amending instruction as an operation on a section. It fits in one way, or not at all."""

import re
from dataclasses import dataclass, replace

from bdlaw.model.amendment import Instruction, Position
from bdlaw.model.answers.effect import Effect
from bdlaw.model.outline import label_name
from bdlaw.model.verbs import REMOVALS
from bdlaw.query.effects.wording import heading_and_text, runs_on
from bdlaw.query.replay.addresses import Part, parts, ways_of, whole
from bdlaw.query.replay.draft import STOPS, Draft, NoFitError, Replacement, replaced
from bdlaw.query.replay.matching import Found, find_words, sounds, with_ending
from bdlaw.text.message import say, verbatim

OMITTED = "[***]"  # as the site marks it
_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1}
_OPENS_WITH_A_LABEL = re.compile(r"\s*(?:\(\S{1,6}\)|\S{1,5}\))")
_OPENS_WITH_A_NUMBER = re.compile(r"\W*\d")


@dataclass(frozen=True)
class ChangeWords:
    """With no old words it inserts, and with no new ones it omits."""

    address: str | None
    old: str | None
    new: str | None
    position: Position
    in_heading: bool = False
    may_miss: bool = False  # a change throughout an act need not find its words in each section

    def apply(self, draft: Draft) -> Draft:
        if self.in_heading or self.position.also_heading:
            heading = Draft(draft.heading or "")
            own = replace(self, address=None, may_miss=not self.in_heading)
            draft = replace(
                draft, heading=own._applied_to(heading, [Part(0, len(heading.text), [])])
            )
        if self.in_heading:
            return draft
        return replace(draft, text=self._applied_to(draft, parts(draft, self.address)))

    def inverse(self) -> "ChangeWords | None":
        """None for an omission that does not say where the words stood."""
        if not self.new and not self.position.side:
            return None
        return replace(self, old=self.new, new=self.old)

    def _applied_to(self, draft: Draft, within: list[Part]) -> str:
        """Of several clauses that are listed together, some may not have the words."""
        each = replace(self, may_miss=self.may_miss or len(within) > 1)
        steps = [step for part in within for step in each._steps(draft.text, part)]
        if not steps and not self.may_miss:
            steps = self._steps(draft.text, within[0])
        return replaced(draft.text, steps)

    def _steps(self, text: str, part: Part) -> list[Replacement]:
        new = self.new or ""
        if not self.old:
            return [Replacement(at, at, _spaced(text, at, new)) for at in self._gaps(text, part)]
        found = find_words(text, self.old, part.start, part.end)
        if self.position.words:
            gaps = self._beside(find_words(text, self.position.words, part.start, part.end))
            found = [each for each in found if any(_touches(text, each, gap) for gap in gaps)]
        if self.position.occurrence == "every" and sounds(new):
            done = find_words(text, new, part.start, part.end)
            if not (found := _outside(found, done)) and done:
                return []
        if not sounds(self.old) and not self.position.occurrence and len(found) > 1:
            found = _closing(text, part, found)
        chosen = self._chosen(found, self.old, part)
        return [
            Replacement(each.start, each.end, new and with_ending(new, each.ending))
            for each in chosen
        ]

    def _gaps(self, text: str, part: Part) -> list[int]:
        """Where new words go."""
        side, words = self.position.side, self.position.words
        if words:
            found = find_words(text, words, part.start, part.end)
            return self._beside(self._chosen(found, words, part))
        if side == "start":
            label = part.clause.label if part.clause else ""
            return [part.start + len(label)]
        if side in ("end", None):
            return [part.end]
        raise NoFitError(say("it does not say where its words go"))

    def _beside(self, found: list[Found]) -> list[int]:
        return [each.start if self.position.side == "before" else each.end for each in found]

    def _chosen(self, found: list[Found], words: str, part: Part) -> list[Found]:
        occurrence = self.position.occurrence
        if not found and not self.may_miss:
            raise NoFitError(say("the words “{words}” are not there", words=verbatim(words)))
        if occurrence == "every" or not found:
            return found
        found = [each for each in found if not each.ending] or found
        if occurrence is None:  # a provision's own words come before those of its clauses
            found = [each for each in found if not _is_in_a_clause(each, part)] or found
        if occurrence is None and len(found) > 1:
            raise NoFitError(
                say(
                    "the words “{words}” stand there {times} times",
                    words=verbatim(words),
                    times=len(found),
                )
            )
        place = _PLACES[occurrence or "first"]
        if place >= len(found):
            raise NoFitError(
                say(
                    "the words “{words}” stand there fewer than {times} times",
                    words=verbatim(words),
                    times=place + 1,
                )
            )
        return [found[place]]


def _is_in_a_clause(found: Found, part: Part) -> bool:
    return part.clause is not None and any(c.offset <= found.start < c.end for c in part.children)


def _spaced(text: str, at: int, words: str) -> str:
    before = "" if words.startswith(STOPS) or text[:at][-1:] in ("", " ", "\n") else " "
    return before + words + (" " if text[:at].endswith(" ") else "")


def _touches(text: str, found: Found, gap: int) -> bool:
    between = text[gap : found.start] if gap <= found.start else text[found.end : gap]
    return not found.start < gap < found.end and not sounds(between)


def _outside(found: list[Found], new: list[Found]) -> list[Found]:
    """The old words may be a part of the new, which some places have already."""
    return [
        each
        for each in found
        if not any(n.start <= each.start and each.end <= n.end and n[:2] != each[:2] for n in new)
    ]


def _closing(text: str, part: Part, marks: list[Found]) -> list[Found]:
    """Of several stops, the one that is meant is that which ends the provision."""
    return [mark for mark in marks[-1:] if not sounds(text[mark.end : part.end])] or marks


@dataclass(frozen=True)
class ReplaceProvision:
    """A section, or some of its clauses. With no new words it omits them."""

    address: str | None
    new: str | None

    def apply(self, draft: Draft) -> Draft:
        if self.address is None:
            return self._section(draft)
        found = parts(draft, self.address)
        steps = [Replacement(part.start, part.end, OMITTED) for part in found]
        if self.new:
            steps = [steps[0]._replace(words=self.new), *(s._replace(words="") for s in steps[1:])]
        return replace(draft, text=replaced(draft.text, [_balanced(draft.text, s) for s in steps]))

    def inverse(self) -> None:
        return None

    def _section(self, draft: Draft) -> Draft:
        number = draft.text[: draft.body_offset].lstrip("[ ")
        if not self.new:
            return replace(draft, text=OMITTED)
        heading, text = heading_and_text(self.new)
        text = text if _OPENS_WITH_A_NUMBER.match(text) else f"{number} {text}".strip()
        return Draft(text, heading or draft.heading)


def _balanced(text: str, step: Replacement) -> Replacement:
    """The editors' brackets around a provision go with it, and no others do."""
    start, end, words = step
    unopened = text.count("]", start, end) - text.count("[", start, end)
    while unopened > 0 and text[:start].rstrip(" ").endswith("["):
        start, unopened = text.rindex("[", 0, start), unopened - 1
    return Replacement(start, end, "[" * -unopened + words + "]" * unopened)


@dataclass(frozen=True)
class InsertProvision:
    address: str | None  # the new clause's own; None for a section, or where it has no label
    new: str
    position: Position

    def apply(self, draft: Draft) -> Draft:
        if not draft.text:
            heading, text = heading_and_text(self.new)
            return Draft(text, heading)
        beside = self._neighbour(draft)
        if self.position.side == "before":
            at = draft.text.rfind("\n", 0, beside.start) + 1
            return replace(draft, text=f"{draft.text[:at]}{self.new}\n{draft.text[at:]}")
        at = f"{draft.text}\n".index("\n", beside.end)
        return replace(draft, text=f"{draft.text[:at]}\n{self.new}{draft.text[at:]}")

    def inverse(self) -> "RemoveProvision":
        return RemoveProvision(self.new)

    def _neighbour(self, draft: Draft) -> Part:
        if self.position.clause:
            return parts(draft, self.position.clause)[-1]
        if self.position.side in ("after", "before") and self.address:
            raise NoFitError(say("it does not say which provision the new one stands beside"))
        return whole(draft)


@dataclass(frozen=True)
class RemoveProvision:
    """Takes out the paragraphs that an insertion gave."""

    words: str

    def apply(self, draft: Draft) -> Draft:
        text = draft.text
        found = find_words(text, self.words, 0, len(text))
        if len(found) != 1:
            raise NoFitError(say("the words that it inserted are not there as it gave them"))
        start, end = text.rfind("\n", 0, found[0].start) + 1, f"{text}\n".index("\n", found[0].end)
        if sounds(text[start : found[0].start] + text[found[0].end : end]):
            raise NoFitError(say("the words that it inserted are no paragraphs of their own"))
        return replace(draft, text=replaced(text, [Replacement(start, end, "")]))


@dataclass(frozen=True)
class Renumber:
    address: str | None  # None where a section becomes its own first sub-section
    label: str  # empty to take that back

    def apply(self, draft: Draft) -> Draft:
        if self.address is None:
            at = draft.body_offset
            return replace(draft, text=f"{draft.text[:at]} {self.label}{draft.text[at:]}")
        part, *others = parts(draft, self.address)
        if others or part.clause is None:
            raise NoFitError(say("it was not read what it renumbers"))
        step = Replacement(part.start, part.start + len(part.clause.label), self.label)
        return replace(draft, text=replaced(draft.text, [step]))

    def inverse(self) -> "Renumber":
        within, bracket, last = (self.address or "").rpartition("(")
        return Renumber(within + self.label, bracket + last)


@dataclass(frozen=True)
class ReplaceHeading:
    new: str

    def apply(self, draft: Draft) -> Draft:
        return replace(draft, heading=self.new.rstrip("".join(STOPS) + "-— "))

    def inverse(self) -> None:
        return None


Operation = ChangeWords | ReplaceProvision | InsertProvision | Renumber | ReplaceHeading


def operation_of(change: Instruction | Effect) -> Operation:
    address, old, new = change.clause, change.old_words, change.new_words
    position = change.position or Position()
    is_removal = change.action in REMOVALS
    if runs_on(new or ""):
        raise NoFitError(say("it could not be read where its new words end"))
    if change.action == "renumbered" and position.words:
        if position.clause or label_name(position.words) == "1":
            return Renumber(position.clause, position.words)
        raise NoFitError(say("it was not read what it renumbers"))
    if change.place == "throughout" and old and (new or is_removal):
        position = replace(position, occurrence="every", also_heading=True)
        return ChangeWords(None, old, new, position, may_miss=True)
    if old and (new or is_removal):
        if len(ways_of(address)) > 1 and position.occurrence is None:
            position = replace(position, occurrence="every")
        return ChangeWords(address, old, new, position, in_heading=change.place == "heading")
    is_a_row = " row " in f" {address}" and change.place == "section"
    if is_removal and (change.whole or is_a_row):
        return ReplaceProvision(address, None)
    if new and not old and change.action == "substituted":
        if change.place == "heading":
            return ReplaceHeading(new)
        if change.whole or is_a_row:
            return ReplaceProvision(address, new)
    if new and change.action in ("inserted", "added"):
        if change.whole or (
            not position.words and (is_a_row or "\n" in new or _OPENS_WITH_A_LABEL.match(new))
        ):
            return InsertProvision(address, new, position)
        return ChangeWords(address, None, new, position, in_heading=change.place == "heading")
    raise NoFitError(say("its words could not be read as a change to the text"))
