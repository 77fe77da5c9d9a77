"""The sample site with faults, and a go-between that makes a Worker misbehave."""

import math
import re
import ssl
import threading
from collections import Counter

import httpx

from bdlaw.crawling.run.clock import Clock
from bdlaw.demo.loopback import Loopback, Reply
from bdlaw.demo.markup import SampleAct, whole_page
from bdlaw.demo.site import SampleSite
from tests.support.commands import wait_until

_NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def without_later_rows(html):
    """A sample page that is still well formed, and has only the first half of its rows."""
    starts = [row.start() for row in re.finditer('<div class="row lineremoves">', html)]
    return html[: starts[len(starts) // 2]] + html[html.index('<div class="footnoteListAll">') :]


def http_client(url):
    """For plain HTTP on loopback. Loading the certificates would cost more than most tests do."""
    return httpx.Client(base_url=url, trust_env=False, timeout=60, verify=_NO_AUTHORITIES)


class TestSite(SampleSite):
    __test__ = False

    def __init__(self):
        super().__init__()
        self.log = []  # (time of arrival, path)
        self.clock = Clock()  # for that time
        self.agents = set()
        self.faults = []
        self.released = threading.Event()  # ends every hanging request
        self._met = Counter()
        self._lock = threading.Lock()

    def __exit__(self, *details):
        self.released.set()
        super().__exit__(*details)

    def add(self, act_id, source):
        self.pages |= SampleAct(act_id, source).pages()

    def fail(self, pattern, fault, times=math.inf):
        """`fault` is a name below, an Answer, or a function of the call that may return either."""
        self.faults.append((re.compile(pattern), fault, times))

    def crash_at(self, pattern):
        """Each such request takes the whole site down, until robots.txt has failed once."""
        down = threading.Event()

        def answer(call):
            was_down = down.is_set()
            if re.search(pattern, call.path):
                down.set()
            elif call.path == "/robots.txt":
                down.clear()
            return "503" if was_down or down.is_set() else None

        self.fail("", answer)

    def wait_for_requests(self, count):
        wait_until(lambda: len(self.log) >= count)

    def paths(self, pattern=""):
        return [path for _, path in self.log if re.search(pattern, path)]

    def times(self, pattern):
        return [at for at, path in self.log if re.search(pattern, path)]

    def answer(self, call):
        with self._lock:
            self.log.append((self.clock.monotonic(), call.path))
            self.agents.add(call.headers.get("user-agent"))
            self._met[call.path] += 1
            met = self._met[call.path]
        fault = next(
            (f for p, f, times in self.faults if p.search(call.path) and met <= times), None
        )
        fault = fault(call) if callable(fault) else fault
        whole = super().answer(call)
        match fault:
            case "hang":
                self.released.wait(120)
                return None
            case "drop":
                return None
            case "500" | "503" | "403":
                return Reply(int(fault))
            case "429":
                return Reply(429, headers={"Retry-After": "1"})
            case "redirect":
                return Reply(302, headers={"Location": "/search.html"})
            case "shell":
                return Reply(200, whole_page("Laws of Bangladesh", "Menu " * 60).encode())
            case "cut":  # every row arrives; only the page's last tags do not
                return Reply(200, whole.body[:-40], whole.headers)
            case "swap":
                return Reply(200, self.pages[re.sub(r"\d+", "9006", call.path)].encode())
            case "rows":
                return Reply(200, without_later_rows(self.pages[call.path]).encode())
            case "garbled":
                return Reply(200, b"<html>\xff\xfa" + b" " * 200 + b"</html>")
        return fault or whole


class GoBetween(Loopback):
    """Passes calls on to a Worker. `meddle(name, pass_on)` may do something else instead."""

    def __init__(self, worker_url):
        super().__init__()
        self.calls = []
        self.meddle = lambda name, pass_on: pass_on()
        self._client = http_client(worker_url)

    def answer(self, call):
        def pass_on():
            headers = {"authorization": call.headers.get("authorization", "")}
            reply = self._client.request(call.method, call.path, content=call.body, headers=headers)
            return Reply(reply.status_code, reply.content)

        name = call.path.rpartition("/")[2] if call.method == "POST" else "state"
        self.calls.append(name)
        return self.meddle(name, pass_on)

    def once(self, name, action, nth=1):
        """Call `action(pass_on)` in place of the nth call of that name."""
        seen = Counter()

        def meddle(called, pass_on):
            seen[called] += 1
            return action(pass_on) if (called, seen[called]) == (name, nth) else pass_on()

        self.meddle = meddle


def lose_reply(pass_on):
    pass_on()


def lose_call(pass_on):
    """Neither passes it on nor answers."""
