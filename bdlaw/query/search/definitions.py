"""Where the statute book defines a term, and which defined terms a section uses."""

from collections import defaultdict
from typing import Any, NamedTuple

from bdlaw.model.act import Act, Definition, Scope, Section
from bdlaw.model.answers.caveats import Provenance
from bdlaw.model.answers.effect import Effect
from bdlaw.query.library import Library
from bdlaw.query.provisions.lookup import within_limit
from bdlaw.query.search.glossary import Glossary, Term, stems, term_of
from bdlaw.query.search.prominence import Prominence
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.store.derived.find_rows import term_key

_MOST_SIMILAR = 10


class DefinedTerm(Provenance):
    term: str  # as it is printed
    title: str
    key: str
    number: str | None  # the section's
    clause: str  # such as "(1)(b)"; empty where it has no label
    scope: Scope | None
    text: str
    language: str
    repealed: bool  # by the site's notice
    amending: bool
    translated: bool  # it defines the term's translation
    # What other laws have done to its section or its act, and `text` does not show.
    outstanding: list[Effect]


def define(library: Library, typed: str, act_id: int | None) -> list[DefinedTerm]:
    """Living law first. Within it, the term before its translations, and much cited acts first."""
    typed = within_limit(typed.encode(errors="ignore").decode())
    find_index = FindIndex(library.store.db)
    if not (words := term_of(typed)):
        return []
    forms = [typed, *(" ".join([*words[:-1], stem]) for stem in stems(words[-1])[1:])]
    own = next((key for key in map(term_key, forms) if find_index.definitions([key])), None)
    meanings = Glossary(find_index).meanings(words)
    in_english = words[0].isascii()
    others = [term for m in meanings for term in (m.bengali if in_english else m.english)[:2]]
    rows = find_index.definitions([own or "", *map(term_key, others)])
    prominence = Prominence(find_index, library.known_laws)
    rows.sort(
        key=lambda row: (
            library.effects.lives.standing(row["act_id"]).has_ended,
            row["scope"] == "amended_act",
            row["term_key"] != own,
            -prominence.of(row["act_id"]),
            row["scope"] != "act",
        )
    )
    return [
        _defined_term(library, row, translated=row["term_key"] != own)
        for row in rows
        if act_id in (None, row["act_id"])
    ]


def _defined_term(library: Library, row: Any, translated: bool) -> DefinedTerm:
    reading = library.require(row["act_id"])
    section = reading.act.section(row["key"])
    outstanding = reading.outstanding_on(section) if section else []
    return DefinedTerm(
        **{**row, "number": row["section_number"]} | dict(reading.provenance(section)),
        translated=translated,
        outstanding=_nearest_first(outstanding, row["clause"]),
    )


def _nearest_first(effects: list[Effect], clause: str) -> list[Effect]:
    """A repeal comes first, then the changes to the defining clause, then the section's others."""

    def is_elsewhere(effect: Effect) -> bool:
        changed = effect.clause or ""
        return not (changed.startswith(clause) or clause.startswith(changed))

    return sorted(effects, key=lambda e: (not e.bears_on_life, is_elsewhere(e), not e.clause))


def similar_terms(library: Library, typed: str) -> list[str]:
    """Defined terms that hold this one, such as "public servant" for "servant"."""
    key = term_key(typed.encode(errors="ignore").decode())
    return FindIndex(library.store.db).terms_holding(key, _MOST_SIMILAR) if key else []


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
            if other is section or _reaches(act, definition, other, section):
                defined[term_of(definition.term)].append(UsedTerm(definition, other))
    return dict(defined)


def _reaches(act: Act, definition: Definition, home: Section, section: Section) -> bool:
    """One that states no limit, as most in the Penal Code, is offered everywhere.

    In an explanation or a proviso, though, it is for its own section.
    """
    if definition.scope == "part":
        return home.part == section.part
    if definition.scope == "chapter":
        return (home.part, home.chapter) == (section.part, section.chapter)
    if definition.scope == "named_sections":
        named = (r for r in home.references if r.offset < definition.end)
        return any((r.act_id, r.section) == (act.act_id, section.key) for r in named)
    if definition.scope is None:
        asides = (c for c in home.all_clauses() if c.kind in ("explanation", "proviso"))
        return not any(aside.offset <= definition.offset < aside.end for aside in asides)
    return definition.scope == "act"


def _term_at_start(words: Term, defined: dict[Term, list[UsedTerm]]) -> Term | None:
    """The longest one. Its last word may have an ending."""
    for length in range(len(words), 0, -1):
        *first, last = words[:length]
        for stem in stems(last):
            if (*first, stem) in defined:
                return (*first, stem)
    return None
