"""A citation as someone types it, parted into the law's name and the provisions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bdlaw.text.folding import LETTER, either_spelling, fold, one_line


class _SlowPattern:
    """Slow to compile, so it is only used on a text that may cite a provision."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(pattern, re.X | re.I)

    def all_in(self, text: str) -> list[re.Match[str]]:
        return list(self._pattern.finditer(text)) if _MAY_CITE.search(text) else []

    def whole(self, text: str) -> re.Match[str] | None:
        return self._pattern.fullmatch(text) if _MAY_CITE.search(text) else None


_MAY_CITE = re.compile(
    r"""
      (?<!\d) \d{1,3} (?!\d)            # a number that is no year
    | schedule | তফ[সশ]
    | \b (?:order|o) \W+ [ivxl]+ \b     # Order VII
    """,
    re.X | re.I,
)
_PLAIN_NUMBER = re.compile(r"\d\w{0,6}(?:\(\w+\))*")
_NOT_IN_WORD = rf"(?<![{LETTER}])(?<![A-Za-z]['’])"
_WORD_ENDS = rf"(?![{LETTER}])"
_LABELS = r"(?:[ ]?\([ ]?[^\s()]{1,5}[ ]?\)){0,8}"
# The Latin letters of section numbers, as Bengali spells their names: ১২০বি is 120B.
_LATIN_LETTERS = {
    "এফ": "F", "এইচ": "H", "আই": "I", "জে": "J", "বি": "B", "সি": "C", "ডি": "D", "জি": "G",
    "এ": "A", "ই": "E",
}  # fmt: skip
_SPELT_LETTER = re.compile(rf"(?P<digits>\d+)[- ]?(?P<letter>{'|'.join(_LATIN_LETTERS)})")
_NUMBER = rf"""
    \d{{1,3}}(?!\d)
    (?: -?(?!and|to|of|st|nd|rd|th)[A-Za-z]{{1,5}}{_WORD_ENDS}      # 304B, 265-I, 9ka
      | [ ](?-i:[A-H])(?![{LETTER}]|\.[ ]?[A-Za-z]|[ ][A-Z]\b)      # 304 B; not the C of C.P.C.
      | [- ]?(?:এফ|এইচ|আই|জে|বি|সি|ডি|জি){_WORD_ENDS}               # ১২০বি
      | [- ]?[এই](?=[ ](?:ধারা|অনুচ্ছেদ)) | [এই](?=[(/]|$)            # ৫৬১এ; এ is also "in"
      | [- ]?[ক-হ]{{1,3}}{_WORD_ENDS}(?<![ ]কর)(?<![ ]বন)            # ৩০৪খ
    )?{_LABELS}
"""
_BETWEEN_NUMBERS = r"[ ]?(?:,[ ]?and|[,/&–-]|and|or|to|ও|এবং|বা|থেকে|হইতে|হতে|read[ ]with|r/w)[ ]?"
_NUMBERS = rf"(?:{_NUMBER})(?:{_BETWEEN_NUMBERS}(?:{_NUMBER})){{0,20}}"
_BENGALI_WORD = either_spelling(r"(?:ধারা|অনুচ্ছেদ|সেকশন|আর্টিকেল)(?:য়|র|ের|ে|তে|টি|সমূহ|মতে)?")
_PART_WORD = r"(?:sub[- ]?(?:sections?|sec\.?|s\.|clauses?|articles?)|clauses?|cl\.|para(?:graph)?)"
_BENGALI_PART_WORD = either_spelling(r"(?:উপ[- ]{0,2}(?:ধারা|দফা|অনুচ্ছেদ)|দফা)(?:য়|র|তে|ের|ে)?")
_LABEL = r"(?:\([^\s()]{1,5}\)){1,8}|\d{1,2}(?!\d)"
# Parts of a section that are cited by a word, and are not looked up.
_UNLABELLED_PART = either_spelling(
    r"""
    (?:the[ ])?(?:(?:first|second|third|fourth|fifth|last|\d(?:st|nd|rd|th))[ ])?
    (?:proviso|explanation|exception|illustration)
    (?:[ -](?:\(\w{1,4}\)|(?:\d{1,2}|(?-i:[IVX]{1,4}))\b))?
  | part[ -](?:[12]|II?)\b
  | (?:the[ ])?(?:first|second|1st|2nd)[ ]part\b
  | শর্তাংশ | (?:ব্যাখ্যা|ব্যতিক্রম)[ -]\d{1,2} | (?:প্রথম|দ্বিতীয়|1ম|2য়)[ ]অংশ
    """
)

PROVISION = _SlowPattern(
    rf"""
    {_NOT_IN_WORD}
    (?:(?P<unlabelled_before>{_UNLABELLED_PART})[ ](?:to|of|under)[ ])?          # proviso to
    (?P<parts_before>(?:{_PART_WORD}[ ]?(?:{_LABEL}),?[ ](?:of|to)[ ]){{0,4}})  # clause (b) of
    (?:
        (?P<word>u/ss?\.?|sections?|secs?\.?|(?<![A-Z]\.)ss?\.?|§§?|articles?|arts?\.?
            |dhara|(?<!উপ-)(?<!উপ[ ]){_BENGALI_WORD})
        [ ]?(?:(?:nos?|number|নং|নম্বর)\.?)?[ :.-]{{0,3}}
        (?P<numbers>{_NUMBERS})
      | (?<![\d(])(?P<numbers_first>{_NUMBERS})[ ]?(?:(?:নং|নম্বর)[ ]?)?        # ৩০২ ধারায়
        (?P<word_last>dhara|{_BENGALI_WORD}){_WORD_ENDS}
    )
    (?P<parts_after>(?:
        (?:,|[ ]এর)?[ ]
        (?:(?:{_PART_WORD}|{_BENGALI_PART_WORD})[ ]?(?:{_LABEL})                # এর উপ-ধারা (১)
          |(?:{_LABEL})[ ]?(?:নং[ ])?{_BENGALI_PART_WORD})                      # (১) উপধারা
    ){{0,4}})
    (?:(?:,|[ ]এর)?[ ](?P<bracket>\()?                                          # Part II
        (?P<unlabelled_after>{_UNLABELLED_PART}){_WORD_ENDS}(?(bracket)\))
        (?![ ](?:to|of|under)[ ](?:sec|sub|s\.|art))                            # not the next one's
    )?
    """
)
SCHEDULED = _SlowPattern(
    either_spelling(
        rf"""
        {_NOT_IN_WORD}
        (?:
            (?P<order>
                (?:order|or?\.|o|আদেশ|অর্ডার)[ -]?(?:[IVXL]{{1,7}}|\d{{1,2}})[A-Z]?,?[ ]?
                (?:rules?|rr?\.?|বিধি|নিয়ম|রুল)[ -]?\d{{1,3}}[A-Z]?{_LABELS}
              | rules?[ ]\d{{1,3}}[A-Z]?{_LABELS},?[ ](?:of[ ])?
                order[ ](?:[IVXL]{{1,7}}|\d{{1,2}})\b
              | \d{{1,2}}[ ](?:নং[ ])?আদেশের[ ]\d{{1,3}}[ ](?:নং[ ])?(?:বিধি|নিয়ম|রুল)[{LETTER}]*
              | order[ ](?:[IVXL]{{1,7}}|\d{{1,2}})\b
                (?=,?[ ](?:of[ ])?(?:the[ ])?(?:C\.?[ ]?P|Code|Civil)|$)
            )
          | (?:(?:article|art\.|item|entry)[ ]?\d{{1,3}}[A-Z]?,?[ ](?:of[ ])?(?:the[ ])?)?
            (?:(?:first|second|third|fourth|fifth|sixth|seventh|eighth|\d(?:st|nd|rd|th))[ ]schedule
              |schedule[ -](?:[IVX]{{1,4}}|\d)
              |(?:প্রথম|দ্বিতীয়|তৃতীয়|চতুর্থ|পঞ্চম|ষষ্ঠ|সপ্তম|অষ্টম)[ ]তফ[সশ][িী]ল[{LETTER}]*
            ){_WORD_ENDS}
        )
        """
    )
)
_ONE_NUMBER = _SlowPattern(_NUMBER)
_BARE_LAST = _SlowPattern(rf"(?P<name>.+?)[ ,:]+(?P<numbers>{_NUMBERS})[.।]?")  # Penal Code 302
_BARE_FIRST = _SlowPattern(rf"(?P<numbers>{_NUMBERS})[ ,:]+(?P<name>.+)")  # 302 Penal Code
_BARE_NUMBER_WITH_PART = re.compile(r"\b\d{1,3}[A-Z]?,? \(?part[ -](?:[12]|II?)\b", re.I)
# The punctuation and linking words that are left when the provisions are taken out.
_AROUND_NAME = re.compile(
    r"""
    ^(?:[\s,;:.।–—"“”-]|(?:of|in|under|to|per|as[ ]per|see|এর)(?=\s|$))+
  | (?:[\s,;:।–—"“”?-]|(?<=\s)(?:under|at|এর|অনুযায়ী|অনুসারে|মোতাবেক|অধীনে?))+$
  | \(\s*\)
    """,
    re.X | re.I,
)
_CASE_ENDING = re.compile(
    either_spelling(
        rf"""
        (?:
            (আইন|অধ্যাদেশ|আদেশ|সংবিধান|ক্ট|কোড)(?:ের|ে|টির|টি)    # after a consonant
          | (বিধি|সি|ও)(?:র|তে)                                # after a vowel
        ){_WORD_ENDS}
      | (?<=\d)-?(?:এর|র){_WORD_ENDS}                          # after a year
        """
    ),
    re.X,
)


@dataclass
class TypedCitation:
    name: str
    provisions: list[str] = field(default_factory=list)  # each as `54(1)(b)`
    says_article: bool = False
    scheduled: str | None = None  # "Order VII rule 11", "Second Schedule"
    is_order: bool = False
    unlabelled_part: str | None = None  # "proviso", "Explanation 2", "Part II"


def normalised(typed: str) -> str:
    return one_line(fold(typed))


def without_case_endings(name: str) -> str:
    """দণ্ডবিধি for দণ্ডবিধির, and আইন for আইনের."""
    if name.isascii():
        return name
    return _CASE_ENDING.sub(lambda found: found[1] or found[2] or "", name)


def _name(words: str) -> str:
    return without_case_endings(one_line(_AROUND_NAME.sub("", one_line(words))))


def provisions_of(found: re.Match[str]) -> list[str]:
    """Of a match of `PROVISION`. Words such as "sub-section (1) of" belong to the nearest one."""
    numbers = _numbers(found["numbers"] or found["numbers_first"])
    numbers[0] += _labels(reversed(re.split(r" (?:of|to) ", found["parts_before"])))
    numbers[-1] += _labels([found["parts_after"]])
    return numbers


def unlabelled_part_of(found: re.Match[str]) -> str | None:
    part: str | None = found["unlabelled_before"] or found["unlabelled_after"]
    return part


def with_latin_letter(number: str) -> str:
    """120B for ১২০বি. Any other number is given back as it is."""
    spelt = _SPELT_LETTER.fullmatch(number)
    return spelt["digits"] + _LATIN_LETTERS[spelt["letter"]] if spelt else number


def says_article(found: re.Match[str]) -> bool:
    return (found["word"] or found["word_last"]).lower().startswith(("art", "অনু", "আর্টি"))


def _numbers(listed: str) -> list[str]:
    pair = re.fullmatch(r"(\d+)-(\d)", listed)
    if pair and int(pair[2]) <= int(pair[1]):  # 29-2 is the key of a second section 29
        return [listed]
    return [found[0].replace(" ", "") for found in _ONE_NUMBER.all_in(listed)]


def _labels(pieces: Iterable[str]) -> str:
    labels = [label for piece in pieces for label in re.findall(_LABEL, piece)]
    return "".join(label if label.startswith("(") else f"({label})" for label in labels)


def is_plain_number(text: str) -> bool:
    """`54`, `304B` or `54(1)(b)`, with no word."""
    return bool(_PLAIN_NUMBER.fullmatch(text))


def _without(text: str, provisions: list[re.Match[str]]) -> str:
    """Also without an "and" between two of them."""
    starts = [0, *(found.end() for found in provisions)]
    ends = [*(found.start() for found in provisions), len(text)]
    pieces = (text[start:end] for start, end in zip(starts, ends, strict=True))
    return " ".join(p for p in pieces if p.strip(" ,") not in ("and", "read with", "r/w", "ও"))


def readings(typed: str) -> list[TypedCitation]:
    """The ways to read it, the likeliest first. Only the corpus can tell a name from a number."""
    text = normalised(typed)
    whole = TypedCitation(_name(text))
    if is_plain_number(text):
        return [whole]
    if scheduled := SCHEDULED.all_in(text):
        found = scheduled[0]
        rest = f"{text[: found.start()]} {text[found.end() :]}"
        name = _name(_without(rest, PROVISION.all_in(rest)))
        return [TypedCitation(name, scheduled=found[0], is_order=bool(found["order"]))]
    matches = PROVISION.all_in(text)
    if not matches and _BARE_NUMBER_WITH_PART.search(text):
        text = _BARE_NUMBER_WITH_PART.sub(r"section \g<0>", text)
        matches = PROVISION.all_in(text)
    if matches:
        name = _name(_without(text, matches))
        provisions = [number for found in matches for number in provisions_of(found)]
        part = next(filter(None, map(unlabelled_part_of, matches)), None)
        return [TypedCitation(name, provisions, says_article(matches[0]), unlabelled_part=part)]
    ways = [whole]
    for pattern in (_BARE_LAST, _BARE_FIRST):
        if bare := pattern.whole(text):
            ways.append(TypedCitation(_name(bare["name"]), _numbers(bare["numbers"])))
    return ways
