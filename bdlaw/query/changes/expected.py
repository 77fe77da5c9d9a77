"""The acts whose pages are likely to change because of a new law."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bdlaw.model.passage import Passage
from bdlaw.query.library import Library

_CHANGES_A_LAW = re.compile("amend|repeal|সংশোধন|রহিত", re.I)


class ChangedActs(NamedTuple):
    surely: set[int]
    # With all that its amending sections cite: a needless look costs two requests, a miss a month.
    possibly: set[int]


def acts_changed_by(library: Library, act_id: int) -> ChangedActs:
    """The law must have a capture, and need not be queued."""
    act = library.require(act_id).act

    def cited_in(passages: Sequence[Passage | None]) -> set[int]:
        references = (r for passage in passages if passage for r in passage.references)
        return {r.act_id for r in references if r.act_id and r.act_id != act_id}

    orders = library.effects.evidence.orders_by(act_id)
    surely = {order.act_id for order in orders if order.act_id and order.act_id != act_id}
    if act.amending:
        surely |= cited_in([act.long_title, act.preamble])
    amending = [s for s in act.sections if act.amending or _CHANGES_A_LAW.search(s.heading or "")]
    return ChangedActs(surely, surely | cited_in(amending))
