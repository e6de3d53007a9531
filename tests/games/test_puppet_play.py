"""Whole games by simulated hands, through the command line."""

import numpy as np
import pytest
from PIL import Image

BOT = ("--autoplay", "--seed", 1, "--display", "none")
HANDS = ("--input", "sim-hands:rate=30")


def test_the_bot_wins_the_maze_from_outside_and_the_recording_replays(gambol):
    played = gambol.json("play", "maze", *HANDS, *BOT, "--record", "game.mcap")
    assert played["outcome"] == "won"
    replayed = gambol.json("replay", "game.mcap", "--display", "none")
    assert replayed["state_hash"] == played["state_hash"]


def test_the_bot_wins_the_maze_by_pointing_and_pinching(gambol):
    played = gambol.json("play", "maze", *HANDS, *BOT, "--locomotion", "teleport")
    assert played["outcome"] == "won"


@pytest.mark.parametrize(
    ("source", "mode"),
    [(HANDS[1], "short"), (HANDS[1], "tutorial"), ("openxr", "tutorial")],
)
def test_the_bot_finishes_parkour(gambol, source, mode):
    played = gambol.json("play", "parkour", "--input", source, "--mode", mode, *BOT)
    assert (played["outcome"], played["falls"]) == ("won", 0)


def test_the_keyboard_directs_the_puppeteer(gambol):
    keys = gambol.keys((0.5, "w", 1), (3, "w", 0))
    played = gambol.json("play", "parkour", *HANDS, "--keys", keys, "--seconds", 4, *BOT[1:])
    assert played["distance_m"] > 6


def test_the_other_view_is_drawn_unless_it_is_turned_off(gambol, opengl, home):
    def picture():
        drawing = ("--display", "offscreen", "--size", "320x180", "--fps", 4, "--seconds", 1)
        gambol("play", "maze", *HANDS, "--seed", 1, *drawing, "--screenshot", "shot.png")
        return np.asarray(Image.open(gambol.folder / "shot.png"), float)[72:96, 262:308]

    inset = picture()
    (home / "settings.toml").write_text("puppet_inset = false")
    assert inset.std(axis=(0, 1)).min() > 15
    assert abs(inset - picture()).mean() > 15


@pytest.mark.parametrize("argument", ["rate=5", "rate=fast", "colour=red"])
def test_bad_options_are_explained(gambol, argument):
    result = gambol("play", "maze", "--input", f"sim-hands:{argument}", *BOT, status=2)
    assert "rate" in result.stderr.partition(f"{argument}:")[2]
