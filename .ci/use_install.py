"""Uses an installed bdlaw, or one of its extras, on the sample site. check-install runs it."""

import asyncio
import os
import queue
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

from bdlaw.demo.site import SampleSite

ROOT = Path(__file__).parents[1]
PROGRAMS = Path(sys.executable).parent
BDLAW = str(PROGRAMS / "bdlaw")
TITLE = "The Floating Gardens Act, 1921"
SCHEDULE_WORDS = "Every garden is to be moored to the bank with a rope of jute."
SCHEDULE = f"""%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R
/Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >> endobj
4 0 obj << /Length {len(SCHEDULE_WORDS) + 31} >> stream
BT /F1 12 Tf 72 720 Td ({SCHEDULE_WORDS}) Tj ET
endstream endobj
trailer << /Root 1 0 R >>
%%EOF
""".encode()


def output_of(*command, **environment):
    done = subprocess.run(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True
    )
    return done.stdout


def crawl(*arguments):
    with SampleSite() as site:
        site.pages["/upload/act/9001-Schedule.pdf"] = SCHEDULE
        output_of(BDLAW, "crawl", *arguments, BDLAW_BASE_URL=site.url)


def plain():
    """Templates, styles, the catalogue and the lists of names must all be in the package."""
    crawl("9001")
    assert TITLE in output_of(BDLAW, "find", "licence to moor")
    with subprocess.Popen([BDLAW, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            origin = re.search(r"http://\S+", server.stdout.readline().decode())[0]
            with httpx.Client(base_url=origin, trust_env=False, timeout=60) as client:
                assert TITLE in client.get("/act/9001").text
                assert client.get("/api/v1/acts/9001").json()["title"] == TITLE
                assert "আইনসমূহ" in client.get("/bn/").text
                client.get("/sitemap.xml").raise_for_status()
                client.get("/static/style.css").raise_for_status()
        finally:
            server.terminate()


def mcp():
    from mcp import Client, StdioServerParameters

    async def ask():
        arguments = ["--data-dir", str(Path("data").resolve()), "mcp"]
        async with Client(StdioServerParameters(command=BDLAW, args=arguments)) as client:
            return await client.call_tool("get_section", {"citation": "act 9001 section 4"})

    assert f"{TITLE}, section 4" in asyncio.run(ask()).content[0].text


def parquet():
    import pyarrow.parquet

    output_of(BDLAW, "export", "parquet", "-o", "data/laws")
    assert TITLE in pyarrow.parquet.read_table("data/laws")["title"].to_pylist()


def pdf():
    crawl("9001", "attachments=1")
    output_of(BDLAW, "read-pdfs")
    assert SCHEDULE_WORDS in output_of(BDLAW, "export", "attachments", "-o", "-")


def semantic():
    output_of(BDLAW, "embed")
    assert "Only words" not in output_of(BDLAW, "find", "may I tie up my raft here")


def browser():
    crawl("9002", "render=1")


def scrapyd():
    """A job must run the egg that was deployed, and not the package that is installed."""
    checkout, home = Path("checkout"), Path("scrapyd")
    for folder in (checkout, home):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    shutil.copytree(ROOT / "bdlaw", checkout / "bdlaw")
    for name in ("pyproject.toml", "README.md", "bdlaw_egg_settings.py"):
        shutil.copy(ROOT / name, checkout)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    (checkout / "scrapy.cfg").write_text((ROOT / "scrapy.cfg").read_text().replace("6800", port))
    (checkout / "bdlaw" / "__init__.py").write_text('__version__ = "0.0.0+egg"\n')
    settings = f"http_port = {port}\npoll_interval = 0.2\n"
    (home / "scrapyd.conf").write_text((ROOT / "scrapyd.conf").read_text() + settings)

    with AgentNotingSite() as site:
        environment = os.environ | {"BDLAW_BASE_URL": site.url, "no_proxy": "*"}
        with subprocess.Popen([PROGRAMS / "scrapyd"], cwd=home, env=environment) as daemon:
            try:
                api = httpx.HTTPTransport(retries=10)  # until it listens
                with httpx.Client(transport=api, trust_env=False, timeout=120) as client:
                    client.get(f"http://127.0.0.1:{port}/daemonstatus.json")
                    deploy = PROGRAMS / "scrapyd-deploy"
                    subprocess.run([deploy], cwd=checkout, env=environment, check=True)
                    job = {"project": "bdlaw", "spider": "bdlaw", "acts": "9001"}
                    client.post(f"http://127.0.0.1:{port}/schedule.json", data=job)
                    assert site.agents.get(timeout=120).startswith("bdlaw/0.0.0+egg")
                    while client.get(f"http://127.0.0.1:{port}/daemonstatus.json").json()[
                        "running"
                    ]:
                        time.sleep(0.2)
            finally:
                daemon.terminate()


class AgentNotingSite(SampleSite):
    def __init__(self):
        super().__init__()
        self.agents = queue.Queue()

    def answer(self, call):
        self.agents.put(call.headers["user-agent"])
        return super().answer(call)


if __name__ == "__main__":
    CHECKS = {
        check.__name__: check for check in (plain, mcp, parquet, pdf, semantic, browser, scrapyd)
    }
    CHECKS[sys.argv[1]]()
