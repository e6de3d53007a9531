"""The runtime itself: it must catch deliberate mistakes, and tell a correct app the truth."""

import math
from contextlib import closing, suppress
from itertools import pairwise

import numpy as np
import pytest

from input.pose import FORWARD, Pose, facing, rotated, sub
from tests.xr_runtime import hands
from tests.xr_runtime.headset import RGBA8, RGBA16F, SRGB8, SRGB8_ALPHA8, Pulse

LEFT, RIGHT = "/user/hand/left", "/user/hand/right"
VIVE = "/interaction_profiles/htc/vive_controller"


def mistakes():
    import xr

    from tests.xr_runtime.client import binding

    def lent(c, *steps):
        chain = c.focus().swapchain()
        for step in steps:
            getattr(c, step)(chain)
        return chain

    def submit(c, *steps, size=16):
        chain = lent(c, *steps)
        c.begin_frame().end_frame(chain, size)

    def bind(c, path, kind="BOOLEAN_INPUT", **profile):
        c.suggest([(c.action(kind=kind), path)], **profile)

    def wrong_type(c):
        info = xr.ActionStateGetInfo(c.action())
        xr.get_action_state_float(c.focus().attach().session, info)

    def no_joints(c):
        info = xr.HandTrackerCreateInfoEXT(xr.HandEXT.LEFT)
        tracker = xr.create_hand_tracker_ext(c.focus().session, info)
        xr.locate_hand_joints_ext(tracker, xr.HandJointsLocateInfoEXT(c.stage, c.time))

    skewed = xr.Posef(xr.Quaternionf(0, 0, 0, 1.1))
    hand = "/interaction_profiles/ext/hand_interaction_ext"
    return [
        ("REQUIREMENTS_CALL_MISSING", lambda c: c.open(ask=False)),
        ("GRAPHICS_DEVICE_INVALID", lambda c: c.open(graphics=type(binding())())),
        ("POSE_INVALID", lambda c: c.open().space("LOCAL", skewed)),
        ("SESSION_NOT_READY", lambda c: c.open().begin()),
        ("SESSION_NOT_RUNNING", lambda c: c.open().poll().begin_frame()),
        ("SESSION_RUNNING", lambda c: c.focus().begin()),
        ("SESSION_NOT_STOPPING", lambda c: xr.end_session(c.focus().session)),
        ("xrBeginFrame: ERROR_CALL_ORDER", lambda c: xr.begin_frame(c.focus().session)),
        ("xrEndFrame: ERROR_CALL_ORDER", lambda c: c.focus().end_frame()),
        ("never return", lambda c: (xr.wait_frame(c.focus().session), c.begin_frame())),
        ("TIME_INVALID", lambda c: xr.locate_space(c.focus().stage, c.stage, 1)),
        ("FORMAT_UNSUPPORTED", lambda c: c.open().swapchain(SRGB8)),
        ("no image is acquired", lambda c: lent(c, "wait")),
        ("no image has been waited for", lambda c: lent(c, "acquire", "release")),
        ("is not released", lambda c: lent(c, "acquire", "acquire", "wait", "wait")),
        ("every image is acquired", lambda c: lent(c, *["acquire"] * 4)),
        ("LAYER_INVALID", lambda c: submit(c, "acquire", "wait")),
        ("RECT_INVALID", lambda c: submit(c, "acquire", "wait", "release", size=17)),
        ("PATH_FORMAT_INVALID", lambda c: c.action("Bad Name")),
        ("PATH_FORMAT_INVALID", lambda c: c.path("/user/hand/")),
        ("ERROR_NAME_DUPLICATED", lambda c: (c.action(), c.action(label="Other"))),
        ("LOCALIZED_NAME_DUPLICATED", lambda c: (c.action(), c.action("use", label="fire"))),
        ("PATH_UNSUPPORTED", lambda c: bind(c, f"{LEFT}/input/a/click")),
        ("PATH_UNSUPPORTED", lambda c: bind(c, f"{RIGHT}/input/trigger/click")),
        ("PATH_UNSUPPORTED", lambda c: bind(c, f"{LEFT}/input/thumbstick/click", profile=VIVE)),
        ("PATH_UNSUPPORTED", lambda c: bind(c, f"{LEFT}/input/trigger", "VECTOR2F_INPUT")),
        ("needs XR_EXT_hand", lambda c: bind(c, f"{LEFT}/input/pinch_ext/value", profile=hand)),
        ("ACTIONSET_NOT_ATTACHED", lambda c: c.focus().sync()),
        ("ALREADY_ATTACHED", lambda c: c.open().attach().action()),
        ("ACTION_TYPE_MISMATCH", wrong_type),
        ("26 joints", no_joints),
    ]


def make_each_mistake(vr):
    import xr

    from tests.xr_runtime.client import Client

    for expected, mistake in mistakes():
        with closing(Client()) as client, pytest.raises(xr.XrException):
            mistake(client)
        assert [expected in each for each in vr.headset.violations] == [True], expected
        vr.headset.violations.clear()
    with closing(Client(["XR_KHR_opengl_enable"])) as client, pytest.raises(xr.XrException):
        xr.create_hand_tracker_ext(client.open().session, xr.HandTrackerCreateInfoEXT())
    Client().open()


def test_each_mistake_is_caught_without_the_validation_layer(headset):
    run = headset(make_each_mistake, strict=False, validate=False)
    assert run.violations == ["never destroyed: ActionSet, Instance, Session, Space"]


def mistype_a_structure(vr):
    import xr

    from tests.xr_runtime.client import Client

    with closing(Client()) as client, suppress(xr.ValidationFailureError):
        xr.get_system(client.instance, xr.SystemGetInfo(type=xr.StructureType.VIEW))


def test_the_validation_layer_is_there_and_its_complaint_fails_a_test(headset):
    with pytest.raises(AssertionError, match="VUID-XrSystemGetInfo-type-type"):
        headset(mistype_a_structure)


def behave(vr):
    import xr
    from OpenGL import GL

    from tests.xr_runtime.client import Client

    headset = vr.headset
    with closing(Client()) as client:
        fire, buzz = client.action(), client.action("buzz", "VIBRATION_OUTPUT")
        client.suggest([(fire, f"{RIGHT}/input/trigger"), (buzz, f"{LEFT}/output/haptic")])
        client.focus().attach()
        vr.stand(1, 2, 1.5, yaw=math.pi / 2)  # facing -X, so the left eye is toward -Y
        pose = client.views()[1][0].pose
        assert tuple(pose.position) == pytest.approx((1, 1.5, -2 + 0.032))
        assert tuple(pose.orientation) == pytest.approx((0, 0.5**0.5, 0, 0.5**0.5))

        vr.right.set(trigger=1)
        client.sync()
        assert xr.get_action_state_boolean(
            client.session, xr.ActionStateGetInfo(fire)
        ).current_state
        pulse = xr.HapticVibration(10**8, 0, 0.5)
        xr.apply_haptic_feedback(client.session, xr.HapticActionInfo(buzz), pulse)
        assert headset.haptics == [Pulse("left", 0.5, 0.1)]

        for kind, shown in ((SRGB8_ALPHA8, 128), (RGBA8, 188), (RGBA16F, 188)):
            chain = client.begin_frame().swapchain(kind)
            images = xr.enumerate_swapchain_images(chain, xr.SwapchainImageOpenGLKHR)
            texture = images[client.acquire(chain)].image
            client.wait(chain)
            GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
            grey = bytes([128] * 4)
            GL.glTexSubImage2D(
                GL.GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, grey
            )
            client.release(chain)
            client.end_frame(chain)
            picture = headset.eyes[0].picture
            assert picture[[-1, 0], 0].tolist() == [[shown] * 3, [255, 0, 255]]

        headset.leaves_gl_error = True
        client.begin_frame().end_frame()
        assert GL.glGetError() == GL.GL_INVALID_ENUM
        headset.leaves_gl_error, headset.steals_context = False, True
        client.begin_frame().end_frame()
        assert not GL.glIsTexture(texture)

        xr.request_exit_session(client.session)
        xr.end_session(client.poll().session)
        client.poll()


def test_a_correct_app_is_told_the_truth_and_meets_the_faults(headset):
    seen = headset(behave).headset
    up = ["IDLE", "READY", "SYNCHRONIZED", "VISIBLE", "FOCUSED"]
    assert seen.states == [*up, "VISIBLE", "SYNCHRONIZED", "STOPPING", "IDLE", "EXITING"]
    assert 0 < seen.own_cpu_seconds <= seen.own_seconds + 0.1


def fail_in_the_second_frame(vr):
    yield
    assert vr.shell.ticks < 0


def test_a_scenario_that_fails_fails_its_test(headset):
    with pytest.raises(AssertionError, match=r"assert \d+ < 0"):
        headset(fail_in_the_second_frame, "--size", "64x64")


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("shape", hands.SHAPES)
def test_hands_keep_their_bones_and_pinch_only_when_asked(side, shape):
    joints = hands.hand_joints(side, Pose((1, 2, 1), facing(2, 0.5)), shape)
    flat = hands.hand_joints(side, Pose())
    assert len(joints) == 26
    assert (flat[hands.THUMB_TIP].position[0] < 0) == (side == "right")
    for finger in (range(2, 6), *(range(first, first + 5) for first in (6, 11, 16, 21))):
        for a, b in pairwise(finger):
            length = math.dist(flat[a].position, flat[b].position)
            bone = np.divide(sub(joints[b].position, joints[a].position), length)
            assert bone == pytest.approx(rotated(FORWARD, joints[a].orientation), abs=1e-6)
    for tip, pinch in ((hands.INDEX_TIP, "index_pinch"), (hands.MIDDLE_TIP, "middle_pinch")):
        gap = math.dist(joints[tip].position, joints[hands.THUMB_TIP].position)
        assert gap < 0.015 if shape == pinch else gap > 0.05 or shape == "fist"
