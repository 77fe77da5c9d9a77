"""No one client may keep a public server busy with costly queries. Sections are not limited."""

import math
import re
import time

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from bdlaw.text.message import say
from bdlaw.web.guard import is_for_panel
from bdlaw.web.hosting.settings import Hosting
from bdlaw.web.json_api.app import is_for_api
from bdlaw.web.json_api.errors import error_response
from bdlaw.web.pages import Pages

_COSTLY_PATH = re.compile(
    r"""
    / (?: search | find | definitions | compare | diff | effects | outstanding
        | changes (?:\.atom)? | text
      ) /? $
    """,
    re.X,
)


def _is_costly(request: Request) -> bool:
    is_on_a_day = "on" in request.query_params or "as_of" in request.query_params
    is_a_check = request.method == "POST" and not is_for_panel(request)
    return is_on_a_day or is_a_check or bool(_COSTLY_PATH.search(request.scope["path"]))


class RateLimit(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, hosting: Hosting, pages: Pages) -> None:
        super().__init__(app)
        self._pages = pages
        self._limit = RateLimitItemPerMinute(hosting.costly_a_minute)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        client = request.client.host if request.client else ""
        if not _is_costly(request) or self._limiter.hit(self._limit, client):
            return await call_next(request)
        free_at = self._limiter.get_window_stats(self._limit, client).reset_time
        message = say("That was too many searches and comparisons. Try again in a minute.")
        if is_for_api(request):
            response = error_response(429, message, "too_many_requests")
        else:
            response = self._pages.problem(request, 429, message)
        response.headers["Retry-After"] = str(max(1, math.ceil(free_at - time.time())))
        return response
