"""An act as the Worker's nodes.

They are made from the act's own pages alone. The Worker keeps a node's first write, so the order of
crawling must not show in it.
"""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from bdlaw.model.act import Act, Division, Label, Section
from bdlaw.model.passage import Reference
from bdlaw.model.paths import act_path, section_path
from bdlaw.model.urls import OFFICIAL_ORIGIN, PageKind, official_url
from bdlaw.render import markdown

Node = dict[str, Any]

READER_PREFIX = "/statutes/bdlaw"
_LEVELS = {"root": -1, "act": 0, "preamble": 1, "part": 1, "chapter": 2, "section": 3}
_NAME_LIMIT = 2000  # the Worker refuses a row of 2 MB


def _meta(
    version: str, parent: str | None, step: str, level: str, path: str, **fields: object
) -> dict[str, Any]:
    return {
        "id": f"{parent or 'bdlaw/' + version.removeprefix('bdlaw-')}/{step}",
        "source_version_id": version,
        "parent_id": parent,
        "level_name": level,
        "level_index": _LEVELS[level],
        "path": path,
        **{k: v[:_NAME_LIMIT] if isinstance(v, str) else v for k, v in fields.items()},
    }


def root_meta(version: str, accessed_at: str) -> dict[str, Any]:
    return _meta(
        version,
        parent=None,
        step="root",
        level="root",
        path="/",
        sort_order=0,
        name="Laws of Bangladesh",
        readable_id="BD",
        heading_citation="Laws of Bangladesh",
        source_url=OFFICIAL_ORIGIN,
        accessed_at=accessed_at,
    )


def _content(*blocks: tuple[str, str | None, str]) -> dict[str, Any]:
    """Each block is its type, its label and its text. Only the body is kept when it is empty."""
    kept = []
    for kind, label, text in blocks:
        if text or kind == "body":
            labelled = {"label": label} if label else {}
            kept.append({"type": kind, **labelled, "content": text})
    return {"blocks": kept}


class ActNodes:
    """Iterate for the nodes of one unit, parents first."""

    def __init__(self, act: Act, version: str, linkable: Collection[int], accessed_at: str) -> None:
        """`act` must be unresolved. `linkable` are the acts that have a path in this version."""
        self._act, self._version, self._linkable = act, version, linkable
        self._accessed_at = accessed_at
        self._notes = act.notes_by_number()
        self._order = count()
        masthead = [act.title, *(line.text for line in (act.number_line, act.date_raw) if line)]
        self._credit = markdown.escape(" ".join(words for words in masthead if words))

    def __iter__(self) -> Iterator[Node]:
        act, path = self._act, act_path(self._act.act_id)
        root = root_meta(self._version, "")["id"]
        cited = act.number_line.text.strip("() ") if act.number_line else None
        top = self._node(
            parent=root,
            step=f"act-{act.act_id}",
            level="act",
            path=path,
            name=act.title,
            readable_id=str(act.act_id),
            citation=cited,
        )
        top["meta"]["sort_order"] = act.act_id
        yield top
        ids: dict[str | None, str] = {None: top["meta"]["id"]}
        if front := self._front_matter():
            yield self._node(
                parent=ids[None],
                step="preamble",
                level="preamble",
                path=f"{path}/preamble",
                name="Preamble and notes",
                readable_id="",
                citation=None,
                content=front,
            )
        opening = act.divisions_by_section()
        for section in act.sections:
            opened = opening.get(section.key, [])
            for division in opened:
                ids[division.key] = ids[division.parent]
                if division.level != "cross_heading":
                    node = self._division(division, ids[division.parent])
                    yield node
                    ids[division.key] = node["meta"]["id"]
            yield self._section(section, ids[section.division], opened)

    def _node(
        self,
        *,
        parent: str,
        step: str,
        level: str,
        path: str,
        name: str | None,
        readable_id: str,
        citation: str | None,
        content: dict[str, Any] | None = None,
    ) -> Node:
        meta = _meta(
            self._version,
            parent,
            step,
            level,
            path,
            sort_order=next(self._order),
            name=name or "",
            readable_id=readable_id,
            heading_citation=citation or self._act.title,
            source_url=official_url(self._act.act_id),
            accessed_at=self._accessed_at,
        )
        return {"meta": meta, "content": content}

    def _href(self, reference: Reference) -> str | None:
        if reference.via == "link" and reference.act_id:
            if reference.act_id in self._linkable or reference.act_id == self._act.act_id:
                return READER_PREFIX + act_path(reference.act_id)
            return official_url(reference.act_id, PageKind.CONTENTS)
        if reference.act_id == self._act.act_id and reference.section:
            return READER_PREFIX + section_path(reference.act_id, reference.section)
        return None

    def _division(self, division: Division, parent: str) -> Node:
        designator = division.key.rpartition("/")[2]
        number = division.number.text if division.number else ""
        return self._node(
            parent=parent,
            step=f"{division.level}-{designator}",
            level=division.level,
            path=f"{act_path(self._act.act_id)}/{division.key}",
            name=division.name.text if division.name else None,
            readable_id=designator.upper() if number.isascii() else designator,
            citation=number or None,
        )

    def _front_matter(self) -> dict[str, Any] | None:
        act, href = self._act, self._href
        labels = [Label(text=act.title, anchors=act.title_anchors), act.number_line, act.date_raw]
        labels += [label for division in act.divisions for label in division.labels]
        marked = [f"Heading: {markdown.label(x)}" for x in labels if x and x.anchors]
        body = "\n\n".join(filter(None, (markdown.passage(p, href) for p in act.front_matter())))
        notes = "\n\n".join(
            filter(None, [*marked, markdown.notes(act.notes_outside_sections(), href)])
        )
        files = markdown.attachments(act.attachments)
        if not (body or notes or files):
            return None
        return _content(
            ("body", None, body),
            ("source_credit", "Source Credit", f"From {self._credit}"),
            ("note", "Notes", notes),
            ("see_also", "Schedules and authentic texts", files),
        )

    def _section(self, section: Section, parent: str, opened: list[Division]) -> Node:
        act, href = self._act, self._href
        notes = [self._notes[n] for n in section.note_numbers() if n in self._notes]
        remarks = [
            f"Under the heading: {markdown.escape(d.heading)}"
            for d in opened
            if d.level == "cross_heading"
        ]
        remarks += [f"Side heading: {side}" for side in markdown.side_headings(section)]
        if act.repeal_notice:
            remarks.append(markdown.passage(act.repeal_notice, href))
        remarks.append(markdown.notes((note for note in notes if not note.amendment), href))
        content = _content(
            ("body", None, markdown.passage(section, href)),
            ("source_credit", "Source Credit", f"From {self._credit}"),
            ("amendments", "Amendments", markdown.notes((n for n in notes if n.amendment), href)),
            ("note", "Notes", "\n\n".join(filter(None, remarks))),
        )
        content["metadata"] = {
            "cross_references": [
                {"section": r.section, "offset": r.offset, "length": r.length, "link": link}
                for r in section.references
                if (link := href(r))
            ]
        }
        return self._node(
            parent=parent,
            step=f"section-{section.key}",
            level="section",
            path=section_path(act.act_id, section.key),
            name=section.heading,
            readable_id=section.number or section.key,
            citation=act.cite(section),
            content=content,
        )
