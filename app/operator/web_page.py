"""What the phone page can ask for. All but its own files needs a token, which the PIN gives.

The token goes in a header and is no cookie, so a browser never adds it to another site's request.
"""

import hmac
import json
import math
import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from html import escape
from http import HTTPStatus
from typing import NamedTuple

from app.operator.counter import Counter, Order
from app.operator.pin import Door, Pin, Verdict
from app.operator.web_server import Reply, Request
from assets.files import ROOT
from assets.wording import Messages, clock_text

MAX_SESSIONS, SESSION_SECONDS = 8, 12 * 3600.0
_PICTURE_PATIENCE = 2.0  # s
_FILES = {
    "/": ("web/operator.html", "text/html; charset=utf-8"),
    "/operator.css": ("web/operator.css", "text/css; charset=utf-8"),
    "/operator.js": ("web/operator.js", "text/javascript; charset=utf-8"),
    "/icon.svg": ("web/icon.svg", "image/svg+xml"),
    "/medium.ttf": ("fonts/Quicksand-Medium.ttf", "font/ttf"),
    "/bold.ttf": ("fonts/Quicksand-Bold.ttf", "font/ttf"),
}
_REFUSALS = {
    "wrong": HTTPStatus.UNAUTHORIZED,
    "wait": HTTPStatus.TOO_MANY_REQUESTS,
    "unset": HTTPStatus.FORBIDDEN,
}


class _Session(NamedTuple):
    token: bytes
    pin: str | None  # the identity of the one that opened it
    ends: float


def refusal(say: Messages, verdict: Verdict) -> str:
    """What to tell someone whose PIN did not let them in."""
    if verdict.wait:
        return say("operator.wait", time=clock_text(math.ceil(verdict.wait)))
    return say(f"operator.{verdict.answer}")


def _json(status: int, value: object) -> Reply:
    return Reply(status, json.dumps(value).encode(), "application/json")


def _field(request: Request, name: str) -> str:
    try:
        value = json.loads(request.body)[name]
    except (ValueError, TypeError, KeyError):
        return ""
    return value if isinstance(value, str) else ""


class WebPage:
    def __init__(
        self, counter: Counter, pin: Pin, say: Messages, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._counter, self._pin, self._say, self._now = counter, pin, say, now
        self._sessions: deque[_Session] = deque(maxlen=MAX_SESSIONS)

    def answer(self, request: Request) -> Reply:
        route = (request.method, request.path)
        if request.method == "GET" and request.path in _FILES:
            return self._file(*_FILES[request.path])
        if route == ("POST", "/unlock"):
            return self._unlock(_field(request, "pin"))
        if not (session := self._session(request.token)):
            return _json(HTTPStatus.UNAUTHORIZED, {"message": self._say("operator.enter_pin")})
        if route == ("GET", "/overview"):
            return _json(HTTPStatus.OK, asdict(self._counter.overview))
        if route == ("GET", "/picture"):
            jpeg = self._counter.picture(_PICTURE_PATIENCE)
            return (
                Reply(HTTPStatus.OK, jpeg, "image/jpeg") if jpeg else Reply(HTTPStatus.NO_CONTENT)
            )
        if route == ("POST", "/order"):
            return self._order(_field(request, "order"))
        if route == ("POST", "/lock"):
            with suppress(ValueError):  # Another request may have been first.
                self._sessions.remove(session)
            return _json(HTTPStatus.OK, {"message": ""})
        return Reply(HTTPStatus.NOT_FOUND, b"There is no such page.")

    def _file(self, name: str, kind: str) -> Reply:
        data = (ROOT / "assets" / name).read_bytes()
        if name.endswith(".html"):
            filled = re.sub(r"{{(\S+?)}}", lambda key: escape(self._say(key[1])), data.decode())
            data = filled.encode()
        return Reply(HTTPStatus.OK, data, kind)

    def _unlock(self, pin: str) -> Reply:
        if not pin:
            return _json(HTTPStatus.BAD_REQUEST, {"message": self._say("operator.enter_pin")})
        identity, verdict = self._pin.identity, self._pin.check(pin, Door.WEB)
        if verdict.answer != "right":
            return _json(_REFUSALS[verdict.answer], {"message": refusal(self._say, verdict)})
        token = secrets.token_urlsafe(32)
        self._sessions.append(_Session(token.encode(), identity, self._now() + SESSION_SECONDS))
        return _json(HTTPStatus.OK, {"token": token})

    def _session(self, token: str) -> _Session | None:
        given = token.encode(errors="replace")
        for each in tuple(self._sessions):
            if hmac.compare_digest(each.token, given):
                return each if self._now() < each.ends and each.pin == self._pin.identity else None
        return None

    def _order(self, name: str) -> Reply:
        if name not in tuple(Order):
            return _json(HTTPStatus.BAD_REQUEST, {"message": f"Orders: {', '.join(Order)}."})
        if name in self._counter.overview.orders and self._counter.order(Order(name)):
            return _json(HTTPStatus.ACCEPTED, {"message": self._say(f"operator.done.{name}")})
        return _json(HTTPStatus.CONFLICT, {"message": self._say("operator.not_now")})
