"""Do time an act and memory stay flat as the corpus grows? python benchmarks/scale.py PAGES

It measures a folder of saved pages beside ten copies of it under new ids. A copy keeps its
title and number, so the links between acts stay within a copy, while a law that is only named
has ten namesakes to be told from.
"""

import argparse
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from operator import methodcaller
from pathlib import Path
from statistics import mean

from measuring import Measured, bdlaw, machine

from bdlaw.demo.loopback import Reply
from bdlaw.demo.receiver import Receiver

IDS_APART = 10_000
EXPORTS = ("acts", "parquet", "effects")
OTHER_EXPORTS = ("sections", "chunks", "csv", "markdown", "akn", "warc", "nodes")


class Sink(Receiver):
    """Keeps no nodes, so that ten corpora need not fit in this process."""

    def answer(self, call):
        return Reply(200, b"{}") if call.path.endswith("insertNodeBatch") else super().answer(call)


def with_other_ids(content, shift):
    """A page, or a page's name, with `shift` added to the id of every act in it."""
    return re.sub(
        rb"(\bact-(?:print-|details-)?)(\d+)",
        lambda found: b"%b%d" % (found[1], int(found[2]) + shift),
        content,
    )


def copy_pages(folder, times, into):
    """Returns the number of acts."""
    files = list(folder.glob("act-details-*.html"))
    for file in files:
        page = file.read_bytes()
        for shift in range(0, IDS_APART * times, IDS_APART):
            name = with_other_ids(file.name.encode(), shift).decode()
            (into / name).write_bytes(with_other_ids(page, shift))
    return len(files) * times


class Copies:
    """So many copies of the pages, in a data folder of their own."""

    def __init__(self, pages, times, scratch):
        self.folder = Path(scratch, str(times))
        self.pages = self.folder / "pages"
        self.pages.mkdir(parents=True)
        self.acts = copy_pages(pages, times, self.pages)

    def run(self, *arguments, **environment):
        return bdlaw(self.folder / "data", *arguments, **environment)

    def take_in(self):
        return self.run("import", self.pages)

    def export(self, name):
        return self.run("export", name, "-o", self.folder / name)

    def deliver(self):
        with Sink() as worker:
            token = worker.start_job()
            return self.run("deliver", BDLAW_CALLBACK_BASE=worker.url, BDLAW_CALLBACK_TOKEN=token)


def side_by_side(work, small, large):
    """The small corpus is done again and again on one core while the large one has the other.

    So the machine's changing speed slows both alike. Returns the mean small run, and the large.
    """
    small_runs = []
    with ThreadPoolExecutor(1) as other_core:
        large_run = other_core.submit(work, large)
        while not (small_runs and large_run.done()):
            small_runs.append(work(small))
    seconds, megabytes = zip(*small_runs, strict=True)
    return Measured(mean(seconds), max(megabytes)), large_run.result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="A folder of act-details-N.html files.")
    parser.add_argument("times", type=int, nargs="?", default=10, help="How many copies.")
    parser.add_argument("--all", action="store_true", help="Also every other export, and deliver.")
    options = parser.parse_args()
    if options.times < 2:
        parser.error("It takes at least 2 copies to compare.")
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        small = Copies(options.pages, 1, scratch)
        large = Copies(options.pages, options.times, scratch)
        print(f"{small.acts:,} acts, and {large.acts:,}")

        def report(name, once, many):
            growth = many.seconds / options.times / once.seconds - 1
            print(f"{name:18} {once}; {many}; time an act {growth:+4.0%}", flush=True)

        # An import takes both cores, and a delivery can be made only once, so these take turns.
        report("import", small.take_in(), large.take_in())
        report("status", *side_by_side(methodcaller("run", "status"), small, large))
        for name in EXPORTS + OTHER_EXPORTS if options.all else EXPORTS:
            report(f"export {name}", *side_by_side(methodcaller("export", name), small, large))
        if options.all:
            report("deliver", small.deliver(), large.deliver())


if __name__ == "__main__":
    main()
