"""Loads bdlaw and Scrapy once, and forks a process for each command. `forks` is its client.

An order is three descriptors: a channel, and the command's standard output and standard error. The
client writes the command to the channel, and reads from it a process id and then an exit status.
"""

import atexit
import contextlib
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
from pathlib import Path

import bdlaw
from bdlaw.delivery import courier
from bdlaw.model.act import Act
from bdlaw.model.serial import from_json, to_json
from bdlaw.spiders.laws import LawsSpider
from tests.support.acts import all_pages, parse_pages
from tests.support.clocks import SkippingClock

_SCRAPY_PACKAGES = (
    "commands",
    "core",
    "downloadermiddlewares",
    "extensions",
    "spidermiddlewares",
)
_OTHER_MODULES = ("scrapy.cmdline", "scrapy.pqueues", "scrapy.squeues", "httpcore", "uvicorn")
_POLL_SECONDS = 0.01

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
    # Pydantic and `re` prepare much of their work when they are first used.
    for act_id, text, contents in all_pages():
        from_json(Act, to_json(parse_pages(act_id, text, contents)))


def keep_modules_for_ever():
    """A process that collected them, or took them apart at its end, would first copy them all."""
    kept = {
        name: module
        for name, module in sys.modules.items()
        if name.partition(".")[0] not in (*sys.stdlib_module_names, "__main__")
    }

    @atexit.register
    def hide_from_shutdown():
        for name in kept:
            sys.modules.pop(name, None)

    cycle = [kept]
    cycle.append(cycle)  # only the collector could free it, and that passes over what is frozen
    gc.freeze()


def tell(channel, number):
    with contextlib.suppress(ConnectionError):
        channel.sendall(number.to_bytes(4, signed=True))


def report_endings():
    for pid in list(channels):
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended:
            with channels.pop(pid) as channel:
                tell(channel, os.waitstatus_to_exitcode(status))


def serve(orders):
    """Returns only in a forked process, with the order that it is to carry out."""
    while True:
        report_endings()
        if not select.select([orders], [], [], _POLL_SECONDS if channels else None)[0]:
            continue
        _, descriptors, _, _ = socket.recv_fds(orders, 1, 3)
        if not descriptors:  # the tests are over
            sys.exit()
        channel, out, err = socket.socket(fileno=descriptors[0]), *descriptors[1:]
        with channel.makefile("rb") as lines:
            order = json.loads(lines.readline())
        pid = os.fork()
        if pid == 0:
            os.dup2(out, sys.stdout.fileno())
            os.dup2(err, sys.stderr.fileno())
        os.close(out)
        os.close(err)
        if pid == 0:
            for inherited in (orders, channel, *channels.values()):
                inherited.close()
            return order
        channels[pid] = channel
        tell(channel, pid)


def run(order):
    """As `python -m` would."""
    os.environ.clear()
    os.environ.update(order["env"])
    os.chdir(order["cwd"])
    sys.path[0] = order["cwd"]
    sys.argv = order["args"]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if order["clock"]:
        LawsSpider.clock = SkippingClock(Path(order["clock"]))
        courier.BACKOFF_SECONDS = tuple(seconds / 20 for seconds in courier.BACKOFF_SECONDS)
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    gc.disable()
    load_modules()
    keep_modules_for_ever()
    gc.enable()
    run(serve(socket.socket(fileno=int(sys.argv[1]))))
