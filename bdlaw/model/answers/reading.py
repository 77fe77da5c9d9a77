"""An act as readers see it: with its source, and with all that the corpus knows against it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from bdlaw.model.act import Act, Section
from bdlaw.model.answers import caveats
from bdlaw.model.answers.amended import AsAmended
from bdlaw.model.answers.caveats import ActWithCaveats, Caveat, Provenance
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.life import Standing
from bdlaw.model.capture import Source
from bdlaw.model.serial import fields_of
from bdlaw.model.urls import official_url
from bdlaw.text.numbers import key_in_latin_letters, members, slug


@dataclass
class Reading:
    act: Act
    source: Source
    version_days: list[str]  # on which each version of the act was first captured
    standing: Standing = field(default_factory=Standing)
    outstanding: list[Effect] = field(default_factory=list)  # on any part of the act
    unsettled: list[Effect] = field(default_factory=list)  # by ordinances that may lapse, or have
    as_amended: dict[str, AsAmended] = field(default_factory=dict)  # by the key of a section
    inserted: list[Section] = field(default_factory=list)  # only by those changes, so with no text
    capture_doubts: list[Caveat] = field(default_factory=list)  # besides the parser's

    @cached_property
    def sections(self) -> list[Section]:
        """Those of the page, and each inserted one after the last that has a lower number."""
        sections = list(self.act.sections)
        for new in self.inserted:
            lower = [at for at, old in enumerate(sections) if [] < _order(old) < _order(new)]
            division = sections[lower[-1]].division if lower else None
            sections.insert(lower[-1] + 1 if lower else 0, replace(new, division=division))
        return sections

    def section(self, key: str) -> Section | None:
        return self.act.section(key) or next((s for s in self.inserted if s.key == key), None)

    def paired_with(self, section: Section) -> Section | None:
        """The same section as one of this law in the other language. It must have a number."""
        if not section.number:
            return None
        return self._by_latin_key.get(key_in_latin_letters(section.key))

    @cached_property
    def _by_latin_key(self) -> dict[str, Section]:
        """Of two with one key, the first."""
        return {key_in_latin_letters(own.key): own for own in reversed(self.sections) if own.number}

    def outstanding_on(self, section: Section) -> list[Effect]:
        """What other laws have done to a section, and its captured text does not show."""
        return [e for e in self.outstanding if e.bears_on_life or _is_on(e, section)]

    def unsettled_on(self, section: Section) -> list[Effect]:
        return [effect for effect in self.unsettled if _is_on(effect, section)]

    def is_gone(self, section: Section) -> bool:
        """Omitted or repealed, whether or not the page shows that; or lapsed with its ordinance."""
        effects = (*self.outstanding_on(section), *self.unsettled_on(section))
        return section.status != "active" or any(effect.takes_away() for effect in effects)

    def outstanding_at(self, typed: str) -> list[Effect]:
        """On a section of the number in `5(1)`, whether or not the captured text has that."""
        key = slug(typed.partition("(")[0])
        return [e for e in self.outstanding if e.section and slug(e.section) == key]

    def source_caveats(self, section: Section | None = None) -> list[Caveat]:
        return [*caveats.of_source(self.act, section), *self.capture_doubts]

    @cached_property
    def caveats(self) -> list[Caveat]:
        """Of the act as a whole."""
        return caveats.distinct(
            [
                *caveats.of_life(self.act, self.standing),
                *caveats.of_outstanding(e for e in self.outstanding if e.bears_on_life),
                *caveats.of_outstanding_by_law(e for e in self.outstanding if not e.bears_on_life),
                *caveats.of_unsettled(self.unsettled, "act"),
                *self.source_caveats(),
            ]
        )

    def caveats_of(self, section: Section) -> list[Caveat]:
        return caveats.distinct(
            [
                *caveats.of_life(self.act, self.standing),
                *caveats.of_status(self.act, section),
                *caveats.of_outstanding(self.outstanding_on(section)),
                *caveats.of_unsettled(self.unsettled_on(section), "section"),
                *caveats.of_bounds(self.act, section),
                *self.source_caveats(section),
            ]
        )

    def caveats_under_head(self, section: Section) -> list[Caveat]:
        """For a text of many sections, whose head has the act's own."""
        return [caveat for caveat in self.caveats_of(section) if caveat.scope != "act"]

    def caveats_without_section(self) -> list[Caveat]:
        """For such a text too: the changes that none of its sections shows, such as a new one."""
        shown = {effect for section in self.sections for effect in self.outstanding_on(section)}
        unshown = [e for e in self.outstanding if e not in shown and not e.bears_on_life]
        return list(caveats.of_outstanding(unshown))

    def provenance(
        self, section: Section | None = None, doubts: Iterable[Caveat] = ()
    ) -> Provenance:
        """Of the act, or of one of its sections. `doubts` are about the answer, and stand first."""
        known = self.caveats_of(section) if section else self.caveats
        return Provenance(
            act_id=self.act.act_id,
            citation=self.act.cite(section) if section else self.act.title,
            url=official_url(self.act.act_id),
            captured_at=self.source.captured_at,
            standing=self.standing.name,
            caveats=caveats.distinct([*doubts, *known]),
        )

    def act_with_caveats(self, doubts: Iterable[Caveat] = ()) -> ActWithCaveats:
        return with_caveats(self.act, [*doubts, *self.caveats])


def _order(section: Section) -> list[tuple[int, str]]:
    return list(members(section.number or ""))[:1]


def _is_on(effect: Effect, section: Section) -> bool:
    keys = (section.key, section.belongs_to, *section.former_keys)
    return effect.section is not None and effect.section in keys


def with_caveats(act: Act, known: list[Caveat]) -> ActWithCaveats:
    """It shares its sections and notes with `act`."""
    return ActWithCaveats(**fields_of(act, warnings=caveats.messages(known)), caveats=known)
