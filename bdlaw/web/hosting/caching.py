"""Says for how long an answer may be kept, and spares sending one that the client has."""

import hashlib

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from bdlaw.web.guard import is_for_panel
from bdlaw.web.hosting.settings import Hosting

_SECONDS_KEPT = 300  # so long may a reader miss what a sync has just stored


class Caching(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        super().__init__(app)
        self._for_all = f"public, max-age={_SECONDS_KEPT}" if hosting.is_public else "no-cache"

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = await call_next(request)
        if request.method not in ("GET", "HEAD") or is_for_panel(request):
            response.headers["Cache-Control"] = "no-store"  # it may hold somebody's document
        elif response.status_code != 200:
            response.headers["Cache-Control"] = "no-cache"
        else:
            response.headers["Cache-Control"] = self._for_all
            if "etag" not in response.headers:  # a stored file has its own
                return await _with_a_tag(request, response)
        return response


async def _with_a_tag(request: Request, streamed: Response) -> Response:
    body = b"".join([chunk async for chunk in streamed.body_iterator])  # type: ignore[attr-defined]
    headers = streamed.headers
    headers["ETag"] = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        del headers["content-length"]
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers)
