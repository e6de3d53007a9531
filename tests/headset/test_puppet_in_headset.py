"""The finger puppet, by joints and controllers that come through the scripted OpenXR runtime."""

import math

from input.pose import Pose, facing, level_distance
from tests.xr_runtime import hands

PLAY = ("play", "maze", "--input", "openxr", "--locomotion", "puppet", "--seed", "1")
SMALL = ("--size", "64x64")
AHEAD, BACK = (4, 5, 3), (50, 25, 12)  # degrees at a finger's joints
THUMB = hands.SHAPES["open"][1]
hands.SHAPES |= {
    "index_back": ((BACK, AHEAD, AHEAD, AHEAD), THUMB),
    "middle_back": ((AHEAD, BACK, AHEAD, AHEAD), THUMB),
    "both_back": ((BACK, BACK, AHEAD, AHEAD), THUMB),
}


def walking(vr, pull):
    """`pull` is given a leg, or None for both, and how far back it is."""
    yield from vr.in_game()
    start, stand = vr.avatar.feet, vr.avatar.detached_view
    for leg in (0, 1) * 3:
        for share in (0.3, 0.7, 1.0, 1.0, 0.7, 0.3, 0.0, 0.0):
            pull(leg, share)
            yield
    assert vr.avatar.mover.grounded
    assert level_distance(start, vr.avatar.feet) > 3
    yield from vr.wait(1.5)
    for share in (0.3, 0.7, 1.0):
        pull(None, share)
        yield
    yield from vr.until(lambda: vr.avatar.feet[2] > start[2] + 0.4, 0.6)
    heading, palm = vr.avatar.heading, vr.right.pose.position
    yield from vr.wait(0.6)
    for degrees in range(2, 22, 2):
        vr.right.pose = Pose(palm, facing(math.radians(degrees)))
        yield
    yield from vr.wait(0.4)
    assert 70 < math.degrees((vr.avatar.heading - heading) % math.tau) < 100
    assert vr.avatar.detached_view == stand
    assert vr.playing


def by_fingers(vr):
    def pull(leg, share):
        vr.right.shape = {0: "index_back", 1: "middle_back", None: "both_back"}[leg]
        vr.right.closure = share

    vr.left.shape = vr.right.shape = "open"
    yield from walking(vr, pull)
    vr.left.shape = "index_pinch"
    yield from vr.until(lambda: not vr.avatar.detached_view, 0.5)


def by_controllers(vr):
    def pull(leg, share):
        vr.right.set(trigger=share * (leg != 1), squeeze=share * (leg != 0))
        assert not vr.screen.match.command.held

    yield from walking(vr, pull)
    yield from vr.tap(vr.left, "thumbstick_click")
    assert not vr.avatar.detached_view


def test_hand_joints_walk_jump_and_turn_the_puppet(headset):
    headset(by_fingers, *PLAY, *SMALL, should_render=False)


def test_trigger_and_grip_are_its_legs(headset):
    headset(by_controllers, *PLAY, *SMALL, should_render=False)


def measuring(vr):
    yield from vr.until(lambda: getattr(vr.screen, "routines", None) and vr.focused)
    routine, palm = vr.screen.routines[-1], vr.right.pose.position
    yield from vr.wait(2.5)
    for leg in (0, 1) * 7:
        for share in (0.3, 0.7, 1.0, 0.7, 0.3, 0.0):
            vr.right.set(trigger=share * (leg == 0), squeeze=share * (leg == 1))
            yield
    for step, yaw in ((2, 0.5), (3, -0.4)):
        vr.right.pose = Pose(palm, facing(yaw))
        yield from vr.until(lambda step=step: routine.step == step, 2)
    yield from vr.until(lambda: vr.screen.saved, 1)
    assert math.isclose(vr.shell.calibrations.of(["openxr"])["puppet"]["wrist"], 0.9, abs_tol=0.02)


def test_calibrating_a_headset_for_the_puppet_measures_the_wrist(headset):
    headset(measuring, "calibrate", "openxr", "--locomotion", "puppet", *SMALL, should_render=False)
