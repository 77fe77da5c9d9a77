"""What a text says that a provision is about: "cheating under section 420"."""

import re
from dataclasses import dataclass

from bdlaw.parsing.citations.typed.in_text import SENTENCE_END
from bdlaw.text.folding import LETTER, either_spelling

_LOOK_AROUND = 160  # characters
_WORDS = rf"(?P<words>[{LETTER}][{LETTER}'’ -]{{2,90}})"
_ABOUT = r"""
    (?: deals?[ ]with | defines? | punishes | penali[sz]es | criminali[sz]es | governs? | covers?
      | provides?[ ]for | relates?[ ]to | is[ ]about | concerns | guarantees? | protects?
      | prohibits? | addresses | (?:is|dealing|relating)[ ](?:for|on|with|to)
      | (?:prescribes?|provides?|sets?(?:[ ]out)?|lays?[ ]down) (?=[ ](?:the[ ])?(?:punish|penalt))
    )
"""
_WHAT_IT_IS = "(?:শাস্তি|সাজা|দণ্ড|সংজ্ঞা|বিধান|অধিকার|কথা)"
_OFFENCE = "(?:অভিযোগে?|দায়ে|অপরাধে?|মামলা[^ ]*)"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(either_spelling(source), re.X | re.I)


# Each has `words`, and is matched against what stands after the citation, or before it.
_STATED_AFTER = [
    _pattern(rf",?(?:[ ](?:which|that))?(?:[ ]\w+ly)?[ ]{_ABOUT}[ ]{_WORDS}"),
    _pattern(rf"[ ]?\({_WORDS}\)"),
    _pattern(rf"(?:[ ](?:এ|অনুযায়ী|অনুসারে),?)?[ ]{_WORDS}[ ]{_WHAT_IT_IS}(?![{LETTER}])"),
]
_LISTED_AFTER = _pattern(rf"[ ]?[:|–—=-][ ]?{_WORDS}")
_STATED_BEFORE = [
    _pattern(
        rf"""{_WORDS}(?:[ ]is|[ ]are|,?[ ]as)[ ]
        (?:defined|dealt[ ]with|governed|covered|guaranteed|punishable|punished|prescribed|provided)
        (?:[ ]for)?[ ](?:in|by|under)[ ](?:the[ ])?$"""
    ),
    _pattern(rf"{_WORDS}[ ]{_WHAT_IT_IS}(?:[ ](?:আছে|রয়েছে|দেওয়া[ ]আছে))?[ ]$"),
]
_LISTED_BEFORE = _pattern(rf"^(?:[-•|]|\d+[.)])?[ ]?{_WORDS}[ ]?[:|–—-][ ]$")
_MENTIONED_AFTER = [
    _pattern(rf",?[ ](?:for|on)[ ]{_WORDS}"),
    _pattern(rf"[ ]{_WORDS}[ ]{_OFFENCE}(?![{LETTER}])"),
]
_MENTIONED_BEFORE = [
    _pattern(rf"{_WORDS},?[ ](?:(?:under|contrary[ ]to)[ ](?:the[ ])?|\()$"),
    _pattern(rf"{_WORDS}[ ]{_OFFENCE}(?:[ ][^ ]+[ ]বিরুদ্ধে)?[ ]$"),
]


@dataclass(frozen=True)
class Subject:
    words: str
    is_stated: (
        bool  # "section 420 defines cheating"; an arrest "under" a section is not its subject
    )
    is_headed_last: bool  # whether the word that matters most is the last, and not the first


@dataclass(frozen=True)
class Surroundings:
    """The rest of a citation's sentence, as far as the citations beside it."""

    before: str
    after: str
    opens_line: bool

    @classmethod
    def of(cls, text: str, start: int, end: int, floor: int, ceiling: int) -> "Surroundings":
        floor, ceiling = max(floor, start - _LOOK_AROUND), min(ceiling, end + _LOOK_AROUND)
        ends = SENTENCE_END.finditer(text, floor, start + 1)
        first = max((stop.end() for stop in ends if stop.end() <= start), default=floor)
        last = SENTENCE_END.search(text, end, max(end, ceiling))
        after = text[end : last.start() if last else ceiling]
        under = "under " if text.startswith(("u/s", "U/S", "U/s"), start) else ""
        return cls(text[first:start] + under, after, first == 0 or text[first - 1] == "\n")

    @property
    def words(self) -> str:
        return f"{self.before} {self.after}"

    def subjects(self) -> list[Subject]:
        found = [self._after(pattern, is_stated=True) for pattern in _STATED_AFTER]
        found += [self._before(pattern, is_stated=True) for pattern in _STATED_BEFORE]
        if self.opens_line and not re.search(f"[{LETTER}]", self.before):
            found.append(self._after(_LISTED_AFTER, is_stated=True))
        elif self.opens_line:
            found.append(self._before(_LISTED_BEFORE, is_stated=True))
        found += [self._after(pattern, is_stated=False) for pattern in _MENTIONED_AFTER]
        found += [self._before(pattern, is_stated=False) for pattern in _MENTIONED_BEFORE]
        return [subject for subject in found if subject]

    def _after(self, pattern: re.Pattern[str], *, is_stated: bool) -> Subject | None:
        found = pattern.match(self.after)
        return found and Subject(found["words"], is_stated, not found["words"][0].isascii())

    def _before(self, pattern: re.Pattern[str], *, is_stated: bool) -> Subject | None:
        found = pattern.search(self.before)
        return found and Subject(found["words"], is_stated, is_headed_last=True)
