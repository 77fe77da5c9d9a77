import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from bdlaw.demo.receiver import Receiver
from tests.support.acts import ROOT
from tests.support.commands import wait_until
from tests.support.workers import assert_holds_the_store, statuses


def test_deploy_schedule_cancel_and_resume(cli, site, store, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    checkout, home = tmp_path / "checkout", tmp_path / "scrapyd"
    shutil.copytree(
        ROOT / "bdlaw", checkout / "bdlaw", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "README.md", "bdlaw_egg_settings.py"):
        shutil.copy(ROOT / name, checkout)
    (checkout / "scrapy.cfg").write_text(
        (ROOT / "scrapy.cfg").read_text().replace("6800", str(port))
    )
    # The egg says who it is, so that a job that ran the installed package would show.
    (checkout / "bdlaw" / "__init__.py").write_text('__version__ = "0.0.0+egg"\n')
    cli.env["PYTHONPATH"] = str(ROOT)  # before the egg, as a package that pip has installed is
    home.mkdir()
    (home / "scrapyd.conf").write_text(
        f"[scrapyd]\nhttp_port = {port}\npoll_interval = 0.2\nmax_proc = 2\n"
    )
    api = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)

    def answers():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    def schedule(**arguments):
        return api.post(
            "/schedule.json",
            data={"project": "bdlaw", "spider": "bdlaw", "pace": "auto"} | arguments,
        ).json()["jobid"]

    def state_of(job):
        return api.get("/status.json", params={"job": job}).json()["currstate"]

    def log_of(job):
        wait_until(lambda: state_of(job) == "finished", pause=0.3)
        return api.get(f"/logs/bdlaw/bdlaw/{job}.log").text

    with Receiver() as worker, (home / "daemon.log").open("w") as daemon_log:
        cli.deliver_to(worker.url, token := worker.start_job())
        cli.start(module="scrapyd", cwd=home, stdout=daemon_log, stderr=daemon_log)
        wait_until(answers)
        deploy = [Path(sys.executable).with_name("scrapyd-deploy")]
        deployed = subprocess.run(deploy, cwd=checkout, env=cli.env, capture_output=True, text=True)
        assert json.loads(deployed.stdout)["status"] == "ok", deployed.stderr

        site.fail("details-9006", "hang", times=1)
        first = schedule(acts="all", setting="DOWNLOAD_TIMEOUT=600")
        wait_until(lambda: len(worker.batch_sizes) == 5)
        assert "holds its lock" in log_of(schedule())
        api.post("/cancel.json", data={"project": "bdlaw", "job": first})
        assert "Interrupted" in log_of(first)
        site.log.clear()
        assert "Complete: 6 of 6" in log_of(schedule())
        assert site.paths("details") == ["/act-details-9006.html"]
        assert [agent.split()[0] for agent in site.agents] == ["bdlaw/0.0.0+egg"]
        assert statuses(worker) == ["completed"]
        assert_holds_the_store(worker, store)
        assert "No act that was fetched has changed" in log_of(schedule(sync=1))
    assert not any(
        token.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file()
    )
