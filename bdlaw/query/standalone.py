"""An act from its pages alone, with no corpus to look anything up in."""

from bdlaw.model.act import Act
from bdlaw.model.answers import caveats
from bdlaw.model.answers.caveats import ActWithCaveats
from bdlaw.model.answers.life import Stage, Standing
from bdlaw.model.answers.reading import with_caveats
from bdlaw.model.capture import CatalogueEntry, SavedPage
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault
from bdlaw.model.outline import clause_outline
from bdlaw.model.urls import PageKind
from bdlaw.parsing.markup.page import Page
from bdlaw.parsing.pages import parse_saved_pages
from bdlaw.query.effects.parliament import may_lapse
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.query.names.references import Resolver


def parse_page(body: bytes, contents: bytes | None, act_id: int | None) -> ActWithCaveats:
    if not isinstance(body, bytes) or not isinstance(contents, bytes | None):
        raise InputError("Give a page as bytes, such as Path(name).read_bytes().")
    try:
        page = Page.read(body)
        kind = page.kind() or PageKind.FULL_TEXT
        if kind is PageKind.CONTENTS:
            raise InputError("This is an act's contents page. Give its full-text or print page.")
        pages = [_saved(kind, body)]
        if contents is not None:
            pages.append(_saved(PageKind.CONTENTS, contents))
        parsed = parse_saved_pages(act_id or page.own_act(kind) or 0, pages)
    except Fault as fault:
        raise InputError(f"The page cannot be read as an act: {fault}") from None
    act = parsed.act
    if parsed.doubt:
        act.warnings.append(f"A crawl would set this page aside as suspect: {parsed.doubt}.")
    if not act.act_id:
        act.warnings.append("The page does not say which act it is, so its id is given as 0.")
    itself = CatalogueEntry(*(getattr(act, name) for name in CatalogueEntry._fields))
    Resolver(
        Catalogue([itself], keys={}),
        numbers=lambda _: [(section.key, section.number) for section in act.sections],
        outlines=lambda _: {section.key: clause_outline(section) for section in act.sections},
    ).resolve(act)
    return with_caveats(act, [*caveats.of_life(act, _standing(act)), *caveats.of_source(act)])


def _standing(act: Act) -> Standing:
    """A repeal notice speaks for itself."""
    if act.lapse_line:
        return Standing("lapsed", life=[Stage("lapsed", on_the_page=True)])
    return Standing(provisional=may_lapse(act.under_article_93, act.date) and not act.repealed)


def _saved(kind: PageKind, body: bytes) -> SavedPage:
    return SavedPage(kind, url="", fetched_at="", headers={}, body=body)
