"""Feeds the parsers mutated input for a bounded time, and reports crashes and slow cases.

    python benchmarks/fuzz.py SECONDS [--seed NUMBER] [--only TARGET]

A refusal (a Fault or an InputError) is a good answer. Each finding is saved in a temporary folder.
"""

import argparse
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from fuzz_seeds import CITATIONS, COMMENCEMENTS, INSTRUCTIONS, NAMES_FILES, NOTES, QUEUE_FILES

import bdlaw
from bdlaw.demo.markup import SampleAct
from bdlaw.demo.site import sample_acts
from bdlaw.ingest.importing import import_folder
from bdlaw.inputs.batch_retry import read_batch_retry
from bdlaw.inputs.names_file import read_names
from bdlaw.inputs.queue_text import read_acts
from bdlaw.inputs.text_files import read_queue_file
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault
from bdlaw.render import html, markdown, plain
from bdlaw.render.akn import AknDocument
from bdlaw.render.chunks import pieces
from bdlaw.render.marked import no_links
from bdlaw.store.derived.packing import PackedAct
from bdlaw.store.folder import Store

TOKEN = re.compile(r"<[^>]*>|[\w\u0980-\u09ff]+|.", re.S)
ODD_TOKENS = [
    *"\0\x02²٣\u200d\u09bcİſ\u2028\ue000\ue001\"'()[]{}“”‘’,.;:-\n।",
    *("0", "0000", "0001", "9999", "31", "9" * 30, "9" * 5000),
    *("&#0;", "<td>", "</div>", "<p>", "<b>"),
]
REPEATED_TO = 150_000  # characters
SECONDS_A_MEGABYTE = 30  # dense citations take about a tenth of this; a quadratic walk, far more
GIVE_UP_SECONDS = 20
FIXTURES = Path(__file__).parents[1] / "fixtures" / "pages"
PAGES = [act.pages()[f"/act-details-{act.act_id}.html"] for act in sample_acts()]
PAGES += [file.read_text("utf-8") for file in sorted(FIXTURES.glob("act-*-*.html"))]


def mutated(text, rng):
    tokens = TOKEN.findall(text) or [""]
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(tokens))
        stretch = tokens[at : at + rng.choice((1, 1, 2, 3, 5, 12, 40))]
        if rng.random() < 0.005:  # one stretch, over and over
            tokens[at:at] = stretch * (REPEATED_TO // len("".join(stretch) or " "))
            break
        replacements = (stretch * 2, [rng.choice(ODD_TOKENS)], [rng.choice(tokens)], [""])
        tokens[at : at + rng.randint(0, 2)] = rng.choice(replacements)
    return "".join(tokens)


def kites_act(year=1940, commences=COMMENCEMENTS[0], text="Fly {1}[low].", note=NOTES[0]):
    """An invented act, in the notation of the sample site. Only that of 1940 has a note."""
    title = "Kites" if year == 1940 else "Kites (Amendment)"
    source = (
        f"title: The {title} Act, {year}\nnumber: ACT NO. XC OF {year}\ndate: 1st June, {year}\n"
        f"row: Short title and commencement\n1. (1) This is the {title} Act.\n(2) {commences}\n"
        f"row: Height\n2. {text}\nrow: Tails\n3. (1) A kite needs-\n(a) a red tail;\n(b) a line.\n"
    )
    return f"{source}note: {' '.join(note.splitlines())}\n" if year == 1940 else source


def page_of(source):
    return SampleAct(1, source).pages()["/act-details-1.html"]


def corpus_of(folder, sources):
    pages = folder / "pages"
    pages.mkdir()
    for act_id, source in sources.items():
        for path, page in SampleAct(act_id, source).pages().items():
            (pages / path[1:]).write_text(page, "utf-8")
    store = Store(folder / "data")
    import_folder(store, pages, "2021-01-01")
    store.db.close()
    return bdlaw.open(folder / "data")


@cache
def kites_corpus():
    return corpus_of(Path(tempfile.mkdtemp()), {1: kites_act()})


def use_page(page):
    act = bdlaw.parse(page.encode())
    PackedAct.of(act)
    reading = Reading(act, bdlaw.Source.model_construct(captured_at="2025-01-01"), [])
    AknDocument(reading, lambda act_id, key: "/akn").xml()
    markdown.document(act, no_links, reading, {}, {})
    for section in act.sections:
        html.HtmlWriter().passage(section, no_links)
        plain.passage(section, None)
        list(pieces(section, 500))


def use_citation(text):
    """As a section's words, as a text to check, and as someone's typing."""
    use_page(page_of(kites_act(text=text)))
    with suppress(InputError):
        kites_corpus().check_citations(text)
    with suppress(InputError):
        kites_corpus().resolve(text[:500])


def use_instruction(text):
    PackedAct.of(bdlaw.parse(page_of(kites_act(1990, text=text)).encode()))


def use_commencement(text):
    bdlaw.parse(page_of(kites_act(commences=text)).encode())


def use_note(text):
    PackedAct.of(bdlaw.parse(page_of(kites_act(note=text)).encode()))


def use_history(text):
    """A note, a commencement and an instruction, parted by blank lines, in one small corpus."""
    note, commences, instruction = [*text.split("\n\n", 2), "", ""][:3]
    sources = {1: kites_act(note=note), 2: kites_act(1990, commences, instruction)}
    with tempfile.TemporaryDirectory() as folder, corpus_of(Path(folder), sources) as corpus:
        for act_id in sources:
            for effect in corpus.effects(act_id):
                effect.to_dict()
        corpus.history(1)
        for section, day in (("2", "1950-01-01"), ("3", "1950-01-01"), ("3", "2020-01-01")):
            corpus.text_on(1, section, day).to_dict()


def use_queue(text):
    with suppress(InputError):
        read_queue_file(text, "file", "")
    with suppress(InputError):
        read_batch_retry(text, "file", "")
    with suppress(InputError):
        read_acts(text, "")


def use_names(text):
    for law in read_names(text, "file"):
        assert law.names


# For each target: what to do with a text, and the lists from each of which a seed is taken.
TARGETS = {
    "page": (use_page, [PAGES]),
    "citation": (use_citation, [CITATIONS, CITATIONS]),
    "instruction": (use_instruction, [INSTRUCTIONS]),
    "commencement": (use_commencement, [COMMENCEMENTS]),
    "note": (use_note, [NOTES]),
    "history": (use_history, [NOTES, COMMENCEMENTS, INSTRUCTIONS]),
    "queue": (use_queue, [QUEUE_FILES]),
    "names": (use_names, [NAMES_FILES]),
}


def give_up(*_):
    raise TimeoutError


def finding_in(use, text):
    """What went wrong, and where; None if nothing did."""
    started = time.process_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_SECONDS)
    try:
        use(text)
    except (Fault, InputError):
        pass
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = [frame for frame in frames if frame.name != "give_up"][-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    spent = time.process_time() - started
    if spent > 1 + SECONDS_A_MEGABYTE * len(text) / 1e6:
        return f"{spent:.1f} s for {len(text):,} characters"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seconds", type=int, help="of processor time, shared among the targets")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=TARGETS, action="append")
    given = parser.parse_args()
    rng, folder = random.Random(given.seed), Path(tempfile.mkdtemp())
    signal.signal(signal.SIGVTALRM, give_up)
    spent = dict.fromkeys(given.only or TARGETS, 0.0)
    cases, found = Counter(), set()
    while sum(spent.values()) < given.seconds:
        target = min(spent, key=spent.get)
        use, seeds = TARGETS[target]
        started = time.process_time()
        text = mutated("\n\n".join(rng.choice(each) for each in seeds), rng)
        finding = finding_in(use, text)
        spent[target] += time.process_time() - started
        cases[target] += 1
        if finding and finding not in found:
            found.add(finding)
            file = folder / f"{target}-{cases[target]}.txt"
            file.write_text(text, "utf-8")
            print(f"{target}: {finding}; see {file}", flush=True)
    tried = ", ".join(f"{target} {count:,}" for target, count in cases.items())
    print(f"{cases.total():,} cases ({tried}), {len(found)} findings")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
