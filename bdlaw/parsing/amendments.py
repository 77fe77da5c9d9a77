"""What a footnote or a repeal notice says was done, by which law, and from when."""

import re

from bdlaw.model.act import Act, Action, Amendment
from bdlaw.model.numbers import section_key
from bdlaw.model.text import either_spelling
from bdlaw.parsing.dates import find_date
from bdlaw.parsing.laws import Mention
from bdlaw.parsing.quotations import amends

# With the site's own misspellings, and the damage that legacy fonts did.
_VERBS: dict[Action, tuple[str, str]] = {
    "substituted": (r"su[bs]{1,3}\w{0,3}t\w{0,3}t?ed|subs\.|replaced", r"প্রতি\S{0,5}াপ(?:িত|ন)"),
    "inserted": (r"in?ser?t{0,2}e?d|ins\.", r"সন\S{0,5}বে[শষ]|অন্তর্ভ[ুূ]ক্ত"),
    "omitted": (r"om+it+e?d|deleted", r"[বঅ]\S{0,2}লুপ্ত|বর্জিত|বিলোপ"),
    "added": (r"added", r"সংযোজি?ত|সংযুক্ত"),
    "renumbered": (r"(?:re-? ?)?(?:numbered|lettered)", r"সংখ্যায়িত"),
    "repealed": (r"repealed|rep\.", r"রহিত(?!করণ)"),
}
_ACTIONS = list(_VERBS)
_ENGLISH = re.compile(rf"\b(?:{'|'.join(f'({en})' for en, _ in _VERBS.values())})(?!\w)", re.I)
_BENGALI = re.compile(either_spelling("|".join(f"({bn})" for _, bn in _VERBS.values())))
_QUOTED = re.compile(r"“[^“”]{0,2000}”|\"[^\"“”]{0,2000}\"|‘‘[^‘]{0,2000}’’")
_AFTER_BY = re.compile(r"\b(?:by|vide)\b[^“”\"]{0,200}$")
_BY_AFTER = re.compile(r"[^“”\"\n]{0,50}?(?:বলে|দ্বারা|মূলে)")
_EFFECTIVE = re.compile(
    r"(?:effect(?:ive)?(?: on and)? (?:from|form)|w\. ?e\. ?f\.?) ?(?:the )?", re.I
)
_IN_FORCE = re.compile(r"(?:হইতে|থেকে|হতে|তারিখে) কার্যকর")
_AMENDING_TITLE = re.compile(r"\([^()]{0,40}(?:Amendment|সংশোধন)[^()]{0,40}\)", re.I)


def is_amending(act: Act) -> bool:
    """Whether the act mainly changes other laws' text, as Finance Acts do too."""
    titled = bool(_AMENDING_TITLE.search(act.title))
    living = [section for section in act.sections if section.status == "active"]
    # A fair sample is enough, and spares reading a long act twice.
    sample = living[:: 1 + len(living) // 24]
    changing = sum(amends(section.text) for section in sample)
    if titled:
        return changing > 0 or len(living) <= 4
    return changing * 2 >= len(sample) > 0


def read_amendment(text: str, mentions: list[Mention]) -> Amendment | None:
    cited = [mention for mention in mentions[-20:] if mention.law]
    agents = [mention for mention in cited if _is_agent(text, mention)]
    if not agents:
        action = _english_action(text) or _action(_BENGALI, _QUOTED.sub(" ", text))
        if action is None:
            return None
        last = cited[-1] if cited and len(text) - cited[-1].end < 60 else None
        return _record(action, last, text)
    # Where a note tells of several changes, the last one made the text what it is.
    agent = agents[-1]
    since = agents[-2].end if len(agents) > 1 else 0
    action = (
        _action(_BENGALI, text[agent.end :])
        or _english_action(text[since : agent.start])
        or _english_action(text)
        or _action(_BENGALI, _QUOTED.sub(" ", text[: agent.reach]))
    )
    return _record(action, agent, text)


def _is_agent(text: str, mention: Mention) -> bool:
    return bool(
        _BY_AFTER.match(text, mention.end)
        or _AFTER_BY.search(text, max(0, mention.start - 200), mention.start)
    )


def _english_action(text: str) -> Action | None:
    return _action(_ENGLISH, _QUOTED.sub(" ", text)) or _action(_ENGLISH, text)


def _action(verbs: re.Pattern[str], text: str) -> Action | None:
    found = verbs.search(text)
    return _ACTIONS[found.lastindex - 1] if found and found.lastindex else None


def _record(action: Action | None, agent: Mention | None, text: str) -> Amendment:
    law = agent.law if agent else None
    return Amendment(
        action=action,
        kind=law.kind if law else None,
        number=law.number if law else None,
        year=(law.year or law.title_year) if law else None,
        act_id=None,
        section=section_key(agent.section) if agent and agent.section else None,
        effective=_effective(text[agent.end :]) if agent else None,
        law=law,
    )


def _effective(tail: str) -> str | None:
    if found := _EFFECTIVE.search(tail):
        return find_date(tail[found.end() : found.end() + 40])
    if found := _IN_FORCE.search(tail):
        return find_date(tail[max(0, found.start() - 45) : found.start()])
    return None
