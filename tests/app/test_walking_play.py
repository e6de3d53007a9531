import math
from contextlib import closing

import numpy as np
import pytest

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.settings import Settings
from app.shell import Run, Shell
from app.walk.route import read_route
from app.walk.trial import HEADER
from assets.brush import Brush
from games.avatar import Avatar
from games.collision import World
from games.events import Outcome
from hardware.keyboard.script import KeyScript
from input.body import Body, Part
from input.command import TICK
from input.errors import BadInputError
from input.pose import ZERO, facing, wrapped, yaw_pitch
from locomotion.commander import Commander
from locomotion.table import TECHNIQUES
from locomotion.technique import Context
from locomotion.walking.room import rectangle


@pytest.fixture
def route(tmp_path):
    def write(text):
        (tmp_path / "route.csv").write_text(text)
        return tmp_path / "route.csv"

    return write


def test_walk_writes_each_tick_and_a_plot_and_keeps_its_table(gambol, route, tmp_path):
    path = route("x,y\n10,5\n14,5\n14,5\n14,9\n")
    arguments = ("walk", path, "--room", "4x3.5", "--locomotion", "compression")
    result = gambol(*arguments, "--foresight", "corner", "--out", "a.csv", "--plot", "a.png")
    assert "8.0 m, 0 resets" in result.stdout
    table = np.genfromtxt(tmp_path / "a.csv", delimiter=",", names=True)
    assert table.dtype.names == HEADER
    assert np.diff(table["t"]) == pytest.approx(TICK, abs=1e-5)
    assert table["t"][-1] == pytest.approx(9, abs=0.1)
    assert list(table[0])[4:7] == pytest.approx([10, 5, -math.pi / 2])
    assert list(table[-1])[4:6] == pytest.approx([14, 9], abs=1e-3)
    assert np.abs(table["room_y"]).max() <= 1.25
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert list((tmp_path / "home" / "cache").glob("corners-*.npz"))
    gambol(*arguments, "--foresight", "corner", "--out", "b.csv")
    assert (tmp_path / "b.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()


@pytest.mark.parametrize(
    "options", [("--room", "1x4"), ("--room", "big"), ("--locomotion", "smooth"), ("--walker", "x")]
)
def test_walk_refuses_bad_options(gambol, route, options):
    result = gambol("walk", route("x,y\n0,0\n0,1"), "--out", "a.csv", *options, status=2)
    assert options[0] in result.stderr


def test_a_recorded_walk_may_have_gaps_repeats_and_units(route):
    text = "My walk\nTime (ms);X (cm);Y (cm)\n0;0;0\n500;;\n500;0;50,5\n500;1;1\n\n1000;0;100\n"
    points, times = read_route(route(text), pytest.fail)
    assert (points, times) == ([(0, 0), (0, 0.505), (0, 1)], [0, 0.5, 1])


def test_a_waypoint_with_an_empty_cell_is_left_out_with_a_warning(route):
    warnings = []
    assert read_route(route("x,y\n0,0\n\n3,\n,4\n0,1\n"), warnings.append).points == [
        (0, 0),
        (0, 1),
    ]
    assert "line 4: a waypoint lacks x or y, and is left out (2 rows in all)" in warnings[0]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("x,y\n1,1\n", "fewer than two"),
        ("t,x\n0,1\n1,2\n", "no column y"),
        ("a,b\n1,2\n", "no header"),
        ("t,x,y\n1,0,0\n0,1,1\n", "line 3: t goes back"),
        ("x,y\n0,0\n0,20000\n", "over 10 km"),
    ],
)
def test_a_bad_route_says_why(route, text, problem):
    with pytest.raises(BadInputError, match=problem):
        read_route(route(text))


class Walker:
    """In a hall so large that nothing need bend, with a wall in the world 1 m ahead."""

    def __init__(self):
        brushes = [Brush((-30, -30, -1), (30, 30, 0)), Brush((-30, 1, 0), (30, 2, 3))]
        self.avatar = Avatar(World(brushes), ZERO, 0.0, 1.0)
        self.commander, self.t = Commander(TECHNIQUES["compression"].make()), 0.0

    def stand(self, y, yaw=0.0, recentred=0):
        avatar, self.t = self.avatar, self.t + TICK
        context = Context(
            *(self.t, avatar.feet, avatar.eye, avatar.anchor.yaw, 1.0, rectangle(50, 50), list),
            *(None, None, Settings(), avatar.anchor.position),
        )
        body = Body(self.t, {"head": Part(self.t, (0, y, 1.6), facing(yaw))}, recentred=recentred)
        avatar.tick(self.commander.command([body], context))


def test_a_virtual_wall_stops_the_avatar_and_the_offset_is_kept():
    walker = Walker()
    for y in np.arange(0, 2, 0.01):
        walker.stand(y)
    stopped = walker.avatar.eye.position[1]
    assert 0.5 < stopped < 1
    assert walker.avatar.fade == 0
    for y in np.arange(2, 1.49, -0.01):
        walker.stand(y)
    assert walker.avatar.eye.position[1] == pytest.approx(stopped - 0.5, abs=0.03)


def test_a_recentre_moves_nothing():
    walker = Walker()
    for y in np.arange(0, 0.5, 0.01):
        walker.stand(y)
    before = walker.avatar.eye
    for _ in range(5):
        walker.stand(0.3, 2.0, recentred=1)
    assert walker.avatar.eye.position == pytest.approx(before.position, abs=0.01)
    assert walker.avatar.heading == pytest.approx(yaw_pitch(before.orientation)[0], abs=0.01)


def played(run, choice):
    """Each frame's screen."""
    with closing(Shell(run, choice)) as shell:
        launch.start(shell)
        loop = FrameLoop(shell)
        while shell.running:
            loop.frame()
            if (pilot := getattr(loop.screen, "pilot", None)) and pilot.guide and pilot.guide.head:
                yield loop.screen
        loop.screen.close()


@pytest.mark.parametrize("locomotion", ["compression", "redirect"])
def test_the_bot_walks_the_maze_inside_the_room_with_no_jump_or_vignette(locomotion, tmp_path):
    run = Run("none", game_seconds=30, one_game=True, room=(4.5, 3.5), record=tmp_path / "a.mcap")
    views = []
    for screen in played(run, Choice("maze", "openxr", locomotion, seed=1, autoplay=True)):
        guide, avatar = screen.pilot.guide, screen.match.rules.avatar
        assert abs(guide.head.x) < 2.1
        assert abs(guide.head.y) < 1.6
        assert screen.rush() == 0
        views.append((*avatar.eye.position[:2], avatar.heading))
    steps = np.diff(views, axis=0)
    assert np.hypot(steps[:, 0], steps[:, 1]).max() < 0.025
    assert max(abs(wrapped(turn)) for turn in steps[:, 2]) < 0.08
    assert avatar.distance > 12
    assert (guide.resets > 0) == (locomotion == "redirect")
    replayed = launch.replay(Run("none", one_game=True), tmp_path / "a.mcap")
    assert replayed.report()["state_hash"] == screen.match.report()["state_hash"]


def test_the_bot_finishes_the_cafeterias_route():
    choice = Choice("mcquake", "openxr", "compression", seed=1, mode="route", autoplay=True)
    assert launch.play(Run("none", one_game=True), choice).outcome is Outcome.WON


def test_the_keyboard_walks_the_performer_straight_on_through_sound(gambol):
    run = Run("none", one_game=True, script=KeyScript(gambol.keys((0.5, "w", 1), (6, "w", 0))))
    feet = []
    for screen in played(run, Choice("parkour", "sim-acoustic", seed=1)):
        avatar = screen.match.rules.avatar
        feet.append((*avatar.feet[:2], avatar.heading))
        assert screen.pilot.guide.room.clearance(screen.pilot.guide.head) > 0.4
    assert screen.pilot.locomotion == "compression"
    assert math.dist(feet[0][:2], feet[-1][:2]) > 0.95 * avatar.distance > 4
    assert abs(wrapped(feet[-1][2] - feet[0][2])) < 0.1


def test_the_headsets_boundary_outranks_the_size_and_a_table_shows_its_progress():
    with closing(Shell(Run("none"), Choice())) as shell:
        shell.settings.room_width = 6
        assert shell.venue.outline == rectangle(6, 4)
        shell.display.outline = rectangle(3, 2)
        assert shell.venue.outline == rectangle(3, 2)
        heard = []

        def build(report):
            report(0.5)
            heard.append(shell.venue.progress)
            return {"layers": np.ones(1)}

        for _ in range(2):
            assert shell.venue.shelf("test-of-progress", build)["layers"] == 1
        assert (heard, shell.venue.progress) == ([0.5], None)


def test_the_arrow_shows_during_a_guided_turn_beside_both_paths(opengl):
    run = Run("offscreen", size=(160, 90), quality="low", fps=2, game_seconds=9, one_game=True)
    seen = set()
    for screen in played(run, Choice("pamcan", "openxr", "redirect", seed=1, autoplay=True)):
        cue = screen.shell.display.canvas.face.find("**/guided turn")
        seen.add((screen.pilot.guide.turning is not None, not cue.is_hidden()))
        assert not screen.hud.find("**/paths").is_hidden()
    assert seen == {(True, True), (False, False)}


def test_roomscale_with_no_stick_turns_the_walker_round_at_the_walls():
    choice = Choice("mcquake", "sim-hands", "roomscale", 1, mode="route", autoplay=True)
    with closing(Shell(Run("none", room=(4, 4)), choice)) as shell:
        match, loop, furthest = launch.start(shell), FrameLoop(shell), 0.0
        while match.seconds < 15:
            loop.frame()
            if pilot := getattr(loop.screen, "pilot", None):
                furthest = max(furthest, *map(abs, pilot.person.joints["head"].position[:2]))
        assert pilot.guide.resets >= 2
        loop.screen.close()
    assert furthest < 1.8
    assert match.rules.avatar.distance > 7
