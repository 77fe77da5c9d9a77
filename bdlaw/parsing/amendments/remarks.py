"""The editors' remarks in a section's own text: "[Omitted by section 6 of the X Act, 1985.]"."""

import re
from dataclasses import replace

from bdlaw.model.act import Section, Status
from bdlaw.model.amendment import Amendment, Extent
from bdlaw.model.verbs import REMOVALS, action_of, bengali, either_language, english
from bdlaw.parsing.amendments.notes import read_amendments
from bdlaw.parsing.citations.laws import Mention
from bdlaw.parsing.structure.quotations import covers

_GONE = re.compile(either_language("editors", *REMOVALS))
_GONE_HEADING = re.compile(
    rf"""
    [\W\d]*(?:[A-Zক-হ]\W+)?                       # the section's number
    (?: (?P<verb>{_GONE.pattern})(?!ি) | \*\* )    # but বিলুপ্তি heads a section that dissolves
    """,
    re.I | re.X,
)
_GONE_REMARK = re.compile(
    rf"""
    (?P<verb>{_GONE.pattern})
    (?:,?[ ](?:partly[ ]|in[ ]part[ ])?by[ ] | [ .।৷\]]*$)     # "Repealed by", or the word alone
  | (?:বলে|দ্বারা)[ ]?(?P<verb_last>{bengali("editors", *REMOVALS)})      # "by ... repealed"
    """,
    re.I | re.X,
)
# The act's own voice: "The X Act is hereby repealed" is a living section.
_ENACTS = re.compile(r"hereby|shall|এত[দৎত]\S{0,4}[দ্]*বারা|হইল|হইবে")
_ONLY_STARS = re.compile(r"[\s\[\]().।৷*]*")
_OPENS_CLAUSE = re.compile(r"[\s\[.]{0,6}\(\S{1,6}\)")
_OF_ITSELF = re.compile(rf"(?:Section|Article) \w+ was {_GONE.pattern} by")
_LONGEST_REMARK = 600
_REMARK_ON_A_PART = re.compile(
    rf"""
    (?:\[|^\(\w{{1,4}}\)[ ](?!\[)|(?<=\])[ ](?=Rep))    # in brackets, or after a label or heading
    (?P<remark>
        (?:
            # It may open with an earlier change: "Inserted by X and omitted by Y".
            (?:[^\[\]\n]{{0,200}}?[-–.][ ]?|[ ])?(?=[A-Z]){english("editors")}
          | (?:(?:The[ ])?(?:[Ss]ub-?[ ]?sections?|Clauses?)[^\[\]\n]{{0,20}})?[ ]?{_GONE.pattern}
        ),?[ ]by[ ][^\[\]\n]{{5,400}}
      | [^\[\]\n]{{10,400}}?(?:ধারা[ ]?বলে|দ্বারা|কর্তৃক)[ ]?{_GONE.pattern}[ ।৷.]{{0,3}}
    )
    (?=\]|$)
    """,
    re.X | re.M,
)


def section_status(heading: str, text: str, body_offset: int = 0) -> Status:
    if len(text) > _LONGEST_REMARK + body_offset:
        return "active"
    body = text[body_offset:].strip()
    if "\n" in body and body.startswith("[") and _ONLY_STARS.fullmatch(body.partition("]")[2]):
        body = body.replace("\n", " ")  # one remark, broken over lines (act 60, section 7)
    if _OPENS_CLAUSE.match(body):
        return "active"
    by_heading = _GONE_HEADING.match(heading[:60])
    if _ONLY_STARS.fullmatch(body) and ("*" in body or by_heading):
        return _status(by_heading["verb"] if by_heading else None)
    found = _GONE_REMARK.search(body) if "\n" not in body else None
    if not found or body.startswith("Sub-section"):
        return "active"
    # An editor's remark opens a sentence, or stands in brackets, or under a heading that agrees.
    opens_sentence = found[0][0].isupper() or found.start() < 3 or bool(_OF_ITSELF.match(body))
    marked = body.startswith("[") or (by_heading and not found[0].isascii())
    if opens_sentence or (marked and not _ENACTS.search(body)):
        return _status(found["verb"] or found["verb_last"])
    return "active"


def _status(verb: str | None) -> Status:
    return "repealed" if verb and action_of(verb) == "repealed" else "omitted"


def has_lost_its_text(heading: str, text: str) -> bool:
    """Whether a row without a number stands for an omitted section."""
    if _OPENS_CLAUSE.match(text) or not (text or heading):
        return False
    return section_status(heading, text) != "active" and bool(text or _GONE_HEADING.match(heading))


def remark_records(section: Section, mentions: list[Mention]) -> list[Amendment]:
    """The records of the remark that stands for the section, or of those that stand for clauses."""
    if not mentions and section.status == "active":
        return []
    records = []
    for start, end in _remarks(section):
        inside = [
            replace(m, start=max(0, m.start - start), end=m.end - start, reach=m.reach - start)
            for m in mentions
            if start < m.end <= end
        ]
        remark = section.text[start:end]
        # A bare "[Omitted]" says no more than the status does.
        if inside or " by " in remark:
            for record in read_amendments(remark, inside, is_remark=True).every:
                record.span = Extent(start, end - start, "section", section.key)
                records.append(record)
    return records


def _remarks(section: Section) -> list[tuple[int, int]]:
    text = section.text
    if section.status != "active":
        body = text[section.body_offset :]
        start = len(text) - len(body.lstrip(" ["))
        end = text.rfind("]", start)
        closed = end > 0 and _ONLY_STARS.fullmatch(text, end)
        return [(start, end if closed else len(text))]
    return [
        found.span("remark")
        for found in _REMARK_ON_A_PART.finditer(text)
        if _GONE.search(found["remark"]) and not _ENACTS.search(found["remark"])
        if not covers(section.quotations, found.start())
    ]
