"""Binds a port and runs an application on it."""

import ipaddress
import signal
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
        if family == socket.AF_INET6:
            address = f"[{address}]"
        self.url = f"http://{address}:{port}"

    def run(self, app: ASGIApp, behind_a_proxy: bool = False) -> None:
        """A proxy names the client. It is believed on loopback, or if in FORWARDED_ALLOW_IPS."""
        config = uvicorn.Config(
            app, log_level="warning", proxy_headers=behind_a_proxy, timeout_graceful_shutdown=3
        )
        server = uvicorn.Server(config)
        _stop_on_hangup(server)
        server.run([self._socket])


def _stop_on_hangup(server: uvicorn.Server) -> None:
    """A closed terminal must not leave the server's crawl running with no one to watch it."""
    # Windows has no such signal, and under `nohup` it is ignored on purpose.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)


async def limited_body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.REQUEST_BYTES:
            raise InputError(
                f"The request is over the limit of {limits.REQUEST_BYTES // limits.MB} MB."
            )
    return body
