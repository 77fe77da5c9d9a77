"""Does `check` catch misquotations? python -m benchmarks.quotations DATA [--seed N] [--misses]

It quotes from random sections of living acts, half in each language, as a careful writer may: with
an ellipsis, a bracket or another case. Then it changes one word or number of each quotation.
"""

import argparse
import random
import re
from collections import Counter

import bdlaw
from bdlaw.query.replay.matching import sounds
from bdlaw.text.folding import bengali_digits

FRAMES = {
    "en": [
        "Section {number} of {title} provides that “{words}”.",
        'Under section {number} of {title}, "{words}", and so the Rule must fail.',
        "The law is plain: “{words}” (section {number}, {title}).",
        "Section {number} of {title} reads as follows:\n\n> {words}\n",
        "Counsel relies on section {number} of {title}. The key words are ‘{words}’.",
    ],
    "bn": [
        "{title} এর {number} ধারায় বলা হয়েছে, “{words}”।",
        "{title}-এর ধারা {number} অনুযায়ী ‘{words}’।",
        "আইনের বিধান স্পষ্ট: “{words}” ({title}, ধারা {number})।",
    ],
}
SWAPS = {
    "shall": "may", "may": "shall", "and": "or", "or": "and", "any": "every", "not": "",
    "এবং": "অথবা", "বা": "ও", "হইবে": "পারিবে", "কোন": "প্রত্যেক", "না": "",
}  # fmt: skip
NUMBERS = ["one", "two", "three", "five", "six", "seven", "ten", "thirty", "fifty"]
PLAIN_WORD = re.compile(r"[A-Za-z\u0980-\u09e3]+|\d+")


def stretches(corpus, language, chance):
    """Without end: an act, a section, and a run of its words."""
    acts = corpus.acts(language=language, repealed=False, amending=False)
    while True:
        reading = corpus.reading(chance.choice(acts).act_id)
        section = chance.choice(reading.act.sections or [None])
        if not section or section.status != "active" or section.key in reading.as_amended:
            continue
        words = section.text[section.body_offset :].split()
        size = chance.randint(8, 30)
        start = chance.randrange(max(1, len(words) - size))
        run = words[start : start + size]
        is_plain = len(run) == size and not re.search("[“”\"‘’'|]", " ".join(run))
        if is_plain and section.key.isdecimal() and not reading.act.title.endswith("]"):
            yield reading.act, section, run


def changed(run, chance):
    """A number if there is one, or a word that turns the sense, or else any word."""
    plain = [at for at, word in enumerate(run) if PLAIN_WORD.fullmatch(word)]
    numbers = [at for at in plain if run[at].isdecimal() or run[at] in NUMBERS]
    turning = [at for at in plain[1:-1] if run[at] in SWAPS]
    at = chance.choice(numbers or chance.choice([turning, plain]) or plain)
    word = run[at]
    if word.isdecimal():
        other = str(int(word) + 1) if word.isascii() else bengali_digits(str(int(word) + 1))
    elif word in NUMBERS:
        other = chance.choice([number for number in NUMBERS if number != word])
    elif at in turning:
        other = SWAPS[word]
    else:
        other = chance.choice([run[i] for i in plain if sounds(run[i]) != sounds(word)])
    return [*run[:at], other, *run[at + 1 :]], at


def as_written(run, keep, style):
    """The word at `keep` stays, with those beside it."""
    run, middle = list(run), len(run) // 2
    if style == "ellipsis" and abs(keep - middle) > 2:
        run[middle - 1 : middle + 1] = ["…"]
    elif style == "bracket" and run[0].isascii() and run[0].isalpha():
        run[0] = f"[{run[0][0].swapcase()}]{run[0][1:]}"
    elif style == "case":
        run = [word.lower() for word in run]
    return " ".join(filter(None, run))


def trials(corpus, count, seed):
    """Pairs of texts: one with a true quotation, and one with a false."""
    chance = random.Random(seed)
    for language, frames in FRAMES.items():
        source = stretches(corpus, language, chance)
        for _ in range(count // 2):
            act, section, run = next(source)
            wrong, at = changed(run, chance)
            frame, style = chance.choice(frames), chance.choice(["ellipsis", "bracket", "case", ""])
            yield [
                frame.format(number=section.number, title=act.title, words=as_written(w, at, style))
                for w in (run, wrong)
            ]


def score(corpus, count=100, seed=1, show_misses=False):
    counts = Counter()
    for true, false in trials(corpus, count, seed):
        for text, outcome in ((true, "true, and faulted"), (false, "false, and caught")):
            checked = corpus.check_citations(text)
            is_faulted = any(citation.status == "misquoted" for citation in checked)
            counts[outcome] += is_faulted
            if show_misses and is_faulted == (text is true):
                print(text, [(each.status, each.findings) for each in checked], "\n")
    return counts


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    counts = score(bdlaw.open(options.folder), options.count, options.seed, options.misses)
    for outcome, count in counts.items():
        print(f"{count:6} of {options.count} {outcome}")


if __name__ == "__main__":
    main()
