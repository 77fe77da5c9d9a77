"""The speed of parsing and importing, and the size of the store, each beside what it must beat.

    python benchmarks/speed.py 2025-07 2026-02 --against CHECKOUT --times 10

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
from scale import copy_pages
from selectolax.lexbor import LexborHTMLParser

from bdlaw.parsing.act import parse_act
from bdlaw.parsing.markup.page import Page

PAGES_IN_A_TURN = 50


def lexbor_text(body):
    return LexborHTMLParser(body.decode("utf-8-sig")).css_first("div.boxed-layout").text()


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
        for parser in (lexbor_text, full_structure, soup_text):
            gc.collect()  # so that no parser pays for another's garbage
            started = time.process_time()
            for body in bodies:
                parser(body)
            seconds[parser] += time.process_time() - started
    soup, ours = seconds[soup_text], seconds[full_structure]
    print(f"\nParsing {len(files):,} full-text pages in one process")
    print(f"BeautifulSoup, flat text {soup:6.2f} s")
    print(f"lexbor, flat text        {seconds[lexbor_text]:6.2f} s")
    print(f"bdlaw, full structure    {ours:6.2f} s: {soup / ours:.2f} times as fast (goal: 4)")
    return soup


def store_megabytes(data):
    return sum(file.stat().st_size for file in Path(data).glob("bdlaw.sqlite3*")) / 1e6


def time_commands(folders, soup_seconds):
    """Returns the size of the store that all the folders make."""
    print("\nWhole commands, on all cores")
    with tempfile.TemporaryDirectory() as data:
        run = bdlaw(data, "import", folders[0])
        speed = soup_seconds / run.seconds
        print(f"import  {run}: {speed:.2f} times as fast as BeautifulSoup's pass (goal: 1.5)")
        for folder in folders[1:]:
            bdlaw(data, "import", folder)
        size = store_megabytes(data)
        for command in ("reparse", "verify"):
            print(f"{command:7} {bdlaw(data, command)}, on all the folders")
    return size


def compare_sizes(size, folders, checkout):
    print(f"\nThe store, without PDFs  {size:6.1f} MB")
    if checkout is None:
        return
    with tempfile.TemporaryDirectory() as data:
        for folder in folders:
            bdlaw(data, "import", folder, PYTHONPATH=str(checkout.resolve()), PYTHONSAFEPATH="1")
        other = store_megabytes(data)
    print(f"That of the other checkout {other:.1f} MB: {1 - size / other:.0%} saved (goal: 20%)")


def milliseconds_an_act(folder, times):
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        pages.mkdir()
        acts = copy_pages(folder, times, pages)
        run = bdlaw(Path(scratch, "data"), "import", pages)
    milliseconds = 1000 * run.seconds / acts
    print(f"{acts:7,} acts {run}, {milliseconds:.1f} ms an act")
    return milliseconds


def measure_growth(folder, times):
    print("\nImporting copies of the pages under new ids")
    once, many = milliseconds_an_act(folder, 1), milliseconds_an_act(folder, times)
    print(f"The time for an act changes by {many / once - 1:+.0%} (goal: at most +20%)")


def main():
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    options.add_argument("folders", nargs="+", type=Path, help="saved pages, the oldest first")
    options.add_argument("--against", type=Path, help="another checkout, to compare store sizes")
    options.add_argument("--times", type=int, help="also import this many copies of the pages")
    chosen = options.parse_args()
    print(machine())
    soup_seconds = compare_parsers(chosen.folders[0])
    size = time_commands(chosen.folders, soup_seconds)
    compare_sizes(size, chosen.folders, chosen.against)
    if chosen.times:
        measure_growth(chosen.folders[0], chosen.times)


if __name__ == "__main__":
    main()
