"""A store that has every kind of page, and an address of each kind."""

from bdlaw import Corpus
from bdlaw.demo.site import first_edition, second_edition
from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.model.urls import OFFICIAL_ORIGIN
from tests.support import pdfs
from tests.support.acts import HEAD, bring_in
from tests.support.constitution import CONSTITUTIONS

WITH_AN_UNKNOWN_SIGN = HEAD + "row: Tides\n1. A tide \uf0b7 comes in at noon, or else at night.\n"
_OF_AN_ACT = (
    "",
    "/text",
    "/text?on=1950-01-01",
    "/part/ii",
    "/history",
    "/changes",
    "/effects",
    "/compare?by=9008",
    "/section/4",
    "/section/4/history?on=2020-01-01",
    "/section/6",
    "/section/99",
)
PATHS = (
    *("/", "/acts", "/acts?year=soon", "/changes", "/changes?act=9001", "/outstanding", "/check"),
    *("/search?q=lantern", "/search?q=garden&exact=1", "/search?q=Floating Gardens Act 99"),
    *("/search?q=Schedule of the Floating Gardens Act", "/search?q=is it bailable"),
    *("/act/9002", "/act/9003", "/act/9003/text", "/act/9003/section/3", "/act/9003/section/3ka"),
    *("/act/9010", "/act/9008/effects", "/act/22/section/2ka", "/act/77", "/nowhere"),
    *(f"/act/9001{rest}" for rest in _OF_AN_ACT),
    "/api/v1/docs",
)


def fill(store):
    """Gives the address of the English text's page."""
    bring_in(store, first_edition() | {1: WITH_AN_UNKNOWN_SIGN} | CONSTITUTIONS, "2025-06-01")
    bring_in(store, second_edition(), "2025-12-01")
    keep_file(store, 9003, OFFICIAL_ORIGIN + pdfs.TRANSLATION_PATH, pdfs.translation())
    read_pdfs(store, ReadOptions())
    return Corpus(store).files(9003)[0].path
