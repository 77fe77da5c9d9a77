"""How often a crawl parses each page, and on which thread."""

import json
import sys
import threading
from collections import Counter
from pathlib import Path

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from bdlaw.demo.loopback import Reply
from bdlaw.demo.markup import whole_page
from bdlaw.demo.receiver import Receiver


class ParseRecorder:
    """An extension that writes down each use of an HTML parser, by bdlaw or by Scrapy."""

    def __init__(self, file):
        self.file = Path(file)
        for name, module in list(sys.modules.items()):
            if name.startswith("bdlaw") and "LexborHTMLParser" in vars(module):
                module.LexborHTMLParser = self.recording("lexbor", LexborHTMLParser)
        etree.fromstring = self.recording("lxml", etree.fromstring)  # parsel calls it too

    @classmethod
    def from_crawler(cls, crawler):
        return cls(crawler.settings["PARSES_FILE"])

    def recording(self, parser, parse):
        def recorded(html, *arguments, **options):
            text = html.decode() if isinstance(html, bytes) else html
            on_reactor = threading.current_thread() is threading.main_thread()
            with self.file.open("a") as file:
                print(json.dumps([parser, text, on_reactor]), file=file)
            return parse(html, *arguments, **options)

        return recorded


def test_each_parser_reads_a_page_once_and_never_on_the_reactors_thread(cli, site, tmp_path):
    """The second parser checks a text page, and reads the contents page that it is held against."""
    site.pages["/robots.txt"] = whole_page("404", "")  # as the real site answers
    for number in (2, 55):  # where the check of the index stops
        site.fail(f"volume-{number}", Reply(404))
    recorder = f'EXTENSIONS={{"{__name__}.ParseRecorder": 0}}'
    file = tmp_path / "parses.jsonl"
    with Receiver() as worker:
        cli.deliver_to(worker.url, worker.start_job())
        feed = tmp_path / "feed.jsonl"
        cli.crawl("-s", recorder, "-s", f"PARSES_FILE={file}", "-O", feed, acts="all")

    parses = [json.loads(line) for line in file.read_text().splitlines()]
    assert [text[:200] for _, text, on_reactor in parses if on_reactor] == []
    served = site.pages.keys() & site.paths()
    path_of = {site.pages[path].strip(): path for path in served}
    # A title is parsed again by itself, to take its footnote markers out.
    counts = Counter(
        (path_of[text.strip()], parser) for parser, text, _ in parses if "</html>" in text
    )
    expected = {(path, parser): 1 for path in served for parser in ("lexbor", "lxml")}
    del expected["/robots.txt", "lxml"]
    assert counts == expected and len(site.paths("act-")) == 12
