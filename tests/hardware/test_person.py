import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware import person as anatomy
from hardware.person import Person
from input.command import TICK
from input.pose import bearing, facing, level_distance, sub, yaw_pitch
from input.posture import Posture
from input.skeleton import BODY_JOINTS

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


def test_a_hand_closes_after_a_moment():
    person = Person()
    person.move(Posture(fists=frozenset({"left"})))
    assert not person.fists
    hold(person, Posture(fists=frozenset({"left"})), 0.1)
    assert person.fists == {"left"}
