"""Against a model of its own, unlike both the simulated rig and the calibration's."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from input.body import Tracking
from input.errors import BadInputError
from input.psd.calibration import PANEL, calibrate, held_out, measure
from input.psd.stereo import Rejection, from_table
from input.psd.tracker import BRIDGE_SECONDS, Follower

POINTS = np.array(PANEL)
ELSEWHERE = np.random.default_rng(0).uniform((-0.45, 0.05, 0.85), (0.45, 0.95, 1.75), (80, 3))


def sensed(points, seed=0, order=(0, 1, 2, 3), side=-1):
    chance, noise, cameras = np.random.default_rng(seed), np.random.default_rng(len(points)), []
    for x in (-0.4, 0.4):
        place = np.array((x, 0.5 + 1.9 * side, 1.3)) + chance.normal(0, 0.05, 3)
        turn = Rotation.align_vectors([(0, 0.5, 1.3) - place], [(0, 1, 0)])[0]
        turn *= Rotation.from_rotvec((0, chance.uniform(-0.2, 0.2), 0))
        across, depth, up = turn.inv().apply(points - place).T
        angle = np.arctan2(np.hypot(across, up), depth)
        scale = 2 * np.tan(0.6 * angle) / 0.6 / np.hypot(across, up)
        u, v = across * scale + chance.normal(0, 0.02), up * scale + chance.normal(0, 0.02)
        u, v = u * (1 + 0.04 * v * v), v * (1 + 0.04 * u * u)
        shares = [(1 - u) * (1 - v), (1 + u) * (1 + v), (1 + u) * (1 - v), (1 - u) * (1 + v)]
        cameras.append(800 * np.column_stack(shares)[:, list(order)])
    return np.round(np.hstack(cameras) + noise.normal(0, 0.7, (len(points), 8)))


def mean_error(stereo, **rig):
    return np.linalg.norm(measure(stereo, sensed(ELSEWHERE, **rig)) - ELSEWHERE, axis=1).mean()


@pytest.fixture(scope="module")
def stereo():
    return calibrate(POINTS, sensed(POINTS)).stereo


@settings(max_examples=20)
@given(st.integers(0, 999), st.permutations(range(4)), st.sampled_from([-1, 1]))
def test_any_wiring_and_placing_calibrates(seed, order, side):
    rig = {"seed": seed, "order": order, "side": side}
    assert mean_error(calibrate(POINTS, sensed(POINTS, **rig)).stereo, **rig) < 0.0025


def test_mistaken_points_are_left_out():
    currents = sensed(POINTS)
    currents[[3, 40]] = currents[[40, 3]]
    currents[12, 5] *= 1.2
    currents[60] = 0
    fit = calibrate(POINTS, currents)
    assert np.flatnonzero(~fit.used).tolist() == [3, 12, 40, 60]
    assert mean_error(fit.stereo) < 0.0025
    assert fit.distances.mean() < held_out(fit, currents).distances.mean() < 0.0025


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda p, c: (p[:25], c[:25]), "one plane"),
        (lambda p, c: (p[::5], c[::5]), "15 points"),
        (lambda p, c: (p, np.random.default_rng(0).permutation(c)), "do not fit"),
        (lambda p, c: (p, np.hstack((c[:, :4], c[:, :4]))), "one place"),
        (lambda p, c: (p, np.ones_like(c)), "Check"),
        (lambda p, c: (p, np.hstack((c[[0] * 75, :4], c[:, 4:]))), "Check"),
        (lambda p, c: (p, c * (1, 1, 0, 1, 1, 1, 1, 1)), "Check"),
    ],
)
def test_a_useless_panel_is_refused(spoil, cause):
    with pytest.raises(BadInputError, match=cause):
        calibrate(*spoil(POINTS, sensed(POINTS)))


def test_what_one_marker_cannot_have_made_is_rejected(stereo):
    high, low = sensed(np.array([(-0.3, 0.5, 1.6), (0.3, 0.5, 1.0)]))
    assert stereo.locate(high) == pytest.approx((-0.3, 0.5, 1.6), abs=0.01)
    assert stereo.locate(high / 50, dim=100) is Rejection.DIM
    two_lights, rays_apart = high + low, [*high[:4], *low[4:]]
    for currents in (two_lights, rays_apart, high * (1, 0, 1, 1, 1, 1, 1, 1)):
        assert stereo.locate(currents) is Rejection.INCONSISTENT


@given(st.lists(st.floats() | st.floats(0, 4095), min_size=8, max_size=8))
def test_any_currents_give_a_finite_position_or_a_reason(stereo, currents):
    found = stereo.locate(currents)
    assert isinstance(found, Rejection) or math.isfinite(sum(found))


def test_a_calibration_survives_json_and_is_checked(stereo):
    table = json.loads(json.dumps(stereo.table()))
    assert from_table(table, "psd") == stereo
    for change in ({"corners": [0, 0, 1, 9]}, {"position": [1, 2]}, {"position": [1e300, 0, 0]}):
        with pytest.raises(BadInputError, match="calibrate psd"):
            from_table(table | {"left": table["left"] | change}, "psd")


def test_a_short_gap_is_bridged_onward_and_a_long_one_is_lost():
    follower = Follower()
    for n in range(41):
        seen = follower.update(n * 0.005, (0.0, n * 0.02, 1.0))
    bridged = follower.update(0.21, None)
    assert seen.state is Tracking.TRACKED and bridged.state is Tracking.INFERRED
    assert bridged.position[1] == pytest.approx(0.84, abs=0.015)
    assert follower.update(0.215, (1.0, 0.86, 1.0)).state is Tracking.INFERRED  # a reflection
    assert follower.update(0.2 + BRIDGE_SECONDS + 0.01, None) is None
    assert follower.update(0.4, (1.0, 0.0, 1.0)).position == (1.0, 0.0, 1.0)
