import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets.wording import Messages
from hardware.person import Person
from input.body import Body, Part
from input.errors import BadInputError
from input.hand_calibration import HandCalibration
from input.posture import Posture
from input.rest_pose import RestPose, Span, stored_rest

TABLE = RestPose("left", "room", (0.1, 0.2, 1.0), Span(0.2, 0.2, 0.3, 0.25), (0.1, 0.0)).table()
junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


def test_the_routine_measures_each_reach_and_says_what_to_do():
    person, routine, said = Person(), HandCalibration("right"), []
    moves = [
        (0.04, -0.24, -0.34),
        (0, 0, 0),
        (0, 0.2, 0),
        (0, -0.16, 0),
        (-0.3, 0, 0),
        (0.25, 0, 0),
    ]
    routine.observe(Body(0.0))
    said.append(routine.message)
    person.move(Posture({"right": moves[0]}), dt=2.0)
    for move in moves:
        for _ in range(60):
            person.move(Posture({"right": move}), dt=1 / 30)
            parts = {name: Part(person.t, pose.position) for name, pose in person.joints.items()}
            routine.observe(Body(person.t, parts))
            assert 0 <= routine.progress <= 1
        said.append(routine.message)
    steps = ("raise", "forward", "back", "left", "right", "done")
    assert said == ["prompt.show_right", *(f"hand_calibration.{step}" for step in steps)]
    assert all(Messages().get(key, "") for key in said)
    rest = stored_rest(json.loads(json.dumps(routine.result)))
    assert rest.reach == pytest.approx((0.18, 0.144, 0.27, 0.225), abs=0.015)
    assert rest.wrist == pytest.approx((0.2, 0.28, 0.25), abs=0.02)


def test_a_table_is_mirrored_for_the_other_hand():
    rest = stored_rest(TABLE).for_side("right")
    assert (rest.wrist[0], rest.reach.left, rest.tilt[0]) == (-0.1, 0.25, -0.1)


@given(st.sampled_from(sorted(TABLE)), junk)
def test_a_damaged_table_is_refused_with_a_remedy(key, value):
    try:
        rest = stored_rest(TABLE | {key: value})
    except BadInputError as error:
        assert key in str(error) and "calibrate" in str(error)
    else:
        assert rest.table()[key] == pytest.approx(value, abs=1e-3)
