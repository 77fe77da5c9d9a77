import re
from functools import partial

import httpx
import pytest
from jinja2 import Environment, FileSystemBytecodeCache
from playwright.sync_api import sync_playwright

from tests.support.panel import AS_OPERATOR, TOKEN

# Each costs a process for every window or page, or asks an outside host for something.
_FEATURES_OFF = (
    "InitialWebUI",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "Translate",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
)
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",
    f"--disable-features={','.join(_FEATURES_OFF)}",
)


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    """Each test's own app would compile them again."""
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bdlaw.web.pages.Environment", partial(Environment, bytecode_cache=cache))
        yield


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


@pytest.fixture
def url(cli):
    cli.env["BDLAW_PANEL_TOKEN"] = TOKEN
    server = cli.start("serve", "--port", "0")
    return re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]


@pytest.fixture
def web(url):
    with httpx.Client(base_url=url, headers=AS_OPERATOR, trust_env=False, timeout=60) as client:
        yield client
