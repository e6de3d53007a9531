import math
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.treadmill_trial import (
    STAND,
    START,
    STOP,
    STRAIGHT,
    Leg,
    PositionFeedback,
    Trial,
    furthest,
    hardest,
    steady_speed,
)
from input.belt import STILL, Deck, Kind
from input.body import Tracking
from input.command import TICK, TICK_RATE
from input.desk import KeyEvent
from input.pose import bearing
from locomotion.treadmill.control import JERK, Ramp
from locomotion.treadmill.gait import Gait
from locomotion.treadmill.governor import Hazard

KINECT = "sim-kinect:no-marker+distance=3.2"
SPEED = 3 / 3.6  # m/s


def under_way(belt="", source=KINECT):
    trial = Trial(source, belt).armed()
    assert math.hypot(*trial.walk([START, Leg(2, 1)], SPEED)[-1].drive) > 0.6
    return trial


def spoil(trial, change):
    poll = trial.source.poll
    trial.source.poll = lambda: [change(body) for body in poll()]
    return lambda: setattr(trial.source, "poll", poll)


def assert_ramps_to_a_stop(trial, why, mend=lambda: None, within=0.0):
    """And that it stays so when the cause has gone and they walk again, until it is armed."""
    trial.walk([Leg(within + TICK, 1)], SPEED)
    assert (trial.governor.armed, trial.governor.stopped_by) == (False, why)
    mend()
    ticks = trial.walk([STOP, Leg(0.5, 0)], SPEED)
    assert math.hypot(*ticks[0].drive) > 0.2
    assert hardest(ticks) <= 1.001
    assert ticks[-1].drive == STILL
    assert {tick.drive for tick in trial.walk([START, STOP], 0.4)} == {STILL}


@pytest.mark.parametrize("kind", Kind)
def test_each_belt_keeps_the_walker_near_its_middle_and_the_avatar_at_their_pace(kind):
    trial = Trial(KINECT, kind).armed()
    ticks = trial.walk(STRAIGHT, SPEED)
    assert trial.governor.armed
    assert furthest(ticks) < 0.7
    assert hardest(ticks) <= 1.001
    assert steady_speed(ticks) == pytest.approx(SPEED, abs=0.04)
    assert ticks[-1].drive == ticks[-1].avatar == STILL


def test_feedforward_keeps_them_closer_than_position_feedback():
    legs = [STAND, START, Leg(2, 1)]
    ours, theirs = (
        furthest(Trial(KINECT).armed(law).walk(legs, SPEED)) for law in (None, PositionFeedback(8))
    )
    assert ours < 0.75 * theirs


@pytest.mark.parametrize("kind", [Kind.ROUND, Kind.TWO_AXIS])
def test_the_avatar_turns_with_the_walker(kind):
    trial = under_way(kind)
    ticks = trial.walk([Leg(2, 1, 90), Leg(2, 1)], SPEED)
    assert furthest(ticks) < 0.8
    assert trial.technique.walker.heading == pytest.approx(math.pi / 2, abs=0.15)
    assert bearing((*ticks[-1].avatar, 0))[0] == pytest.approx(math.pi / 2, abs=0.15)


def test_the_belt_rests_under_a_stander_and_fetches_one_who_is_far_out():
    trial = Trial(KINECT, place=(0.3, 0.0)).armed()
    assert {tick.drive for tick in trial.walk([Leg(4, 0)], 0)} == {STILL}
    assert trial.governor.armed
    trial.person.floor, carry = (0.5, 0.0), trial.platform.carry
    trial.platform.carry = lambda: None
    trial.walk([Leg(1, 0)], 0)
    trial.platform.carry = carry
    last = trial.walk([Leg(5, 0)], 0)[-1]
    assert math.hypot(*last.place) < 0.45
    assert last.drive == STILL


def test_the_belt_does_not_move_until_it_is_armed():
    ticks = Trial(KINECT).walk([START, STOP], 1.0)
    assert furthest(ticks) > 0.8
    assert {tick.drive for tick in ticks} == {STILL}


def test_arming_is_refused_off_the_middle_and_the_request_is_not_kept():
    trial = Trial(KINECT, place=(0.0, -0.8)).armed()
    assert (trial.governor.armed, trial.governor.hindrance) == (False, Hazard.OFF_CENTRE)
    trial.walk([START, STOP, Leg(2, 0)], 0.8)
    assert (trial.governor.armed, trial.governor.hindrance) == (False, None)
    assert trial.armed().governor.armed


def test_arming_is_refused_while_the_belt_is_still_slowing():
    trial = under_way()
    trial.belt.handle(KeyEvent("backspace", True))
    assert not trial.armed().governor.armed
    assert trial.governor.hindrance is Hazard.MOVING


@pytest.mark.parametrize(("buttons", "arms"), [({"use"}, True), ({"use", "fire"}, False)])
def test_a_held_button_arms_it_and_a_gesture_does_not(buttons, arms):
    trial = Trial(KINECT)
    spoil(trial, lambda body: replace(body, buttons=frozenset(buttons)))
    trial.walk([Leg(1, 0)], 0)
    assert not trial.governor.armed
    trial.walk([Leg(1, 0)], 0)
    assert trial.governor.armed == arms


def test_it_stops_for_the_stop_key():
    trial = under_way()
    trial.belt.handle(KeyEvent("backspace", True))
    assert_ramps_to_a_stop(trial, Hazard.KEY)


def test_it_stops_when_tracking_is_lost():
    trial = under_way()
    mend = spoil(trial, lambda body: replace(body, parts={}))
    assert_ramps_to_a_stop(trial, Hazard.LOST, mend, 0.3)


def test_it_stops_when_the_feet_are_only_guessed_at():
    def guessed(body):
        parts = {name: replace(part, state=Tracking.INFERRED) for name, part in body.parts.items()}
        return replace(body, parts=parts)

    trial = under_way()
    assert_ramps_to_a_stop(trial, Hazard.LOST, spoil(trial, guessed), 1.5)


def test_it_stops_when_they_stand_beside_it_or_the_sensor_sticks():
    def stuck(body):
        held.update({} if held else body.parts)
        return replace(body, parts={name: replace(part, t=body.t) for name, part in held.items()})

    trial, held = under_way(), {}
    assert_ramps_to_a_stop(trial, Hazard.OFF_BELT, spoil(trial, stuck), 1.4)


def test_it_stops_when_the_sensor_takes_up_someone_else():
    trial = under_way()
    spoil(trial, lambda body: replace(body, recentred=body.recentred + 1))
    assert_ramps_to_a_stop(trial, Hazard.LOST, within=0.1)


def test_it_stops_when_the_frame_loop_stalls_without_waiting_for_it():
    trial = under_way()
    for _ in range(round(0.3 * TICK_RATE)):
        trial.clock.ticks += 1
        trial.platform.carry()
    assert not trial.platform.read().armed
    assert_ramps_to_a_stop(trial, Hazard.STALL)


def test_it_stops_for_a_pause():
    trial = under_way()
    trial.technique.interrupt()
    assert_ramps_to_a_stop(trial, Hazard.PAUSE)


@pytest.mark.parametrize(
    ("belt", "turn"),
    [
        ("radius=1.3+top_speed=0.4", 0),
        ("one-axis+width=1", 60),
        ("two-axis+length=2.4+top_speed=0.4", 0),
    ],
)
def test_it_stops_before_the_edge(belt, turn):
    trial = Trial(KINECT, belt).armed()
    ticks = trial.walk([START, Leg(0.5, 1, turn)], 0.6)
    while trial.governor.armed and len(ticks) < 9 * TICK_RATE:
        ticks += trial.walk([Leg(TICK, 1)], 0.6)
    assert trial.governor.stopped_by is Hazard.EDGE
    assert min(trial.governor.deck.clearance(ticks[-1].place)) > 0
    assert trial.walk([Leg(0.1, 0), Leg(1, 0)], 0)[-1].drive == STILL


speeds = st.floats(-5, 5)


@given(st.sampled_from(Kind), st.lists(st.tuples(speeds, speeds, st.integers(1, 99)), max_size=5))
def test_whatever_is_asked_the_drive_keeps_to_its_limits_and_comes_to_rest(kind, goals):
    deck, ramp = Deck(kind), Ramp()
    drives = [
        complex(*ramp.follow((right, forward), deck, TICK))
        for right, forward, ticks in [(0, 0, 2), *goals, (0, 0, 400)]
        for _ in range(ticks)
    ]
    rates = [(b - a) / TICK for a, b in pairwise(drives)]
    assert max(map(abs, drives)) <= deck.top_speed + 1e-9
    assert max(map(abs, rates)) <= deck.acceleration + 1e-9
    # The limit on speed outranks that on jerk, and so does a round platform's on reversing.
    free = [0 < abs(drive) < deck.top_speed - 1e-9 for drive in drives]
    jerks = [
        abs(b - a) / TICK for at, (a, b) in enumerate(pairwise(rates)) if all(free[at : at + 3])
    ]
    assert max(jerks, default=0) <= JERK + 1e-6
    assert drives[-1] == 0


class Strider:
    """Feet that take turns to swing, and stand together in between."""

    def __init__(self):
        self.gait, self.t, self.news = Gait(), 0.0, []
        self.feet = {"left": 0j, "right": 0j}
        self.sides = ["left", "right"]

    def wait(self, seconds, velocity=lambda share: 0):
        count = round(seconds * 120)
        for sample in range(count):
            self.t += 1 / 120
            self.feet[self.sides[0]] += velocity((sample + 0.5) / count) / 120
            for side, at in self.feet.items():
                if news := self.gait.observe(side, self.t, (at.real, at.imag, 0), (0, 1, 0)):
                    self.news.append(complex(*news[:2]))

    def step(self, peak=3j, both=0.2, seconds=0.4):
        self.sides.reverse()
        self.wait(seconds, lambda share: peak * math.sin(math.pi * share * seconds / 0.4))
        self.wait(both)


@pytest.mark.parametrize(("longer", "stopping"), [(1.1, False), (1.4, True)])
def test_a_longer_double_stance_is_an_intent_to_stop(longer, stopping):
    strider = Strider()
    for _ in range(4):
        strider.step()
    strider.step(both=0.2 * longer)
    strider.step(both=0, seconds=0.06)
    assert strider.gait.stopping == stopping
    strider.step()
    assert not strider.gait.stopping


def test_a_swing_tells_of_a_new_pace_and_direction_before_it_lands():
    strider = Strider()
    for _ in range(12):
        strider.step()
    assert strider.news[-1] == pytest.approx(1j, abs=0.05)
    strider.step(3 + 3j, both=0, seconds=0.25)
    assert strider.news[-1] == pytest.approx(1 + 1j, abs=0.1)
