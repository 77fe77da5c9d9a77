"""Commands as real processes that need not import bdlaw and Scrapy again.

Those imports cost more than most commands do. So `fork_server` loads them once, and forks a process
for each command. The fork server of `multiprocessing` would not do: its processes skip Python's
shutdown, in which a command closes its files and its store.
"""

import contextlib
import functools
import json
import os
import select
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support.acts import ROOT

MODULES = ("bdlaw", "scrapy")


@functools.cache
def _server():
    """The server's process, and the socket on which it takes orders."""
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", "tests.support.fork_server", str(theirs.fileno())],
            cwd=ROOT,
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            # Python sets up its streams at the start, so they must be pipes as a command's are.
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
    return process, ours


def stop_server():
    if _server.cache_info().currsize:
        process, orders = _server()
        orders.close()
        process.communicate()
        _server.cache_clear()


class ForkedCommand:
    """`python -m MODULE WORDS`, with as much of Popen's interface as the tests use."""

    def __init__(self, module, words, env, cwd, clock=None, log=None):
        """With an open file as `log`, both outputs go there, and not to pipes."""
        self.args = [module, *words]
        self.returncode = None
        self._outputs = None
        self._channel, their_channel = socket.socketpair()
        if log:
            their_out, their_err = os.dup(log.fileno()), os.dup(log.fileno())
        else:
            (out, their_out), (err, their_err) = os.pipe(), os.pipe()
            self.stdout = os.fdopen(out, encoding="utf-8")
            self.stderr = os.fdopen(err, encoding="utf-8")

        theirs = [their_channel.detach(), their_out, their_err]
        socket.send_fds(_server()[1], [b"!"], theirs)
        for descriptor in theirs:
            os.close(descriptor)
        order = {"args": self.args, "env": env, "cwd": cwd, "clock": clock.file if clock else None}
        self._channel.sendall(json.dumps(order, default=str).encode() + b"\n")
        self.pid = self._read_number()

    def _read_number(self):
        number = self._channel.recv(4, socket.MSG_WAITALL)
        if not number:
            raise RuntimeError(f"The fork server has ended:\n{_server()[0].stderr.read()}")
        return int.from_bytes(number, signed=True)

    def _has_ended_within(self, seconds):
        if self.returncode is None and select.select([self._channel], [], [], seconds)[0]:
            self.returncode = self._read_number()
            self._channel.close()
        return self.returncode is not None

    def poll(self):
        self._has_ended_within(0)
        return self.returncode

    def wait(self, timeout=None):
        if not self._has_ended_within(timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def communicate(self, timeout=None):
        if self._outputs is None:
            readers = ThreadPoolExecutor(2)
            self._outputs = [readers.submit(_drain, pipe) for pipe in (self.stdout, self.stderr)]
            readers.shutdown(wait=False)
        self.wait(timeout)
        return tuple(output.result(timeout) for output in self._outputs)

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):  # it has ended this very moment
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _drain(pipe):
    if pipe.closed:
        return ""
    with pipe:
        return pipe.read()
