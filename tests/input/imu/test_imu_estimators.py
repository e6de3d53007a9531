import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.foot import path_of, stride_errors
from input.imu.limb import Limb
from input.imu.low_pass import LowPass
from input.imu.mounting import PITCHES, find_mounts
from input.imu.reading import GRAVITY, Reading
from input.imu.recording import Sample, follow, read_samples
from input.imu.tracker import LowerBody
from input.orientation import from_vector, heading, rows_of, undone
from input.pose import ZERO, add, composed, rotated

UP = (0.0, 0.0, GRAVITY)
ROTATIONS = st.tuples(*[st.floats(-3, 3)] * 3).map(lambda vector: from_vector(*vector))


def stairs(rise, steps=4, rate=200):
    """Strides of 0.6 m that take 0.6 s, each after a second's rest."""
    pushes = []
    for _ in range(steps):
        swing = [math.tau * math.sin(math.tau * n / (0.6 * rate)) / 0.36 for n in range(120)]
        pushes += [0.0] * rate + swing
    pushes += [0.0] * rate
    return [
        Sample(n / rate, Reading(ZERO, add(UP, (0.0, 0.6, rise), push)))
        for n, push in enumerate(pushes)
    ]


def test_the_real_loop_closes_and_the_real_strides_are_their_length(data):
    loop = path_of(read_samples(data / "foot-imu" / "xio-short-loop.csv"))
    assert np.linalg.norm(loop[-1]) < 0.082 < 7 < np.linalg.norm(loop, axis=1).max()
    walk = read_samples(data / "foot-imu" / "gaitmap-left.csv")
    path = path_of(walk)
    assert np.abs(stride_errors(walk, path)).mean() < 0.043
    assert np.array_equal(path_of(walk[:1500]), path[:1500])  # It is causal.


@pytest.mark.parametrize(("rise", "height"), [(0.17, 0.68), (-0.17, -0.68), (0.03, 0.0)])
def test_stairs_are_climbed_and_a_slight_rise_is_taken_for_drift(rise, height):
    assert path_of(stairs(rise))[-1] == pytest.approx((0.0, 2.4, height), abs=0.03)


@given(way=ROTATIONS)
def test_a_stride_is_as_long_whichever_way_the_sensor_is_worn(way):
    samples = [Sample(t, Reading(ZERO, rotated(r.accel, way))) for t, r in stairs(0.0, 1)[170:360]]
    x, y, z = path_of(samples)[-1]
    assert (math.hypot(x, y), z) == pytest.approx((0.6, 0.0), abs=0.02)


def test_after_a_break_in_which_the_foot_tilted_it_finds_its_level_again():
    tilted = from_vector(0.8, 0.0, 0.0)
    later = [Sample(t + 9, Reading(ZERO, rotated(r.accel, tilted))) for t, r in stairs(0.0, 1)]
    *_, last = follow(stairs(0.0, 1) + later)
    assert last.planted and last.position == pytest.approx((0.0, 1.2, 0.0), abs=0.03)


def test_a_foot_that_never_lands_does_not_fly_away():
    spun = [Sample(1 + n / 100, Reading((3.0, 0.0, 0.0), UP)) for n in range(2000)]
    path = path_of(stairs(0.0, 0) + spun)
    assert np.array_equal(path[600], path[-1])


@pytest.mark.parametrize(("hz", "gain"), [(0.5, 1.0), (5, 0.71), (25, 0.1)])
def test_the_low_pass_is_at_five_hertz(hz, gain):
    smooth = LowPass(ZERO)
    out = [
        smooth.update((math.sin(math.tau * hz * n / 400), 0, 0), 1 / 400)[0] for n in range(1600)
    ]
    assert max(out[800:]) == pytest.approx(gain, abs=0.02)


def test_the_magnetometer_holds_the_heading_against_a_biased_gyroscope():
    reading, drifts = Reading((0.0, 0.0, 0.05), UP, (20.0, 5.0, -40.0)), []
    for compass in (True, False):
        limb = Limb(reading, 0.01, 0.0, compass, low_pass=False)
        for _ in range(4000):
            limb.update(reading, 0.01)
        drifts.append(abs(heading(limb.orientation)))
    assert drifts[0] < 0.45 and drifts[1] > 1.5


def test_tracking_waits_until_the_wearer_is_still_and_again_after_a_gap():
    tracker, still = LowerBody(["waist"]), {"waist": Reading(ZERO, UP)}
    turning = {"waist": Reading((0.0, 0.0, 1.0), UP)}

    def fed(readings, count, dt=0.01):
        return [tracker.feed(0.0, dt, readings) for _ in range(count)][-1]

    assert not fed(turning, 100).parts and not fed(still, 40).parts and fed(still, 30).parts
    fed(turning, 100)
    assert not fed(still, 1, dt=2.0).parts
    assert heading(fed(still, 60).parts["spine_base"].orientation) == pytest.approx(1.0, abs=0.02)


@given(
    worn=st.dictionaries(st.sampled_from([*PITCHES]), ROTATIONS, min_size=1),
    depth=st.floats(0.6, 1.6),
    seed=st.integers(0, 1000),
)
def test_any_set_of_sensors_is_placed_whichever_way_round(worn, depth, seed):
    chance, poses = np.random.default_rng(seed), [{"spare": UP} for _ in range(6)]
    for place, way in worn.items():
        for pose, pitch in zip(poses, (0, *PITCHES[place]), strict=True):
            wobble = chance.uniform(-0.02, 0.02, 2)
            limb = from_vector(math.radians(pitch * depth) + wobble[0], wobble[1], 0.0)
            pose[place] = rotated(UP, undone(composed(limb, way)))
    mounts = find_mounts(poses)
    assert {name: mount.place for name, mount in mounts.items()} == {each: each for each in worn}
    for place, way in worn.items():
        assert np.array(mounts[place].axes) == pytest.approx(np.array(rows_of(way)), abs=0.15)


def test_poses_that_fit_no_place_give_no_calibration():
    tumbled = [{"a": rotated(UP, from_vector(n % 2, n % 3, 0.0))} for n in range(6)]
    assert not find_mounts(tumbled) and not find_mounts([{"a": UP}] * 6)
