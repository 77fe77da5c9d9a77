"""Where a page credits an amendment, and has other words than the amending law orders."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from typing import Any, Literal

from bdlaw.model.act import Section
from bdlaw.model.answers.effect import Effect
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url
from bdlaw.query.effects.amended_page import AmendedPage
from bdlaw.query.effects.wording import runs_on, without_heading
from bdlaw.query.library import Library
from bdlaw.query.replay.addresses import Part, parts, whole
from bdlaw.query.replay.draft import Draft, NoFitError
from bdlaw.query.replay.matching import find_words, sounds, words_in
from bdlaw.text.folding import fold, letters

Kind = Literal["substance", "spelling"]
_ALIKE = 0.7  # of the letters of two spellings
_CHANGES_THE_SENSE = re.compile(r"\d|\b(?:not?|or|and)\b|(?<!\S)(?:না|নাই|নহে|বা|ও|এবং)(?!\S)")


@dataclass(frozen=True)
class Difference:
    kind: Kind
    ordered: str
    printed: str


@dataclass(frozen=True, kw_only=True)
class Discrepancy:
    kind: Kind  # `substance` if any of its differences is
    act_id: int
    key: str
    citation: str
    url: str
    captured_at: str
    ordered: str  # the amending law's words; empty where it omits
    printed: str  # the page's, at that place
    differences: list[Difference]
    effect: Effect

    def to_dict(self) -> dict[str, Any]:
        """An entry of `bdlaw discrepancies --json`."""
        return to_data(self)


def discrepancies(library: Library, act_id: int | None) -> list[Discrepancy]:
    """Those of substance first."""
    act_ids = [act_id] if act_id else library.effects.evidence.changed_acts()
    found = [each for i in act_ids for each in _of_act(library, i)]
    return sorted(found, key=lambda each: each.kind != "substance")


def _of_act(library: Library, act_id: int) -> Iterator[Discrepancy]:
    """Words that a later law has changed again are not held against the earlier."""
    effects = library.effects
    ordered = [e for e in effects.ordered_on(act_id) if e.section and e.state != "re_enacted"]
    if not ordered:
        return
    page, reading = AmendedPage(effects.evidence, effects.lives, act_id), library.require(act_id)
    by_date = sorted(ordered, key=lambda effect: effect.enacted or "")
    later_laws = {effect.section: effect.by_act_id for effect in by_date if effect.shown}
    for effect in ordered:
        key, by = effect.section or "", effect.by_act_id or 0
        credits, _ = page.credits_of(by)
        is_changed_again = later_laws.get(key, by) != by or any(
            page.is_later(c, by)
            for c in page.all_credits
            if key in c.credit.keys or c.credit.record.throughout
        )
        is_reached = effect.shown or (
            effect.outstanding and effect.state == "not_applied" and credits
        )
        if not is_reached or is_changed_again:
            continue
        section = reading.section(key)
        if section and (texts := _texts(section, effect)) and (found := _differences(*texts)):
            yield Discrepancy(
                kind="substance" if any(d.kind == "substance" for d in found) else "spelling",
                act_id=act_id,
                key=key,
                citation=reading.act.cite(section),
                url=official_url(act_id),
                captured_at=reading.source.captured_at,
                ordered=texts[0],
                printed=texts[1],
                differences=found,
                effect=effect,
            )


def _texts(section: Section, effect: Effect) -> tuple[str, str] | None:
    """What is ordered, and what the page has in its place. None if that cannot be told."""
    draft, old, new = Draft(section.text), effect.old_words, effect.new_words
    if effect.place == "heading" or runs_on(new or ""):
        return None
    try:
        found = parts(draft, effect.clause)
    except NoFitError:
        found = [whole(draft)]
    place = Part(found[0].start, found[-1].end, [])
    if not effect.shown and old:
        kept = find_words(draft.text, old, place.start, place.end)
        return (new or "", draft.text[kept[0].start : kept[0].end]) if kept else None
    if not new or not letters(new):
        return None
    if effect.whole and not effect.clause:
        forms = (without_heading(new), new)  # a few pages print the heading in the text
        return min(forms, key=lambda form: len(_differences(form, draft.text))), draft.text
    if same := find_words(draft.text, new, 0, len(draft.text)):
        printed = [draft.text[each.start : each.end] for each in same]
        is_exact = any(letters(words).startswith(letters(new)) for words in printed)
        return None if is_exact else (new, printed[0])
    return new, _likest(draft.text, new)


def _likest(text: str, wanted: str) -> str:
    """The stretch of the text that has most of these words, in their order."""
    own, sought, spoken = words_in(text), sounds(wanted), sounds(text)
    matcher = SequenceMatcher(None, sought, spoken, autojunk=False)
    longest, size = matcher.find_longest_match(), len(sought)
    if not longest.size:
        return "".join(get_close_matches(wanted, [word[0] for word in own], n=1))
    start = max(0, longest.b - longest.a - size // 4)
    matcher.set_seq2(spoken[start : longest.b - longest.a + size + size // 4])
    first, *_, last = 2 * [block for block in matcher.get_matching_blocks() if block.size]
    begin = max(0, start + first.b - first.a)
    end = min(len(own), start + last.b + size - last.a)
    return text[own[begin].start() : own[end - 1].end()]


def _differences(ordered: str, printed: str) -> list[Difference]:
    """Brackets, stops and spaces do not count."""
    ours, theirs = ([word[0] for word in words_in(text)] for text in (ordered, printed))
    matcher = SequenceMatcher(None, [*map(letters, ours)], [*map(letters, theirs)], autojunk=False)
    pairs = (
        (" ".join(ours[a:b]), " ".join(theirs[c:d]))
        for op, a, b, c, d in matcher.get_opcodes()
        if op != "equal"
    )
    return [
        Difference(_kind(*pair), *pair) for pair in pairs if letters(pair[0]) != letters(pair[1])
    ]


def _kind(ordered: str, printed: str) -> Kind:
    ours, theirs = "".join(sounds(ordered)), "".join(sounds(printed))
    if ours == theirs:
        return "spelling"
    meant, said = (_CHANGES_THE_SENSE.findall(fold(words).lower()) for words in (ordered, printed))
    is_alike = SequenceMatcher(None, ours, theirs).ratio() >= _ALIKE
    return "spelling" if meant == said and is_alike else "substance"
