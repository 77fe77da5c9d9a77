"""The templates, and what they may call. A message is printed in the page's language."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from bdlaw.model.answers import caveats
from bdlaw.model.answers.effect import NO_PROOF, by_provision, with_repeats
from bdlaw.model.answers.life import ENDED, STANDING_WORDS
from bdlaw.model.naming import KINDS, TERMS, law_name
from bdlaw.model.outline import way_anchor, way_label
from bdlaw.model.paths import act_path, comparison_path, section_path
from bdlaw.model.urls import official_url
from bdlaw.query.changes.answers import HAPPENINGS
from bdlaw.query.check.answers import STATUS_WORDS
from bdlaw.render.html import PRIVATE_USE, HtmlWriter
from bdlaw.text import message
from bdlaw.text.display import counted
from bdlaw.text.message import Message
from bdlaw.text.word_diff import Edit, abridged
from bdlaw.web.hosting.settings import Hosting
from bdlaw.web.language.choice import LANGUAGES, Choice
from bdlaw.web.language.translator import Translator, language_of

_TAG_OR_FORM_TEXT = re.compile(r"(<textarea.*?</textarea>|<[^>]*>)", re.DOTALL)
_EDIT_TAGS = {"removed": Markup("<del>{}</del>"), "added": Markup("<ins>{}</ins>")}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OF_ANOTHER_PAGE = ("q", "on", "by", "old", "new", "page")  # other parameters only filter one
_GLOBALS = {
    "AND": message.AND,
    "act_path": act_path,
    "by_provision": by_provision,
    "caveat_words": caveats,
    "citation_statuses": STATUS_WORDS,
    "comparison_path": comparison_path,
    "counted": counted,
    "ended": ENDED,
    "joined": message.joined,
    "kinds": KINDS,
    "languages": LANGUAGES,
    "law_name": law_name,
    "linked": message.linked,
    "no_proof": NO_PROOF,
    "official_url": official_url,
    "say": message.say,
    "say_count": message.say_count,
    "section_path": section_path,
    "standing_words": STANDING_WORDS,
    "terms": TERMS,
    "verbatim": message.verbatim,
    "way_anchor": way_anchor,
    "way_label": way_label,
    "with_repeats": with_repeats,
}


def marked_edits(edits: list[Edit]) -> Markup:
    """Old words struck out and new ones underlined, with a space wherever two would touch."""
    pieces: list[str] = []
    previous = Edit("same", " ")
    for edit in edits:
        words = edit.text.rstrip()
        if not words:
            continue
        is_replacement = "same" not in (previous.op, edit.op)
        starts_a_word = words[0].isalnum() and previous.text[-1] not in "([“‘/-"
        if not previous.text[-1].isspace() and (is_replacement or starts_a_word):
            pieces.append(" ")
        pieces.append(words if edit.op == "same" else _EDIT_TAGS[edit.op].format(words))
        pieces.append(edit.text[len(words) :])
        previous = edit
    return Markup().join(pieces).strip()


def _with_unknown_signs_marked(html: HtmlWriter, page: str) -> Markup:
    """Marks the private-use characters of finished HTML, outside its tags and its text boxes."""
    if not PRIVATE_USE.search(page):
        return Markup(page)
    pieces = _TAG_OR_FORM_TEXT.split(page)
    for place in range(0, len(pieces), 2):  # the text between the tags
        pieces[place] = PRIVATE_USE.sub(lambda sign: html.escape(sign[0]), pieces[place])
    return Markup("".join(pieces))


def templates(language: str, address_of: Callable[[str], str] = str) -> Environment:
    """`address_of` gives the address of a link in a message."""
    translator = Translator(language, address_of)
    environment = Environment(
        loader=PackageLoader("bdlaw.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: translator.html(value) if isinstance(value, Message) else value,
    )
    environment.filters |= {
        "abridged": abridged,
        "capitalised": message.capitalised,
        "happening": HAPPENINGS.get,
        "lang": language_of,
        "local": translator.html,  # for a number or a day
        "marked_edits": marked_edits,
        "sentence": message.sentence,
        "text": translator.text,
        "with_unknown_signs_marked": partial(
            _with_unknown_signs_marked, HtmlWriter(translator.text)
        ),
    }
    environment.globals |= _GLOBALS | {"ui": language}
    return environment


@dataclass(frozen=True)
class Here:
    """The address of the page that is being made. Templates know it as `here`."""

    origin: str
    choice: Choice
    parameters: list[tuple[str, str]]

    def in_language(self, language: str) -> str:
        return f"/{language}{_address(self.choice.path, self.parameters)}"

    def canonical(self, language: str, path: str | None = None) -> str:
        """English has no prefix, since that is what a robot, which names no language, is given."""
        kept = [(name, value) for name, value in self.parameters if name in _OF_ANOTHER_PAGE]
        prefix = "" if language == "en" else f"/{language}"
        return self.origin + prefix + _address(path or self.choice.path, kept)


def _address(path: str, parameters: list[tuple[str, str]]) -> str:
    return f"{quote(path)}?{urlencode(parameters)}".removesuffix("?")


class Pages:
    def __init__(self, hosting: Hosting, read_only: bool) -> None:
        self.hosting = hosting
        self._templates = {language: templates(language) for language in LANGUAGES}
        for environment in self._templates.values():
            environment.globals |= {"read_only": read_only, "is_public": hosting.is_public}

    def render(
        self, request: Request, name: str, status_code: int = 200, /, **values: object
    ) -> HTMLResponse:
        choice = Choice.of(request)
        page = choice.kept_in_links(self._filled(request, f"{name}.html", values))
        return HTMLResponse(page, status_code, _language_headers(choice))

    def problem(self, request: Request, status_code: int, words: Message) -> HTMLResponse:
        return self.render(request, "problem", status_code, message=words)

    def xml(
        self, request: Request, name: str, media_type: str = "application/xml", /, **values: object
    ) -> Response:
        document = _NOT_IN_XML.sub("\ufffd", self._filled(request, f"{name}.xml", values))
        return Response(document, 200, _language_headers(Choice.of(request)), media_type)

    def of_panel(self, name: str, status_code: int, /, **values: object) -> HTMLResponse:
        """The operator's pages are in English, as the commands are."""
        template = self._templates["en"].get_template(f"panel/{name}.html")
        return HTMLResponse(template.render(values, here=None), status_code)

    def _filled(self, request: Request, name: str, values: dict[str, object]) -> str:
        choice = Choice.of(request)
        here = Here(self.hosting.origin(request), choice, request.query_params.multi_items())
        return self._templates[choice.language].get_template(name).render(values, here=here)


def _language_headers(choice: Choice) -> dict[str, str]:
    varies = {} if choice.prefix else {"Vary": "Accept-Language"}
    return {"Content-Language": choice.language, **varies}
