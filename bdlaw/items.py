"""What the spider yields. The store pipeline turns it into the act's record."""

from dataclasses import dataclass, field

from bdlaw.corpus.capture import Capture
from bdlaw.model.failures import Fault, Strategy


@dataclass
class AttemptItem:
    """One try at one act. It has a capture or a fault; with neither, it fetched files only."""

    act_id: int
    is_retry: bool
    strategy: Strategy = Strategy.STANDARD
    capture: Capture | None = field(default=None, repr=False)
    fault: Fault | None = None
    retry_at: float | None = None
    during_outage: bool = False
