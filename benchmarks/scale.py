"""Time and memory of each command, on a folder of pages and on copies of it under new ids.

python benchmarks/scale.py FOLDER [TIMES]      TIMES is 10 by default; 1 skips the copies
"""

import re
import sys
import tempfile
from pathlib import Path

from measuring import bdlaw, machine

from bdlaw.demo.loopback import Answer
from bdlaw.demo.receiver import Receiver

QUESTIONS = (
    ["--help"],
    ["status"],
    ["show", "11", "302"],
    ["search", "murder"],
    ["search", "আয়কর"],
    ["search", "the government may"],
    ["search", "সরকার"],
)
FORMATS = ("acts", "sections", "chunks", "csv", "parquet", "markdown", "akn", "warc", "nodes")


class Sink(Receiver):
    """Keeps no nodes, so that ten corpora need not fit in this process."""

    def answer(self, call):
        return Answer(200, b"{}") if call.path.endswith("insertNodeBatch") else super().answer(call)


def copied(folder, times, into):
    files = list(folder.glob("act-details-*.html"))
    for file in files:
        page = file.read_bytes()
        for shift in range(0, 10_000 * times, 10_000):

            def moved(found, shift=shift):
                return b"%b%d" % (found[1], int(found[2]) + shift)

            name = re.sub(rb"(act-details-)(\d+)", moved, file.name.encode()).decode()
            (into / name).write_bytes(re.sub(rb"(/act-(?:print-|details-)?)(\d+)", moved, page))
    return len(files) * times


def measure(folder, times, formats):
    with tempfile.TemporaryDirectory() as scratch, Sink() as worker:
        pages, data = Path(scratch, "pages"), Path(scratch, "data")
        pages.mkdir()
        acts = copied(folder, times, pages)
        print(f"\n{acts:,} acts")
        delivery = {"BDLAW_CALLBACK_BASE": worker.url, "BDLAW_CALLBACK_TOKEN": worker.start_job()}
        exports = [["export", name, "-o", Path(scratch, name)] for name in formats]
        for command in (["import", pages], ["deliver"], *exports):
            run = bdlaw(data, *command, **(delivery if command == ["deliver"] else {}))
            name = " ".join(word for word in command[:2] if isinstance(word, str))
            print(f"{name:28} {run}, {run.seconds / acts * 1000:5.1f} ms an act", flush=True)
        for question in QUESTIONS:
            print(f"{' '.join(question):28} {sorted(bdlaw(data, *question) for _ in range(5))[2]}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    print(machine())
    measure(Path(sys.argv[1]), 1, FORMATS)
    if (times := int(sys.argv[2]) if sys.argv[2:] else 10) > 1:
        measure(Path(sys.argv[1]), times, ("acts", "parquet"))
