import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware import person as anatomy
from hardware.person import Person
from input.command import TICK
from input.pose import bearing, facing, level_distance, sub, yaw_pitch
from input.posture import Posture
from input.skeleton import BODY_JOINTS, SIDES

metres = st.floats(-2, 2)


def hold(person, posture, seconds):
    """The joints at each tick."""
    seen = []
    for _ in range(round(seconds / TICK)):
        person.move(posture)
        seen.append({name: pose.position for name, pose in person.joints.items()})
    return seen


@pytest.mark.parametrize("seated", [False, True])
@pytest.mark.parametrize("height", [1.2, 2.0])
def test_a_person_has_kinects_joints_and_feet_on_the_floor(height, seated):
    joints = hold(Person(height, seated), Posture(), 0.1)[-1]
    assert set(joints) == set(BODY_JOINTS)
    assert joints["head"][2] / height == pytest.approx(0.72 if seated else 0.94, abs=0.02)
    assert 0 < joints["foot_left"][2] < 0.04


@pytest.mark.parametrize(
    ("left_handed", "up", "down"), [(0, "right", "left"), (1, "left", "right")]
)
def test_the_main_hand_is_ready_and_the_other_hangs(left_handed, up, down):
    joints = Person(left_handed=left_handed).joints
    assert joints[f"wrist_{up}"].position[1] > 0.25
    assert joints[f"wrist_{down}"].position[2] < joints["spine_base"].position[2]


@given(st.tuples(metres, metres, metres), st.floats(-1.2, 1.2))
def test_bones_keep_their_length_whatever_is_asked(offset, pitch):
    person = Person()
    person.move(Posture({"right": offset}, {"right": facing(0.0, pitch)}), dt=1.0)
    shoulder, elbow, wrist = (
        person.joints[f"{name}_right"].position for name in ("shoulder", "elbow", "wrist")
    )
    assert math.dist(shoulder, elbow) == pytest.approx(anatomy.UPPER_ARM)
    assert math.dist(elbow, wrist) == pytest.approx(anatomy.FOREARM)


def test_a_reach_takes_human_time_and_a_held_hand_wanders():
    person = Person()
    start = person.joints["wrist_right"].position[1]
    gone = [
        joints["wrist_right"][1] - start
        for joints in hold(person, Posture({"right": (0.0, 0.2, 0.0)}), 6.0)
    ]
    assert gone[4] < 0.05
    assert gone[45] == pytest.approx(0.2, abs=0.03)
    assert 0.003 < max(gone[90:]) - min(gone[90:]) < 0.05


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("pitch", [-0.6, 0.6])
def test_the_forearm_carries_at_most_half_of_the_tilt(seed, pitch):
    pitches = []
    for tilt in (0.0, pitch):
        person = Person(seed=seed)
        hold(person, Posture(tilts={"right": facing(0.0, tilt)}), 1.0)
        wrist, elbow = person.joints["wrist_right"], person.joints["elbow_right"]
        forearm = bearing(sub(wrist.position, elbow.position))[1]
        pitches.append((yaw_pitch(wrist.orientation)[1], forearm))
    (fist, forearm), (tilted_fist, tilted_forearm) = pitches
    assert tilted_fist - fist == pytest.approx(pitch, abs=0.02)
    assert 0.15 < (tilted_forearm - forearm) / pitch <= 0.5


def test_a_jump_leaves_the_floor_and_a_crouch_does_not():
    jump = hold(Person(), Posture(jump=True), 0.9)
    assert max(joints["foot_left"][2] for joints in jump) > 0.2
    crouched = hold(Person(), Posture(crouch=0.4), 1.0)[-1]
    assert crouched["head"][2] == pytest.approx(1.25, abs=0.02)
    assert crouched["foot_left"][2] < 0.04


def test_walking_plants_each_foot_in_turn():
    walk = hold(Person(), Posture(walk=(0.0, 0.6, 0.0)), 4.0)
    assert walk[-1]["spine_base"][1] == pytest.approx(2.35, abs=0.05)
    for foot in ("ankle_left", "ankle_right"):
        planted = [level_distance(a[foot], b[foot]) < 2e-3 for a, b in pairwise(walk)]
        assert 0.35 < sum(planted) / len(planted) < 0.7
        assert walk[-1][foot][1] == pytest.approx(2.35, abs=0.35)


def both_down(walk):
    """For each tick, whether each ankle is as low as the roll of a foot on the ground takes it."""
    lowest = [
        min(j[f"foot_{side}"][2] - 0.021, j[f"ankle_{side}"][2] - 0.07)
        for j in walk
        for side in SIDES
    ]
    return [
        (left < 0.008, right < 0.008) for left, right in zip(lowest[::2], lowest[1::2], strict=True)
    ]


def test_a_walk_has_double_stance_and_a_run_has_flight():
    walk = both_down(hold(Person(), Posture(walk=(0.0, 1.2, 0.0)), 5.0)[90:])
    run = both_down(hold(Person(), Posture(walk=(0.0, 2.8, 0.0), run=True), 5.0)[135:])
    assert 0.15 < sum(map(all, walk)) / len(walk) < 0.5
    assert all(map(any, walk))
    assert not all(map(any, run))


def test_a_march_lifts_each_foot_in_turn_and_goes_nowhere():
    march = hold(Person(), Posture(march=2.0), 6.0)[90:]
    lifts = sum(a["foot_left"][2] < 0.1 <= b["foot_left"][2] for a, b in pairwise(march))
    heights = [joints["head"][2] for joints in march]
    assert lifts == 5
    assert 0.01 < max(heights) - min(heights) < 0.04
    assert level_distance(march[-1]["spine_base"], (0, 0, 0)) < 0.05


def test_a_belt_carries_off_someone_who_stands_and_not_someone_who_keeps_up():
    standing, walking = Person(), Person()
    standing.floor = walking.floor = (0.0, -1.0)
    assert hold(standing, Posture(), 2.0)[-1]["ankle_left"][1] == pytest.approx(-2.0)
    kept = hold(walking, Posture(walk=(0.0, 1.0, 0.0)), 5.0)[-1]
    assert kept["spine_base"][1] == pytest.approx(-1 / 6, abs=0.03)


@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(-3, 3), st.booleans())
@settings(max_examples=15)
def test_legs_keep_their_length_and_stay_above_the_floor(right, forward, spin, run):
    person = Person()
    going = hold(person, Posture(walk=(right, forward, 0.0), spin=spin, run=run), 1.5)
    for joints in going + hold(person, Posture(), 1.0):
        assert math.dist(joints["knee_left"], joints["ankle_left"]) < 0.445
        assert joints["foot_left"][2] > -0.01


def test_a_twist_turns_the_shoulders_and_not_the_hips():
    joints = hold(Person(), Posture(twist=0.5), 1.5)[-1]
    for name, yaw in (("shoulder", 0.5), ("hip", 0.0)):
        across = sub(joints[f"{name}_right"], joints[f"{name}_left"])
        assert math.atan2(across[1], across[0]) == pytest.approx(yaw, abs=0.02)


def test_a_hand_closes_after_a_moment():
    person = Person()
    person.move(Posture(fists=frozenset({"left"})))
    assert not person.fists
    hold(person, Posture(fists=frozenset({"left"})), 0.1)
    assert person.fists == {"left"}
