"""What every export says of itself: what is missing from it, where it is from, and its limits."""

import json
from typing import Any

from bdlaw import __version__
from bdlaw.corpus.library import Library
from bdlaw.model.urls import OFFICIAL_ORIGIN, official_url

RIGHTS = "The rights in the text stay with its publisher, the Government of Bangladesh."
LIMITS = (
    "The text is the site's as captured, its mistakes included. It is not the Gazette, and a"
    " capture's date does not say what was in force on it.",
    "Clauses, references, amendment records, and the marks for omitted sections and amending acts"
    " are pattern-matched, and null where unsure.",
    "Schedules and authentic texts are PDFs on the site. They are linked; their text is not here.",
    "Only queued acts are here. Those under failed and pending have no text in this export.",
)


def manifest(library: Library, export_format: str) -> dict[str, Any]:
    """It has no time of its own, so an unchanged corpus gives an unchanged manifest."""
    store, captured = library.store, library.catalogue.acts
    missing = [entry for entry in store.queue.entries() if entry.act_id not in captured]
    current = (store.captures.history(act_id, library.as_of).current for act_id in captured)
    provenance = [(capture.captured_at, capture.origin) for capture in current if capture]
    return {
        "format": export_format,
        "generator": f"bdlaw {__version__}",
        "source": OFFICIAL_ORIGIN,
        "as_of": library.as_of,
        "captured_from": min(provenance, default=[None])[0],
        "captured_until": max(provenance, default=[None])[0],
        "acts": len(captured),
        "imported_acts": sum(origin == "imported" for _, origin in provenance),
        "complete": not missing,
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
        "latest_attempt_failed": [i for i in store.queue.ids("failed") if i in captured],
        "rights": RIGHTS,
        "limits": list(LIMITS),
    }


def encoded(details: dict[str, Any]) -> bytes:
    return json.dumps(details, indent=2, ensure_ascii=False).encode() + b"\n"
