"""Keeps the panel to whoever has its token. Behind a proxy, every request comes from loopback."""

import hashlib
import os
import re
import secrets

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp

from bdlaw.model.errors import InputError
from bdlaw.web.pages import Pages

TOKEN = "BDLAW_PANEL_TOKEN"
_PANEL = "/crawl"
_REFUSAL = (
    "The crawl's panel is for the operator of this server. If that is you, open the link that"
    " `bdlaw serve` printed when it started."
)


def panel_token() -> str:
    """The operator's own, or else a new one for as long as this server runs."""
    token = os.environ.get(TOKEN, "").strip() or secrets.token_urlsafe(24)
    if not re.fullmatch(r"[A-Za-z0-9._~-]{16,200}", token):
        raise InputError(f"{TOKEN} must be 16 to 200 letters, digits, dots, dashes or underscores.")
    return token


class PanelAccess(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, token: str, pages: Pages) -> None:
        super().__init__(app)
        self._token = token
        self._pages = pages
        # A browser shares cookies between the ports of a host, so each server names its own.
        self._cookie = f"bdlaw-{hashlib.sha256(token.encode()).hexdigest()[:8]}"

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        if not request.scope["path"].startswith(_PANEL):
            return await call_next(request)
        in_link = request.query_params.get("token", "")
        if request.method == "GET" and self._is_right(in_link):
            return self._let_in(request)
        in_header = request.headers.get("authorization", "").removeprefix("Bearer ")
        in_cookie = request.cookies.get(self._cookie, "")
        if any(map(self._is_right, (in_link, in_header, in_cookie))):
            return await call_next(request)
        return self._pages.render("problem", 403, message=_REFUSAL)

    def _is_right(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._token.encode())

    def _let_in(self, request: Request) -> Response:
        """The token moves from the address, which people copy, into a cookie."""
        address = request.url.remove_query_params("token")
        response = RedirectResponse(f"{address.path}?{address.query}".rstrip("?"), 303)
        response.set_cookie(self._cookie, self._token, path=_PANEL, httponly=True, samesite="lax")
        return response
