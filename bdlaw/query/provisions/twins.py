"""The site has the Constitution as two acts, one in each language. This pairs their articles."""

from bdlaw.model.act import Section
from bdlaw.model.answers.english import Counterpart
from bdlaw.model.answers.reading import Reading
from bdlaw.model.capture import CatalogueEntry
from bdlaw.query.names.catalogue import Catalogue


def twin_of(catalogue: Catalogue, act_id: int) -> CatalogueEntry | None:
    own = catalogue.acts.get(act_id)
    if own is None or own.kind != "constitution":
        return None
    others = (catalogue.acts[other] for other in catalogue.numbered("constitution", None, None))
    return next((other for other in others if other.language != own.language), None)


def counterpart_of(section: Section, twin: Reading) -> Counterpart | None:
    if (other := twin.paired_with(section)) is None:
        return None
    act = twin.act
    return Counterpart(
        act_id=act.act_id, key=other.key, language=act.language, citation=act.cite(other)
    )
