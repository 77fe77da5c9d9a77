"""What the spider yields, and what the store pipeline makes of it."""

from dataclasses import dataclass, field
from typing import Any

from bdlaw.crawling.retry.policy import Setback
from bdlaw.crawling.targets import FetchTarget, Tries
from bdlaw.delivery.versions import StoredAct
from bdlaw.ingest.capture import Capture
from bdlaw.model.failures import Fault, Strategy


@dataclass
class AttemptItem:
    """One try at one act. With neither a capture nor a failure, there was no text to take."""

    act_id: int
    tries: Tries
    strategy: Strategy = Strategy.STANDARD
    capture: Capture | None = field(default=None, repr=False)
    # A download fails with its retry decided. A bare fault was found in pages that had arrived.
    # Beside a capture, it is the failure of the contents page.
    failure: Setback | Fault | None = None
    remark: str | None = None  # on a success, for the audit log

    @classmethod
    def of(cls, target: FetchTarget, setback: Setback | None = None) -> "AttemptItem":
        return cls(target.act_id, target.tries or Tries(), target.strategy, failure=setback)


@dataclass
class StoredActItem:
    """An act of the job that needs no request."""

    act_id: int


class ActRecord(dict[str, Any]):
    """The record of docs/records.md, which feeds and users' pipelines get."""

    stored: StoredAct | None = None  # for the delivery pipeline, which takes it off
