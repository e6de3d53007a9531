"""The command in a real window under a window manager, worked by xdotool."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.app.test_window import Desktop, until
from tests.conftest import ROOT
from tests.xvfb import running

# The real command, which also says after each frame what it shows and how loud it is.
TELLING = """
import sys
from app import cli
from app.kiosk.loop import KioskLoop

frame = KioskLoop.frame

def telling(loop):
    frame(loop)
    if not loop.shell.next_screen:
        match = loop.kiosk.visit and loop.kiosk.visit.match
        volume = loop.shell.speaker.device.get_volume()
        score = match.rules.score if match else 0
        print(loop.kiosk.phase, bool(loop.screen.panel), score, f"{volume:.2f}", flush=True)

KioskLoop.frame = telling
sys.exit(cli.run(sys.argv[1:]))
"""


@pytest.fixture
def desktop(programs, x_display, tmp_path, gambol):
    programs(xdotool="xdotool", openbox="openbox")
    desktop = Desktop(x_display, tmp_path, gambol)
    with running(["openbox"], env=desktop.env, stderr=subprocess.DEVNULL):
        until(lambda: desktop.do("get_num_desktops"))
        yield desktop


@contextmanager
def kiosk(desktop, folder, keys):
    (folder / "k.toml").write_text(f"games = 'pamcan'\nseed = 1\n{keys}\n[operator]\npage = false")
    command = [
        sys.executable,
        "-c",
        TELLING,
        "kiosk",
        "--no-supervise",
        "--config",
        folder / "k.toml",
    ]
    told = folder / "told.txt"
    with told.open("w") as out, running(command, env=desktop.env, cwd=ROOT, stdout=out) as app:

        def showing():
            assert app.poll() is None
            return ["", *told.read_text().split("\n")][-2].split() or [""]

        until(lambda: showing()[0] == "attract")
        desktop.window = until(lambda: desktop.do("search", "--name", "^Gambol$")).split()[0]
        yield showing


def test_a_whole_visit_in_full_screen_that_no_key_escapes(desktop, tmp_path, home):
    with kiosk(desktop, tmp_path, "volume_cap = 0.25\nidle_seconds = 600") as showing:

        def reach(phase, *words):
            desktop.do(*words)
            until(lambda: showing()[0] == phase)

        until(lambda: "800x600" in desktop.do("getwindowgeometry", desktop.window))
        desktop.do("windowactivate", "--sync", desktop.window)
        reach("safety", "key", "x")
        reach("lesson", "key", "alt+F4", "F11", "F3", "Escape", "ctrl+q", "Return")
        reach("games", "key", "Return")
        reach("briefing", "mousemove", 400, 250, "sleep", 0.3, "click", 1)
        reach("play", "key", "Return")
        desktop.do("keydown", "w")
        until(lambda: showing()[2] != "0")
        desktop.do("keyup", "w", "key", "Escape")
        until(lambda: showing()[1] == "True")
        score = int(showing()[2])
        reach("result", "key", "Down", "Return")
        reach("initials", "key", "Return")
        reach("games", "key", "z", "o", "e", "Return")
        reach("goodbye", "mousemove", 700, 515, "sleep", 0.3, "click", 1)
        until(lambda: showing()[0] == "attract")
        assert "800x600" in desktop.do("getwindowgeometry", desktop.window)
        assert showing()[3] == "0.25"
    with closing(sqlite3.connect(home / "kiosk-scores.sqlite")) as board:
        assert board.execute("SELECT initials, score FROM board").fetchall() == [("ZOE", score)]
    assert not (home / "settings.toml").exists()


def test_it_takes_the_part_of_the_desktop_that_the_file_names(desktop, tmp_path):
    with kiosk(desktop, tmp_path, "screen = '320x240+400+100'"):

        def lit():
            rows, columns = desktop.pixels().any(axis=-1).nonzero()
            return len(rows) and (columns.min(), rows.min(), columns.max(), rows.max())

        until(lambda: lit() == (400, 100, 719, 339))
