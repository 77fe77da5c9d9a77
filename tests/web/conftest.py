import re

import httpx
import pytest


@pytest.fixture
def url(cli):
    server = cli.start("serve", "--port", "0")
    return re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]


@pytest.fixture
def web(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client
