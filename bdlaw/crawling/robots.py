"""robots.txt, read as RFC 9309 says."""

import re
from dataclasses import dataclass

from protego import Protego

from bdlaw.model.encodings import encoding_of

_PRODUCT = "bdlaw"
_MOST_CHARACTERS = 1_000_000  # the RFC asks that at least 500 KiB be read
_PRODUCT_TOKEN = re.compile(r"[A-Za-z_-]*")
_COMMENT = re.compile(r"#[^\r\n]*")
_AGENT_LINE = re.compile(
    r"""
    ^[ \t]*
    user[- ]?agent      # with the misspellings that Protego accepts
    [ \t]*:[ \t]*
    (?P<agent>.*)
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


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

        def plain_line(line: re.Match[str]) -> str:
            # Protego would also take a group for "scrapy", or for "bd", to be ours.
            if line["agent"].strip() == "*":
                return "User-agent: *"
            if _token(line["agent"]) in ours:
                return f"User-agent: {_PRODUCT}"
            return "User-agent: another"

        lines = _COMMENT.sub("", text).replace("\r", "\n")
        return cls(Protego.parse(_AGENT_LINE.sub(plain_line, lines)))

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, _PRODUCT)

    @property
    def crawl_delay(self) -> float:
        return self._rules.crawl_delay(_PRODUCT) or 0


def _token(agent: str) -> str:
    found = _PRODUCT_TOKEN.match(agent.strip())
    return found[0].lower() if found else ""
