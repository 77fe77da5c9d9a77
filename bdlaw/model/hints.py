"""Commands to suggest, spelt so that they work where they are printed."""

import os
import re
import shlex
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


def quoted(word: str) -> str:
    """One argument. Double quotes are the kind that both cmd and PowerShell read."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def next_step(words: str, purpose: str) -> str:
    """A command that can be copied to the end of its line. cmd has no `#` for a remark."""
    if sys.platform == "win32":
        return f"({purpose})  {words}"
    return f"{words}   # {purpose}"
