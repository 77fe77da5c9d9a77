"""Sections as amended, held against the ministry's own later pages.

    python benchmarks/replay.py OLDER NEWER                  the figures of docs/accuracy.md
    python benchmarks/replay.py OLDER NEWER --misses         each difference and each refusal
    python benchmarks/replay.py OLDER NEWER --work FOLDER    keep the stores for another run

Each section that a newer page credits to a new law is made from the older page and the new laws
alone. OLDER and NEWER are folders of saved pages.
"""

import tempfile
from collections import Counter
from pathlib import Path

from effects import (
    SET_ASIDE_EVERY,
    WRONG_BY,
    arguments,
    differing,
    library_of,
    older_with_new_laws,
    share,
    share_wrong,
)

from bdlaw.model.credits import credits_of, law_key
from bdlaw.query.replay.draft import Draft
from bdlaw.query.replay.engine import replay
from bdlaw.text.folding import words


def credited_sections(library, new_laws, newer):
    acts = library.catalogue.acts
    numbered = {(act.kind, act.number, act.year): act_id for act_id, act in acts.items()}
    for act_id in sorted(newer.catalogue.acts.keys() & acts.keys() - set(new_laws)):
        page = newer.read(act_id).act
        credits = [c for c in credits_of(page) if numbered.get(law_key(c.record)) in new_laws]
        applied = {numbered.get(law_key(record)) for record in page.amendments()}
        for key in dict.fromkeys(key for credit in credits for key in credit.keys):
            yield act_id, page.section(key), applied


def made(library, act_id, key, laws):
    effects = [
        e for e in library.effects.outstanding(act_id) if e.section == key and e.by_act_id in laws
    ]
    was = library.require(act_id).act.section(key)
    return effects and replay(Draft(was.text, was.heading) if was else Draft(""), effects)


def measure(library, new_laws, newer, tell):
    counts = {part: Counter() for part in ("all", "read", "set aside")}
    for act_id, section, laws in credited_sections(library, new_laws, newer):
        part = "read" if act_id % SET_ASIDE_EVERY else "set aside"
        result = made(library, act_id, section.key, laws)
        if not result or result.gaps:
            verdict = "not given"
            why = [gap.reason for gap in result.gaps] if result else "no instruction"
            tell(part, "NOT GIVEN", act_id, section.key, why)
        elif share_wrong(result.draft.text, section.text) > WRONG_BY:
            verdict = "differs"
            blocks = differing(words(result.draft.text), words(section.text))
            tell(
                part,
                "DIFFERS",
                act_id,
                section.key,
                [tuple(" ".join(w)[:150] for w in b) for b in blocks][:8],
            )
        else:
            verdict = "right"
        for row in ("all", part):
            counts[row][verdict] += 1
    return counts


def main():
    given = arguments(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        work = given.work or Path(scratch)
        older = library_of(work / "older", (given.older, given.days[0]))
        newer = library_of(work / "newer", (given.newer, given.days[1]))
        library, new_laws = older_with_new_laws(work, older, newer, given.newer, given.days)
        counts = measure(library, new_laws, newer, print if given.misses else lambda *_: None)
    for row, count in counts.items():
        print(
            f"{row}: right {share(count['right'], count.total())};"
            f" of those given, {share(count['differs'], count['right'] + count['differs'])} differ"
        )


if __name__ == "__main__":
    main()
