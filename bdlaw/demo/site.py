"""The sample site, with the invented acts of its two editions.

Like the real one, it sends UTF-16 and answers a missing page with 200. The second edition has five
more laws. Two amend act 9001: the site's editors have applied one (9007) and missed the other
(9008). One ordinance has lapsed (9009), and another (9010) is re-enacted (9011). The editors have
also changed two acts without a note.
"""

from collections.abc import Iterable
from importlib import resources
from urllib.parse import unquote

from bdlaw.demo.loopback import Call, Loopback, Reply
from bdlaw.demo.markup import SampleAct, whole_page
from bdlaw.model.urls import PageKind, page_path

_BY_ACT_9007 = "of the [[9007|Floating Gardens (Amendment) Act, 2023]] (Act No. XC of 2023)."
_PENALTY = "row: Penalty\n5. Whoever contravenes section 2 shall forfeit the fares of that night.\n"

# By act: words of the first edition, and what the second has in their place.
_REPLACEMENTS = {
    9001: {
        "| 120 |": "| {6}[150] |",
        "row: Form of notice\n": (
            "row: Care of a seized garden\n"
            "{7}[7A. A garden that is seized shall be watered until its keeper claims it.]\n"
            "row: Form of notice\n"
        ),
    },
    9002: {_PENALTY: "", "row: [Repealed]\n": f"{_PENALTY}row: [Repealed]\n"},
    9003: {"খাতার সহিত": "বহির সহিত"},
}
_NEW_NOTES = {
    9001: (
        f"note: The figure “150” was substituted for the figure “120” by section 2 {_BY_ACT_9007}\n"
        f"note: Section 7A was inserted by section 3 {_BY_ACT_9007}\n"
    ),
}

_EMPTY_PDF = b"%PDF-1.4\n% An invented file, with no page in it.\n%%EOF\n"


def first_edition() -> dict[int, str]:
    """The source of each act, by its id, in the notation of markup.py."""
    return _sources_in("acts")


def second_edition() -> dict[int, str]:
    sources = first_edition() | _sources_in("later_acts")
    for act_id, replacements in _REPLACEMENTS.items():
        for old, new in replacements.items():
            sources[act_id] = sources[act_id].replace(old, new)
    for act_id, notes in _NEW_NOTES.items():
        sources[act_id] += notes
    return sources


def _sources_in(folder: str) -> dict[int, str]:
    files = resources.files("bdlaw.demo").joinpath(folder).iterdir()
    sources = {int(file.name.removesuffix(".txt")): file.read_text("utf-8") for file in files}
    return dict(sorted(sources.items()))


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
