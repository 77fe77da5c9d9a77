"""A stored file: the PDF itself, and the text that was read from each of its pages."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from bdlaw import ActFile, Corpus
from bdlaw.model.paths import act_path
from bdlaw.text.message import say
from bdlaw.web.pages import Pages
from bdlaw.web.reader.open_act import act_id_in


class FilePages:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def _file(self, request: Request) -> ActFile:
        act_id, name = act_id_in(self._corpus, request), request.path_params["name"]
        for file in self._corpus.files(act_id):
            if file.path == f"{act_path(act_id)}/file/{name}" and file.state != "not_pdf":
                return file
        raise HTTPException(404, say("No such PDF of act {id} is stored.", id=act_id))

    def pdf(self, request: Request) -> Response:
        file = self._file(request)
        path = self._corpus.folder / (file.file or "")
        if not path.is_file():
            raise HTTPException(
                404, say("The server has lost this file. The site has it: {url}", url=file.url)
            )
        return FileResponse(
            path,
            media_type="application/pdf",
            filename=path.name,
            content_disposition_type="inline",
        )

    def page(self, request: Request) -> Response:
        file = self._file(request)
        text = self._corpus.file(file.act_id, file.number)
        typed = request.query_params.get("page", "1")
        page = next((page for page in text.pages if str(page.page) == typed), None)
        if page is None:
            raise HTTPException(
                404, say("There is no text of that page. The file: {state}.", state=file.describe())
            )
        tables = [
            table for table in text.tables if table.first_page <= page.page <= table.last_page
        ]
        return self._pages.render(
            request,
            "reader/file",
            title=self._corpus.reading(file.act_id).act.title,
            file=file,
            page=page,
            tables=tables,
            known=text.caveats_of(page),
        )
