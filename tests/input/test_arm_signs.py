"""Signs, leaps and pointers, as the simulated person and real ones make them."""

import math
from dataclasses import replace
from itertools import groupby

import pytest

from app.clock import AppClock
from app.settings import Settings
from hardware.person import Person
from hardware.table import open_sources
from input.body import Part
from input.body_table import BodyTable
from input.command import ACTIONS, TICK
from input.gestures import Gestures, Recogniser
from input.pose import FORWARD, IDENTITY, ZERO, add, rotated
from input.posture import Posture
from input.source import Capability, SourceContext
from input.twist import tilted

BARE, WEBCAM = "sim-kinect:no-marker", "sim-webcam:cuff"
UP = {"left": ZERO}


class Stage:
    def __init__(self, source, **settings):
        self.clock, self.person = AppClock(), Person(**settings)
        context = SourceContext(self.clock, Settings(**settings), person=self.person)
        self.source = open_sources(source, context)
        self.source.start()
        self.do(0.6)

    def do(self, seconds, *arguments, **posture):
        bodies = []
        for _ in range(round(seconds / TICK)):
            self.person.move(Posture(*arguments, **posture))
            self.clock.ticks += 1
            bodies += self.source.poll()
        return bodies


def presses(bodies):
    """In order, as names joined by +."""
    held = ("+".join(sorted(body.buttons & (ACTIONS | {"pause"}))) for body in bodies)
    return [names for names, _ in groupby(held) if names]


def on_canvas(body, side="right"):
    x, y, z = rotated(FORWARD, body.seen(f"aim_{side}").orientation)
    return (640 * x / y, 640 * z / y)


def test_closing_the_free_hand_counts_only_once_it_is_up_and_open():
    stage, closed = Stage(BARE), frozenset({"left", "right"})
    assert stage.source.provides >= {Capability.BUTTONS, Capability.POINTER}
    assert presses(stage.do(1, fists=closed) + stage.do(1, UP, fists=closed)) == []
    assert presses(stage.do(0.6, UP) + stage.do(1, UP, fists=closed)) == ["fire+use"]


@pytest.mark.parametrize(
    ("posture", "seconds", "expected"),
    [
        ({"jump": True}, 0.1, "jump"),
        ({"crouch": 0.35}, 1, "crouch"),
        ({"wrists": {"left": (-0.52, -0.2, 0.15)}}, 1, "map+next_weapon"),
        ({"wrists": {"left": (0, -0.2, 0.75)}}, 2.2, "pause"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_skeletons_signs(posture, seconds, expected):
    stage = Stage(BARE)
    assert presses(stage.do(seconds, **posture) + stage.do(1.2)) == [expected]


def test_one_marker_knocks_flicks_and_pauses():
    stage, bodies = Stage(WEBCAM), []
    for up in (-0.15, 0.15):
        bodies += stage.do(0.2, {"right": (0, 0, up)}, haste=1.4) + stage.do(0.7)
    for pitch in (0.55, -0.55, 0):  # A quick look up and down is neither.
        bodies += stage.do(0.3, tilts={"right": tilted(0, pitch)})
    bodies += stage.do(1.6, tilts={"right": tilted(math.radians(160), 0)})
    assert presses(bodies) == ["fire+use", "jump", "pause"]


@pytest.mark.parametrize("seated", [False, True])
def test_a_raised_hand_sweeps_the_canvas_and_can_dwell(seated):
    stage = Stage(BARE, seated=seated)
    for reach, corner in (((-0.28, 0, 0.01), (-1, -1)), ((0.28, 0, 0.31), (1, 1))):
        x, y = on_canvas(stage.do(1.5, {"right": reach})[-1])
        assert x * corner[0] > 540 and y * corner[1] > 280
    stage.do(1.5, {"right": (0, 0, 0.16)})
    held = [on_canvas(body) for body in stage.do(15, {"right": (0, 0, 0.16)})]
    dwells = [held[start : start + 45] for start in range(0, len(held) - 45, 15)]
    steady = [all(math.dist(at, each[0]) < 45 for at in each) for each in dwells]
    assert sum(steady) > 0.9 * len(steady)
    assert math.hypot(*held[-1]) < 100
    last = stage.do(1, {"right": (0.04, -0.24, -0.34)})[-1]
    assert not last.seen("aim_right", "aim_left")


def test_a_webcams_pointer_starts_where_the_hand_is():
    stage = Stage(WEBCAM)
    assert math.hypot(*on_canvas(stage.do(1.2, {"right": (0, 0, 0.1)})[-1])) < 80
    assert on_canvas(stage.do(1, {"right": (0.2, 0, 0.1)})[-1])[0] > 500
    assert not stage.do(1, {"right": (0, 0, -0.2)})[-1].seen("aim_right")


def staged(path, marked=False):
    table = BodyTable(path)
    stage = Gestures(table.provides, Settings())
    for body in table:
        wrist = body.seen("wrist_right")
        marker = {"marker": Part(wrist.t, wrist.position, IDENTITY)} if marked and wrist else {}
        yield stage(replace(body, parts={**body.parts, **marker}))


def test_a_real_held_hand_is_steady_enough_to_dwell(data):
    table = BodyTable(data / "kinect-v2-gestures" / "comehere.csv")
    stage, held = Gestures(table.provides, Settings()), []
    for body in table:  # The hand is held out behind, so it is moved to the middle of the box.
        wrist = body.parts["wrist_right"]
        moved = replace(wrist, position=add(wrist.position, (-0.28, 0.6, 0.1)))
        body = stage(replace(body, parts={**body.parts, "wrist_right": moved}))
        held += [on_canvas(body)] if 1.6 < body.t < 4.2 else []
    assert max(math.dist(at, held[0]) for at in held) < 45


def test_real_people_make_no_sign_by_accident(data):
    folder = data / "kinect-v2-gestures"
    for path in folder.glob("*.csv"):
        assert presses(staged(path)) == [], path.name
    for name in ("drawlines", "wavehand", "bad-tracking", "comehere"):
        assert presses(staged(folder / f"{name}.csv", marked=True)) == [], name


def leaps(path):
    recogniser = Recogniser()
    made = ((body.t, recogniser.observe(body) & {"jump", "crouch"}) for body in BodyTable(path))
    return [(next(run)[0], *names) for names, run in groupby(made, lambda pair: pair[1]) if names]


def test_real_jumps_and_squats_are_found_but_not_runs_or_kicks(data):
    found = leaps(data / "mocap" / "exercises.csv")
    assert [name for _, name in found] == ["jump"] * 3 + ["crouch"] * 2
    assert found[2][0] < 2 and 12 < found[3][0] < 13 and 14.5 < found[4][0] < 15.5
    takes = (data / "kinect-v1-fighting").glob("person6-*.csv")
    for path in (data / "mocap" / "run.csv", data / "mocap" / "slow-walk.csv", *takes):
        assert leaps(path) == [], path.name
