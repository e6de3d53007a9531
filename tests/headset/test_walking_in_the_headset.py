"""Motion Compression inside the headset's own boundary."""

import math

import pytest

from input.pose import wrapped
from tests.headset.sight import MAZE


def walk_into_the_boundary(vr):
    yield from vr.in_game()
    face = vr.shell.display.canvas.face
    yield from vr.until(lambda: vr.screen.pilot.guide and not vr.shell.baking)
    yield from vr.frames(3)
    guide, heading = vr.screen.pilot.guide, vr.avatar.heading
    assert guide.room.size == [3.0, 2.4]
    assert face.find("**/guided turn").is_hidden()

    y = 0.0
    while not guide.turning:  # They ignore the bend.
        y += 0.025
        vr.stand(0.0, y, 1.6, yaw=0.0)
        yield
        assert face.find("**/vignette").is_hidden()
    assert y < 0.75
    assert abs(wrapped(vr.avatar.heading - heading)) > 0.2
    yield from vr.frames(3)
    assert not face.find("**/guided turn").is_hidden()
    assert vr.headset.haptics

    heading, yaw = vr.avatar.heading, 0.0
    while guide.turning:
        yaw += 0.15 * guide.turning.side
        vr.stand(0.0, y, 1.6, yaw=yaw)
        yield
        assert face.find("**/vignette").is_hidden()
    assert wrapped(vr.avatar.heading - heading) == pytest.approx(0, abs=0.4)
    assert math.cos(yaw) < 0


def test_the_bend_and_the_guided_turn_keep_to_the_boundary_with_no_vignette(headset):
    headset(walk_into_the_boundary, *MAZE, "--locomotion", "compression", eye_size=(64, 64))
