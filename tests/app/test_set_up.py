"""The doctor, the guided calibration and its files, and the monitor."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from matplotlib.image import imread

from app.calibration.store import Calibrations
from app.display.table import DISPLAYS
from app.monitor.pulse import Pulse
from hardware.table import sources
from input.body import Body, Part
from input.errors import BadInputError
from input.rest_pose import stored_rest

RELEASED = Path(__file__).parent / "released"


def test_the_doctor_covers_everything_and_says_what_to_do(gambol, x_display, monkeypatch):
    # With no DISPLAY Panda3D tries :0, which may belong to another test and vanish.
    monkeypatch.setenv("DISPLAY", x_display)
    found = gambol.json("doctor", env={"XR_RUNTIME_JSON": "none.json"})
    displays, inputs = (
        {each["name"]: each for each in found[key]} for key in ("displays", "inputs")
    )
    assert list(displays) == list(DISPLAYS) and list(inputs) == list(sources())
    assert displays["offscreen"]["ok"] and inputs["keyboard"]["ok"] and inputs["sim-kinect"]["ok"]
    assert not displays["xr"]["ok"] and "SteamVR" in displays["xr"]["message"]
    assert not inputs["kinect"]["ok"] and inputs["kinect"]["message"]
    assert found["sound"][0]["ok"]
    silent = gambol("doctor", env={"ALSOFT_DRIVERS": "none", "COLUMNS": "300"})
    assert "games are silent" in " ".join(silent.stdout.split()) and "AL lib" not in silent.stderr


@pytest.mark.parametrize("name", ["sim-kinect", "sim-webcam"])
def test_a_calibration_is_saved_and_then_used(gambol, home, name):
    assert "saved" in gambol("calibrate", name, "--display", "none").stdout
    path = home / "calibrations" / f"{name}.json"
    stored = json.loads(path.read_text())
    assert all(0.12 < reach < 0.22 for reach in stored_rest(stored["tables"]["hand"]).reach)
    if name == "sim-webcam":  # It sees no body for a rest pose to be relative to.
        return
    keys = gambol.keys((0, "w", 1))
    play = ("play", "maze", "--seed", 1, "--input", name, "--display", "none", "--keys", keys)
    # Uncalibrated, the first second goes on finding the rest pose.
    assert gambol.json(*play, "--seconds", 1)["distance_m"] > 0.5
    path.unlink()
    assert gambol.json(*play, "--seconds", 1)["distance_m"] == 0


def test_an_unfinished_calibration_saves_nothing(gambol, home, opengl, tmp_path):
    shown = ("--display", "offscreen", "--size", "320x180", "--fps", 2, "--screenshot", "a.png")
    assert "not finished" in gambol("calibrate", "sim-kinect", *shown, "--seconds", 3).stdout
    assert not (home / "calibrations").exists()
    red, green, _ = np.moveaxis(imread(tmp_path / "a.png")[60:150, 180:300], -1, 0)
    assert (green > red + 0.25).sum() > 40  # the Body's joints


def test_what_cannot_be_calibrated_says_so(gambol):
    assert "needs no" in gambol("calibrate", "keyboard", "--display", "none").stdout
    assert "no input" in gambol("calibrate", "wand", status=2).stderr
    assert "Name the input" in gambol("calibrate", status=2).stderr
    assert "Kinect" in gambol("calibrate", "kinect", status=3).stderr


def test_the_released_calibration_opens(tmp_path):
    shutil.copy(RELEASED / "calibration-1.json", tmp_path / "kinect.json")
    tables = Calibrations(tmp_path, pytest.fail).of(["kinect"])
    assert stored_rest(tables["hand"]).reach.forward == pytest.approx(0.18, abs=0.04)


def test_a_newer_calibration_is_left_alone(tmp_path):
    (tmp_path / "kinect.json").write_text('{"version": 99}')
    notes = []
    with pytest.raises(BadInputError, match="newer"):
        Calibrations(tmp_path, notes.append).save("kinect", {"hand": {}})
    assert notes and (tmp_path / "kinect.json").read_text() == '{"version": 99}'


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=40) | st.sampled_from([b'{"version":1,"tables":{"a":1}}', b"[" * 9999]))
def test_a_damaged_calibration_is_set_aside(tmp_path, content):
    (tmp_path / "a.json").write_bytes(content)
    notes = []
    assert Calibrations(tmp_path, notes.append).of(["a"]) == {}
    [kept] = tmp_path.glob("a.json*")
    assert kept.read_bytes() == content and kept.name in notes[0] and "damaged" in kept.name
    kept.unlink()


def test_the_pulse_counts_each_measurement_once_and_takes_its_own_age():
    pulse = Pulse()
    for frame in range(120):
        now = frame / 30
        pulse.hear([Body(now, {"head": Part(now - 0.06, (0, 0, 1))})] * 2, now)
    assert pulse.figures() == pytest.approx({"rate": 30, "latency": 60})
