"""The action classifier, on real people untaught, and on the simulated one taught."""

import json
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.actions import SQUATS, clip, events, seen_as
from benchmarks.actions_simulated import GENTLE, KINECT, Studio, misnamed
from input.actions.classifier import Classifier
from input.actions.features import Measurer
from input.actions.model import TABLE, UNTAUGHT, stored_model, table_of
from input.actions.recogniser import Actions
from input.body import Body, Part
from input.errors import BadInputError
from input.pose import scaled, turned
from input.posture import Posture


def names(bodies):
    return [name for _, name in events(bodies)]


def moved(bodies, size=1.0, yaw=0.0):
    """As someone of another size would have done it, facing another way."""
    pace = math.sqrt(size)
    return [
        replace(
            body,
            t=body.t * pace,
            parts={
                name: replace(
                    part, t=part.t * pace, position=turned(scaled(part.position, size), yaw)
                )
                for name, part in body.parts.items()
            },
        )
        for body in bodies
    ]


def test_track_gestures_finds_the_jumps_the_two_squats_and_the_run(gambol, data, tmp_path):
    gambol("track", "gestures", data / "mocap" / "exercises.csv", "--out", "o.csv")
    rows = [line.split(",") for line in (tmp_path / "o.csv").read_text().split()[1:]]
    rows = [(float(t), name) for t, name in rows if not name.startswith("punch")]
    expected = ["jump"] * 3 + ["crouch", "stand"] * 2 + ["run", "stand"]
    assert [name for _, name in rows] == expected
    crouches = [t for t, name in rows if name == "crouch"]
    assert all(start < t < end for t, (start, end) in zip(crouches, SQUATS, strict=True))


@pytest.mark.parametrize(("every", "size", "yaw"), [(1, 1, 0), (4, 1, 1.3), (3, 1.1 / 1.75, 3)])
def test_a_real_walk_is_told_from_a_run_at_any_rate_size_and_heading(data, every, size, yaw):
    for stem, action in (("slow-walk", "walk"), ("run", "run")):
        assert names(moved(clip(data / "mocap" / f"{stem}.csv", every), size, yaw)) == [action]


@pytest.mark.parametrize("view", ["skeleton", "feet", "head"])
def test_a_real_run_on_the_spot_is_found_from_feet_or_head_alone(data, view):
    bodies = [body for body in clip(data / "mocap" / "exercises.csv", 4) if body.t > 16]
    assert names(seen_as(bodies, view)) == ["run"]


def test_a_childs_squats_count(data):
    child = moved(clip(data / "mocap" / "exercises.csv", 4), 1.1 / 1.75)
    assert names(child).count("crouch") == 2


def test_gestures_punches_and_kicks_are_no_actions(data):
    paths = [*data.glob("kinect-v2-gestures/*.csv"), *data.glob("kinect-v1-fighting/*take1.csv")]
    assert len(paths) == 12
    for path in paths:
        observe = Actions().observe
        assert not any(map(observe, clip(path))), path.name


def test_a_minutes_teaching_fits_it_to_someone_who_moves_gently():
    pupil = Studio(KINECT)
    tables = json.loads(json.dumps(pupil.teach(GENTLE), allow_nan=False))
    assert pupil.person.t < 60
    odd = {name: GENTLE[name] for name in ("stand", "walk", "run", "crouch", "weapon_change")}
    assert misnamed(Studio(KINECT, seed=1), odd, tables) == []
    assert misnamed(Studio(KINECT, seed=1), odd, {}) == ["run", "crouch", "weapon_change"]


def test_lessons_that_are_not_followed_teach_nothing():
    model = stored_model(Studio(KINECT).teach(dict.fromkeys(GENTLE, Posture())))
    for question in ("gait", "level", "hand"):
        taught, ours = (getattr(each, question).examples for each in (model, UNTAUGHT))
        assert {k: {*map(tuple, v)} for k, v in taught.items()} == {
            k: {*v} for k, v in ours.items()
        }


def test_a_feature_that_is_not_sensed_is_left_out():
    classifier = Classifier((1, 1), {"low": [(0, 100)], "high": [(5, 0)]})
    assert classifier.label((1, 0)) == "high"
    assert classifier.label((1, math.nan)) == "low"


JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["walk", "crouch", "weapon_change", "x"]), inner, max_size=2
        )
    ),
)


@given(st.sampled_from(["version", "least_step", "gait", "level", "hand"]), JSON)
def test_a_damaged_table_is_refused_or_harmless(key, value):
    try:
        model = stored_model({TABLE: table_of({}, 1.0) | {key: value}})
    except BadInputError as error:
        assert "gambol calibrate" in str(error)
    else:
        assert model.gait.label((0, 0, 0)) == "stand"


def test_a_hand_or_head_that_is_hidden_for_a_moment_leaves_the_hands_where_they_were():
    measurer, places = Measurer(), {"head": (0.0, 0.0, 1.6), "wrist_right": (0.2, 0.5, 1.4)}

    def hands(t, *seen):
        parts = {name: Part(t, places[name]) for name in seen}
        parts |= {f"foot_{side}": Part(t, (0.0, 0.0, 0.0)) for side in ("left", "right")}
        return measurer.observe(Body(t, parts)).hands

    assert hands(0.0, *places).keys() == {"right"}
    assert hands(0.1, "head").keys() == hands(0.2, "wrist_right").keys() == {"right"}
    assert hands(0.7, "head") == {}
