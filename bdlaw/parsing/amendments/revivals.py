"""The repealed laws that an act brings back. Repealing their repeal does not do that."""

import re
from itertools import islice

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import Instruction
from bdlaw.model.limits import REPEALS_IN_A_SECTION
from bdlaw.model.verbs import REVIVAL, any_of
from bdlaw.parsing.amendments.quoted_words import Masked
from bdlaw.parsing.amendments.targets import SAID_LAW, AmendedLaws, is_the_subject, laws_named
from bdlaw.parsing.citations.laws import Mention

_STEM = re.compile(REVIVAL)
_VERB = re.compile(
    rf"""
    (?:is|are|shall[ ](?:be|stand)|stands?)[ ](?:hereby[ ])?(?:{REVIVAL})
  | (?:{REVIVAL})(?:[ ][^\s()]{{1,14}}){{0,4}}?[ ](?:হইল|হইবে|হলো)(?![ ]না|[\u0980-\u09e3])
    """,
    re.X,
)
# Officers and licences are restored in the same words, but only a law has been repealed.
_REPEALED = any_of("editors", "repealed")
_SENTENCE_START = re.compile(r".*[\n;।৷]", re.S)


def read_revivals(act: Act) -> list[Instruction]:
    own = AmendedLaws(act).is_own
    found = []
    for section in act.sections:
        if section.status != "active" or not _STEM.search(section.text):
            continue
        outside = Masked.of(section).outside
        named = [law for law in laws_named(section, outside) if not own(law)]
        for verb in islice(_VERB.finditer(outside), REPEALS_IN_A_SECTION):
            before = _SENTENCE_START.match(outside, 0, verb.start())
            start = before.end() if before else 0
            if law := _revived(act, outside, named, start, verb.start()):
                found.append(_instruction(section, law, start, verb.end()))
    return found


def _revived(act: Act, text: str, named: list[Mention], start: int, end: int) -> Mention | None:
    """In "the X Act, which was repealed by the Y Ordinance, is revived", it is the X Act."""
    laws = [law for law in named if start <= law.start < end]
    if not laws and SAID_LAW.search(text, start, end):
        laws = [law for law in named if law.end <= start]
    is_of_a_repealed_law = _REPEALED.search(text) or _STEM.search(act.title)
    subjects = [law for law in laws if is_the_subject(text, law)]
    return subjects[-1] if subjects and is_of_a_repealed_law else None


def _instruction(section: Section, law: Mention, start: int, end: int) -> Instruction:
    return Instruction(
        start,
        end - start,
        by_section=section.key,
        action="revived",
        act_id=law.act_id,
        law=law.law,
        place="act",
        whole=True,
    )
