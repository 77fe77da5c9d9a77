"""The panel's addresses: its two pages, and the forms that are posted from them."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from bdlaw.inputs.queue_text import read_typed_acts
from bdlaw.model.act_lists import as_typed, named
from bdlaw.model.errors import BdlawError
from bdlaw.model.settings import RANGES
from bdlaw.store.folder import Store
from bdlaw.web.launcher import Launcher
from bdlaw.web.pages import Pages
from bdlaw.web.panel import queue
from bdlaw.web.panel.crawl_forms import CrawlForms, PanelMemory
from bdlaw.web.panel.notices import FormNotice, KeptNotices
from bdlaw.web.panel.overview import Overview
from bdlaw.web.panel.queue import queue_page_values
from bdlaw.web.panel.settings_form import edited_settings, save_settings
from bdlaw.web.server import limited_body

Form = dict[str, str]
Action = Callable[[Form], FormNotice | None]

# A form of the queue's page leads back there, unless it starts a crawl.
_STAY_ON_QUEUE_PAGE = ("queue", "remove")


class Panel:
    def __init__(self, store: Store, site: str, pages: Pages, launcher: Launcher) -> None:
        self._store, self._site, self._pages = store, site, pages
        self._memory = PanelMemory(store.folder)
        self._overview = Overview(store, launcher, self._memory)
        self._crawl = CrawlForms(store, launcher, self._memory)
        self._notices = KeptNotices()
        self._actions: dict[str, Action] = {
            "start": lambda form: self._crawl.start(),
            "stop": lambda form: self._crawl.stop(),
            "sync": lambda form: self._crawl.sync(),
            "refresh": self._refresh,
            "retry": self._retry,
            "pace": lambda form: None,  # any form may carry the pace; this one has nothing else
            "queue": self._queue,
            "remove": lambda form: queue.remove_from_queue(store, self._acts(form)),
            "scope": lambda form: queue.set_scope(store, form.get("scope", "")),
            "give-up-lists": lambda form: queue.give_up_unread_lists(store),
            "clear": lambda form: queue.clear_failures(store),
            "settings": lambda form: save_settings(store, form),
        }

    def routes(self) -> list[Route]:
        return [
            Route("/crawl", self.crawl_page),
            Route("/crawl/live", self.live_parts),
            Route("/crawl/queue", self.queue_page),
            Route("/crawl/{action}", self.submit, methods=["POST"]),
            Route("/crawl/{action}", self.leave_form_address),
        ]

    def crawl_page(self, request: Request) -> Response:
        return self._crawl_page(self._notice_of(request), typed={})

    def queue_page(self, request: Request) -> Response:
        return self._queue_page(request, self._notice_of(request), typed={})

    def live_parts(self, request: Request) -> Response:
        return self._render("live", None, self._overview.values())

    def leave_form_address(self, request: Request) -> Response:
        """A browser is left at a form's address when that form is refused."""
        self._action_of(request)
        return RedirectResponse("/crawl", 303)

    async def submit(self, request: Request) -> Response:
        action = self._action_of(request)
        form: Form = {}
        try:
            body = (await limited_body(request)).decode(errors="replace")
            form = dict(parse_qsl(body, keep_blank_values=True))
            notice = await run_in_threadpool(self._carry_out, action, form)
        except BdlawError as error:
            return await run_in_threadpool(self._refuse, request, form, error)
        return self._redirect(request, notice)

    def _action_of(self, request: Request) -> Action:
        if request.path_params["action"] not in self._actions:
            raise HTTPException(404)
        return self._actions[request.path_params["action"]]

    def _carry_out(self, action: Action, form: Form) -> FormNotice | None:
        if "pace" in form:
            self._memory.change(no_pause=form.pop("pace") == "auto")
        return action(form)

    def _acts(self, form: Form) -> list[int]:
        return queue.typed_acts(form.get("acts", ""), self._site)

    def _queue(self, form: Form) -> FormNotice:
        if _names_all(form):
            return self._crawl.crawl_all()
        return queue.queue_acts(self._store, self._acts(form))

    def _refresh(self, form: Form) -> None:
        self._crawl.refresh(None if _names_all(form) else self._acts(form))

    def _retry(self, form: Form) -> None:
        typed = form.get("acts") or form.get("act", "")
        self._crawl.retry(read_typed_acts(typed, self._site))

    def _redirect(self, request: Request, notice: FormNotice | None) -> Response:
        path, query = "/crawl", {}
        if _is_from_queue_page(request) and request.path_params["action"] in _STAY_ON_QUEUE_PAGE:
            path, query = "/crawl/queue", dict(request.query_params)
        if notice:
            query["notice"] = self._notices.keep(notice)
        return RedirectResponse(f"{path}?{urlencode(query)}" if query else path, 303)

    def _refuse(self, request: Request, form: Form, error: BdlawError) -> Response:
        """The page again, with the cause beside the form, and with what was typed into it."""
        name, lines = request.path_params["action"], str(error).splitlines()
        if _is_from_queue_page(request):
            return self._queue_page(request, FormNotice(lines, is_refusal=True), typed=form)
        typed = {"queue": form, "settings": edited_settings(form)}
        notice = FormNotice(lines, is_refusal=True, beside=name if name in typed else None)
        return self._crawl_page(notice, typed.get(name, {}))

    def _notice_of(self, request: Request) -> FormNotice | None:
        return self._notices.get(request.query_params.get("notice", ""))

    def _crawl_page(self, notice: FormNotice | None, typed: Form) -> Response:
        values = self._overview.values() | {"typed": typed, "site": self._site, "ranges": RANGES}
        return self._render("crawl", notice, values)

    def _queue_page(self, request: Request, notice: FormNotice | None, typed: Form) -> Response:
        values = queue_page_values(self._store, request.query_params)
        values |= {"typed": typed, "running": self._overview.is_running()}
        return self._render("queue", notice, values)

    def _render(
        self, template: str, notice: FormNotice | None, values: dict[str, object]
    ) -> Response:
        status_code = 400 if notice and notice.is_refusal else 200
        values = values | {"notice": notice, "as_typed": as_typed, "named": named}
        return self._pages.of_panel(template, status_code, **values)


def _names_all(form: Form) -> bool:
    return form.get("acts", "").strip().lower() == "all"


def _is_from_queue_page(request: Request) -> bool:
    """That page's forms carry its page number in their address."""
    return "page" in request.query_params
