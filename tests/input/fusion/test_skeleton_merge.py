"""Several skeletons: where their sensors stand, and which to believe."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from input.body import Body, Part, Tracking
from input.body_table import BodyTable
from input.errors import BadInputError
from input.fusion.merge import Merge, view_of
from input.fusion.network import Network
from input.fusion.placement import Placement, as_table, stored
from input.fusion.registration import Trail, register
from input.joints import Joints
from input.pose import facing, yaw_pitch
from tests.input.fusion.sightings import circling, moved, seen_from, worst

FRONT, SIDE, BACK = Placement(), Placement(yaw=1.4), Placement(0.3, -0.2, 0.0, math.pi)


def trail(placement, bodies):
    made = Trail()
    for body in bodies:
        made.see(seen_from(placement, body))
    return made


def merged(merge, *sightings):
    return merge.body(0.0, [view_of(seen_from(at, body), at) for at, body in sightings])


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(-0.3, 0.3), st.floats(-3.1, 3.1))
def test_a_sensor_is_placed_by_a_walk_though_its_frames_are_out_of_step(x, y, z, yaw):
    walk, there = circling(rate=60), Placement(x, y, z, yaw)
    trails = {"a": trail(FRONT, walk[::2]), "b": trail(there, walk[1::2])}
    assert register(trails, {"a": FRONT})["b"].placement == pytest.approx(there, abs=0.01)


def test_a_sensor_that_shares_no_view_with_the_first_is_placed_through_another():
    walk = circling(16.0)
    trails = {"a": trail(FRONT, walk[:200]), "c": trail(BACK, walk[280:]), "b": trail(SIDE, walk)}
    assert register(trails, {"a": FRONT})["c"].placement == pytest.approx(BACK, abs=0.01)


def test_a_spell_of_following_someone_else_is_left_out():
    walk = circling()
    misled = [moved(body, (1, 0.5, 0)) if 2 < body.t < 3 else body for body in walk]
    fit = register({"a": trail(FRONT, walk), "b": trail(BACK, misled)}, {"a": FRONT})["b"]
    assert fit.placement == pytest.approx(BACK, abs=0.01)


def test_standing_about_or_two_different_walks_place_nothing():
    walk = circling()
    backward = [
        Body(a.t, {name: replace(part, t=a.t) for name, part in b.parts.items()})
        for a, b in zip(walk, walk[::-1], strict=True)
    ]
    for ours, theirs in ((walk[:30], walk[:30]), (walk, backward), (walk, [])):
        assert register({"a": trail(FRONT, ours), "b": trail(BACK, theirs)}, {"a": FRONT}) == {}


@pytest.mark.parametrize("places", [[FRONT], [FRONT, BACK], [FRONT, SIDE, BACK]])
def test_left_stays_left_all_the_way_round(places):
    merge = Merge()
    for truth in circling():
        assert worst(merged(merge, *((at, truth) for at in places)), truth) < 0.03


def test_someone_who_began_with_their_back_turned_is_put_right_by_their_knees():
    merge = Merge()
    errors = [worst(merged(merge, (BACK, truth)), truth) for truth in circling()]
    assert errors[0] > 0.3 and max(errors[120:]) < 0.03 and merge.reversals == 1


def test_a_fist_seen_from_behind_changes_sides_and_a_marker_is_carried_over():
    merge, truth = Merge(), circling()[0]
    merged(merge, (FRONT, truth))
    back = seen_from(BACK, truth)
    marker = Part(0.0, (0.3, 0.3, 1.0), facing(0.5))
    back = Body(0.0, {**back.parts, "marker": marker}, frozenset({"fist_left"}))
    body = merge.body(0.0, [view_of(back, BACK)])
    assert body.buttons == {"fist_right"}
    assert body.parts["marker"].position == pytest.approx((0.0, -0.5, 1.0))
    assert yaw_pitch(body.parts["marker"].orientation)[0] == pytest.approx(0.5 - math.pi)


def test_a_skeleton_in_an_array_is_the_same_as_one_in_parts():
    truth = circling()[40]
    bodies = [moved(seen_from(BACK, truth), (0, 0, 0), "knee_left", state=Tracking.INFERRED)]
    bodies.append(Body(truth.t, Joints.among(bodies[0].parts, truth.t)))
    assert bodies[1].parts == bodies[0].parts and bodies[1].seen("marker") is None
    first, second = (Merge().body(0.0, [view_of(body, BACK)]) for body in bodies)
    assert first == second


def pull(second, by, *names, state=Tracking.TRACKED):
    """The share of its error that a second sensor passes on, beside a true one in front."""
    merge, truth = Merge(), circling()[0]
    merged(merge, (FRONT, truth))
    wrong = seen_from(second, moved(truth, by, *names))
    wrong = moved(wrong, (0, 0, 0), *names, state=state)
    body = merge.body(0.0, [view_of(truth, FRONT), view_of(wrong, second)])
    return worst(body, truth, names or ["head"]) / math.hypot(*by)


def test_a_joint_counts_by_its_state_its_angle_and_its_bone():
    aside, longer = (0.05, 0, 0), (0, 0, -0.15)
    assert pull(FRONT, aside, "knee_left") == pytest.approx(0.5, abs=0.02)
    assert pull(FRONT, aside, "knee_left", state=Tracking.INFERRED) < 0.05
    assert pull(FRONT, aside, "knee_left", state=Tracking.LOST) < 1e-9
    assert pull(FRONT, longer, "knee_left") < 0.1
    assert pull(SIDE, aside) < pull(BACK, aside) < pull(FRONT, aside)


def test_a_sensor_that_follows_a_bystander_is_outvoted():
    merge, truth = Merge(), circling()[0]
    other = moved(truth, (1.0, 0, 0))
    assert worst(merged(merge, (FRONT, other), (SIDE, truth), (FRONT, truth)), truth) < 1e-6
    assert worst(merged(merge, (FRONT, other), (SIDE, truth)), truth) < 1e-6
    assert merge.jumps == 0
    assert worst(merged(merge, (FRONT, other)), other) < 1e-6 and merge.jumps == 1


def test_an_unplaced_sensor_is_a_spare_until_the_walk_has_placed_it():
    network, sent = Network({"a": None, "b": None}), {}
    for truth in circling():
        arrivals = [("b", seen_from(BACK, truth))]
        if not (0.5 < truth.t < 1 or truth.t > 7):
            arrivals.append(("a", seen_from(FRONT, truth)))
        sent |= {round(truth.t, 1): (body, truth) for body in network.hear(arrivals, truth.t)}
    assert worst(*sent[0.9]) > 0.3 and sent[0.9][0].recentred == 1  # in its own room
    assert worst(*sent[7.9]) < 0.03 and sent[7.9][0].recentred == sent[2.0][0].recentred
    assert [body.parts for body in network.hear([], 9.0)] == [{}]
    assert network.hear([], 9.1) == []


@pytest.mark.parametrize("row", [3, {}, {"x": "a", "y": 0, "z": 0, "yaw": 0}, {"x": 1e9}])
def test_placements_are_stored_and_damage_is_named(row):
    assert stored(as_table({"a": BACK}), "a") == pytest.approx(BACK, abs=1e-4)
    assert stored(as_table({"a": BACK}), "b") is None
    with pytest.raises(BadInputError, match="where a stands is damaged"):
        stored({"sensors": {"a": row}}, "a")


@pytest.mark.parametrize(
    "name", ["kinect-v2-gestures/bad-tracking.csv", "kinect-v1-fighting/person1-take1.csv"]
)
def test_real_clips_from_the_front_pass_through_unchanged(data, name):
    table, merge = BodyTable(data / name), Merge()
    for row, t in enumerate(table.times):
        clip = table.body(row, t)
        if view := view_of(clip, FRONT):
            assert (
                worst(merge.body(t, [view]), clip, [n for n in clip.parts if clip.seen(n)]) < 1e-6
            )


def test_a_real_boxer_who_turns_keeps_his_sides(data):
    table, merge = BodyTable(data / "mocap/boxing.csv"), Merge()
    bodies = [table.body(row, t) for row, t in enumerate(table.times)][::4]
    left, right = (bodies[0].parts[f"hip_{side}"].position for side in ("left", "right"))
    ahead = math.atan2(right[1] - left[1], right[0] - left[0])
    places = [Placement(yaw=ahead + turn) for turn in (0, 2.1, 4.2)]
    for truth in bodies:
        body = merged(merge, *((at, truth) for at in places))
        assert worst(body, truth, ["wrist_left", "knee_right"]) < 1e-6
