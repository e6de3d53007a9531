"""The page and its server, before a counter that the test tends."""

import http.client
import json
import socket
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.operator import web_server
from app.operator.counter import MAX_ORDERS, Counter, Device, Frame, Order, Overview
from app.operator.pin import Pin
from app.operator.web_page import SESSION_SECONDS, WebPage
from app.operator.web_server import Reply, Request, WebServer
from assets.wording import Messages
from tests.browser import chromium, eventually

PIN = "271828"
MARKUP = "<img src=x onerror=\"document.title='run'\">"
GUARDED = [("GET", "/overview"), ("GET", "/picture"), ("POST", "/order"), ("POST", "/lock")]


class Site:
    def __init__(self):
        Pin().set(PIN)
        self.t, self.counter = 0.0, Counter()
        self.counter.overview = Overview("Fair", orders=(Order.EXTEND, Order.QUIT))
        self.page = WebPage(self.counter, Pin(), Messages(), lambda: self.t)
        self.server = WebServer("127.0.0.1", 0, self.page.answer)
        self.url = f"http://127.0.0.1:{self.server.port}"

    def ask(self, method, path, body=None, token="", **headers):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"} | headers
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=30)) as line:
            line.request(method, path, body and json.dumps(body), headers)
            reply = line.getresponse()
            return reply.status, reply.read()

    def unlock(self):
        return json.loads(self.ask("POST", "/unlock", {"pin": PIN})[1])["token"]

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.server.port), timeout=30)


@pytest.fixture
def site():
    site = Site()
    with closing(site.server):
        yield site


@pytest.fixture(scope="module")
def phone(programs):
    programs(chromium="chromium", chromedriver="chromium-driver")
    with chromium() as browser:
        yield browser


def test_nothing_is_told_or_done_without_the_pin(site):
    site.unlock()
    for method, path in GUARDED:
        for token in ("", "wrong", PIN, "é"):
            assert site.ask(method, path, {"order": "quit"}, token)[0] == 401
    assert b"Fair" not in site.ask("GET", "/")[1]
    assert site.counter.take_orders() == []


def test_wrong_pins_make_even_the_right_one_wait(site):
    tries = [site.ask("POST", "/unlock", {"pin": each}) for each in ("1", "2", "3", PIN)]
    assert [status for status, _ in tries] == [401, 401, 401, 429]
    assert b"Wait 0:0" in tries[-1][1]


def test_with_no_pin_set_the_page_says_how_to_set_one(site, home):
    (home / "operator.json").unlink()
    status, body = site.ask("POST", "/unlock", {"pin": PIN})
    assert (status, b"--set-pin" in body) == (403, True)


@pytest.mark.parametrize("ending", ["lock", "age", "new pin"])
def test_a_token_ends(site, ending):
    token = site.unlock()
    assert site.ask("GET", "/overview", token=token)[0] == 200
    if ending == "lock":
        site.ask("POST", "/lock", token=token)
    elif ending == "age":
        site.t += SESSION_SECONDS
    else:
        Pin().set(PIN)
    assert site.ask("GET", "/overview", token=token)[0] == 401


def test_only_orders_that_make_sense_are_taken_and_only_a_few(site):
    token = site.unlock()
    orders = ["dance", ["quit"], "end", *["extend"] * (MAX_ORDERS + 1)]
    statuses = [site.ask("POST", "/order", {"order": each}, token)[0] for each in orders]
    assert statuses == [400, 400, 409, *[202] * MAX_ORDERS, 409]
    assert site.counter.take_orders() == [Order.EXTEND] * MAX_ORDERS


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "[::"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Length": "-1"}, 400),
        ({"Host": "localhost:80", "Origin": "http://localhost:80"}, 200),
    ],
)
def test_the_right_pin_from_the_wrong_place_is_refused(site, headers, status):
    assert site.ask("POST", "/unlock", {"pin": PIN}, **headers)[0] == status


def test_only_the_pages_own_files_are_served(site):
    token = site.unlock()
    for path in ("/../messages/en.toml", "/web/operator.js", "/%2e%2e/files.py"):
        assert site.ask("GET", path, token=token)[0] == 404


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=256) | st.text('[]{}":,1e\\pin', max_size=256).map(str.encode))
def test_any_body_gets_a_refusal(site, body):
    assert site.page.answer(Request("POST", "/unlock", "", body)).status in (400, 401, 429)


def test_size_is_limited(site):
    assert site.ask("POST", "/unlock", {"pin": "1" * 300})[0] == 413
    with pytest.raises(ConnectionError):
        site.ask("GET", "/", Padding="x" * web_server.MAX_REQUEST_BYTES)
    assert site.ask("GET", "/")[0] == 200


def test_the_rate_is_limited(site, monkeypatch):
    monkeypatch.setattr(web_server, "MAX_RATE", 0.01)
    statuses = [site.ask("GET", "/icon.svg")[0] for _ in range(web_server.BURST + 5)]
    assert (set(statuses[: web_server.BURST - 1]), set(statuses[-4:])) == ({200}, {429})


def test_silent_connections_are_few_and_are_dropped(site, monkeypatch):
    monkeypatch.setattr(web_server, "REQUEST_SECONDS", 2.0)
    with ExitStack() as stack:
        lines = [
            stack.enter_context(site.connect()) for _ in range(web_server.MAX_CONNECTIONS_EACH)
        ]
        with pytest.raises(ConnectionError):
            site.ask("GET", "/")
        assert {each.recv(1) for each in lines} == {b""}
    assert site.ask("GET", "/")[0] == 200


def test_on_a_phone(site, phone):
    counter = site.counter
    counter.overview = replace(
        counter.overview, title=MARKUP, devices=(Device(MARKUP, "bad", MARKUP),), notice=MARKUP
    )
    phone.open(site.url)
    phone.type("#pin", "1111\n")
    eventually(lambda: "not the PIN" in phone.text())
    assert "Quit" not in phone.text()
    phone.type("#pin", f"{PIN}\n")
    eventually(lambda: phone.text().count(MARKUP) == 4)
    assert phone.run("return document.documentElement.scrollWidth") == 390

    def top_left_pixel():
        counter.show(Frame((32, 32), bytes([255, 0, 0] * 512 + [0, 0, 255] * 512)))
        return phone.run(
            "const pen = document.createElement('canvas').getContext('2d');"
            "if (!picture.naturalWidth) return null;"
            "pen.drawImage(picture, 0, 0); return [...pen.getImageData(0, 0, 1, 1).data]"
        )

    assert eventually(top_left_pixel) == pytest.approx([255, 0, 0, 255], abs=8)
    assert phone.run("return document.querySelector('[data-order=end]').disabled")
    for selector in ("[data-order=quit]", "#no", "[data-order=extend]"):
        phone.click(selector)
    assert eventually(counter.take_orders) == [Order.EXTEND]
    for selector in ("[data-order=quit]", "#yes"):
        phone.click(selector)
    assert eventually(counter.take_orders) == [Order.QUIT]
    counter.overview = Overview(orders=(Order.ANSWER,))
    eventually(lambda: "called for help" in phone.text())
    phone.click("#lock")
    eventually(lambda: "Enter the PIN" in phone.text() and "Quit" not in phone.text())
    assert phone.complaints() == []


def test_another_sites_page_can_neither_give_orders_nor_use_up_the_tries(site, phone):
    token, heard, answer = site.unlock(), [], site.server.answer
    site.server.answer = lambda request: heard.append(request) or answer(request)

    class Plain(web_server.BaseHTTPRequestHandler):
        def do_GET(self):  # noqa: N802
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"<!doctype html>Elsewhere")

    with closing(WebServer("127.0.0.1", 0, lambda _: Reply(200))) as elsewhere:
        elsewhere.RequestHandlerClass = Plain
        phone.open(f"http://127.0.0.1:{elsewhere.port}")
        phone.run(
            """const [url, token] = arguments, method = "POST", body = '{"order":"quit","pin":"1"}';
            const headers = {Authorization: `Bearer ${token}`, "Content-Type": "application/json"};
            const frame = document.body.appendChild(document.createElement("iframe"));
            return Promise.allSettled([
                fetch(`${url}/order`, {method, body, headers}),
                fetch(`${url}/unlock`, {method, body, mode: "no-cors"}),
                fetch(`${url}/overview`, {headers}),
                new Promise((done) => Object.assign(frame, {onload: done, src: url})),
            ]).then(() => null)""",
            *(site.url, token),
        )
    assert [each.path for each in heard] == ["/"]  # The frame's, which then loads nothing more.
