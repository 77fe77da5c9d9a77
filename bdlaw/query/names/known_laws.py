"""The laws that a name may stand for: by title, by the names files, as cited, or as spoken."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, cached_property, partial
from pathlib import Path

from bdlaw.inputs.names_file import LawNumber, NamedLaw, read_names
from bdlaw.inputs.text_files import read_text_file
from bdlaw.model import limits
from bdlaw.model.answers.life import Standing
from bdlaw.model.passage import Law
from bdlaw.query.effects.network import Effects
from bdlaw.query.names import romanised
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.query.names.other_language import unofficial_title
from bdlaw.query.search.glossary import data_lines, listed_meanings, term_of
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.text.folding import bengali_digits
from bdlaw.text.titles import NameKey, kind_named, name_key, plain_word, without_year

NAMES_FILE = "names.txt"
_SOUNDS_ALIKE = 0.6
_NEAR = 0.8
# The first four letters of a word that tells laws apart, which "Act" and "Bangladesh" do not.
_TELLING_WORD = re.compile(r"\b(?!act|ordi|orde|bang|code)[a-z]{4}")


@dataclass(frozen=True)
class KnownLaw:
    """A law of the corpus; or, without an `act_id`, one that is only known of."""

    act_id: int | None
    title: str
    year: int | None  # of its title
    number: LawNumber
    standing: Callable[[], Standing] = field(default=Standing, compare=False)  # slow to tell
    listed: bool = field(default=False, compare=False)  # in a names file
    is_own: bool = field(default=False, compare=False)  # in the user's
    schedules: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def repealed(self) -> bool:
        """By the site's notice or by another act's text; or it has lapsed."""
        return self.standing().has_ended

    @property
    def identity(self) -> object:
        return self.act_id or self.number._replace(series=None)


@cache
def built_in_names() -> list[NamedLaw]:
    return read_names("\n".join(data_lines("names.txt")), "names.txt")


def own_names(folder: Path) -> list[NamedLaw]:
    file = folder / NAMES_FILE
    if not file.exists():
        return []
    return read_names(read_text_file(file, limits.NAMES_FILE_BYTES), str(file))


class KnownLaws:
    def __init__(
        self, catalogue: Catalogue, effects: Effects, find_index: FindIndex, own: list[NamedLaw]
    ) -> None:
        self.catalogue, self.effects = catalogue, effects
        self._find_index, self._own = find_index, own

    def of_act(self, act_id: int) -> KnownLaw:
        return self._listed_acts.get(act_id) or self._unlisted(act_id)

    def is_listed(self, act_id: int) -> bool:
        return act_id in self._listed_acts

    def _unlisted(self, act_id: int) -> KnownLaw:
        act = self.catalogue.acts[act_id]
        return KnownLaw(
            act_id=act_id,
            title=act.title,
            year=self.catalogue.keys[act_id].year or act.year,
            number=LawNumber(act.kind, act.number, act.year, act.series),
            standing=partial(self.effects.lives.standing, act_id),
        )

    @cached_property
    def _listed_acts(self) -> dict[int, KnownLaw]:
        return {law.act_id: law for _, law in reversed(self._listed) if law.act_id}

    @cached_property
    def _listed(self) -> list[tuple[NamedLaw, KnownLaw]]:
        built_in = [(entry, self._law_of(entry, is_own=False)) for entry in built_in_names()]
        return built_in + [(entry, self._law_of(entry, is_own=True)) for entry in self._own]

    def _law_of(self, entry: NamedLaw, is_own: bool) -> KnownLaw:
        name, year = without_year(entry.names[0])
        year = year or entry.number.year
        acts = self._acts_numbered(entry.number)
        if len(acts) > 1:
            acts = [i for i in acts if self.catalogue.acts[i].series == entry.number.series] or acts
        if not is_own:
            acts = [act_id for act_id in acts if self._may_be_called(act_id, entry.names)]
        if not acts:  # the site may have misprinted its number
            acts = self.catalogue.titled(f"{name}, {year}")
        if len(acts) == 1:
            law = self._unlisted(acts[0])
        else:
            law = KnownLaw(None, _title(name, year), year, entry.number)
        return replace(law, listed=True, is_own=is_own, schedules=entry.schedules)

    def _may_be_called(self, act_id: int, names: list[str]) -> bool:
        """A province's act may have the number of a central one, and say so nowhere."""
        title = self.catalogue.acts[act_id].title
        if not title[-1].isascii() or self.catalogue.acts[act_id].kind == "constitution":
            return True
        words = _TELLING_WORD.findall(" ".join(names).lower())
        return any(word in title.lower() for word in words)

    def _acts_numbered(self, number: LawNumber) -> list[int]:
        acts = self.catalogue.acts
        if number.language:
            constitutions = self.catalogue.numbered("constitution", None, None)
            return [act_id for act_id in constitutions if acts[act_id].language == number.language]
        kinds = [number.kind] if number.kind else ["act", "ordinance", "order", "regulation"]
        found = [i for k in kinds for i in self.catalogue.numbered(k, number.number, number.year)]
        return [act_id for act_id in found if number.series in (None, acts[act_id].series)]

    def numbered(self, number: LawNumber) -> list[KnownLaw]:
        absent = [
            law
            for _, law in self._listed
            if law.act_id is None
            and (law.number.number, law.number.year) == (number.number, number.year)
            and number.kind in (None, law.number.kind)
            and number.series in (None, law.number.series)
        ]
        return distinct([*map(self.of_act, self._acts_numbered(number)), *absent])

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[NameKey, KnownLaw]]]:
        """Listed names and titles, by their letters."""
        listed = [(name, law) for entry, law in reversed(self._listed) for name in entry.names]
        titled = [(act.title, self.of_act(act.act_id)) for act in self.catalogue.acts.values()]
        names = defaultdict(list)
        for name, law in (*listed, *titled):
            key = name_key(without_year(name)[0])
            names[key.letters].append((key, law))
        return dict(names)

    def _entries(self, key: NameKey) -> list[tuple[NameKey, KnownLaw]]:
        return self._by_name.get(key.letters, [])

    def _in_script(self, is_latin: bool) -> dict[str, list[tuple[NameKey, KnownLaw]]]:
        return {
            letters: entries
            for letters, entries in self._by_name.items()
            if letters[:1].isascii() == is_latin
        }

    def called(self, key: NameKey) -> list[KnownLaw]:
        """By title or listed name, whatever their kind and year."""
        return distinct([law for _, law in self._entries(key)])

    def has_of_its_kind(self, key: NameKey) -> bool:
        """There is a Police Act, and there are no Police Regulations among the acts."""
        return any(known.kind == key.kind for known, _ in self._entries(key))

    def is_whole_name(self, key: NameKey) -> bool:
        """Whether it needs no "Act" after it, as "CrPC" and "দণ্ডবিধি" do not."""
        return any(known.kind is None for known, _ in self._entries(key))

    def ends_a_name(self, word: str) -> bool:
        """Whether a name that needs no "Act" may end in this word. A quick first test."""
        return plain_word(word)[-4:] in self._last_letters or len(word) == 1

    @cached_property
    def _last_letters(self) -> set[str]:
        names = (without_year(name)[0] for entry, _ in self._listed for name in entry.names)
        keys = (name_key(name) for name in names if not kind_named(name.rpartition(" ")[2]))
        return {key.letters[-n:] for key in keys for n in (2, 3, 4)}

    def cited_as(self, key: NameKey) -> list[KnownLaw]:
        """As acts of the corpus cite them. A number that belies its title is a misprint."""
        laws = []
        for name, title_year, kind, series, number, year in self._find_index.mentions(key.letters):
            cited = Law(name, title_year, kind=kind, series=series, number=number, year=year)
            numbered = self.catalogue.numbered(kind, number, year)
            if match := self.catalogue.find(cited):
                laws.append(self.of_act(match.act_id))
            elif not numbered and title_year and abs(title_year - (year or 0)) <= 1:
                title = _title(name, title_year)
                laws.append(
                    KnownLaw(None, title, title_year, LawNumber(kind, number, year, series))
                )
        return distinct(laws)

    @cached_property
    def _by_consonants(self) -> dict[str, list[tuple[NameKey, KnownLaw]]]:
        names: dict[str, list[tuple[NameKey, KnownLaw]]] = defaultdict(list)
        for letters, entries in self._in_script(is_latin=False).items():
            names[romanised.consonants(letters)] += entries
        return dict(names)

    def sounding_like(self, key: NameKey, may_be_english: bool = False) -> list[KnownLaw]:
        """Bengali names, by a romanised or an otherwise spelt one."""
        alike = [
            (romanised.likeness(key.spoken, known.letters), law)
            for known, law in self._by_consonants.get(romanised.consonants(key.spoken), [])
            if not may_be_english or romanised.is_beyond_chance(key.spoken, known.letters)
        ]
        best = max([_SOUNDS_ALIKE, *(likeness - 0.1 for likeness, _ in alike)])
        return distinct([law for likeness, law in alike if likeness >= best])

    def translating(self, name: str) -> list[KnownLaw]:
        """Titles in the other language, each of whose words is one of the name's in translation."""
        words = [word for word in term_of(name) if name_key(f"x {word}").words != ("x",)]
        in_english = all(map(str.isascii, words))
        meanings = []
        for word in words:
            listed = (m.bengali if in_english else m.english for m in listed_meanings((word,)))
            meanings.append({plain_word(term) for terms in listed for term in terms})
        sounds = [romanised.consonants(plain_word(word)) for word in words]

        def translates(at: int, other: str) -> bool:
            if other in meanings[at]:
                return True
            if len(sounds[at]) <= 2 or sounds[at] != romanised.consonants(other):
                return False
            # A borrowed word. Alone, it has no other word to bear it out.
            return len(words) > 1 or romanised.is_beyond_chance(plain_word(words[at]), other)

        places = range(len(words))
        return distinct(
            self._by_unofficial_name.get(name_key(name).letters, [])
            + [
                law
                for entries in self._in_script(not in_english).values()
                for key, law in entries
                if len(key.words) == len(words)
                and key == name_key(without_year(law.title)[0])  # its title, and no other name
                and all(any(translates(at, other) for at in places) for other in key.words)
                and all(any(translates(at, other) for other in key.words) for at in places)
            ]
        )

    @cached_property
    def _by_unofficial_name(self) -> dict[str, list[KnownLaw]]:
        laws = defaultdict(list)
        for act in self.catalogue.acts.values():
            if name := unofficial_title(act.title):
                laws[name_key(without_year(name)[0]).letters].append(self.of_act(act.act_id))
        return dict(laws)

    def holding(self, key: NameKey) -> list[tuple[NameKey, KnownLaw]]:
        """Acts whose titles have all of these words, each with its title's key."""
        titles = (
            (name_key(without_year(act.title)[0]), i) for i, act in self.catalogue.acts.items()
        )
        return [(title, self.of_act(i)) for title, i in titles if {*key.words} <= {*title.words}]

    def near(self, key: NameKey) -> list[KnownLaw]:
        """Those whose name differs from this one by a slip of the keys."""
        names = self._in_script(key.letters.isascii())
        close = get_close_matches(key.letters, names, cutoff=_NEAR)
        return distinct([law for letters in close for _, law in names[letters]])


def _title(name: str, year: int | None) -> str:
    if year is None:
        return name
    return f"{name}, {year if name[-1].isascii() else bengali_digits(str(year))}"


def distinct(laws: list[KnownLaw]) -> list[KnownLaw]:
    """Each law once, as it first stands."""
    first: dict[object, KnownLaw] = {}
    for law in laws:
        first.setdefault(law.identity, law)
    return list(first.values())
