from contextlib import closing

import numpy as np
import pytest
from matplotlib.image import imread

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from assets.wording import Messages
from games.events import Outcome
from games.mcquake import signs, sounds
from games.mcquake.rules import MODES
from games.two_minutes import TWO_MINUTE


@pytest.mark.parametrize("mode", MODES)
def test_the_bot_wins_a_game_that_is_shown_and_all_of_it_has_a_sound(mode, opengl, tmp_path):
    difficulty = "easy" if mode == TWO_MINUTE else "normal"  # Its fight is the food fight's.
    choice = Choice("mcquake", seed=2, mode=mode, difficulty=difficulty, autoplay=True)
    with closing(Shell(Run("offscreen", (320, 180), "low", fps=5), choice)) as shell:
        match, loop, played = launch.start(shell), FrameLoop(shell), set()
        while not match.rules.ticks:
            loop.frame()
        shell.display.screenshot(tmp_path / "start.png")
        loop.screen.scene.sounds.play = lambda name, *_, **__: played.add(name)
        shell.display.output.active = False
        while not match.outcome:
            loop.frame()
        loop.screen.close()
        bank = shell.cache.fetch("mcquake-sounds", sounds.compose)
    assert match.outcome is Outcome.WON and match.rules.summary().stars >= 1
    assert "won" in played
    assert played <= bank.keys()
    picture = imread(tmp_path / "start.png")
    assert 0.4 < picture.mean() < 0.8
    assert picture.std() > 0.1


def test_every_sign_is_lettered_within_its_edges():
    strips = signs.lettered(Messages()).reshape(-1, 64, 512, 4)[: len(signs.GROUNDS)]
    for strip in strips:
        ink = (strip != strip[0, 0]).any(axis=-1)
        assert ink.mean() > 0.02
        assert not np.r_[ink[0], ink[-1], ink[:, 0], ink[:, -1]].any()
