"""robots.txt and the sitemap."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from bdlaw import Corpus
from bdlaw.model.paths import section_path
from bdlaw.web.pages import Pages

# A sitemap may have 50,000 addresses, and each section has two.
_IDS_IN_A_SITEMAP = 100
_NOT_FOR_ROBOTS = ("/crawl", "/api/", "/*search", "/*/compare", "/*?")
_FRONT_PAGES = ("/", "/acts", "/changes", "/outstanding")


class SearchEngines:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def routes(self) -> list[Route]:
        return [
            Route("/robots.txt", self._robots),
            Route("/sitemap.xml", self._index),
            Route("/sitemap-{number}.xml", self._sitemap),
        ]

    def _robots(self, request: Request) -> Response:
        lines = ["User-agent: *", *(f"Disallow: {path}" for path in _NOT_FOR_ROBOTS)]
        lines.append(f"Sitemap: {self._pages.hosting.origin(request)}/sitemap.xml")
        return PlainTextResponse("\n".join(lines) + "\n")

    def _acts_by_sitemap(self) -> dict[str, list[int]]:
        acts: dict[str, list[int]] = {"0": []}
        for act_id in self._corpus.act_ids():
            acts.setdefault(str(act_id // _IDS_IN_A_SITEMAP), []).append(act_id)
        return acts

    def _index(self, request: Request) -> Response:
        paths = [f"/sitemap-{number}.xml" for number in self._acts_by_sitemap()]
        return self._pages.xml(request, "sitemap", root="sitemapindex", item="sitemap", paths=paths)

    def _sitemap(self, request: Request) -> Response:
        number = request.path_params["number"]
        paths = list(_FRONT_PAGES if number == "0" else ())
        with self._corpus.snapshot():
            if (act_ids := self._acts_by_sitemap().get(number)) is None:
                raise HTTPException(404)
            for act_id in act_ids:
                keys = (None, *self._corpus.section_keys(act_id))
                paths += [section_path(act_id, key) for key in keys]
        paths += [f"/bn{path}" for path in paths]
        return self._pages.xml(request, "sitemap", root="urlset", item="url", paths=paths)
