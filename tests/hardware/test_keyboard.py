from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardware.keyboard.driver import Keyboard
from hardware.keyboard.keys import KEY_NAMES
from hardware.keyboard.script import KeyScript
from input.desk import KeyEvent, MouseMotion
from input.errors import BadInputError
from input.pose import yaw_pitch


def test_a_tap_between_polls_is_seen(context):
    keyboard = Keyboard("", context)
    for event in (KeyEvent("space", True), KeyEvent("space", True), KeyEvent("space", False)):
        context.desk.post(event)
    assert [body.buttons for body in keyboard.poll()] == [{"jump"}, set(), set()]


def test_rebinding_takes_effect_at_once(context):
    keyboard = Keyboard("", context)
    context.settings.bind("forward", "s")
    context.desk.post(KeyEvent("s", True))
    assert keyboard.poll()[-1].stick("move") == (0, 1)


@pytest.mark.parametrize(
    ("speed", "invert", "expected"), [(1, False, (-0.22, 0.11)), (2, True, (-0.44, -0.22))]
)
def test_the_mouse_turns_the_head(context, speed, invert, expected):
    context.settings.mouse_speed, context.settings.invert_y = speed, invert
    context.desk.post(MouseMotion(100, 50))
    assert yaw_pitch(Keyboard("", context).poll()[-1].parts["head"].orientation) == pytest.approx(
        expected
    )


def test_a_script_is_sorted_and_forgiving_of_spelling(tmp_path):
    path = tmp_path / "keys.csv"
    path.write_text("My test\nT;Key;Down\n1,5;Esc;TRUE\n0;Up;1\n1;arrow-up;false\n")
    script = KeyScript(path)
    assert script.due(0) == [KeyEvent("arrow_up", True)]
    assert script.due(2) == [KeyEvent("arrow_up", False), KeyEvent("escape", True)]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [("0,warp,1", "no key"), ("0,w,2", "Use 1"), ("-1,w,1", "t is -1"), (",w,1", "t is empty")],
)
def test_a_bad_script_names_its_line(tmp_path, row, complaint):
    (tmp_path / "keys.csv").write_text(f"t,key,down\n{row}")
    with pytest.raises(BadInputError, match=f"line 2.*{complaint}"):
        KeyScript(tmp_path / "keys.csv")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('01w,.\n" -e', max_size=30))
def test_any_script_is_read_or_refused(tmp_path, text):
    (tmp_path / "keys.csv").write_text(f"t,key,down\n0,w,1\n{text}")
    with suppress(BadInputError):
        events = KeyScript(tmp_path / "keys.csv").due(1e9)
        assert events and {event.key for event in events} <= KEY_NAMES
