"""One spelling for the many that a word has. The index and queries use it; the text never does."""

import re
from functools import lru_cache

from bdlaw.text.folding import fold

# Each pair is replaced inside words too. That may misspell a word ("labouratory"), which does no
# harm, since the index and the query are misspelt alike.
_ENGLISH = (
    *((word.replace("our", "or"), word) for word in ("labour", "colour", "honour", "favour")),
    *((word.replace("our", "or"), word) for word in ("harbour", "neighbour", "behaviour")),
    *((word.replace("our", "or"), word) for word in ("rumour", "endeavour", "demeanour")),
    ("offense", "offence"),
    ("defense", "defence"),
    ("pretense", "pretence"),
    ("licens", "licenc"),
    ("practis", "practic"),
    ("centers", "centres"),
    ("center", "centre"),
    ("theater", "theatre"),
    ("kilometer", "kilometre"),
    ("fiber", "fibre"),
    ("judgement", "judgment"),
    ("acknowledgement", "acknowledgment"),
    ("moveable", "movable"),
    ("programme", "program"),
    ("installment", "instalment"),
    ("enrollment", "enrolment"),
    ("fulfillment", "fulfilment"),
    ("willful", "wilful"),
    ("jewelry", "jewellery"),
    ("enquir", "inquir"),
    ("indors", "endors"),
    ("despatch", "dispatch"),
    ("connexion", "connection"),
    ("gaol", "jail"),
    ("analyz", "analys"),
    ("ization", "isation"),
    ("izing", "ising"),
    ("izab", "isab"),
    ("izan", "isan"),
    ("ize", "ise"),
)
_USUAL_ENGLISH = dict(_ENGLISH)
_OTHER_ENGLISH = re.compile("|".join(_USUAL_ENGLISH))

# What legacy fonts and keyboards made of some letters: a pattern, and what it stands for.
_DAMAGE = (
    ("্্+", "্"),
    ("অা", "আ"),
    ("ৰ", "ক্ষ"),  # ৰতিপূরণ (act 952)
    ("ত্ম([িে]?)গ(?!ো)", r"ক্ষ\1"),  # ত্মেগত্রে; but আত্মগোপন is sound
    ("(?<=[নস]্ত)্ম", ""),  # তদন্ত্ম
    ("([নস])ত্দ", r"\1্ত"),  # অনত্দর্বর্তী
    ("(?<!্)(?<!\u09bcা)তগ(?!ুল|ৃহ|ণ|ত|ামি|ামী)", "ক্ষ"),  # সংতগুব্ধ; but যতগুলি is sound
    ("(?<![\u0981-\u09d7])তগ(?=ত|ণ)|(?<=[রলবেৎ])তগ(?=ণ)", "ক্ষ"),  # তগতি, সংরতগণ
    ("(?:(?<=শি)|(?<=রী))তগণ", "ক্ষণ"),  # প্রশিতগণ
    ("(?<!্)তেগ(?![োু])", "ক্ষে"),  # সাপেতেগ
    ("(?:(?<=[রে])|(?<=শি|রী))তিগ(?=ত)|তিগ(?=প্ত|ক)", "ক্ষি"),  # সংরতিগত
    ("ে্য", "্যে"),  # what the rules above leave of লতেগ্য
    ("([লশপ])([িে]?)স্ন", r"\1্ল\2"),  # উলিস্নখিত
    ("রম্ন", "রু"),  # বিরম্নদ্ধে
    *((f"(?<!্.)র্{sign}([ক-হ])", rf"র্\1{sign}") for sign in "িে"),  # নির্েদশ
    *((f"([ক-হ])র্{sign}", rf"র্\1{sign}") for sign in "াীুূৃ"),  # কতর্ৃক
    ("ত্(?![তথনবমযর])", "ৎ"),  # বত্সর
)

# Spellings that are all in use: ধর্ষণ and ধর্ষন, সরকারী and সরকারি, রেজিষ্ট্রার and রেজিস্ট্রার.
_BENGALI = (("ঁ", ""), ("ষ্ট", "স্ট"), ("ঙ্", "ং"), ("ণ্", "ন্"), ("এ্যা", "অ্যা"))
# A word's first syllable stays as it is. Words are matched by prefix, so with one vowel for both,
# বীমা (insurance) would find বিমান (aircraft). A query tries the other vowel instead.
_AFTER_FIRST_SYLLABLE = re.compile("[ীূণ](?<=[\u0981-\u09d7]{3})")
_PLAIN_LETTER = {"ী": "ি", "ূ": "ু", "ণ": "ন"}
_OTHER_FIRST_SYLLABLE = str.maketrans("িীুূনণ", "ীিূুণন")


def index_form(text: str) -> str:
    """The text as the index has it. No word is added, split or joined, so snippets can count."""
    return " ".join(map(_word_form, text.split()))


@lru_cache(maxsize=150_000)  # the statute book says some 110,000 words millions of times
def _word_form(word: str) -> str:
    word = fold(word).lower()
    word = _OTHER_ENGLISH.sub(lambda other: _USUAL_ENGLISH[other[0]], word)
    if word.isascii():
        return word
    for damaged, sound in _DAMAGE:
        word = re.sub(damaged, sound, word)
    for other, usual in _BENGALI:
        word = word.replace(other, usual)
    return _AFTER_FIRST_SYLLABLE.sub(lambda letter: _PLAIN_LETTER[letter[0]], word)


def other_first_syllable(word: str) -> str | None:
    """বিমা for বীমা, and ঋণ for ঋন: the spelling that `index_form` leaves apart."""
    other = word[:1] + word[1:2].translate(_OTHER_FIRST_SYLLABLE) + word[2:]
    return other if other != word else None
