"""Steering by hand, from the simulated person's true joints to the avatar."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.pairing import valid_techniques
from app.settings import Settings
from games.spec import TRAVEL
from hardware.person import Person
from input.body import Body, Part, Tracking
from input.command import TICK
from input.gestures import Gestures
from input.orientation import yaw_pitch_roll
from input.pose import ZERO, Pose, facing
from input.posture import Posture
from input.skeleton import BODY_JOINTS
from input.source import capabilities_of
from input.twist import tilted
from locomotion.commander import Commander
from locomotion.hand.rates import TOP_SPEED, TURN_RATE, eased, push_for
from locomotion.hand.technique import Hand
from locomotion.technique import Context

SKELETON, WEBCAM = (*BODY_JOINTS, "marker"), ("marker",)
BARE = BODY_JOINTS
LATENCY = 0.06
HANG = (0.04, -0.24, -0.34)


class Player:
    def __init__(self, parts=SKELETON, calibration=None, height=1.75, **settings):
        self.settings, self.parts = Settings(**settings), parts
        self.side = "left" if self.settings.left_handed else "right"
        self.person = Person(height, self.settings.seated, self.settings.left_handed)
        self.hand, self.ticks, self.recentred, self.states = Hand(), 0, 0, {}
        self.commander = Commander(self.hand)
        self.gestures = Gestures(capabilities_of(parts), self.settings)
        self.context = Context(0.0, ZERO, Pose(), 0.0, 1.0, (), list, None, None, self.settings)
        self.context = replace(self.context, calibration=calibration or {})

    def do(self, seconds, reach=ZERO, tilt=(0, 0), **posture):
        """Each tick's command."""
        turn = tilted(*map(math.radians, tilt)) if len(tilt) == 2 else tilt
        posture = Posture({self.side: reach}, {self.side: turn}, **posture)
        commands = []
        for _ in range(round(seconds / TICK)):
            self.person.move(posture)
            self.ticks += 1
            samples = [] if self.ticks % 3 else [self.gestures(self.body())]
            context = replace(self.context, t=self.ticks * TICK)
            commands.append(self.commander.command(samples, context))
        return commands

    def body(self):
        t, joints = self.ticks * TICK, self.person.joints
        parts = {}
        for name in self.parts:
            pose = joints[f"hand_{self.side}" if name == "marker" else name]
            turn = pose.orientation if name == "marker" else None
            state = self.states.get(name, Tracking.TRACKED)
            parts[name] = Part(t - LATENCY, pose.position, turn, state)
        return Body(t, parts, recentred=self.recentred)


def rested(*arguments, **options):
    player = Player(*arguments, **options)
    player.do(1.4)
    assert player.hand.prompt is None
    return player


def still(commands):
    return all(each.wish == ZERO and each.turn == 0 for each in commands)


@given(st.floats(-3, 3), st.floats(-1.4, 1.4))
def test_roll_and_pitch_are_read_back(roll, pitch):
    assert yaw_pitch_roll(tilted(roll, pitch)) == pytest.approx((0, pitch, roll), abs=1e-6)


@given(st.floats(-1, 1))
def test_the_rate_curve_can_be_reversed(share):
    assert eased(push_for(share)) == pytest.approx(share, abs=1e-9)


@pytest.mark.parametrize(
    "options",
    [{}, {"left_handed": True}, {"seated": True}, {"height": 1.25}, {"parts": WEBCAM}],
    ids=str,
)
def test_algorithms_1_to_3(options):
    player = rested(**options)
    assert still(player.do(3))
    for way in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        last = player.do(0.8, (0.3 * way[0], 0.3 * way[1], 0))[-1]
        assert last.wish[:2] == pytest.approx([TOP_SPEED * each for each in way], abs=0.45)
        assert (last.turn, last.pitch) == (0, 0)
    assert player.do(0.8, tilt=(40, 0))[-1].turn == -TURN_RATE
    assert player.do(0.8, tilt=(-40, 0))[-1].turn == TURN_RATE
    assert player.do(0.8, tilt=(0, 25))[-1].pitch > 0.3
    assert player.do(2, tilt=(0, -25))[-1].pitch < -0.3


def test_a_side_on_cuff_turns_at_the_full_rate():
    assert rested().do(0.8, tilt=facing(math.radians(70)))[-1].turn == TURN_RATE


def test_a_tilt_in_doubt_turns_but_does_not_look():
    player = rested()
    player.states["marker"] = Tracking.INFERRED
    last = player.do(0.8, tilt=(40, 25))[-1]
    assert (last.turn, last.pitch) == (-TURN_RATE, 0)


@pytest.mark.parametrize("parts", [BARE, ("wrist_right",), ("wrist_right", "head")], ids=len)
def test_a_bare_hand_turns_by_its_reach_and_aims_by_its_height(parts):
    player = rested(parts)
    last = player.do(0.8, (0.3, 0, 0))[-1]
    assert (last.wish, last.turn) == (ZERO, -TURN_RATE)
    assert player.do(1, (0, 0, 0.22))[-1].pitch == pytest.approx(math.radians(45), abs=0.02)
    assert player.do(1, (0, 0, -0.15))[-1].pitch < -0.2
    assert player.do(1.5)[-1].pitch == pytest.approx(0, abs=0.01)


def test_a_strafe_outlasts_a_dropout_but_not_a_marker_taken_off():
    player = rested()
    player.do(0.8, (0.3, 0, 0))
    player.parts = BARE
    assert all(each.wish[0] > 2 and each.turn == 0 for each in player.do(2.5, (0.3, 0, 0)))
    assert player.hand.prompt == "prompt.show_marker"
    assert player.do(1, (0.3, 0, 0))[-1].turn < 0


@pytest.mark.parametrize("parts", [SKELETON, BARE, WEBCAM], ids=len)
def test_lost_tracking_leaves_the_avatar_time_to_brake(parts):
    player = rested(parts)
    last = player.do(1, (0.15, 0.2, 0), (30, 0))[-1]
    assert last.wish[1] > 1.5 and last.turn < 0
    player.parts = ()
    commands = player.do(1)
    assert all(each.wish == ZERO for each in commands[round(0.08 / TICK) :])
    assert still(commands[round(0.12 / TICK) :])
    assert player.hand.prompt == "prompt.show_right"


@pytest.mark.parametrize("parts", [SKELETON, BARE, WEBCAM], ids=len)
def test_a_hanging_arm_is_no_command(parts):
    player = rested(parts)
    lowering = player.do(0.6, HANG, haste=0.7)
    assert sum(abs(each.wish[1]) for each in lowering) * TICK < 0.1
    hanging = player.do(3, HANG)
    assert still(hanging) and not any(each.pressed for each in lowering + hanging)
    assert abs(hanging[-1].pitch) < math.radians(12)
    assert player.do(1, (0, 0.25, 0))[-1].wish[1] > 2


def test_the_rest_pose_waits_for_a_still_hand():
    player = Player(BARE)
    for step in range(12):
        player.do(0.2, (0.2 * math.cos(step), 0.2 * math.sin(step), 0))
    assert player.hand.prompt == "prompt.hold_still"
    player.do(1.5)
    assert player.hand.prompt is None and still(player.do(1))


def test_the_hand_that_pointed_at_resume_does_not_steer():
    player = rested(BARE)
    player.do(0.6, (0.25, 0.1, 0.2))
    player.hand.interrupt()
    assert still(player.do(1.2, (0.25, 0.1, 0.2)))
    assert player.hand.prompt == "prompt.back_to_rest"
    player.do(0.6)
    assert player.do(0.6, (0, 0.25, 0))[-1].wish[1] > 2


def test_another_player_gets_their_own_rest_pose():
    player = rested(BARE)
    player.recentred = 1
    assert still(player.do(3, (-0.15, 0.1, 0))[3:])


def test_a_stored_calibration_steers_at_once_and_a_damaged_one_is_reported():
    reach = dict.fromkeys(("forward", "back", "left", "right"), 0.14)
    table = {"version": 1, "side": "right", "reference": "spine_base", "reach": reach}
    table |= {"wrist": [0.2, 0.28, 0.25], "tilt": [0, 0]}
    player = Player(calibration={"hand": table}, left_handed=True)
    player.do(0.2)
    assert player.do(0.7, (0, 0.16, 0))[-1].wish == (0, TOP_SPEED, 0)
    player = Player(calibration={"hand": table | {"wrist": "here"}})
    player.do(0.5)
    assert player.hand.prompt == "prompt.calibrate_again"
    player.do(1)
    assert player.do(0.7, (0, 0.25, 0))[-1].wish[1] > 2


def test_a_pointer_neither_aims_nor_offers_teleports():
    player = rested()
    assert player.gestures(player.body()).seen("aim_right")
    player.settings.left_handed = True  # The other hand is the one that would fire.
    assert {each.aim for each in player.do(0.5)} == {None}
    provided = capabilities_of(SKELETON) | player.gestures.provides
    assert valid_techniques((frozenset({"travel", "buttons"}),), provided)[0] == "hand"
    assert "teleport" not in valid_techniques(TRAVEL, provided)
