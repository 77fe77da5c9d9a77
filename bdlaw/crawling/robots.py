"""robots.txt, read as RFC 9309 says."""

import re
from collections import defaultdict
from dataclasses import dataclass

from protego import Protego

from bdlaw.model.encodings import encoding_of

_PRODUCT = "bdlaw"
_MOST_CHARACTERS = 1_000_000  # the RFC asks that at least 500 KiB be read
_PRODUCT_TOKEN = re.compile(r"\*$|[A-Za-z_-]*")
_AGENT_FIELDS = ("user-agent", "user agent", "useragent")


@dataclass(frozen=True)
class RobotsRules:
    _rules: Protego

    @classmethod
    def read(cls, body: bytes, user_agent: str) -> "RobotsRules | None":
        """None for a web page, such as the site's own 404 page in the file's place."""
        # A byte that is not valid spoils its own line at most.
        text = body.decode(encoding_of(body), errors="replace")[:_MOST_CHARACTERS]
        if text.lstrip().startswith("<"):
            return None
        ours = {_PRODUCT, _token(user_agent)} - {""}
        lines = _lines_by_agent(text, ours)
        chosen = lines[_PRODUCT] if _PRODUCT in lines else lines["*"]
        return cls(Protego.parse("\n".join(["User-agent: *", *chosen])))

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, _PRODUCT)

    @property
    def crawl_delay(self) -> float:
        return self._rules.crawl_delay(_PRODUCT) or 0


def _lines_by_agent(text: str, ours: set[str]) -> defaultdict[str, list[str]]:
    """The lines for bdlaw and those for `*`.

    Protego would take a group for "scrapy" or "bd" to be ours, and would end a group's list of
    agents at a Crawl-delay. Only a rule ends that list (RFC 9309, section 2.2.4).
    """
    lines: defaultdict[str, list[str]] = defaultdict(list)
    agents: set[str] = set()
    has_rules = False
    for line in re.split(r"[\r\n]", text):
        field, _, value = line.partition("#")[0].partition(":")
        field = field.strip().lower()
        if field in _AGENT_FIELDS:
            if has_rules:
                agents, has_rules = set(), False
            agent = _PRODUCT if _token(value) in ours else _token(value)
            if agent in (_PRODUCT, "*"):
                agents.add(agent)
                lines.setdefault(agent, [])
        elif "allow" in field or "delay" in field:  # with the misspellings that Protego accepts
            has_rules = has_rules or "allow" in field
            for agent in agents:
                lines[agent].append(line)
    return lines


def _token(agent: str) -> str:
    found = _PRODUCT_TOKEN.match(agent.strip())
    return found[0].lower() if found else ""
