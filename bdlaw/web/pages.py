"""The templates, and what they may call."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from bdlaw.model.effect import NO_PROOF, by_provision
from bdlaw.model.outline import way_anchor, way_label
from bdlaw.model.section_warnings import section_warnings
from bdlaw.model.text import counted
from bdlaw.model.urls import official_url
from bdlaw.query.word_diff import abridged
from bdlaw.render import html
from bdlaw.render.paths import act_path, section_path
from bdlaw.web import as_html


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
            "lang": as_html.language_of,
            "linked_message": as_html.linked_message,
            "marked_edits": as_html.marked_edits,
            "with_unknown_signs_marked": as_html.with_unknown_signs_marked,
        }
        self._templates.globals |= {
            "act_path": act_path,
            "by_provision": by_provision,
            "counted": counted,
            "no_proof": NO_PROOF,
            "official_url": official_url,
            "read_only": read_only,
            "section_path": section_path,
            "section_warnings": section_warnings,
            "way_anchor": way_anchor,
            "way_label": way_label,
        }

    def render(self, name: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
        page = self._templates.get_template(f"{name}.html").render(values)
        return HTMLResponse(page, status_code)
