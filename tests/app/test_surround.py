"""The display `surround`, in a real window."""

import math
import time

import numpy as np
import pytest
from matplotlib.image import imread

from app.display.surround import Ring
from app.settings import Settings
from tests.app.test_window import PATIENCE, Desktop, until


def set_up(home, **values):
    lines = (f"surround_{name} = {value!r}\n" for name, value in values.items())
    (home / "settings.toml").write_text("".join(lines))


@pytest.fixture
def desktop(programs, x_display, tmp_path, gambol):
    programs(xdotool="xdotool")
    return Desktop(x_display, tmp_path, gambol)


@pytest.mark.parametrize(
    ("values", "yaws"),
    [
        ({}, [90, 0, -90]),
        ({"views": 3, "degrees": 50}, [50, 0, -50]),
        ({"views": 4, "front": 8}, [270, 180, 90, 0]),
        ({"views": 8}, [135, 90, 45, 0, -45, -90, -135, -180]),
    ],
)
def test_the_views_go_round_once_at_most(values, yaws):
    ring = Ring.of(Settings(**{f"surround_{name}": value for name, value in values.items()}))
    assert [math.degrees(ring.yaw(view)) for view in range(ring.views)] == pytest.approx(yaws)


@pytest.mark.parametrize(
    ("game", "views", "quality"), [("parkour", 5, "low"), ("mcquake", 7, "high")]
)
def test_the_views_meet_all_the_way_round(gambol, home, x_display, game, views, quality):
    set_up(home, views=views)
    picture = ("--size", "800x150", "--quality", quality, "--screenshot", "ring.png")
    arguments = ("--display", "surround", "--seed", 1, "--seconds", 1, *picture)
    gambol("play", game, *arguments, env={"DISPLAY": x_display})
    ring = imread(gambol.folder / "ring.png")
    steps = np.abs(ring - np.roll(ring, 1, axis=1)).mean(axis=(0, 2))
    joins = [round(view * 800 / views) for view in range(views)]
    unrelated = np.abs(ring - np.roll(ring, 400, axis=1)).mean()
    assert steps[joins].mean() < 1.5 * steps.mean() < unrelated / 2


def gold_button(desktop):
    """The middle of a panel's first button, on the screen."""
    rows, columns = np.nonzero((desktop.pixels() == (255, 197, 90)).all(axis=-1))
    return len(rows) > 500 and (int(np.median(columns)), int(np.median(rows)))


def changed(desktop, before, part):
    return (np.abs(desktop.pixels()[part] - before[part]).max(axis=-1) > 25).mean()


@pytest.mark.parametrize("follows", ["view", "room"])
def test_the_mouse_works_panels_on_the_front_view_and_turns_the_ring(desktop, home, follows):
    set_up(home, views=4, front=3, follows=follows)
    with desktop.app("--display", "surround") as app:
        desktop.do("windowsize", desktop.window, 800, 200, "windowmove", desktop.window, 0, 0)
        until(lambda: (at := gold_button(desktop)) and at[1] < 200)
        time.sleep(0.5)  # The panel slides in.
        x, y = gold_button(desktop)
        assert 500 < x < 700  # The card's button is to the right of the front view's middle.
        desktop.do("mousemove", x, y, "sleep", 0.3, "click", 1)
        behind = np.s_[100:200, :150]
        until(lambda: desktop.showing("game"))
        time.sleep(1)  # for the fade
        start = desktop.pixels()
        for _ in range(15):
            desktop.do("mousemove_relative", 30, 0, "sleep", 0.1)
        time.sleep(0.5)
        assert (changed(desktop, start, behind) > 0.3) == (follows == "view")
        playing = desktop.pixels()[behind].mean()
        desktop.do("key", "Escape")
        until(lambda: desktop.pixels()[behind].mean() < 0.85 * playing)  # Every view is dimmed.
        desktop.do("key", "Up", "key", "Return")
        assert app.wait(PATIENCE) == 0
