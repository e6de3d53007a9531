"""The operator's controls on a running kiosk."""

import io
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pytest
from PIL import Image

from app.display.view import Pointing, Typed
from app.kiosk.config import Config, Operator
from app.kiosk.guest import Guest
from app.kiosk.start import opened
from app.kiosk.state import Phase
from app.operator import attendant
from app.operator.counter import Order
from app.operator.panels import Controls, PinPad
from app.operator.pin import Door, Pin
from app.operator.visit_log import VisitLog
from app.shell import Run
from input.desk import KeyEvent
from input.source import Health, Status
from tests.disk import full_disk

PIN = "271828"


class Stand:
    def __init__(self, loop, attendant):
        self.loop, self.kiosk, self.attendant = loop, loop.kiosk, attendant
        self.token = ""

    def wait(self, seconds):
        for _ in range(round(seconds * 5)):
            self.loop.frame()

    def tap(self, *keys):
        for key in keys:
            for event in (
                KeyEvent(key, True),
                *[Typed(key)] * (len(key) == 1),
                KeyEvent(key, False),
            ):
                self.loop.dispatch(event)
            self.wait(0.2)

    def unlock(self):
        self.tap("f10", *PIN, "enter")

    def choose(self, order):
        self.tap(*["arrow_down"] * (1 + [*Order].index(order)), "enter")
        self.wait(0.4)

    def ask(self, path, **body):
        """As the phone does, while frames go on."""
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.token}"}
        data = json.dumps(body).encode() if body else None
        request = Request(self.attendant.address + path, data, headers)
        with ThreadPoolExecutor(1) as phone:
            reply = phone.submit(lambda: build_opener(ProxyHandler({})).open(request).read())
            while not reply.done():
                self.loop.frame()
        return reply.result()


@contextmanager
def stand(display="none", autoplay=False, port=0, **config):
    Pin().set(PIN)
    config = Config(games=("pamcan",), seed=1, operator=Operator(port=port), **config)
    with (
        opened(Run(display, (160, 120), fps=5), config, autoplay) as loop,
        closing(attendant.Attendant(loop.kiosk)) as each,
    ):
        loop.frame()
        yield Stand(loop, each)


def logged(home, table, *columns):
    with closing(VisitLog(home, pytest.fail)) as log:
        return [tuple(row[name] for name in columns) for row in log.tables()[table]]


def test_the_panel_needs_the_pin_and_then_extends_ends_and_quits(home):
    with stand() as it:
        it.tap("space", "f10", *"1111", "enter")
        assert isinstance(it.kiosk.covered_by, PinPad)
        it.tap(*PIN, "enter")
        left = it.kiosk.visit.left
        it.choose(Order.EXTEND)
        assert it.kiosk.visit.left == left + 120
        it.tap("arrow_up")
        it.choose(Order.END)
        assert (it.kiosk.visit, it.kiosk.covered_by) == (None, None)
        it.unlock()
        it.choose(Order.QUIT)
        it.tap("enter", "f10")  # The question's first answer is no.
        assert it.loop.shell.running
        it.unlock()
        it.choose(Order.QUIT)
        it.tap("arrow_right", "enter")
        assert not it.loop.shell.running
    assert logged(home, "incidents", "detail") == [("extend",), ("end",), ("quit",)]
    assert logged(home, "visits", "input", "ending") == [("keyboard", "operator")]


def test_both_panels_close_by_themselves():
    with stand() as it:
        it.tap("f10")
        for _ in range(round(attendant.PAD_SECONDS)):
            it.tap(*"11", "backspace", "backspace", "arrow_up")
        assert it.kiosk.covered_by is None
        it.unlock()
        it.wait(attendant.UNLOCKED_SECONDS - 1)
        assert isinstance(it.kiosk.covered_by, Controls)
        it.wait(2)
        assert it.kiosk.covered_by is None


@pytest.mark.parametrize(("x", "seconds", "opens"), [(-1, 4, True), (-1, 1, False), (1, 4, False)])
def test_a_held_corner_asks_for_the_pin(x, seconds, opens):
    with stand() as it:
        camera = it.loop.shell.display.camera
        width, height = camera.node().get_lens().get_film_size() * 0.45
        along = camera.get_quat().xform((x * width, 1, height))
        it.loop.dispatch(Pointing(tuple(camera.get_pos()), tuple(along)))
        for down, wait in ((True, seconds), (False, 4)):
            it.loop.dispatch(KeyEvent("mouse1", down))
            it.wait(wait)
        assert isinstance(it.kiosk.covered_by, PinPad) == opens
        assert it.kiosk.visits == (x > 0)


def test_a_lost_sensor_is_shown_and_logged_and_the_panel_opens_over_its_page(home, monkeypatch):
    with stand(input="sim-kinect:no-marker", language="de") as it:
        with monkeypatch.context() as patch:
            lost = Status(Health.FAILED, "Unplugged.")
            patch.setattr(it.kiosk.booth.source.first, "status", lambda: lost)
            it.wait(1)
            sign = it.kiosk.covered_by
            it.wait(1)
            assert it.kiosk.covered_by is sign is not None
            it.unlock()
            assert isinstance(it.kiosk.covered_by, Controls)
            overview = it.attendant.counter.overview
            assert overview.devices[0][1:] == ("bad", "Unplugged.")
            assert overview.doing == "Wartet auf Besuch"
        it.wait(1)
        it.choose(Order.RECALIBRATE)
        assert it.kiosk.phase is Phase.SET_UP
    assert logged(home, "incidents", "kind") == [("device fault",), ("device back",), ("operator",)]


def test_the_phone_sees_the_screen_answers_a_call_and_clears_the_scores(opengl, tmp_path):
    with stand("offscreen", idle_seconds=600, visit_seconds=3600) as it:
        it.token = json.loads(it.ask("/unlock", pin=PIN))["token"]
        it.kiosk.board.add(it.kiosk.today, "pamcan", "two-minute", 10)
        it.tap("space", "f1")
        assert "answer" in json.loads(it.ask("/overview"))["orders"]
        for order in ("answer", "clear"):
            it.ask("/order", order=order)
        it.unlock()  # and the picture stands still
        it.wait(1)
        assert not it.kiosk.standing().help_called
        assert it.kiosk.board.best(it.kiosk.today, "pamcan", "two-minute") == []
        sent = np.asarray(Image.open(io.BytesIO(it.ask("/picture"))), float)
        it.loop.shell.display.screenshot(tmp_path / "screen.png")
    shown = np.asarray(Image.open(tmp_path / "screen.png"), float)
    errors = [np.abs(sent - each).mean() for each in (shown, shown[::-1], shown[..., ::-1])]
    assert errors[0] < 0.6 * min(errors[1:])


def test_a_port_that_is_taken_costs_only_the_page(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, stand(port=taken.getsockname()[1]) as it:
        it.unlock()
        assert isinstance(it.kiosk.covered_by, Controls)
    assert "There is no operator's page" in capsys.readouterr().err


def test_visits_go_on_while_the_disk_is_full_and_are_saved_afterwards(home, capsys):
    with stand(autoplay=True) as it:
        guest = Guest(it.loop)
        guest.visit(play_seconds=6)
        with full_disk():
            guest.visit(play_seconds=6, initials="TWO")
            best = it.kiosk.board.best(it.kiosk.today, "pamcan", "two-minute")
            assert {each.initials for each in best} == {"BOT", "TWO"}
    assert "were not saved" in capsys.readouterr().err
    assert logged(home, "plays", "visit", "game") == [(1, "pamcan"), (2, "pamcan")]
    assert logged(home, "visits", "ending") == [("finished",)] * 2


@pytest.mark.parametrize(("typed", "status"), [("4321\r\n", 0), ("", 2)])
def test_the_command_sets_the_pin(gambol, typed, status):
    command = [*gambol.command, "kiosk", "--set-pin"]
    result = subprocess.run(command, input=typed, text=True, capture_output=True)
    assert result.returncode == status
    assert Pin().check("4321", Door.PANEL).answer == ("unset" if status else "right")
