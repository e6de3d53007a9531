"""The floor, the room's bounds, real steps and recentring."""

import math

import numpy as np
import pytest

from input.pose import level_distance, yaw_pitch
from input.skeleton import STANDING_EYE
from tests.headset.sight import MAZE, reconnected, resumed, sees_truly


def head(vr):
    part = vr.body.seen("head")
    return (*part.position, yaw_pitch(part.orientation)[0])


def view(vr):
    camera = vr.shell.display.camera
    return (*camera.get_pos(), *camera.get_quat().get_forward())


def recentred_by(vr, recentre):
    """The room's origin comes under the head, and the player sees nothing move, in any frame."""
    before, feet = view(vr), vr.avatar.feet
    recentre()
    for _ in range(6):
        yield
        assert view(vr) == pytest.approx(before, abs=0.01)
    x, y, _, yaw = head(vr)
    assert (x, y, yaw) == pytest.approx((0, 0, 0), abs=1e-4)
    assert vr.avatar.feet == pytest.approx(feet, abs=0.01)
    yield from sees_truly(vr)


def use_the_stage(vr):
    display = vr.shell.display
    yield from vr.in_game()
    assert np.allclose(display.outline, [(-1.5, -1.2), (1.5, -1.2), (1.5, 1.2), (-1.5, 1.2)])
    feet = vr.avatar.feet
    vr.stand(0.1, 0.2, 1.5, yaw=math.pi / 2)
    yield from vr.wait(0.3)
    assert head(vr) == pytest.approx((0.1, 0.2, 1.5, math.pi / 2), abs=1e-4)
    assert level_distance(vr.avatar.feet, feet) == pytest.approx(math.hypot(0.1, 0.2), abs=0.01)
    assert view(vr)[2] - vr.avatar.feet[2] == pytest.approx(1.5, abs=0.01)

    yield from recentred_by(vr, display.recentre)
    assert np.allclose(display.outline, [(-1.4, 1.6), (-1.4, -1.4), (1.0, -1.4), (1.0, 1.6)])
    for stage, x in ((False, -0.1), (True, 0.1)):
        vr.stand(x, 0.0, yaw=10 * x)
        yield from vr.wait(0.3)
        yield from recentred_by(vr, lambda stage=stage: vr.runtime.recentre(stage))

    vr.headset.bounds, vr.headset.state = None, "VISIBLE"
    yield from vr.frames(2)
    vr.headset.state = "FOCUSED"
    yield from resumed(vr)
    assert not display.outline

    for spaces, height in ((("LOCAL", "LOCAL_FLOOR"), 1.4), (("LOCAL",), STANDING_EYE[2])):
        vr.headset.spaces = spaces
        vr.stand(0.0, 0.1, 1.4, yaw=0.5)
        yield from reconnected(vr)
        yield from resumed(vr)
        assert head(vr) == pytest.approx((0, 0, height, 0), abs=1e-4)
        vr.stand(0.1, 0.0, 1.3)
        yield from vr.wait(0.3)
        assert head(vr)[2] == pytest.approx(height - 0.1, abs=1e-4)
        vr.stand(0.1, 0.0, 1.4)
        yield from vr.frames(2)
        yield from recentred_by(vr, vr.runtime.recentre)


def test_the_floor_and_bounds_hold_through_recentring_and_without_a_stage(headset):
    headset(use_the_stage, *MAZE, api=(1, 0))
