import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from input.pose import FORWARD, composed, facing, rotated, turned, wrapped, yaw_pitch

yaws, pitches = st.floats(-3.1, 3.1), st.floats(-1.5, 1.5)
vectors = st.tuples(*[st.floats(-10, 10)] * 3)


def test_yaw_is_anticlockwise_from_forward():
    assert turned(FORWARD, math.pi / 2) == pytest.approx((-1, 0, 0))
    assert rotated(FORWARD, facing(math.pi / 2)) == pytest.approx((-1, 0, 0))
    assert rotated(FORWARD, facing(0, math.pi / 2)) == pytest.approx((0, 0, 1))


@given(yaws, pitches)
def test_facing_and_yaw_pitch_undo_each_other(yaw, pitch):
    assert yaw_pitch(facing(yaw, pitch)) == pytest.approx((yaw, pitch), abs=1e-9)


@given(yaws, pitches, yaws, pitches, vectors)
def test_rotations_agree_with_scipy(a, b, c, d, vector):
    expected = (Rotation.from_euler("ZX", (a, b)) * Rotation.from_euler("ZX", (c, d))).apply(vector)
    assert rotated(vector, composed(facing(a, b), facing(c, d))) == pytest.approx(
        expected, abs=1e-9
    )


@given(st.floats(-100, 100))
def test_wrapping_keeps_the_direction(angle):
    assert abs(wrapped(angle)) <= math.pi
    assert turned(FORWARD, wrapped(angle)) == pytest.approx(turned(FORWARD, angle), abs=1e-9)
