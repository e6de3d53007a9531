"""`sim-webcam`, `webcam:FILE`, and the camera's thread with a video file in a camera's place."""

import math
import sys
import threading
import time
from dataclasses import replace

import cv2
import numpy as np
import pytest

from app.clock import AppClock
from app.settings import Settings
from hardware.camera.simulated import SimulatedCamera
from hardware.person import Person
from hardware.table import sources
from hardware.webcam import capture
from hardware.webcam.driver import LATENCY
from hardware.webcam.options import Options
from input.errors import BadInputError
from input.marker.layout import PLAIN_ID, cuff, pattern
from input.pose import Pose, facing, yaw_pitch
from input.posture import Posture
from input.source import Health, Monitored, SourceContext

BOTH_UP = Posture(wrists={"left": (0, 0, 0.1)}, tilts={"right": facing(0, 0.4)})
FRAMES, FIRST_X, STEP = 20, -0.1, 0.01


class Watch:
    def __init__(self, text, calibration=None, **settings):
        self.clock, self.settings = AppClock(), Settings(**settings)
        self.person = Person(left_handed=self.settings.left_handed)
        context = SourceContext(
            self.clock, self.settings, person=self.person, calibration=calibration or {}
        )
        name, _, argument = text.partition(":")
        self.source = sources()[name](argument, context)
        if self.source.live:
            self.clock.go_live()
        self.source.start()

    def __call__(self, seconds, posture=BOTH_UP):
        bodies = []
        for _ in range(round(seconds * 90)):
            self.person.move(posture)
            self.clock.ticks += 1
            bodies += self.source.poll()
        return bodies

    def until(self, done):
        bodies, deadline = [], time.monotonic() + 30
        while not done(bodies):
            assert time.monotonic() < deadline, self.source.status()
            bodies += self.source.poll()
            time.sleep(0.005)
        return bodies

    def says(self, health, words=""):
        def said(_):
            status = self.source.status()
            return status.health is health and words in status.message

        return self.until(said)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path, camera = tmp_path_factory.mktemp("video") / "cuff 100%d.avi", Options().lens(960, 540)
    rig = SimulatedCamera(camera)
    writer = cv2.VideoWriter(
        str(path.with_name("a.avi")), cv2.VideoWriter.fourcc(*"MJPG"), 30, (960, 540)
    )
    for index in range(FRAMES):
        wrist = Pose((FIRST_X + STEP * index, 0.6, 1.2))
        fetch = rig.expose(index / 30, {"wrist_right": wrist, "hand_right": wrist}, [cuff("right")])
        writer.write(cv2.cvtColor(fetch(camera.whole), cv2.COLOR_GRAY2BGR))
    writer.release()
    return path.with_name("a.avi").rename(path)


def test_three_props_give_three_points_and_the_steering_fist():
    watch = Watch("sim-webcam")
    bodies = watch(2)
    body, joints = bodies[-1], watch.person.joints
    assert 57 <= len(bodies) <= 60
    assert watch.clock.now() - body.t >= LATENCY
    for name in ("wrist_left", "wrist_right", "head"):
        assert math.dist(body.parts[name].position, joints[name].position) < 0.03
    assert body.parts["head"].orientation is None
    true = yaw_pitch(joints["hand_right"].orientation)
    assert yaw_pitch(body.parts["marker"].orientation) == pytest.approx(true, abs=0.06)
    assert bodies == Watch("sim-webcam")(2)


@pytest.mark.parametrize("outfit", ["cuff", "plain"])
@pytest.mark.parametrize("side", ["left", "right"])
def test_one_prop_steers_on_either_hand(outfit, side):
    body = Watch(f"sim-webcam:{outfit}", left_handed=side == "left")(0.3, Posture())[-1]
    assert set(body.parts) == {"marker", f"wrist_{side}"}
    assert (body.parts["marker"].position[0] < 0) == (side == "left")


def test_the_steering_hand_can_change_during_a_pause():
    watch = Watch("sim-webcam")
    assert watch(0.5)[-1].parts["marker"].position[0] > 0
    watch.settings.left_handed = True
    assert watch(0.3)[-1].parts["marker"].position[0] < 0


def test_a_fist_that_turns_away_is_lost_and_the_player_is_told():
    watch = Watch("sim-webcam")
    watch(0.3, Posture())
    assert watch.source.status().health is Health.READY
    assert set(watch(1.8, Posture(tilts={"right": facing(3.0)}))[-1].parts) == {"head"}
    assert watch.source.status().health is Health.WAITING
    assert "No marker" in watch.source.status().message


def test_the_signal_is_a_mirror_with_outlines_on_the_markers():
    watch = Watch("sim-webcam:plain")
    assert isinstance(watch.source, Monitored) and watch.source.signal().picture is None
    watch(0.3, Posture())
    signal = watch.source.signal()
    (outline,) = np.array(signal.outlines)
    assert signal.picture.shape == (360, 640) and outline[:, 0].min() > 0.5
    (left, top), (right, bottom) = (np.sort(outline, 0)[[0, -1]] * (640, 360)).astype(int)
    assert np.ptp(signal.picture[top + 3 : bottom - 2, left + 3 : right - 2]) > 80


def test_a_calibrated_focal_length_outranks_the_field_of_view():
    def ahead(*calibration):
        watch = Watch("sim-webcam:cuff", *calibration, inputs={"sim-webcam": {"field_of_view": 90}})
        return watch(0.3, Posture())[-1].parts["wrist_right"].position[1]

    assert ahead() > 0.7
    assert ahead({"sim-webcam": {"focal": 1005}}) == pytest.approx(0.28, abs=0.04)


@pytest.mark.parametrize(
    ("text", "table", "words"),
    [
        ("webcam", {"field_of_view": 0}, "field_of_view should"),
        ("webcam", {"marker_size": math.nan}, "marker_size should"),
        ("webcam", {"camrea": 1}, "options are camera"),
        ("webcam:-1", {}, "0 to 63"),
        ("webcam:" + "9" * 5000, {}, "0 to 63"),
        ("webcam:nothing.mp4", {}, "does not exist"),
        ("sim-webcam:hat", {}, "sim-webcam:cuff"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_options_are_explained(text, table, words):
    with pytest.raises(BadInputError, match=words):
        Watch(text, inputs={"webcam": table})


def test_a_video_plays_at_its_own_pace_and_ends(video):
    watch = Watch(f"webcam:{video}")
    bodies = watch(1)
    assert np.diff([each.t for each in bodies]) == pytest.approx([1 / 30] * (FRAMES - 1))
    wanted = np.array([(FIRST_X + STEP * index, 0.6, 1.2) for index in range(FRAMES)])
    wrists = [each.parts["wrist_right"].position for each in bodies]
    assert wrists == pytest.approx(wanted, abs=0.025)
    watch.says(Health.ENDED)


def test_a_picture_is_held_and_a_dark_one_is_explained(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    marker = np.pad((pattern(PLAIN_ID) * 255).repeat(10, 0).repeat(10, 1), 100)
    cv2.imwrite(str(tmp_path / "marker.png"), marker)
    cv2.imwrite(str(tmp_path / "dark.png"), marker * 0)
    assert Watch("webcam:~/marker.png")(1)[-1].seen("marker")
    dark = Watch(f"webcam:{tmp_path}/dark.png")
    dark(1.2)
    dark.says(Health.WAITING, "dark")


class Socket:
    """Where the camera is plugged in. It is OpenCV reading a video, until that runs out."""

    def __init__(self, video, folder):
        self.video, self.node = video, folder / "video0"
        self.busy, self.opened, self.open_now = False, 0, 0
        self.answering = threading.Event()
        self.answering.set()

    def open(self, index, resolution):
        self.opened += 1
        self.answering.wait(30)
        self.open_now += 1
        self.file = cv2.VideoCapture(str(self.video if self.node.exists() else self.node))
        return self

    def isOpened(self):  # noqa: N802
        return self.file.isOpened()

    def read(self):
        self.answering.wait(30)
        time.sleep(0.02)
        return (False, None) if self.busy else self.file.read()

    def release(self):
        self.open_now -= 1
        self.file.release()


@pytest.fixture
def plugged(video, tmp_path, monkeypatch):
    socket = Socket(video, tmp_path)
    socket.node.touch()
    monkeypatch.setattr(capture, "DEVICES", tmp_path)
    monkeypatch.setattr(capture, "RETRY", 0.1)
    monkeypatch.setattr(capture, "open_camera", socket.open)
    monkeypatch.setattr(capture.why_not, "__defaults__", ("linux",))
    watches = []
    socket.watch = lambda: watches.append(Watch("webcam")) or watches[-1]
    yield socket
    socket.answering.set()
    watches[0].source.stop()
    watches[0].until(lambda _: "webcam" not in [each.name for each in threading.enumerate()])
    assert socket.open_now == 0


def has_marker(bodies):
    return any(each.seen("marker") for each in bodies)


def test_a_camera_survives_being_unplugged_and_taken(plugged):
    watch = plugged.watch()
    watch.until(has_marker)
    plugged.node.unlink()
    watch.says(Health.FAILED, "There is no camera 0")
    plugged.busy = True
    plugged.node.touch()
    watch.says(Health.FAILED, "is busy")
    watch.source.stop()
    watch.source.start()
    assert watch.source.status().health is Health.FAILED
    plugged.busy = False
    watch.until(has_marker)


def test_a_slow_camera_blocks_nothing_and_is_not_opened_twice(plugged):
    plugged.answering.clear()
    watch = plugged.watch()
    watch.until(lambda _: plugged.opened)
    for _ in range(3):
        watch.source.stop()
        watch.source.start()
    watch.says(Health.WAITING, "starting")
    assert plugged.opened == 1
    plugged.answering.set()
    watch.until(has_marker)


def test_a_camera_that_hangs_is_reported(plugged, monkeypatch):
    monkeypatch.setattr(capture, "LONGEST_SILENCE", 0.3)
    watch = plugged.watch()
    watch.until(has_marker)
    plugged.answering.clear()
    watch.says(Health.FAILED, "sends no pictures")


def test_a_refused_permission_is_told_apart(tmp_path, monkeypatch):
    (tmp_path / "video2").touch()
    monkeypatch.setattr(capture, "DEVICES", tmp_path)
    monkeypatch.setattr(capture.os, "access", lambda *_: False)  # since root is never refused
    assert "usermod -aG video" in capture.why_not(2, False, "linux")
    assert "System Settings" in capture.why_not(2, False, "darwin")
    monkeypatch.setattr(capture, "_windows_refuses", lambda: True)
    assert "Permission" in capture.why_not(2, False, "win32")


def test_without_opencv_only_the_cameras_fail(context, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    for name in ("webcam", "sim-webcam"):
        source = sources()[name]("", replace(context, person=Person()))
        source.start()
        assert source.status().health is Health.FAILED and "OpenCV" in source.status().message
        assert source.poll() == []
        source.stop()


def test_a_jab_that_blurs_the_cuff_still_shows_as_two_steps():
    watch = Watch("sim-webcam")
    before = watch(0.6)[-1].parts["wrist_right"].position[1]
    jab = replace(BOTH_UP, wrists={**BOTH_UP.wrists, "right": (-0.1, 0.3, 0.25)}, haste=2.0)
    ahead = [
        b.parts["wrist_right"].position[1] - before
        for b in watch(0.5, jab)
        if "wrist_right" in b.parts
    ]
    assert any(0.25 < each / ahead[-1] < 0.75 for each in ahead)
