"""Commands as real processes that need not import bdlaw and Scrapy again.

Those imports cost more than most commands do. So `fork_server` loads them once for the whole run of
the tests, and forks a process for each command. The fork server of `multiprocessing` would not do:
its processes skip the exit hooks, and never close the files and the store of a command.
"""

import atexit
import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

from tests.support.acts import ROOT

MODULES = ("bdlaw", "scrapy")
ADDRESS = "PYTEST_FORK_SERVER"  # the variable by which other processes find the server


def require_server():
    """Starts the server, unless this process or one above it has. It ends with this process."""
    if ADDRESS in os.environ:
        return
    folder = tempfile.TemporaryDirectory()
    address = str(Path(folder.name, "forks"))
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        server = subprocess.Popen(
            [sys.executable, "-m", "tests.support.fork_server", str(listener.fileno())],
            cwd=ROOT,
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            # Python sets up its streams at the start, so they must be pipes as a command's are.
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
    os.environ[ADDRESS] = address

    @atexit.register
    def stop_server():
        _, errors = server.communicate()
        if server.returncode:
            sys.stderr.write(errors)
        folder.cleanup()


class ForkedCommand:
    """`python -m MODULE WORDS`, with as much of Popen's interface as the tests use."""

    def __init__(self, module, words, env, cwd, clock=None, log=None, as_ordinary_user=False):
        """With an open file as `log`, both outputs go there, and not to pipes."""
        require_server()
        self.args = [module, *words]
        self.returncode = None
        self._outputs = None
        self._channel = socket.socket(socket.AF_UNIX)
        self._channel.connect(os.environ[ADDRESS])
        if log:
            their_out, their_err = os.dup(log.fileno()), os.dup(log.fileno())
        else:
            (out, their_out), (err, their_err) = os.pipe(), os.pipe()
            self.stdout = os.fdopen(out, encoding="utf-8")
            self.stderr = os.fdopen(err, encoding="utf-8")

        socket.send_fds(self._channel, [b"!"], [their_out, their_err])
        os.close(their_out)
        os.close(their_err)
        order = {
            "args": self.args,
            "env": env | {ADDRESS: os.environ[ADDRESS]},
            "cwd": cwd,
            "clock": clock.file if clock else None,
            "as_ordinary_user": as_ordinary_user,
        }
        self._channel.sendall(json.dumps(order, default=str).encode() + b"\n")
        self.pid = self._read_number()
        self._has_ended = threading.Event()  # for which several threads may wait
        threading.Thread(target=self._await_ending, daemon=True).start()

    def _read_number(self):
        number = self._channel.recv(4, socket.MSG_WAITALL)
        if not number:
            raise RuntimeError("The fork server has ended. Its error comes after the summary.")
        return int.from_bytes(number, signed=True)

    def _await_ending(self):
        try:
            self.returncode = self._read_number()
        finally:
            self._channel.close()
            self._has_ended.set()

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        if not self._has_ended.wait(timeout):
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


def _fork_crawl(command, env, stdout=None, **options):
    _python, _option, module, *words = command
    return ForkedCommand(module, words, env, cwd=Path.cwd(), log=stdout or sys.stdout)


def _run_crawl(command, env, **options):
    crawl = _fork_crawl(command, env)
    crawl.wait()
    return crawl


# For the crawls that `serve`, `listen` and `demo` start. web/panel/test_signals.py and the README's
# example in test_corpus.py have them start new interpreters.
SUBPROCESS = SimpleNamespace(Popen=_fork_crawl, run=_run_crawl, DEVNULL=subprocess.DEVNULL)
