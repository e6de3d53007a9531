import random
from itertools import pairwise

import pytest

from input.body import Body, Part, Tracking
from input.body_table import BodyTable
from input.reach import Reach, reach_for
from input.rest_pose import RestFinder


def steer(*arguments, **options):
    return outputs(bodies_of(*arguments, **options))


def bodies_of(hand, seconds=3.0, rate=30, root=lambda t: (0, 0)):
    """`hand` gives (right, forward) from rest and perhaps a state, or None when it is unseen."""
    bodies = []
    for t in (index / rate for index in range(round(seconds * rate))):
        x, y = root(t)
        parts = {"spine_base": Part(t, (x, y, 0.9))}
        if at := hand(t):
            parts["wrist_right"] = Part(t, (x + 0.2 + at[0], y + 0.25 + at[1], 1.15), None, *at[2:])
        bodies.append(Body(t, parts))
    return bodies


def outputs(bodies):
    reach, found = Reach(), {}
    for body in bodies:
        reach.observe(body)
        found[body.t] = reach.output(body.t)
    return found


def reaching(right, forward):
    def hand(t):
        share = min(1, max(0, (t - 1.2) / 0.3))
        return (right * share, forward * share)

    return hand


@pytest.mark.parametrize("wanted", [(0, 1), (0, -1), (1, 0), (-1, 0), (0.5, -0.25)])
@pytest.mark.parametrize("rate", [15, 30, 120])
def test_every_direction_at_any_rate(wanted, rate):
    finder = RestFinder("right")
    rest = next(filter(None, map(finder.observe, bodies_of(lambda t: (0, 0)))))
    *_, last = steer(reaching(*reach_for(rest, *wanted)[:2]), rate=rate).values()
    assert last == pytest.approx(wanted, abs=0.01)


def test_jitter_and_walking_about_do_not_steer():
    noise = random.Random(1)
    found = steer(
        lambda t: (noise.gauss(0, 0.012), noise.gauss(0, 0.012)), 10, root=lambda t: (t / 9, -t / 7)
    )
    assert set(found.values()) == {(0, 0)}


def test_a_lost_hand_stops_within_a_fifth_of_a_second():
    found = steer(lambda t: reaching(0, 0.4)(t) if t <= 2 else None, rate=100)
    assert found[2.0] == (0, 1)
    assert found[2.2] == (0, 0)


def test_a_wrist_that_leaps_for_a_frame_is_ignored():
    found = steer(lambda t: (0, 0.5) if t == 2 else (0, 0))
    assert set(found.values()) == {(0, 0)}


def test_an_inferred_wrist_never_starts_the_avatar():
    found = steer(
        lambda t: (*reaching(0, 0.4)(t), Tracking.INFERRED if t > 1.1 else Tracking.TRACKED)
    )
    assert set(found.values()) == {(0, 0)}


def test_a_real_hand_steers_and_is_causal(data):
    bodies = list(BodyTable(data / "kinect-v2-gestures" / "drawlines.csv"))
    whole = outputs(bodies)
    rights, forwards = zip(*whole.values(), strict=True)
    assert max(forwards) > 0.8 and min(rights) < -0.8 and max(rights) > 0.8
    assert {value for t, value in whole.items() if t < 1 or t > 6.6} == {(0, 0)}
    assert outputs(bodies[:100]).items() <= whole.items()


def test_real_bad_tracking_causes_no_lurch(data):
    found = outputs(BodyTable(data / "kinect-v2-gestures" / "bad-tracking.csv"))
    for before, after in pairwise(found.values()):
        assert max(abs(b) - abs(a) for a, b in zip(before, after, strict=True)) < 0.2
