"""Does `check` read a brief rightly? python -m benchmarks.briefs DATA [--held-out | --misses]

A citation is read rightly if it is given the act that was meant, or, where it is of no act here, if
it is not found. It is judged rightly if its status fits its label too. A sound one is faulted if it
is `unknown`, `repealed`, `misquoted` or `doubtful`.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import bdlaw
from bdlaw.query.provisions.lookup import spellings_of
from bdlaw.text.numbers import slug

DATA = Path(__file__).parent / "data"
FITTING = {
    "sound": {"found"},
    "invented": {"unknown"},
    "repealed": {"repealed"},
    "foreign": {"unknown", "doubtful", "repealed"},
    "subject": {"doubtful"},
    "misquoted": {"misquoted"},
    "other": {"unchecked", "passed over"},
}


class Label(NamedTuple):
    provision: str
    act_id: int | None
    verdict: str


def passages(name):
    for block in re.split(r"(?m)^=== .*\n", (DATA / name).read_text("utf-8"))[1:]:
        text, *lines = block.split("\n=> ")
        rows = ([cell.strip() for cell in line.split("|")] for line in lines)
        yield text, [Label(p, int(act) if act.isdecimal() else None, v) for p, act, v in rows]


def plain(provision):
    return min(map(slug, spellings_of(provision)), key=len)


def paired(labels, citations):
    """Each label with the next citation of its number, and then the citations that are left."""
    left = [citation for citation in citations if citation.provision]
    for label in labels:
        same = (each for each in left if plain(each.provision) == plain(label.provision))
        if citation := next(same, None):
            left.remove(citation)
        yield label, citation
    yield from ((None, citation) for citation in left)


def outcomes(label, citation):
    status = citation.status if citation else "passed over"
    is_fault = status not in ("found", "unchecked", "passed over")
    if label is None:
        return ["unlabelled, and faulted"] if is_fault else []
    act_id = citation and citation.act_id
    is_read = act_id == label.act_id if label.act_id else status != "found"
    happened = {
        "citations": True,
        "read rightly": is_read,
        "judged rightly": is_read and status in FITTING[label.verdict],
        "found in the wrong law": status == "found" and citation.act_id != label.act_id,
        "sound": label.verdict == "sound",
        "sound, and faulted": label.verdict == "sound" and is_fault,
        "unsound, and found": label.verdict != "sound" and status == "found",
    }
    return [outcome for outcome, did in happened.items() if did]


def score(corpus, name, show_misses=False):
    counts = Counter()
    for text, labels in passages(name):
        for label, citation in paired(labels, corpus.check_citations(text)):
            found = outcomes(label, citation)
            counts.update(found)
            if show_misses and found and "judged rightly" not in found:
                print(label, citation and (citation.status, citation.text, citation.notes[:1]))
    return counts


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    halves = parser.add_mutually_exclusive_group()
    halves.add_argument("--held-out", action="store_true")
    halves.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    name = "briefs_held_out.txt" if options.held_out else "briefs.txt"
    for outcome, count in score(bdlaw.open(options.folder), name, options.misses).items():
        print(f"{count:6} {outcome}")


if __name__ == "__main__":
    main()
