"""Crawls of saved pages at pace=auto, from a loopback server. Memory and CPU are read from /proc.

python benchmarks/crawl.py FOLDER                   the rate and the peak memory, with delivery on
python benchmarks/crawl.py FOLDER --scale ARCHIVE   time and memory at one and ten times the corpus

FOLDER holds act-N.html and act-details-N.html. ARCHIVE needs only act-details-N.html.

For --scale, one store holds ARCHIVE, and another holds ten copies of it under new ids. Each also
has as many acts waiting in its queue. Two crawls run side by side, one into each store, and go
through FOLDER several times: first as a refresh, and then under new ids. That takes two minutes.
Making the stores takes ten imports of ARCHIVE before that; --keep DIR keeps them for the next run.
"""

import argparse
import math
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from measuring import bdlaw, machine

from bdlaw.demo.loopback import Reply
from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import SampleSite
from bdlaw.model.errors import Exit

TIMES = 10
ID_STEP = 10_000  # copy 3 of act 11 is act 30011
ACT_PATH = re.compile(r"(?P<start>/act-(?:print-|details-)?)(?P<act_id>\d+)")


def renumbered(text, copy):
    """A page or a path, with every act that it links moved to that copy of the corpus."""

    def moved(link):
        return f"{link['start']}{int(link['act_id']) % ID_STEP + copy * ID_STEP}"

    return ACT_PATH.sub(moved, text)


def act_ids(folder):
    return sorted(int(file.stem.rpartition("-")[2]) for file in folder.glob("act-details-*.html"))


class Usage(NamedTuple):
    at: float
    cpu_seconds: float
    megabytes: float
    peak_megabytes: float

    @classmethod
    def of(cls, process):
        folder = Path("/proc", str(process.pid))
        user, system = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        kilobytes = dict(re.findall(r"(Vm\w+):\s+(\d+) kB", (folder / "status").read_text()))
        return cls(
            at=time.monotonic(),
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
        return Reply(200, body, {"Content-Type": "text/html; charset=UTF-16"})


def measure_rate(folder):
    acts = ",".join(map(str, act_ids(folder)))
    for latency in (0.05, 0.5):
        with (
            SavedSite(folder, latency) as site,
            Receiver() as worker,
            tempfile.TemporaryDirectory() as data,
        ):
            delivery = {
                "BDLAW_CALLBACK_BASE": worker.url,
                "BDLAW_CALLBACK_TOKEN": worker.start_job(),
            }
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


def make_stores(archive, folder):
    """The folders of the two stores, by how many copies each holds."""
    stores = {1: folder / "once", TIMES: folder / "ten-times"}
    if not (folder / "ready").exists():
        import_copy(archive, 0, stores[1])
        shutil.copytree(stores[1], stores[TIMES])
        for copy in range(1, TIMES):
            import_copy(archive, copy, stores[TIMES])
        (folder / "ready").touch()
    return stores


def import_copy(archive, copy, data):
    with tempfile.TemporaryDirectory() as pages:
        for file in archive.glob("act-details-*.html"):
            page = renumbered(file.read_text("utf-8"), copy)
            Path(pages + renumbered(f"/{file.name}", copy)).write_text(page, "utf-8")
        bdlaw(data, "import", pages, "--date", "2000-01-01")


def watch_crawl(folder, store, queued, passes):
    """The usage of a crawl into a copy of the store, for each of its passes through the folder."""
    originals = act_ids(folder)
    new_copies = max(passes, math.ceil(queued / len(originals)))
    copies = [0, *range(TIMES, TIMES + new_copies)]
    queue = [act_id + copy * ID_STEP for copy in copies for act_id in originals]
    with SavedSite(folder) as site, tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(store, Path(scratch, "data"))
        Path(scratch, "queue.txt").write_text("\n".join(map(str, queue)))
        crawl_until(site, Path(scratch), acts=passes * len(originals))
    starts = range(0, passes * len(originals), len(originals))
    return [site.usage[start : start + len(originals) + 1] for start in starts]


def crawl_until(site, scratch, acts):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("BDLAW_")}
    ours = {"BDLAW_DATA_DIR": str(scratch / "data"), "BDLAW_BASE_URL": site.url}
    arguments = [f"queue={scratch / 'queue.txt'}", "pace=auto", "refresh=1"]
    with (scratch / "log").open("w") as log:
        command = [sys.executable, "-m", "bdlaw", "crawl", *arguments]
        site.watched = crawl = subprocess.Popen(command, env=clean | ours, stdout=log, stderr=log)
    while len(site.usage) <= acts and crawl.poll() is None:
        time.sleep(0.1)
    site.watched = None
    crawl.send_signal(signal.SIGINT)
    if crawl.wait() != Exit.INTERRUPTED:
        sys.exit(f"The crawl ended with {crawl.returncode}:\n{(scratch / 'log').read_text()}")


def cpu_an_act(usage):
    return (usage[-1].cpu_seconds - usage[0].cpu_seconds) / (len(usage) - 1)


def seconds_an_act(usage):
    return (usage[-1].at - usage[0].at) / (len(usage) - 1)


def measure_scale(folder, archive, stores, passes):
    size = len(act_ids(archive))
    with ThreadPoolExecutor(len(stores)) as threads:
        crawls = {
            times: threads.submit(watch_crawl, folder, store, times * size, passes)
            for times, store in stores.items()
        }
    for times, crawl in crawls.items():
        print(f"{times * size:,} acts stored, and as many queued")
        for number, usage in enumerate(crawl.result(), 1):
            print(
                f"  pass {number}: {seconds_an_act(usage) * 1000:.0f} ms an act,"
                f" {cpu_an_act(usage) * 1000:.1f} ms of CPU;"
                f" median memory {statistics.median(each.megabytes for each in usage):.0f} MB,"
                f" peak so far {usage[-1].peak_megabytes:.0f} MB"
            )
    for name, measure in (("Time", seconds_an_act), ("CPU time", cpu_an_act)):
        once, ten_times = (sum(map(measure, crawl.result())) for crawl in crawls.values())
        print(f"{name} an act at ten times the corpus: {ten_times / once - 1:+.0%}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=Path, metavar="ARCHIVE")
    parser.add_argument("--passes", type=int, default=3, help="through FOLDER, for --scale")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="for the stores of --scale")
    options = parser.parse_args()
    print(machine())
    if options.scale is None:
        measure_rate(options.folder)
        return
    with tempfile.TemporaryDirectory() as scratch:
        stores = make_stores(options.scale, options.keep or Path(scratch))
        measure_scale(options.folder, options.scale, stores, options.passes)


if __name__ == "__main__":
    main()
