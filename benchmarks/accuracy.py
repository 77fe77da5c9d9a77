"""How much of the derived structure is found, over folders of saved pages.

    python benchmarks/accuracy.py FOLDER...            the figures of docs/derived.md
    python benchmarks/accuracy.py FOLDER... --misses   also what was missed
    python benchmarks/accuracy.py FOLDER... --sample 100 --seed 1   records to read by eye

The patterns here that say what ought to be found are simple on purpose, and are not the product's.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from bdlaw.corpus.importing import import_folder
from bdlaw.corpus.library import Library
from bdlaw.parsing.act import parse_act
from bdlaw.parsing.page import Page
from bdlaw.store.folder import Store

LABELLED = re.compile(
    r"(?m)^[\[ ]*(\((?:\d{1,3}[A-Zক-হ]{0,3}|[a-z]{1,5}|[অ-হ]{1,3})\)|Provided\b|তবে শর্ত"
    r"|(?:Explanation|Exception|Illustrations?|ব্যাখ্যা)(?=\W*$|[.।৷:\-–]| \d)|Secondly|Thirdly)"
)
NUMBER_AND_YEAR = re.compile(r"\b([IVXLC]+|\d+) of (\d{4})|(\d{4}) সনের (\d+) ?নং")
ACT_LINK = re.compile(r"""<a [^>]*href=["'](?:http://bdlaws[\w.]+)?/act-\d+\.html["'][^>]*>""")


class Tally:
    def __init__(self, show_misses):
        self.all, self.good, self.show_misses = Counter(), Counter(), show_misses

    def count(self, measure, good, *example):
        self.all[measure] += 1
        self.good[measure] += bool(good)
        if not good and example and self.show_misses:
            print("MISS", measure, *map(repr, example))

    def share(self, measure):
        return self.good[measure] / self.all[measure]


def value(numeral):
    if numeral.isdecimal():
        return int(numeral)
    digits = [{"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}[digit] for digit in numeral]
    return sum(-d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True))


def sound(clauses, text, start, end):
    for clause in clauses:
        if not (start <= clause.offset < clause.end <= end):
            return False
        if not text.startswith(clause.label, clause.offset):
            return False
        if not sound(clause.children, text, clause.offset + 1, clause.end):
            return False
        start = clause.end
    return True


def count_clauses(act, tally):
    for section in act.sections:
        text = section.text
        tally.count("clause trees sound", sound(section.clauses, text, 0, len(text)), act.act_id)
        starts = {clause.offset for clause in section.all_clauses()}
        for label in LABELLED.finditer(text):
            at = label.start(1)
            if any(s.offset <= at < s.end for s in (*section.tables, *section.quotations)):
                tally.count("(labels set aside as quoted or in tables)", True)
            else:
                example = (act.act_id, section.key, text[at : at + 30])
                tally.count("labelled paragraphs that are clauses", at in starts, *example)


def count_amendments(act, tally):
    for note in act.notes:
        cited = {
            (value(number or bn_number), int(year or bn_year))
            for number, year, bn_year, bn_number in NUMBER_AND_YEAR.findall(note.text)
        }
        if cited:
            record = note.amendment
            good = record and record.action and (record.number, record.year) in cited
            tally.count(f"notes with action and instrument, {act.language}", good, note.text[-170:])


def count_references(act, page, library, tally):
    links = [r for passage in act.passages() for r in passage.references if r.via == "link"]
    on_page = page.container()[1].css("a[href]")
    expected = sum(
        bool(re.search(r"/act-\d+(/section-\d+)?\.html", a.attrs["href"])) for a in on_page
    )
    tally.count("acts whose every link is a reference", expected == len(links), act.act_id)

    stripped = parse_act(
        act.act_id, Page.read(ACT_LINK.sub("<a>", page.html).encode()).container()[1]
    )
    library.resolver.resolve(stripped)
    for linked, bare in zip(act.passages(), stripped.passages(), strict=False):
        for link in linked.references if linked.text == bare.text else ():
            if link.via == "link" and link.act_id in library.catalogue.acts:
                found = any(
                    r.act_id == link.act_id and r.offset < link.end and link.offset < r.end
                    for r in bare.references
                )
                context = linked.text[max(0, link.offset - 15) : link.end + 35]
                tally.count("links recovered from words alone", found, link.act_id, context)

    for passage in act.passages():
        for reference in passage.references:
            if reference.section:
                exists = reference.section in dict(library.store.index.numbers(reference.act_id))
                own = reference.act_id == act.act_id and act.section(reference.section)
                tally.count("resolved sections that exist", exists or own, act.act_id)
            if reference.via == "number":
                tally.count("(cited sections resolved)", reference.section)


def measure(library, show_misses=False):
    """Over every version of every act, resolved against the corpus as it stands."""
    tally = Tally(show_misses)
    captures = library.store.captures
    for act_id in library.catalogue.acts:
        for capture in captures.history(act_id).versions:
            act = captures.act(capture)
            library.resolver.resolve(act)
            count_clauses(act, tally)
            count_amendments(act, tally)
            count_references(act, Page.read(captures.pages(capture)[0].body), library, tally)
    return tally


def sample(library, size, seed):
    pools = {
        (what, language): [] for what in ("reference", "amendment") for language in ("en", "bn")
    }
    for reading in library.readings():
        act = reading.act
        for passage in act.passages():
            for r in passage.references:
                if r.act_id and r.via != "link":
                    text = passage.text
                    shown = f"{text[max(0, r.offset - 45) : r.offset]}⟦{text[r.offset : r.end]}⟧"
                    title = library.catalogue.acts.get(r.act_id)
                    target = (
                        "self" if r.act_id == act.act_id else title.title if title else r.act_id
                    )
                    line = (
                        f"{act.act_id} {shown}{text[r.end : r.end + 55]} => {target} §{r.section}"
                    )
                    pools["reference", act.language].append(line)
        for note in act.notes:
            if a := note.amendment:
                title = library.catalogue.acts[a.act_id].title if a.act_id else None
                facts = (a.action, a.kind, a.number, a.year, a.section, a.effective, title)
                line = f"{act.act_id} {note.text[-190:]} => {' '.join(map(str, facts))}"
                pools["amendment", act.language].append(line)
    for name, pool in pools.items():
        print(f"== {name}: {size} of {len(pool)}")
        for line in random.Random(seed).sample(pool, min(size, len(pool))):
            print(line.replace("\n", "¶"))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(Path(scratch))
        for folder in args.folders:
            import_folder(store, folder)
        if args.sample:
            sample(Library(store), args.sample, args.seed)
            return
        tally = measure(Library(store), args.misses)
    for name, total in sorted(tally.all.items()):
        print(f"{name}: {tally.good[name]:,} of {total:,} ({tally.share(name):.2%})")


if __name__ == "__main__":
    main()
