"""Parsing and importing, side by side with what other scrapers do.

    python benchmarks/speed.py FOLDER

The three parsers take turns at a hundred pages, so a busy machine slows them alike.
"""

import gc
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from bs4 import BeautifulSoup
from measuring import bdlaw, machine
from selectolax.lexbor import LexborHTMLParser

from bdlaw.parsing.act import parse_act
from bdlaw.parsing.markup.page import Page


def floor(body):
    return LexborHTMLParser(body.decode("utf-8-sig")).css_first("div.boxed-layout").text()


def peers(body):
    return (
        BeautifulSoup(body.decode("utf-8-sig"), "lxml")
        .find("div", class_="boxed-layout")
        .get_text()
    )


def ours(body):
    return parse_act(1, Page.read(body).container()[1])


def main(folder):
    print(machine())
    seconds = Counter()
    files = sorted(folder.glob("act-details-*.html"))
    for first in range(0, len(files), 100):
        bodies = [file.read_bytes() for file in files[first : first + 100]]
        for parser in (floor, ours, peers):
            gc.collect()  # so that no parser pays for another's garbage
            started = time.perf_counter()
            for body in bodies:
                parser(body)
            seconds[parser] += time.perf_counter() - started
    print(f"{len(files):,} full-text pages")
    print(f"BeautifulSoup with lxml, flat text  {seconds[peers]:6.1f} s")
    print(f"lexbor, flat text (the floor)       {seconds[floor]:6.1f} s")
    print(
        f"bdlaw, full structure               {seconds[ours]:6.1f} s:"
        f" {seconds[peers] / seconds[ours]:.1f} times faster than BeautifulSoup,"
        f" {seconds[ours] / seconds[floor]:.1f} times the floor"
    )
    with tempfile.TemporaryDirectory() as data:
        for command in (["import", folder], ["reparse"], ["verify"]):
            run = bdlaw(data, *command)
            print(
                f"bdlaw {command[0]:8} {run},"
                f" {run.seconds / seconds[peers]:.2f} of BeautifulSoup's time"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
