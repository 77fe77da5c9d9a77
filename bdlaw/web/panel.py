"""The crawl's page: where it stands, and the controls."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from bdlaw.api import Corpus
from bdlaw.inputs.queue_text import read_acts
from bdlaw.model.errors import BdlawError, InputError
from bdlaw.model.settings import RANGES
from bdlaw.store.folder import Store
from bdlaw.web.launcher import Launcher
from bdlaw.web.pages import Pages
from bdlaw.web.server import limited_body

Form = dict[str, str]
_MOST_FAILURES = 200
_OUTPUT_BYTES = 3000
_CONFIRMATIONS = {
    "queue": "Queued.",
    "clear": "Cleared. The attempts stay in the audit log.",
    "settings": "Saved. A running crawl takes the settings up at its next act.",
}


class Panel:
    def __init__(self, store: Store, site: str, pages: Pages, launcher: Launcher) -> None:
        self._store, self._site, self._pages, self._launcher = store, site, pages, launcher
        self._corpus = Corpus(store)  # the store itself is for the controls, which write
        self._output = store.folder / "crawl.log"
        self._actions: dict[str, Callable[[Form], object]] = {
            "queue": self._queue,
            "start": self._start,
            "stop": self._stop,
            "retry": self._retry,
            "clear": lambda form: store.audit.clear_failures(),
            "settings": store.settings.change,
        }
        self._has_launched = False

    def routes(self) -> list[Route]:
        return [
            Route("/crawl", self.show),
            Route("/crawl/live", self.live),
            Route("/crawl/{action}", self.act, methods=["POST"]),
        ]

    def _state(self) -> dict[str, object]:
        status, view = self._corpus.status(count_effects=False), self._corpus.internal()
        coverage: dict[int, Counter[str]] = defaultdict(Counter)
        for entry in view.queue():
            coverage[entry.year or 0][entry.state] += 1
        failures = sorted(view.failures(), key=lambda failure: failure.recovered)
        activity = status.batch.activity if status.batch else None
        running = activity is not None or self._launcher.is_running
        said = (
            self._output.read_bytes()
            if self._has_launched and not running and self._output.exists()
            else b""
        )
        return {
            "status": status,
            "running": running,
            "doing": activity.describe(time.time()) if activity else None,
            "coverage": sorted(coverage.items()),
            "failures": [(f, view.attempts(f.act_id)) for f in failures[:_MOST_FAILURES]],
            "more_failures": len(failures[_MOST_FAILURES:]),
            "output": said[-_OUTPUT_BYTES:].decode(errors="ignore"),
        }

    def show(
        self, request: Request, problem: str | None = None, form: Form | None = None
    ) -> Response:
        return self._pages.render(
            "crawl",
            400 if problem else 200,
            **self._state(),
            site=self._site,
            ranges=RANGES,
            problem=problem,
            typed=form or {},
            confirmation=_CONFIRMATIONS.get(request.query_params.get("done", "")),
        )

    def live(self, request: Request) -> Response:
        return self._pages.render("live", **self._state())

    async def act(self, request: Request) -> Response:
        if (action := self._actions.get(name := request.path_params["action"])) is None:
            raise HTTPException(404)
        form: Form = {}
        try:
            form = dict(
                parse_qsl(
                    (await limited_body(request)).decode(errors="replace"), keep_blank_values=True
                )
            )
            await run_in_threadpool(action, form)
        except BdlawError as error:
            return await run_in_threadpool(self.show, request, str(error), form)
        return RedirectResponse(f"/crawl?done={name}", 303)

    def _queue(self, form: Form) -> None:
        if (typed := form.get("acts", "").strip()).lower() == "all":
            self._launch({"acts": "all"}, form)  # only a crawl may read the site's index
        elif acts := read_acts(typed, self._site):
            self._store.queue.add(dict.fromkeys(acts))
            self._store.listing.adopt(acts)
        else:
            raise InputError("Name some acts, such as 11, 26, 1500-1510.")

    def _start(self, form: Form) -> None:
        status = self._corpus.status(count_effects=False)
        if not status.pending and not status.unread_lists:
            raise InputError("No act is pending. Queue some first.")
        last = status.batch
        carried = last.arguments if last and not last.finished else {}
        self._launch({k: v for k, v in carried.items() if k in ("render", "attachments")}, form)

    def _retry(self, form: Form) -> None:
        chosen = ",".join(map(str, read_acts(form.get("act", ""), self._site)))
        self._launch(
            {"retry_failed": "1"} | ({"acts": chosen, "force": "1"} if chosen else {}), form
        )

    def _stop(self, form: Form) -> None:
        batch = self._corpus.status(count_effects=False).batch
        if batch and batch.running:
            self._store.batches.ask_to_stop()
        else:
            self._launcher.stop()  # it has not got as far as its first heartbeat

    def _launch(self, arguments: Form, form: Form) -> None:
        if form.get("pace") == "auto":
            arguments |= {"pace": "auto"}
        with self._output.open("ab" if self._launcher.is_running else "wb") as output:
            self._launcher.start(arguments, output=output)
        self._has_launched = True
