"""Indian law that is given for ours, and what stands for it here. The facts are in a data file."""

import re
from dataclasses import dataclass, field
from functools import cache

from bdlaw.model.errors import InputError
from bdlaw.query.check.answers import CheckedCitation, Meant
from bdlaw.query.library import Library
from bdlaw.query.names.choosing import name_and_year
from bdlaw.query.names.citation import resolve
from bdlaw.query.provisions.lookup import find_provision, spellings_of
from bdlaw.query.search.glossary import data_lines
from bdlaw.text.folding import LETTER, fold
from bdlaw.text.message import quoted, say
from bdlaw.text.titles import name_key


@dataclass
class _Provision:
    ours: str
    subject: re.Pattern[str] | None


@dataclass
class IndianLaw:
    names: list[str]
    ours: str
    has_same_numbers: bool
    provisions: dict[str, _Provision] = field(default_factory=dict)

    @property
    def shares_its_name(self) -> bool:
        """Only then can its numbers pass for ours."""
        return any(self.ours in name for name in self.names)

    def is_called(self, typed: str) -> bool:
        name, year = name_and_year(typed)
        return any(
            name_key(own).letters == name_key(name).letters and own_year in (None, year)
            for own, own_year in map(name_and_year, self.names)
        )

    def provision(self, typed: str | None) -> _Provision | None:
        numbers = spellings_of(re.sub(r"\(\d.*|[()]", "", typed or ""))
        numbers += spellings_of((typed or "").partition("(")[0])
        return next(filter(None, (self.provisions.get(n.upper()) for n in numbers)), None)


@cache
def indian_laws() -> list[IndianLaw]:
    laws: list[IndianLaw] = []
    for line in data_lines("indian_law.txt"):
        first, ours, *rest = (cell.strip() for cell in fold(line).split("|"))
        if first.startswith("="):
            laws.append(IndianLaw(first.lstrip("= ").split(", "), ours, bool(rest)))
            continue
        words = "|".join(map(re.escape, rest[0].split(", "))) if rest else None
        subject = re.compile(f"(?<![{LETTER}])(?:{words})", re.I) if words else None
        here = f"{laws[-1].ours} {ours}" if ours[0].isdecimal() else ours
        laws[-1].provisions[first] = _Provision(here, subject)
    return laws


class IndianLawChecker:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._here = cache(self._look_up)

    def _look_up(self, typed: str) -> Meant | None:
        try:
            citation = resolve(self._library, typed)
            act = self._library.require(citation.act_id).act
            if citation.provisions:
                return Meant.of(act, find_provision(act, citation.provisions[0])[0])
        except InputError:
            return None
        return Meant(act_id=act.act_id, key=None, citation=act.title, heading=None)

    def explain_name(self, result: CheckedCitation, name: str) -> bool:
        """For a law that the corpus lacks. False if it is not one of India's."""
        law = next((law for law in indian_laws() if law.is_called(name)), None)
        if law is None:
            return False
        number = (result.provision or "").partition("(")[0]
        ours = f"{law.ours} {number}" if law.has_same_numbers and number else law.ours
        provision = law.provision(result.provision)
        result.notes.append(say("{law} is another country's law: it is India's.", law=quoted(name)))
        self._point(result, provision.ours if provision else ours)
        return True

    def check_number(
        self, result: CheckedCitation, words_around: str, cited_nearby: set[tuple[int, str | None]]
    ) -> bool:
        """For a provision of our law, whose number and subject may be those of India's."""
        for law in indian_laws():
            provision = law.provision(result.provision)
            if provision is None or not law.shares_its_name:
                continue
            ours, here = self._here(law.ours), self._here(provision.ours)
            if ours is None or not self._is_one_law(ours.act_id, result.act_id):
                continue
            if here and any(
                self._is_one_law(here.act_id, a) and k == here.key for a, k in cited_nearby
            ):
                continue  # the text knows the difference
            has_its_subject = provision.subject and provision.subject.search(fold(words_around))
            if has_its_subject or result.key is None:
                why = say(
                    "{number} is the number in India's law, the {law}.",
                    number=result.provision,
                    law=law.names[0],
                )
                result.lower_to("doubtful", why)
                self._point(result, provision.ours)
                return True
        return False

    def _is_one_law(self, act_id: int, other_id: int | None) -> bool:
        """The Constitution is two acts of the site. An article with no law is taken to be of it."""
        constitutions = self._library.catalogue.numbered("constitution", None, None)
        return act_id == other_id or (
            act_id in constitutions and other_id in (*constitutions, None)
        )

    def _point(self, result: CheckedCitation, typed: str) -> None:
        here = self._here(typed)
        result.meant += [here] if here else []
        result.notes.append(
            say("In Bangladesh, see {law}.", law=here.describe() if here else typed)
        )
