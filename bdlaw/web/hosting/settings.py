"""How a server is reached, and so what it may do."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request

from bdlaw.model.errors import InputError
from bdlaw.model.urls import origin_of

COSTLY_A_MINUTE = 60


@dataclass(frozen=True)
class Hosting:
    is_loopback: bool = True
    public_url: str | None = None  # the origin that a proxy serves it at
    costly_a_minute: int = COSTLY_A_MINUTE  # for each client, if it is public

    @property
    def is_public(self) -> bool:
        return self.public_url is not None or not self.is_loopback

    @property
    def public_host(self) -> str | None:
        return urlsplit(self.public_url).netloc if self.public_url else None

    def origin(self, request: Request) -> str:
        """For an address that must be whole, as in a feed."""
        return self.public_url or f"{request.url.scheme}://{request.url.netloc}"


def public_origin(typed: str) -> str:
    origin = origin_of(typed)
    if origin is None or typed.strip().rstrip("/").count("/") > 2 or {"?", "#", "@"} & set(typed):
        raise InputError(
            "The public address must be a scheme, a host and at most a port, such as"
            f" https://laws.example.org; got {typed!r}"
        )
    return origin
