"""Do time an act and memory stay flat as the corpus grows? python benchmarks/scale.py PAGES

It measures a folder of saved pages, and then ten copies of it under new ids. A copy keeps its
title and number, so the links between acts stay within a copy, while a law that is only named
has ten namesakes to be told from.
"""

import argparse
import re
import tempfile
from pathlib import Path

from measuring import bdlaw, machine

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


def measure(folder, times, formats, with_delivery):
    """Prints each command's figures. Returns its seconds an act and megabytes, by its name."""
    figures = {}
    with tempfile.TemporaryDirectory() as scratch, Sink() as worker:
        pages, data = Path(scratch, "pages"), Path(scratch, "data")
        pages.mkdir()
        acts = copy_pages(folder, times, pages)
        print(f"\n{acts:,} acts")

        def run(name, *arguments, **environment):
            measured = bdlaw(data, *name.split(), *arguments, **environment)
            an_act = measured.seconds / acts
            print(f"{name:18} {measured}, {an_act * 1000:5.1f} ms an act", flush=True)
            figures[name] = an_act, measured.megabytes

        run("import", pages)
        run("status")
        for name in formats:
            run(f"export {name}", "-o", Path(scratch, name))
        if with_delivery:
            run("deliver", BDLAW_CALLBACK_BASE=worker.url, BDLAW_CALLBACK_TOKEN=worker.start_job())
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="A folder of act-details-N.html files.")
    parser.add_argument("times", type=int, nargs="?", default=10, help="1 leaves out the copies.")
    parser.add_argument("--all", action="store_true", help="Also every other export, and deliver.")
    options = parser.parse_args()
    formats = EXPORTS + OTHER_EXPORTS if options.all else EXPORTS
    print(machine())
    small = measure(options.pages, 1, formats, options.all)
    if options.times == 1:
        return
    large = measure(options.pages, options.times, formats, options.all)
    print(f"\nAt {options.times} times the size")
    for name, (seconds, megabytes) in small.items():
        later_seconds, later_megabytes = large[name]
        print(
            f"{name:18} time an act {later_seconds / seconds - 1:+5.0%},"
            f" memory from {megabytes:3.0f} MB to {later_megabytes:3.0f} MB"
        )


if __name__ == "__main__":
    main()
