"""`sim-kinect`, from the performer to Bodies."""

import math
import time
from dataclasses import replace

import numpy as np
import pytest

from app.clock import AppClock
from app.settings import Settings
from benchmarks import kinect_noise
from hardware.person import Person
from hardware.table import open_sources
from input.errors import BadInputError
from input.pose import facing, yaw_pitch
from input.posture import Posture
from input.skeleton import BODY_JOINTS
from input.source import Capability, Health, SourceContext

READY = Posture()


class Watch:
    def __init__(self, argument="", left_handed=False, **more):
        self.person = Person(left_handed=left_handed)
        settings = Settings(left_handed=left_handed)
        self.context = SourceContext(AppClock(), settings, person=self.person, **more)
        self.source = open_sources(f"sim-kinect:{argument}", self.context)
        self.source.start()

    def __call__(self, seconds, posture=READY):
        bodies = []
        for _ in range(round(seconds * 90)):
            self.person.move(posture)
            self.context.clock.ticks += 1
            bodies += self.source.poll()
        return bodies

    def error(self, body, joint):
        return math.dist(body.parts[joint].position, self.person.joints[joint].position)


@pytest.mark.parametrize("distance", [1.5, 3.5])
def test_the_skeleton_lands_on_the_person(distance):
    watch = Watch(f"no-marker+distance={distance}")
    bodies = watch(4)
    assert 110 < len(bodies) < 120
    assert bodies[-1].parts.keys() >= set(BODY_JOINTS)
    assert watch.error(bodies[-1], "head") < 0.04
    assert watch.error(bodies[-1], "wrist_right") < 0.06
    assert bodies[-1].parts["foot_left"].state == (1 if distance < 2 else 2)  # out of view
    assert watch.source.status().health is Health.READY


def test_the_seed_decides_everything():
    assert Watch("seed=3")(0.5) == Watch("seed=3")(0.5) != Watch("seed=4")(0.5)


def test_fists_are_pressed_only_when_closed():
    watch = Watch("no-marker")
    assert not any(body.buttons for body in watch(20))
    held = [body.buttons for body in watch(5, Posture(fists=frozenset({"left"})))]
    assert set(held[12:]) == {frozenset({"fist_left"})}


@pytest.mark.parametrize("seed", range(3))
def test_bystanders_hide_the_player_but_never_take_over(seed):
    watch = Watch(f"no-marker+bystanders=5+seed={seed}")
    watch(2)
    bodies = watch(25)
    seen = [body for body in bodies if "spine_base" in body.parts]
    assert 0.6 < len(seen) / len(bodies) < 0.97
    assert max(watch.error(body, "spine_base") for body in seen) < 0.25
    assert len({body.recentred for body in seen}) == 1


@pytest.mark.parametrize(("argument", "side"), [("", "right"), ("flat+size=0.08", "left")])
@pytest.mark.parametrize("pitch", [-0.4, 0.4])
def test_the_marker_tells_up_from_down(argument, side, pitch):
    watch, posture = Watch(argument, side == "left"), Posture(tilts={side: facing(0, pitch)})
    watch(1, posture)
    bodies = watch(1, posture)
    markers = [body.parts["marker"] for body in bodies]
    assert [body.t for body in bodies] == sorted(body.t for body in bodies)
    assert np.allclose([yaw_pitch(each.orientation) for each in markers], (0, pitch), atol=0.15)
    wrist = watch.person.joints[f"wrist_{side}"].position
    assert math.dist(markers[-1].position, wrist) == pytest.approx(0.1, abs=0.03)


def test_it_runs_on_the_real_clock_too():
    watch = Watch()
    watch.context.clock.go_live()
    watch.source.start()
    bodies, deadline = [], time.monotonic() + 30
    while sum("marker" in body.parts for body in bodies) < 5 and time.monotonic() < deadline:
        time.sleep(0.01)
        bodies += watch.source.poll()
    watch.source.stop()
    assert sum("marker" in body.parts for body in bodies) >= 5
    assert [body.t for body in bodies] == sorted(body.t for body in bodies)


def test_the_signal_shows_the_marker_where_the_picture_has_it():
    watch = Watch()
    watch(0.5)
    signal = watch.source.signal()
    assert signal.picture.shape == (360, 640)
    assert signal.values["sensor"] == "1.15 m high, tilted -4°"
    faces = [outline for outline in signal.outlines if len(outline) == 4]
    assert len(signal.outlines) - len(faces) == 24
    (left, top), (right, bottom) = (np.array(faces[0]) * (640, 360))[[0, 2]].astype(int)
    left, right = sorted((left, right))
    assert left > 320
    assert np.ptp(signal.picture[top:bottom, left:right]) > 60


def test_the_marker_is_provided_only_when_it_is_on(context):
    assert {Capability.MARKER, Capability.PERFORMER} < open_sources("sim-kinect", context).provides
    assert Capability.MARKER not in open_sources("sim-kinect:no-marker", context).provides
    real = open_sources("kinect:no-marker", context)
    assert real.live
    assert not real.provides & {Capability.MARKER, Capability.PERFORMER, Capability.GAZE}


def test_the_calibrated_spot_is_subtracted():
    body = Watch("no-marker", calibration={"sim-kinect": {"x": 0.2, "y": -0.1}})(0.5)[-1]
    assert body.parts["spine_base"].position[:2] == pytest.approx((-0.2, 0.1), abs=0.04)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("sim-kinect:size=big", "size should be a valid number"),
        ("sim-kinect:distance=nan", "distance should be a finite"),
        ("sim-kinect:bystanders=6", "less than or equal to 5"),
        ("sim-kinect:seed", "seed should be"),
        ("kinect:bystanders=1", "no option 'bystanders'"),
        ("kinect:=", "no option ''"),
    ],
)
def test_a_bad_argument_is_named(context, text, words):
    with pytest.raises(BadInputError, match=words):
        open_sources(text, context)


def test_a_bad_setting_is_named(context):
    settings = Settings(inputs={"kinect": {"distance": 20}})
    with pytest.raises(BadInputError, match=r"\[inputs.kinect\] in the settings: distance"):
        open_sources("kinect", replace(context, settings=settings))


def test_the_rig_errs_as_the_real_clips_do(data):
    real = kinect_noise.real_clips(data)
    truths = [kinect_noise.movement(clip) for clip in real] * 3
    rig = [kinect_noise.watched(truth, seed)[0] for seed, truth in enumerate(truths)]
    assert kinect_noise.dropped(rig) == pytest.approx(kinect_noise.dropped(real), rel=0.4)
    for kind in ("wrist", "hand"):
        ratios = np.divide(kinect_noise.errors(rig, kind), kinect_noise.errors(real, kind))
        assert ((ratios > 0.6) & (ratios < 2)).all(), ratios
