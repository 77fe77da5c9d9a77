"""Loads bdlaw and Scrapy once, and forks a process for each command. `forks` is its client.

The client connects, and sends the descriptors for the command's standard output and standard error,
and then the command. It reads back a process id, and later an exit status.
"""

import atexit
import contextlib
import functools
import gc
import importlib
import json
import os
import pkgutil
import runpy
import select
import signal
import socket
import sys
import tempfile
from pathlib import Path

import scrapy.cmdline
import scrapy.utils.log

import bdlaw
from bdlaw.delivery import courier
from bdlaw.demo import tour
from bdlaw.demo.site import sample_sources
from bdlaw.model.act import Act
from bdlaw.model.serial import from_json, to_json
from bdlaw.spiders.laws import LawsSpider
from bdlaw.store.folder import Store
from bdlaw.web import launcher
from tests.support import forks, permissions
from tests.support.acts import all_pages, bring_in, parse_pages
from tests.support.clocks import SkippingClock

_SCRAPY_PACKAGES = (
    "commands",
    "core",
    "downloadermiddlewares",
    "extensions",
    "spidermiddlewares",
)
_OTHER_MODULES = (
    "httpcore",
    "scrapy.dupefilters",
    "scrapy.pqueues",
    "scrapy.squeues",
    "scrapy.statscollectors",
    "uvicorn",
)

channels = {}  # by the id of each process that is running


def load_modules():
    """Not Twisted's reactor, of which each crawl needs its own."""
    packages = [bdlaw, *(importlib.import_module(f"scrapy.{name}") for name in _SCRAPY_PACKAGES)]
    names = [
        module.name
        for package in packages
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        if not module.name.endswith("__main__")
    ]
    for name in (*names, *_OTHER_MODULES):
        with contextlib.suppress(ImportError):  # a command that needs it will say so
            importlib.import_module(name)
    assert "twisted.internet.reactor" not in sys.modules


def warm_up():
    """Does once the work that each command would otherwise do on first use."""
    for act_id, text, contents in all_pages():
        from_json(Act, to_json(parse_pages(act_id, text, contents)))
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "data"))
        bring_in(store, sample_sources())
        with bdlaw.Corpus(store) as corpus:
            corpus.status()
            corpus.section("Floating Gardens Act", 4)
            corpus.find("who may seize a garden?")
        store.db.close()
    # Scrapy reads the metadata of all installed packages for these.
    scrapy.cmdline.entry_points = functools.cache(scrapy.cmdline.entry_points)
    scrapy.cmdline.entry_points(group="scrapy.commands")
    versions = scrapy.utils.log.get_versions()
    scrapy.utils.log.get_versions = lambda *_: versions


def tell(channel, number):
    with contextlib.suppress(ConnectionError):
        channel.sendall(number.to_bytes(4, signed=True))


def report_endings():
    for pid in list(channels):
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended:
            with channels.pop(pid) as channel:
                tell(channel, os.waitstatus_to_exitcode(status))


def serve(listener):
    """Returns only in a forked process, with the order that it is to carry out."""
    endings, alarm = socket.socketpair()
    alarm.setblocking(False)
    signal.set_wakeup_fd(alarm.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)  # a signal needs a handler to sound the alarm
    while True:
        ready, _, _ = select.select([sys.stdin, endings, listener], [], [])
        if sys.stdin in ready:  # it has been closed, as the tests are over
            os._exit(0)
        if endings in ready:
            endings.recv(4096)
            report_endings()
        if listener in ready and (order := fork_for(listener.accept()[0])):
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            signal.set_wakeup_fd(-1)
            for inherited in (listener, endings, alarm, *channels.values()):
                inherited.close()
            return order


def fork_for(channel):
    """Gives the order to the forked process, and None to the server."""
    _, outputs, _, _ = socket.recv_fds(channel, 1, 2)
    with channel.makefile("rb") as lines:
        order = lines.readline()
    pid = os.fork() if order else None  # a client may be killed before it has said anything
    if pid == 0:
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), sys.stdin.fileno())
        os.dup2(outputs[0], sys.stdout.fileno())
        os.dup2(outputs[1], sys.stderr.fileno())
    for descriptor in outputs:
        os.close(descriptor)
    if pid:
        channels[pid] = channel
        tell(channel, pid)
        return None
    channel.close()
    return json.loads(order) if order else None


class QuickExit:
    """Python's shutdown, but for its last step, in which it takes the server's modules apart.

    That step would copy every page of the server's memory, and cost more than most commands do.
    """

    def __init__(self):
        self.status = 1  # of an exception that nothing has caught
        self._modules = set(sys.modules)
        atexit.register(self._exit)  # before the command's own hooks, so it runs after them

    def _exit(self):
        for name in sys.modules.keys() - self._modules:
            del sys.modules[name]
        gc.collect()  # closes the files and stores that the command has left open
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
        os._exit(self.status)


def run(order):
    """As `python -m` would."""
    os.environ.clear()
    os.environ.update(order["env"])
    os.chdir(order["cwd"])
    sys.path[0] = order["cwd"]
    sys.argv = order["args"]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if order["as_ordinary_user"]:
        permissions.as_ordinary_user()
    if order["clock"]:
        LawsSpider.clock = SkippingClock(Path(order["clock"]))
        courier.BACKOFF_SECONDS = tuple(seconds / 20 for seconds in courier.BACKOFF_SECONDS)
    launcher.subprocess = forks.SUBPROCESS
    tour.subprocess = forks.SUBPROCESS
    ending = QuickExit()
    try:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    except SystemExit as asked:
        if isinstance(asked.code, str):
            raise
        ending.status = asked.code or 0
    else:
        ending.status = 0


if __name__ == "__main__":
    load_modules()
    warm_up()
    gc.collect()
    gc.freeze()  # or a forked process would copy all of it in its first collection
    gc.set_threshold(700)  # Python's own, which tests/__init__.py has raised
    run(serve(socket.socket(fileno=int(sys.argv[1]))))
