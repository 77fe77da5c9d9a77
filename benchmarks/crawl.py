"""The rate of a crawl at pace=auto, with delivery on, as a loopback server sees it.

python benchmarks/crawl.py FOLDER      a folder of act-N.html and act-details-N.html
"""

import sys
import tempfile
import time
from bisect import bisect_left
from itertools import pairwise
from pathlib import Path

from measuring import bdlaw, machine

from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import SampleSite


class SavedSite(SampleSite):
    def __init__(self, folder, latency):
        super().__init__()
        self.pages |= {
            f"/{file.name}": file.read_text("utf-8-sig") for file in folder.glob("act-*.html")
        }
        self.latency, self.arrivals = latency, []

    def answer(self, call):
        self.arrivals.append(time.monotonic())
        time.sleep(self.latency)
        return super().answer(call)


def main(folder):
    print(machine())
    acts = ",".join(file.stem.rpartition("-")[2] for file in folder.glob("act-details-*.html"))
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


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
