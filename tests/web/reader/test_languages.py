import ast
import re
import string

import lxml.html
import pytest
from babel.messages.extract import extract_from_dir

from bdlaw.store.folder import Store
from bdlaw.text.message import joined, linked, say, say_count, verbatim
from bdlaw.web.language.translator import Translator, catalogue
from tests.support.acts import ROOT
from tests.web.reader.browsing import Visitor, said
from tests.web.reader.every_page import PATHS, fill

KEYWORDS = {"say": None, "say_count": (1, 2), "storable": None}
BRIEF = """Section 99 of the Floating Gardens Act, s. 302 IPC and section 1 of act 9002.
Section 6 of the Floating Gardens Act says "whoever casts off a boat in a channel shall be fined".
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("languages") / "data")
    file_page = fill(store)
    return Visitor(store), (*PATHS, file_page)


def templates_in_python():
    for file in ROOT.glob("bdlaw/**/*.py"):
        source = file.read_text("utf-8")
        if "bdlaw.text.message" in source or file.name == "message.py":
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS:
                    yield ast.literal_eval(node.args[0])


def templates_in_pages():
    found = extract_from_dir(
        ROOT / "bdlaw/web/templates", [("**", "jinja2")], {"**": {"silent": "false"}}, KEYWORDS
    )
    return (message if isinstance(message, str) else message[0] for _, _, message, *_ in found)


def fields(template):
    return {(name, form) for _, name, form, _ in string.Formatter().parse(template) if name}


def test_every_string_has_a_translation_with_its_values_and_none_is_left_over():
    """If this fails, run `make messages` and fill in the empty entries."""
    translated = {}
    for entry in catalogue("bn"):
        if entry.id and not entry.fuzzy:
            forms = (
                (entry.id[0], entry.string) if entry.pluralizable else (entry.id, [entry.string])
            )
            translated[forms[0]] = forms[1]
    assert translated.keys() == {*templates_in_python(), *templates_in_pages()}
    for english, forms in translated.items():
        assert all(form and fields(form) == fields(english) for form in forms), english


def own_words(page):
    """The words that the page says are in its own language, as a screen reader would take them."""
    for element in page.xpath("//body//*[ancestor-or-self::*[@lang][1]/@lang = 'bn']"):
        is_a_law = element.xpath(
            "ancestor-or-self::*[@class = 'law' or @class = 'snippet' or self::blockquote]"
        )
        if not is_a_law:
            yield from element.xpath("text()")
    yield from page.xpath("//@aria-label[not(ancestor::*[@class = 'api'])] | //@placeholder")


def pages_of(site, prefix):
    visitor, paths = site
    for path in paths:
        is_docs = path.startswith("/api")
        answer = visitor.client.get(
            path if is_docs else prefix + path, headers={"Accept-Language": prefix[1:]}
        )
        assert answer.status_code < 500, path
        yield path, lxml.html.fromstring(answer.text)
    checked = visitor.client.post(f"{prefix}/check", data={"text": BRIEF})
    yield "/check", lxml.html.fromstring(checked.text)


def test_no_bengali_page_has_an_english_word_or_date_of_its_own(site):
    for path, page in pages_of(site, "/bn"):
        assert page.get("lang") == "bn"
        own = " | ".join(own_words(page)).replace("bdlaw", "")
        assert not re.findall(r"[A-Za-z]{3,}|[0-9]{4}-[0-9][0-9]", own), path


def test_a_caveat_is_not_passed_off_as_a_quotation(site):
    """English that is marked as such would get past the test above."""
    for path, page in pages_of(site, "/bn"):
        for told in page.xpath(
            "//*[@data-caveat]/p | //*[@role='alert'] | //*[contains(@class, 'finding')]"
        ):
            assert re.search("[অ-হ]", "".join(told.xpath("text() | strong/text() | a/text()"))), (
                path
            )


def test_no_page_gives_a_command_or_a_path_of_the_server(site):
    for path, page in pages_of(site, "/en"):
        if path != "/api/v1/docs":
            assert not re.search(r"`|scrapy|bdlaw (show|files|crawl)|attachments/", said(page)), (
                path
            )


def test_every_link_and_form_keeps_the_language_of_its_address(site):
    for path, page in pages_of(site, "/bn"):
        addresses = page.xpath("//a[not(@hreflang)]/@href | //form/@action")
        loose = [each for each in addresses if re.match("/(?!bn/|api/|crawl)", each)]
        assert not loose or path == "/api/v1/docs", path
    visitor, _ = site
    assert visitor.lands_on("/bn/search?q=Floating Gardens Act 6") == "/bn/act/9001/section/6"
    assert visitor.lands_on("/bn/act/9001/section/4(1)") == "/bn/act/9001/section/4#clause-1"
    assert visitor.lands_on("/bn/act/9001/part/ii/") == "/bn/act/9001/part/ii"
    assert "http://127.0.0.1/bn/act/9001/compare" in visitor.client.get("/bn/changes.atom").text


@pytest.mark.parametrize(
    ("path", "accepted", "language"),
    [
        ("/acts", "bn-BD,bn;q=0.9,en;q=0.8", "bn"),
        ("/acts", "hi, BN;q=0.5", "bn"),
        ("/acts", "en-GB,bn;q=0.8", "en"),
        ("/acts", "fr", "en"),
        ("/acts", "", "en"),
        ("/en/acts", "bn", "en"),
        ("/bn/acts", "en", "bn"),
    ],
)
def test_the_address_decides_and_else_the_browser(site, path, accepted, language):
    answer = site[0].client.get(path, headers={"Accept-Language": accepted})
    assert lxml.html.fromstring(answer.text).get("lang") == language
    assert ("vary" in answer.headers) == (path == "/acts")


def test_numbers_and_days_are_bengali_and_quoted_words_stay_as_they_are():
    bengali = Translator("bn")
    assert bengali.text(say_count("{count:,} act", "{count:,} acts", 123456)) == "১,২৩,৪৫৬টি আইন"
    assert bengali.text(
        joined(["2025-07-16", "2025-13-40", "54(1)", "46A", verbatim("10,000")], "; ")
    ) == ("১৬ জুলাই ২০২৫; ২০২৫-১৩-৪০; ৫৪(১); 46A; 10,000")
    html = bengali.html(say("By {law}.", law=linked("A <b> {Act}", '/act/1"')))
    assert html == '<a href="/act/1&#34;" lang="en">A &lt;b&gt; {Act}</a> দ্বারা।'


def test_a_table_on_a_day_is_a_table_with_its_merged_cells(site):
    visitor, _ = site
    page = visitor.open("/act/9001/section/4/history?on=2024-01-01")
    captured = visitor.open("/act/9001/section/4")
    for spans in ("//article//td/@colspan", "//article//td/@rowspan"):
        assert page.xpath(spans) == captured.xpath(spans) != []
    assert "|" not in said(page, "//article")


def test_a_chapter_leads_to_its_neighbours(site):
    page = site[0].open("/act/9003/chapter/2")
    assert page.xpath("//a[@rel='prev']/@href") == ["/act/9003/chapter/1"]
    assert site[0].open("/act/9003/chapter/1").xpath("//a[@rel]/@href") == ["/act/9003/chapter/2"]
