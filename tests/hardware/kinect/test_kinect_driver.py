"""The driver, fed frames through the sensor interface."""

import math
import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from app.clock import AppClock
from app.settings import Settings
from hardware.kinect.driver import Kinect
from hardware.kinect.options import Options
from hardware.kinect.sensor import (
    INDEX,
    JOINTS,
    NO_FLOOR,
    BodyFrame,
    Hand,
    HandState,
    Lens,
    Picture,
    Skeleton,
)
from hardware.person import Person
from input.body import Tracking
from input.body_table import BodyTable
from input.source import Health, SourceContext

LEVEL = (0.0, 1.0, 0.0, 1.0)
STANDING = np.array([Person().joints[name].position for name in JOINTS])
STANDING[:, :2] -= STANDING[0, :2]
OPEN = Hand(HandState.OPEN, True)


def someone(tracking_id, x=0.0, y=0.0, right=OPEN, joints=STANDING, states=(2,) * 25):
    """As a level sensor, 1 m high and 2 m ahead, sees them."""
    across, ahead, up = (joints + np.array((x, y, 0))).T
    seen = np.column_stack((across, up - 1, 2 - ahead))
    return Skeleton(tracking_id, seen, states, {"left": OPEN, "right": right})


class Bench:
    """A sensor that says what it is told to, and the driver above it."""

    live = available = True
    fault = None

    def __init__(self, **options):
        self.clock, self.frames, self.pictures = AppClock(), [], []
        options = Options(**{"marker": False} | options)
        self.kinect = Kinect(self, options, SourceContext(self.clock, Settings()))
        self.kinect.start()

    def open(self):
        self.frames.clear()

    close = open

    def bodies(self):
        frames, self.frames = self.frames, []
        return frames

    def picture(self):
        return self.pictures.pop() if self.pictures else None

    def show(self, *people, frames=1, floor=LEVEL):
        for _ in range(frames):
            self.clock.ticks += 3
            self.frames.append(BodyFrame(self.clock.now(), (*people, *[None] * 6)[:6], floor))
            (body,) = self.kinect.poll()
        return body

    def place(self, *people, frames=1):
        root = self.show(*people, frames=frames).seen("spine_base")
        return root and pytest.approx(root.position[:2], abs=1e-6)

    def wait(self, seconds):
        self.clock.ticks += round(seconds * 90)
        return self.kinect.poll()

    def says(self, health, words):
        status = self.kinect.status()
        return status.health is health and words in status.message


@given(st.floats(-0.6, 0.6), st.floats(-0.1, 0.1), st.floats(0.3, 2.5))
def test_the_floor_levels_a_tilted_sensor(pitch, roll, height):
    tilt = Rotation.from_euler("zx", (roll, pitch)).inv()
    level = someone(1)
    seen = replace(level, joints=tilt.apply(level.joints + np.array((0, 1 - height, 0))))
    body = Bench().show(seen, floor=(*tilt.apply((0, 1, 0)), height))
    assert np.allclose([body.parts[name].position for name in JOINTS], STANDING)
    assert all(part.orientation is None for part in body.parts.values())


def test_a_real_clip_comes_through_unchanged(data):
    bench = Bench()
    for real in BodyTable(data / "kinect-v2-gestures" / "bad-tracking.csv"):
        parts = [real.parts[name] for name in JOINTS]
        joints, states = np.array([p.position for p in parts]), [p.state for p in parts]
        body = bench.show(someone(5, joints=joints, states=states))
        assert np.allclose([body.parts[name].position for name in JOINTS], joints)
        assert [body.parts[name].state for name in JOINTS] == states


def test_the_spot_is_where_the_options_put_it():
    assert Bench(distance=2.2, x=0.3, y=0.1).place(someone(1, 0.3, -0.1)) == (0, 0)


def test_the_last_floor_stands_until_the_sensor_is_really_moved():
    bench, raised = Bench(height=0.5), (0, 1, 0, 1.3)

    def lift(body):
        return pytest.approx(body.parts["head"].position[2] - STANDING[INDEX["head"], 2])

    assert lift(bench.show(someone(1), floor=NO_FLOOR)) == -0.5
    before = bench.show(someone(1))
    for nonsense in (NO_FLOOR, (math.nan,) * 4, (0, 0, 1, 2)):
        assert lift(bench.show(someone(1), floor=nonsense, frames=20)) == 0
    assert lift(bench.show(someone(1), floor=raised, frames=5)) == 0
    after = bench.show(someone(1), floor=raised, frames=10)
    assert (lift(after), after.recentred) == (0.3, before.recentred + 1)


def test_the_player_is_followed_from_slot_to_slot_though_another_is_nearer_the_spot():
    bench, player = Bench(), someone(1, 0.4)
    bench.show(player)
    assert bench.place(someone(2), None, player, frames=90) == (0.4, 0)


def test_a_hidden_player_is_awaited_and_known_under_a_new_id():
    bench = Bench()
    before = bench.show(someone(1), someone(2, 0.1, 0.4))
    assert bench.place(someone(2, 0.1, 0.4), frames=60) is None
    after = bench.show(someone(2, 0.1, 0.4), someone(3, 0.2))
    assert after.parts["spine_base"].position[0] == pytest.approx(0.2)
    assert after.recentred == before.recentred


def test_an_id_that_leaps_to_someone_else_is_not_followed():
    bench = Bench()
    bench.show(someone(1))
    assert bench.place(someone(1, 0, 0.8), frames=5) is None
    assert bench.place(someone(1, 0, 0.8), someone(2)) == (0, 0)


def test_the_next_player_must_stand_still():
    bench = Bench()
    before = bench.show(someone(1))
    bench.show(frames=100)
    assert not any(bench.place(someone(2, step / 30 - 2)) for step in range(75))
    assert bench.says(Health.WAITING, "stand still")
    after = bench.show(someone(2, 0.5), frames=25)
    assert after.parts
    assert after.recentred == before.recentred + 1


def test_a_player_who_walks_off_gives_way_to_one_on_the_spot():
    bench = Bench()
    places = [bench.place(someone(1, step / 30), someone(2, -0.3)) for step in range(45)]
    assert (places[30], places[-1]) == ((1, 0), (-0.3, 0))


def test_a_skeleton_with_a_nan_is_nobody():
    assert Bench().place(someone(1, math.nan)) is None


@pytest.mark.parametrize(("y", "words"), [(1.2, "Step back"), (-2.4, "Step closer")])
def test_too_near_or_far_waits(y, words):
    bench = Bench()
    bench.show(someone(1, 0, y))
    assert bench.says(Health.WAITING, words)


def test_a_fist_rides_out_misreadings():
    bench = Bench()

    def closed(state, confident, frames):
        body = bench.show(someone(1, right=Hand(state, confident)), frames=frames)
        return body.buttons == {"fist_right"}

    assert not closed(HandState.CLOSED, True, 2)
    assert not closed(HandState.OPEN, True, 1)
    assert not closed(HandState.CLOSED, False, 4)
    assert closed(HandState.CLOSED, False, 1)
    assert closed(HandState.LASSO, True, 2)
    assert closed(HandState.CLOSED, True, 1)
    assert closed(HandState.UNKNOWN, False, 10)
    assert not closed(HandState.UNKNOWN, False, 10)
    assert closed(HandState.CLOSED, True, 3)


def test_no_sensor_no_frames_and_nobody_are_told_apart():
    bench = Bench()
    bench.wait(4)
    assert bench.says(Health.WAITING, "to start")
    bench.wait(2)
    assert bench.says(Health.FAILED, "sends nothing")
    bench.available = False
    assert bench.says(Health.FAILED, "No Kinect is connected")
    bench.show()
    assert bench.says(Health.WAITING, "sees nobody")


def test_unplugging_loses_the_player_at_once_and_fails_until_frames_return():
    bench = Bench()
    bench.show(someone(1))
    bench.available = False
    assert bench.wait(0.1) == []
    assert [body.parts for body in bench.wait(0.04)] == [{}]
    for _ in range(3):
        bench.wait(1.5)
        bench.kinect.stop()
        bench.kinect.start()
        assert bench.says(Health.FAILED, "unplugged")
    assert bench.place(someone(9), frames=25) == (0, 0)
    assert bench.says(Health.READY, "")


def test_skeletons_do_not_wait_for_the_marker_search():
    bench, asked, release = Bench(marker=True), [], threading.Event()
    bench.clock.go_live()
    bench.kinect.start()

    def fetch(region):
        asked.append((region, threading.current_thread()))
        release.wait(30)
        return np.zeros((region.height, region.width), np.uint8)

    bench.pictures.append(Picture(0.0, fetch, Lens()))
    bench.show(someone(1))
    deadline = time.monotonic() + 30
    while not asked and time.monotonic() < deadline:
        time.sleep(0.01)
    assert bench.show(someone(1), frames=5).parts["head"].state is Tracking.TRACKED
    release.set()
    bench.kinect.stop()
    (region, thread), *_ = asked
    assert thread is not threading.current_thread()
    assert region.width * region.height < 1920 * 1080 / 10
    assert region.left + region.right > 1920  # The right wrist, as in a mirror.
