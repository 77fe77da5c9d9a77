"""An address may start with its language, as `/bn/act/75` does. Otherwise the browser's is used."""

import re
from dataclasses import dataclass
from typing import Self

from babel import negotiate_locale
from starlette.requests import Request

LANGUAGES = {"en": "English", "bn": "বাংলা"}  # each by its own name
_PREFIX = re.compile(rf"/(?:{'|'.join(LANGUAGES)})(?=/|$)")
# In finished HTML, where text has no `<` of its own.
_LINK_TO_A_PAGE = re.compile(
    rf"""
    (<(?:a|form|link)[ ][^>]*?(?:href|action)=")
    (?=/) (?! /(?:{"|".join(LANGUAGES)}|static|api|crawl)\b )
    """,
    re.X,
)


@dataclass(frozen=True)
class Choice:
    language: str
    prefix: str  # empty unless the address names the language
    path: str  # the rest of it

    @classmethod
    def of(cls, request: Request) -> Self:
        path = request.scope["path"]
        if prefix := _PREFIX.match(path):
            return cls(prefix[0][1:], prefix[0], path[prefix.end() :] or "/")
        # A browser lists its languages with the best first.
        accepted = re.findall(r"(?:^|,) *([A-Za-z]+)", request.headers.get("accept-language", ""))
        language = negotiate_locale(accepted, LANGUAGES) or "en"
        return cls(language.lower(), "", path)

    def kept_in_links(self, page: str) -> str:
        return _LINK_TO_A_PAGE.sub(rf"\1{self.prefix}", page) if self.prefix else page


def kept_in(request: Request, address: str) -> str:
    """An address of the reader's, in the language that the request's own address names."""
    return Choice.of(request).prefix + address
