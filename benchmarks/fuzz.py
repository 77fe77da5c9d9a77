"""Feeds the parsers mutated input for a bounded time, and reports crashes and slow cases.

    python benchmarks/fuzz.py SECONDS [SEED]

A refusal (a Fault or an InputError) is a good answer. Each finding is saved in a temporary folder.
"""

import contextlib
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

from bdlaw.demo.site import sample_acts, sample_sources
from bdlaw.inputs.batch_retry import read_batch_retry
from bdlaw.inputs.citation_text import readings
from bdlaw.inputs.files import read_queue_file
from bdlaw.inputs.queue_text import read_acts
from bdlaw.model.capture import SavedPage
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault
from bdlaw.model.urls import PageKind
from bdlaw.parsing.pages import read_act
from bdlaw.query.catalogue import Catalogue
from bdlaw.query.lookup import find_provision
from bdlaw.query.resolve import Resolver
from bdlaw.render import html, plain
from bdlaw.render.akn import AknDocument
from bdlaw.render.chunks import chunk_spans
from bdlaw.render.marked import no_links
from bdlaw.render.nodes import ActNodes
from bdlaw.store.packing import PackedAct

TOKEN = re.compile(r"<[^>]*>|[\w\u0980-\u09ff]+|.", re.S)
FIXTURES = Path(__file__).parents[1] / "fixtures" / "pages"
PAGES = [[*act.pages().values()][::2] for act in sample_acts()]
PAGES += [[file.read_text("utf-8")] for file in sorted(FIXTURES.glob("act-*-*.html"))]
SENTENCES = [
    line for source in sample_sources().values() for line in source.splitlines()[2:] if line
]
QUEUES = [
    'Title\nact_id;name\n11;"A, b"\n২৬;x\n',
    "1500-1510, 11.0 # c\nbdlaws.minlaw.gov.bd/act-1.html",
]
QUEUES.append(
    '{"batchId":"B","retryAttempt":1,"failedItems":[1,{"id":"2"}],"retryStrategy":"FULL_BATCH","retryReason":"x"}'
)
ODD = [
    *"\0\x02²٣\u200d\u09bcİſ\u2028\"'()[]“”,.-\n",
    "9" * 30,
    "&#0;",
    "<td>",
    "</div>",
    "<p>",
    "<b>",
]
SECONDS_A_MEGABYTE = 30  # dense citations take about a tenth of this; a quadratic walk, far more


def saved(texts):
    kinds = (PageKind.FULL_TEXT, PageKind.CONTENTS)
    return [
        SavedPage(kind, "", "", {}, text.encode()) for kind, text in zip(kinds, texts, strict=False)
    ]


ACTS = [read_act(number, saved(texts))[0] for number, texts in enumerate(PAGES, 1)]
CATALOGUE = Catalogue(PackedAct.of(act).summary for act in ACTS)
RESOLVER = Resolver(CATALOGUE, lambda i: [(s.key, s.number) for s in ACTS[i - 1].sections])


def mutated(text, rng):
    tokens = TOKEN.findall(text) or [""]
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(tokens))
        stretch = tokens[at : at + rng.choice((1, 1, 2, 3, 5, 12, 40))]
        if rng.random() < 0.02:  # one stretch, over and over
            tokens[at:at] = stretch * (150_000 // len("".join(stretch) or " "))
            break
        tokens[at : at + rng.randint(0, 2)] = rng.choice(
            (stretch * 2, [rng.choice(ODD)], [rng.choice(tokens)], [""])
        )
    return "".join(tokens)


def use_pages(*texts):
    act, _ = read_act(1, saved(texts))
    PackedAct.of(act)
    list(ActNodes(act, "bdlaw-1-r001", (), ""))
    RESOLVER.resolve(act)
    AknDocument(act, "2025-01-01", lambda act_id, key: "/akn").xml()
    for section in act.sections:
        (
            html.passage(section, no_links),
            plain.passage(section, None),
            list(chunk_spans(section, 500)),
        )


def use_citation(text):
    readings(text[:500])
    with contextlib.suppress(InputError):
        find_provision(ACTS[0], text)
    text = text.replace("\n", "<br>")
    for page in (PAGES[0][0], PAGES[2][0]):
        for place in ("It extends to", "Throughout this", "ধান ও পাট", "Short title"):
            if place in page:
                use_pages(page.replace(place, text, 1))


def use_queue(text):
    for read in (read_queue_file, read_batch_retry, lambda text, *_: read_acts(text, "")):
        with contextlib.suppress(InputError):
            read(text, "file", "")


def case(rng):
    if (choice := rng.random()) < 0.35:
        texts = [*rng.choice(PAGES)]
        texts[at] = mutated(texts[at := rng.randrange(len(texts))], rng)
        return use_pages, texts
    if choice < 0.7:
        return use_citation, [mutated("\n".join(rng.sample(SENTENCES, 2)), rng)]
    return use_queue, [mutated(rng.choice(QUEUES), rng)]


def main(seconds, seed=0):
    rng, folder, found, cases = random.Random(seed), Path(tempfile.mkdtemp()), set(), 0
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        (use, texts), started, finding = case(rng), time.process_time(), None
        try:
            use(*texts)
        except Fault:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            finding = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
        if (spent := time.process_time() - started) > 1 + SECONDS_A_MEGABYTE * len(
            "".join(texts)
        ) / 1e6:
            finding = f"{spent:.1f} s for {len(''.join(texts)):,} characters"
        cases += 1
        if finding and finding not in found:
            found.add(finding)
            (file := folder / f"{cases}.txt").write_text("\n\n".join(texts), "utf-8")
            print(f"{use.__name__}: {finding}; see {file}", flush=True)
    print(f"{cases:,} cases, {len(found)} findings")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])) if len(sys.argv) in (2, 3) else __doc__)
