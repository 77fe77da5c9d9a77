"""The Worker to deliver to, and the job that the token stands for."""

import base64
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from bdlaw.model.errors import InputError
from bdlaw.model.urls import origin_of

BASE = "BDLAW_CALLBACK_BASE"
TOKEN = "BDLAW_CALLBACK_TOKEN"
REPLACE_CORPUS = "BDLAW_REPLACE_CORPUS"
_TOKEN_FORM = re.compile(r"[!-~]{1,8000}")  # printable ASCII, without spaces


def worker_address(base: str) -> str:
    """One spelling for a Worker, under which the store knows what it holds."""
    if (origin := origin_of(base)) is None:
        raise InputError(f"{BASE} must be an http or https URL without a user name.")
    return origin + urlsplit(base.strip()).path.rstrip("/")


@dataclass(frozen=True)
class Target:
    base: str
    token: str = field(repr=False)
    replaces_corpus: bool = False  # even if this store lacks acts that the Worker shows

    def __post_init__(self) -> None:
        if not _TOKEN_FORM.fullmatch(self.token):
            raise InputError(f"{TOKEN} has spaces or other characters that no token has.")

    @classmethod
    def configured(cls, setting: Callable[[str], str | None] = os.environ.get) -> "Target | None":
        """None if no Worker is named. A crawl passes a `setting` that reads Scrapy's too."""
        base = setting(BASE)
        token = os.environ.get(TOKEN) or None
        if (setting(TOKEN) or None) != token:
            raise InputError(f"Give {TOKEN} in the environment only: settings show up in logs.")
        if not base and not token:
            return None
        if not base or not token:
            raise InputError(f"Set both {BASE} and {TOKEN} to deliver, or neither.")
        replaces = (setting(REPLACE_CORPUS) or "0").strip().lower()
        if replaces not in ("0", "1", "false", "true"):
            raise InputError(f"{REPLACE_CORPUS} must be 1 or 0; got {replaces!r}")
        return cls(
            base=worker_address(base),
            token=token.strip(),
            replaces_corpus=replaces in ("1", "true"),
        )

    @cached_property
    def _claims(self) -> dict[str, Any]:
        """The Worker's tokens are JSON in base64. One of another form has no claims."""
        try:
            claims = json.loads(base64.b64decode(self.token + "=="))
        except (ValueError, RecursionError):
            return {}
        return claims if isinstance(claims, dict) else {}

    @property
    def job_id(self) -> str | None:
        job_id = self._claims.get("jobId")
        # It becomes part of a URL's path.
        if isinstance(job_id, str) and re.fullmatch(r"[A-Za-z0-9_-]+", job_id):
            return job_id
        return None

    @property
    def expires_at(self) -> float | None:
        """In seconds. The token has milliseconds, as a string."""
        expiry = str(self._claims.get("exp"))
        return int(expiry) / 1000 if re.fullmatch(r"[0-9]{1,15}", expiry) else None
