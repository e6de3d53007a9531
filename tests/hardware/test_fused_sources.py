"""Inputs that fuse by themselves, from `--input` to Bodies."""

import json
import math
from dataclasses import replace

import pytest

from app.calibration.store import Calibrations
from benchmarks import fusion
from hardware.fused import Fused
from hardware.person import Person
from hardware.table import open_sources, sources
from input.body import Body
from input.errors import BadInputError
from input.fusion.placement import Placement, as_table
from input.pose import turned
from input.posture import Posture
from input.skeleton import BODY_JOINTS
from input.source import BeltSpeed, Capability, Health, Status, capabilities_of
from tests.app.serve.serving import Device, Running, live_context, until
from tests.input.fusion.sightings import circling, seen_from, worst

WHOLE = capabilities_of(BODY_JOINTS)
BACK = Placement(0.3, -0.2, 0.0, math.pi)


@pytest.fixture
def device(monkeypatch):
    def device(name, *provides):
        made = Device(*provides)
        monkeypatch.setitem(sources(), name, lambda argument, context: made)
        return made

    return device


def test_a_walker_is_followed_all_round_the_rim_of_the_platform(context):
    person = Person(seed=2)
    source = open_sources("sim-imu,sim-kinect", replace(context, person=person))
    assert source.kinds == ["sim-imu", "sim-kinect"]
    assert source.provides.isdisjoint({Capability.MARKER, Capability.INERTIAL})
    source.start()
    radius, speed, bodies = 1.85, 1.25, []
    for tick in range(12 * 90):
        t, (x, y, _) = tick / 90, person.joints["spine_base"].position
        out = math.hypot(x, y)
        walk = turned((min(1.0, 2 * (radius - out)), speed * out / radius, 0), math.atan2(y, x))
        person.move(Posture(walk=walk, spin=speed / radius) if t > 1 else Posture())
        context.clock.ticks += 1
        bodies += source.poll()
        if t > 1:
            assert source.status() == Status()
            for name, within in (("foot_left", 0.3), ("spine_base", 0.25), ("wrist_right", 0.45)):
                part = bodies[-1].parts[name]
                assert math.dist(part.position, person.joints[name].position) < within, (t, name)
    assert out > radius - 0.1 and 1400 < len(bodies) < 1500 and bodies[-1].recentred == 0


def test_the_ring_errs_about_as_the_papers_did_and_fusion_is_better_and_sooner():
    depth, both = (fusion.walked(text, 1, seconds=6) for text in (fusion.DEPTH, fusion.FUSED))
    assert 0.1 < depth.error() < 0.18 and both.error() < 0.75 * depth.error()
    for slow, quick in zip(fusion.delays([depth]), fusion.delays([both]), strict=True):
        assert 0 < quick < slow - 0.05


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("sim-kinect", 0),
        ("sim-kinect,keyboard", 0),
        ("sim-kinect:3", 3),
        ("sim-kinect,sim-imu", 6),
        ("sim-imu,sim-kinect:sensors=1", 1),
        ("imu,kinect", 1),
        ("imu,openxr", 0),
    ],
)
def test_what_is_fused(context, text, count):
    first = open_sources(text, context).first
    assert (len(first.skeletons) if isinstance(first, Fused) else 0) == count


@pytest.mark.parametrize(
    ("text", "words"),
    [("sim-kinect:7", "less than or equal to 6"), ("sim-kinect:6,kinect", "At most 6 skeletons")],
)
def test_a_seventh_skeleton_is_refused(context, text, words):
    with pytest.raises(BadInputError, match=words):
        open_sources(text, context)


def test_a_member_that_fails_is_retried_while_the_others_play_on(context, device):
    worn, eye = device("worn", Capability.INERTIAL, Capability.FEET), device("eye", *WHOLE)
    source = open_sources("worn,eye", context)
    source.start()
    source.send(BeltSpeed((0.0, -1.0)))
    assert worn.outputs == [BeltSpeed((0.0, -1.0))]

    def broken():
        raise OSError("gone")

    worn.poll = broken
    for truth in circling()[:70]:
        context.clock.ticks = round(truth.t * 90)
        eye.waiting.append(truth)
        assert worst(source.poll()[-1], truth) < 1e-6
    assert source.status() == Status(Health.READY, "The input worn failed: gone")
    assert (worn.starts, eye.starts) == (3, 1)
    assert source.signal().values["failed"] == "worn"
    eye.state = Status(Health.FAILED, "Plug it in.")
    assert source.status().health is Health.FAILED


def test_the_spot_of_a_local_sensor_does_not_undo_its_registration(context, device):
    eye, _ = device("eye", *WHOLE), device("other", *WHOLE)
    tables = as_table({"eye": BACK, "other": Placement()}) | {"eye": {"x": 0.5, "y": 0.25}}
    source = open_sources("other,eye", replace(context, calibration=tables))
    truth = circling()[0]
    eye.waiting.append(seen_from(Placement(0.3 - 0.5, -0.2 - 0.25, 0.0, math.pi), truth))
    assert worst(source.poll()[-1], truth, ["head"]) < 1e-3


def test_a_remote_skeleton_is_merged_with_a_local_one(device):
    here, there = device("here", *WHOLE), device("there", *WHOLE)
    server, truth = Running("there"), circling()[0]
    name = f"remote:{server.address}"
    context = live_context(calibration=as_table({"here": Placement(), name: BACK}))
    source = open_sources(f"here,{name}", context)

    def stamped(body, t):
        return Body(t, {name: replace(part, t=t) for name, part in body.parts.items()})

    def both():
        here.waiting.append(stamped(truth, context.clock.now()))
        there.waiting.append(stamped(seen_from(BACK, truth), server.clock.now()))
        bodies = source.poll()
        return source.first.network.merge.used == 2 and bodies

    try:
        source.start()
        assert worst(until(both)[-1], truth) < 1e-3
    finally:
        source.stop()
        server.close()


def test_a_ring_is_calibrated_by_walking_about(gambol, home, context):
    assert "saved" in gambol("calibrate", "sim-kinect:3", "--display", "none").stdout
    path = home / "calibrations" / "sim-kinect.json"
    rows = json.loads(path.read_text())["tables"]["sensors"]
    tables = Calibrations(path.parent, pytest.fail).of(["sim-kinect"])
    ring = open_sources("sim-kinect:3", replace(context, calibration=tables)).first
    assert [list(at) for at in ring.placements.values()] == [
        list(r.values()) for r in rows.values()
    ]
    truths = [each._sensor._vantage.placement.yaw for each in ring.skeletons.values()]
    for truth, row in zip(truths, rows.values(), strict=True):
        assert row["yaw"] == pytest.approx(truth - truths[0], abs=0.02)
        assert math.hypot(row["x"], row["y"]) < 0.2
    refusal = gambol("calibrate", "sim-imu,sim-kinect", "--display", "none", status=2).stderr
    assert "one input at a time" in refusal
