"""Commands to suggest, spelt so that they work where they are printed."""

import os
import sys
from pathlib import Path

# Set by `--data-dir` and by the demo, for this process and the crawl that it starts.
PROGRAM = "_BDLAW_PROGRAM"


def command(words: str) -> str:
    return f"{os.environ.get(PROGRAM, 'bdlaw')} {words}"


def crawl_command(options: str = "") -> str:
    """`scrapy crawl` works only in the checkout, and takes no `--data-dir`."""
    by_scrapy = "scrapy" in "".join(Path(sys.argv[0]).parts[-2:]) or Path("scrapy.cfg").is_file()
    crawl = "scrapy crawl bdlaw" if by_scrapy and PROGRAM not in os.environ else command("crawl")
    return f"{crawl} {options}".rstrip()
