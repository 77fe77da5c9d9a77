"""What every export says of itself: what is missing from it, where it is from, and its limits."""

import json
from typing import Any

from bdlaw import __version__
from bdlaw.exports.view import ExportView
from bdlaw.model.answers.effect import NO_PROOF
from bdlaw.model.place import Place
from bdlaw.model.urls import OFFICIAL_ORIGIN, official_url

RIGHTS = "The rights in the text stay with its publisher, the Government of Bangladesh."
LIMITS = (
    "The text is the site's as captured, its mistakes included. It is not the Gazette, and a"
    " capture's date does not say what was in force on it.",
    "Clauses, references, amendment records, and the marks for omitted sections and amending acts"
    " are pattern-matched, and null where unsure.",
    f"Effects and repeals: {NO_PROOF[0].lower()}{NO_PROOF[1:]}",
    "Schedules and authentic texts are PDFs on the site. Only `export attachments` has their text.",
    "The site holds only some of the laws ever made: of at least 92 ordinances of 1976, it has 30."
    " That a law is not here does not show that it was never made, or that it has ended.",
    "Only queued acts are here. Those under failed and pending have no text in this export.",
)


def manifest(
    view: ExportView, whole: ExportView, export_format: str, next_since: Place | None
) -> dict[str, Any]:
    """`view` has the acts that are written. What is missing is told of the `whole`, of which an
    increment is a part.
    """
    captured = view.acts
    missing, failed_since = [], []
    for entry in whole.each_in_queue():
        if entry.act_id not in whole.all_acts:
            missing.append(entry)
        elif entry.state == "failed":
            failed_since.append(entry.act_id)
    dates, imported = set(), 0
    for act_id in captured:
        if capture := view.history(act_id).current:
            dates.add(capture.captured_at)
            if capture.origin == "imported":
                imported += 1
    unread_lists, unfinished_sync = view.unread_lists(), view.has_unfinished_sync()
    return {
        "format": export_format,
        "generator": f"bdlaw {__version__}",
        "source": OFFICIAL_ORIGIN,
        "as_of": view.as_of,
        "captured_from": min(dates, default=None),
        "captured_until": max(dates, default=None),
        "acts": len(captured),
        "imported_acts": imported,
        "complete": not (missing or unread_lists or unfinished_sync),
        "unread_lists": unread_lists,
        "unfinished_sync": unfinished_sync,
        "next_since": next_since and str(next_since),
        "failed": [
            {
                "act_id": e.act_id,
                "url": official_url(e.act_id),
                "reason": e.reason,
                "detail": e.detail,
            }
            for e in missing
            if e.state == "failed"
        ],
        "pending": [entry.act_id for entry in missing if entry.state != "failed"],
        "latest_attempt_failed": failed_since,
        "rights": RIGHTS,
        "limits": list(LIMITS),
    }


def of_files(view: ExportView) -> dict[str, Any]:
    """What an export of the pages of PDFs says besides."""
    files = list(view.stored_files())
    return {
        "stored_files": len(files),
        "unread_files": [
            file.model_dump(include={"act_id", "url", "state", "failure"})
            for file in files
            if file.state != "read"
        ],
        "conventions": (
            "Only stored files are here, each frozen at its date. A page whose method is ocr was"
            " read by machine, with mistakes. One that is unreadable has no text."
        ),
    }


def encoded(details: dict[str, Any]) -> bytes:
    return json.dumps(details, indent=2, ensure_ascii=False).encode() + b"\n"
