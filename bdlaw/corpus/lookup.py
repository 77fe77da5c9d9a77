"""Finds the act, the section and the clause that someone has typed."""

import difflib
import re

from bdlaw.corpus.catalogue import Catalogue, split_title, title_words
from bdlaw.corpus.hints import command, crawl_command
from bdlaw.model import limits, urls
from bdlaw.model.act import Act, Clause, Section
from bdlaw.model.errors import InputError
from bdlaw.model.numbers import SectionIndex, integer, slug
from bdlaw.model.text import ascii_digits, one_line
from bdlaw.parsing.laws import find_laws
from bdlaw.parsing.queue_text import acts_in

_BARE_CITATION = re.compile(r"(?:no\.? ?)?([IVXLC]+|\d{1,3}) ?(?:of|/) ?(\d{4})", re.I)
_SECTION_WORD = re.compile(r"(?:sections?|sec\.?|ss?\.|articles?|art\.?|§|ধারা|অনুচ্ছেদ) ?", re.I)
_MOST_CANDIDATES = 25


def _within_limit(typed: str) -> str:
    if len(typed) > limits.QUERY_CHARACTERS:
        raise InputError(f"That is over the limit of {limits.QUERY_CHARACTERS} characters.")
    return one_line(typed)


def find_act(catalogue: Catalogue, typed: str) -> int:
    """By id, URL, citation or title. An error lists the candidates if there are several."""
    typed = _within_limit(typed)
    if (ids := acts_in(typed, urls.OFFICIAL_ORIGIN)) and len(ids) == 1:
        if ids[0] not in catalogue.acts:
            raise InputError(
                f"Act {ids[0]} is not in the corpus: it has no capture, or was taken off the queue."
                f" `{crawl_command(f'-a acts={ids[0]}')}` brings it in."
            )
        return ids[0]
    found = _by_citation(catalogue, typed) or _by_title(catalogue, typed)
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(
            f"{typed!r} could be {len(found)} acts. Use an id:\n{_list(catalogue, found)}"
        )
    names = {" ".join(words): act_id for act_id, words in catalogue.words.items()}
    close = [
        names[name] for name in difflib.get_close_matches(" ".join(split_title(typed)[0]), names)
    ]
    hint = f" Did you mean:\n{_list(catalogue, close)}" if close else ""
    raise InputError(f"No captured act is called {typed!r}.{hint}")


def _list(catalogue: Catalogue, act_ids: list[int]) -> str:
    lines = [f"{i:>6}  {catalogue.acts[i].title}" for i in act_ids[:_MOST_CANDIDATES]]
    return "\n".join(lines + ["   ..."] * (len(act_ids) > _MOST_CANDIDATES))


def _by_citation(catalogue: Catalogue, typed: str) -> list[int]:
    kind = None
    if bare := _BARE_CITATION.fullmatch(typed):
        number, year = integer(bare[1]), int(bare[2])
    elif (laws := [m.law for m in find_laws(typed) if m.law]) and laws[0].number:
        if match := catalogue.find(laws[0]):
            return [match.act_id]
        kind, number, year = laws[0].kind, laws[0].number, laws[0].year or 0
    else:
        return []
    acts = catalogue.acts.values()
    return [
        a.act_id for a in acts if (a.number, a.year) == (number, year) and kind in (None, a.kind)
    ]


def _by_title(catalogue: Catalogue, typed: str) -> list[int]:
    words, year = split_title(typed)
    if not words:
        return []
    among = [
        i for i, act in catalogue.acts.items() if year in (None, catalogue.title_year[i], act.year)
    ]
    if exact := [i for i in among if "".join(catalogue.words[i]) == "".join(words)]:
        return exact
    return [i for i in among if set(words) <= set(title_words(catalogue.acts[i].title))]


def find_provision(act: Act, typed: str) -> tuple[Section, list[Clause]]:
    """The section of `54`, `২৬` or `54(1)(b)`, and the clauses that lead down to the one meant."""
    typed = _SECTION_WORD.sub("", _within_limit(typed), count=1)
    number, _, rest = typed.partition("(")
    number = number.strip(" .।৷")
    key = ascii_digits(number).lower()
    section = next((s for s in act.sections if s.key.lower() == key), None)
    if section is None and re.fullmatch(r"\d+[- ]?[^\W\d]*|[\d\W]+", number):
        section = act.section(
            SectionIndex((s.key, s.number) for s in act.sections).find(number) or ""
        )
    if section is None:
        raise InputError(
            f"{act.title} has no {act.section_term} {number!r}."
            f" `{command('show')} {act.act_id}` lists its contents."
        )
    path: list[Clause] = []
    for label in filter(str.strip, re.split(r"[()]", rest)):
        path += _descend(path[-1].children if path else section.clauses, label, section)
    return section, path


def _descend(clauses: list[Clause], label: str, section: Section) -> list[Clause]:
    """The way to the shallowest clause with a label, since citations skip provisos and the like."""
    level = [[clause] for clause in clauses]
    while level:
        found = [way for way in level if slug(way[-1].label) == slug(label)]
        found = [way for way in found if way[-1].label.strip("() ") == label.strip()] or found
        if len(found) == 1:
            return found[0]
        if found:
            ways = "; ".join(" ".join(clause.label for clause in way) for way in found[:10])
            raise InputError(f"Section {section.key} has {len(found)} clauses ({label}): {ways}")
        level = [[*way, child] for way in level for child in way[-1].children]
    there = " ".join(clause.label for clause in clauses[:40]) or "none"
    raise InputError(f"Section {section.key} has no clause ({label}) there. It has: {there}")
