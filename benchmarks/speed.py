"""The speed of parsing and importing, beside BeautifulSoup's flat text; and the size of the store.

    python benchmarks/speed.py 2025-07 2026-02

Times are taken on the first folder of pages. The size is that of a store of all the folders.
"""

import argparse
import gc
import tempfile
import time
from collections import Counter
from pathlib import Path

from bs4 import BeautifulSoup
from measuring import bdlaw, machine

from bdlaw.parsing.act import parse_act
from bdlaw.parsing.markup.page import Page

PAGES_IN_A_TURN = 50


def soup_text(body):
    soup = BeautifulSoup(body.decode("utf-8-sig"), "lxml")
    return soup.find("div", class_="boxed-layout").get_text()


def full_structure(body):
    return parse_act(1, Page.read(body).container()[1])


def compare_parsers(folder):
    """They take turns, so a busy machine slows them alike. Returns BeautifulSoup's seconds."""
    seconds = Counter()
    files = sorted(folder.glob("act-details-*.html"))
    for first in range(0, len(files), PAGES_IN_A_TURN):
        bodies = [file.read_bytes() for file in files[first : first + PAGES_IN_A_TURN]]
        for parser in (full_structure, soup_text):
            gc.collect()  # so that no parser pays for another's garbage
            started = time.process_time()
            for body in bodies:
                parser(body)
            seconds[parser] += time.process_time() - started
    soup, ours = seconds[soup_text], seconds[full_structure]
    print(f"\nParsing {len(files):,} full-text pages in one process")
    print(f"BeautifulSoup, flat text {soup:6.2f} s")
    print(f"bdlaw, full structure    {ours:6.2f} s: {soup / ours:.2f} times as fast")
    return soup


def store_megabytes(data):
    return sum(file.stat().st_size for file in Path(data).glob("bdlaw.sqlite3*")) / 1e6


def time_commands(folders, soup_seconds):
    """Returns the size of the store that all the folders make."""
    print("\nWhole commands, on all cores")
    with tempfile.TemporaryDirectory() as data:
        run = bdlaw(data, "import", folders[0])
        speed = soup_seconds / run.seconds
        print(f"import  {run}: {speed:.2f} times as fast as BeautifulSoup's pass")
        for folder in folders[1:]:
            bdlaw(data, "import", folder)
        size = store_megabytes(data)
        for command in ("reparse", "verify"):
            print(f"{command:7} {bdlaw(data, command)}, on all the folders")
    return size


def main():
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    options.add_argument("folders", nargs="+", type=Path, help="saved pages, the oldest first")
    chosen = options.parse_args()
    print(machine())
    soup_seconds = compare_parsers(chosen.folders[0])
    size = time_commands(chosen.folders, soup_seconds)
    print(f"\nThe store, without PDFs: {size:.0f} MB")


if __name__ == "__main__":
    main()
