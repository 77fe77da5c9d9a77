"""What a footnote or a repeal notice says was done, by which law, and from when."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from bdlaw.model.act import Act
from bdlaw.model.amendment import Action, Amendment
from bdlaw.model.passage import Law
from bdlaw.model.verbs import action_of, bengali, english
from bdlaw.parsing.amendments.changed_words import NoteText, changed_words
from bdlaw.parsing.citations.laws import Mention
from bdlaw.parsing.dates import find_date
from bdlaw.parsing.structure.quotations import amends
from bdlaw.text.numbers import section_key
from bdlaw.text.titles import title_words

_ENGLISH = re.compile(english("editors") + r"(?!\w)")
_BENGALI = re.compile(bengali("editors"))
# Before the law's name a Bengali verb ends a clause. Elsewhere it is a word of the title.
_ENDS_CLAUSE = re.compile(r"\S*(?: হই\S+| করা হই\S+)?(?:,| এবং| ও | অত[ঃ:]?পর)")
_BY = re.compile(r"\b(?:by|vide)\b")
_BY_NEXT = re.compile(r",? (?:\w+ ){0,2}(?:by|vide)\b")
_BY_AFTER = re.compile(r"[^“”\"\n]{0,50}?(?:বলে|দ্বারা|মূলে|কর্তৃক)")  # "by", in Bengali
# In "by X as amended by Y" and "by X read with Y", X made the change.
_ONLY_QUALIFIES = re.compile(
    r"\b(?:as (?:\w+ )?(?:amended|adapted|modified)|read with|also repealed)\b"
)
# "as amended by"
_QUALIFIES_IN_BENGALI = re.compile(r"[^“”\"\n]{0,30}?(?:বলে|দ্বারা|মূলে) (?:যথা)?সংশোধিত")
_THROUGHOUT = re.compile(
    r"""
    [Tt]hrough[ ]?out[ ](?:this|the)[ ](?:whole[ ])?
    (?i:Act|Ordinance|Order|Code|Regulation|Constitution)
  | (?:^|(?:আইন|অধ্যাদেশ|আদেশ|সংবিধান)(?:ের|[ ]এর)[ ])সর্বত্র
    """,
    re.X,
)
_MOST_LAWS = 20
_WORDS_OF_A_TITLE = 3
_MOST_CHANGES = 12
_EFFECTIVE = re.compile(
    r"""
    (?:
        effect(?:ive)?(?:[ ]on[ ]and)?[ ](?:from|form)    # "form" is a common slip
      | w\.[ ]?e\.[ ]?f\.?
    )[ ]?(?:the[ ])?
    """,
    re.X | re.I,
)
_IN_FORCE = re.compile(r"(?:হইতে|থেকে|হতে|তারিখে) কার্যকর")  # "with effect from"
_AMENDING_TITLE = re.compile(r"\([^()]{0,40}(?:Amendment|সংশোধন)[^()]{0,40}\)", re.I)


def is_amending(act: Act) -> bool:
    """Whether the act mainly changes other laws' text, as Finance Acts do too."""
    titled = bool(_AMENDING_TITLE.search(act.title))
    living = [section for section in act.sections if section.status == "active"]
    changing = sum(amends(section.text) for section in living)
    if titled:
        return changing > 0 or len(living) <= 4
    return changing * 2 >= len(living) > 0


@dataclass(frozen=True)
class _Verb:
    action: Action
    start: int
    end: int
    bengali: bool


class NoteRecords(NamedTuple):
    main: Amendment | None  # of the last law that the note names
    every: list[Amendment]


def read_amendments(text: str, mentions: list[Mention], is_remark: bool = False) -> NoteRecords:
    """A record for each change that a note tells of, in the note's order.

    A remark in a section's text may open with the old heading, whose words are not its verbs.
    """
    note = NoteText.of(text)
    cited = [mention for mention in mentions[-_MOST_LAWS:] if mention.law]
    agents = _agents(note.outside, [m for m in cited if not note.quotes(m.end - 1)])
    if not agents and cited and len(text) - cited[-1].end < 60:
        unmarked: Mention | None = cited[-1]  # the note has lost its "by"
    else:
        unmarked = None
    verbs = _verbs(note.outside, agents or cited[-1:]) or _verbs(text, agents)[:1]
    if is_remark:
        credited = [verb for verb in verbs if verb.bengali or _BY_NEXT.match(text, verb.end)]
        verbs = credited or verbs[-1:]
    if not verbs:
        records = [_record(None, agent, text, agents) for agent in agents]
        return NoteRecords(records[-1] if records else None, records)

    records, main, done = [], None, 0
    throughout = bool(_THROUGHOUT.search(note.outside))
    for index, verb in enumerate(verbs):
        following = verbs[index + 1] if index + 1 < len(verbs) else None
        its_agents = _agents_of(verb, following, agents) or [unmarked]
        start, done = done, _end_of_change(note.outside, verb, following, its_agents[-1])
        for agent in its_agents:
            record = _record(verb.action, agent, text, agents)
            record.throughout = throughout
            told = changed_words(note, verb.action, start, verb.start, done, verb.bengali)
            record.old_words, record.new_words, record.old_alternatives = told[0]
            records.append(record)
            records += [
                replace(record, old_words=old, new_words=new, old_alternatives=alternatives)
                for old, new, alternatives in told[1:]
            ]
            # Of one law's changes, the main one is that whose verb the note's grammar ties to it.
            follows_agent = verb.bengali and agent and verbs[index - 1].start < agent.end < verb.end
            if main is None or main.law is not record.law or follows_agent:
                main = record
    return NoteRecords(main, records)


def share_numbers(records: list[Amendment]) -> None:
    """A law whose number one note lacks or misprints has that which the act's other notes give."""
    numbers = defaultdict(set)
    for record in records:
        if (law := record.law) and law.number:
            numbers[_title_of(law)].add((law.kind, law.series, law.number, law.year))
    for record in records:
        law = record.law
        if law and law.words and not law.number and len(numbers[_title_of(law)]) == 1:
            ((kind, series, number, year),) = numbers[_title_of(law)]
            record.law = replace(law, kind=kind, series=series, number=number, year=year)
            record.kind, record.number, record.year = kind, number, year


def _title_of(law: Law) -> tuple[object, ...]:
    """Its year and its last words, since where it starts is not known."""
    last_words = title_words(law.words or "")[-_WORDS_OF_A_TITLE:]
    return law.title_year, *last_words


def _agents(outside: str, cited: list[Mention]) -> list[Mention]:
    """The laws that are named as having made a change."""
    agents: list[Mention] = []
    since, last_was_agent = 0, False
    for mention, following in zip_longest(cited, cited[1:]):
        until = following.start if following else len(outside)
        lead = outside[max(since, mention.start - 200) : mention.start]
        if (agents and _ONLY_QUALIFIES.search(lead)) or (
            len(cited) > 1 and _QUALIFIES_IN_BENGALI.match(outside, mention.end, until)
        ):
            last_was_agent = False
        elif _BY.search(lead):
            agents.append(mention)
            last_was_agent = True
        elif last_was_agent and mention.law and mention.law.number and _is_part(agents[-1], lead):
            agents[-1] = mention
        else:
            last_was_agent = bool(_BY_AFTER.match(outside, mention.end))
            if last_was_agent:
                agents.append(mention)
        since = mention.end
    return agents


def _is_part(first: Mention, between: str) -> bool:
    """Whether a law's name is only the start of the next one, or waits for its number."""
    return bool(first.law and not first.law.number) and len(between) < 60


def _verbs(text: str, laws: list[Mention]) -> list[_Verb]:
    found = _english_verbs(text, laws) or _bengali_verbs(text, laws)
    return [
        _Verb(action_of(verb[0]), *verb.span(), bengali=verb.re is _BENGALI)
        for verb in found[:_MOST_CHANGES]
    ]


def _english_verbs(text: str, laws: list[Mention]) -> list[re.Match[str]]:
    verbs = []
    for verb in _ENGLISH.finditer(text):
        # "Value Added Tax Act" adds nothing, and "by X, which was also repealed" speaks of X.
        in_title = any(law.start < verb.start() < law.end for law in laws)
        of_the_law = text.endswith("which was also ", 0, verb.start())
        if not of_the_law and (not in_title or _BY_NEXT.match(text, verb.end())):
            verbs.append(verb)
    return verbs


def _bengali_verbs(text: str, laws: list[Mention]) -> list[re.Match[str]]:
    found = list(_BENGALI.finditer(text))
    verbs: list[re.Match[str]] = []
    for verb in found:
        in_title = bool(laws) and verb.start() < laws[-1].end
        if in_title and not _ENDS_CLAUSE.match(text, verb.end()):
            continue
        # Of two verbs side by side, the second is a slip.
        if not verbs or verb.start() - verbs[-1].end() > 4:
            verbs.append(verb)
    return verbs or found[:1]


def _agents_of(verb: _Verb, following: _Verb | None, agents: list[Mention]) -> list[Mention | None]:
    """English names the law after the verb and Bengali before it. Two verbs may share a law."""
    if len(agents) < 2:
        return [*agents]
    before = [agent for agent in agents if agent.end <= verb.start]
    after = agents[len(before) :]
    if verb.bengali:
        return [before[-1] if before else after[0]]
    own = [agent for agent in after if following is None or agent.start < following.start]
    return [*(own or after[:1] or before[-1:])]


def _end_of_change(
    outside: str, verb: _Verb, following: _Verb | None, agent: Mention | None
) -> int:
    """Where the words about one change end, and those about the next begin."""
    if following is None:
        return len(outside)
    if verb.bengali:
        return verb.end
    floor = agent.end if agent and verb.end < agent.end < following.start else verb.end
    for joiner in (" and thereafter ", " and then ", " and "):
        if (at := outside.find(joiner, floor, following.start + 1)) >= 0:
            return at
    return floor


def _record(
    action: Action | None, agent: Mention | None, text: str, agents: list[Mention]
) -> Amendment:
    if agent is None or agent.law is None:
        return Amendment(action, None, None, None, act_id=None, section=None, effective=None)
    law = agent.law
    next_agent = next((other.start for other in agents if other.end > agent.end), len(text))
    return Amendment(
        action=action,
        kind=law.kind,
        number=law.number,
        year=law.year or law.title_year,
        act_id=None,
        section=section_key(agent.section) if agent.section else None,
        effective=_effective(text[agent.end : next_agent]),
        law=law,
    )


def _effective(tail: str) -> str | None:
    if found := _EFFECTIVE.search(tail):
        return find_date(tail[found.end() : found.end() + 40])
    if found := _IN_FORCE.search(tail):
        return find_date(tail[max(0, found.start() - 45) : found.start()])
    return None
