"""Invented acts for tests: parsed, or saved as pages."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bdlaw.demo.markup import SampleAct
from bdlaw.demo.site import sample_acts, sample_sources
from bdlaw.ingest.capture import make_capture
from bdlaw.ingest.importing import import_folder
from bdlaw.model import clock
from bdlaw.model.capture import SavedPage
from bdlaw.model.failures import Strategy
from bdlaw.model.serial import to_data
from bdlaw.model.urls import PageKind
from bdlaw.parsing.pages import parse_saved_pages

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
HEAD = "title: The Test Act, 1950\nnumber: ACT NO. XC OF 1950\n"
BENGALI_HEAD = "title: পরীক্ষা আইন, ২০১০\nnumber: ২০১০ সনের ৯০ নং আইন\n"


def parse_pages(act_id, text, contents=None):
    given = ((PageKind.FULL_TEXT, text), (PageKind.CONTENTS, contents))
    pages = [SavedPage(kind, "", "", {}, html.encode()) for kind, html in given if html]
    return parse_saved_pages(act_id, pages).act


def captured(act_id, text=None, with_contents=True):
    """A sample act as a crawl hands it to the store, perhaps with another text page."""
    own = SampleAct(act_id, sample_sources().get(act_id, "")).pages()
    given = {PageKind.FULL_TEXT: text or own[f"/act-details-{act_id}.html"]}
    if with_contents:
        given[PageKind.CONTENTS] = own[f"/act-{act_id}.html"]
    pages = [SavedPage(kind, "", clock.now(), {}, html.encode()) for kind, html in given.items()]
    return make_capture(parse_saved_pages(act_id, pages), pages, Strategy.STANDARD)


def text_page(source, act_id=1):
    return SampleAct(act_id, source).pages()[f"/act-details-{act_id}.html"]


def parse(rows, head=HEAD):
    """An act from a few lines in the sample site's notation."""
    return parse_pages(1, text_page(head + rows))


def all_pages():
    """(act id, text page, contents page or None) of each fixture and each sample act."""
    for file in sorted(FIXTURES.glob("pages/act-*-*.html")):
        act_id = int(file.stem.rpartition("-")[2])
        contents = file.with_name(f"act-{act_id}.html")
        yield (
            act_id,
            file.read_text("utf-8"),
            contents.read_text("utf-8") if contents.exists() else None,
        )
    for act in sample_acts():
        text, _, contents = act.pages().values()
        yield act.act_id, text, contents


def golden(act):
    """The act as JSON that can be read over: a line for each field, section and note."""
    lines = []
    for name, value in to_data(act).items():
        if name in ("sections", "notes", "divisions") and value:
            items = ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in value)
            lines.append(f'"{name}": [\n{items}\n]')
        elif name != "content_raw":
            lines.append(f'"{name}": {json.dumps(value, ensure_ascii=False)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def save(folder, sources):
    folder.mkdir(parents=True, exist_ok=True)
    for act_id, source in sources.items():
        for path, html in SampleAct(act_id, source).pages().items():
            (folder / path[1:]).write_text(html, "utf-8")
    return folder


def bring_in(store, sources, saved_on=None):
    folder = store.folder.with_name(f"pages-{len(list(store.folder.parent.iterdir()))}")
    return import_folder(store, save(folder, sources), saved_on)


def copy_into(store, file):
    """An open store gets all that is in another store's file."""
    store.queue.is_empty()  # opens the log, where the acts then stay, as they do after an import
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(store.db.file)) as copy:
        source.backup(copy)
