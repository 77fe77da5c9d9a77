"""Which law an amending or repealing provision is about."""

import re

from bdlaw.model.act import Act, Section
from bdlaw.parsing.wording.laws import Mention, find_laws
from bdlaw.parsing.wording.references import with_links

SAID_LAW = re.compile(
    r"(?:উক্ত|[Ss]aid|same) ?(?:আইন|অাইন|অধ্যাদেশ|আদেশ|Act|Ord|Code|Regulation)", re.I
)


def laws_named(section: Section, outside: str) -> list[Mention]:
    """The laws that a section names in its own voice. `outside` has its quotations hidden."""
    links = [
        reference
        for reference in section.references
        if reference.via == "link" and outside[reference.offset] == section.text[reference.offset]
    ]
    return with_links(find_laws(outside), links)


class AmendedLaws:
    """Follows an act from section to section, since most say only "the said Act"."""

    def __init__(self, act: Act) -> None:
        self._act = act
        self._by_number: dict[tuple[int | None, int | None], Mention] = {}
        self._last: Mention | None = None

    def take(self, mention: Mention) -> None:
        self._last = mention
        if mention.law and mention.law.number:
            self._by_number.setdefault((mention.law.number, mention.law.year), mention)

    def implied(self, section: Section, opening: str) -> Mention | None:
        """The law of a section that does not name one in full. Its heading may have the number."""
        said = self._last if SAID_LAW.search(opening) else None
        headed = next(iter(find_laws(section.heading or "")), None)
        if headed is None or headed.law is None or not headed.law.number:
            return said or headed
        number, year = headed.law.number, headed.law.year
        if known := self._by_number.get((number, year)):
            return known
        if said and said.law:
            # A heading that differs in just its number, or just its year, is mistyped.
            same_year = year == (said.law.year or said.law.title_year)
            if same_year or number == said.law.number:
                return said
        return headed

    def is_own(self, mention: Mention) -> bool:
        act, law = self._act, mention.law
        if law and law.number:
            return (law.kind, law.number, law.year) == (act.kind, act.number, act.year)
        return mention.act_id == act.act_id
