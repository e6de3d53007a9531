"""Finger measures, steps and signs: on real Leap Motion recordings, and on hands built by rule."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from input.body import Body, Part, Tracking
from input.body_table import BodyTable
from input.errors import BadInputError
from input.finger_gait import FingerGait
from input.fingers import Fingers, measure
from input.hand_signs import FIST, PALM_UP, HandSigns
from input.pinch import Pinch
from input.pose import Pose, composed, facing, wrapped
from input.puppet_calibration import stored_ranges
from input.skeleton import FINGER_JOINTS
from tests.xr_runtime.hands import hand_joints


def clip(data, name):
    return list(BodyTable(data / "hands" / f"{name}.csv"))


def strokes_in(bodies):
    gait, pinch = FingerGait(), Pinch("right")
    found = (gait.observe(measure(body, "right"), bool(pinch.observe(body))) for body in bodies)
    return [stroke for stroke in found if stroke]


def hand(side, turn, shape="open", t=0.0):
    names = [name for name in FINGER_JOINTS if name.startswith(side)]
    joints = hand_joints(side, Pose((0.1, 0.3, 1.2), turn), shape)
    return Body(t, {name: Part(t, at.position) for name, at in zip(names, joints, strict=True)})


def legs_of(swings, seconds=4.0, rate=60, lost=lambda t: False):
    """The legs that strokes are found of, given both fingers' degrees by the time."""
    gait, found = FingerGait(), []
    for t in (n / rate for n in range(round(seconds * rate))):
        angles = tuple(map(math.radians, swings(t)))
        fingers = None if lost(t) else Fingers(t, angles, angles, (0, 0), 0.0, 0.0, 1.0)
        if stroke := gait.observe(fingers):
            found.append(stroke.leg)
    return found


def test_real_drumming_fingers_step_alike_at_any_rate(data):
    bodies = clip(data, "finger-tapping")
    fast, slow = strokes_in(bodies), strokes_in(bodies[::4])
    assert [each.leg for each in fast] == [each.leg for each in slow]
    assert [each.t for each in fast] == pytest.approx([each.t for each in slow], abs=0.12)
    # Each finger is drummed three times.
    assert 5 <= len(fast) <= 7
    assert {each.leg for each in fast} == {0, 1}


def test_real_drumming_rocks_the_hand_by_less_than_the_simulated_fingers_do(data):
    yaws = [measure(body, "right").yaw for body in clip(data, "finger-tapping")]
    assert 3 < math.degrees(max(yaws) - min(yaws)) < 10


@pytest.mark.parametrize("name", ["pinch", "grab"])
@pytest.mark.parametrize("every", [1, 4])
def test_a_real_pinch_or_grasp_is_no_stroke(data, name, every):
    assert strokes_in(clip(data, name)[::every]) == []


@pytest.mark.parametrize(("name", "fists"), [("grab", 2), ("pinch", 0), ("finger-tapping", 0)])
def test_real_fists_are_found(data, name, fists):
    signs = HandSigns("right")
    seen = [signs.observe(body) for body in clip(data, name)]
    assert [
        now for before, now in zip([None, *seen], seen, strict=False) if now and not before
    ] == [FIST] * fists


@given(st.sampled_from(["left", "right"]), st.floats(-3, 3), st.floats(-1.3, 1.3))
def test_angles_do_not_depend_on_how_the_hand_is_held(side, yaw, pitch):
    level, held = (
        measure(hand(side, turn, "index_pinch"), side) for turn in (facing(0), facing(yaw, pitch))
    )
    assert math.degrees(level.thighs[0]) == pytest.approx(48, abs=5)
    assert math.degrees(level.knees[0]) == pytest.approx(52, abs=3)
    assert held.swings == pytest.approx(level.swings, abs=1e-6)
    assert wrapped(held.yaw - yaw - level.yaw) == pytest.approx(0, abs=0.2)


def test_a_guessed_or_collapsed_hand_is_not_measured():
    body = hand("right", facing(0))
    guessed = replace(body.parts["right_index_tip"], state=Tracking.INFERRED)
    assert measure(replace(body, parts={**body.parts, "right_index_tip": guessed}), "right") is None
    assert measure(Body(0, dict.fromkeys(body.parts, Part(0, (0, 0, 0)))), "right") is None


def test_a_palm_must_be_turned_up_in_sight_and_held():
    up = composed(facing(0), (0, 0, 1, 0))
    signs = HandSigns("left")
    assert not any(signs.observe(hand("left", up, t=n / 10)) for n in range(20))
    signs.observe(hand("left", facing(0), t=2))
    assert [signs.observe(hand("left", up, t=t)) for t in (2.1, 2.5, 3.0)] == [None, None, PALM_UP]


@given(st.floats(9, 70), st.floats(0.7, 2.5), st.sampled_from([30, 72, 120]))
def test_strokes_of_any_size_and_pace_are_steps(degrees, hertz, rate):
    def swings(t):
        wave = degrees / 2 * math.cos(math.tau * hertz * t)
        return (50 - wave, 50 + wave)

    legs = legs_of(swings, 8.5 / hertz, rate)
    assert legs[-14:] == [1, 0] * 7
    assert None not in legs


def test_a_finger_that_goes_forward_takes_no_step():
    assert legs_of(lambda t: (40 - 15 * math.cos(math.tau * 2 * t), 40)) == [0] * 8


def test_a_slow_drift_and_a_tremor_are_no_strokes():
    assert legs_of(lambda t: (20 + 8 * t + 2 * math.sin(60 * t), 20)) == []


@pytest.mark.parametrize("found_at", [(60, 60), (60, 20), (20, 60)])
@pytest.mark.parametrize("seconds", [0.02, 0.1, 1.0])
def test_a_hand_that_is_found_in_another_shape_has_made_no_stroke(found_at, seconds):
    def swings(t):
        return (20, 20) if t < 1 else found_at

    assert len(legs_of(swings)) == 1
    assert legs_of(swings, lost=lambda t: 1 <= t < 1 + seconds) == []


@pytest.mark.parametrize(
    "table",
    [
        {},
        {"version": 2, "stroke": 0.4, "wrist": 1.0},
        {"version": 1, "stroke": "far", "wrist": 1.0},
        {"version": 1, "stroke": 0.4, "wrist": 0.0},
    ],
)
def test_a_damaged_calibration_is_refused(table):
    with pytest.raises(BadInputError, match="Calibrate again"):
        stored_ranges(table)
