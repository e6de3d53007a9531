"""What counts as a punch, at any sample rate, and what never does."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.boxing.glove import Glove, Stance, Target, Zone, swept
from input.intent import Swing
from input.pose import add, lerp

HEAD = Target(Zone.HEAD, (0.0, 0.7, 1.6), 0.125)
GUARD = (0.1, 0.2, 1.55)
rates = st.sampled_from((30, 60, 90, 120, 200))


def strikes(path, seconds, rate, phase=0.0, noise=0.0, side="right"):
    glove, chance, found = Glove(side), random.Random(1), []
    for sample in range(-rate // 4, round((seconds + 0.3) * rate)):
        t = (sample + phase) / rate
        at = add(path(min(max(t / seconds, 0.0), 1.0)), [chance.gauss(0, noise) for _ in "xyz"])
        found += glove.follow(t, at, Stance((0, 0, 0), 0.0, 0.65), lambda swing: [HEAD])
    return found


def landed(*arguments, **options):
    return [each for each in strikes(*arguments, **options) if each.target]


def line(start, end):
    return lambda share: lerp(start, end, share)


@given(rates, st.floats(0, 1), st.floats(3, 8))
def test_no_punch_passes_through(rate, phase, speed):
    (hit,) = landed(line(GUARD, (0.0, 1.3, 1.6)), 1.1 / speed, rate, phase)
    assert hit.swing is Swing.STRAIGHT
    assert 0.6 * speed < hit.speed < 1.02 * speed
    assert math.dist(hit.at, HEAD.centre) == pytest.approx(0.2, abs=0.01)


@given(rates, st.floats(0, 1), st.floats(0.2, 1.7))
def test_a_tap_does_nothing(rate, phase, speed):
    assert not strikes(line(GUARD, HEAD.centre), 0.5 / speed, rate, phase, noise=0.002)


@given(rates, st.floats(0, 1), st.floats(0.1, 1.0), st.floats(0.01, 0.5), st.floats(0, 1))
def test_a_jump_in_the_tracking_is_no_punch(rate, phase, metres, lasting, drift):
    def path(share):
        jumped = metres * (0.3 < share < 0.3 + lasting)
        return add(GUARD, (0.0, jumped + 0.2 * drift * share, 0.0))

    assert not strikes(path, 1.0, rate, phase, noise=0.004)


@pytest.mark.parametrize("rate", [30, 200])
def test_jitter_against_the_face_is_no_punch(rate):
    assert not strikes(lambda share: (0.0, 0.5, 1.6), 30.0, rate, noise=0.01)


def test_nothing_is_swept_across_a_loss_of_tracking():
    glove, stance = Glove("left"), Stance((0, 0, 0), 0.0, 0.65)
    samples = [(0.0, 0.0), (0.03, 0.1), (0.06, 0.2), (0.4, 1.1), (0.43, 1.2)]
    found = [glove.follow(t, (0, y, 1.6), stance, lambda swing: [HEAD]) for t, y in samples]
    assert not any(found)


@pytest.mark.parametrize("rate", [30, 200])
@pytest.mark.parametrize(
    ("side", "start", "swing"),
    [
        ("right", (0.55, 0.5, 1.55), Swing.HOOK),
        ("left", (-0.55, 0.5, 1.55), Swing.HOOK),
        ("right", (0.1, 0.5, 1.05), Swing.UPPERCUT),
        ("left", (-0.2, 0.15, 1.4), Swing.STRAIGHT),
    ],
)
def test_the_kind_follows_from_the_path(rate, side, start, swing):
    assert [each.swing for each in landed(line(start, HEAD.centre), 0.13, rate, side=side)] == [
        swing
    ]


def test_power_grows_with_speed_and_with_squareness():
    def power(end, seconds):
        return landed(line((end[0], 0.1, 1.6), end), seconds, 120)[0].power

    assert power((0, 0.8, 1.6), 0.12) > 1.4 * power((0, 0.8, 1.6), 0.24)
    assert power((0, 0.8, 1.6), 0.12) > 1.2 * power((0.19, 0.8, 1.6), 0.12)


@given(*[st.tuples(*[st.floats(-1, 1)] * 3)] * 2)
def test_a_sweep_finds_the_first_touch(start, end):
    distances = [math.hypot(*lerp(start, end, step / 200)) for step in range(201)]
    share = swept(start, end, (0, 0, 0), 0.5)
    if distances[0] > 0.5 and min(distances) < 0.499:
        first = next(step for step, each in enumerate(distances) if each <= 0.5)
        assert share == pytest.approx(first / 200, abs=0.006)
    elif min(distances) > 0.51:
        assert share is None
