"""Binds a port and runs an application on it."""

import ipaddress
import socket

import uvicorn
from starlette.requests import Request
from starlette.types import ASGIApp

from bdlaw.model import limits
from bdlaw.model.errors import InputError


class Server:
    def __init__(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            raise InputError(
                f"Cannot listen on {host} port {port}: {error.strerror}. Try --port."
            ) from None
        address, port = self._socket.getsockname()[:2]
        self.is_loopback = ipaddress.ip_address(address).is_loopback
        self.url = f"http://{f'[{address}]' if ':' in address else address}:{port}"

    def run(self, app: ASGIApp) -> None:
        config = uvicorn.Config(
            app, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=3
        )
        uvicorn.Server(config).run([self._socket])


async def limited_body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > limits.REQUEST_BYTES:
            raise InputError(
                f"The request is over the limit of {limits.REQUEST_BYTES // limits.MB} MB."
            )
    return body
