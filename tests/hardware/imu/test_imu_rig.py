"""The simulated suit on the simulated person, through the real parser and filters."""

import math
import sys
from dataclasses import replace

import pytest

from app.clock import AppClock
from hardware.imu.driver import open_simulated_imu
from hardware.imu.survey import PoseSurvey
from hardware.person import Person
from input.body import Tracking
from input.command import TICK_RATE
from input.errors import BadInputError
from input.orientation import heading
from input.pose import level_distance, turned, wrapped
from input.posture import Posture
from input.source import BeltSpeed, Capability, Health

LEG = ("hip", "knee", "ankle", "foot")
JOINTS = {"spine_base", *(f"{joint}_{side}" for joint in LEG for side in ("left", "right"))}
WALK = Posture(walk=(0.0, 1.0, 0.0))


class Wearer:
    def __init__(self, context, argument="", **changes):
        self.clock, self.person = AppClock(), Person()
        context = replace(context, clock=self.clock, person=self.person, **changes)
        self.source = open_simulated_imu(argument, context)
        self.source.start()
        self.bodies = self.source.poll()

    def do(self, posture, seconds):
        for _ in range(round(seconds * TICK_RATE)):
            if posture:
                self.person.move(posture)
            self.clock.ticks += 1
            self.bodies += self.source.poll()
        return self.bodies[-1]

    def error(self):
        parts, joints = self.bodies[-1].parts, self.person.joints
        return max(math.dist(part.position, joints[name].position) for name, part in parts.items())


def test_it_follows_a_walk_round_a_corner_a_jump_and_a_crouch(context):
    wearer = Wearer(context)
    assert wearer.bodies[0].parts.keys() == JOINTS
    wearer.do(WALK, 3)
    wearer.do(Posture(spin=math.pi / 2), 1)
    wearer.do(Posture(walk=turned(WALK.walk, math.pi / 2)), 2)
    wearer.do(Posture(), 1)
    wearer.do(Posture(jump=True), 0.45)
    assert wearer.bodies[-1].parts["ankle_left"].position[2] > 0.2
    root = wearer.do(Posture(crouch=0.3), 1.55).parts["spine_base"]
    assert root.position[2] == pytest.approx(0.64, abs=0.03) and wearer.error() < 0.12
    assert abs(wrapped(heading(root.orientation) - math.pi / 2)) < 0.08
    times = [body.t for body in wearer.bodies]
    assert times == sorted(set(times)) and sum(t > 0 for t in times) == 9 * 120


@pytest.mark.parametrize("argument", ["", "lowpass=1+vibration=3"])
def test_on_a_belt_the_walker_stays_put_only_if_its_speed_is_sent(context, argument):
    errors = []
    for told in (True, False):
        wearer = Wearer(context, argument)
        for tenth in range(1, 41):
            speed = min(tenth / 10, 1.0)
            wearer.person.floor = (0.0, -speed)
            wearer.source.send(BeltSpeed((0.0, -speed * told)))
            wearer.do(Posture(walk=(0.0, speed, 0.0)), 0.1)
        errors.append(wearer.error())
    assert errors[0] < 0.15 and errors[1] > 2


@pytest.mark.parametrize(
    ("wear", "has", "lacks"),
    [
        ("feet", "foot_right", None),
        ("three", "knee_left", None),
        ("foot_left", "foot_left", "foot_right"),
        ("waist,thigh_left,shin_left,foot_left", "knee_left", "knee_right"),
    ],
)
def test_fewer_sensors_give_what_they_can(context, wear, has, lacks):
    wearer = Wearer(context, wear)
    wearer.do(WALK, 3)
    body = wearer.do(Posture(), 2)
    assert has in body.parts and lacks not in body.parts and wearer.error() < 0.15
    assert {Capability.FEET, Capability.ROOT, Capability.INERTIAL} < wearer.source.provides


def test_with_no_foot_sensors_legs_lift_on_the_spot(context):
    wearer = Wearer(context, "thigh_left,shin_left,thigh_right,shin_right")
    wearer.do(Posture(march=1.8), 3)
    ankles = [body.parts["ankle_left"] for body in wearer.bodies]
    assert max(each.position[2] for each in ankles) > 0.15
    assert {each.state for each in ankles} == {Tracking.INFERRED} and wearer.error() < 0.1


def test_the_feet_stay_together_though_one_sensor_has_slipped_round(context):
    wearer = Wearer(context, "feet")
    wearer.source.tracker.feet["left"].nudge((0.0, 0.0, 0.0), 0.25)
    wearer.do(Posture(walk=(0.0, 1.5, 0.0)), 12)
    parts = wearer.do(Posture(), 2).parts
    apart = level_distance(parts["ankle_left"].position, parts["ankle_right"].position)
    assert apart == pytest.approx(0.18, abs=0.12)  # Left alone, it would be 4.5 m.


def test_turning_to_and_fro_on_the_spot_is_not_learnt_as_the_bias_of_two_feet(context):
    wearer = Wearer(context, "feet")
    feet = wearer.source.tracker.feet.values()
    before = [foot.gyro_bias[2] for foot in feet]
    for spin in (2.0, -2.0) * 7:
        wearer.do(Posture(march=1.7, spin=spin), 0.13)
        wearer.do(Posture(march=1.7), 0.46)
    assert [foot.gyro_bias[2] for foot in feet] == pytest.approx(before, abs=math.radians(0.015))


def test_damaged_bytes_cost_frames_but_not_the_walk(context):
    wearer = Wearer(context, "corrupt=0.0002")
    wearer.do(WALK, 4)
    assert wearer.source.link.streams["simulated"].lost > 10 and wearer.error() < 0.15


def test_a_pause_in_mid_stride_leaves_it_ready_and_near(context):
    wearer = Wearer(context)
    wearer.do(WALK, 1.4)
    assert wearer.do(None, 2).t == pytest.approx(3.4, abs=0.03)
    assert wearer.source.status().health is Health.READY
    wearer.do(WALK, 2)
    assert wearer.error() < 0.25


def test_calibration_finds_all_eight_and_is_then_used(context):
    wearer = Wearer(context, "all,head+seed=3")
    survey, shown = PoseSurvey(wearer.source), {}
    while survey.step < survey.steps:
        assert wearer.clock.now() < 40
        shown[wearer.source.pose] = shown.get(wearer.source.pose) or wearer.source.signal().outlines
        survey.observe(wearer.do(survey.posture, 0.02))
    figures = [str(outlines[8:]) for outlines in shown.values()]  # The bars come first.
    assert len(set(figures)) == 6
    points = [point for outlines in shown.values() for outline in outlines for point in outline]
    assert all(0 <= x <= 1 and 0 <= y <= 1 for x, y in points)
    found, truth = survey.tables["sim-imu"]["sensors"], wearer.source.link.suit.mounts
    assert {name: each["place"] for name, each in found.items()} == {
        name: mount.place for name, mount in truth.items()
    }
    again = Wearer(context, "all,head+seed=3", calibration=survey.tables)
    again.do(WALK, 3)
    assert again.error() < 0.2


def test_without_vqf_only_the_feet_can_be_worn(context, monkeypatch):
    monkeypatch.setitem(sys.modules, "vqf", None)
    assert "pip install vqf" in Wearer(context).source.status().message
    assert Wearer(context, "feet").do(WALK, 0.1).parts


def test_an_unknown_place_is_refused_with_the_choices(context):
    with pytest.raises(BadInputError, match=r"wear should be 'all', 'feet', .*'foot_left'"):
        open_simulated_imu("elbow", context)
