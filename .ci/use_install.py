"""Uses an installed bdlaw, or one of its extras, on the sample site. check-install runs it."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

from bdlaw.demo.site import SampleSite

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
    """The templates, the styles and the lists of names must all be in the package."""
    crawl("9001")
    assert TITLE in output_of(BDLAW, "find", "licence to moor")
    with subprocess.Popen([BDLAW, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            origin = re.search(r"http://\S+", server.stdout.readline().decode())[0]
            with httpx.Client(base_url=origin, trust_env=False, timeout=60) as client:
                assert TITLE in client.get("/act/9001").text
                assert client.get("/api/v1/acts/9001").json()["title"] == TITLE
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


def browser():
    crawl("9002", "render=1")


def scrapyd():
    assert "Scrapyd" in output_of(PROGRAMS / "scrapyd", "--version")
    assert "scrapyd-deploy" in output_of(PROGRAMS / "scrapyd-deploy", "--help")


if __name__ == "__main__":
    CHECKS = {check.__name__: check for check in (plain, mcp, parquet, pdf, browser, scrapyd)}
    CHECKS[sys.argv[1]]()
