"""The formats that are a file for each act."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from bdlaw.exports.view import ExportView
from bdlaw.model.passage import Reference
from bdlaw.model.urls import PageKind, official_url
from bdlaw.render import markdown
from bdlaw.render.akn import AknDocument, section_eid, work_uri


def markdown_files(view: ExportView) -> Iterator[tuple[str, bytes]]:
    """Links come from the act's own pages, so other acts change a file only by their effects."""
    for reading in view.readings():
        act_id = reading.act.act_id
        if own := view.unresolved(act_id):
            href, english = partial(_markdown_link, act_id), view.english(reading)
            document = markdown.document(
                own.act, href, reading, english, view.counterparts(reading)
            )
            yield f"act-{act_id}.md", document.encode()


def _markdown_link(own_act_id: int, reference: Reference) -> str | None:
    if reference.via == "link" and reference.act_id:
        return official_url(reference.act_id, PageKind.CONTENTS)
    if reference.act_id == own_act_id and reference.section:
        return f"#{reference.section}"
    return None


def akn_files(view: ExportView) -> Iterator[tuple[str, bytes]]:
    acts = view.all_acts
    uses = Counter(work_uri(act) for act in acts.values())

    def target_uri(act_id: int, key: str | None) -> str:
        if (act := acts.get(act_id)) is None:
            return official_url(act_id, PageKind.CONTENTS)
        work = work_uri(act, number_is_shared=uses[work_uri(act)] > 1)
        return f"{work}/~{section_eid(act.kind, key)}" if key else work

    for reading in view.readings():
        document = AknDocument(reading, target_uri)
        yield f"act-{reading.act.act_id}.xml", document.xml()


FILE_FOR_EACH_ACT = {"markdown": markdown_files, "akn": akn_files}
