"""What a run says when it ends, and its exit status."""

from bdlaw.corpus.status import read_status
from bdlaw.crawling.run import Run
from bdlaw.model.errors import BdlawError, Exit, InputError, StoreError
from bdlaw.model.text import counted


def summarise(run: Run) -> tuple[list[str], Exit]:
    lines = [str(run.error)] if run.error else []
    if isinstance(run.error, InputError):
        return lines, run.error.status
    if run.interrupted:
        lines.append("Interrupted. Nothing is lost: the same command goes on from here.")
    try:
        status = read_status(run.store, run.target.base if run.target else None)
    except StoreError as error:
        return lines or [str(error)], Exit.INCOMPLETE
    delivery_failed = bool(run.courier and run.courier.problem)
    status.is_complete &= not (run.error or run.interrupted or delivery_failed)
    if status.queued:
        lines += status.lines()
    if run.changed:
        changed = ", ".join(map(str, sorted(run.changed)))
        lines.append(f"Changed on the site: {counted(len(run.changed), 'act')} ({changed}).")
    if result := (run.retry_response or {}).get("result"):
        results = result["retryResults"]
        lines.append(
            f"Batch retry: {results['successfulItems']} of {results['itemsRetried']} succeeded."
            + (" It stopped under the success threshold." * (results["retryStatus"] != "COMPLETED"))
        )
    if run.courier:
        lines += run.courier.report()
    lines.append(f"Batch {run.batch_id}, in {run.store.folder}")
    lines += [f"Next: {command}" for command in status.next_commands()]
    if run.error:
        return lines, run.error.status if isinstance(run.error, BdlawError) else Exit.BUG
    if run.interrupted:
        return lines, Exit.INTERRUPTED
    return lines, Exit.DONE if status.is_complete else Exit.INCOMPLETE
