"""What a request is for. It travels in the request's meta, where each middleware reads it."""

from dataclasses import dataclass, field, replace

from bdlaw.model.failures import Fault, Reason, Strategy
from bdlaw.model.urls import PageKind
from bdlaw.store.records.queue import Entry


@dataclass(frozen=True)
class Tries:
    """What an act, or a list of acts, has been through before this attempt."""

    retries: int = 0
    outages: int = 0
    rounds: int = 0  # of batch retry
    last_reason: Reason | None = None

    @classmethod
    def of(cls, entry: Entry) -> "Tries":
        return cls(
            retries=entry.retries,
            outages=entry.outages,
            rounds=entry.rounds,
            last_reason=entry.reason,
        )

    @property
    def is_retry(self) -> bool:
        return bool(self.retries or self.rounds)


@dataclass(frozen=True)
class FetchTarget:
    kind: PageKind | None  # None: any page of the site, as `scrapy shell` asks for
    number: int | None = None  # of the act, or of the volume
    tries: Tries | None = None  # None: no attempt of the job's, so it is never retried
    strategy: Strategy = Strategy.STANDARD
    threshold: int = 0
    files: tuple[str, ...] = ()  # the URL of this attachment, and of those that follow it
    is_judged: bool = True  # False for a page that is handed on as it comes
    is_repeat: bool = False
    is_witness: bool = False  # a print page that is asked for in place of the contents page
    conditions: dict[str, str] = field(default_factory=dict)  # headers, which a 304 may answer
    redirects: int = 0
    first_fault: Fault | None = None  # of the full-text page, which alone names a failure
    unrendered: bytes | None = field(default=None, repr=False)  # for the browser to fill in

    @property
    def act_id(self) -> int:
        assert self.number is not None
        return self.number

    def for_contents_page(self) -> "FetchTarget":
        return FetchTarget(PageKind.CONTENTS, self.number, self.tries)

    def for_witness(self) -> "FetchTarget":
        return FetchTarget(PageKind.PRINT, self.number, self.tries, is_witness=True)

    def for_next_file(self) -> "FetchTarget | None":
        if len(self.files) < 2:
            return None
        return replace(self, files=self.files[1:], redirects=0)


@dataclass(frozen=True)
class StoredActs:
    """Acts whose records come from the store, with no request to the site."""

    act_ids: list[int]
