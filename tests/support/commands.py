"""The product's commands, as real processes."""

import contextlib
import json
import os
import subprocess
import sys
import time

from tests.support.acts import ROOT

PATIENCE = 240


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class Commands:
    def __init__(self, folder, site_url="http://127.0.0.1:9"):
        self.folder, self.data = folder, folder / "data"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("BDLAW_")}
        self.env |= {"BDLAW_DATA_DIR": str(self.data), "BDLAW_BASE_URL": site_url, "no_proxy": "*"}
        self._started = []

    def deliver_to(self, url, token):
        self.env |= {"BDLAW_CALLBACK_BASE": url, "BDLAW_CALLBACK_TOKEN": token}

    def start(self, *words, module="bdlaw", **options):
        options = {
            "cwd": self.folder,
            "stderr": subprocess.PIPE,
            "stdout": subprocess.PIPE,
        } | options
        command = [sys.executable, "-m", module, *map(str, words)]
        self._started.append(subprocess.Popen(command, env=self.env, encoding="utf-8", **options))
        return self._started[-1]

    def finish(self, process, status=0):
        process.out, process.err = process.communicate(timeout=PATIENCE)
        said = (process.out or "") + (process.err or "")
        assert "Traceback" not in said, said
        assert process.returncode == status, said
        return said

    def run(self, *words, status=0):
        return self.finish(self.start(*words), status)

    def json(self, *words, status=0):
        self.finish(process := self.start(*words, "--json"), status)
        return json.loads(process.out)

    def start_crawl(self, *options, **arguments):
        """`scrapy crawl bdlaw` in the checkout, quick unless the arguments say otherwise."""
        given = {"pace": "auto", "retry_base_delay_ms": 2000, "max_retry_attempts": 2} | arguments
        pairs = [word for k, v in given.items() if v is not None for word in ("-a", f"{k}={v}")]
        return self.start("crawl", "bdlaw", *pairs, *options, module="scrapy", cwd=ROOT)

    def crawl(self, *options, status=0, **arguments):
        return self.finish(self.start_crawl(*options, **arguments), status)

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
