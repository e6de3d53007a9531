import math
from contextlib import closing
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import launch
from app.choice import Choice
from app.folders import user_folders
from app.ghosts import Ghosts
from app.loop import FrameLoop
from app.panels.controls import controls_in_use
from app.shell import Run, Shell
from assets import nodes
from games.collision import World
from games.laps import Lap
from games.parkour import obstacles, sounds
from games.parkour.chase import DISTANCE, Chase
from games.parkour.course import course_for
from games.parkour.hud import lesson_text
from games.parkour.lessons import LESSONS
from games.scene import Controls
from input.body import Body
from input.pose import Pose, add, facing, level_distance
from locomotion.table import TECHNIQUES

COURSE = course_for("short")
WALLS = World(brush for brush in obstacles.solids(COURSE) if len(brush.cuts) < 2)
PLACES = [
    *(
        (mark.point, size)
        for block in COURSE.blocks
        for mark in obstacles.line(block, False)
        for size in obstacles.SIZES
    ),
    *((COURSE.shortcuts[0].block.at(0, ahead), 0.5) for ahead in range(-3, 4) for _ in range(9)),
]


@settings(max_examples=60)
@given(st.sampled_from(PLACES), st.floats(-math.pi, math.pi), st.floats(-1.5, 1.5))
def test_the_camera_is_never_in_a_wall_and_always_sees_the_puppet(place, yaw, pitch):
    feet, scale = place
    view = Chase(COURSE).view(0.01, Pose(feet, facing(yaw, pitch)), feet, scale)
    assert WALLS.fits(view.position, (0.1, 0.1, 0.1))
    assert WALLS.clear(view.position, add(feet, (0, 0, 1.5 * scale)))


def test_the_camera_backs_away_from_a_wall_gently():
    chase, block = Chase(COURSE), COURSE.blocks[0]
    feet, reaches = block.at(3.4, 0), []
    for yaw in [math.pi] + [math.pi / 2] * 200:
        view = chase.view(1 / 90, Pose(feet, facing(yaw)), feet, 1.0)
        reaches.append(level_distance(view.position, feet))
    assert reaches[0] < reaches[1] < 1.5 and reaches[-1] == pytest.approx(DISTANCE, abs=0.2)


def test_every_lesson_is_worded_for_every_way_of_playing():
    kinds = ("", "keyboard", "gamepad", "controllers", "pinches", "skeleton", "fist")
    with closing(Shell(Run("none"), Choice("parkour"))) as shell:
        shell.open_display()
        shell.settings.keys["jump"] = ("x",)
        keyboard = controls_in_use(shell, "keyboard", "smooth", Body(0.0), False)
    stage = SimpleNamespace(messages=shell.say)
    for technique, kind, lesson in product(TECHNIQUES, kinds, LESSONS):
        assert lesson_text(stage, Controls(technique, kind, keyboard.names), lesson)
    assert lesson_text(stage, keyboard, "jump") == "Press X"
    assert "right thumb" in lesson_text(
        stage, Controls("puppet", "pinches", keyboard.names), "grow"
    )


def test_all_that_happens_has_a_sound():
    bank = sounds.compose()
    assert {"coin", "banner", "drum", "splash", "lesson", "jump", "won", "lost"} <= set(bank)
    assert len(bank["music"]) > 25 * 32000


@pytest.mark.usefixtures("opengl")
def test_a_screen_shows_the_puppet_and_the_ghost_which_changes_nothing():
    def play():
        run = Run("offscreen", (96, 54), fps=3)
        with closing(Shell(run, Choice("parkour", seed=1, autoplay=True))) as shell:
            match, loop = launch.start(shell), FrameLoop(shell)
            while match.seconds < 4:
                loop.frame()
            puppets = shell.display.world.find_all_matches("**/+GeomNode")
            shown = [
                node.get_pos()
                for node in puppets
                if node.get_shader_input("bones").get_value_type()
                and not node.is_hidden(nodes.EYES)
            ]
            behind = level_distance(tuple(shell.display.camera.get_pos()), match.rules.avatar.feet)
            report = match.report()
            loop.screen.close()
        return match.rules, shown, behind, report["state_hash"]

    rules, alone, behind, hashed = play()
    assert len(alone) == 1 and 3 < behind < 5
    lap = Lap((10.0, 20.0, 30.0), (0, 0, 0), ((-30.0, 1.0, 0.0, 1.0),))
    Ghosts(user_folders().data / "ghosts", print).offer(rules.course_name, rules.map_hash, lap)
    _, raced, _, again = play()
    assert len(raced) == 2 and (-30, 1, 0) in raced and again == hashed
