"""What the real app submits to each eye."""

import math

import numpy as np
import pytest

from input.pose import Pose, composed, facing
from tests.headset.sight import MAZE, reconnected, sees_truly
from tests.xr_runtime.geometry import about
from tests.xr_runtime.headset import DEPTH32F, RGB10_A2, RGBA8, RGBA16, RGBA16F, SRGB8

EYE = (200, 220)


def look_about(vr):
    headset = vr.headset
    yield from vr.in_game()
    left, right, *_ = map(math.tan, headset.fov)
    for depth in (0.3, 1.0, 20.0):
        places = yield from sees_truly(vr, (0.0, depth, 0.0))
        scale = headset.eyes[0].picture.shape[1] / (right - left)
        at_infinity = -(left + right) * scale
        disparity = places[0][0] - places[1][0] - at_infinity
        assert disparity == pytest.approx(headset.ipd / depth * scale, abs=1)

    rolled = composed(facing(2.0, -0.4), about((0, 1, 0), 0.5))
    headset.head = Pose((0.15, -0.1, 1.3), rolled)
    yield from vr.frames(3)
    for corner in ((-0.5, 1.0, 0.75), (0.5, 1.0, -0.95)):
        yield from sees_truly(vr, corner)
    yield from sees_truly(vr, step=(0.06, 0.0, 0.03))  # so the pose is this frame's
    headset.ipd, headset.cant, headset.fov = 0.072, 0.17, (-1.0, 0.75, 0.9, -0.7)
    yield from sees_truly(vr)
    assert all(eye.picture.std() > 10 for eye in headset.eyes)

    for kind in (SRGB8, RGBA16F, RGBA16, RGB10_A2, RGBA8):
        headset.formats = (DEPTH32F, kind)
        yield from reconnected(vr)
        yield from sees_truly(vr)
    return headset.eyes[0].picture.shape


@pytest.mark.parametrize(("quality", "scale"), [("low", 0.8), ("high", 1.0)])
def test_a_point_lands_within_a_pixel_with_its_disparity_and_brightness(headset, quality, scale):
    run = headset(look_about, *MAZE, "--quality", quality, eye_size=EYE)
    assert run.value[1::-1] == pytest.approx(np.multiply(EYE, scale))
