"""Keeps other sites out, and keeps the pages from loading anything from elsewhere."""

import re

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp

from bdlaw.web.json_api.app import is_for_api
from bdlaw.web.json_api.errors import error_response

_LOOPBACK = re.compile(r"(?:localhost|127(?:\.[0-9]{1,3}){3}|\[::1\])(?::[0-9]{1,5})?", re.I)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, read_only: bool, loopback: bool) -> None:
        super().__init__(app)
        self._loopback = loopback
        self._read_only = read_only

    def _objection(self, request: Request) -> str | None:
        host = request.headers.get("host", "")
        # Another site can point a name of its own at 127.0.0.1, but cannot fake this header.
        if self._loopback and not _LOOPBACK.fullmatch(host):
            return "This page answers only at a loopback address."
        if request.method in ("GET", "HEAD"):
            return None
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
