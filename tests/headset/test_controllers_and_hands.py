"""Each controller's buttons, sticks and haptics, and bare hands, as the running app has them."""

import math

import numpy as np
import pytest

from input.body import LOOK_STICK, MOVE_STICK, SELECT, SPRINT, TELEPORT
from input.command import CROUCH, FIRE, JUMP, MAP, NEXT_WEAPON, USE
from input.pose import Pose, facing, level_distance
from input.skeleton import FINGER_JOINTS, SIDES
from input.source import Haptic
from tests.headset.sight import MAZE, reconnected, resumed
from tests.xr_runtime.geometry import within
from tests.xr_runtime.hands import hand_joints
from tests.xr_runtime.headset import GRIP

TRIGGERS = [
    ("right", "trigger", {FIRE, SELECT["right"]}),
    ("left", "trigger", {USE, SELECT["left"]}),
]
STICKED = [
    *TRIGGERS,
    ("right", "squeeze", {USE}),
    ("left", "thumbstick_click", {SPRINT}),
    ("right", "a", {JUMP}),
    ("right", "b", {CROUCH, "back"}),
]
# The controller's stick, what pauses, and what each other control means.
CONTROLS = {
    "touch": ("thumbstick", "menu", [*STICKED, ("left", "x", {NEXT_WEAPON}), ("left", "y", {MAP})]),
    "index": (
        "thumbstick",
        "trackpad_force",
        [*STICKED, ("left", "a", {NEXT_WEAPON}), ("left", "b", {MAP})],
    ),
    "vive": (
        "trackpad",
        "menu",
        [
            *TRIGGERS,
            ("right", "trackpad_click", {JUMP}),
            ("left", "trackpad_click", {NEXT_WEAPON}),
            ("right", "squeeze", {CROUCH}),
            ("left", "squeeze", {MAP}),
        ],
    ),
    "simple": (
        None,
        "menu",
        [
            ("right", "select", {TELEPORT, SELECT["right"]}),
            ("left", "select", {USE, FIRE, SELECT["left"]}),
        ],
    ),
}


def same_pose(part, pose):
    turned_alike = abs(np.dot(part.orientation, pose.orientation)) > 1 - 1e-6
    return turned_alike and math.dist(part.position, pose.position) < 1e-4


def try_each_controller(vr):
    headset = vr.headset
    yield from vr.in_game()
    vr.left.pose, vr.right.pose = Pose((-0.2, 0.3, 1.1), facing(1, 1.4)), Pose((0.2, 0.2, 1.3))
    for headset.profile, (stick, pause, buttons) in CONTROLS.items():
        yield from vr.frames(2)
        for side in SIDES:
            hand = headset.hand(side)
            assert same_pose(vr.body.parts[f"aim_{side}"], hand.pose), headset.profile
            assert same_pose(vr.body.parts[f"wrist_{side}"], within(hand.pose, GRIP))
            headset.haptics.clear()
            vr.screen.pilot.source.send(Haptic(0.5, 0.25, side))
            assert headset.haptics == [(side, 0.5, 0.25)], headset.profile
        for side, control, meaning in buttons:
            for pressed, expected in ((1, meaning), (0, set())):
                headset.hand(side).set(**{control: pressed})
                yield
                assert vr.body.buttons == expected, (headset.profile, side, control)
        for hand, name, way in ((vr.left, MOVE_STICK, (0, 1)), (vr.right, LOOK_STICK, (-1, 0))):
            if stick:
                feet, yaw = vr.avatar.feet, vr.avatar.anchor.yaw
                hand.set(**{stick: way}, trackpad_click=1)
                yield from vr.frames(4)
                assert vr.body.stick(name) == pytest.approx(way), headset.profile
                if name == MOVE_STICK:
                    assert level_distance(vr.avatar.feet, feet) > 0.03, headset.profile
                else:
                    assert math.sin(vr.avatar.anchor.yaw - yaw) > 0.1, headset.profile
                hand.inputs.clear()
                yield from vr.frames(2)
        for playing in (False, True):
            yield from vr.tap(vr.left, pause)
            assert vr.playing == playing, headset.profile
            yield from vr.wait(0.4)


def test_every_profile_has_its_poses_buttons_sticks_and_haptics(headset):
    arguments = (*MAZE, "--locomotion", "smooth")
    run = headset(try_each_controller, *arguments, should_render=False, hand_tracking=None)
    assert "no hand tracking" in run.stderr
    assert "use the controllers" in run.stderr


def has_joints(vr, side):
    names = [name for name in FINGER_JOINTS if name.startswith(side)]
    if not vr.body.seen(*names):
        return False
    hand = vr.headset.hand(side)
    assert hand.shape, "joints that were made up for a controller are taken for a hand"
    for name, pose in zip(names, hand_joints(side, hand.pose, hand.shape), strict=True):
        assert same_pose(vr.body.parts[name], pose), name
    return True


def put_down_and_pick_up(vr):
    for side, other in (SIDES, SIDES[::-1]):
        hand = vr.headset.hand(side)
        hand.pose = Pose(hand.pose.position, facing(0.3, 1.4))  # up, so as not to teleport
        for hand.shape in ("open", "pointing"):
            yield from vr.frames(3)
            assert has_joints(vr, side)
            assert not has_joints(vr, other)
            assert vr.body.seen(f"aim_{side}")
            assert not vr.body.buttons & {SELECT[side], FIRE, USE}
        hand.shape = "index_pinch"
        yield from vr.until(lambda side=side: SELECT[side] in vr.body.buttons, seconds=0.4)
        hand.tracked = False
        yield from vr.until(lambda: not vr.body.buttons, seconds=0.6)
        assert not has_joints(vr, side)
        hand.tracked, hand.shape = True, None
        yield from vr.frames(3)
        assert not has_joints(vr, side)
        assert not vr.body.buttons
        hand.set(trigger=1)
        yield
        assert SELECT[side] in vr.body.buttons
        hand.set(trigger=0)
        yield


def switch_hands(vr):
    headset = vr.headset
    yield from vr.in_game()
    yield from put_down_and_pick_up(vr)
    headset.controller_joints, headset.bare_profile = True, "simple"
    yield from put_down_and_pick_up(vr)
    headset.data_source = True
    yield from reconnected(vr)
    yield from resumed(vr)
    yield from put_down_and_pick_up(vr)

    headset.hand_tracking = False
    yield from reconnected(vr)
    yield from resumed(vr)
    vr.right.shape = "open"
    yield from vr.frames(2)
    assert not has_joints(vr, "right")


def test_hands_and_controllers_take_turns_while_the_game_runs(headset):
    headset(switch_hands, *MAZE, should_render=False)


def leave_the_pause_by_b(vr):
    yield from vr.in_game()
    height = vr.shell.display.camera.get_z()
    yield from vr.tap(vr.left, "menu")
    yield from vr.wait(0.4)
    vr.right.set(b=1)
    yield from vr.wait(0.2)
    assert vr.playing
    assert vr.shell.display.camera.get_z() == pytest.approx(height, abs=1e-3)


def test_the_button_that_closes_the_pause_does_not_also_crouch(headset):
    headset(leave_the_pause_by_b, *MAZE, should_render=False)
