"""The stores of fixtures/stores/, and the making of one for each release.

    python -m tests.support.stores [CHECKOUT]

uses this checkout's bdlaw, or that of another. It writes schema-N.tar.xz, which holds a data
folder, the JOBDIR of an interrupted crawl, and the fields of every answer that the release gave.
"""

import csv
import json
import re
import signal
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

import pyarrow.parquet

from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import sample_sources
from tests.support.acts import FIXTURES, ROOT, save
from tests.support.commands import Commands, wait_until
from tests.support.servers import TestSite

STORES = FIXTURES / "stores"
RELEASED = sorted(STORES.glob("schema-*.tar.xz"))
LATE_ACTS = {1: sample_sources()[9006], 2: sample_sources()[9006]}  # those of the JOBDIR's crawl
_QUESTIONS = (
    "status",
    "queue list",
    "failures",
    "settings",
    "show 9001",
    "show 9001 4(1)",
    "show 9001 6 --as-of 2025-06-01",
    "show 9003",
    "search ferry",
    "diff 9001",
    "verify",
)
_EXPORTS = ("acts", "sections", "chunks", "nodes", "audit", "csv", "parquet")
_OTHER_EXPORTS = ("markdown", "akn", "warc")


def unpack(archive, folder):
    """Gives `data/`, `job/` and `fields.json` there."""
    with tarfile.open(archive) as saved:
        saved.extractall(folder, filter="data")


def sql(data, statement, *values):
    """Past bdlaw, so that nothing is upgraded."""
    with closing(sqlite3.connect(data / "bdlaw.sqlite3", isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def fields_of(value, path=""):
    """The path of every field. A key that is data, such as an id or a URL, is written as *."""
    if isinstance(value, list):
        return set().union(*(fields_of(item, f"{path}[]") for item in value))
    found = set()
    for key, item in value.items() if isinstance(value, dict) else ():
        field = f"{path}.{key if re.fullmatch('[A-Za-z_][A-Za-z0-9_]*', key) else '*'}"
        found |= {field, *fields_of(item, field)}
    return found


def fields_of_reading(cli):
    """By command. None of these writes to the store."""
    answers = {question: cli.json(*question.split()) for question in _QUESTIONS}
    for name in (*_EXPORTS, *_OTHER_EXPORTS):
        path = cli.folder / f"export.{name}"
        answers[f"manifest of {name}"] = cli.json("export", name, "-o", path)
        if name == "csv":
            with path.open(encoding="utf-8-sig", newline="") as file:
                answers["export csv"] = list(csv.DictReader(file))
        elif name == "parquet":
            answers["export parquet"] = pyarrow.parquet.read_table(path).to_pylist()
        elif name in _EXPORTS:
            answers[f"export {name}"] = [json.loads(s) for s in path.read_bytes().splitlines()]
    return {question: fields_of(answer) for question, answer in answers.items()}


def fields_of_writing(cli):
    pages = save(cli.folder / "more-pages", {3: sample_sources()[9006]})
    answers = {
        "queue add": cli.json("queue", "add", "3"),
        "queue remove": cli.json("queue", "remove", "2"),
        "import": cli.json("import", pages),
        "reparse": cli.json("reparse"),
        "retry": cli.json("retry", "--force", "9007", "-a", "pace=auto", status=3),
    }
    with Receiver() as worker:
        cli.deliver_to(worker.url, worker.start_job())
        answers["deliver"] = cli.json("deliver", status=3)
    answers["failures clear"] = cli.json("failures", "clear")
    return {question: fields_of(answer) for question, answer in answers.items()}


def _fill(cli, site):
    cli.run("settings", "max_retry_attempts=1", "retry_base_delay_ms=2000")
    earlier = {9001: sample_sources()[9001].replace("five hundred", "two hundred")}
    cli.run("import", save(cli.folder / "pages", earlier), "--date", "2025-01-01")
    with Receiver() as worker:
        delivering = Commands(cli.folder)
        delivering.env = dict(cli.env)
        delivering.deliver_to(worker.url, worker.start_job())
        delivering.run("crawl", "9001-9007", "refresh=1", "attachments=1", "pace=auto", status=3)
    for act_id, source in LATE_ACTS.items():
        site.add(act_id, source)
    site.fail(r"details-2\.", "hang")
    crawl = cli.start("crawl", "1-2", "pace=auto", "-s", "JOBDIR=job")
    captured = "SELECT 1 FROM queue WHERE act_id = 1 AND state = 'success'"
    wait_until(lambda: site.paths(r"details-2\.") and sql(cli.data, captured))
    crawl.send_signal(signal.SIGINT)
    cli.finish(crawl, status=130)


def make(checkout):
    with tempfile.TemporaryDirectory() as scratch, TestSite() as site:
        folder = Path(scratch)
        cli = Commands(folder, site.url)
        cli.env["PYTHONPATH"] = str(checkout)
        _fill(cli, site)
        archive = STORES / f"schema-{sql(cli.data, 'PRAGMA user_version')[0][0]}.tar.xz"
        if archive.exists():
            sys.exit(f"{archive} exists. A released store is never rewritten.")
        with tarfile.open(folder / archive.name, "w:xz") as saved:
            for name in ("data", "job"):
                saved.add(folder / name, name, filter=_without_owner)
            fields = fields_of_reading(cli) | fields_of_writing(cli)
            (folder / "fields.json").write_text(json.dumps(fields, default=sorted, indent=1))
            saved.add(folder / "fields.json", "fields.json", filter=_without_owner)
        archive.write_bytes((folder / archive.name).read_bytes())
        print(f"Wrote {archive}")


def _without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    make(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT)
