"""Short stretches of games by simulated hands. `benchmarks matrix` plays the whole ones."""

import numpy as np
import pytest
from PIL import Image

from app import launch
from app.choice import Choice
from app.shell import Run
from games.events import Outcome
from games.game import state_hash
from games.navigation import route_length
from hardware.keyboard.script import KeyScript
from input.errors import BadInputError

HANDS = "sim-hands:rate=30"


def play(game, seconds=None, source=HANDS, record=None, **choice):
    run = Run("none", one_game=True, game_seconds=seconds, record=record)
    return launch.play(run, Choice(game, source, seed=1, autoplay=True, **choice)).rules


@pytest.mark.parametrize("locomotion", ["puppet", "teleport"])
def test_the_bot_makes_for_the_maze_s_key_and_the_recording_replays(locomotion, tmp_path):
    rules = play("maze", 8, record=tmp_path / "game.mcap", locomotion=locomotion)
    at_first = route_length(type(rules)(rules.options).route())
    assert any(rules.has_key) or route_length(rules.route()) < at_first - 10
    assert bool(rules.avatar.detached_view) == (locomotion == "puppet")
    replayed = launch.replay(Run("none", one_game=True), tmp_path / "game.mcap")
    assert state_hash(replayed.rules) == state_hash(rules)


def test_the_bot_runs_parkour_s_slalom():
    rules = play("parkour", 10)
    assert rules.strung and rules.running and rules.collected[0] >= 3
    assert rules.dips == rules.avatar.falls == 0


@pytest.mark.parametrize("source", [HANDS, "openxr"])
def test_the_bot_finishes_parkour_s_tutorial(source):
    rules = play("parkour", source=source, mode="tutorial")
    assert (rules.outcome, rules.avatar.falls, rules.strung) == (Outcome.WON, 0, True)


def test_the_keyboard_directs_the_puppeteer(gambol):
    script = KeyScript(gambol.keys((0.5, "w", 1), (3, "w", 0)))
    run = Run("none", script=script, one_game=True, game_seconds=4)
    assert launch.play(run, Choice("parkour", HANDS, seed=1)).rules.avatar.distance > 6


def test_the_other_view_is_drawn_unless_it_is_turned_off(opengl, home, tmp_path):
    def picture():
        shot = tmp_path / "shot.png"
        run = Run("offscreen", (320, 180), fps=4, game_seconds=1, screenshot=shot)
        launch.play(run, Choice("maze", HANDS, seed=1))
        return np.asarray(Image.open(shot), float)[72:96, 262:308]

    inset = picture()
    (home / "settings.toml").write_text("puppet_inset = false")
    assert inset.std(axis=(0, 1)).min() > 15
    assert abs(inset - picture()).mean() > 15


@pytest.mark.parametrize("argument", ["rate=5", "rate=fast", "colour=red"])
def test_bad_options_are_explained(argument):
    with pytest.raises(BadInputError, match=f"(?s){argument}:.*rate"):
        play("maze", 1, f"sim-hands:{argument}")
