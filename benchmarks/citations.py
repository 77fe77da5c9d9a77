"""Do citations open the right law? python -m benchmarks.citations DATA_FOLDER"""

import sys
from collections import Counter
from pathlib import Path

import bdlaw

CITATIONS = Path(__file__).parent / "data" / "citations.txt"


def rows_of(file):
    lines = (line for line in file.read_text("utf-8").splitlines() if not line.startswith("#"))
    return [[cell.strip() for cell in line.split("|")] for line in lines if line]


def opened(corpus, typed):
    """The act and the provision, as the file of citations writes them."""
    try:
        citation = corpus.resolve(typed)
        if citation.schedule:
            return [str(citation.act_id), "schedule"]
        if not citation.provisions:
            return [str(citation.act_id)]
        provision = corpus.section(typed)
        return [str(provision.act_id), provision.key + provision.clause_labels]
    except bdlaw.InputError as error:
        return ["none", "schedule"] if "Schedule of" in str(error) else ["none"]


def judged(corpus):
    """Each citation with `right`, `wrong`, or `refused` where it should have opened something."""
    for typed, *expected in rows_of(CITATIONS):
        found = opened(corpus, typed)
        yield typed, "right" if found == expected else "refused" if found[0] == "none" else "wrong"


def by_own_names(corpus):
    """Each act by its title and by its number and year. Twins can only be listed."""
    for act in corpus.acts():
        number = f"{act.series or ''} {act.kind} {act.number} of {act.year}".strip()
        for form, typed in (("title", act.title), ("number", number if act.number else None)):
            if typed:
                yield form, typed, _outcome(corpus, typed, act.act_id)


def _outcome(corpus, typed, act_id):
    try:
        citation = corpus.resolve(typed)
    except bdlaw.InputError as error:
        return "listed" if f" {act_id}  " in str(error) and "could be" in str(error) else "refused"
    return "right" if citation.act_id == act_id and not citation.provisions else "wrong"


def main(folder):
    corpus = bdlaw.open(folder)
    results = [("citation", *result) for result in judged(corpus)] + list(by_own_names(corpus))
    for form, typed, outcome in results:
        if outcome != "right":
            print(f"{outcome:8}{form:9}{typed}")
    for (form, outcome), count in sorted(Counter((r[0], r[2]) for r in results).items()):
        print(f"{count:6} {form} {outcome}")


if __name__ == "__main__":
    main(sys.argv[1])
