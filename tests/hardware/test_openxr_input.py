"""Controllers, hands and the room, from the scripted runtime through the real loader to a Body."""

import math
from contextlib import closing, contextmanager

import pytest

from app.clock import AppClock
from app.display.table import DISPLAYS
from app.settings import Settings
from hardware.openxr.driver import open_headset
from input.body import LOOK_STICK, MOVE_STICK, Tracking
from input.pose import FORWARD, Pose, facing, rotated
from input.source import Haptic, Health, SourceContext

PRESSES = [  # the controller, the hand, what it does, and the buttons that result
    ("touch", "right", {"trigger": 1, "a": 1}, {"fire", "select_right", "jump"}),
    ("touch", "right", {"b": 1, "squeeze": 1}, {"crouch", "back", "use"}),
    (
        "touch",
        "left",
        {"x": 1, "menu": 1, "trigger": 1},
        {"next_weapon", "pause", "use", "select_left"},
    ),
    ("touch", "left", {"y": 1, "thumbstick_click": 1}, {"map", "sprint"}),
    ("index", "right", {"a": 1, "trackpad_force": 1}, {"jump", "pause"}),
    ("index", "left", {"b": 1, "squeeze": 1}, {"map", "use"}),
    ("vive", "right", {"trackpad_click": 1, "squeeze": 1}, {"jump", "crouch"}),
    ("vive", "left", {"menu": 1, "trigger": 1}, {"pause", "use", "select_left"}),
    ("simple", "right", {"select": 1, "menu": 1}, {"select_right", "teleport", "pause"}),
]


class Worn:
    def __init__(self, vr, display, source):
        self._vr, self.display, self.source = vr, display, source

    def body(self):
        for _ in range(4):
            self._vr.headset.driven_seconds += 1 / self._vr.headset.rate
            self.display.begin_frame()
            self.display.draw(wait=False)
        (body,) = self.source.poll()
        return body


@contextmanager
def worn(vr):
    context = SourceContext(AppClock(), Settings())
    source = open_headset("", context)
    source.start()
    assert source.status().health is Health.WAITING
    with closing(DISPLAYS["xr"]((64, 36), context)) as display:
        rig = Worn(vr, display, source)
        rig.body()
        yield rig


def pressing(vr):
    with worn(vr) as rig:
        for profile, side, inputs, buttons in PRESSES:
            vr.headset.profile = profile
            vr.left.inputs, vr.right.inputs = {}, {}
            vr.headset.hand(side).set(**inputs)
            assert rig.body().buttons == buttons, (profile, inputs)
        vr.headset.profile = "touch"
        vr.left.set(thumbstick=(0.0, 1.0))
        vr.right.set(thumbstick=(-1.0, 0.0))
        assert rig.body().sticks == {MOVE_STICK: (0.0, 1.0), LOOK_STICK: (-1.0, 0.0)}
        rig.source.send(Haptic(0.5, 0.1, "left"))
        rig.source.send(Haptic(2.0, 0.2))
        assert vr.headset.haptics == [("left", 0.5, 0.1), ("left", 1.0, 0.2), ("right", 1.0, 0.2)]


def test_each_controller_gives_its_buttons_and_sticks_and_vibrates(headset):
    headset(pressing)


def changing_hands(vr):
    with worn(vr) as rig:
        vr.right.pose = Pose((0.3, 0.4, 1.1), facing(0.5, -0.2))
        vr.left.shape = "index_pinch"
        body = rig.body()
        aim = body.parts["aim_right"]
        assert aim.position == pytest.approx(vr.right.pose.position, abs=1e-5)
        pointing = rotated(FORWARD, vr.right.pose.orientation)
        assert rotated(FORWARD, aim.orientation) == pytest.approx(pointing, abs=1e-5)
        assert body.parts["left_palm"].position == pytest.approx(vr.left.pose.position, abs=1e-5)
        tips = (body.parts[f"left_{finger}_tip"].position for finger in ("thumb", "index"))
        assert math.dist(*tips) < 0.02
        assert not {"right_palm", "aim_left", "wrist_left"} & body.parts.keys()
        assert "select_left" not in body.buttons
        vr.left.shape = None
        parts = rig.body().parts
        assert parts.keys() == {"head", "aim_left", "wrist_left", "aim_right", "wrist_right"}
        assert {part.state for part in parts.values()} == {Tracking.TRACKED}


@pytest.mark.parametrize("data_source", [False, True])
def test_a_hand_takes_over_from_its_controller_whatever_the_runtime_makes_up(headset, data_source):
    headset(changing_hands, controller_joints=True, bare_profile="simple", data_source=data_source)
