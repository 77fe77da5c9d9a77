"""The laws that a reader is most likely to come for."""

from bdlaw.model.capture import CatalogueEntry
from bdlaw.query.library import Library
from bdlaw.query.prominence import Prominence
from bdlaw.store.finding import FindIndex


def principal_laws(library: Library, count: int) -> list[CatalogueEntry]:
    """The Constitution, and then the acts that `find` favours: much cited, and in daily use.

    Repealed and amending acts are left out. A store that awaits its upgrade cannot rank its acts.
    """
    acts = library.catalogue.acts.values()
    constitutions = [act for act in acts if act.kind == "constitution"]
    find_index = FindIndex(library.store.db)
    if not find_index.is_indexed():
        return constitutions
    repealed_by_text = library.effects.repealed_without_notice
    others = [
        act
        for act in acts
        if act.kind != "constitution"
        and not (act.amending or act.repealed or act.act_id in repealed_by_text)
    ]
    prominence = Prominence(find_index, library.known_laws)
    others.sort(key=lambda act: -prominence.of(act.act_id))
    return [*constitutions, *others][:count]
