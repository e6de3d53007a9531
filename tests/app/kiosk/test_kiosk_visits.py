"""Whole visits, and all the ways that they end, on the simulated clock with nothing drawn."""

import gc
import random
import shutil
import weakref
from datetime import date, datetime

import pytest

from app.display.view import CloseRequest, FocusLost, Typed
from app.kiosk.board import Board
from app.kiosk.news import (
    DeviceBack,
    DeviceFailed,
    Ending,
    HelpCalled,
    Threw,
    VisitEnded,
)
from app.kiosk.state import Phase
from games.pamcan.rules import PamcanRules
from hardware.keyboard.keys import KEY_NAMES
from hardware.kinect.crowd import OVERHEAD
from hardware.kinect.rig import SimulatedSensor
from input.desk import KeyEvent, MouseMotion
from input.posture import Posture
from tests.app.kiosk.stall import stall
from tests.conftest import ROOT

KINECT = "sim-kinect:no-marker"


def endings(at):
    return [each.ending for each in at.told(VisitEnded)]


def test_the_timer_warns_and_then_ends_the_game_with_its_score_kept():
    with stall(visit_seconds=20, warning_seconds=8) as at:
        at.play()
        at.loop.dispatch(KeyEvent("w", True))
        at.until(lambda: at.kiosk.visit.left < 8.5)
        assert "0:09" in at.labels() and not any("seconds left" in each for each in at.labels())
        at.wait(1)
        assert {"Only 8 seconds left", "0:08"} <= at.labels().keys()
        at.kiosk.extend(5)
        assert at.until(Phase.RESULT) == pytest.approx(12.4, abs=0.3)
        assert "Time is up" in at.labels() and at.best()[0].score > 0
        at.until(Phase.ATTRACT)
        assert endings(at) == [Ending.TIME_UP]


def test_blocked_initials_are_refused_and_never_stored():
    with stall(autoplay=True, blocked_initials=["xy"]) as at:
        at.play()
        at.wait(6)
        at.press("escape", "arrow_down", "enter", "enter")
        for word in ("ass", "xy"):
            for letter in word:
                at.loop.dispatch(Typed(letter))
            at.press("enter") if len(word) < 3 else at.wait(0.2)
            assert at.phase is Phase.INITIALS and "Please choose other letters" in at.labels()
            assert at.best()[0].initials == ""
        for letter in "w1é sdq":
            at.loop.dispatch(Typed(letter))
        at.press("enter")
        assert (at.phase, at.best()[0].initials) == (Phase.GAMES, "WSD")


def test_the_released_score_table_opens_and_shows_one_day(tmp_path):
    path = shutil.copy(ROOT / "tests/app/released/kiosk-scores-1.sqlite", tmp_path / "s.sqlite")
    board = Board(path, pytest.fail, ["JON"])
    best = board.best(date(2026, 6, 1), "maze", "two-minute")
    assert [each[1:] for each in best] == [(900, "MIA"), (400, "")]
    assert board.best(date(2026, 6, 2), "maze", "two-minute") == []
    board.close()


def test_an_idle_visitor_is_asked_and_then_nothing_of_them_remains(home):
    with stall(idle_seconds=12) as at:
        before = at.shell.settings.model_dump()
        at.press("space", "arrow_left", "enter")
        assert "Sicher spielen" in at.labels()
        at.press("arrow_right")
        at.play()
        at.shell.settings.height_offset = 0.5
        at.loop.dispatch(MouseMotion(300, -200))
        at.wait(7)
        assert any(each.startswith("Noch da?") for each in at.labels())
        at.press("m")
        assert not any(each.startswith("Noch da?") for each in at.labels())
        rules = weakref.ref(at.loop.screen.match.rules)
        assert at.until(Phase.ATTRACT) == pytest.approx(12, abs=0.5)
        gc.collect()
        assert endings(at) == [Ending.IDLE] and rules() is None
        assert "Press any key to play" in at.labels()
        assert at.shell.settings.model_dump() == before
        at.play()
        assert at.loop.screen.pilot.head.orientation == pytest.approx((1, 0, 0, 0))
    assert {each.name for each in home.iterdir()} <= {"cache", "kiosk-scores.sqlite"}


def test_walking_away_ends_a_visit_and_whoever_is_out_of_time_must_step_out():
    with stall(input=KINECT, visit_seconds=10) as at:
        at.do(OVERHEAD)
        at.until(Phase.SAFETY, 3)
        at.until(Phase.GOODBYE, 11)
        at.until(Phase.ATTRACT)
        at.wait(2)
        assert at.kiosk.visits == 1 and "Next one, please" in at.labels()
        for way in (1, -1):
            at.do(Posture(walk=(way, 0.0, 0.0)))
            at.wait(1.5)
        at.do(OVERHEAD)
        at.until(Phase.SAFETY, 4)
        at.do(Posture(walk=(1.2, 0.0, 0.0)))
        assert 3 < at.until(Phase.ATTRACT) < 5
        assert endings(at) == [Ending.TIME_UP, Ending.WALKED_AWAY]


def test_a_sensor_that_disappears_stops_the_clock_until_it_is_back(monkeypatch):
    with stall(input=KINECT) as at:
        at.play()
        with monkeypatch.context() as unplugged:
            unplugged.setattr(SimulatedSensor, "bodies", lambda _: [])
            at.until(lambda: "One moment, please" in at.labels(), 3)
            left, ticks = at.kiosk.visit.left, at.loop.screen.match.rules.ticks
            at.press("enter", "escape")
            at.wait(10)
            assert (at.kiosk.visit.left, at.loop.screen.match.rules.ticks) == (left, ticks)
        at.until(lambda: "Resume" in at.labels(), 2)
        at.press("enter")
        at.wait(9)
        assert at.loop.screen.playing and "One moment, please" not in at.labels()
        assert len(at.told(DeviceFailed)) == len(at.told(DeviceBack)) == 1


def test_a_game_that_throws_is_reported_and_the_next_visit_works(monkeypatch, capsys):
    with stall() as at:
        nodes = at.shell.display.world.find_all_matches("**/game").get_num_paths()
        at.play()
        with monkeypatch.context() as broken:
            broken.setattr(PamcanRules, "tick", lambda *_: 1 / 0)
            at.until(Phase.ATTRACT, 1)
        (threw,) = at.told(Threw)
        assert threw.where == "pamcan" and "ZeroDivisionError" in capsys.readouterr().err
        assert endings(at) == [Ending.FAULT]
        assert at.shell.display.world.find_all_matches("**/game").get_num_paths() == nodes
        at.play()
        at.wait(1)
        assert at.loop.screen.match.seconds > 0.9


def test_a_call_for_help_stands_until_it_is_answered():
    with stall() as at:
        at.play()
        at.press("escape", "arrow_down", "arrow_down", "enter", "f1")
        assert at.kiosk.standing().help_called and len(at.told(HelpCalled)) == 1
        at.kiosk.end_visit()
        at.until(Phase.ATTRACT)
        assert "Help has been called. Please wait here" in at.labels()
        at.kiosk.answer_help()
        at.wait(0.2)
        assert not any("Help" in each for each in at.labels())


def test_it_closes_outside_its_hours_but_lets_a_visit_finish():
    with stall(opening_hours=["mon-tue 09:00-17:00"], visit_seconds=10) as at:
        at.kiosk.epoch = datetime(2026, 6, 1, 16, 59, 55)
        at.until(Phase.ATTRACT, 1)
        at.press("space")
        assert at.until(Phase.CLOSED) > 10
        at.press("space")
        assert at.kiosk.visits == 1 and "We open on Tuesday at 09:00" in at.labels()
        at.kiosk.epoch = datetime(2026, 6, 2, 8, 59, 40)
        at.wait(0.3)
        assert "We open at 09:00" in at.labels()
        at.until(Phase.ATTRACT, 10)


def test_the_operator_recalibrates_the_visitor_or_else_the_input(home):
    with stall(input=KINECT) as at:
        at.play()
        at.kiosk.visit.calibration = {}
        at.kiosk.recalibrate()
        assert at.until(Phase.LESSON) < 5 and "hand" in at.kiosk.visit.calibration
        assert not (home / "calibrations").exists()
        at.kiosk.end_visit(Ending.FINISHED)
        at.kiosk.recalibrate()
        at.until(Phase.ATTRACT, 40)
        assert (home / "calibrations" / "sim-kinect.json").exists()
        at.do(OVERHEAD)
        at.until(Phase.SAFETY, 4)


def test_no_key_quits_or_reaches_the_settings():
    chance, keys = random.Random(1), sorted(KEY_NAMES) + ["enter", "escape", "arrow_down"] * 15
    with stall(visit_seconds=15, fps=30) as at:
        seen, before = set(), at.shell.settings.model_dump()
        for _ in range(900):
            key = KeyEvent(chance.choice(keys), chance.random() < 0.6)
            at.loop.dispatch(chance.choice([key] * 20 + [CloseRequest(), FocusLost()]))
            at.loop.frame()
            seen |= at.labels().keys()
        assert at.shell.running and at.told(Threw) == [] and {"Paused", "Choose a game"} <= seen
        assert seen.isdisjoint({"Quit", "Settings", "Menu", "Use the keyboard"})
        assert at.shell.settings.model_dump(exclude={"language"}).items() <= before.items()
