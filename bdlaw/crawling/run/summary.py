"""What a run says when it ends, and its exit status. It covers all runs of the job."""

from contextlib import suppress
from typing import Any

from bdlaw.crawling.run.job import CrawlJob
from bdlaw.crawling.run.jobdir import DELIVERED
from bdlaw.crawling.run.stop import Stop
from bdlaw.delivery.courier import Courier
from bdlaw.model.errors import BdlawError, Exit, InputError, StoreError
from bdlaw.model.hints import command, next_step
from bdlaw.query.changes.listing import ChangeList
from bdlaw.query.changes.on_the_site import replaced_files, start_of_batch
from bdlaw.query.library import Library
from bdlaw.query.status import read_status
from bdlaw.text.display import counted

_MOST_CHANGES = 200


def summarise(
    job: CrawlJob,
    stop: Stop,
    courier: Courier | None,
    retry_response: dict[str, Any] | None,
) -> tuple[list[str], Exit]:
    lines = [str(stop.error)] if stop.error else []
    if isinstance(stop.error, InputError):
        return lines, stop.error.status
    if stop.interrupted:
        lines.append("Interrupted. Nothing is lost: the same command goes on from here.")
    try:
        status = read_status(job.store, job.config.worker.base if job.config.worker else None)
        changed = job.store.batches.changed_acts(job.batch_id)
        changes = _changes(job) if job.is_sync else []
        files = _files(job, is_sync=bool(changes)) if job.config.arguments.attachments else []
    except StoreError as error:
        return lines or [str(error)], Exit.INCOMPLETE
    if stop.is_requested or (courier and courier.problem):
        status.is_complete = False
    if not status.is_empty:
        lines += status.lines()
    if changed and not changes:
        listed = ", ".join(map(str, changed))
        lines.append(f"Changed on the site: {counted(len(changed), 'act')} ({listed}).")
    if retry_response and "result" in retry_response:
        lines.append(_retry_line(retry_response["result"]["retryResults"]))
    if courier:
        lines += courier.report(job.config.state.counters.get(DELIVERED, 0))
    lines.append(f"Batch {job.batch_id}, in {job.store.folder}")
    lines += [f"Next: {words}" for words in status.next_commands()]
    lines += files + changes
    return lines, exit_status(stop, status.is_complete)


def record_error(job: CrawlJob, stop: Stop, courier: Courier | None) -> None:
    """Put what went wrong in the audit log, where the panel finds it."""
    errors = []
    if stop.error:
        errors.append(str(stop.error) or repr(stop.error))
    if courier and courier.problem and not stop.interrupted:
        errors.append(f"Delivery stopped: {courier.problem}.")
    if errors:
        with suppress(StoreError):  # the store itself may be the cause
            job.store.audit.event("CrawlError", job.batch_id, {"error": "\n".join(errors)})


def exit_status(stop: Stop, is_complete: bool) -> Exit:
    if stop.error:
        return stop.error.status if isinstance(stop.error, BdlawError) else Exit.BUG
    if stop.interrupted:
        return Exit.INTERRUPTED
    return Exit.DONE if is_complete else Exit.INCOMPLETE


def _changes(job: CrawlJob) -> list[str]:
    since = start_of_batch(job.store, job.store.batches.unreported("sync")[-1])
    changes = ChangeList(Library(job.store), since).page(_MOST_CHANGES + 1)
    if not changes and any(intake.sync for intake in job.store.batches.open_intakes().values()):
        return ["The sync has not read the site's index, so it has looked for no change."]
    if not changes:
        return ["No act that was fetched has changed."]
    lines = ["Changes:", *(f"  {change.describe()}" for change in changes[:_MOST_CHANGES])]
    if len(changes) > _MOST_CHANGES:
        lines.append(f"  and more: `{command(f'changes --since {since}')}`")
    return lines


def _files(job: CrawlJob, is_sync: bool) -> list[str]:
    """A sync tells of replaced files among its changes."""
    batch = job.store.batches.get(job.batch_id)
    if batch is None or not job.store.files.act_ids(batch.started_at):
        return []
    lines = [f"Next: {next_step(command('read-pdfs'), 'reads the files that were fetched')}"]
    if not is_sync:
        replaced = replaced_files(job.store, start_of_batch(job.store, batch))
        lines += [change.describe() for change in replaced]
    return lines


def _retry_line(results: dict[str, Any]) -> str:
    line = f"Batch retry: {results['successfulItems']} of {results['itemsRetried']} succeeded."
    if results["retryStatus"] != "COMPLETED":
        line += " It stopped under the success threshold."
    return line
