"""The words, numbers and signs that provisions are cited with, in both languages and both modes.

The strict mode reads the acts' own text, which is drafted with care and then edited with brackets.
The loose mode reads what people type, in either case. Each entry is a verbose pattern.
"""

from typing import Literal

from bdlaw.parsing.dates import MONTH
from bdlaw.text.folding import LETTER, either_spelling

Mode = Literal["strict", "loose"]

WORD_STARTS = rf"(?<![{LETTER}])(?<![A-Za-z]['’])"
WORD_ENDS = rf"(?![{LETTER}])"
INCLUSIVE = r"(?:\(?(?:both[ ]|all[ ])?inclusive\)?|পর্যন্ত|\(উভ[^()\n]{1,24}\))"
SUB = r"(?:[Ss]ub|উপ)[ \-–\u00ad\u200c]{0,3}"
# The Latin letters of section numbers, as Bengali spells their names: ১২০বি is 120B.
SPELT_LETTERS = {
    "এফ": "F", "এইচ": "H", "আই": "I", "জে": "J", "বি": "B", "সি": "C", "ডি": "D", "জি": "G",
    "এ": "A", "ই": "E",
}  # fmt: skip
_SPELT_LETTER = "|".join(name for name in SPELT_LETTERS if len(name) > 1)
_RANK = r"(?:the[ ])?(?:(?:first|second|third|fourth|fifth|last|\d(?:st|nd|rd|th))[ ])?"


class Vocabulary:
    def __init__(self, mode: Mode) -> None:
        def words(both: str = "", *, strict: str = "", loose: str = "") -> str:
            """A group for the words of this mode."""
            own = strict if mode == "strict" else loose
            alternatives = "\n|".join(filter(None, (both, own))) or "(?!)"
            return either_spelling(f"(?x:{alternatives}\n)")

        # The word for a provision. A Bengali one may follow its number, and may have an ending.
        self.english_section = words(
            "[Ss]ections?", loose=r"u/ss?\.? | secs?\.? | (?<![A-Z]\.)ss?\.? | §§?"
        )
        self.english_article = words("[Aa]rticles?", loose=r"arts?\.?")
        self.bengali_section = words("ধারা(?!বাহিক)", loose="সেকশন|dhara")
        self.bengali_article = words("অনুচ্ছেদ", loose="আর্টিকেল")
        self.ending = words(
            strict="(?:সমূহ|বলী)?",
            loose=f"(?:সমূহ|গুল[োি]|বলী)?(?:য়|র|ের|ে|তে|টির?|মতে|সহ)?[ওই]?{WORD_ENDS}",
        )
        self.before_number = words(
            strict=r"[ \-.]{0,2}\[{0,2}",
            loose=r"""
                ,?[ ](?:namely|viz\.?|যথা)[ ,:–—-]{1,3} | [ ]\((?=\d+\w?(?:,|[ ]and|[ ]ও))
              | [ ]?(?:(?:nos?|number|নং|নম্বর)\.?)?[ :.–—-]{0,3}
            """,
        )
        self.after_number = words(r"\]?[ ]?(?:(?:নং|নম্বর)[ ]?)?")

        # Numbers, and lists of them.
        self.letters = words(
            # ২৬ক, but not the start of a word, nor "tax" or "forest"
            rf"(?:-?[ক-হ]{{1,4}}|[ ][ক-হ]{{1,3}}){WORD_ENDS}(?<![ ]কর)(?<![ ]বন)",
            strict=r"""
                -?[A-Z]{1,7}(?![a-z]) | [a-z](?![a-z])      # 9A, 265-I, 9a
              | [ ][A-Z]                                    # "9 A", if no sentence starts so
                (?= [,.;)] | [ ](?:of|and|or|was|shall)\b | [ ]এ )
            """,
            loose=rf"""
                -?(?!and|to|of|st|nd|rd|th)[A-Z]{{1,5}}{WORD_ENDS}        # 304b, 265-I, 9ka
              | [ ](?-i:[A-H])(?![{LETTER}]|\.[ ]?[A-Z]|[ ][A-Z]\b)       # 304 B, but not C.P.C.
              | [- ]?(?:{_SPELT_LETTER}){WORD_ENDS}                       # ১২০বি
              | [- ]?[এই](?=[ ](?:ধারা|অনুচ্ছেদ)) | [এই](?=[(/]|$)        # ৫৬১এ; এ is also "in"
            """,
        )
        self.also = words("and|or|&|ও|এবং|বা|অথবা|কিংবা", loose="/|read[ ]with|r/w")
        self.through = words(r"to|হইতে|থেকে|[-–](?=\d)", loose="হতে|[-–]")
        self.joiner = rf"(?:,?[ ]?(?:{self.also}|{self.through})[ ]?|,[ ]?)"
        # What the last sign between two numbers must be, where no word joins them.
        self.no_joining_word = words(strict=r"(?<=[, \[])", loose="(?<=,)|(?<=,[ ])")
        self.day = words(
            rf"(?:st|nd|rd|th)\b | (?:রা|লা|ঠা|শে|ই)[ ] | [ ](?i:{MONTH.pattern})[ ,]{{1,2}}\d"
        )
        # "section 5, 30 days" and "ধারা ৫ ও ৩০ (ত্রিশ) দিন" cite one section.
        self.quantity = words(
            rf"""
                {self.day}
              | \.\d | [ ]?%
              | [ ](?:per(?:cent\w*)?|days?|months?|years?|hours?|[Tt]aka|lakhs?|Vict\w*)\b
              | [ ](?:others|persons|people|counts)\b
              | [ ]?(?:দিন|মাস|বৎসর|বছর|জন|টাকা|শতাংশ|টি)(?![অ-হ])
              | [ ]?নং[ ](?:আইন|অধ্যা)
            """,
            strict=r"""
                ,\d\d\d                                   # thousands; people type "302,304"
              | [ ]?\((?!উভ)[\u0980-\u09e3 ]{3,20}\)      # the number again, in words
            """,
        )
        # "the following sections of the Penal Code, namely, 121, 121A"
        self.namely = words(strict=r"namely|viz\.?|that[ ]is[ ]to[ ]say|যথা")

        # The parts of a provision.
        self.label = words(
            strict=r"\((?:\d{1,3}\w{0,3}|[a-zA-Z]{1,5}|[অ-হ\u09dc-\u09df]{1,4}\u09bc?)\)",
            loose=r"\([ ]?[^\s()]{1,5}[ ]?\)",
        )
        self.bare_label = words(loose=r"\d{1,2}(?!\d)")  # "sub-section 2"
        self.joins_labels_of_number = words(loose=self.joiner)  # "section 138(1) and (9)"
        self.english_part = words(
            rf"(?:{SUB}(?:section|clause|article)|[Cc]lause|[Pp]aragraph|[Ii]tem)s?",
            loose=rf"{SUB}(?:sec\.?|s\.)|cl\.|para",
        )
        self.bengali_part = words(f"(?:{SUB}(?:ধারা|দফা|অনুচ্ছেদ)|দফা){self.ending}")
        # Parts that are cited by a word, and have no label.
        its_number = words(loose=r"[ -](?:\(\w{1,4}\)|(?:\d{1,2}|(?-i:[IVX]{1,4}))\b)") + "?"
        self.proviso = words(f"{_RANK}[Pp]roviso{its_number}|শর্তাংশ{self.ending}")
        self.explanation = words(
            f"{_RANK}[Ee]xplanation{its_number}",
            strict="ব্যাখ্যা(?=ংশ|র|[ ]এ)",
            loose=r"ব্যাখ্যা[ -]\d{1,2}",  # alone, it asks for the section to be explained
        )
        self.other_part = words(
            loose=rf"""
                {_RANK}(?:exception|illustration){its_number} | ব্যতিক্রম[ -]\d{{1,2}}
              | part[ -](?:[12]|II?)\b | (?:the[ ])?(?:first|second|1st|2nd)[ ]part\b
              | (?:প্রথম|দ্বিতীয়|1ম|2য়)[ ]অংশ
            """
        )
        # How a part is tied to its provision: "of section 5", "ধারা ৫ এর", "section 5, clause".
        self.of = words("of|to", loose="under")
        self.its = words(r"(?:[- ]{0,2}এর|ের|র)\s")
        self.beside = words(strict=f",[ ](?={self.english_part})", loose=",?[ ]")
        # After a part that only stands beside a number, this shows that it is another provision's.
        self.of_another = words(
            strict=r",?[ ](?:of|এর)",
            loose=rf",?[ ]{self.of}[ ](?:sec|sub|s\.|art|cl)",
        )
