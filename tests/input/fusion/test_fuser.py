"""Inertial legs held in place by depth, with made-up faults in each."""

import cmath
import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest

from input.body import Body, Part, Tracking
from input.fusion.fuser import LEGS, Fuser
from input.pose import add, composed, facing, sub, turned, yaw_pitch
from tests.input.fusion.sightings import circling, moved, worst

RATE, LATE = 120, 8  # Hz, and samples by which depth is behind


def felt(truth, shift=(0, 0, 0), yaw=0.0):
    parts = {
        name: Part(
            truth.t,
            add(turned(truth.parts[name].position, yaw), shift),
            composed(facing(yaw), truth.parts[name].orientation),
        )
        for name in LEGS
    }
    return Body(truth.t, parts)


def fused(feel=felt, see=lambda truth: truth):
    """Each sample, with the truth at the time of its waist. Either sensor may give None."""
    fuser, walk, samples = Fuser(), circling(12.0, RATE), []
    for index, truth in enumerate(walk):
        if index >= LATE and index % 4 == 0 and (seen := see(walk[index - LATE])):
            samples += fuser.see(Body(truth.t, seen.parts, seen.buttons))
        if body := feel(truth):
            samples += fuser.feel(body)
    assert all(a.t <= b.t for a, b in pairwise(samples))
    return [(b, walk[round(b.parts["spine_base"].t * RATE)]) for b in samples if b.parts]


def fastest(samples):
    """m/s at which the waist's error changes."""
    waists = [(body.parts["spine_base"], truth.parts["spine_base"]) for body, truth in samples]
    errors = [(part.t, sub(part.position, true.position)) for part, true in waists]
    return max(math.dist(a, b) / (t - before) for (before, a), (t, b) in pairwise(errors))


def test_late_depth_does_not_drag_true_legs_and_lends_the_rest():
    samples = fused(see=lambda truth: Body(truth.t, truth.parts, frozenset({"fist_left"})))
    assert len(samples) == 12 * RATE
    assert max(worst(*each, LEGS) for each in samples) < 1e-6
    body = samples[-1][0]
    assert 0.05 < body.t - body.parts["head"].t < 0.1 and body.buttons == {"fist_left"}


def test_drift_is_taken_out_and_jitter_kept_out():
    chance = random.Random(1)
    samples = fused(
        lambda truth: felt(truth, (0.2 + 0.015 * truth.t, -0.01 * truth.t, 0)),
        lambda truth: moved(truth, (chance.gauss(0, 0.05), chance.gauss(0, 0.05), 0.07)),
    )
    assert max(worst(*each, LEGS) for each in samples[2 * RATE :]) < 0.1
    assert fastest(samples[RATE:]) < 0.1 and samples[-1][0].recentred == 0


@pytest.mark.parametrize("yaw", [0.15, 1.5, -3.0])
def test_sensors_that_began_facing_elsewhere_are_turned_round(yaw):
    body, truth = fused(lambda truth: felt(truth, (1.5, -1, 0), yaw))[-1]
    assert worst(body, truth, LEGS) < 0.15 and body.recentred
    turns = [yaw_pitch(each.parts["spine_base"].orientation)[0] for each in (body, truth)]
    assert abs(math.remainder(turns[0] - turns[1], math.tau)) < 0.06


def test_without_depth_the_legs_go_on_but_are_only_inferred():
    samples = fused(lambda t: felt(t, (0.2, 0, 0)), lambda t: None if 5 < t.t < 8 else t)
    body, truth = samples[7 * RATE]
    assert body.parts.keys() == set(LEGS) and worst(body, truth, LEGS) < 0.02
    assert {part.state for part in body.parts.values()} == {Tracking.INFERRED}
    assert samples[-1][0].parts["foot_left"].state is Tracking.TRACKED


@pytest.mark.parametrize("silent", [True, False])
def test_depth_takes_over_smoothly_until_the_restarted_sensors_are_lined_up(silent):
    def feel(truth):
        if 4 < truth.t < 7:
            return None if silent else Body(truth.t)
        return felt(truth) if truth.t < 7 else felt(truth, (2, 1, 0), 2.5)

    samples = fused(feel, lambda truth: moved(truth, (0, 0, 0.08)))
    assert max(b.t - a.t for (a, _), (b, _) in pairwise(samples)) < 0.15
    assert max(worst(*each, LEGS) for each in samples) < 0.12
    assert fastest(samples) < 0.3 and samples[-1][0].recentred == 0
    assert samples[-1][0].parts["spine_base"].t == samples[-1][0].t


def test_slip_on_a_belt_is_learnt_and_turns_with_the_walker():
    """They are held in one place, and each step is felt 8% to one side. Depth ends half-way."""
    fuser, still, drift = Fuser(), circling()[0], 0j
    for frame in range(40 * 30):
        t = frame / 30
        walk = cmath.exp(0.3j * t)
        drift += 0.08j * walk / 30
        truth = Body(t, {name: replace(part, t=t) for name, part in still.parts.items()})
        assert fuser.carry((-walk.real, -walk.imag)) == pytest.approx((-walk.real, -walk.imag))
        (body,) = fuser.feel(felt(truth, (drift.real, drift.imag, 0)))
        if t < 20:
            fuser.see(truth)
        else:
            assert worst(body, truth, LEGS) < 0.05  # The drift is a circle 0.53 m across.


def test_the_belt_is_given_in_the_sensors_own_axes():
    fuser = Fuser()
    fuser.drift.yaw = math.pi / 2
    assert fuser.carry((0.0, -1.0)) == pytest.approx((-1.0, 0.0))
    assert fuser.carry((math.nan, 0.0)) == pytest.approx((-1.0, 0.0))


def test_a_guessed_waist_gives_way_to_a_seen_one():
    body, truth = fused(lambda t: moved(felt(t), (0.2, 0, 0.3), LEGS[0], state=Tracking.INFERRED))[
        -1
    ]
    assert worst(body, truth, LEGS[:1]) < 1e-6 and body.parts["foot_left"].t == body.t
