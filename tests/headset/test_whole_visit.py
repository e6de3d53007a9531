"""From the menu to the results and back without touching the desk, and the comfort aids."""

import math
import tomllib
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from input.pose import Pose, facing, yaw_pitch
from tests.headset.wearer import Wearer

SMALL = {"should_render": False, "rate": 15.0}
MAZE = ("play", "maze", "--seed", 1, "--input", "openxr", "--size", "160x90")


def visit(vr, bare):
    wearer = Wearer(vr, bare)
    yield from vr.until(lambda: vr.focused and vr.panel)
    vr.shell.choice = replace(vr.shell.choice, seed=1)
    yield from wearer.click("Normal")
    yield from wearer.click("Hard")
    yield from wearer.click("Play")
    yield from vr.in_game()
    if bare:
        yield from wearer.pinch(vr.left, "middle")
    else:
        yield from vr.tap(vr.left, "menu")
    feet = vr.avatar.feet
    yield from wearer.click("Resume")
    yield from vr.wait(0.3)
    assert vr.playing and math.dist(feet, vr.avatar.feet) < 0.01
    match = vr.screen.match
    yield from wearer.follow_the_route()
    yield from vr.until(lambda: vr.panel, 5)
    yield from wearer.face_the_panel()
    assert "New best score!" in wearer.labels()
    yield from wearer.click("Menu")
    assert f"{match.rules.score:,}" in wearer.labels()
    return match.report()


@pytest.mark.parametrize("bare", [False, True], ids=["controllers", "hands"])
def test_from_the_menu_through_a_game_to_the_results(headset, bare):
    report = headset(
        partial(visit, bare=bare), "--display", "xr", "--size", "160x90", **SMALL
    ).value
    assert (report["outcome"], report["difficulty"]) == ("won", "easy")
    assert report["distance_m"] > 20


def dwell(vr):
    wearer = Wearer(vr, bare=False)
    yield from vr.until(lambda: vr.focused and vr.panel)
    yield from wearer.point_at("Settings")
    yield from vr.wait(2.5)
    assert "Volume" not in wearer.labels()  # A controller has a trigger.
    wearer = Wearer(vr, bare=True)
    yield from wearer.point_at("Settings")
    yield from vr.until(lambda: "Volume" in wearer.labels(), 2.5)
    vr.left.tracked = vr.right.tracked = False
    yield from vr.wait(0.4)
    x, y, z = vr.in_room(wearer.labels()["Comfort"])
    vr.stand(yaw=math.atan2(-x, y), pitch=math.atan2(z - 1.7, math.hypot(x, y)))
    yield from vr.until(lambda: "Preset" in wearer.labels(), 2.5)


def test_resting_a_hand_or_the_gaze_on_a_control_clicks_it(headset):
    headset(dwell, "--input", "openxr", "--size", "160x90", **SMALL)


def from_the_window(vr):
    wearer = Wearer(vr, bare=False)
    yield from vr.until(lambda: "Play in the headset" in wearer.labels())
    vr.panel.press("up")
    vr.headset.connected = False
    vr.panel.press("accept")
    yield from vr.frames(3)
    assert not vr.shell.display.worn
    vr.headset.connected = True
    yield from vr.until(lambda: "Play in the headset" in wearer.labels())
    vr.panel.focus = len(vr.panel.controls) - 1
    vr.panel.press("accept")
    yield from vr.until(lambda: vr.focused)
    assert {"Headset", "Teleport"} <= wearer.labels().keys()
    yield from wearer.click("Back to the window")
    assert not vr.shell.display.worn and "Keyboard" in wearer.labels()


def test_the_menu_offers_the_headset_and_stays_in_the_window_without_it(headset):
    assert "headset" in headset(from_the_window, "--size", "160x90", **SMALL).stderr


def seated(vr):
    vr.stand(z=1.15)
    wearer = Wearer(vr, bare=False)
    yield from vr.in_game()
    assert vr.avatar.eye.position[2] - vr.avatar.feet[2] == pytest.approx(1.15, abs=0.02)
    yield from vr.tap(vr.left, "menu")
    for text in ("Settings", "Comfort", "Comfortable", "Seated", "Done", "Done", "Resume"):
        yield from wearer.click(text)
    yield from vr.wait(0.5)
    assert vr.avatar.eye.position[2] - vr.avatar.feet[2] == pytest.approx(1.65, abs=0.02)
    assert vr.screen.pilot.locomotion == "smooth" and not vr.avatar.mover.crouched


def test_a_preset_and_the_seated_mode_apply_at_once_and_are_saved(headset, home):
    headset(seated, *MAZE, **SMALL)
    saved = tomllib.loads((home / "settings.toml").read_text())
    assert (saved["seated"], saved["moving"]) == (True, "smooth")
    assert saved["height_offset"] == pytest.approx(0.5, abs=0.01)


def aids(vr):
    def rim():
        return vr.headset.eyes[0].picture[:, :8].mean()

    def hud():
        return vr.in_room(vr.shell.display.canvas.root)

    vr.left.tracked = vr.right.tracked = False
    yield from vr.in_game()
    before = hud()
    vr.stand(yaw=0.25)
    yield from vr.wait(0.5)
    assert hud() == pytest.approx(before, abs=1e-3)
    vr.stand(yaw=2.0)
    yield from vr.wait(1.5)
    assert math.atan2(-hud()[0], hud()[1]) == pytest.approx(2.0, abs=0.1)

    vr.stand()
    yield from vr.wait(0.3)
    still = rim()
    vr.left.tracked = True
    vr.left.set(thumbstick=(0.0, 1.0))
    yield from vr.wait(0.5)
    assert rim() < 0.5 * still
    vr.left.set(thumbstick=(0.0, 0.0))
    vr.left.tracked = False

    vr.stand(y=1.0)
    yield from vr.wait(1.5)
    near = vr.headset.eyes[0].picture.astype(int)
    grid = vr.shell.presence.room.find("**/boundary")
    grid.stash()
    yield
    assert (np.abs(near - vr.headset.eyes[0].picture).max(axis=-1) > 60).mean() > 0.03
    grid.unstash()
    vr.stand()
    yield from vr.frames(2)
    assert grid.is_hidden()

    for step in range(1, 30):
        vr.stand(x=step / 10, yaw=0.3, pitch=0.1)
        yield
        if vr.avatar.fade == 1:
            break
    assert np.median(vr.headset.eyes[0].picture) < 10
    camera = vr.shell.display.camera
    expected = vr.avatar.anchor.place_pose(Pose((step / 10, 0, 1.7), facing(0.3, 0.1)))
    assert tuple(camera.get_pos()) == pytest.approx(expected.position, abs=1e-3)
    assert yaw_pitch(tuple(camera.get_quat())) == pytest.approx(
        yaw_pitch(expected.orientation), abs=1e-3
    )


def test_the_hud_trails_and_the_vignette_grid_and_fade_show(headset):
    headset(aids, *MAZE, "--locomotion", "smooth")
