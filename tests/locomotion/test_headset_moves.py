"""Teleports, turns and recentring, from Bodies through the pilot to a real avatar."""

import math
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.choice import Choice
from app.clock import AppClock
from app.pilot import Pilot
from app.settings import Settings
from assets.brush import Brush
from games.avatar import Avatar
from games.collision import World
from hardware.openxr.reading import PROVIDES
from hardware.table import sources
from input.body import Body, Part, Tracking
from input.command import TICK
from input.pose import ZERO, facing, level_distance, wrapped, yaw_pitch
from input.source import SourceContext
from locomotion import teleport

FLOOR = Brush((-30, -30, -1), (30, 30, 0))
LEVEL_REACH = 3.93  # m that an arc carries from a level hand 1.2 m up
FORWARD, STILL = (0, 1), (0, 0)
RIGHT_ANGLE = math.pi / 2


class Player:
    """Their left hand points to the left, and their right hand ahead."""

    def __init__(self, locomotion="teleport", *brushes, parts=None, **comfort):
        self.settings, self.clock = Settings(**comfort), AppClock()
        choice = Choice("maze", input="scripted", locomotion=locomotion)
        source = SimpleNamespace(provides=PROVIDES, live=False, poll=lambda: [self.body])
        with patch.dict(sources(), scripted=lambda *_: source):
            self.pilot = Pilot(choice, SourceContext(self.clock, self.settings), self.settings)
        self.avatar = Avatar(World([FLOOR, *brushes]), ZERO, 0.0, self.pilot.top_speed, armed=True)
        self.parts = parts or {
            "head": Part(0, (0, 0, 1.6), facing(0)),
            "aim_left": Part(0, (0, 0, 1.2), facing(RIGHT_ANGLE)),
            "aim_right": Part(0, (0, 0, 1.2), facing(0)),
        }
        self.sticks, self.recentred = True, 0
        self.do()

    def do(self, *buttons, move=STILL, look=STILL, ticks=1, playing=True):
        sticks = {"move": move, "look": look} if self.sticks else {}
        rules, kinds = SimpleNamespace(avatar=self.avatar, route=list), []
        for _ in range(ticks):
            self.clock.ticks += 1
            t = self.clock.now()
            self.body = Body(t, dict(self.parts), frozenset(buttons), sticks, self.recentred)
            self.pilot.poll(playing)
            if playing:
                kinds += [event.kind for event in self.avatar.tick(self.pilot.command(rules))]
        return kinds

    def bare_hands(self):
        self.sticks = False
        self.parts["right_index_tip"] = Part(0, (0, 0.1, 1.2))

    @property
    def place(self):
        return pytest.approx(self.avatar.feet[:2], abs=0.05)

    @property
    def degrees(self):
        return pytest.approx(math.degrees(yaw_pitch(self.avatar.eye.orientation)[0]), abs=0.01)


@pytest.mark.parametrize(
    ("stick", "left_handed", "end"),
    [("look", False, (0, 1)), ("move", False, (-1, 0)), ("look", True, (-1, 0))],
)
def test_either_stick_aims_from_its_own_hand_and_letting_go_commits(stick, left_handed, end):
    player = Player(left_handed=left_handed)
    assert player.do(**{stick: FORWARD}, ticks=5) == []
    arc = player.pilot.arc
    assert (arc.points[0], arc.ready) == (pytest.approx((0, 0, 1.2), abs=0.01), 1)
    assert player.do() == ["teleport"]
    assert player.place == arc.landing[:2]
    assert player.place == (end[0] * LEVEL_REACH, end[1] * LEVEL_REACH)
    assert (player.pilot.arc, player.avatar.pitch) == (None, 0)


@pytest.mark.parametrize("locomotion", ["teleport", "smooth"])
def test_a_pinch_teleports_to_where_the_arc_was_before_the_jolt_of_letting_go(locomotion):
    player = Player(locomotion)
    player.bare_hands()
    player.do("teleport", ticks=3)
    player.parts["aim_right"] = Part(0, (0, 0, 1.2), facing(0.3))
    assert player.do() == ["teleport"]
    assert player.place == (0, LEVEL_REACH)


@pytest.mark.parametrize("lost", ["aim_right", "right_index_tip"])
def test_a_lost_hand_cancels(lost):
    player = Player()
    player.bare_hands()
    player.do("teleport", ticks=3)
    del player.parts[lost]
    assert (player.do(ticks=9), player.pilot.arc) == ([], None)


def test_an_unplugged_stick_cancels():
    player = Player()
    player.do(move=FORWARD, ticks=3)
    player.sticks = False
    assert player.do(ticks=9) == []


def test_a_pause_cancels_and_the_pinch_that_ends_it_does_nothing():
    player = Player()
    player.do(look=FORWARD, ticks=3)
    player.do(look=FORWARD, playing=False)
    assert player.pilot.arc is None
    assert player.do(look=FORWARD, ticks=3) + player.do(ticks=3) == []
    player.do("select_right", playing=False)
    assert player.do("select_right") + player.do("select_right", "teleport") + player.do() == []
    assert player.do("teleport") + player.do() == ["teleport"]


def test_a_release_during_the_recharge_waits_its_turn():
    player = Player()
    assert player.do(look=FORWARD) + player.do() + player.do(look=FORWARD) == ["teleport"]
    due = round(LEVEL_REACH / teleport.TOP_SPEED / TICK)
    assert player.do(ticks=due - 5) == []
    assert 0.9 < player.pilot.arc.ready < 1
    assert player.do(ticks=8) == ["teleport"]
    assert player.place == (0, 2 * LEVEL_REACH)


def test_an_arc_drops_at_a_wall_even_from_a_hand_beyond_it_and_straight_up_is_no_landing():
    player = Player("teleport", Brush((-30, 1, 0), (30, 1.1, 8)))
    player.parts["aim_right"] = Part(0, (0, 1.3, 1.2), facing(0))
    player.do(look=FORWARD)
    assert player.pilot.arc.landing == pytest.approx((0, 0.75, 0), abs=0.03)
    player.parts["aim_right"] = Part(0, (0, 0, 1.2), facing(0, 1.4))
    player.do(look=FORWARD)
    assert player.pilot.arc.landing is None
    assert player.do() == []


def test_at_a_screen_the_view_aims_and_the_other_stick_still_looks():
    player = Player(parts={"head": Part(0, (0, 0, 1.6), facing(0), Tracking.INFERRED)})
    assert player.do(look=FORWARD, ticks=3) + player.do() == []
    assert player.avatar.pitch > 0
    player.parts["head"] = Part(0, (0, 0, 1.6), facing(RIGHT_ANGLE), Tracking.INFERRED)
    assert player.do(move=FORWARD, ticks=2) + player.do() == ["teleport"]
    assert player.avatar.feet[0] < -4


@pytest.mark.parametrize("locomotion", ["teleport", "smooth", "roomscale"])
def test_snaps_repeat_while_held_and_smooth_turns_keep_their_speed(locomotion):
    player = Player(locomotion, snap_degrees=30)
    player.do(look=(1, 0.2), ticks=30)
    assert player.degrees == -30
    player.do(look=(1, 0.2), ticks=30)
    assert player.degrees == -60
    player.settings.turning, player.settings.turn_speed = "smooth", 120
    player.do(look=(-1, 0), ticks=45)
    assert (player.degrees, player.avatar.pitch) == (0, 0)


def test_a_turn_that_rolls_forward_is_no_teleport_and_an_aim_that_rolls_aside_is_no_turn():
    player = Player()
    player.do(look=(1, 0))
    assert player.do(look=FORWARD, ticks=3) + player.do() == []
    assert player.do(look=FORWARD) + player.do(look=(1, 0), ticks=3) + player.do() == ["teleport"]
    assert player.degrees == -45


@pytest.mark.parametrize(("steering", "way"), [("head", (0, 2.8)), ("hand", (-2.8, 0))])
def test_smooth_follows_the_head_or_the_sticks_hand(steering, way):
    player = Player("smooth", steering=steering)
    player.do(move=FORWARD, ticks=30)
    assert player.avatar.mover.velocity[:2] == pytest.approx(way, abs=1e-6)


def test_the_hand_that_does_not_teleport_fires():
    player = Player()
    assert player.avatar.holding == "right"
    player.do("fire", "use", "select_left")  # simple controllers, beside a keyboard's sticks
    player.do()
    assert player.avatar.holding == "left"
    player.do("fire", "select_right")
    assert player.avatar.holding == "right"
    player.bare_hands()
    player.do()
    assert player.avatar.holding == "left"
    del player.parts["aim_left"]
    player.do(ticks=20)
    assert yaw_pitch(player.avatar.aim.orientation)[0] == pytest.approx(RIGHT_ANGLE)
    player.do(ticks=30)
    assert (player.avatar.holding, player.avatar.aim) == (None, player.avatar.eye)


@given(st.floats(-2, 2), st.floats(-2, 2), st.floats(-3, 3), st.booleans())
def test_recentring_is_no_step_and_no_turn_even_in_a_pause(x, y, yaw, playing):
    player = Player()
    player.parts["head"] = Part(0, (x, y, 1.6), facing(yaw))
    player.do(ticks=2)
    walked = player.avatar.distance
    player.parts["head"], player.recentred = Part(0, (0, 0, 1.0), facing(0)), 1
    for state in (playing, True):
        player.do(playing=state)
        view = player.avatar.view(0.5, player.pilot.head)
        assert level_distance(view.position, (x, y, 0)) < 1e-6
        assert wrapped(yaw_pitch(view.orientation)[0] - yaw) == pytest.approx(0, abs=1e-6)
    assert player.avatar.distance == pytest.approx(walked)
    assert not player.avatar.mover.crouched  # They have sat down, and are not ducking.
