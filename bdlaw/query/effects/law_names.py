"""What a law is called in an effect, and whether two mentions are of one law."""

from bdlaw.model.amendment import Amendment
from bdlaw.model.answers.life import LawId
from bdlaw.model.naming import numbered_law
from bdlaw.model.passage import Law
from bdlaw.query.effects.dates import ONE_SERIES_SINCE
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.text.message import (
    say,
)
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
    """`Ordinance 41 of 1985`. Where a title starts is not known, so only its year is given."""
    if law is None or law.kind is None:
        return say("a law that the note does not name")
    year = law.year or law.title_year
    if law.number:
        return numbered_law(law.kind, law.number, year, law.series)
    words = " ".join((law.words or "").split()[-6:])
    return f"… {words}, {year}" if year else words


def titled(catalogue: Catalogue, record: Amendment) -> tuple[int, str] | None:
    """The id and the title of the law that a note names, if the corpus has it."""
    match = catalogue.find(record.law) if record.law else None
    linked = None if record.law else record.act_id  # a record that is resolved has only this
    act_id = law_id(catalogue, match.act_id if match else linked, record.law)
    return (act_id, catalogue.acts[act_id].title) if isinstance(act_id, int) else None


def is_same_law(asked: Law, named: Law) -> bool:
    if asked.number and named.number:
        said = asked.kind, asked.series, asked.number, asked.year
        return said == (named.kind, named.series, named.number, named.year)
    title = title_words(asked.words or "")
    is_titled = len(title) > 1 and title_words(named.words or "")[-len(title) :] == title
    return is_titled and asked.title_year == named.title_year
