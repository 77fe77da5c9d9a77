"""The paths of nodes, which are also the addresses of `bdlaw serve`."""

import re
from urllib.parse import urlencode


def act_path(act_id: int) -> str:
    return f"/act/{act_id}"


def section_path(act_id: int, key: str | None) -> str:
    """Without a key, the act's."""
    return f"{act_path(act_id)}/section/{key}" if key else act_path(act_id)


def file_path(act_id: int, sha256: str) -> str:
    """Of the text that was read from a stored file. Its hash names it, since URLs get reused."""
    return f"{act_path(act_id)}/file/{sha256[:12]}"


def pdf_path(act_id: int, sha256: str, page: int) -> str:
    """Opens the stored PDF at a page."""
    return f"{file_path(act_id, sha256)}.pdf#page={page}"


def comparison_path(act_id: int, by_act_id: int | None, by_law: str) -> str | None:
    """Of what one law changed in an act. None for a law that has neither an id nor a number."""
    if by_act_id is None and not re.search(r"\d of \d{4}$", by_law):
        return None
    return f"{act_path(act_id)}/compare?{urlencode({'by': by_act_id or by_law})}"
