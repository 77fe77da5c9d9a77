"""Decides which act a typed name means. It takes one and says why, or it refuses."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NoReturn

from bdlaw.inputs.names_file import LawNumber, law_number
from bdlaw.inputs.queue_text import acts_in
from bdlaw.model import urls
from bdlaw.model.errors import NotFoundError
from bdlaw.model.hints import crawl_command
from bdlaw.model.naming import law_name, law_with_id, not_here, with_the_index
from bdlaw.parsing.citations.laws import find_laws, series_named
from bdlaw.query.names import romanised
from bdlaw.query.names.known_laws import KnownLaw, KnownLaws, distinct
from bdlaw.text.message import Message, in_terminal, joined, quoted, say, verbatim
from bdlaw.text.titles import NameKey, name_key, without_year

MatchedBy = Literal["id", "number", "title", "name", "citations", "sound", "translation", "words"]
_HOW: dict[MatchedBy, Message] = {
    "citations": say(", as other acts cite it"),
    "sound": say(", by its sound"),
    "translation": say(", by translating its words"),
    "words": say(", whose title has those words"),
}
_YEAR_OF_CONSTITUTION = 1972  # people cite it so, though its page gives it no year
_MOST_CANDIDATES = 25
_MOST_OTHERS = 5
_YEAR_FIRST = re.compile(r"(?:the )?(\d{4}) (?:সনের |সালের )?(?!\d)(.+)", re.I)
_BRACKET_AFTER_YEAR = re.compile(r"(?P<name>.+)(?P<year>\d{4}),? ?\((?P<bracket>[^()]+)\)\W*")
_AS_AMENDED = re.compile(r",? \((?:(?:as )?amended|সংশোধিত|repealed)[^()]*\)$", re.I)
_LINKING_WORD = re.compile(r" (?:to|under|in) ", re.I)
_YEAR_LAST = re.compile(
    r"""
    (?: [ ]of | [ ,(]+ (?:enacted|passed) [ ]in )?
    [ ,(\[–—-]+ (\d{4}) [)\]]?
    (?: [ ]?ইং | [ ]of[ ]Bangladesh )? $
    """,
    re.X | re.I,
)


class UnknownLawError(NotFoundError):
    """A name opens no act. `laws` are those that it is, or may be."""

    def __init__(
        self,
        message: Message,
        reason: Literal["absent", "ambiguous", "contradicted", "unknown"],
        laws: list[KnownLaw],
    ) -> None:
        super().__init__(message)
        self.reason, self.laws = reason, laws


@dataclass
class Naming:
    act_id: int
    law: KnownLaw
    matched_by: MatchedBy
    others: list[KnownLaw] = field(default_factory=list)  # what else the name fits
    note: Message | None = None


def described(law: KnownLaw) -> Message:
    if law.act_id is None:
        title, number = verbatim(law.title), law.number.describe()
        return say("{law} ({number}, not in the corpus)", law=title, number=number)
    if not law.repealed:
        return law_with_id(law.title, law.act_id)
    name, ended = law_name(law.title, law.act_id), law.standing().in_a_word
    return say("{law} (act {id}, {standing})", law=name, id=law.act_id, standing=ended)


def _with_list(lead: Message, laws: list[KnownLaw]) -> Message:
    lines = [lead]
    for law in laws[:_MOST_CANDIDATES]:
        mark = f" [{law.standing().in_a_word}]" if law.act_id and law.repealed else ""
        name = f"{law.title}{mark}" if law.act_id else described(law)
        lines.append(in_terminal(f"{law.act_id or '':>6}  {name}", described(law)))
    return joined([*lines, "   ..." if len(laws) > _MOST_CANDIDATES else None], "\n")


def name_and_year(typed: str) -> tuple[str, int | None]:
    if first := _YEAR_FIRST.fullmatch(typed):
        return first[2], int(first[1])
    # "Labour Act, 2006 (Amendment)" is not the Labour Act.
    if (late := _BRACKET_AFTER_YEAR.fullmatch(typed)) and not series_named(late["bracket"]):
        name, _, kind = late["name"].rstrip(" ,").rpartition(" ")
        return f"{name} ({late['bracket']}) {kind}", int(late["year"])
    return without_year(_YEAR_LAST.sub(r", \1", typed))


def name_act(known: KnownLaws, typed: str) -> Naming:
    """By id, URL, number, title or any other name. Raises `UnknownLawError`."""
    if (ids := acts_in(typed, urls.OFFICIAL_ORIGIN)) and len(ids) == 1:
        return _by_id(known, ids[0])
    titled = known.catalogue.titled(typed)
    if len(titled) == 1 and without_year(typed)[1]:
        return Naming(titled[0], known.of_act(titled[0]), "title")
    name, number = _name_and_number(typed)
    if number:
        return _by_number(known, typed, name, number)
    return _by_name(known, name)


def _by_id(known: KnownLaws, act_id: int) -> Naming:
    if act_id not in known.catalogue.acts:
        message = in_terminal(
            f"Act {act_id} is not in the corpus: it has no capture, was taken off the queue,"
            " or was passed over by a sync."
            f" `{crawl_command(f'-a acts={act_id}')}` brings it in.",
            not_here(act_id),
        )
        raise UnknownLawError(message, "absent", [])
    return Naming(act_id, known.of_act(act_id), "id")


def _name_and_number(typed: str) -> tuple[str, LawNumber | None]:
    """ "Evidence Act, 1872 (I of 1872)" has both, and "Act I of 1872" no name."""
    typed = _AS_AMENDED.sub("", typed)
    for start in re.finditer(r"^|[ (\[]+", typed):
        if number := law_number(typed[start.end() :].rstrip(" )].")):
            return typed[: start.start()].rstrip(" ,"), number
    for mention in find_laws(typed):
        if (law := mention.law) and law.number:
            name = typed[: law.title_end] if law.words else ""
            name = f"{name}, {law.title_year}" if law.title_year else name
            if law.words or (mention.start, mention.end) == (0, len(typed)):
                return name, LawNumber(law.kind, law.number, law.year, law.series)
    return typed, None


def _by_number(known: KnownLaws, typed: str, name: str, number: LawNumber) -> Naming:
    numbered = known.numbered(number)
    if name:
        title, year = name_and_year(name)
        key = name_key(title)
        named = known.called(key) or known.cited_as(key) + _loosely_called(known, name, key)
        identities = {law.identity for law in _of_year(named, year)}
        agreeing = [law for law in numbered if law.identity in identities]
        if not agreeing and (numbered or identities):
            both = distinct(_of_year(named, year) + numbered)
            message = say(
                "The name and the number in {typed} are not those of one act here:",
                typed=quoted(typed),
            )
            raise UnknownLawError(_with_list(message, both), "contradicted", both)
        numbered = agreeing
    if not numbered:
        # The site has ordinances whose number line says "Act".
        raise _unknown(typed, known.numbered(number._replace(kind=None, series=None)))
    fitting = numbered
    if number.kind:  # a province's act is cited as such
        fitting = [law for law in numbered if law.number.series == number.series] or numbered
    if len(fitting) > 1:
        _ask(typed, fitting)
    is_plain = bool(name) or fitting[0].number.series == number.series
    return _take(typed, fitting[0], "number", numbered, is_plain)


def _loosely_called(known: KnownLaws, name: str, key: NameKey) -> list[KnownLaw]:
    """Good enough where a number bears it out."""
    in_part = [law for _, law in known.holding(key)]
    spoken = known.sounding_like(key) + known.translating(name_and_year(name)[0])
    return in_part + spoken + known.near(key)


def _by_name(known: KnownLaws, typed: str) -> Naming:
    name, year = name_and_year(typed)
    key = name_key(name)
    if not key.words:
        raise _unknown(typed, [])
    ways: dict[object, MatchedBy] = {}
    namesakes = _noting(ways, known.called(key), "name")
    if not namesakes and _only_mentions_a_law(known, name):
        return _by_words(known, typed, key, year)
    may_be_english = not romanised.is_surely_bengali(name)
    # A repealed law may have a successor whose title is in the other language.
    if all(law.repealed for law in _fitting(namesakes, key, year)) and (key.kind or year):
        if not (year and _fitting(namesakes, key, year)):
            namesakes += _noting(ways, known.cited_as(key), "citations")
            namesakes += _noting(ways, known.sounding_like(key, may_be_english), "sound")
            namesakes += _noting(ways, known.translating(name), "translation")
    elif not namesakes and len(key.letters) > 8:
        namesakes += _noting(ways, known.sounding_like(key, may_be_english), "sound")
    namesakes = distinct(namesakes)
    if fitting := _fitting(namesakes, key, year):
        law = _law_in_use(typed, fitting, year)
        way = ways[law.identity]
        if way == "name" and name_key(without_year(law.title)[0]).letters == key.letters:
            way = "title"
        is_plain = way in ("title", "name") and key.kind in (None, law.number.kind)
        if year is None and (law.repealed or _differs_by_plural(key, law)):
            is_plain = False
        return _take(typed, law, way, fitting if year else namesakes, is_plain)
    if namesakes:
        namesakes.sort(key=lambda law: abs((law.year or 0) - (year or date.max.year)))
        namesakes = namesakes[:_MOST_OTHERS]
        message = joined([_not_called(typed), say("That name is of another year or kind:")])
        raise UnknownLawError(_with_list(message, namesakes), "contradicted", namesakes)
    return _by_words(known, typed, key, year)


def _differs_by_plural(key: NameKey, law: KnownLaw) -> bool:
    """A "Security Act" may be another law than the Securities Act."""
    title = name_key(without_year(law.title)[0])
    return key.letters == title.letters and key.spoken.count("s") != title.spoken.count("s")


def _only_mentions_a_law(known: KnownLaws, name: str) -> bool:
    """As "preamble to the NI Act" does. Such words must not pass for another law by their sound."""
    return any(known.called(name_key(name[link.end() :])) for link in _LINKING_WORD.finditer(name))


def _noting(ways: dict[object, MatchedBy], laws: list[KnownLaw], way: MatchedBy) -> list[KnownLaw]:
    for law in laws:
        ways.setdefault(law.identity, way)
    return laws


def _of_year(laws: list[KnownLaw], year: int | None) -> list[KnownLaw]:
    """A law passed in January may bear the year before in its title."""
    if year is None:
        return laws
    by_title = [law for law in laws if _cited_year(law) == year]
    return by_title or [law for law in laws if law.number.year == year]


def _cited_year(law: KnownLaw) -> int | None:
    return _YEAR_OF_CONSTITUTION if law.number.kind == "constitution" else law.year


def _fitting(laws: list[KnownLaw], key: NameKey, year: int | None) -> list[KnownLaw]:
    """People call a well-known ordinance an act. Elsewhere the two are different laws."""
    laws = _of_year(laws, year)
    of_kind = [
        law
        for law in laws
        if key.kind in (None, law.number.kind, name_key(without_year(law.title)[0]).kind)
    ]
    well_known = [law for law in laws if law.listed and key.kind == "act"]
    if year is None and len(key.words) == 1:  # one word is too little to be inexact with
        well_known = [law for law in well_known if law.number.kind != "order"]
        of_kind = [law for law in of_kind if law.listed or not _differs_by_plural(key, law)]
    if year is None and not any(law.act_id or law.listed for law in of_kind):
        return well_known or of_kind
    return of_kind or well_known


def _law_in_use(typed: str, fitting: list[KnownLaw], year: int | None) -> KnownLaw:
    fitting = [law for law in fitting if law.is_own] or fitting
    captured = [law for law in fitting if law.act_id]
    if year:
        chosen = captured or fitting[:1]
    elif any(law.listed for law in fitting):
        # What is only cited may be a misprint, and does not outrank what a names file lists.
        sure = [law for law in fitting if law.act_id or law.listed]
        chosen = _latest(sure)
    else:
        chosen = [law for law in captured if not law.repealed] or _latest(fitting)
    if len(chosen) > 1:
        _ask(typed, fitting)
    return chosen[0]


def _latest(laws: list[KnownLaw]) -> list[KnownLaw]:
    year = max(law.year or 0 for law in laws)
    return [law for law in laws if (law.year or 0) == year]


def _by_words(known: KnownLaws, typed: str, key: NameKey, year: int | None) -> Naming:
    """Part of a title. "Companies Act" is a whole name, and not a part of a longer one."""
    holding = known.holding(key)
    laws = _fitting([law for _, law in holding], key, year)
    if len(laws) > 1:
        _ask(typed, laws)
    for title, law in holding:
        left_out = [word for word in title.words if word not in key.words]
        is_most = len(left_out) < len(key.words)
        hides_amendment = any(
            word.startswith(("amend", "repeal", "সংসোধ", "রহিত")) for word in left_out
        )
        if [law] == laws and not hides_amendment and (is_most or not key.kind):
            return _take(typed, law, "words", [], is_plain=False)
    raise _unknown(typed, distinct(laws + known.near(key)))


def _not_called(typed: str) -> Message:
    return say("No captured act is called {typed}.", typed=quoted(typed))


def _unknown(typed: str, near: list[KnownLaw]) -> UnknownLawError:
    hint = _with_list(say("Did you mean:"), near) if near else None
    return UnknownLawError(joined([_not_called(typed), hint]), "unknown", near)


def _ask(typed: str, laws: list[KnownLaw]) -> NoReturn:
    doubt = say("{typed} could be {number} acts.", typed=quoted(typed), number=len(laws))
    choice = _with_list(in_terminal("Use an id:", say("Choose one:")), laws)
    raise UnknownLawError(joined([doubt, choice]), "ambiguous", laws)


def _take(
    typed: str, law: KnownLaw, way: MatchedBy, fits: list[KnownLaw], is_plain: bool
) -> Naming:
    others = [other for other in fits if other.identity != law.identity]
    others.sort(key=lambda other: -(other.year or 0))
    if law.act_id is None:
        raise UnknownLawError(_absence(typed, law, way, others), "absent", [law, *others])
    others = [other for other in others if other.act_id or other.listed][:_MOST_OTHERS]
    if is_plain and not others:
        return Naming(law.act_id, law, way)
    how = _HOW.get(way, "")
    told = [say("Took {typed} for {law}{how}.", typed=quoted(typed), law=described(law), how=how)]
    if law.repealed:
        told.append(_repeal(law))
    if others:
        told.append(say("It also fits {laws}.", laws=joined(map(described, others), "; ")))
    return Naming(law.act_id, law, way, others, joined(told))


def _absence(typed: str, law: KnownLaw, way: MatchedBy, others: list[KnownLaw]) -> Message:
    named = {"typed": quoted(typed), "law": verbatim(law.title), "number": law.number.describe()}
    told = say("{typed} is {law} ({number}), which is not in the corpus.", **named)
    if way in ("sound", "translation"):
        told = say(
            "{typed} seems{how}, to be {law} ({number}), which is not in the corpus.",
            how=_HOW[way],
            **named,
        )
    told = with_the_index(told)
    if captured := [other for other in others if other.act_id]:
        return joined([told, _with_list(say("The corpus has only these of that name:"), captured)])
    return told


def _repeal(law: KnownLaw) -> Message:
    standing = law.standing()
    is_absent = bool(standing.successors) and standing.successors[-1].act_id is None
    return joined([standing.describe(), say("That law is not in the corpus.") if is_absent else ""])
