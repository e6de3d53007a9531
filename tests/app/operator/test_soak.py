"""A short stretch of each part of `python -m benchmarks soak`, with one game."""

import gc
import sys

import pytest

from app.kiosk.playing import VisitorPlay
from benchmarks import soak_kills, soak_mash, soak_visits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The soak needs Linux.")
GAMES = ("pamcan",)


def missed(figures, but):
    """Seconds, and megabytes over so few visits, depend on the machine."""
    return [each.name.split(":")[0].strip() for each in figures if each.missed and each.unit != but]


def test_visits_leave_nothing_behind(opengl):
    assert missed(soak_visits.run(4, GAMES), "MB") == []


def test_the_soak_sees_a_leak(opengl, monkeypatch):
    monkeypatch.setattr(VisitorPlay, "close", lambda self: None)
    risen = missed(soak_visits.run(2, GAMES), "MB")
    gc.unfreeze()
    assert "nodes" in risen


def test_a_killed_kiosk_comes_back_with_its_scores(opengl):
    figures = [*soak_kills.run(1, seed=1, games=GAMES)]
    assert missed(figures, "s") == []
    assert {each.name.strip(): each.value for each in figures}["finished scores"] >= 1


def test_random_keys_and_clicks_stay_inside(opengl):
    figures = [*soak_mash.run(40, seed=1, games=GAMES)]
    assert missed(figures, None) == []
    assert {each.name.strip(): each.value for each in figures}["games"] >= 1
