"""The templates, and what they may call."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from bdlaw.model.effect import NO_PROOF, by_provision
from bdlaw.model.text import counted, is_bengali
from bdlaw.model.urls import official_url
from bdlaw.query.word_diff import abridged
from bdlaw.render import html
from bdlaw.render.paths import act_path, section_path


def language_of(text: str | None) -> str:
    return "bn" if is_bengali(text or "") else "en"


class Pages:
    def __init__(self, read_only: bool) -> None:
        self._templates = Environment(
            loader=PackageLoader("bdlaw.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters |= {"lang": language_of, "label": html.label, "abridged": abridged}
        self._templates.globals |= {
            "read_only": read_only,
            "act_path": act_path,
            "section_path": section_path,
            "official_url": official_url,
            "counted": counted,
            "by_provision": by_provision,
            "no_proof": NO_PROOF,
        }

    def render(self, name: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
        return HTMLResponse(
            self._templates.get_template(f"{name}.html").render(values), status_code
        )
