"""The patterns of a citation, put together from the vocabulary of each mode."""

import re
from typing import Literal, NamedTuple

from bdlaw.parsing.citations.vocabulary import INCLUSIVE, SUB, WORD_ENDS, Mode, Vocabulary
from bdlaw.text.folding import LETTER

# What stands in the way to a clause for a part that has no label. Each is a group of a pattern.
UNLABELLED_PARTS = ("proviso", "explanation", "other_part")


class Term(NamedTuple):
    word: re.Pattern[str]
    name: Literal["section", "article"]
    bengali: bool


class Grammar:
    def __init__(self, mode: Mode) -> None:
        def pattern(source: str) -> re.Pattern[str]:
            return re.compile(source, re.X | re.I if mode == "loose" else re.X)

        self.words = v = Vocabulary(mode)
        # An act that cites "(1) to (4)" links all four. In a brief, only what is typed is checked.
        self.fills_ranges = mode == "strict"

        self.terms = [
            Term(pattern(v.english_section), "section", bengali=False),
            Term(pattern(v.english_article), "article", bengali=False),
            Term(pattern(v.bengali_section + v.ending), "section", bengali=True),
            Term(pattern(v.bengali_article + v.ending), "article", bengali=True),
        ]
        self.any_term = f"(?:{'|'.join(term.word.pattern for term in self.terms)})"
        self.inside_word = pattern(rf"(?:{SUB}|[{LETTER}]|[A-Za-z]['’])\Z")

        way = rf"{v.label}(?:[ ]?{v.label}){{0,7}}+"  # (1)(b)
        self.way = pattern(rf"(?P<range>{v.through}[ ]?\[?)?(?P<way>{way}|{v.bare_label})")
        number = rf"""
            (?P<number>\d{{1,3}}(?!\d){v.letters}?)
            (?P<labels>[ ]?{way}(?:{v.joins_labels_of_number}{way}){{0,20}}+)?
        """
        self.number = pattern(number)
        self.first_number = pattern(v.before_number + number)
        self.bracketed_number = pattern(r"[ ]?\((?P<number>\d{1,3})\)(?P<labels>)(?=[ ]of[ ])")
        self.next_number = pattern(
            rf"""
            (?:,?[ ]{INCLUSIVE})?                       # ends a range, and not the list
            (?:\]|,|[ ]|\[[* ]{{1,9}}\]|\[){{0,8}}      # commas and the editors' brackets
            (?: (?:(?P<range>{v.through})|{v.also})[ \[\]]{{0,4}} | {v.no_joining_word} )
            {number}
            """
        )
        self.through = pattern(f",?[ ]*{v.through}[ ]*")
        self.day = pattern(v.day)
        self.quantity = pattern(v.quantity)
        self.last_number_to_word = pattern(v.after_number)
        self.namely = pattern(
            rf"{v.namely}[ ,):ঃ\-–—]{{0,5}}+\n?\[?(?:(?P<word>{self.any_term})[ ]\[?)?(?=\d)"
        )

        part = f"(?:{v.english_part}|{v.bengali_part})"
        labels = rf"(?:{way}(?:\]?{v.joiner}\[?{way}){{0,20}}+|{v.bare_label})"
        unlabelled = rf"""
            (?P<unlabelled> (?P<proviso>{v.proviso}) | (?P<explanation>{v.explanation})
              | (?P<other_part>{v.other_part}) )
        """
        self.part_before = pattern(
            rf"""
            (?: {v.english_part}[ ]?\[?(?P<labels>{labels}) | {unlabelled} )
            \]?,?[ ]{v.of}[ ]\[?\Z
            """
        )
        self.part_after = pattern(
            rf"""
            \]? (?: {v.its}\[? | (?P<beside>{v.beside}) )
            (?>
                {part}[ ]?\[?(?P<labels>{labels})                             # এর উপ-ধারা (২)
              | (?P<labels_first>{labels}){v.after_number}{v.bengali_part}    # ধারার (২) উপ-ধারা
              | (?P<bracket>\()? {unlabelled} (?(bracket)\))                  # (Part II)
            )
            (?(beside){WORD_ENDS}(?!{v.of_another}))
            """
        )


STRICT = Grammar("strict")
LOOSE = Grammar("loose")
