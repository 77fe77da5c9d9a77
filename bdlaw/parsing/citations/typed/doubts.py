"""Reasons, in the words around a law's name, to doubt that the text means the law of that name."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple

from bdlaw.parsing.citations.typed.countries import BENGALI_COUNTRY, COUNTRY
from bdlaw.parsing.citations.typed.in_text import SENTENCE_END, LawInText, just_before
from bdlaw.text.folding import LETTER, either_spelling
from bdlaw.text.message import Message, quoted, say
from bdlaw.text.titles import name_key, without_year

_OF_LAW = r"""
    (?i: (?:\w+[ ])?
      (?:law|court|legal|case|decision|ruling|judg|juris|statute|code|act|position|provision|counterp)
    )
"""
_PLACE = re.compile(
    rf"""
    (?<![{LETTER}])
    (?: (?P<home> Bangladeshi? | BANGLADESH | বাংলাদেশ[{LETTER}]* | [Oo]ur | আমাদের )
      | (?P<setting> (?:In|Under) [ ] (?:the[ ])? )?     # this also holds for the next sentences
        (?P<country>
            (?<!from[ ]) (?<!to[ ]) {COUNTRY} | INDIAN? | PAKISTANI?
          | (?: {COUNTRY} (?:n|i|an) | English | British | Canadian ) (?= [ ] {_OF_LAW} )
          | {BENGALI_COUNTRY} (?! [{LETTER}] | [ ] (?:থেকে|হইতে|পালি|পালা|পাচার|সীমান্ত) )
        )
    )
    (?![{LETTER}])
    """,
    re.X,
)
_HEADING = re.compile(
    r"""
    ^ (?: (?P<level>\#{1,6}) [ ] .*
        | (?: (?:\d{1,2}|[A-Z]|[IVX]{1,4}) [.)] [ ] )? (?![-•|]) (?:[^\d\n.।]|\d{4}){2,70}
      ) $
    """,
    re.X | re.M,
)
_PLAIN_HEADING = 7  # its level, which is below all those of Markdown
_LONG_TITLE = 3  # words; so many are not the end of another title by chance
_WORD_BEFORE = re.compile(
    r"""
    (?P<genitive> [\u0981-\u09e3]+ [ািীুে]র [ ] )?
    (?P<word> [\u0981-\u09e3]+ )
    (?: [ ] (?:ও|এবং) )?        # a title may join two words so
    [ -] $
    """,
    re.X,
)
# A word of a title is nearly always bare. These endings mark a case, a plural or a verb.
_INFLECTED = re.compile(either_spelling("(?:ে|ের|েই|েও|েরা|[^িই]টি|গণ|সমূহ|সহ|বশত|িয়া|েন|ছিল|িবার|ায়)$"))
# "Evidence Act for Digital Records, 2021"
_REST_OF_TITLE = re.compile(
    r"""
    [ ] (?:for|on|of|against) [ ] (?:the[ ])?
    (?! (?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber )
    [A-Z][a-z]+ (?: [ ] (?:[A-Z][a-z]+|of|and) ){0,8}
    ,?[ ] [12]\d{3} (?!\d)
    """,
    re.X,
)


class Doubt(NamedTuple):
    message: Message
    country: str | None = None  # if the text says that it speaks of that country's law


class Doubts:
    def __init__(
        self, text: str, laws: list[LawInText], is_ordinary_word: Callable[[str], bool]
    ) -> None:
        """An ordinary word may stand before a Bengali title, and is no part of it."""
        self._text, self._laws = text, laws
        self._law_starts = [law.start for law in laws]
        self._places = [
            place
            for place in _PLACE.finditer(text)
            if place["home"] or not self._is_in_a_name(place.end() - 1)
        ]
        self._place_starts = [place.start() for place in self._places]
        self._sentence_ends = [end.start() for end in SENTENCE_END.finditer(text)]
        self._is_ordinary_word = is_ordinary_word
        self._headings = self._countries_of_headings()

    def about(self, law: LawInText, cited_at: int) -> Doubt | None:
        """`cited_at` is where the citation starts, which may be far from its law's name."""
        if doubt := self._other_country(law, cited_at):
            return doubt
        if law.is_short_name:
            return None
        if words := self._start_of_longer_title(law):
            return Doubt(
                say(
                    "With {words} before it, this name may end another law's title.",
                    words=quoted(words),
                )
            )
        if words := self._rest_of_longer_title(law):
            return Doubt(
                say(
                    "With {words} after it, this name may start another law's title.",
                    words=quoted(words),
                )
            )
        return None

    def _countries_of_headings(self) -> list[tuple[int, str | None]]:
        """Where each heading starts, and the other country that it or one above it names."""
        found: list[tuple[int, str | None]] = []
        above: dict[int, str | None] = {}
        for heading in _HEADING.finditer(self._text):
            level = len(heading["level"] or "") or _PLAIN_HEADING
            first, last = (bisect_left(self._place_starts, at) for at in heading.span())
            places = self._places[first:last]
            is_of_a_law = self._is_in_a_name(heading.end() - 1)
            if level == _PLAIN_HEADING and is_of_a_law and not places:
                continue
            above = {higher: country for higher, country in above.items() if higher < level}
            if places:  # one that compares the two countries settles nothing
                is_home = any(place["home"] for place in places)
                above[level] = None if is_home else places[0]["country"]
            found.append((heading.start(), above[max(above)] if above else None))
        return found

    def _is_in_a_name(self, position: int) -> bool:
        at = bisect_right(self._law_starts, position)
        return at > 0 and position < self._laws[at - 1].end

    def _sentence(self, position: int) -> int:
        return bisect_left(self._sentence_ends, position)

    def _other_country(self, law: LawInText, cited_at: int) -> Doubt | None:
        """The place that the sentence names before the citation decides, or else one after it."""
        its_places = _PLACE.finditer(self._text, law.start, law.end)
        if cited_at < law.end and any(place["home"] for place in its_places):
            return None
        at = bisect_left(self._place_starts, max(cited_at, law.start))
        before, after = self._places[max(0, at - 1) : at], self._places[at : at + 1]
        for place in (*before, *after):
            if self._sentence(place.start()) == self._sentence(cited_at):
                return _doubt_of(place)
        for place in before:
            is_in_paragraph = self._text.find("\n", place.end(), cited_at) < 0
            if is_in_paragraph and (place["setting"] or place["home"]):
                return _doubt_of(place)
        at = bisect_right(self._headings, cited_at, key=lambda heading: heading[0])
        if country := at and self._headings[at - 1][1]:
            return Doubt(
                say("It stands under a heading about {country}.", country=quoted(country)), country
            )
        return None

    def _start_of_longer_title(self, law: LawInText) -> str | None:
        """Bengali has no capitals to show where a title starts."""
        if not "অ" <= self._text[law.start] <= "হ":
            return None
        before = just_before(_WORD_BEFORE, self._text, law.start)
        if before is None or self._is_in_a_name(before.start("word")):
            return None
        words = self._text[before.start("word") : law.start].strip()
        if words.endswith("-"):
            return words
        key = name_key(without_year(law.name or "")[0])
        if (
            not key.kind
            or len(key.words) >= _LONG_TITLE
            or self._text.startswith("বাংলাদেশ", law.start)
        ):
            return None
        if before["genitive"] or _INFLECTED.search(before["word"]):  # "চুরির শাস্তি" is whole
            return None
        return None if self._is_ordinary_word(before["word"]) else words

    def _rest_of_longer_title(self, law: LawInText) -> str | None:
        rest = _REST_OF_TITLE.match(self._text, law.end)
        if rest is None or self._is_in_a_name(rest.end() - 1):
            return None
        return rest[0].strip()


def _doubt_of(place: re.Match[str]) -> Doubt | None:
    if not (country := place["country"]):
        return None
    message = say(
        "The text speaks of {country}, so it may mean another country's law.",
        country=quoted(country),
    )
    return Doubt(message, country if place["setting"] else None)
