"""Reasons, in the words around a law's name, to doubt that the text means the law of that name."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container

from bdlaw.parsing.citations.typed.laws_in_brief import (
    BENGALI_COUNTRY,
    COUNTRY,
    LawInText,
    just_before,
)
from bdlaw.text.folding import LETTER, either_spelling

_PLACE = re.compile(
    rf"""
    (?<![{LETTER}])
    (?: (?P<home> Bangladeshi? | BANGLADESH | বাংলাদেশ[{LETTER}]* | [Oo]ur | আমাদের )
      | (?P<setting> (?:In|Under) [ ] (?:the[ ])? )?     # this also holds for the next sentences
        (?P<country>
            {COUNTRY} (?:n|i|an)?
          | (?:English|British|Canadian) (?=[ ](?:law|courts?)\b)
          | {BENGALI_COUNTRY}
        )
    )
    (?![{LETTER}])
    """,
    re.X,
)
_SENTENCE_END = re.compile(
    r"""
    [।?!\n]
    | (?: (?<=[a-z]{3}) | (?<=[\d)]) | (?<=PC) ) \. (?=[ ][A-Z])    # not the stop of "Mr." or "s."
    """,
    re.X,
)
_WORD_BEFORE = re.compile(
    r"""
    (?P<word> [\u0981-\u09e3]+ )
    (?: [ ] (?:ও|এবং) )?        # a title may join two words so
    [ -] $
    """,
    re.X,
)
# A word of a title is nearly always bare. These endings mark a case, a plural or a verb.
_INFLECTED = re.compile(
    either_spelling("(?:ে|ের|েই|েও|েরা|গণ|সমূহ|সহ|বশত|িয়া|েন|ছিল|িবার|কায়|নায়|লায়|রায়)$")
)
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


class Doubts:
    def __init__(self, text: str, laws: list[LawInText], sentence_words: Container[str]) -> None:
        """`sentence_words` may stand before a Bengali title, and are no part of it."""
        self._text, self._laws = text, laws
        self._law_starts = [law.start for law in laws]
        self._places = [
            place for place in _PLACE.finditer(text) if not self._is_in_a_name(place.end() - 1)
        ]
        self._place_starts = [place.start() for place in self._places]
        self._sentence_ends = [end.start() for end in _SENTENCE_END.finditer(text)]
        self._sentence_words = sentence_words

    def about(self, law: LawInText, cited_at: int) -> str | None:
        """`cited_at` is where the citation starts, which may be far from its law's name."""
        if country := self._other_country(law, cited_at):
            return f"The text speaks of {country!r}, so it may mean another country's law."
        if words := self._start_of_longer_title(law):
            return f"With {words!r} before it, this name may be the end of another law's title."
        if words := self._rest_of_longer_title(law):
            return f"With {words!r} after it, this name may be the start of another law's title."
        return None

    def _is_in_a_name(self, position: int) -> bool:
        at = bisect_right(self._law_starts, position)
        return at > 0 and position < self._laws[at - 1].end

    def _sentence(self, position: int) -> int:
        return bisect_left(self._sentence_ends, position)

    def _other_country(self, law: LawInText, cited_at: int) -> str | None:
        """The place that the sentence names before the citation decides, or else one after it."""
        if any(place["home"] for place in _PLACE.finditer(self._text, law.start, law.end)):
            return None
        at = bisect_left(self._place_starts, max(cited_at, law.start))
        before, after = self._places[max(0, at - 1) : at], self._places[at : at + 1]
        for place in (*before, *after):
            if self._sentence(place.start()) == self._sentence(cited_at):
                return place["country"]
        for place in before:
            if place["setting"] and self._text.find("\n", place.end(), cited_at) < 0:
                return place["country"]
        return None

    def _start_of_longer_title(self, law: LawInText) -> str | None:
        """Bengali has no capitals to show where a title starts."""
        if not "অ" <= self._text[law.start] <= "হ":
            return None
        before = just_before(_WORD_BEFORE, self._text, law.start)
        if before is None or self._is_in_a_name(before.start()):
            return None
        if before["word"] in self._sentence_words or _INFLECTED.search(before["word"]):
            return None
        return before[0].strip()

    def _rest_of_longer_title(self, law: LawInText) -> str | None:
        rest = _REST_OF_TITLE.match(self._text, law.end)
        if rest is None or self._is_in_a_name(rest.end() - 1):
            return None
        return rest[0].strip()
