"""The product's commands, as real processes.

A command that a test only waits for (`run`, `json`, `crawl`) is given a clock that skips its
backoffs and pauses. One that a test starts, in order to watch it or stop it, waits in real time.
"""

import contextlib
import json
import os
import subprocess
import sys
import time

from tests.support import forks, permissions
from tests.support.acts import ROOT
from tests.support.clocks import SkippingClock

PATIENCE = 240


def wait_until(condition, pause=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(pause)
    return result


def _surroundings(env):
    """The variables that Python or a library may read when it is loaded."""
    read_later = ("BDLAW_", "PYTEST_", "no_proxy")
    return {name: value for name, value in env.items() if not name.startswith(read_later)}


class Commands:
    def __init__(self, folder, site_url="http://127.0.0.1:9", fresh=False):
        """With `fresh`, every command starts a new interpreter, which has its own hash seed."""
        self.fresh = fresh
        self.folder, self.data = folder, folder / "data"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("BDLAW_")}
        self.env |= {"BDLAW_DATA_DIR": str(self.data), "BDLAW_BASE_URL": site_url, "no_proxy": "*"}
        self.clock = SkippingClock(folder / "skipped-seconds")
        self._started = []

    def deliver_to(self, url, token):
        self.env |= {"BDLAW_CALLBACK_BASE": url, "BDLAW_CALLBACK_TOKEN": token}

    def start(self, *words, module="bdlaw", cwd=None, clock=None, ordinary=False, **options):
        """With options for Popen, or in unusual surroundings, it starts a new interpreter.

        With `ordinary`, file permissions bind the command even if the tests run as root.
        """
        words, cwd = [str(word) for word in words], cwd or self.folder
        is_usual = _surroundings(self.env) == _surroundings(os.environ)
        if module in forks.MODULES and is_usual and not (options or self.fresh):
            process = forks.ForkedCommand(
                module, words, self.env, cwd, clock, as_ordinary_user=ordinary
            )
        else:
            if ordinary:
                options["preexec_fn"] = permissions.as_ordinary_user
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
            command = [sys.executable, "-m", module, *words]
            process = subprocess.Popen(command, env=self.env, cwd=cwd, encoding="utf-8", **options)
        self._started.append(process)
        return process

    def finish(self, process, status=0):
        process.out, process.err = process.communicate(timeout=PATIENCE)
        said = (process.out or "") + (process.err or "")
        assert "Traceback" not in said, said
        assert process.returncode == status, said
        return said

    def run(self, *words, status=0):
        return self.finish(self.start(*words, clock=self.clock), status)

    def json(self, *words, status=0):
        self.finish(process := self.start(*words, "--json", clock=self.clock), status)
        return json.loads(process.out)

    def start_crawl(self, *options, clock=None, **arguments):
        """`scrapy crawl bdlaw` in the checkout, quick unless the arguments say otherwise."""
        given = {"pace": "auto", "retry_base_delay_ms": 2000, "max_retry_attempts": 2} | arguments
        pairs = [word for k, v in given.items() if v is not None for word in ("-a", f"{k}={v}")]
        return self.start(
            "crawl", "bdlaw", *pairs, *options, module="scrapy", cwd=ROOT, clock=clock
        )

    def crawl(self, *options, status=0, **arguments):
        return self.finish(self.start_crawl(*options, clock=self.clock, **arguments), status)

    def lines(self, export_format, *options):
        path = self.folder / f"{export_format}.jsonl"
        self.run("export", export_format, "-o", path, *options)
        return [json.loads(line) for line in path.read_text("utf-8").splitlines()]

    def records(self):
        return {record["act_id"]: record for record in self.lines("acts")}

    def end_all(self):
        for process in self._started:
            if process.poll() is None:
                process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.communicate(timeout=30)
                process.kill()
