"""Says a message in one language: its words from the catalogue, its digits, dates and links."""

import re
import string
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import resources
from io import BytesIO
from typing import NamedTuple

from babel.dates import format_date
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from markupsafe import Markup

from bdlaw.text.folding import bengali_digits, is_bengali
from bdlaw.text.message import Message

_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_URL = re.compile(r"https?://\S+")
_LATIN_LETTER = re.compile("[A-Za-z]")


def language_of(text: str | None) -> str:
    return "bn" if is_bengali(text or "") else "en"


def catalogue(language: str) -> Catalog:
    with resources.files("bdlaw.web").joinpath(f"locale/{language}.po").open("rb") as file:
        return read_po(file)


@cache
def _translations(language: str) -> NullTranslations:
    """Compiled when it is first needed, so that no built file can fall behind the catalogue."""
    if language == "en":
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, catalogue(language))
    return GNUTranslations(BytesIO(compiled.getvalue()))


class _Piece(NamedTuple):
    words: str
    language: str | None = None  # if they may be in another than the page's
    address: str | None = None


class Translator:
    def __init__(self, language: str, address_of: Callable[[str], str] = str) -> None:
        """`address_of` gives a link's address, for a page that is read away from the server."""
        self.language, self._address_of = language, address_of

    def text(self, value: object) -> str:
        """For a title or an attribute, which can hold no link."""
        return "".join(piece.words for piece in self._pieces(value))

    def html(self, value: object) -> Markup:
        return Markup().join(map(self._marked_up, self._pieces(value)))

    def _marked_up(self, piece: _Piece) -> Markup:
        words = Markup("<br>\n").join(piece.words.split("\n"))
        is_foreign = piece.language not in (None, self.language)
        language = Markup(' lang="{}"').format(piece.language) if is_foreign else ""
        if piece.address:
            link = Markup('<a href="{}"{}>{}</a>')
            return link.format(self._address_of(piece.address), language, words)
        return Markup("<span{}>{}</span>").format(language, words) if is_foreign else words

    def _pieces(self, value: object, form: str = "") -> Iterator[_Piece]:
        if isinstance(value, Message):
            yield from self._of_message(value)
        elif isinstance(value, int):
            grouped = format_decimal(value, locale=self.language) if form == "," else str(value)
            yield _Piece(self._digits(grouped))
        elif _URL.fullmatch(words := str(value)):
            yield _Piece(words, "en", words)
        elif self.language != "en" and (day := _day_in(words)):
            yield _Piece(self._digits(format_date(day, "d MMMM y", locale=self.language)))
        elif _LATIN_LETTER.search(words):  # also a number such as 46A, which keeps its digits
            yield _as_it_is(words)
        else:
            yield _as_it_is(self._digits(words))

    def _of_message(self, message: Message) -> Iterator[_Piece]:
        recipe = message.recipe
        if recipe.is_verbatim:
            pieces = [_as_it_is(str(recipe.values["words"]))]
        else:
            pieces = []
            for words, name, form, _ in string.Formatter().parse(self._template(message)):
                pieces.append(_Piece(words))
                pieces += self._pieces(recipe.values[name], form or "") if name else ()
        pieces = [piece for piece in pieces if piece.words]
        if recipe.is_capitalised and pieces:
            first = pieces[0].words
            pieces[0] = pieces[0]._replace(words=first[0].upper() + first[1:])
        if recipe.address and len(pieces) > 1:  # one link, and not one for each piece
            pieces = [_Piece("".join(piece.words for piece in pieces))]
        return (piece._replace(address=recipe.address or piece.address) for piece in pieces)

    def _template(self, message: Message) -> str:
        recipe, translations = message.recipe, _translations(self.language)
        if recipe.plural:
            is_one = recipe.values["count"] == 1
            return translations.ngettext(recipe.template, recipe.plural, 1 if is_one else 2)
        return translations.gettext(recipe.template) if recipe.is_translated else recipe.template

    def _digits(self, text: str) -> str:
        return bengali_digits(text) if self.language == "bn" else text


def _day_in(words: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(words) if _DAY.fullmatch(words) else None
    return None


def _as_it_is(words: str) -> _Piece:
    has_letters = any(sign.isalpha() for sign in words)
    return _Piece(words, language_of(words) if has_letters else None)
