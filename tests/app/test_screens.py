"""The app drawn offscreen, and worked by the events that a window would give it."""

import gc
import threading
import weakref
from contextlib import closing

import numpy as np
import pytest
from matplotlib.image import imread
from panda3d.core import AsyncTaskManager, GeomVertexArrayData, NodePath

from app.choice import Choice
from app.display.view import Pointing
from app.loop import FrameLoop
from app.screens.menu import Menu
from app.screens.start import open_menu, start_game
from app.settings import SettingsFile
from app.shell import Run, Shell
from benchmarks.frame import draw_calls
from games.table import GAMES
from input.desk import KeyEvent
from input.pose import add

pytestmark = pytest.mark.usefixtures("opengl")


class App:
    def __init__(self, shell):
        self.shell = shell
        shell.open_display()
        open_menu(shell)
        self.loop = FrameLoop(shell)
        self.frames(5)

    def frames(self, count=2):
        for _ in range(count):
            self.loop.frame()

    def press(self, *keys):
        for key in keys:
            self.loop.screen.handle(KeyEvent(key, True))
            self.shell.inputs.desk.post(KeyEvent(key, False))
            self.frames(1)
        self.frames(1)

    def labels(self):
        found = self.shell.display.canvas.root.find_all_matches("**/+TextNode")
        return {node.node().get_wtext(): node for node in found if not node.is_hidden()}

    def click(self, text):
        """By a ray from beside the camera, as a controller would."""
        world = self.shell.display.world
        origin = add(tuple(self.shell.display.camera.get_pos()), (0.2, 0, -0.3))
        target = world.get_relative_point(self.labels()[text], (0.1, 0, 0.3))
        self.loop.screen.handle(Pointing(origin, add(tuple(target), origin, -1)))
        self.press("mouse1")


@pytest.fixture
def app():
    with closing(Shell(Run("offscreen", (320, 180), fps=10, seconds=1e9), Choice(seed=1))) as shell:
        app = App(shell)
        yield app
        app.loop.screen.close()


def test_from_the_menu_to_a_win_the_results_and_the_next_level(app):
    app.click("Play")
    rules = app.shell.match.rules
    rules.avatar.put(add(rules.goal, (0, 0, 0.01)))
    app.frames(20)
    assert {"You reached the beacon", "New best score!", "Play again"} <= app.labels().keys()
    app.click("Next level")
    assert app.shell.match.rules.options.level == 2
    app.press("escape")
    app.click("Menu")
    assert f"{rules.score:,}" not in app.labels()
    app.click("2 of 6")
    app.press(*["arrow_left"] * 2)
    assert f"{rules.score:,}" in app.labels()


def test_a_pause_recalls_the_rules_and_the_keys_as_they_are_bound(app):
    app.shell.settings.bind("map", "p")
    app.click("Play")
    app.press("escape")
    labels = app.labels()
    assert "Reach the beacon tower before sunset." in labels
    assert labels["P"].get_z() == pytest.approx(labels["map"].get_z(), abs=3)


def test_the_menu_offers_only_valid_pairs(app):
    app.click("Keyboard")
    app.click("Smooth")
    app.click("Teleport")
    assert (app.shell.choice.input, app.shell.choice.locomotion) == ("gamepad", "smooth")


def test_settings_apply_at_once_and_are_saved(app, home):
    app.click("Settings")
    app.press("arrow_right", "arrow_down", "enter", *["arrow_down"] * 4, "arrow_left", "arrow_left")
    app.click("Automatic")
    app.click("Low")
    app.click("Keys")
    app.click("Jump")
    app.press("j", "escape", "escape")
    saved = SettingsFile(home / "settings.toml", pytest.fail).settings
    assert (saved.mouse_speed, saved.invert_y, saved.quality, saved.keys["jump"]) == (
        1.1,
        True,
        "high",
        ["j"],
    )
    assert app.shell.display.camera.node().get_lens().get_hfov() == pytest.approx(80)
    assert app.shell.display.high_quality
    assert "Play" in app.labels()


@pytest.mark.parametrize("game", GAMES)
def test_leaving_a_game_frees_all_that_it_made(app, game):
    prepared = app.shell.display.output.get_gsg().get_prepared_objects()

    def holdings():
        app.frames(3)
        gc.collect()
        app.frames(3)
        return {
            "nodes": app.shell.display.world.count_num_descendants(),
            "handles": sum(isinstance(each, NodePath) for each in gc.get_objects()),
            "textures": prepared.get_num_prepared_textures(),
            "buffers": prepared.get_num_prepared_vertex_buffers(),
            "vertex bytes": GeomVertexArrayData.get_independent_lru().get_total_size(),
            "tasks": AsyncTaskManager.get_global_ptr().get_num_tasks(),
            "threads": threading.active_count(),
        }

    after = []
    for _ in range(3):
        start_game(app.shell, Choice(game, seed=1, autoplay=True))
        in_game = holdings()
        assert 5 < draw_calls(app.shell.display) <= 150
        scene = weakref.ref(app.loop.screen.scene)
        open_menu(app.shell)
        app.frames(3)
        after.append(holdings())
        assert isinstance(app.loop.screen, Menu)
        assert scene() is None
    assert after[0] == after[1] == after[2]
    assert after[0]["vertex bytes"] < in_game["vertex bytes"] / 2


@pytest.mark.parametrize("quality", ["low", "high"])
def test_the_picture_is_the_same_on_opengl_3_2_core(gambol, tmp_path, quality):
    pictures = []
    for env in ({}, {"MESA_GL_VERSION_OVERRIDE": "3.2FC", "MESA_GLSL_VERSION_OVERRIDE": "150"}):
        arguments = (
            "--seed",
            1,
            "--size",
            "480x270",
            "--quality",
            quality,
            "--seconds",
            0.3,
            "--fps",
            10,
        )
        result = gambol(
            "play", "maze", "--display", "offscreen", *arguments, "--screenshot", "a.png", env=env
        )
        assert result.stderr == ""
        pictures.append(imread(tmp_path / "a.png"))
    assert pictures[0].shape == (270, 480, 3)
    red, green, blue = np.moveaxis(pictures[1], -1, 0)
    assert ((green > red * 1.1) & (green > blue * 1.4)).mean() > 0.1  # hedges
    assert (red[:90] > 0.75).mean() > 0.1  # sky
    assert np.abs(pictures[0] - pictures[1]).mean() < 0.02


def test_the_overlay_shows_frames_body_and_command(app):
    app.click("Play")
    app.loop.screen.handle(KeyEvent("w", True))
    app.loop._overlay.toggle()
    app.frames(5)
    (readout,) = (text for text in app.labels() if "frames a second" in text)
    assert all(
        part in readout for part in ("Logic", "wish  +0.00  +2.80", "move  +0.00  +1.00", "head")
    )
