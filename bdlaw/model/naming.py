"""How a message names a law. On a page, the name is a link if the corpus has the law."""

from bdlaw.model.paths import section_path
from bdlaw.model.urls import OFFICIAL_ORIGIN, PageKind, official_url, page_path
from bdlaw.text.message import Message, in_terminal, joined, linked, say

KINDS = {
    "act": say("Act"),
    "ordinance": say("Ordinance"),
    "order": say("Order"),
    "regulation": say("Regulation"),
    "constitution": say("Constitution"),
}
_ADDRESS_WORDS = {
    "proviso": say("proviso"),
    "explanation": say("explanation"),
    "row": say("row"),
    "and": say("and"),
}
_LOOK_FOR_IT = say("Look for it on the official site.")
TERMS = {"section": say("section"), "article": say("article")}


def law_name(name: str, act_id: int | None, key: str | None = None) -> Message:
    """With a `key`, the link leads to that section."""
    return linked(name, section_path(act_id, key) if act_id else None)


def law_with_id(name: str, act_id: int | None) -> Message:
    """`The Penal Code, 1860 (act 11)`."""
    link = law_name(name, act_id)
    return say("{law} (act {id})", law=link, id=act_id) if act_id else link


def numbered_law(
    kind: str, number: int | None, year: int | None, series: str | None = None
) -> Message:
    """`Ordinance 41 of 1985`, or as much of that as is known."""
    name = joined([series and series.title(), KINDS.get(kind, say("Law"))])
    if number and year:
        return say("{kind} {number} of {year}", kind=name, number=number, year=year)
    if number:
        return say("{kind} {number}", kind=name, number=number)
    return say("{kind} of {year}", kind=name, year=year) if year else name


def with_title(number: Message, title: str, act_id: int | None) -> Message:
    """On a page, a law that a note names by its number has its title too."""
    link = law_name(title, act_id)
    return in_terminal(number, say("{title} ({number})", title=link, number=number))


def not_here(act_id: int) -> Message:
    official = linked(_LOOK_FOR_IT, official_url(act_id))
    return joined([say("Act {id} is not in the corpus.", id=act_id), official])


def with_the_index(absence: Message) -> Message:
    """For a law whose id is not known. A page leads on to the site's list of all its laws."""
    index = linked(_LOOK_FOR_IT, OFFICIAL_ORIGIN + page_path(PageKind.INDEX))
    return in_terminal(absence, joined([absence, index]))


def address_in_words(address: str) -> Message:
    """An address within a section, such as `(2) proviso 2` or `(1)(a) and (b)`."""
    return joined((_ADDRESS_WORDS.get(word, word) for word in address.split(" ")), " ")
