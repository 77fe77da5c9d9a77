"""What a law is called in an effect, and whether two mentions are of one law."""

from bdlaw.model.amendment import Amendment
from bdlaw.model.answers.life import LawId
from bdlaw.model.naming import numbered_law, with_title
from bdlaw.model.passage import Law
from bdlaw.parsing.citations.printed_title import printed_title
from bdlaw.query.effects.dates import ONE_SERIES_SINCE
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.text.message import in_terminal, say
from bdlaw.text.titles import title_words


def law_id(catalogue: Catalogue, act_id: int | None, law: Law | None) -> LawId:
    """A law's number tells which it is, even where its title is mistyped."""
    if act_id is not None and act_id in catalogue.acts:
        return act_id
    if law and law.number and not law.series and (law.year or 0) >= ONE_SERIES_SINCE:
        numbered = catalogue.numbered(law.kind, law.number, law.year)
        if len(numbered) == 1:
            return numbered[0]
    return name_of(catalogue, act_id, law)


def name_of(catalogue: Catalogue, act_id: int | None, law: Law | None) -> str:
    if act_id is not None and act_id in catalogue.acts:
        return catalogue.acts[act_id].title
    return _law_name(law) if law or act_id is None else say("Act {id} of the site", id=act_id)


def _law_name(law: Law | None) -> str:
    """`Ordinance 41 of 1985`, which tells it from others. A page adds the title as printed."""
    if law is None or law.kind is None:
        return say("a law that the note does not name")
    year = law.year or law.title_year
    title = printed_title(law)
    if law.number:
        number = numbered_law(law.kind, law.number, year, law.series)
        return with_title(number, title, None) if title else number
    words = " ".join((law.words or "").split()[-6:])
    name = f"… {words}, {year}" if year else words
    return in_terminal(name, title or name)


def titled(catalogue: Catalogue, record: Amendment) -> tuple[int | None, str] | None:
    """The id and the title of the law that a note names; or else the note's title for it."""
    match = catalogue.find(record.law) if record.law else None
    linked = None if record.law else record.act_id  # a record that is resolved has only this
    act_id = law_id(catalogue, match.act_id if match else linked, record.law)
    if isinstance(act_id, int):
        return act_id, catalogue.acts[act_id].title
    title = printed_title(record.law) if record.law else None
    return (None, title) if title else None


def is_same_law(asked: Law, named: Law) -> bool:
    if asked.number and named.number:
        said = asked.kind, asked.series, asked.number, asked.year
        return said == (named.kind, named.series, named.number, named.year)
    title = title_words(asked.words or "")
    is_titled = len(title) > 1 and title_words(named.words or "")[-len(title) :] == title
    return is_titled and asked.title_year == named.title_year
