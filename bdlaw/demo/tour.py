"""`bdlaw demo`: the real crawl, against the sample site and the sample Worker."""

import os
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import SampleSite, sample_sources
from bdlaw.model.errors import InputError
from bdlaw.model.hints import PROGRAM
from bdlaw.store.folder import Store

_THINGS_TO_TRY = (
    "status",
    'show "Floating Gardens Act" 4',
    'search "লণ্ঠন"',
    "export acts -o acts.jsonl",
    "serve",
)


def run_demo(folder: Path, say: Callable[..., None]) -> int:
    if not set(Store(folder, create=False).queue.ids()) <= sample_sources().keys():
        raise InputError(f"{folder} holds other acts than the demo's. Name another folder.")
    with SampleSite() as site, Receiver() as worker:
        say(f"A sample site of invented acts is at {site.url}, and a Worker at {worker.url}.\n")
        environment = {k: v for k, v in os.environ.items() if not k.startswith("BDLAW_")} | {
            "BDLAW_BASE_URL": site.url,
            "BDLAW_DATA_DIR": str(folder.resolve()),
            "BDLAW_CALLBACK_BASE": worker.url,
            "BDLAW_CALLBACK_TOKEN": worker.start_job(),
            PROGRAM: _command(folder),
            "no_proxy": "127.0.0.1",
        }
        crawl = [sys.executable, "-m", "bdlaw", "crawl", "acts=all", "pace=auto", "refresh=1"]
        if status := subprocess.run(crawl, env=environment, check=False).returncode:
            return status
    say("\nCaptured:")
    store = Store(folder)
    for act in store.index.summaries():
        marks = "".join(f" ({name})" for name in ("repealed", "amending") if getattr(act, name))
        say(
            f"  {act.act_id}  {len(store.index.numbers(act.act_id)):>2} sections"
            f"  {act.title}{marks}"
        )
    levels = Counter(node["meta"]["level_name"] for node in worker.nodes.values())
    arrived = ", ".join(f"{count} {level}" for level, count in levels.items())
    say(
        f"\nThe Worker received {len(worker.nodes)} nodes"
        f" in {len(worker.batch_sizes)} batches: {arrived}."
    )
    say("\nTry next:", *(f"  {_command(folder)} {words}" for words in _THINGS_TO_TRY))
    return 0


def _command(folder: Path) -> str:
    """`bdlaw` as it can be typed in this shell, where the environment may not be active."""
    beside = Path(sys.executable).with_name("bdlaw")
    program = "bdlaw" if shutil.which("bdlaw") == str(beside) else os.path.relpath(beside)
    return f"{shlex.quote(program)} --data-dir {shlex.quote(str(folder))}"
