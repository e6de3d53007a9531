"""The finger puppet, from the simulated person's hands through the pilot to a real avatar."""

import itertools
import json
import math

import pytest

from assets.brush import Brush
from benchmarks.puppet import score
from benchmarks.puppet_trial import SIZES, Trial
from input.command import FIRE, JUMP, MAP, NEXT_WEAPON, USE
from input.pose import facing, level_distance, wrapped, yaw_pitch
from input.posture import Shape

CLEAR = "rate=30+dropouts=0"


def pressed(trial):
    return [action for command in trial.commands for action in command.pressed]


def buttons(trial):
    return set().union(*(body.buttons for body in trial.bodies))


def view(trial):
    return trial.avatar.view(1.0, trial.pilot.head)


def switch_view(trial):
    trial.do(0.4, other=Shape.INDEX_PINCH)
    trial.do(0.4)


def walked(trial, seconds, *arguments, **options):
    start = trial.avatar.feet
    trial.do(seconds, *arguments, **options)
    return level_distance(start, trial.avatar.feet)


@pytest.mark.parametrize("left_handed", [False, True])
def test_walking_fingers_go_straight_ahead_and_do_nothing_else(left_handed):
    trial = Trial("rate=30", 1, left_handed=left_handed)
    trial.do(5, 4.0)
    x, y, _ = trial.avatar.feet
    assert y > 15
    assert abs(x) < y * math.tan(math.radians(3))
    assert not pressed(trial)
    assert not buttons(trial)


def test_speed_follows_the_rhythm_and_not_the_size_of_the_stroke():
    slow, quick, tired = Trial(CLEAR), Trial(CLEAR), Trial(CLEAR)
    tired.fingers.tiredness = 1.0
    metres = [walked(slow, 4, 1.7), walked(quick, 4, 3.4), walked(tired, 4, 3.4)]
    assert metres[1] == pytest.approx(2.2 * metres[0], rel=0.2)
    assert metres[2] == pytest.approx(metres[1], rel=0.08)


def test_it_is_the_same_at_30_and_120_hz():
    trials = [Trial(f"rate={rate}+dropouts=0", 2) for rate in (30, 120)]
    for trial in trials:
        trial.do(3, 3.0)
        trial.do(0.5, jump=True)
        trial.do(0.6)
        trial.do(1, wrist=0.3)
        counts = score(trial.fingers.made, [stroke[:2] for stroke in trial.strokes])
        assert counts["steps"] > 7
        assert not counts["missed steps"]
        assert pressed(trial) == [JUMP]
    assert trials[0].avatar.distance == pytest.approx(trials[1].avatar.distance, rel=0.05)
    assert trials[0].avatar.heading == pytest.approx(trials[1].avatar.heading, abs=0.2)


def test_momentum_carries_a_rhythm_on_and_lifted_fingers_brake():
    coasting, braking = Trial(CLEAR), Trial(CLEAR)
    for trial in (coasting, braking):
        trial.do(3, 4.0)
    assert walked(coasting, 2) > walked(braking, 2, shape=Shape.LIFTED) + 2
    assert walked(coasting, 0.5) == walked(braking, 0.5) == 0
    assert not pressed(braking)  # Putting them down again is no jump.


def test_the_wrist_turns_a_full_circle_but_not_while_the_fingers_walk():
    trial = Trial(CLEAR)
    trial.do(1, wrist=math.radians(-40))
    start = len(trial.headings)
    trial.do(1.5, wrist=math.radians(40))
    headings = trial.headings[start:]
    turned = sum(wrapped(b - a) for a, b in itertools.pairwise(headings))
    assert turned == pytest.approx(math.tau, rel=0.1)
    trial.do(0.5, 3.0, wrist=math.radians(40))
    before = trial.avatar.heading
    trial.do(1.5, 3.0, wrist=0.0)
    assert trial.avatar.heading == pytest.approx(before, abs=0.01)


def test_each_finger_is_a_leg_and_the_arms_swing_opposite():
    trial = Trial(CLEAR)
    trial.do(2, 2.0)
    end = next(made.end for made in reversed(trial.fingers.made) if made.leg == 0)
    limbs = dict(trial.commands[round(end * 90) + 2].limbs)
    assert limbs["thigh_left"] < -0.2 < 0.2 < limbs["thigh_right"]
    assert limbs["arm_right"] < -0.2 < 0.2 < limbs["arm_left"]
    assert limbs["shin_left"] < limbs["shin_right"] <= 0


def test_pinches_resize_it_within_limits_and_stride_and_jump_follow():
    trial, strides, jumps = Trial(CLEAR), [], []
    for shape, size in zip((Shape.MIDDLE_PINCH, Shape.INDEX_PINCH), SIZES, strict=True):
        assert walked(trial, 2.5, shape=shape) + walked(trial, 1.2) == 0
        assert trial.avatar.mover.scale == size
        trial.do(0.5, jump=True)
        jumps.append(trial.avatar.mover.velocity[2] ** 2 / 28 + trial.avatar.feet[2])
        trial.do(1.5, 4.0)
        strides.append(walked(trial, 1, 4.0))
        trial.do(2)
    assert strides[1] / strides[0] == pytest.approx(4, rel=0.15)
    assert jumps[1] / jumps[0] == pytest.approx(4, rel=0.15)
    assert pressed(trial) == [JUMP, JUMP]
    assert "teleport" not in buttons(trial)


def test_the_puppeteer_looks_and_steps_freely_while_the_stand_stays():
    trial = Trial(CLEAR)
    stand, before, feet = trial.avatar.detached_view, view(trial), trial.avatar.feet
    trial.do(0.6, gaze=(0.8, 0.0), walk=(0.8, 0.0, 0.0))
    assert yaw_pitch(view(trial).orientation)[0] == pytest.approx(0.8, abs=0.05)
    assert view(trial).position[0] - before.position[0] > 0.2
    assert (trial.avatar.feet, trial.avatar.distance) == (feet, 0)
    assert walked(trial, 2, 3.0) > 3
    assert (trial.avatar.detached_view, trial.avatar.cuts) == (stand, 1)


def test_in_its_eyes_the_head_steers_and_switching_moves_nothing():
    trial = Trial(CLEAR)
    trial.do(1, wrist=0.3, lean=(0.2, 0.0), gaze=(-0.5, 0.0))
    heading, feet = trial.avatar.heading, trial.avatar.feet
    for other in (Shape.INDEX_PINCH, Shape.OPEN):
        trial.do(0.4, other=other, wrist=0.3, lean=(0.2, 0.0), gaze=(-0.5, 0.0))
    assert (trial.avatar.detached_view, trial.avatar.cuts) == (None, 2)
    assert trial.avatar.heading == pytest.approx(heading, abs=0.05)
    assert level_distance(view(trial).position, feet) < 0.03
    trial.do(1)
    assert trial.avatar.heading == pytest.approx(heading + 0.5, abs=0.05)
    switch_view(trial)
    assert trial.avatar.detached_view
    assert not pressed(trial)


def test_a_seated_player_can_amplify_the_head_and_bring_it_back_for_less():
    trial = Trial(CLEAR, seated=True, head_gain=2.0, puppet_view="eyes")
    trial.do(1, gaze=(1.0, 0.0))
    assert trial.avatar.heading == pytest.approx(2.0, abs=0.02)
    trial.do(0.4, gaze=(1.0, 0.0), other=Shape.MIDDLE_PINCH)
    trial.do(1, other=Shape.MIDDLE_PINCH)
    assert trial.avatar.heading == pytest.approx(1.0, abs=0.02)


def test_a_middle_pinch_recentres_by_a_cut_and_follows_while_held():
    trial = Trial(CLEAR)
    trial.do(2.5, 3.0)
    assert level_distance(view(trial).position, trial.avatar.feet) > 8
    trial.do(4, 3.0, other=Shape.MIDDLE_PINCH)
    assert level_distance(view(trial).position, trial.avatar.feet) < 5
    assert trial.avatar.cuts == 2
    assert "pause" not in buttons(trial)


def test_the_stand_keeps_the_puppet_in_sight_round_a_corner_under_a_ceiling():
    walls = [
        Brush((1, -9, 0), (30, 5, 3)),
        Brush((-2, -9, 0), (-1, 8, 3)),
        Brush((-2, 7, 0), (30, 8, 3)),
        Brush((-2, -9, 2.5), (30, 8, 3)),
    ]
    trial = Trial(CLEAR, walls=walls)
    avatar = trial.avatar
    trial.do(2.5, 4.0)
    trial.do(1.5)
    trial.do(1, wrist=math.radians(-20))
    hidden = 0
    for _ in range(30):
        trial.do(0.1, 3.0, wrist=math.radians(-20))
        crown = (*avatar.feet[:2], 1.6)
        hidden += avatar.world.trace(view(trial).position, crown).fraction < 1
        assert not avatar.fade
    assert avatar.feet[0] > 6
    assert 1 <= hidden <= 6
    assert avatar.cuts == 2
    assert not any(command.following for command in trial.commands)


def test_the_free_hand_uses_fires_changes_weapon_and_pauses():
    trial = Trial(CLEAR)
    for shape in (Shape.FIST, Shape.OPEN, Shape.VEE, Shape.OPEN):
        trial.do(0.7, other=shape)
    assert pressed(trial) == [FIRE, USE, MAP, NEXT_WEAPON]
    assert trial.avatar.cuts == 1
    assert "pause" not in buttons(trial)
    trial.do(1.6, tilts={"left": (0.05, 0.0, -0.999, 0.0), "right": facing(0)})
    assert "pause" in buttons(trial)


def test_pinches_still_click_on_panels():
    trial = Trial(CLEAR)
    trial.do(0.4, shape=Shape.INDEX_PINCH)
    assert "select_right" in trial.pilot.body.buttons
    assert trial.pilot.body.seen("aim_right")


@pytest.mark.parametrize("rate", [30, 120])
def test_hands_that_keep_being_lost_cause_nothing(rate):
    trial = Trial(f"rate={rate}+dropouts=120", 3)
    trial.do(6)
    assert sum(not body.seen("right_wrist") for body in trial.bodies) > rate / 2
    assert (trial.strokes, buttons(trial), trial.avatar.distance) == ([], set(), 0)
    assert abs(trial.avatar.heading) < math.radians(10)


def test_a_lost_hand_stops_the_puppet_and_the_player_is_told():
    trial = Trial(CLEAR)
    trial.do(2, 4.0)
    trial.pilot.source.stop()
    assert walked(trial, 1.2, 4.0) < 2
    assert trial.puppet.prompt == "prompt.puppet_right"


def test_calibrating_measures_stroke_and_wrist(gambol, home):
    gambol("calibrate", "sim-hands", "--display", "none")
    table = json.loads(next(home.rglob("sim-hands.json")).read_text())["tables"]["puppet"]
    assert math.degrees(table["wrist"]) == pytest.approx(80, abs=10)
    assert table["stroke"] == pytest.approx(Trial().fingers.stroke, rel=0.25)


def test_a_calibrated_wrist_needs_less_for_a_turn():
    turns = []
    for table in ({"version": 1, "stroke": 0.3, "wrist": math.radians(45)}, {"version": 9}):
        trial = Trial(CLEAR, calibration={"puppet": table})
        trial.do(1, wrist=0.25)
        turns.append(trial.avatar.heading)
    assert turns[0] == pytest.approx(turns[1] * 75 / 40, rel=0.02)
    assert trial.puppet.prompt == "prompt.puppet_damaged"
