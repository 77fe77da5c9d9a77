"""Crawls of saved pages at pace=auto, from a loopback server. Memory and CPU are read from /proc.

python benchmarks/crawl.py FOLDER                   the rate, with delivery on
python benchmarks/crawl.py FOLDER --long COPIES     each tenth of one long crawl, with delivery on
python benchmarks/crawl.py FOLDER --beside ARCHIVE  the same crawl into a store, and one ten times
                                                    as large

FOLDER holds act-N.html and act-details-N.html. ARCHIVE needs only act-details-N.html.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from measuring import bdlaw, machine

from bdlaw.demo.loopback import Answer
from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import SampleSite

ID_STEP = 10_000  # copy 3 of act 11 is act 30011
LONG_QUEUE = 12_000
ACT_PATH = re.compile(r"(?P<start>/act-(?:print-|details-)?)(?P<act_id>\d+)")


def renumbered(text, copy):
    """A page or a path, with every act that it links moved to that copy of the corpus."""

    def moved(link):
        return f"{link['start']}{int(link['act_id']) % ID_STEP + copy * ID_STEP}"

    return ACT_PATH.sub(moved, text)


def act_ids(folder):
    return sorted(int(file.stem.rpartition("-")[2]) for file in folder.glob("act-details-*.html"))


class Usage(NamedTuple):
    cpu_seconds: float
    megabytes: float
    peak_megabytes: float

    @classmethod
    def of(cls, process):
        folder = Path("/proc", str(process.pid))
        user, system = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        kilobytes = dict(re.findall(r"(Vm\w+):\s+(\d+) kB", (folder / "status").read_text()))
        return cls(
            cpu_seconds=(int(user) + int(system)) / os.sysconf("SC_CLK_TCK"),
            megabytes=int(kilobytes["VmRSS"]) / 1024,
            peak_megabytes=int(kilobytes["VmHWM"]) / 1024,
        )


class SavedSite(SampleSite):
    """Serves a folder of pages, and any number of copies of it under new ids."""

    def __init__(self, folder, latency=0.05):
        super().__init__()
        self.saved = {
            f"/{file.name}": file.read_text("utf-8-sig") for file in folder.glob("act-*.html")
        }
        self.latency = latency
        self.arrivals = []
        self.watched = None  # a crawl's process
        self.usage = []  # of that process, each time that it asks for an act's text

    def answer(self, call):
        self.arrivals.append(time.monotonic())
        if self.watched and "details" in call.path:
            self.usage.append(Usage.of(self.watched))
        time.sleep(self.latency)
        page = self.saved.get(renumbered(call.path, 0))
        if page is None:
            return super().answer(call)
        copy = int(ACT_PATH.match(call.path)["act_id"]) // ID_STEP
        body = f"\ufeff{renumbered(page, copy)}".encode("utf-16-be")
        return Answer(200, body, {"Content-Type": "text/html; charset=UTF-16"})


class ForgetfulWorker(Receiver):
    """Keeps no nodes, so that a long crawl need not fit in this process."""

    def answer(self, call):
        if call.path.endswith("insertNodeBatch"):
            return Answer(200, b"{}")
        return super().answer(call)


def delivery_to(worker):
    return {"BDLAW_CALLBACK_BASE": worker.url, "BDLAW_CALLBACK_TOKEN": worker.start_job()}


def measure_rate(folder):
    acts = ",".join(map(str, act_ids(folder)))
    for latency in (0.05, 0.5):
        with (
            SavedSite(folder, latency) as site,
            Receiver() as worker,
            tempfile.TemporaryDirectory() as data,
        ):
            delivery = delivery_to(worker)
            run = bdlaw(data, "crawl", acts, "pace=auto", BDLAW_BASE_URL=site.url, **delivery)
        times = sorted(site.arrivals)
        peak = max(bisect_left(times, at + 1) - index for index, at in enumerate(times))
        # The first two requests, robots.txt and the index, must be answered before any other goes.
        gap = max(after - before for before, after in pairwise(times[2:]))
        print(
            f"latency {latency * 1000:3.0f} ms: {len(times)} requests,"
            f" {(len(times) - 1) / (times[-1] - times[0]):.2f} a second,"
            f" at most {peak} in any second,"
            f" longest pause {gap:.2f} s; {len(worker.nodes):,} nodes delivered; {run}"
        )


def watch_crawl(site, data, acts, *arguments, stop_after=None, **environment):
    """Fills `site.usage`. Returns the crawl's peak memory in MB, with its closing summary's."""
    queue = Path(data).with_name("queue.txt")
    queue.write_text("\n".join(map(str, acts)))
    clean = {name: value for name, value in os.environ.items() if not name.startswith("BDLAW_")}
    environment |= {"BDLAW_DATA_DIR": str(data), "BDLAW_BASE_URL": site.url}
    command = [sys.executable, "-m", "bdlaw", "crawl", f"queue={queue}", "pace=auto", *arguments]
    with tempfile.TemporaryFile("w+") as log:
        crawl = subprocess.Popen(command, env=clean | environment, stdout=log, stderr=log)
        site.watched = crawl
        peak, interrupted = 0, False
        while crawl.poll() is None:
            if stop_after and len(site.usage) > stop_after and not interrupted:
                crawl.send_signal(signal.SIGINT)
                interrupted = True
            try:
                peak = Usage.of(crawl).peak_megabytes
            except KeyError:  # it has just ended, and has no memory left
                break
            time.sleep(0.1)
        if crawl.wait() != (130 if stop_after else 0):
            log.seek(0)
            sys.exit(f"The crawl ended with {crawl.returncode}:\n{log.read()}")
    return peak


def describe(usage):
    milliseconds = (usage[-1].cpu_seconds - usage[0].cpu_seconds) / (len(usage) - 1) * 1000
    memory = sorted(each.megabytes for each in usage)
    return (
        f"{milliseconds:5.1f} ms of CPU an act,"
        f" memory {memory[len(memory) // 2]:3.0f} MB (median), {memory[-1]:3.0f} MB (most)"
    )


def measure_long_crawl(folder, copies):
    """The queue has 12,000 acts or more. The crawl is stopped once it has been through `copies`."""
    originals = act_ids(folder)
    queued_copies = max(copies + 1, LONG_QUEUE // len(originals) + 1)
    queue = [act_id + copy * ID_STEP for copy in range(queued_copies) for act_id in originals]
    crawled = copies * len(originals)
    with (
        SavedSite(folder) as site,
        ForgetfulWorker() as worker,
        tempfile.TemporaryDirectory() as scratch,
    ):
        data = Path(scratch, "data")
        peak = watch_crawl(site, data, queue, stop_after=crawled, **delivery_to(worker))
    print(f"{crawled:,} acts of a queue of {len(queue):,}; peak {peak:.0f} MB")
    tenth = crawled // 10
    for start in range(0, crawled, tenth):
        usage = site.usage[start : start + tenth + 1]
        print(f"acts {start + 1:6,} to {start + tenth:6,}: {describe(usage)}")


def import_copy(archive, copy, data):
    with tempfile.TemporaryDirectory() as pages:
        for file in archive.glob("act-details-*.html"):
            page = renumbered(file.read_text("utf-8"), copy)
            Path(pages + renumbered(f"/{file.name}", copy)).write_text(page, "utf-8")
        bdlaw(data, "import", pages)


def measure_beside(folder, archive):
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        import_copy(archive, 0, small)
        shutil.copytree(small, large)
        for copy in range(1, 10):
            import_copy(archive, copy, large)
        for data, times in ((small, 1), (large, 10)):
            with SavedSite(folder) as site:
                peak = watch_crawl(site, data, act_ids(folder), "refresh=1")
            stored = times * len(act_ids(archive))
            print(f"{stored:6,} acts stored: {describe(site.usage)}; peak {peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--long", type=int, choices=range(10, 100, 10), metavar="COPIES")
    parser.add_argument("--beside", type=Path, metavar="ARCHIVE")
    options = parser.parse_args()
    print(machine())
    if options.long:
        measure_long_crawl(options.folder, options.long)
    elif options.beside:
        measure_beside(options.folder, options.beside)
    else:
        measure_rate(options.folder)


if __name__ == "__main__":
    main()
