"""How much of the Bengali acts do the dictionaries cover? python -m benchmarks.dictionary DATA

It also lists the commonest words that they lack, which is how their words were chosen.
"""

import sys
from collections import Counter

import bdlaw
from bdlaw.query.search.dictionary import BENGALI_WORD, english_for
from bdlaw.text.folding import fold

MOST_LISTED = 200


def main(folder):
    corpus, counts = bdlaw.open(folder), Counter()
    for act in corpus.acts(language="bn", amending=False):
        for section in corpus.act(act.act_id).sections:
            counts.update(word for word in BENGALI_WORD.findall(fold(section.text)) if word[1:])
    missing = Counter({w: n for w, n in counts.items() if not english_for(w, is_spoken=False)})
    print(*(word for word, _ in missing.most_common(MOST_LISTED)))
    print(
        f"{1 - missing.total() / counts.total():.1%} of {counts.total():,} words have an English."
    )


if __name__ == "__main__":
    main(sys.argv[1])
