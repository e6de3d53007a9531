"""A very small HTTP server, with limits on size, time and rate. It refuses other sites' pages."""

import io
import ipaddress
import os
import socket
import socketserver
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, NamedTuple
from urllib.parse import urlsplit

MAX_CONNECTIONS, MAX_CONNECTIONS_EACH = 32, 12  # at once: in all, and from one address
MAX_REQUEST_BYTES, MAX_BODY_BYTES = 16384, 256
REQUEST_SECONDS = 5.0  # for all of a request to arrive
MAX_RATE, BURST = 20.0, 40  # requests a second from one address, and how many may come at once
_STOP_SECONDS = 0.1
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "connect-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Request(NamedTuple):
    method: str
    path: str
    token: str  # from `Authorization: Bearer`
    body: bytes


class Reply(NamedTuple):
    status: int
    body: bytes = b""
    kind: str = "text/plain; charset=utf-8"


class _Metered(io.RawIOBase):
    """Reads a socket until the request's time or size is used up."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._deadline, self._left = time.monotonic() + REQUEST_SECONDS, MAX_REQUEST_BYTES

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if (seconds := self._deadline - time.monotonic()) <= 0 or self._left <= 0:
            raise TimeoutError
        self._connection.settimeout(seconds)
        count = self._connection.recv_into(buffer, min(len(buffer), self._left))
        self._left -= count
        return count


def _local_name() -> str:
    return f"{socket.gethostname().casefold().partition('.')[0]}.local"


def page_address(address: str, port: int) -> str:
    """What to type into a browser, for a server that listens there."""
    host = f"[{address}]" if ":" in address else address
    return (
        f"http://{_local_name() if ipaddress.ip_address(address).is_unspecified else host}:{port}"
    )


def _is_ours(host: str) -> bool:
    """Any other name could be another site's, pointed at this machine to read the page."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name not in ("localhost", socket.gethostname().casefold(), _local_name()):
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class _Handler(BaseHTTPRequestHandler):
    server: "WebServer"
    server_version, sys_version = "Gambol", ""

    def setup(self) -> None:
        super().setup()
        self.rfile.close()
        self.rfile = io.BufferedReader(_Metered(self.connection))

    def do_GET(self) -> None:
        reply = self._reply()
        self.connection.settimeout(REQUEST_SECONDS)
        self.send_response(reply.status)
        own = {"Content-Type": reply.kind, "Content-Length": str(len(reply.body))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged."""

    def _reply(self) -> Reply:
        headers = self.headers
        host, length = headers.get("Host", ""), headers.get("Content-Length", "0")
        if not (length.isascii() and length.isdigit() and len(length) < 10):
            return Reply(HTTPStatus.BAD_REQUEST, b"Content-Length is not a number.")
        body = self.rfile.read(min(int(length), MAX_BODY_BYTES + 1))
        if len(body) > MAX_BODY_BYTES:
            return Reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"The request is too large.")
        if not self.server.within_rate(self.client_address[0]):
            return Reply(HTTPStatus.TOO_MANY_REQUESTS, b"Too many requests. Slow down.")
        if not _is_ours(host):
            return Reply(HTTPStatus.FORBIDDEN, b"Open this page by the kiosk's IP address.")
        if headers.get("Origin", f"http://{host}") != f"http://{host}":
            return Reply(HTTPStatus.FORBIDDEN, b"Other sites' pages are refused.")
        if self.command == "POST" and headers.get_content_type() != "application/json":
            return Reply(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, b"Send application/json.")
        token = headers.get("Authorization", "").removeprefix("Bearer ")
        return self.server.answer(Request(self.command, self.path.partition("?")[0], token, body))


class WebServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # On Windows it would share a port that is taken.
    request_queue_size = MAX_CONNECTIONS

    def __init__(self, address: str, port: int, answer: Callable[[Request], Reply]) -> None:
        """Raises OSError if it cannot listen there."""
        self.address_family = socket.AF_INET6 if ":" in address else socket.AF_INET
        super().__init__((address, port), _Handler)
        self.answer, self.port = answer, int(self.server_address[1])
        self._lock = threading.Lock()
        self._open: dict[Any, str] = {}  # connections, to their addresses
        self._paid_until: dict[str, float] = {}  # by address
        threading.Thread(None, self.serve_forever, "web", [_STOP_SECONDS], daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def within_rate(self, address: str) -> bool:
        with self._lock:
            now = time.monotonic()
            self._paid_until = {each: t for each, t in self._paid_until.items() if t > now}
            until = self._paid_until.get(address, now) + 1 / MAX_RATE
            if within := until - now <= BURST / MAX_RATE:
                self._paid_until[address] = until
            return within

    def verify_request(self, request: Any, client_address: Any) -> bool:
        with self._lock:
            theirs = sum(each == client_address[0] for each in self._open.values())
            if room := len(self._open) < MAX_CONNECTIONS and theirs < MAX_CONNECTIONS_EACH:
                self._open[request] = client_address[0]
            return room

    def shutdown_request(self, request: Any) -> None:
        with self._lock:
            self._open.pop(request, None)
        super().shutdown_request(request)

    def finish_request(self, request: Any, client_address: Any) -> None:
        with suppress(OSError):  # A phone may go away at any moment.
            super().finish_request(request, client_address)
