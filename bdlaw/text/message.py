"""bdlaw's own words to a reader. They are English text that a page can also say in Bengali.

Make one with `say`, and put it together with the functions below. An f-string or `+` gives plain
text, which has no translation. Write whole sentences, since Bengali orders its words differently.
"""

import re
import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic_core import CoreSchema, core_schema


@dataclass(frozen=True)
class Recipe:
    """How a message was made."""

    template: str  # with a `{name}` for each value
    values: Mapping[str, object] = field(default_factory=dict)
    is_translated: bool = False  # whether the template is an entry of the catalogue
    plural: str | None = None  # the template for a `count` other than one
    is_verbatim: bool = False
    is_capitalised: bool = False
    address: str | None = None  # of a link


class Message(str):
    recipe: Recipe

    @classmethod
    def of(cls, english: str, recipe: Recipe) -> Self:
        message = cls(english)
        message.recipe = recipe
        return message

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        """A string in JSON. pydantic's check of a `str` would drop the recipe."""
        return core_schema.json_or_python_schema(
            json_schema=core_schema.str_schema(),
            python_schema=core_schema.no_info_plain_validator_function(verbatim),
            serialization=core_schema.plain_serializer_function_ser_schema(
                str, return_schema=core_schema.str_schema()
            ),
        )


def say(template: str, /, **values: object) -> Message:
    """`say("Repealed by {law}.", law=title)`. The template must be a literal, to be extracted.

    A page writes a value that is a number, a provision's number or a day in its language's way,
    and links one that is a URL. Words that must stay as they are go through `verbatim`.
    """
    return Message.of(template.format(**values), Recipe(template, values, is_translated=True))


def say_count(singular: str, plural: str, count: int, /, **values: object) -> Message:
    """`say_count("{count:,} change", "{count:,} changes", 2)`."""
    values["count"] = count
    english = (singular if count == 1 else plural).format(**values)
    return Message.of(english, Recipe(singular, values, is_translated=True, plural=plural))


def verbatim(words: str) -> Message:
    """The site's words or the user's, which no language changes. A message stays what it is."""
    if isinstance(words, Message):
        return words
    return Message.of(words, Recipe("{words}", {"words": words}, is_verbatim=True))


def joined(parts: Iterable[str | None], between: str = " ") -> Message:
    """Empty parts are left out. `between` is a sign, or a message such as `AND`."""
    pieces = [piece for part in parts if part for piece in (between, part)][1:]
    values = {f"part{place}": piece for place, piece in enumerate(pieces)}
    return Message.of("".join(pieces), Recipe("".join(f"{{{name}}}" for name in values), values))


def sentence(clause: Message) -> Message:
    """With a capital and a full stop."""
    return say("{sentence}.", sentence=capitalised(clause))


def quoted(typed: str) -> Message:
    """What a user typed, in quotation marks, with its control characters spelled out."""
    return verbatim(repr(typed))


def capitalised(message: Message) -> Message:
    english = message[:1].upper() + message[1:]
    return Message.of(english, replace(message.recipe, is_capitalised=True))


def linked(words: str, address: str | None) -> Message:
    """On a page, the words lead to the address, if there is one."""
    return Message.of(words, replace(verbatim(words).recipe, address=address))


def in_terminal(words: str, on_a_page: str = "") -> Message:
    """Words for whoever can run a command. A page says something else instead, or nothing."""
    return Message.of(words, verbatim(on_a_page).recipe)


def storable(template: str) -> str:
    """Marks the template of a sentence that is stored as plain text, for `recognised`."""
    return template


def recognised(stored: str, templates: Iterable[str], words: Mapping[str, Message]) -> Message:
    """A stored sentence, as the message of the first template that it fits; or else verbatim.

    `words` are the values that have a translation of their own.
    """
    for template in templates:
        parts = list(string.Formatter().parse(template))
        pattern = "".join(re.escape(text) + ("(.*?)" if name else "") for text, name, _, _ in parts)
        if found := re.fullmatch(pattern, stored, re.DOTALL):
            names = [name for _, name, _, _ in parts if name]
            values = [words.get(value, value) for value in found.groups()]
            recipe = Recipe(template, dict(zip(names, values, strict=True)), is_translated=True)
            return Message.of(stored, recipe)
    return verbatim(stored)


AND = say(" and ")
OR = say(" or ")


class MessageError(Exception):
    @property
    def message(self) -> Message:
        """`str(error)` would drop the recipe."""
        first = self.args[0] if self.args else ""
        return verbatim(first if isinstance(first, Message) else str(self))
