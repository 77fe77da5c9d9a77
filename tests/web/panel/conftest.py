import os
import socket
import threading

import pytest
import uvicorn

from bdlaw.store.folder import Store
from bdlaw.web.app import make_app
from bdlaw.web.hosting.settings import Hosting
from tests.support import forks
from tests.support.commands import wait_until
from tests.support.panel import TOKEN


@pytest.fixture
def url(cli, site, store, monkeypatch):
    """The server runs in a thread, and its crawls are forked, which spares their start-up."""
    for name in os.environ.keys() - cli.env.keys() - {forks.ADDRESS}:
        monkeypatch.delenv(name)
    for name, value in cli.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("bdlaw.web.launcher.subprocess", forks.SUBPROCESS)
    app = make_app(Store(store.folder, stays_open=False), site.url, TOKEN, Hosting())
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=3))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        wait_until(lambda: server.started)
        server.should_exit = True
        thread.join()
