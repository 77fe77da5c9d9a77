"""Measures the reading of an act's PDFs against its own text, for docs/accuracy.md.

python benchmarks/pdfs.py DATA_FOLDER ACT...
"""

import re
import sys
from collections import Counter
from difflib import SequenceMatcher

import bdlaw
from bdlaw.model.credits import credits_of
from bdlaw.query.provisions.english import EnglishText
from bdlaw.text.folding import ascii_digits, fold, squeeze

GRAM = 12
SLACK = 600  # characters on either side of where a page seems to be
SUBSECTION = re.compile(r"(?m)(?:^|[—–।৷.-] ?)\d*\[?\((\d+)\)")


def reference(act):
    """The act as its gazette prints it, and for each character whether it is unamended text."""
    amended = {key for credit in credits_of(act) for key in credit.keys}
    text, counts = "", []
    for section in act.sections:
        at = section.body_offset
        pieces = (
            (section.text[:at], False),
            (f"{section.heading}।-", False),
            (section.text[at:], section.key not in amended),
        )
        for piece, is_counted in pieces:
            text += (plain := squeeze(fold(piece)))
            counts += [is_counted] * len(plain)
    return text, counts


def errors_on(page, text, counts):
    """Wrong, missing and extra characters, and all that were compared; None if it has no place."""
    read = squeeze(fold(page.text.partition("\n")[2]))  # without the running head
    grams = ((at, text.find(read[at : at + GRAM])) for at in range(0, len(read) - GRAM, GRAM))
    votes = Counter((found - at) // 100 for at, found in grams if found >= 0)
    if not votes or votes.most_common(1)[0][1] < 4:
        return None
    start = max(0, votes.most_common(1)[0][0] * 100 - SLACK)
    window = text[start : start + len(read) + 2 * SLACK]
    steps = SequenceMatcher(None, window, read, autojunk=False).get_opcodes()
    firm = [at for at, (op, a, b, _, _) in enumerate(steps) if op == "equal" and b - a >= 8]
    wrong = compared = 0
    for op, a, b, c, d in steps[firm[0] : firm[-1] + 1]:
        own = sum(counts[start + a : start + b])
        compared += own
        if op != "equal" and all(counts[start + a : start + max(b, a + 1)]):
            wrong += max(b - a, d - c)
        elif op != "equal":
            wrong += own
    return wrong, compared


def ocr(corpus, act):
    text, counts = reference(act)
    files = (corpus.file(act.act_id, file.number) for file in corpus.files(act.act_id))
    pages = [page for file in files for page in file.pages if page.method == "ocr"]
    placed = {p.page: found for p in pages if (found := errors_on(p, text, counts)) and found[1]}
    if placed:
        wrong, compared = map(sum, zip(*placed.values(), strict=True))
        print(
            f"  OCR: {len(placed)} of {len(pages)} pages have unamended sections;"
            f" {wrong:,} of {compared:,} characters wrong ({wrong / compared:.1%})"
        )
        print("  by page:", {page: f"{w}/{n}" for page, (w, n) in placed.items()})


def pairs(corpus, act):
    english = EnglishText(corpus.library(), corpus.reading(act.act_id))
    if english.source is None:
        return
    both = [(own, other) for own in act.sections if (other := english.section(own))]
    same = [(own, other) for own, other in both if not other.amended_since]
    agreeing = sum(
        set(SUBSECTION.findall(ascii_digits(own.text))) == set(SUBSECTION.findall(other.text))
        for own, other in same
    )
    print(
        f"  {len(english.paired)} of {len(english.source[1].sections)} English sections pair;"
        f" {len(both) - len(same)} are amended since; {agreeing} of the other {len(same)} have"
        " the same numbered sub-sections in both languages"
    )


if __name__ == "__main__":
    with bdlaw.open(sys.argv[1]) as opened:
        for name in sys.argv[2:]:
            print(f"Act {name}")
            pairs(opened, opened.act(name))
            ocr(opened, opened.act(name))
