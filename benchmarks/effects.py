"""Effects, earlier texts and repeals, held against the site's own later or earlier pages.

    python benchmarks/effects.py OLDER NEWER                  the figures of docs/accuracy.md
    python benchmarks/effects.py OLDER NEWER --misses         what was missed or wrong
    python benchmarks/effects.py OLDER NEWER --work FOLDER    keep the stores for another run

OLDER and NEWER are folders of saved pages.
"""

import argparse
import re
import shutil
import tempfile
from collections import Counter
from datetime import date, timedelta
from difflib import SequenceMatcher
from pathlib import Path

from bdlaw.ingest.importing import import_folder
from bdlaw.ingest.upgrade import open_store
from bdlaw.model.credits import credits_of, law_key
from bdlaw.query.effects.dates import timing_credited
from bdlaw.query.history.text_on import SectionPast
from bdlaw.query.library import Library
from bdlaw.text.folding import letters, words

WRONG_BY = 0.01
SET_ASIDE_EVERY = 3  # an act whose id is a multiple of this; docs/accuracy.md says how far it was
ALL = "all changed sections"
READ = "  in the acts that were read"
SET_ASIDE = "  in the acts that were set aside"
AMENDED = "  amended since the older page's day"
LAGGING = "  amended before it, and not shown by then"
UNNOTED = "  with no new note of their own"
SAME_DAY = "all, asked for the older page's day even where it lags"
ROWS = (ALL, READ, SET_ASIDE, AMENDED, LAGGING, UNNOTED, SAME_DAY)


def library_of(folder, *imports):
    is_new = not folder.exists()
    store = open_store(folder, create=True)
    for pages, day in imports if is_new else ():
        import_folder(store, pages, day)
    with store.locked():  # a kept store is parsed again if the code has changed
        return Library(store)


def older_with_new_laws(work, older, newer, pages, days):
    """The older archive, and of the newer one only the laws that were made since."""
    made_since = [
        act_id
        for act_id in newer.catalogue.acts.keys() - older.catalogue.acts.keys()
        if (newer.unresolved(act_id).act.date or "") > days[0]
    ]
    chosen = work / "new-laws"
    shutil.rmtree(work / "foretelling", ignore_errors=True)
    chosen.mkdir(exist_ok=True)
    for file in pages.glob("act-*.html"):
        if int(re.search(r"\d+", file.name)[0]) in made_since:
            shutil.copy(file, chosen)
    older.store.db.close()
    shutil.copytree(work / "older", work / "foretelling")
    store = open_store(work / "foretelling", create=True)
    import_folder(store, chosen, days[1])
    return Library(store), made_since


def foretell(library, new_laws, newer, count, tell):
    """The truth is the newer page's notes, read by the kind, number and year that they give."""
    acts = library.catalogue.acts
    by_number = {(acts[i].kind, acts[i].number, acts[i].year): i for i in new_laws}
    for act_id in sorted(newer.catalogue.acts.keys() & acts.keys() - set(new_laws)):
        credited = {
            (by, key)
            for credit in credits_of(newer.read(act_id).act)
            if (by := by_number.get((credit.record.kind, credit.record.number, credit.record.year)))
            for key in credit.keys
        }
        foretold = {
            (effect.by_act_id, effect.section)
            for effect in library.effects.ordered_on(act_id)
            if effect.by_act_id in new_laws and effect.section
        }
        applied = {by for by, _ in credited}
        for by, key in sorted(credited | foretold):
            if by not in applied:
                count["foretold for a page that does not credit the law yet"] += 1
                continue
            count["credited"] += (by, key) in credited
            count["foretold"] += (by, key) in foretold
            if (by, key) in credited & foretold:
                count["both"] += 1
            else:
                tell(
                    "MISSED" if (by, key) in credited else "NOT CREDITED",
                    act_id,
                    key,
                    by,
                )


def older_laws(library, count, tell):
    """Of the sections that a page credits to an act with instructions, how many those reach."""
    for act_id in library.catalogue.acts:
        ordered = {(e.by_act_id, e.section) for e in library.effects.ordered_on(act_id)}
        instructing = {by for by, _ in ordered}
        for by, key in {
            (by, key)
            for by, _, credit in library.effects.evidence.credits_in(act_id)
            if by in instructing
            for key in credit.keys
        }:
            count["credited before"] += 1
            count["reached"] += (by, key) in ordered
            if (by, key) not in ordered:
                tell("NOT REACHED", act_id, key, by)


def differing(ours, theirs):
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    return [(ours[a:b], theirs[c:d]) for op, a, b, c, d in edits if op != "equal"]


def share_wrong(text, truth):
    """Word by word, and then letter by letter where only a few words differ."""
    wrong = 0
    for block in differing(words(text), words(truth)):
        ours, theirs = map("".join, block)
        pieces = differing(ours, theirs) if len(ours) + len(theirs) < 600 else [(ours, theirs)]
        wrong += sum(max(map(len, piece)) for piece in pieces)
    return wrong / max(1, len(letters(truth)))


def newly_credited(newer, then, now, key):
    """The laws that only the newer page credits in a section, each as its day or None."""
    shown = {law_key(credit.record) for credit in then if key in credit.keys}
    return [
        timing_credited(newer.effects.evidence, credit.record.act_id, credit.record).day
        for credit in now
        if key in credit.keys and law_key(credit.record) not in shown
    ]


def verdict_on(answer, was):
    """`was` is the section on the older page, or None if that page lacks it."""
    if was is None:
        return f"new and {answer.basis}"
    if answer.basis != "unknown" and share_wrong(answer.text or "", was.text) > WRONG_BY:
        return f"{answer.basis} and wrong"
    return answer.basis


def changed_sections(older, newer):
    """Each numbered section whose letters differ, with the days of its newly credited laws."""
    for act_id in sorted(older.catalogue.acts.keys() & newer.catalogue.acts.keys()):
        then, now = older.read(act_id).act, newer.read(act_id).act
        credits = credits_of(then), credits_of(now)
        for section in now.sections:
            was = then.section(section.key)
            if section.number and (was is None or letters(was.text) != letters(section.text)):
                yield act_id, section.key, was, newly_credited(newer, *credits, section.key)


def rebuild(older, newer, day, tell):
    """The verdicts of each row of the table."""
    verdicts = {row: Counter() for row in ROWS}
    for act_id, key, was, days in changed_sections(older, newer):
        past = SectionPast(newer, act_id, newer.require(act_id).act.section(key))
        answer = past.on(day)
        verdicts[SAME_DAY][verdict_on(answer, was)] += 1
        # The site lags. Where the older page lacks a law that had already taken effect, it shows
        # the text of the eve of that law, and so that is the day to ask for.
        lagging = [since for since in days if since and since <= day]
        if lagging:
            cause = LAGGING
            answer = past.on(str(date.fromisoformat(min(lagging)) - timedelta(days=1)))
        else:
            cause = AMENDED if days else UNNOTED
        verdict = verdict_on(answer, was)
        part = READ if act_id % SET_ASIDE_EVERY else SET_ASIDE
        for row in (ALL, part, cause):
            verdicts[row][verdict] += 1
        if verdict not in ("rebuilt", "captured", "new and absent"):
            tell(verdict.upper(), act_id, key, cause.strip(), answer.reason or "")
    return verdicts


def repeals(library, count, tell):
    """Repeals are read from the repealing act's words alone. The notices are only the truth."""
    acts = library.catalogue.acts
    for act_id in acts:
        orders = library.effects.evidence.orders_on(act_id, only_life=True)
        whole = {order.by_act_id for order in orders if order.instruction.action == "repealed"}
        if not acts[act_id].repealed:
            for order in orders:
                standing = library.effects.lives.standing(act_id).name
                count[f"further, {standing}"] += 1
                tell("FURTHER", act_id, order.by_act_id, standing, order.wording[:300])
            continue
        notice = library.read(act_id).act.repeal_notice
        by = notice.amendment.act_id if notice and notice.amendment else None
        if by in acts:
            count["notices"] += 1
            count["found"] += by in whole
            if by not in whole:
                tell("REPEAL MISSED", act_id, by)


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "none"


def report_rebuilding(verdicts):
    for row, count in verdicts.items():
        changed = sum(n for verdict, n in count.items() if not verdict.startswith("new"))
        rebuilt = count["rebuilt"] + count["rebuilt and wrong"]
        captured = count["captured"] + count["captured and wrong"]
        print(
            f"{row}: rebuilt {share(rebuilt, changed)},"
            f" wrong {share(count['rebuilt and wrong'], rebuilt)}; unknown {count['unknown']};"
            f" given as captured {captured}, wrong {count['captured and wrong']}"
        )
    for verdict, number in sorted(verdicts[ALL].items()):
        if verdict.startswith(("new", "absent")):
            print(f"sections that are {verdict}: {number}")


def report_effects(count):
    shares = {
        "credited sections that were foretold": ("both", "credited"),
        "foretold sections that are credited": ("both", "foretold"),
        "in the older archive, credited sections reached": ("reached", "credited before"),
        "the site's repeals found": ("found", "notices"),
    }
    for label, (part, whole) in shares.items():
        print(f"{label}: {share(count[part], count[whole])}")
    for measure in sorted(count):
        if measure.startswith(("further", "foretold for")):
            print(f"{measure}: {count[measure]}")


def arguments(usage):
    parser = argparse.ArgumentParser(description=usage.splitlines()[0])
    parser.add_argument("older", type=Path)
    parser.add_argument("newer", type=Path)
    parser.add_argument("--days", nargs=2, default=["2025-07-16", "2026-02-15"])
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--work", type=Path)
    return parser.parse_args()


def main():
    given = arguments(__doc__)
    count = Counter()

    def tell(*told):
        if given.misses:
            print(*told)

    with tempfile.TemporaryDirectory() as scratch:
        work = given.work or Path(scratch)
        older = library_of(work / "older", (given.older, given.days[0]))
        newer = library_of(work / "newer", (given.newer, given.days[1]))
        report_rebuilding(rebuild(older, newer, given.days[0], tell))
        older_laws(older, count, tell)
        library, new_laws = older_with_new_laws(work, older, newer, given.newer, given.days)
        foretell(library, new_laws, newer, count, tell)
        import_folder(library.store, given.newer, given.days[1])
        repeals(Library(library.store), count, tell)
    report_effects(count)


if __name__ == "__main__":
    main()
