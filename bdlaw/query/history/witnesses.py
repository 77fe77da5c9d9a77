"""The captures of one section, and which of the laws' changes each of them shows or lacks."""

from dataclasses import dataclass

from bdlaw.model.act import Section
from bdlaw.query.effects.dates import EVER, NEVER, timing_of
from bdlaw.query.effects.evidence import ActVersion
from bdlaw.query.effects.network import Effects
from bdlaw.query.history.changes import (
    CreditedChange,
    Ordered,
    changes_in,
    is_after,
    may_have_lapsed,
)
from bdlaw.query.replay.draft import NoFitError
from bdlaw.text.folding import letters
from bdlaw.text.message import Message, say


@dataclass(eq=False)
class SectionVersion:
    """The section in one version of its act."""

    page: ActVersion
    section: Section
    changes: list[CreditedChange]

    def credits(self, law: object) -> bool:
        return any(change.law == law for change in self.changes)

    def accounts_for(self, law: object) -> bool:
        """By a credit of the law, or of the ordinance or the Act that it is a re-enactment of."""
        return self.credits(law) or any(law in change.linked for change in self.changes)


class Witnesses:
    """`section` need not be on any page: an amendment that no page shows may insert it."""

    def __init__(self, effects: Effects, act_id: int, section: Section) -> None:
        self._effects, evidence = effects, effects.evidence
        ordered = [
            Ordered(effect, timing_of(evidence, effect.by_act_id, effect.by_section))
            for effect in effects.ordered_on(act_id)
            if effect.section == section.key and effect.by_act_id
        ]
        self._with_headings = sorted(
            ordered, key=lambda each: (each.timing.earliest, each.timing.enacted or "")
        )
        self.ordered = [each for each in ordered if each.effect.place != "heading"]
        self.versions: list[SectionVersion] = []
        self.days_without: list[str] = []
        pages = evidence.versions(act_id)
        for page in pages:
            if own := page.act.section(section.key):
                changes = list(changes_in(effects, page, own, self.ordered))
                self.versions.append(SectionVersion(page, own, changes))
            else:
                self.days_without.append(page.first_seen)
        self.versions = self.versions or [SectionVersion(pages[-1], section, [])]

    def due(self, version: SectionVersion, day: str) -> list[Ordered]:
        """What held on the day, and the capture lacks. The oldest first."""
        return [
            each
            for each in self._with_headings
            if self._lacks(version, each) and self._holds(each, day)
        ]

    def unnoted(self, version: SectionVersion, day: str) -> list[Ordered]:
        """What came after the day, and the capture must have, though no note says so."""
        return [
            each for each in self.since(version, day) if not version.accounts_for(each.effect.by)
        ]

    def since(self, version: SectionVersion, day: str) -> list[Ordered]:
        """What came after the day, and before the capture."""
        seen, found = version.page.last_seen, []
        for each in self.ordered:
            effect, timing = each
            has_ended = effect.state in ("lapsed", "re_enacted") and not version.accounts_for(
                effect.by
            )
            if has_ended or timing.earliest > seen or self._lacks(version, each):
                continue
            if is_after(timing._replace(latest=min(timing.latest, seen)), day, effect.summary):
                found.append(each)
        return found

    def doubts_of_newer(self, version: SectionVersion, day: str) -> list[Message]:
        """Refuses if a later capture shows a change of that day's, whose words no law gives."""
        ordering = {each.effect.by_act_id for each in self.ordered}
        doubts = []
        for change in (change for other in self._newer(version) for change in other.changes):
            has_lapsed = change.lapse and change.lapse.latest <= day
            if has_lapsed or version.credits(change.law) or change.law in ordering:
                continue
            said, timing = change.describe(), change.timing
            if timing.earliest <= day < timing.latest and day <= version.page.last_seen:
                doubts.append(
                    say(
                        "{change}. The page had no such change by {day}.",
                        change=said,
                        day=version.page.last_seen,
                    )
                )
            elif not is_after(timing, day, said):
                raise NoFitError(
                    say("{change}, which the earlier capture does not show", change=said)
                )
        is_last = version is self.versions[-1] and not any(c.lapse for c in version.changes)
        if is_last and any(version.page.last_seen < min(day, gone) for gone in self.days_without):
            raise NoFitError(say("a later capture lacks the section, and no note says why"))
        return doubts

    def require_the_notes_of(self, version: SectionVersion, day: str) -> None:
        """Refuses if the editors have since noted an old change that came after the day."""
        for other in self.versions[self.versions.index(version) + 1 :]:
            for change in other.changes:
                earliest, latest = change.timing.earliest, change.timing.latest
                is_old = day < earliest and latest < f"{version.page.first_seen[:4]}-01-01"
                if is_old and not (change.record.throughout or version.accounts_for(change.law)):
                    said = change.describe()
                    raise NoFitError(
                        say("{change}, which the earlier capture does not show", change=said)
                    )

    def _newer(self, version: SectionVersion) -> list[SectionVersion]:
        """Those that have other words."""
        words = letters(version.section.text)
        later = self.versions[self.versions.index(version) + 1 :]
        return [other for other in later if letters(other.section.text) != words]

    def _lacks(self, version: SectionVersion, ordered: Ordered) -> bool:
        effect, timing = ordered
        if version.credits(effect.by_act_id):
            return False
        if effect.outstanding or effect.state == "lapsed":
            return True
        newer = self._newer(version)
        came_later = any(other.credits(effect.by_act_id) for other in newer)
        if came_later or (newer and timing.earliest > version.page.last_seen):
            return True
        act = self._effects.lives.fate(effect.by_act_id).re_enacted
        return (
            act is not None
            and not version.credits(act.other)
            and any(
                other.by == act.other
                and (other.outstanding or any(v.credits(act.other) for v in newer))
                for other, _ in self.ordered
            )
        )

    def _holds(self, ordered: Ordered, day: str) -> bool:
        effect, timing = ordered
        if effect.state == "not_commenced" or (effect.state == "lapsed" and timing.latest == NEVER):
            return False
        fate = self._effects.lives.fate(effect.by_act_id)
        if effect.state == "lapsed" and fate.lapse and day >= (fate.lapse.not_before or EVER):
            if day < fate.lapse.since:
                raise NoFitError(effect.summary, may_have_lapsed(day))
            return False
        if effect.state == "re_enacted" and fate.re_enacted:
            theirs = (t for e, t in self.ordered if e.by == fate.re_enacted.other)
            if any(taken_over.latest <= day for taken_over in theirs):
                return False
        return not is_after(timing, day, effect.summary)
