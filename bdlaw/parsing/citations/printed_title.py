"""The title by which a note or an amending law names a law. It serves where the corpus has none."""

import re

from bdlaw.model.passage import Law
from bdlaw.parsing.citations.laws import english_title_start
from bdlaw.text.folding import bengali_digits, either_spelling, one_line
from bdlaw.text.titles import bengali_title_start

# A Bengali note says what was changed, and goes on to the title with no word between.
_WHAT_WAS_CHANGED = re.compile(
    either_spelling(
        r"""
        .*
        (?: (?<![^\s,”’])
            (?: পরিবর্তে | পূর্বে | পরে? | স্থলে | অতঃপর | হিসাবে | এতদ্\S*ারা | দফা\S*
              | অাইনটি | শর্তাংশ\S* | ব্যাখ্যা\S* | অধ্যায়\S* | পরিচ্ছেদ\S*
              | (?:উপান্ত)?-?টীকা\S* | শিরোনাম\S* | তফসিল\S* | টেবিল\S* | সারণ\S+ | এন্ট্রি\S*
              | (?:শব্দ|সংখ্যা|চিহ্ন|বন্ধনী|কমা|বর্ণ|অক্ষর|দাঁড়ি|কোলন|সেমিকোলন|হাইফেন)
                (?:টি|গুলি|গুলো|সমূহ|দ্বয়)? (?![ ]দূষণ)
            )
          | \d \S*                                  # a provision's number, such as ২৬ক
        )
        (?=[ ,]) (?![^()]*\))
        """
    ),
    re.X | re.S,
)
# What an English title's capitals and brackets let through, as in "5(a) of the".
_NO_PART_OF_IT = re.compile(
    r"(?:\( ?[^\s()]{1,4} ?\)|(?:[IVX]+ of|[A-Z][a-z]+ed by|of|[Tt]he) |[ ,])*"
)


def printed_title(law: Law) -> str | None:
    """Found by patterns, so it may be a word too long or too short."""
    words = one_line(law.words or "")
    if not law.title_year or not words:
        return None
    if words[-1].isascii():
        title = words[english_title_start(words, 0, words.rfind(" ") + 1)[1] :]
        year = str(law.title_year)
    else:
        changed = _WHAT_WAS_CHANGED.match(words)
        words = words[changed.end() :] if changed else words
        title, year = words[bengali_title_start(words) :], bengali_digits(str(law.title_year))
    title = _NO_PART_OF_IT.sub("", title, count=1)
    is_whole = " " in title and title[0] != "(" and title.count("(") == title.count(")")
    return f"{title}, {year}" if is_whole else None
