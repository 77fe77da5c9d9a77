"""A download handler that answers from the cassette. Betamax cannot see Scrapy's own."""

import requests
from betamax import Betamax
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.http import Response

from tests.support.acts import FIXTURES


class CassetteHandler(BaseDownloadHandler):
    async def download_request(self, request):
        session = requests.Session()
        recorder = Betamax(session, cassette_library_dir=FIXTURES / "cassettes")
        with recorder.use_cassette("sample-site", record="none", match_requests_on=["path"]):
            played = session.get(request.url, allow_redirects=False)
        return Response(request.url, played.status_code, dict(played.headers), played.content)
