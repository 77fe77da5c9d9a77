"""Markup that would cost a parser quadratic time or memory is refused before it is parsed."""

import pytest

from bdlaw.model.failures import Fault
from bdlaw.parsing.markup.guard import refuse_costly_markup
from bdlaw.parsing.markup.page import Page
from tests.support.acts import HEAD, text_page

MANY = 20_000


def numbered(markup, count=MANY):
    return "".join(markup.format(number) for number in range(count))


def page_with(body):
    return text_page(HEAD + "row: A\n1. BODY").replace("BODY", body)


COSTLY = {
    "links in svg": ("<svg>" + "<a>" * MANY + "</x>" * MANY, "nest"),
    "fewer links in svg": ("<svg>" + "<a>" * 5000 + "</x>" * 5000, "nest"),
    "inputs in math": ("<math>" + "<input>" * MANY + "</x>" * MANY, "nest"),
    "a style in svg": ("<svg><style>" + "<a>" * MANY + "</x>" * MANY, "nest"),
    "items that do not close each other": ("<li><dd>" * MANY, "nest"),
    "end tags in comments": ("<div><!-- </div> -->" * MANY, "nest"),
    "end tags in values": ('<div title="</div>">' * MANY, "nest"),
    "end tags that are ignored": ("<div><object></div></object>" * MANY, "nest"),
    "attributes": (f"<p {numbered('a{} ', 2 * MANY)}>", "a tag has more than 250 attributes"),
    "attributes that hold >": ("<p " + numbered('a{}=">" ') + ">", "250 attributes"),
    "attributes behind a comment": (f'<!-- <a b=" --><p {numbered("a{} ")}>">', "250 attributes"),
    "many crowded tags": (f"<br {numbered('a{} ', 200)}>" * 3000, "500,000 attributes"),
    "attributes that gather on the body": (numbered("<body a{}></body>"), "different names"),
    "names of tags": (numbered("<x{0}></x{0}>"), "different names"),
    "formatting left open in each paragraph": (numbered("<p><b id={}>x</p>", 3000), "steps"),
    "formatting left open once": ("<p>" + numbered('<b id="{}">', 300) + "<p>x" * 9000, "steps"),
    "a few tags left open": ("<p>" + numbered('<b id="{}">', 45) + "<p>x" * MANY, "steps"),
    "a long tag left open": (f'<p><b id="{"x" * 90_000}">' + "<p>x" * 2000, "steps"),
    "a long link left open": (f'<p><a href="{"x" * 90_000}">' + "<p>x" * 2000, "steps"),
    "a huge link": (f'<a href="{"x" * 200_000}">' + "<div>" * 99 + "</a>" * 99, "characters"),
    "end tags that close nothing": ("<span>" * 150 + "</x>" * 2 * MANY, "steps"),
    "options": ("<select>" + "<option>x" * MANY, "steps"),
    "text between cells": ("<table>" + "text<!---->" * 2 * MANY, "steps"),
    "tags": ("<br>" * 250_001, "250,000 tags"),
}
CARELESS = {
    "paragraphs": "<p>Text" * 2 * MANY,
    "bold paragraphs": "<p><b>Text</p>" * MANY,
    "items": "<ul>" + "<li><p>Text" * MANY + "</ul>",
    "cells": "<table>" + "<tr><td><font size=2>Text<td>Text" * 10_000 + "</table>",
    "links": "<a href=x>Text" * 2 * MANY,
    "links left open": numbered('<p><a href="{}">Text', 9000) + "<p>Text" * MANY,
    "a picture in the page": f'<img src="data:{"x" * 500_000}">',
    "spans": "<div><span>Text</div>" * MANY,
    "icons": '<svg><path d="M0 0"/><path></svg><br>' * 10_000,
    "an icon left open": "<svg><g>" + "<p>Text<br>" * MANY,
    "a script": "<script>" + "write('<div>');" * 2 * MANY + "</script>",
    "a list of every act": "<select>" + numbered("<option>{}</option>", 2000) + "</select>",
}


@pytest.mark.parametrize("kind", COSTLY)
def test_costly_markup_is_refused_with_the_limit_that_it_passes(kind):
    body, limit = COSTLY[kind]
    with pytest.raises(Fault, match=f"content_over_limit: .*{limit}"):
        refuse_costly_markup(page_with(body))


@pytest.mark.parametrize("kind", CARELESS)
def test_a_long_page_that_is_only_careless_is_read(kind):
    assert Page.read(page_with(CARELESS[kind]).encode()).container()
