"""The reader's pages as parsed HTML, for tests that need a store of their own and no browser."""

import lxml.html
from starlette.testclient import TestClient

from bdlaw.web.app import make_app
from bdlaw.web.hosting.settings import Hosting
from tests.support.panel import TOKEN


class Visitor:
    def __init__(self, store, **hosting):
        app = make_app(store, "http://127.0.0.1:9", TOKEN, Hosting(**hosting))
        self.client = TestClient(app, "http://127.0.0.1")

    def open(self, path, status=200):
        response = self.client.get(path)
        assert response.status_code == status, path
        return lxml.html.fromstring(response.text.replace("\x02", ""))

    def lands_on(self, path):
        return self.client.get(path, follow_redirects=False).headers.get("location")


def words(page, xpath="//main"):
    """The text of each element that is found, with single spaces."""
    return [" ".join(element.text_content().split()) for element in page.xpath(xpath)]


def said(page, xpath="//main"):
    return " ".join(words(page, xpath))
