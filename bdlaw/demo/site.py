"""The sample site. Like the real one, it sends UTF-16 and answers a missing page with 200."""

from collections.abc import Iterable
from urllib.parse import unquote

from bdlaw.demo.editions import first_edition, second_edition
from bdlaw.demo.loopback import Call, Loopback, Reply
from bdlaw.demo.markup import SampleAct, whole_page
from bdlaw.model.urls import PageKind, page_path

_EMPTY_PDF = b"%PDF-1.4\n% An invented file, with no page in it.\n%%EOF\n"


def sample_sources() -> dict[int, str]:
    """The acts that the site starts with."""
    return first_edition()


def sample_acts() -> list[SampleAct]:
    return [SampleAct(act_id, source) for act_id, source in sample_sources().items()]


def _listing(acts: Iterable[SampleAct]) -> str:
    rows = "".join(
        f'<tr><td><a href="/act-{act.act_id}.html">{act.title}</a></td><td>{act.year}</td></tr>'
        for act in acts
    )
    return whole_page("Laws of Bangladesh", f'<table class="datatable">{rows}</table>')


class SampleSite(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.pages: dict[str, str | bytes] = {}
        self._publish(first_edition())

    def publish_second_edition(self) -> None:
        self._publish(second_edition())

    def _publish(self, sources: dict[int, str]) -> None:
        acts = [SampleAct(act_id, source) for act_id, source in sources.items()]
        self.pages[page_path(PageKind.INDEX)] = _listing(acts)
        self.pages[page_path(PageKind.VOLUME, 1)] = _listing(acts[:2])
        for act in acts:
            self.pages |= act.pages() | {path: _EMPTY_PDF for _, _, path in act.files}

    def answer(self, call: Call) -> Reply | None:
        path = unquote(call.path.partition("?")[0])
        page = self.pages.get(path, whole_page("404", "<h1>404</h1>"))
        if isinstance(page, bytes):
            return Reply(200, page)
        if path.startswith("/act-print-"):
            return Reply(200, page.encode(), {"Content-Type": "text/html; charset=UTF-8"})
        body = f"\ufeff{page}".encode("utf-16-be")
        return Reply(200, body, {"Content-Type": "text/html; charset=UTF-16"})
