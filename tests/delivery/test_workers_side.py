"""What docs/delivery.md has people paste into the Worker, and the command of the image."""

import json
import os
import re
import shutil
import subprocess

import httpx
import pytest

from bdlaw.demo.receiver import Receiver
from tests.support.acts import ROOT
from tests.support.commands import PATIENCE, wait_until
from tests.support.workers import assert_holds_the_store, statuses

MANUAL = (ROOT / "docs" / "delivery.md").read_text("utf-8")
TO_LISTEN, TO_CONTAINER, FOR_TOKEN = re.findall(r"```ts\n(.*?)```", MANUAL, re.S)
# The start route has these names, and no others.
START_ROUTE = """
const { url, key, authorization, callbackBase, callbackToken } = JSON.parse(process.argv[1]);
const toContainer = (address, call) => fetch(url + new URL(address).pathname, call);
const BDLAW_CONTAINER = { idFromName: (name) => name, get: () => ({ fetch: toContainer }) };
const c = {
  env: { BDLAW_URL: url, BDLAW_KEY: key, BDLAW_CONTAINER },
  req: { header: (name) => ({ Authorization: authorization })[name] },
};
const [sourceCode, jobId, unitSelectors] = ["bdlaw", "job", ["9003", "9006"]];
(async () => { BRANCH })().then(async (reply) => console.log(reply.status, await reply.text()));
"""


def run_in_route(branch, **values):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `apt install nodejs`")
    command = ["node", "-e", START_ROUTE.replace("BRANCH", branch), json.dumps(values)]
    return subprocess.check_output(command, text=True, timeout=PATIENCE)


@pytest.mark.parametrize("branch", [TO_LISTEN, TO_CONTAINER], ids=["listen", "container"])
def test_a_branch_starts_a_job_in_what_the_image_runs(cli, store, branch):
    image = (ROOT / "Dockerfile").read_text("utf-8")
    program, *words = json.loads(re.search(r"^CMD (.*)", image, re.M)[1])
    assert (program, words[-2:]) == ("bdlaw", ["--host", "0.0.0.0"])
    with Receiver() as worker:
        cli.env["BDLAW_CALLBACK_BASE"] = worker.url
        listener = cli.start(*words[:-2], "--port", "0")
        url = re.search(r"http://127\.0\.0\.1:\d+", listener.stdout.readline())[0]
        assert httpx.get(url, trust_env=False, timeout=PATIENCE).text == "ok"
        run_in_route(branch, url=url, callbackBase=worker.url, callbackToken=worker.start_job())
        wait_until(lambda: statuses(worker) == ["completed"])
    assert store.queue.ids() == [9003, 9006]
    assert_holds_the_store(worker, store)


def test_the_token_is_given_only_for_the_key():
    def answer(**values):
        return run_in_route(FOR_TOKEN, callbackToken="the-token", **values)

    assert "the-token" in answer(key="right", authorization="Bearer right")
    assert answer(key="right", authorization="Bearer wrong").startswith("401")
    assert answer(authorization="Bearer undefined").startswith("401")
