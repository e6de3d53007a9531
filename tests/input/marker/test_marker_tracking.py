"""The tracker on drawn pictures, and on a real photograph."""

import math
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.marker import KINECT, WEBCAM, punch
from benchmarks.posit import PaperTracker, algorithm_3, coplanar_posit
from hardware.camera.simulated import Optics, SimulatedCamera, worn
from input.body import Tracking
from input.marker.camera import Camera, Region, crops
from input.marker.detect import WRONG_BITS, Sighting
from input.marker.layout import PLAIN_ID, SQUARE, Face, Prop, cuff, pattern, plain, steering
from input.marker.solve import Hint, candidates
from input.marker.tracker import Tracker
from input.orientation import matrix, quaternion, yaw_pitch_roll
from input.pose import FORWARD, Pose, composed, facing, rotated

READY = (0.2, 0.3, 1.2)
angles = st.floats(-0.9, 0.9)


def turned(yaw=0.0, pitch=0.0, roll=0.0):
    return composed(facing(yaw, pitch), (math.cos(roll / 2), 0.0, math.sin(roll / 2), 0.0))


def degrees_apart(a, b):
    return math.degrees(2 * math.acos(min(1.0, abs(np.dot(a, b)))))


class Studio:
    def __init__(self, prop, camera=WEBCAM, told=None, method=Tracker, **optics):
        self.prop, self.camera, self.t = prop, told or camera, 0.0
        self.rig = SimulatedCamera(camera, optics=Optics(**optics))
        self.tracker = method([steering("right", prop.faces[0].size)])
        self.fetched = 0

    def __call__(self, orientation=None, wrist=READY, hint=None, shown=True):
        self.t += 1 / 30
        joints = dict.fromkeys(("wrist_right", "hand_right"), Pose(wrist, orientation or turned()))
        self.truth = worn(joints, self.prop)
        picture = self.rig.expose(self.t, joints, [self.prop] * shown)

        def fetch(region):
            self.fetched += region.width * region.height
            return picture(region)

        hints = {"right": hint} if hint else None
        return self.tracker.track(self.t, self.camera, fetch, hints).get("right")


@given(st.floats(-3.1, 3.1), st.floats(-1.5, 1.5), st.floats(-3.1, 3.1))
def test_rotations_survive_every_form(yaw, pitch, roll):
    orientation = turned(yaw, pitch, roll)
    assert matrix(orientation)[:, 1] == pytest.approx(rotated(FORWARD, orientation))
    assert yaw_pitch_roll(quaternion(matrix(orientation))) == pytest.approx((yaw, pitch, roll))


@given(angles, angles, st.floats(-3, 3), st.floats(-0.5, 0.5), st.booleans(), st.integers(1, 3))
def test_exact_corners_give_the_exact_pose(yaw, pitch, roll, x, mirrored, count):
    camera, rotation = replace(WEBCAM, mirrored=mirrored), matrix(turned(yaw / 3, pitch, roll))
    position, seen = np.array([x, 0.4, 1.2]), []
    for face in cuff("right").faces[:count]:
        pixels, _ = camera.project(face.corners @ rotation.T + position)
        seen.append((face, Sighting(face.id, mirrored, pixels, 0.01, pixels, 0.0)))
    options = candidates(camera, seen)
    best = min(options, key=lambda each: each.cost)
    assert len(options) == (2 if count == 1 else 1)
    assert best.rotation == pytest.approx(rotation, abs=0.02)
    assert best.position == pytest.approx(position, abs=0.003)


def test_no_printed_marker_can_be_misread_as_another_or_as_a_mirror_image():
    codes = [pattern(each) for each in range(PLAIN_ID + 1)]
    codes += [code[:, ::-1] for code in codes]
    apart = [(a != np.rot90(b, k)).sum() for a, b in combinations(codes, 2) for k in range(4)]
    assert min(apart) > 2 * WRONG_BITS


@pytest.mark.parametrize("yaw", [0, 50, -50, 100, -100])
@pytest.mark.parametrize("mirrored", [False, True])
def test_any_face_of_the_cuff_gives_the_same_point_and_a_mirror_is_noticed(yaw, mirrored):
    studio = Studio(cuff("right"), replace(WEBCAM, mirrored=mirrored), told=WEBCAM)
    part = studio(turned(math.radians(yaw), 0.25, -0.3))
    assert studio.tracker.mirrored is mirrored
    assert degrees_apart(part.orientation, studio.truth.orientation) < 7
    assert math.dist(part.position, studio.truth.position) < 0.03


def test_a_cuff_that_is_turned_away_is_not_seen():
    assert Studio(cuff("right"))(turned(math.pi)) is None


def wrong_tilts(studio, forearm):
    wrong = 0
    for index in range(120):
        pitch = 0.5 * math.tanh(4 * math.sin(index / 7))
        wrist = (0.2 + 0.002 * index, 0.3, 1.2)
        hint = Hint((wrist[0] + 0.01, 0.3, 1.21), rotated(FORWARD, facing(0, 0.3 * pitch)))
        part = studio(turned(0, pitch), wrist, hint if forearm else None)
        wrong += part is None or abs(yaw_pitch_roll(part.orientation)[1] - pitch) > 0.3
    return wrong


def test_the_arm_tells_up_from_down_where_the_papers_method_cannot():
    small = plain("right", 0.03)
    assert wrong_tilts(Studio(small, KINECT, method=PaperTracker), forearm=True) > 20
    assert wrong_tilts(Studio(small, KINECT), forearm=True) <= 2


def test_the_cuff_tells_up_from_down_with_no_arm():
    assert wrong_tilts(Studio(cuff("right", 0.04)), forearm=False) == 0


def test_only_a_small_flat_marker_is_ever_in_doubt_at_first_sight():
    def doubts(size):
        places = [(0.03 * index, 0.3, 1.2) for index in range(8)]
        parts = [Studio(plain("right", size))(turned(0, 0.4), place) for place in places]
        return sum(part.state is Tracking.INFERRED for part in parts if part)

    assert doubts(0.025) > doubts(0.1) == 0


def test_a_reach_is_followed_through_blur_that_defeats_the_detector():
    def losses(method):
        studio = Studio(cuff("right"), method=method)
        places = [0.0, 0.0, 0.02, 0.06, 0.11, 0.16, 0.21, 0.25, 0.27]
        return [studio(wrist=(x, 0.3, 1.2)) for x in places].count(None)

    assert losses(Tracker) == 0 < losses(PaperTracker)


@pytest.mark.parametrize("direction", [(-0.2, 0.97, 0.1), (-0.87, 0.5, 0.0)])
def test_the_fist_is_found_again_straight_after_a_punch(direction):
    assert all(punch(np.array(direction), 0.5)[2:])


def test_only_a_small_part_of_the_picture_is_fetched():
    studio = Studio(cuff("right"), KINECT)
    assert all(studio(hint=Hint(READY)) for _ in range(10))
    assert studio(hint=Hint(READY), shown=False) is None
    assert studio.fetched < 11 * KINECT.width * KINECT.height / 40


def test_clutter_is_never_a_marker_and_one_that_returns_is_found():
    studio = Studio(cuff("right"))
    assert studio()
    assert not any(studio(shown=False) for _ in range(30))
    assert any(studio(wrist=(-0.5, 0.0, 1.5)) for _ in range(6))


def test_a_marker_may_leave_by_any_edge():
    for step in ((0.03, 0), (-0.03, 0), (0, 0.03), (0, -0.03)):
        studio = Studio(cuff("right"))
        parts = [studio(wrist=(step[0] * i, 1.0, 1.2 + step[1] * i)) for i in range(25)]
        assert parts[0] and not parts[-1]


def test_regions_of_one_picture_agree_and_the_seed_fixes_it():
    joints = dict.fromkeys(("wrist_right", "hand_right"), Pose(READY))
    a, b, other = (
        SimulatedCamera(WEBCAM, seed).expose(0.0, joints, [cuff("right")]) for seed in (1, 1, 2)
    )
    region = Region(480, 300, 560, 400)
    assert np.array_equal(a(WEBCAM.whole)[region.slices()], b(region))
    assert not np.array_equal(a(region), other(region))


@given(angles, st.floats(0.3, 0.9), st.booleans())
def test_the_baseline_is_right_on_exact_corners(yaw, pitch, down):
    camera, rotation = Camera(640, 480, 500), matrix(facing(math.pi + yaw, pitch * (1 - 2 * down)))
    pixels, _ = camera.project(SQUARE * 0.1 @ rotation.T + (0.02, 1.0, 0.01))
    found, centre = coplanar_posit(SQUARE * 0.1, camera.slopes(pixels))
    assert camera.axes @ found == pytest.approx(rotation, abs=0.01)
    assert camera.axes @ centre == pytest.approx((0.02, 1.0, 0.01), abs=0.003)


def test_algorithm_3_turns_by_roll_or_a_side_face_and_looks_by_pitch():
    assert algorithm_3(turned(0.3, 0.1, -0.1)) == (0, 0)
    assert algorithm_3(turned(roll=0.7, pitch=-0.7)) == (1, -1)
    assert algorithm_3(turned(yaw=-1.0)) == (1, 0)


@pytest.mark.parametrize("shrink", [4, 6, 8])
def test_real_markers_keep_their_tilt_when_shrunk(data, shrink):
    photo = cv2.imread(str(data / "markers" / "two-markers.png"))
    props = [Prop(str(each), (Face(each, 0.14),)) for each in (245, 246)]
    small = cv2.resize(photo, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    full = Tracker(props).track(0, Camera(1280, 960, 1006), crops(photo))
    parts = Tracker(props).track(0, Camera(*small.shape[1::-1], 1006 / shrink), crops(small))
    for name in ("245", "246"):
        assert degrees_apart(parts[name].orientation, full[name].orientation) < 5
        assert math.dist(parts[name].position, full[name].position) < 0.01
