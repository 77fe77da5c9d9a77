"""The templates, and what they may call to show plain text as HTML."""

import re
from collections.abc import Collection

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from bdlaw.model.answers.effect import NO_PROOF, by_provision
from bdlaw.model.answers.life import ENDED
from bdlaw.model.outline import way_anchor, way_label
from bdlaw.model.paths import act_path, section_path
from bdlaw.model.urls import OFFICIAL_ORIGIN, official_url
from bdlaw.render import html
from bdlaw.text.display import counted
from bdlaw.text.folding import is_bengali
from bdlaw.text.word_diff import Edit, abridged

# A message lists acts on indented lines, each with its id if the corpus has the act.
_LISTED_ACT = re.compile(r" *(?P<act_id>\d{1,6})  (?P<title>.+)")
_COMMAND_OR_ACT = re.compile(
    rf"""
    `(?P<command>[^`]+)`
    | (?<=\()act\ (?P<act_id>\d{{1,6}})(?=[,)])   # The Penal Code, 1860 (act 11)
    | (?P<official>{re.escape(OFFICIAL_ORIGIN)}/act-(?:details-)?\d+\.html)
    """,
    re.VERBOSE,
)
# Advice for a terminal. A page has a link to the act instead.
_HOW_TO_LIST_CONTENTS = re.compile(r" `[^`]+` lists its contents\.")
_ADVICE_WITH_A_COMMAND = re.compile(r"\s`[^`]+` [^.`]+\.")
_TAG_OR_FORM_TEXT = re.compile(r"(<textarea.*?</textarea>|<[^>]*>)", re.DOTALL)
_EDIT_TAGS = {"removed": Markup("<del>{}</del>"), "added": Markup("<ins>{}</ins>")}


def language_of(text: str | None) -> str:
    return "bn" if is_bengali(text or "") else "en"


def linked_message(message: str, listed_below: Collection[int] = ()) -> Markup:
    """The acts that a message names become links. Those that the page lists anyway are left out."""
    message = _HOW_TO_LIST_CONTENTS.sub("", message).replace("Use an id:", "Choose one:")
    lines = []
    for line in message.splitlines():
        act = _LISTED_ACT.fullmatch(line)
        if act is None:
            lines.append(_linked_line(line.strip()))
        elif int(act["act_id"]) not in listed_below:
            lines.append(_act_link(act["act_id"], act["title"]))
    return Markup("<br>").join(lines)


def without_commands(message: str) -> str:
    return _ADVICE_WITH_A_COMMAND.sub("", message).replace("Use an id:", "Choose one:")


def _linked_line(line: str) -> Markup:
    linked, end = Markup(), 0
    for found in _COMMAND_OR_ACT.finditer(line):
        linked += line[end : found.start()]
        if found["command"]:
            linked += Markup("<code>{}</code>").format(found["command"])
        elif found["official"]:
            linked += Markup('<a class="plain" href="{0}">{0}</a>').format(found["official"])
        else:
            linked += _act_link(found["act_id"], found[0])
        end = found.end()
    return linked + line[end:]


def _act_link(act_id: str, words: str) -> Markup:
    link = Markup('<a href="{}" lang="{}">{}</a>')
    return link.format(act_path(int(act_id)), language_of(words), words)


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


def with_unknown_signs_marked(page: str) -> Markup:
    """Marks the private-use characters of finished HTML, outside its tags and its text boxes."""
    if not html.PRIVATE_USE.search(page):
        return Markup(page)
    pieces = _TAG_OR_FORM_TEXT.split(page)
    for place in range(0, len(pieces), 2):  # the text between the tags
        pieces[place] = html.PRIVATE_USE.sub(lambda sign: html.escape(sign[0]), pieces[place])
    return Markup("".join(pieces))


class Pages:
    def __init__(self, read_only: bool) -> None:
        self._templates = Environment(
            loader=PackageLoader("bdlaw.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters |= {
            "abridged": abridged,
            "label": html.label,
            "lang": language_of,
            "linked_message": linked_message,
            "marked_edits": marked_edits,
            "without_commands": without_commands,
            "with_unknown_signs_marked": with_unknown_signs_marked,
        }
        self._templates.globals |= {
            "act_path": act_path,
            "by_provision": by_provision,
            "counted": counted,
            "no_proof": NO_PROOF,
            "ended": ENDED,
            "official_url": official_url,
            "read_only": read_only,
            "section_path": section_path,
            "way_anchor": way_anchor,
            "way_label": way_label,
        }

    def render(self, name: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
        return HTMLResponse(self.text(name, **values), status_code)

    def text(self, name: str, /, **values: object) -> str:
        return self._templates.get_template(f"{name}.html").render(values)
