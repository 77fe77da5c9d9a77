"""The page that checks a document, and the same as a file. Nothing that is sent is stored."""

import re
from importlib import resources

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response

from bdlaw import CheckedDocument, Corpus
from bdlaw.model import limits
from bdlaw.model.errors import InputError, MissingExtraError
from bdlaw.model.paths import section_path
from bdlaw.model.urls import official_url
from bdlaw.text.message import Message, say
from bdlaw.web.pages import Pages, templates

CHECK_PATH = "/check"
_STYLES = ("style.css", "check.css")
_LONGEST_FORM = limits.CHECKED_FILE_BYTES + limits.REQUEST_BYTES


class CheckPage:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    async def answer(self, request: Request) -> Response:
        if request.method != "POST":
            return self._page(request, 200)
        typed = ""
        try:
            typed, data, name = await _sent(request)
            checked = await run_in_threadpool(self._corpus.check_document, data, name)
        except InputError as error:
            return self._page(request, 400, typed, problem=error.message)
        except MissingExtraError:
            problem = say("This server cannot read PDFs. Paste the text.")
            return self._page(request, 400, typed, problem=problem)
        return self._page(request, 200, typed, checked)

    def _page(
        self,
        request: Request,
        status: int,
        typed: str = "",
        checked: CheckedDocument | None = None,
        problem: Message | None = None,
    ) -> Response:
        values = {"typed": typed, "checked": checked, "problem": problem, "address": section_path}
        return self._pages.render(request, "reader/check", status, **values)


async def _sent(request: Request) -> tuple[str, bytes, str]:
    """What was typed; and the document, which is the file if there is one, with its name."""
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > _LONGEST_FORM:
        most = limits.CHECKED_FILE_BYTES // limits.MB
        raise InputError(
            say("The document is over the limit of {most} MB, or its size is not given.", most=most)
        )
    async with request.form(max_files=1, max_fields=2, max_part_size=_LONGEST_FORM) as form:
        typed, file = str(form.get("text", "")), form.get("file")
        if isinstance(file, UploadFile) and file.filename:
            return typed, await file.read(), file.filename
    if not typed.strip():
        raise InputError(say("Paste a text, or choose a file."))
    return typed, typed.encode(errors="ignore"), say("The text")


def report(checked: CheckedDocument, name: str) -> str:
    """One page that needs no other file. Its links lead to the official site."""
    folder = resources.files("bdlaw.web").joinpath("static")
    template = templates("en", _on_the_official_site).get_template("reader/check_report.html")
    return template.render(
        checked=checked,
        name=name,
        styles="".join(folder.joinpath(style).read_text("utf-8") for style in _STYLES),
        address=lambda act_id, key: official_url(act_id),
    )


def _on_the_official_site(address: str) -> str:
    of_an_act = re.match(r"/act/(\d+)", address)
    return official_url(int(of_an_act[1])) if of_an_act else address
