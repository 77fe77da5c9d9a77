"""The pages for reading the law. They read only through `Corpus`."""

from starlette.routing import Route

from bdlaw.api import Corpus
from bdlaw.web.pages import Pages
from bdlaw.web.reader.acts import Reader
from bdlaw.web.reader.changes import Changes
from bdlaw.web.reader.files import FilePages


def reader_routes(corpus: Corpus, pages: Pages) -> list[Route]:
    return [
        *Changes(corpus, pages).routes(),
        *FilePages(corpus, pages).routes(),
        *Reader(corpus, pages).routes(),  # last, since it takes any path under an act
    ]
