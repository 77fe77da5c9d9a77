"""Who may use the server: no other site, and for the panel only whoever has its token.

The pages load nothing from elsewhere. Behind a proxy, every request comes from loopback.
"""

import hashlib
import os
import re
import secrets

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp

from bdlaw.model.errors import InputError
from bdlaw.text.message import say
from bdlaw.web.hosting.settings import Hosting
from bdlaw.web.json_api.app import is_for_api
from bdlaw.web.json_api.errors import error_response
from bdlaw.web.language.choice import Choice
from bdlaw.web.pages import Pages
from bdlaw.web.reader.checking import CHECK_PATH

_LOOPBACK = re.compile(r"(?:localhost|127(?:\.[0-9]{1,3}){3}|\[::1\])(?::[0-9]{1,5})?", re.I)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

TOKEN = "BDLAW_PANEL_TOKEN"
_PANEL = "/crawl"
_REFUSAL = say(
    "The crawl's panel is for the operator of this server. If that is you, open the link that"
    " the server printed when it started."
)


def is_for_panel(request: Request) -> bool:
    return bool(request.scope["path"].startswith(_PANEL))


class Guard(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, read_only: bool, hosting: Hosting) -> None:
        super().__init__(app)
        self._loopback, self._public_host = hosting.is_loopback, hosting.public_host
        self._read_only = read_only

    def _objection(self, request: Request) -> str | None:
        host = request.headers.get("host", "")
        # Another site can point a name of its own at 127.0.0.1, but cannot fake this header.
        is_public_name = host.lower() == self._public_host and not is_for_panel(request)
        if self._loopback and not (_LOOPBACK.fullmatch(host) or is_public_name):
            return "This page answers only at a loopback address."
        if request.method in ("GET", "HEAD") or Choice.of(request).path == CHECK_PATH:
            return None  # these change nothing
        if self._read_only:
            why = "its data folder is" if self._loopback else "it is not bound to loopback"
            return f"This server is read-only, since {why}."
        # A program that is no browser sends neither header.
        origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site")
        if origin not in (None, f"http://{host}") or site not in (None, "same-origin", "none"):
            return "Another site may not change anything here."
        return None

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        objection = self._objection(request)
        if objection is None:
            response = await call_next(request)
        elif is_for_api(request):
            response = error_response(403, objection)
        else:
            response = PlainTextResponse(objection, 403)
        response.headers.update(_HEADERS)
        return response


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
        if not is_for_panel(request):
            return await call_next(request)
        in_link = request.query_params.get("token", "")
        if request.method == "GET" and self._is_right(in_link):
            return self._let_in(request)
        in_header = request.headers.get("authorization", "").removeprefix("Bearer ")
        in_cookie = request.cookies.get(self._cookie, "")
        if any(map(self._is_right, (in_link, in_header, in_cookie))):
            return await call_next(request)
        return self._pages.problem(request, 403, _REFUSAL)

    def _is_right(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._token.encode())

    def _let_in(self, request: Request) -> Response:
        """The token moves from the address, which people copy, into a cookie."""
        address = request.url.remove_query_params("token")
        response = RedirectResponse(f"{address.path}?{address.query}".rstrip("?"), 303)
        response.set_cookie(self._cookie, self._token, path=_PANEL, httponly=True, samesite="lax")
        return response
