"""An entry of a list of changes. docs/sync.md describes each field."""

from itertools import groupby
from typing import Literal

from pydantic import BaseModel

from bdlaw.model.naming import law_name
from bdlaw.model.paths import act_path, comparison_path
from bdlaw.query.changes.causes import Cause
from bdlaw.text.message import Message, capitalised, joined, say, say_count, sentence, verbatim

ChangeKind = Literal[
    "repealed",
    "repealed_in_part",
    "lapsed",
    "presumed_lapsed",
    "revived",
    "amended",
    "reverted",
    "recredited",
    "edited",
    "unlisted",
    "file_replaced",
    "new",
    "enacted",
    "added",
]
Happening = Literal["added", "removed", "changed", "moved"]
HAPPENINGS: dict[str, Message] = {
    "added": say("added"),
    "removed": say("removed"),
    "changed": say("changed"),
    "moved": say("moved"),
    "replaced": say("replaced"),
}
_LABELS: dict[ChangeKind, Message] = {
    "repealed": say("Repealed"),
    "repealed_in_part": say("Repealed in part"),
    "lapsed": say("Lapsed"),
    "presumed_lapsed": say("Presumed lapsed"),
    "revived": say("No longer repealed"),
    "amended": say("Amended"),
    "reverted": say("Put back, as an amending ordinance has lapsed"),
    "recredited": say("Now credits the Act that re-enacts an ordinance"),
    "edited": say("Edited with no note"),
    "unlisted": say("Gone from the site's index, and kept"),
    "file_replaced": say("File replaced"),
    "new": say("New"),
    "enacted": say("Made"),
    "added": say("Added to the corpus"),
}
ARRIVALS: tuple[ChangeKind, ...] = ("new", "enacted", "added")


class ChangedSection(BaseModel):
    key: str
    number: str | None
    change: Happening
    cause: Cause | None = None  # None in a new act, or if it moved


class ChangedFile(BaseModel):
    change: Literal["added", "removed", "replaced"]  # the last is another file at the same URL
    url: str
    sha256: str | None = None  # these two only for a replaced one
    earlier_sha256: str | None = None


class ActChange(BaseModel):
    """A change in the law; or a new version of an act's page or file, or its leaving the index."""

    act_id: int
    title: str
    kind: ChangeKind
    of: Literal["law", "page"]
    date: str  # on which the law changed, or only its year; for a page, the day of `seen_at`
    seen_at: str  # when a capture first told of it
    version: int  # of the act's page, by then
    by_act_id: int | None = None
    by_law: Message | None = None
    outstanding: bool = False  # whether the act's page lacks it, or some of it
    provisional: bool = False  # whether it rests on an ordinance with no known fate
    sections: list[ChangedSection]
    files: list[ChangedFile] = []
    url: str

    @property
    def label(self) -> Message:
        return _LABELS[self.kind]

    @property
    def by_name(self) -> Message | None:
        return self.by_law and law_name(self.by_law, self.by_act_id)

    @property
    def is_arrival(self) -> bool:
        return self.kind in ARRIVALS

    @property
    def comparison_path(self) -> str | None:
        """Of the page of `bdlaw serve` that shows the words before and after, if there is one."""
        if self.of == "law":
            if not (self.by_law and self.sections):
                return None
            return comparison_path(self.act_id, self.by_act_id, self.by_law)
        if self.kind in (*ARRIVALS, "unlisted", "file_replaced"):
            return None
        return f"{act_path(self.act_id)}/changes?old={self.version - 1}&new={self.version}"

    def details(self) -> Message:
        """`Added 46A, 46B. Changed 54.`"""
        if self.is_arrival:
            count = len(self.sections)
            return sentence(say_count("{count:,} section", "{count:,} sections", count))
        told = [say("By {law}.", law=self.by_name)] if self.by_name else []
        for change, sections in groupby(self.sections, lambda section: section.change):
            numbers = joined((section.number or section.key for section in sections), ", ")
            what = capitalised(HAPPENINGS[change])
            told.append(say("{happened} {sections}.", happened=what, sections=numbers))
        for file in self.files:
            what = capitalised(HAPPENINGS[file.change])
            told.append(say("{happened} file {url}", happened=what, url=verbatim(file.url)))
        return joined([*told, *self.doubts()])

    def doubts(self) -> list[Message]:
        unshown = [say("The site's page does not show it.")] if self.outstanding else []
        return [*unshown, say("It rests on an ordinance.")] if self.provisional else unshown

    def describe(self) -> str:
        """`2026-02-20  Amended: act 75, The Code ... Added 46A, 46B. Changed 54.`"""
        head = f"{self.date:<10}  {self.label}: act {self.act_id}, {self.title.rstrip('.')}."
        seen = "Seen on the site's page." if self.of == "page" and not self.is_arrival else ""
        return joined([head, self.details(), seen])
