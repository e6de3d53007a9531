"""Focus, the wearer and the runtime come and go, and runtimes have faults."""

import io
import json
import math
import os
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr
from functools import partial

import pytest

from tests.headset.sight import MAZE, reconnected, resumed, sees_truly
from tests.xr_runtime.headset import DEPTH32F

MENU = ("--display", "xr", "--size", "64x64")
WINDING_DOWN = ["VISIBLE", "SYNCHRONIZED", "STOPPING", "IDLE", "EXITING"]
QUIT_BOUND = 30  # s, far above the app's own, so that only a hang can exceed it


@contextmanager
def changed(headset, changes):
    before = {name: getattr(headset, name) for name in changes}
    for name, value in changes.items():
        setattr(headset, name, value)
    yield
    for name, value in before.items():
        setattr(headset, name, value)


def paused_by(vr, **changes):
    match = vr.screen.match
    with changed(vr.headset, changes):
        yield from vr.until(lambda: not vr.playing, seconds=0.2)
        seconds = match.seconds
        yield from vr.frames(5)
    yield from vr.until(lambda: vr.focused)
    assert match.seconds == seconds
    yield from resumed(vr)
    yield from sees_truly(vr)


def be_interrupted(vr):
    headset = vr.headset
    yield from vr.in_game()
    yield from sees_truly(vr)
    yield from paused_by(vr, state="VISIBLE", head_tracked=False)  # the runtime's own menu
    yield from paused_by(vr, worn=False)
    yield from paused_by(vr, state="IDLE")  # asleep
    assert headset.calls["xrEndSession"] == headset.calls["xrCreateSession"] == 1

    feet, headset.head_tracked, vr.right.tracked = vr.avatar.feet, False, False
    yield from vr.frames(4)
    assert vr.body.seen("head", "aim_right") is None
    assert vr.avatar.feet == pytest.approx(feet, abs=1e-3)
    assert math.isfinite(sum(vr.shell.display.camera.get_pos()))
    headset.head_tracked = vr.right.tracked = True

    headset.user_presence = False
    yield from reconnected(vr)
    yield from resumed(vr)
    yield from paused_by(vr, worn=False)


def test_each_interruption_pauses_on_a_runtime_that_meddles_with_opengl(headset):
    run = headset(be_interrupted, *MAZE, "--json", steals_context=True, leaves_gl_error=True)
    assert run.headset.states[-5:] == WINDING_DOWN
    assert json.loads(run.stdout)["outcome"] == "quit"
    assert "GL" not in run.stderr


def lose_everything(vr):
    headset, runtime = vr.headset, vr.runtime
    yield from vr.in_game()
    match, feet = vr.screen.match, vr.avatar.feet
    for lose in (
        runtime.lose_session,
        partial(runtime.lose_session, at="xrWaitSwapchainImage"),
        partial(runtime.lose_session, at="xrLocateHandJointsEXT"),
        partial(runtime.lose_instance, at="xrEndFrame"),
    ):
        sessions = headset.calls["xrCreateSession"]
        lose()
        yield from vr.until(lambda: not vr.playing, seconds=0.2)
        yield from vr.until(lambda n=sessions: headset.calls["xrCreateSession"] > n and vr.focused)
        yield from resumed(vr)
        yield from sees_truly(vr)

    runtime.lose_instance()
    headset.available = headset.connected = False
    for name, look in (("available", "xrCreateInstance"), ("connected", "xrGetSystem")):
        looks = headset.calls[look]
        yield from vr.until(lambda n=looks, look=look: headset.calls[look] > n)
        assert vr.shell.display.trouble()
        assert not vr.playing
        setattr(headset, name, True)
    vr.stand(0.3, 0.2)
    yield from resumed(vr)
    yield from sees_truly(vr)
    assert vr.screen.match is match
    assert vr.avatar.feet == pytest.approx(feet, abs=0.02)


def test_a_lost_session_runtime_or_headset_comes_back_to_the_same_game(headset):
    headset(lose_everything, *MAZE)


def quit_from_the_runtime(vr):
    yield from vr.until(lambda: vr.focused)
    vr.headset.state = "EXITING"
    yield from vr.until(lambda: not vr.shell.running, seconds=1)


def test_the_runtimes_own_quit_ends_the_app(headset):
    run = headset(quit_from_the_runtime, *MENU)
    assert run.headset.states[-5:] == WINDING_DOWN
    assert not run.headset.calls["xrRequestExitSession"]


def just_quit(vr):
    yield from vr.until(lambda: vr.focused)
    return time.time()


@pytest.mark.parametrize(
    "fault",
    [
        {"hangs_in": "xrDestroyInstance", "ignores_exit_request": True},
        {"hangs_in": "xrDestroySession"},
    ],
    ids=lambda fault: fault["hangs_in"],
)
def test_a_runtime_that_hangs_does_not_hold_up_the_exit(headset, fault):
    run = headset(just_quit, *MENU, **fault)
    assert run.headset.calls[fault["hangs_in"]] == 1
    assert time.time() - run.value < QUIT_BOUND


MISSING = [
    ({"available": False}, ["does not start", "Start it"]),
    ({"connected": False, "name": "Other"}, ["Other", "no headset", "To change runtime"]),
    ({"opengl": False, "name": "Mixed Reality"}, ["Mixed Reality", "no OpenGL", "SteamVR"]),
    ({"least_opengl": (9, 1)}, ["OpenGL 9.1", "GPU"]),
    ({"formats": (DEPTH32F,)}, ["format"]),
]


def start_without_each(vr):
    from app import cli

    for changes, words in MISSING:
        with changed(vr.headset, changes), redirect_stderr(io.StringIO()) as stderr:
            assert cli.run(MAZE) == 3
        message = stderr.getvalue()
        assert all(word in message for word in words), message
        assert len(message.splitlines()) <= 2
        assert not vr.runtime.handles


def test_what_is_missing_is_named_and_the_status_is_3(headset):
    headset(start_without_each)


def test_with_no_runtime_the_library_loads_and_the_status_is_3(system, gambol):
    """Without the scripted runtime, which would have imported pyopenxr first."""
    if sys.platform == "darwin":
        pytest.skip("macOS has no OpenXR.")
    gone = {"XR_RUNTIME_JSON": system.path(gambol.folder / "gone.json")}
    python, env = system.python(os.environ | gone)
    command = [*python, system.path(gambol.command[1]), *MAZE]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=240)
    assert result.returncode == 3
    assert "gone.json does not start" in result.stderr
    assert "Traceback" not in result.stderr


def plug_in_at_the_menu(vr):
    headset = vr.headset
    yield from vr.until(lambda: headset.calls["xrGetSystem"])
    display = vr.shell.display
    assert not display.headset_offered()
    assert not vr.shell.wear()
    assert vr.shell.running
    headset.connected = True
    yield from vr.until(display.headset_offered)
    for _ in range(2):
        assert vr.shell.wear()
        yield from vr.until(lambda: vr.focused)
        yield from vr.frames(2)
        yield from sees_truly(vr)
        display.take_off()
        assert headset.states[-5:] == WINDING_DOWN
        yield from vr.frames(2)


def test_the_menu_stays_in_its_window_until_a_headset_is_plugged_in(headset):
    run = headset(plug_in_at_the_menu, "--size", "64x64", connected=False)
    assert "no headset" in run.stderr
