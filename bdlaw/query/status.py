"""Where the corpus stands, and what to do next."""

import time
from collections import Counter

from pydantic import computed_field

from bdlaw.model.act_lists import named
from bdlaw.model.answers.effect import Effect
from bdlaw.model.failures import Reason
from bdlaw.model.hints import command, crawl_command, next_step
from bdlaw.model.settings import CrawlSettings
from bdlaw.store.folder import Store
from bdlaw.store.records.batches import Batch
from bdlaw.store.records.choices import ScopeName
from bdlaw.store.records.queue import Counts
from bdlaw.text.display import counted

HOW_TO_QUEUE = (
    "Nothing is queued. Queue acts with `scrapy crawl bdlaw -a acts=11,26` (or acts=all,"
    " volume=57, queue=FILE) or `bdlaw queue add 11 26`, or try `bdlaw demo`."
)

_SCOPES: dict[ScopeName | None, str] = {
    "whole_site": "Scope: the whole site. A sync adds every new law.",
    "chosen": "Scope: chosen acts. A sync adds only the laws that change them.",
    None: "Scope: chosen acts, unless the first sync finds most of the site here.",
}


class Status(Counts):
    data_dir: str
    is_complete: bool
    scope: ScopeName | None  # None until the user or the first sync has said
    left_out: list[int]  # removed by the user, and not brought back by a sync
    on_trial: int  # of the queued acts: recent laws, which stay only if they change a chosen act
    passed_over: list[int]  # recent laws that were tried, and change no chosen act
    unchosen: list[int]  # in a corpus of chosen acts: those fetched while it was the whole site
    unfollowed_laws: int  # new ones, whose amended acts a stopped sync has yet to queue
    failure_reasons: dict[str, int]
    failed_but_captured: int
    failed_in_files_only: int  # of those: the text was fetched, and one of its files was not
    unread_lists: list[str]
    manual_review: int
    retryable: int
    undelivered: dict[str, int]
    batch_id: str | None
    batch: Batch | None
    settings: CrawlSettings
    # None where they were not counted.
    outstanding_effects: int | None = None
    acts_with_outstanding_effects: int | None = None
    outstanding_by_state: dict[str, int] | None = None

    @property
    def is_empty(self) -> bool:
        return not self.queued and not self.unread_lists

    @property
    def has_work_left(self) -> bool:
        """For a crawl without arguments."""
        return bool(self.pending or self.unread_lists or self.unfollowed_laws)

    @property
    def _failed_refreshes(self) -> int:
        return self.failed_but_captured - self.failed_in_files_only

    @computed_field  # type: ignore[prop-decorator]
    @property
    def headline(self) -> str:
        if self.is_empty:
            return "Empty"
        if self.batch and self.batch.running:
            return "Running"
        return "Complete" if self.is_complete else "Unfinished"

    def lines(self) -> list[str]:
        if self.is_empty:
            return [HOW_TO_QUEUE]
        lines = [
            f"{self.headline}: {self.succeeded:,} of {counted(self.queued, 'act')} succeeded,"
            f" {self.failed:,} failed, {self.retried:,} retried, {self.pending:,} pending."
        ]
        if self.batch and self.batch.activity:
            lines.append(f"Now: {self.batch.activity.describe(time.time())}")
        if self.unread_lists:
            lines.append(
                f"Not read yet, so its acts are not queued: {', '.join(self.unread_lists)}."
            )
        if self.unfollowed_laws and not self.pending:
            laws = counted(self.unfollowed_laws, "new law")
            lines.append(f"A sync has yet to queue the acts that are changed by {laws}.")
        if self.failed:
            reasons = ", ".join(f"{name} ({n})" for name, n in self.failure_reasons.items())
            lines.append(f"Failures: {reasons}. `{command('failures')}` lists them.")
        if self._failed_refreshes:
            lines.append(
                f"The earlier capture stays readable for {self._failed_refreshes} of them."
            )
        if self.failed_in_files_only:
            lines.append(
                f"For {self.failed_in_files_only} of them the text is captured,"
                " and only a file has failed."
            )
        if self.manual_review:
            lines.append(f"Waiting for manual review: {counted(self.manual_review, 'act')}.")
        for worker, left in self.undelivered.items():
            if left:
                lines.append(f"Undelivered to {worker}: {counted(left, 'act')}.")
        if self.outstanding_effects and self.outstanding_by_state:
            states = ", ".join(f"{name} ({n:,})" for name, n in self.outstanding_by_state.items())
            lines.append(
                f"{counted(self.outstanding_effects, 'outstanding effect')} on"
                f" {counted(self.acts_with_outstanding_effects or 0, 'act')}: {states}."
                f" `{command('effects')}` lists them."
            )
        return lines

    def scope_lines(self) -> list[str]:
        lines = [_SCOPES[self.scope]]
        if self.on_trial:
            laws = counted(self.on_trial, "recent law")
            lines.append(f"On trial, and in the corpus only if they change it: {laws}.")
        if self.passed_over:
            lines.append(f"Tried, and passed over: {named(self.passed_over)}.")
        if self.unchosen:
            lines.append(
                f"Fetched for the whole site, and kept until removed: {named(self.unchosen)}."
            )
        if self.left_out:
            lines.append(f"Removed, and left out by syncs: {named(self.left_out)}.")
        return lines

    def count_effects(self, outstanding: dict[int, list[Effect]]) -> None:
        states = Counter(effect.state for effects in outstanding.values() for effect in effects)
        self.outstanding_by_state = {str(state): states[state] for state in sorted(states)}
        self.outstanding_effects = states.total()
        self.acts_with_outstanding_effects = len(outstanding)

    def next_commands(self) -> list[str]:
        if self.is_empty or (self.batch and self.batch.running):
            return []
        steps: list[tuple[str, str]] = []  # a command, and what it is for
        if self.has_work_left:
            steps.append((crawl_command(), "go on with what is left"))
        if self.unread_lists:
            steps.append((command("queue remove --lists"), "give up the unread lists"))
        if self.retryable:
            steps.append((crawl_command("-a retry_failed=1"), "try the failed acts again"))
        if self.failed > self.retryable:
            steps += self._steps_beyond_a_retry()
        if self.failure_reasons.keys() & {Reason.ROWS_MISMATCH, Reason.CONTENT_UNCONFIRMED}:
            steps.append((command("captures list ACT"), "look at a suspect capture"))
        if any(self.undelivered.values()):
            steps.append((command("deliver"), "with a new job's token, if this job has ended"))
        if not steps:
            return [command("export acts -o acts.jsonl")]
        return [next_step(words, purpose) for words, purpose in steps]

    def _steps_beyond_a_retry(self) -> list[tuple[str, str]]:
        """For the acts that a batch retry leaves out."""
        steps = [(command("retry --force"), "also those that are under review or missing")]
        if self.failed > self.failed_but_captured:
            steps.append((command("queue remove ACT"), "give up an act that has no capture"))
        if self._failed_refreshes:
            steps.append((command("captures accept ACT"), "make do with the capture that there is"))
        if self.failed_in_files_only:
            steps.append((command("failures clear ACT"), "go on without the file that has failed"))
        return steps


def read_status(store: Store, worker: str | None = None) -> Status:
    """What `worker` lacks is work left to do. Without one, the last Worker is only told of."""
    with store.db.snapshot():
        counts = store.queue.counts()
        batch = store.batches.get()
        unread_lists = store.batches.unread_lists()
        scope, left_out = store.scope.get(), store.scope.left_out()
        entries, unfollowed = store.queue.entries(), store.listing.unfollowed()
        tried = store.listing.with_news("passed_over")
        chosen = [worker] if worker else store.deliveries.workers()[:1]
        undelivered = {name: len(store.deliveries.undelivered(name)) for name in chosen}
    members = {entry.act_id for entry in entries if not entry.is_on_trial}
    failed = [entry for entry in entries if entry.state == "failed"]
    captured = [entry for entry in failed if entry.has_capture]
    worker_lacks_some = bool(worker and undelivered[worker])
    return Status(
        **counts.model_dump(),
        data_dir=str(store.folder),
        is_complete=counts.complete and not (unread_lists or unfollowed or worker_lacks_some),
        scope=scope,
        left_out=left_out,
        on_trial=counts.queued - len(members),
        passed_over=sorted(tried.difference(members, left_out)),
        unchosen=[e.act_id for e in entries if e.wanted_as == "site" and scope == "chosen"],
        unfollowed_laws=len(unfollowed),
        unread_lists=unread_lists,
        failure_reasons=Counter(str(entry.reason) for entry in failed),
        failed_but_captured=len(captured),
        failed_in_files_only=sum(not entry.wants_text for entry in captured),
        manual_review=sum(entry.manual_review for entry in failed),
        retryable=sum(not entry.manual_review and not entry.not_on_site for entry in failed),
        undelivered=undelivered,
        batch_id=batch.batch_id if batch else None,
        batch=batch,
        settings=store.settings.read(),
    )
