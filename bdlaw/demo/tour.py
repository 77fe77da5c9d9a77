"""`bdlaw demo`: the real crawl, against the sample site and the sample Worker."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from bdlaw import Corpus
from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import SampleSite, first_edition, second_edition
from bdlaw.ingest.upgrade import open_store
from bdlaw.model import clock
from bdlaw.model.errors import InputError
from bdlaw.model.hints import PROGRAM, quoted
from bdlaw.store.folder import Store

Say = Callable[..., None]

_CRAWL = (sys.executable, "-m", "bdlaw", "crawl", "acts=all", "pace=auto", "refresh=1")
_THINGS_TO_TRY = (
    'show "Floating Gardens Act" 6',
    'find "what is the fine for a garden adrift?"',
    'search "লণ্ঠন"',
    "compare 9001 --by 9007",
    "diff 9001",
    "export acts -o acts.jsonl",
    "serve",
)


def run_demo(folder: Path, say: Say) -> int:
    """Crawl and deliver the site's first edition, then its second. Gives the exit status."""
    queued = set(open_store(folder).queue.ids())
    if not queued <= second_edition().keys():
        raise InputError(f"{folder} holds other acts than the demo's. Name another folder.")
    # Going back to the first edition would look as if the amendments had been undone.
    has_run_before = not queued <= first_edition().keys()

    with SampleSite() as site, Receiver() as worker:
        say(f"A sample site of invented acts is at {site.url}, and a Worker at {worker.url}.\n")
        if has_run_before:
            site.publish_second_edition()
        status = _crawl(folder, site, worker)
        if status:
            return status
        _tell_of_acts(open_store(folder), say)
        _tell_of_delivery(worker, say)

        if not has_run_before:
            say("\nThe site now publishes a second edition, and is crawled again.\n")
            site.publish_second_edition()
            status = _crawl(folder, site, worker)
            if status:
                return status

    with Corpus(open_store(folder)) as corpus:
        _tell_of_changes(corpus, say)
    say("\nTry next:", *(f"  {_command(folder)} {words}" for words in _THINGS_TO_TRY))
    return 0


def _crawl(folder: Path, site: SampleSite, worker: Receiver) -> int:
    """The user's own settings of bdlaw are left out, so that the crawl reaches nothing else."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("BDLAW_")}
    environment = inherited | {
        "BDLAW_BASE_URL": site.url,
        "BDLAW_DATA_DIR": str(folder.resolve()),
        "BDLAW_CALLBACK_BASE": worker.url,
        "BDLAW_CALLBACK_TOKEN": worker.start_job(),
        PROGRAM: _command(folder),
        "no_proxy": "127.0.0.1",
    }
    return subprocess.run(_CRAWL, env=environment, check=False).returncode


def _tell_of_acts(store: Store, say: Say) -> None:
    say("\nCaptured:")
    for act in store.index.entries():
        sections = len(store.index.numbers(act.act_id))
        line = f"  {act.act_id}  {sections:>2} sections  {act.title}"
        if act.repealed:
            line += " (repealed)"
        if act.amending:
            line += " (amending)"
        say(line)


def _tell_of_delivery(worker: Receiver, say: Say) -> None:
    levels = Counter(node["meta"]["level_name"] for node in worker.nodes.values())
    arrived = ", ".join(f"{count} {level}" for level, count in levels.items())
    say(
        f"\nThe Worker received {len(worker.nodes)} nodes"
        f" in {len(worker.batch_sizes)} batches: {arrived}."
    )


def _tell_of_changes(corpus: Corpus, say: Say) -> None:
    say("\nWhat the second edition changed:")
    for change in reversed(corpus.changes(clock.BEGINNING, of="page")):
        if change.version > 1 or change.act_id not in first_edition():
            say(f"  {change.describe()}")
    say("\nWhat the site has not applied, and bdlaw shows with the text:")
    for effect in corpus.effects():
        say(f"  {effect.law}: {effect.summary}.")
    say("\nWhat became of the ordinances:")
    for act in corpus.acts(kind="ordinance"):
        if fate := corpus.reading(act.act_id).standing.describe():
            say(f"  {act.title}: {fate}")


def _command(folder: Path) -> str:
    """`bdlaw` as it can be typed in this shell, where the environment may not be active."""
    programs = Path(sys.executable).parent
    program = programs / "bdlaw"
    if (on_path := shutil.which("bdlaw")) and Path(on_path).parent == programs:
        program = Path("bdlaw")
    elif program.is_relative_to(Path.cwd()):
        program = program.relative_to(Path.cwd())
    return f"{quoted(str(program))} --data-dir {quoted(str(folder))}"
