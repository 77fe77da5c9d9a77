"""How much of the derived structure is found, over folders of saved pages.

    python benchmarks/accuracy.py FOLDER...            the figures of docs/accuracy.md
    python benchmarks/accuracy.py FOLDER... --misses   also what was missed
    python benchmarks/accuracy.py FOLDER... --sample 100 --seed 1   records to read by eye
    python benchmarks/accuracy.py FOLDER... --own 11 46     own sections cited beside other laws
    python benchmarks/accuracy.py FOLDER... --hard 200      from long lists and amending acts

The patterns here that say what ought to be found are simple on purpose, and are not the product's.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from bdlaw.ingest.importing import import_folder
from bdlaw.parsing.act import parse_act
from bdlaw.parsing.markup.page import Page
from bdlaw.query.library import Library
from bdlaw.store.folder import Store

LABELLED = re.compile(
    r"(?m)^[\[ ]*(\((?:\d{1,3}[A-Zক-হ]{0,3}|[a-z]{1,5}|[অ-হ]{1,3})\)|Provided\b|তবে শর্ত"
    r"|(?:Explanation|Exception|Illustrations?|ব্যাখ্যা)(?=\W*$|[.।৷:\-–]| \d)|Secondly|Thirdly)"
)
NUMBER_AND_YEAR = re.compile(r"\b([IVXLC]+|\d+) of (\d{4})|(\d{4}) সনের (\d+) ?নং")
OTHER_LAW = re.compile(r"(?:said|same|that) (?:Code|Act)|কার্যবিধি|দণ্ডবিধি|উক্ত আইন")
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
    to_an_act = re.compile(r"/act-\d+(/section-\d+)?\.html|/pdf_part\.php\?id=")
    expected = sum(bool(to_an_act.search(a.attrs["href"])) for a in on_page)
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


def count_cited_numbers(act, resolver, tally):
    """Takes the act unresolved. A number whose law is unclear counts as one of the corpus."""
    for passage in act.passages():
        for reference in passage.references:
            if reference.via == "number":
                target = resolver.target(reference.act_id, reference.section, reference.cited)
                tally.count("(cited sections resolved)", target.section)
                law_is_named = reference.act_id or (reference.cited and reference.cited.law)
                if target.act_id in resolver.catalogue.acts:
                    tally.count("(the same, where the law is known and here)", target.section)
                if target.act_id in resolver.catalogue.acts or not law_is_named:
                    tally.count("(the same, without laws that are not here)", target.section)
                if target.section and reference.cited and reference.cited.clauses:
                    tally.count("(citations of clauses that reach one)", target.clauses)


def count_spans_and_words(act, tally):
    for note in act.notes:
        if records := note.amendments:
            tally.count("(notes with a span)", records[0].span)
            if re.search('[“"]', note.text):
                found = any(r.old_words or r.new_words or r.old_alternatives for r in records)
                tally.count("(notes with quotation marks that give words)", found, note.text[:170])


def measure(library, show_misses=False, step=1):
    """Over every version of every `step`th act, resolved against the corpus as it stands."""
    tally = Tally(show_misses)
    captures = library.store.captures
    for act_id in list(library.catalogue.acts)[::step]:
        for capture in captures.history(act_id).versions:
            act = captures.act(capture)
            count_cited_numbers(act, library.resolver, tally)
            library.resolver.resolve(act)
            count_spans_and_words(act, tally)
            count_clauses(act, tally)
            count_amendments(act, tally)
            count_references(act, Page.read(captures.pages(capture)[0].body), library, tally)
    return tally


def record_line(library, act, record):
    title = library.catalogue.acts[record.act_id].title if record.act_id else None
    old = record.old_words or " | ".join(record.old_alternatives)
    enclosed = None
    if (span := record.span) and span.place == "section":
        enclosed = act.section(span.key).text[span.offset : span.end]
        enclosed = enclosed if len(enclosed) < 50 else f"{enclosed[:25]}…{enclosed[-20:]}"
    facts = (record.describe(), title, old and f"-{old[:60]}")
    facts += (record.new_words and f"+{record.new_words[:60]}", enclosed and f"⟦{enclosed}⟧")
    return " ".join(filter(None, facts))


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
            if note.amendments:
                told = "; ".join(record_line(library, act, record) for record in note.amendments)
                pools["amendment", act.language].append(f"{act.act_id} {note.text[:320]} => {told}")
    for name, pool in pools.items():
        print(f"== {name}: {size} of {len(pool)}")
        for line in random.Random(seed).sample(pool, min(size, len(pool))):
            print(line.replace("\n", "¶"))


def in_context(library, act, section, references):
    """The references of one stretch of text, each followed by its target."""
    text, done = section.text, max(0, references[0].offset - 70)
    line = f"{act.act_id}/{section.key} "
    for reference in references:
        law = "own" if reference.act_id == act.act_id else reference.act_id
        clauses = ",".join("".join(way) for way in reference.clauses)
        line += f"{text[done : reference.end]}⟦{law}:{reference.section}{clauses}⟧"
        done = reference.end
    line += text[done : done + 70]
    if (target := references[0].act_id) != act.act_id:
        line += f" => {library.catalogue.acts[target].title}"
    return line.replace("\n", "¶")


def resolved_numbers(section):
    return [r for r in section.references if r.via == "number" and r.section]


def runs(references, gap):
    """Grouped where no more than `gap` characters part them."""
    groups = []
    for reference in references:
        if not groups or reference.offset - groups[-1][-1].end > gap:
            groups.append([])
        groups[-1].append(reference)
    return groups


def own_beside_other_laws(library, act_ids):
    """Every reference to the act's own section, in the sections that also name another law."""
    total = 0
    for act in (library.require(act_id).act for act_id in act_ids):
        for section in act.sections:
            names_another = OTHER_LAW.search(section.text) or any(
                r.via in ("link", "name") and r.act_id != act.act_id for r in section.references
            )
            own = [r for r in resolved_numbers(section) if r.act_id == act.act_id]
            for run in runs(own, 70) if names_another else ():
                total += len(run)
                print(in_context(library, act, section, run))
    print(f"== {total} references")


def hard_cases(library, size, seed):
    """Half from lists of five numbers or more, and half from amending acts."""
    pools = {"long lists": [], "amending acts": []}
    for act in (reading.act for reading in library.readings()):
        for section in act.sections:
            for run in runs(resolved_numbers(section), 30):
                if len(run) >= 5:
                    pools["long lists"] += [(act, section, run, r) for r in run]
                elif act.amending:
                    pools["amending acts"] += [(act, section, [r], r) for r in run]
    for name, pool in pools.items():
        print(f"== {name}: {size // 2} of {len(pool)}")
        for act, section, run, drawn in random.Random(seed).sample(pool, min(size // 2, len(pool))):
            same_law = [r for r in run if r.act_id == drawn.act_id]
            ends = {r.offset: r for r in (same_law[0], drawn, same_law[-1])}
            print(f"[{drawn.section}]", in_context(library, act, section, list(ends.values())))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--own", type=int, nargs="+", metavar="ACT")
    parser.add_argument("--hard", type=int)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(Path(scratch))
        for folder in args.folders:
            import_folder(store, folder)
        if args.sample:
            sample(Library(store), args.sample, args.seed)
        if args.own:
            own_beside_other_laws(Library(store), args.own)
        if args.hard:
            hard_cases(Library(store), args.hard, args.seed)
        if args.sample or args.own or args.hard:
            return
        tally = measure(Library(store), args.misses)
    for name, total in sorted(tally.all.items()):
        print(f"{name}: {tally.good[name]:,} of {total:,} ({tally.share(name):.2%})")


if __name__ == "__main__":
    main()
