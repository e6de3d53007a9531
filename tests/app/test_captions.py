from contextlib import closing
from importlib import import_module

import pytest

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.presence.paths import Paths
from app.shell import Run, Shell
from assets.wording import texts_of
from games.table import GAMES
from input.pose import add, turned, yaw_pitch

pytestmark = pytest.mark.usefixtures("opengl")


@pytest.fixture
def maze():
    with closing(Shell(Run("offscreen", (160, 90), fps=10), Choice(seed=1))) as shell:
        launch.start(shell)
        loop = FrameLoop(shell)
        while not getattr(loop.screen, "scene", None):
            loop.frame()
        loop.screen.scene.sounds.stop("shimmer")
        yield loop
        loop.screen.close()


def sound(loop, name, metres_left):
    eye = loop.screen.match.rules.avatar.eye
    at = add(eye.position, turned((-metres_left, 0, 0), yaw_pitch(eye.orientation)[0]))
    loop.screen.scene.sounds.play(name, at)
    loop.frame()
    return list(loop.screen.captions.texts)


def test_a_sound_that_matters_is_named_and_pointed_at_for_a_moment(maze):
    assert sound(maze, "gate", 3) == []
    maze.shell.settings.captions = "on"
    assert sound(maze, "bird0", 3) == sound(maze, "gate", 40) == []
    assert sound(maze, "gate", 3) == ["A gate swings open"]
    arrow = maze.screen.hud.find("**/caption").get_children()[-1]
    assert arrow.get_r() % 360 == pytest.approx(270, abs=1)
    for _ in range(25):
        maze.frame()
    assert not maze.screen.captions.texts


def test_captions_make_way_for_an_inset(maze):
    maze.shell.settings.captions = "on"
    canvas, hud = maze.shell.display.canvas, maze.screen.hud
    paths = Paths(canvas.beside(hud), maze.shell.say)
    sound(maze, "gate", 3)
    left = hud.find("**/caption").get_tight_bounds(canvas.root)[0].x
    assert left > paths.node.get_tight_bounds(canvas.root)[1].x


@pytest.mark.parametrize("game", GAMES)
def test_every_caption_is_of_a_sound_that_the_game_has(game):
    sounds = import_module(f"games.{game.replace('-', '_')}.sounds").compose()
    captioned = {key.rpartition(".")[2] for key in texts_of("en") if f"{game}.captions." in key}
    assert captioned
    assert captioned <= {name.rstrip("0123456789") for name in sounds}
