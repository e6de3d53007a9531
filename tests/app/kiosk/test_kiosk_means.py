"""Whole visits with no keyboard, by each way that an input can work the pages."""

import socket
import time

import pytest
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg

from app.kiosk.guest import Guest
from app.kiosk.means import Means, means_for
from app.kiosk.news import Ending, GameEnded, VisitEnded
from app.kiosk.state import Phase
from app.kiosk.stir import Nudges
from hardware.gamepad.driver import Gamepad
from hardware.osc.driver import Osc
from hardware.person import Person
from input.body import Body, Part
from input.gestures import Gestures
from input.posture import Posture
from input.source import Capability
from locomotion.table import TECHNIQUES
from tests.app.kiosk.stall import stall
from tests.hardware.osc.test_osc import HOST, free_port

VISIT = [
    "attract",
    "safety",
    "lesson",
    "games",
    "briefing",
    "play",
    "result",
    "initials",
    "goodbye",
]


def check_the_whole_visit(at, means, initials):
    assert at.kiosk.booth.means is means and at.keys == []
    phases = [each for each in at.phases if each != "calibration"]  # which sticks do not need
    assert phases[: len(VISIT)] == VISIT and at.phase is Phase.ATTRACT
    (game,), (visit,), (entry,) = at.told(GameEnded), at.told(VisitEnded), at.best()
    assert (game.outcome, visit.ending) == ("timeout", Ending.TIME_UP)
    assert (entry.initials, entry.score) == (initials, game.score) and game.score > 0


@pytest.mark.parametrize(
    ("source", "seconds", "means"),
    [("sim-kinect:no-marker", 36, Means.POINT), ("gamepad", 10, Means.PAD)],
)
def test_a_whole_visit_by_a_simulated_input(source, seconds, means):
    with stall(autoplay=True, input=source, visit_seconds=seconds) as at:
        at.visit(0, None, "AK")
        check_the_whole_visit(at, means, "AK")


def test_a_whole_visit_by_a_stick_with_no_buttons(monkeypatch):
    monkeypatch.setattr(Gamepad, "provides", frozenset({Capability.STICKS}))
    with stall(autoplay=True, input="gamepad", visit_seconds=16) as at:
        at.visit(0, None, "B")
        check_the_whole_visit(at, Means.PUSH, "B")


@pytest.mark.parametrize(
    ("joints", "seconds", "means"),
    [
        ("head spine_base foot_left foot_right", 22, Means.STEP),
        ("head spine_base foot_left foot_right wrist_left wrist_right", 32, Means.POINT),
    ],
)
def test_a_whole_visit_by_trackers_that_send_osc(monkeypatch, joints, seconds, means):
    """Through a real socket, but on the simulated clock."""
    monkeypatch.setattr(Osc, "live", False)
    port, person, sent = free_port(), Person(), 0
    roles = "/".join(f"{each}:{each}" for each in joints.split())
    keys = {"input": f"osc:{port}+roles={roles}+gaze=false", "locomotion": "walk-in-place"}
    with stall(visit_seconds=seconds, **keys) as at, socket.socket(type=socket.SOCK_DGRAM) as out:
        guest = Guest(at.loop, person)
        script = at.loop.acting

        def act():
            nonlocal sent
            act = script()
            person.move(Posture(march=2.0) if at.phase is Phase.PLAY else act.posture)
            if at.shell.clock.ticks % 3 == 0:
                bundle, sent = OscBundleBuilder(IMMEDIATELY), sent + 1
                for name in joints.split():
                    x, y, z = person.joints[name].position
                    bundle.add_content(build_msg(f"/tracking/trackers/{name}/position", [x, z, y]))
                out.sendto(bundle.build().dgram, (HOST, port))
                give_up, source = time.monotonic() + 20, at.kiosk.booth.source
                while not source.signal().values["datagrams"].startswith(f"{sent},"):
                    assert time.monotonic() < give_up
                    time.sleep(0.0002)
            return act

        at.loop.acting = act
        at.visit(0, None, "B", guest=guest)
        check_the_whole_visit(at, means, "B")


def test_whatever_can_play_a_game_can_work_the_pages(context):
    sensing = {
        Means.POINT: {Capability.POINTER},
        Means.PAD: {Capability.BUTTONS},
        Means.STEP: {Capability.FEET},
        Means.LIFT: {Capability.LEFT_WRIST, Capability.RIGHT_WRIST, Capability.FINGERS},
        Means.NOD: {Capability.HEAD},
        Means.PUSH: {Capability.STICKS},
    }
    for need in (need for each in TECHNIQUES.values() for need in each.needs):
        provides = need | Gestures(need, context.settings).provides
        assert provides & sensing[means_for(provides, keyboard=False)], need


@pytest.mark.parametrize(
    ("means", "movement"),
    [
        (Means.NOD, Posture(gaze=(0.0, -0.4))),
        (Means.LIFT, Posture({"right": (0.0, 0.0, 0.3)})),
        (Means.STEP, Posture(march=2.0)),
    ],
)
def test_one_marked_movement_is_one_press_and_standing_about_is_none(means, movement):
    person, nudges = Person(), Nudges(means)

    def presses(posture, seconds):
        count = 0
        for _ in range(round(seconds * 90)):
            person.move(posture)
            parts = {k: Part(person.t, v.position, v.orientation) for k, v in person.joints.items()}
            count += nudges.observe(Body(person.t, parts))
        return count

    assert presses(Posture(), 2) + presses(Posture(gaze=(0.6, 0.0), lean=(0.1, 0.0)), 2) == 0
    assert presses(movement, 0.5) + presses(Posture(), 2) == 1
