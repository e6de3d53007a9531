"""A real window under Xvfb, worked by xdotool. The recording tells what the game made of it."""

import json
import os
import subprocess
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
from matplotlib.image import imread
from scipy.signal import butter, sosfilt

from app.recording import Recording
from input.errors import BadInputError
from input.pose import yaw_pitch
from tests.xvfb import running

PATIENCE = 60  # s


def until(check):
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found


class Desktop:
    def __init__(self, display, folder, gambol):
        self.env = os.environ | {"DISPLAY": display}
        self._folder, self._gambol = folder, gambol

    def do(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True
        ).stdout

    @contextmanager
    def app(self, *arguments, env=None):
        command = [*self._gambol.command, *arguments, "--size", "640x360"]
        with running(
            command, env=self.env | (env or {}), cwd=self._folder, stdout=subprocess.PIPE, text=True
        ) as app:
            self.window = until(
                lambda: self.do("search", "--onlyvisible", "--name", "^Gambol$")
            ).split()[0]
            self.do("mousemove", "--window", self.window, 320, 180, "windowfocus", self.window)
            yield app

    def pixels(self):
        """The screen, from the file that Xvfb keeps it in."""
        data = (self._folder / "Xvfb_screen0").read_bytes()
        return (
            np.frombuffer(data[-800 * 600 * 4 :], np.uint8)
            .reshape(600, 800, 4)[..., 2::-1]
            .astype(int)
        )

    def showing(self, screen):
        red, green, blue = np.moveaxis(self.pixels(), -1, 0)
        gold = ((red == 255) & (green == 197) & (blue == 90)).sum() > 2000  # a panel's first button
        garden = ((green > red + 8) & (green > blue + 12)).sum()
        night = ((blue > green + 20) & (blue > 80)).sum() > 12000
        return {
            "menu": gold and night,
            "game": garden > 20000 and not gold,
            "pause": gold and not night,
        }[screen]

    def wait_for(self, screen):
        until(lambda: self.showing(screen))

    def commands(self):
        try:
            with closing(Recording(self._folder / "game.mcap")) as recording:
                return [command for second, _ in recording.seconds() for command in second]
        except BadInputError:
            return []

    def play_on(self):
        """Until all that has been done so far is in the recording."""
        count = len(self.commands())
        until(lambda: len(self.commands()) >= count + 180)


@pytest.fixture
def desktop(programs, x_display, tmp_path, gambol):
    programs(xdotool="xdotool")
    return Desktop(x_display, tmp_path, gambol)


PLAY = ("play", "maze", "--seed", "1", "--record", "game.mcap", "--json")


def test_menu_start_walk_pause_resume_quit(desktop):
    with desktop.app(env={"ALSOFT_DRIVERS": "no-such-device"}) as app:
        desktop.wait_for("menu")
        desktop.do("mousemove", "--window", desktop.window, 490, 124, "sleep", 0.3, "click", 1)
        desktop.wait_for("game")
        time.sleep(1)  # for the fade
        start = desktop.pixels()
        desktop.do("keydown", "Up")
        until(lambda: (np.abs(desktop.pixels() - start).max(axis=-1) > 25).sum() > 80000)
        desktop.do("keyup", "Up", "key", "Escape")
        desktop.wait_for("pause")
        desktop.do("key", "Return")
        desktop.wait_for("game")
        desktop.do("key", "Escape")
        desktop.wait_for("pause")
        desktop.do("key", "Up", "key", "Return")
        assert app.wait(PATIENCE) == 0


def test_keys_go_by_position_and_the_mouse_looks_without_relative_mode(desktop, programs):
    programs(setxkbmap="x11-xkb-utils")
    subprocess.run(["setxkbmap", "fr"], env=desktop.env, check=True)
    with desktop.app(*PLAY) as app:
        desktop.wait_for("game")
        desktop.do("keydown", "z", "sleep", 0.6, "keyup", "z")  # where W is on a US keyboard
        for _ in range(20):
            desktop.do("mousemove_relative", 25, 0, "sleep", 0.1)
        desktop.play_on()
        desktop.do("key", "Escape", "sleep", 0.3, "key", "Up", "key", "Return")
        report = json.loads(app.communicate(timeout=PATIENCE)[0])
    commands = desktop.commands()
    assert any(command.wish == (0, 2.8, 0) for command in commands)
    assert yaw_pitch(commands[-1].head.orientation) == pytest.approx((-500 * 0.0022, 0), abs=0.12)
    assert report["outcome"] == "quit"


def test_losing_focus_pauses_and_lets_go_of_the_keys(desktop, programs):
    programs(openbox="openbox")
    with running(["openbox"], env=desktop.env, stderr=subprocess.DEVNULL):
        until(lambda: desktop.do("get_num_desktops"))
        with desktop.app(*PLAY):
            desktop.wait_for("game")
            desktop.do(
                "keydown",
                "w",
                "sleep",
                0.3,
                "windowminimize",
                "--sync",
                desktop.window,
                "keyup",
                "w",
            )
            desktop.do("sleep", 0.5, "windowactivate", "--sync", desktop.window)
            desktop.wait_for("pause")
            desktop.do("key", "Escape")
            desktop.play_on()
            wishes = [command.wish for command in desktop.commands()]
            assert (0, 2.8, 0) in wishes
            assert wishes[-1] == (0, 0, 0)
            desktop.do("key", "F11")
            until(lambda: "800x600" in desktop.do("getwindowgeometry", desktop.window))


def test_the_picture_fills_a_resized_window(desktop, tmp_path):
    with desktop.app(*PLAY, "--screenshot", "last.png") as app:
        desktop.wait_for("game")
        desktop.do("windowmove", desktop.window, 0, 0, "windowsize", desktop.window, 500, 580)
        desktop.play_on()
        desktop.do("key", "Escape", "sleep", 0.3, "key", "Up", "key", "Return")
        assert app.wait(PATIENCE) == 0
    picture = imread(tmp_path / "last.png")
    assert picture.shape == (580, 500, 3)
    assert all(
        corner.std(axis=(0, 1)).min() > 0.005 for corner in (picture[:60, -60:], picture[-60:, :60])
    )


def test_the_sound_mix_has_ambience_and_footsteps_and_does_not_clip(desktop, tmp_path, home):
    (home / "settings.toml").write_text("music_volume = 0")
    (tmp_path / "alsoft.conf").write_text(
        f"sample-type=int16\nfrequency=44100\n[wave]\nfile={tmp_path}/mix.wav\n"
    )
    env = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "alsoft.conf")}

    def heard_during(*words):
        start = (tmp_path / "mix.wav").stat().st_size // 4 * 4
        desktop.do(*words)
        data = (tmp_path / "mix.wav").read_bytes()[start:]
        return np.frombuffer(data[: len(data) // 4 * 4], "<i2")[::2] / 32768

    def crunches(sound):
        band = butter(6, (850, 1100), "bandpass", fs=44100, output="sos")  # between wind and birds
        return np.abs(sosfilt(band, sound))[2000:].max()

    with desktop.app(*PLAY, env=env):
        desktop.wait_for("game")
        still, walking = (
            heard_during("sleep", 2),
            heard_during("keydown", "w", "sleep", 2.5, "keyup", "w"),
        )
    assert still.std() > 0.003
    assert crunches(walking) > 1.3 * crunches(still)
    assert np.abs(walking).max() < 0.9
