"""The terms in a section that other sections of its act define."""

from collections import defaultdict
from typing import NamedTuple

from bdlaw.model.act import Act, Definition, Section
from bdlaw.query.glossary import Term, stems, term_of


class UsedTerm(NamedTuple):
    definition: Definition
    section: Section  # the one that defines it

    @property
    def text(self) -> str:
        return self.section.text[self.definition.offset : self.definition.end]


def terms_used(act: Act, section: Section) -> list[UsedTerm]:
    """In the order of their first use. "Public servant" is no use of "public"."""
    defined = _definitions_that_reach(act, section)
    longest = max(map(len, defined), default=0)
    words = term_of(section.text)
    found: list[Term] = []
    place = 0
    while place < len(words):
        term = _term_at_start(words[place : place + longest], defined)
        if term:
            found.append(term)
        place += len(term) if term else 1
    own = {term_of(definition.term) for definition in section.definitions}
    return [used for term in dict.fromkeys(found) if term not in own for used in defined[term]]


def _definitions_that_reach(act: Act, section: Section) -> dict[Term, list[UsedTerm]]:
    defined = defaultdict(list)
    for other in act.sections:
        for definition in other.definitions:
            if other is section or _reaches(definition, other, section):
                defined[term_of(definition.term)].append(UsedTerm(definition, other))
    return dict(defined)


def _reaches(definition: Definition, home: Section, section: Section) -> bool:
    """A definition that states no limit, as most in the Penal Code, is offered everywhere."""
    if definition.scope == "part":
        return home.part == section.part
    if definition.scope == "chapter":
        return (home.part, home.chapter) == (section.part, section.chapter)
    return definition.scope in ("act", None)


def _term_at_start(words: Term, defined: dict[Term, list[UsedTerm]]) -> Term | None:
    """The longest one. Its last word may have an ending."""
    for length in range(len(words), 0, -1):
        *first, last = words[:length]
        for stem in stems(last):
            if (*first, stem) in defined:
                return (*first, stem)
    return None
