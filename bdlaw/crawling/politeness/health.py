"""robots.txt: what it allows, and what asking for it tells of whether the site is up."""

import asyncio
import logging
import math
import re
import time
from collections import defaultdict
from dataclasses import dataclass

from protego import Protego
from scrapy.crawler import Crawler

from bdlaw.crawling.fetching import download
from bdlaw.crawling.politeness.gate import Gate
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.targets import FetchTarget
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.parsing.markup.page import Page, encoding_of

_PRODUCT = "bdlaw"
_MOST_CHARACTERS = 1_000_000  # the RFC asks that at least 500 KiB be read
_PRODUCT_TOKEN = re.compile(r"\*$|[A-Za-z_-]*")
_AGENT_FIELDS = ("user-agent", "user agent", "useragent")

log = logging.getLogger("bdlaw")

LONGEST_PAUSE_SECONDS = 3600  # that the site may ask for, before the crawl gives up
_PROBE_SECONDS = 15
_RULES_LAST_SECONDS = 24 * 3600  # RFC 9309, section 2.4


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


class SiteHealth:
    def __init__(self, crawler: Crawler, config: RunConfig, gate: Gate) -> None:
        self._crawler = crawler
        self._config = config
        self._gate = gate
        self._turn = asyncio.Lock()
        self._up_at = -math.inf
        self.rules: RobotsRules | None = None
        self.trouble: Fault | None = None  # why the site is down
        self.has_answered = False

    @property
    def needs_probe(self) -> bool:
        return bool(self.trouble) or time.monotonic() - self._up_at > _RULES_LAST_SECONDS

    @property
    def is_being_probed(self) -> bool:
        return self._turn.locked()

    async def is_down(self) -> bool:
        """After a fault: is it the whole site? Faults that come together share one probe."""
        failed_at = time.monotonic()
        async with self._turn:
            if self.trouble is None and self._up_at < failed_at:
                await self._ask_for_robots_txt()
            return self.trouble is not None

    async def probe(self) -> None:
        async with self._turn:
            if self.needs_probe:
                await self._ask_for_robots_txt()

    async def _ask_for_robots_txt(self) -> None:
        config = self._config
        target = FetchTarget(PageKind.ROBOTS, is_judged=False)
        timeout = min(_PROBE_SECONDS, config.timeout)
        try:
            # A slot of its own, or a short outage would be over before the probe's turn came.
            response = await download(self._crawler, target, config.site, timeout, slot="probe")
            # Not the parser's own thread, where a probe would wait behind long acts.
            rules = await asyncio.to_thread(self._rules_in, response.body)
            if rules and self._crawler.settings.getbool("ROBOTSTXT_OBEY"):
                self._obey(rules)
        except Fault as fault:
            if fault.reason not in (Reason.NETWORK_ERROR, Reason.DOM_TIMEOUT):
                self.has_answered = True
            # Rules that stop short must not pass for no rules.
            if fault.reason.strains_site or fault.reason is Reason.CONTENT_TRUNCATED:
                self.trouble = fault
                return
        self.trouble = None
        self.has_answered = True
        self._up_at = time.monotonic()

    def _rules_in(self, body: bytes) -> RobotsRules | None:
        """None for a web page in the file's place. Rules that were read earlier then stay."""
        settings = self._crawler.settings
        rules = RobotsRules.read(body, settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"])
        if rules is None:
            Page.read(body).require_no_error()
        return rules

    def _obey(self, rules: RobotsRules) -> None:
        if rules.crawl_delay > LONGEST_PAUSE_SECONDS:
            raise StoppedError(
                "robots.txt asks for over an hour between two requests (Crawl-delay)."
                " The acts are still queued."
            )
        if rules.crawl_delay and self.rules is None:
            log.info("robots.txt asks for %g s between two requests.", rules.crawl_delay)
        self.rules = rules
        self._gate.set_crawl_delay(rules.crawl_delay)
