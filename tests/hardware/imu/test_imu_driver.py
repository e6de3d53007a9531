"""The real driver, on pseudo-terminals."""

import math
from bisect import bisect
from dataclasses import replace
from itertools import pairwise

import pytest

from hardware.acoustic.room import Acoustics, Room, corner_rig
from hardware.acoustic.stream import head_gyro
from hardware.imu.driver import open_imu
from hardware.imu.survey import PoseSurvey
from hardware.performer import Performer
from input.acoustic.signal import RATE
from input.acoustic.tracker import Tracker
from input.errors import BadInputError
from input.imu.reading import LOWER_BODY
from input.imu.recording import read_samples
from input.pose import Pose, facing, level_distance
from input.source import Capability, Health
from tests.hardware.imu.stand_ins import STILL, Babbler, Mti, Mtx, WitMotion

XSENS = {"Xsens 03700123": "foot_left"}
BUS = {f"Xsens 0032000{n}": place for n, place in enumerate(LOWER_BODY, 1)}


@pytest.mark.parametrize(
    ("device", "places", "rate"),
    [
        (Mti(), XSENS, 100),
        (Mti(compass=False, baud=921_600), XSENS, 100),
        (Mtx(), XSENS, 120),
        (Mtx(sensors=7, baud=460_800, streaming=False), BUS, 120),
        (WitMotion(), None, 100),
    ],
)
def test_each_make_is_found_at_its_baud_and_set_up_from_new(bench, device, places, rate):
    port = bench.plug(device)
    source = bench.open(port, places or {f"WitMotion at {port}": "foot_left"})
    assert source.status().health is Health.WAITING
    bench.run(source, 6, until=Health.READY)
    bodies = bench.run(source, 1)
    assert len(bodies) == pytest.approx(rate, abs=2)
    assert [body.t for body in bodies] == sorted(body.t for body in bodies)
    assert bodies[-1].parts["ankle_left"].position == pytest.approx((-0.09, 0, 0.07), abs=0.005)
    assert bodies[-1].parts["spine_base"].position[2] == pytest.approx(0.95, abs=0.01)
    assert source.signal().values["foot left"] == "0°/s, 9.8 m/s², planted"


def test_a_real_walk_comes_through_a_damaged_line(bench, data):
    samples = read_samples(data / "foot-imu" / "gaitmap-left.csv")
    times, device = [each.t for each in samples], Mti(rate=204.8)
    device.motion = lambda t: samples[bisect(times, max(0.0, t - 2))].reading[:2]
    whole = device.packet
    device.packet = lambda *reading: whole(*reading)[: 20 if device.count % 97 == 0 else None]
    source = bench.open(bench.plug(device), XSENS)
    ankles = [body.parts["ankle_left"].position for body in bench.run(source, 18.4) if body.parts]
    # Optical capture makes the first thirteen strides 18.1 m, after one to set out.
    assert level_distance(ankles[0], ankles[-1]) == pytest.approx(19.5, abs=0.7)
    assert "38 lost" in source.signal().values["frames"]


def test_it_recovers_from_unplugging_where_it_left_off(bench):
    xsens, wit = Mti(), WitMotion()
    first, second = bench.plug(xsens), bench.plug(wit)
    source = bench.open(f"{first},{second}", XSENS | {f"WitMotion at {second}": "foot_right"})
    before = bench.run(source, 4)[-1].parts["spine_base"].position
    bench.lines[second].unplug()
    bench.run(source, 0.1, until=Health.FAILED)
    assert f"{second} was unplugged" in source.status().message
    assert not bench.run(source, 2)[-1].parts and "There is no port" in source.status().message
    bench.devices[second] = WitMotion()  # It lost its power, and with it its settings.
    bench.lines[second].plug()
    bench.run(source, 8, until=Health.READY)
    after = bench.run(source, 0.1)[-1].parts["spine_base"].position
    assert math.dist(before, after) < 0.01 and xsens.stored == 1


def test_a_sensor_that_falls_silent_is_named(bench):
    device = Mti()
    source = bench.open(bench.plug(device), XSENS)
    bench.run(source, 3, until=Health.READY)
    device.streaming = False
    assert not bench.run(source, 1.2, until=Health.FAILED)[-1].parts
    assert "The foot left sensor, Xsens 03700123, is not heard" in source.status().message
    bench.run(source, 4, until=Health.READY)


def test_ports_that_were_not_named_are_only_listened_to_and_then_let_go(bench):
    others = [Babbler(), Babbler(streaming=False)]
    *_, ours = map(bench.plug, [*others, Mti()])
    source = bench.open("", XSENS)
    bench.run(source, 3, until=Health.READY)
    assert [each.heard for each in others] == [b"", b""] and [*source.link.streams] == [ours]
    assert not source.link.seeking


def test_stopping_midway_leaves_an_xsens_measuring(bench):
    device = Mti()
    bench.plug(device)
    source = bench.open("", XSENS)
    while device.streaming:
        bench.run(source, 0.01)
    source.stop()
    assert device.streaming


def test_a_sensor_that_cannot_be_spoken_to_is_still_read(bench):
    port = bench.plug(Mti(items=(0x4020, 0x8020), obey=lambda data: None))
    source = bench.open(port, {f"Xsens 1 at {port}": "waist"})
    bench.run(source, 4, until=Health.READY)
    assert source.provides == {Capability.ROOT, Capability.INERTIAL}


@pytest.mark.parametrize(
    ("device", "words"),
    [
        (Babbler(), "sends bytes, but no Xsens or WitMotion frames"),
        (Babbler(streaming=False), "is silent"),
        (Mti(obey=lambda data: None), "does not answer"),
        (Mtx(sensors=7), "needs 460800 baud for 7 sensors"),
        (WitMotion(fixed=[4]), "stays at 9600 baud"),
        (WitMotion(fixed=[3]), "readings a second. Set it to 100"),
    ],
)
def test_what_is_wrong_is_said(bench, device, words):
    port = bench.plug(device)
    source = bench.open(port, {f"WitMotion at {port}": "waist"})
    for _ in range(50):
        bench.clock.ticks += 9
        source.poll()
    assert source.status().health is Health.FAILED and words in source.status().message


def test_a_sensor_on_the_head_is_the_acoustic_trackers_gyroscope(bench):
    device = Mti(motion=lambda t: ((0.1, 0.0, 0.5), STILL[1]))
    source = bench.open(bench.plug(device), {"Xsens 03700123": "head"})
    bench.run(source, 2)
    mean, _ = head_gyro(bench.context).over(1.8, 1.9)
    assert mean == pytest.approx((0.1, 0.0, 0.5)) and not source.provides
    assert source.status().health is Health.READY


@pytest.mark.parametrize(("sensed", "believed"), [(0.5, True), (-0.5, False)])
def test_the_acoustic_tracker_follows_that_gyroscope_unless_it_is_upside_down(
    bench, sensed, believed
):
    device = Mti(motion=lambda t: ((0.0, 0.0, sensed), STILL[1]))
    bench.run(bench.open(bench.plug(device), {"Xsens 03700123": "head"}), 2)
    layout, size = corner_rig(4.0)
    room, tracker = Room(layout, Acoustics(size)), Tracker(layout, head_gyro(bench.context), True)
    heads = [Pose((0.2, 0.1, 1.6), facing(0.5 * step / 100)) for step in range(181)]
    for before, after in pairwise(heads):
        tracker.feed(room.hear(RATE // 100, before, after))
    assert (tracker.lock.gyro_used, tracker.gyro_doubted) == (believed, not believed)


def test_with_no_calibration_it_fails_at_once(bench):
    assert "No USB serial adapter" in bench.open("").status().message
    bench.plug(device := Mti())
    source = bench.open("")
    assert source.status().health is Health.FAILED
    bench.run(source, 2)
    assert "Run: gambol calibrate imu" in source.status().message and not device.heard


def test_calibrating_waits_for_the_slowest_sensor(bench):
    bench.plug(Mti()), bench.plug(WitMotion())
    source = bench.open("", start=False)
    PoseSurvey(source), source.start()
    bench.run(source, 4, until=Health.READY)
    assert len(source.heard) == 2


def test_calibrating_finds_a_sensor_that_is_worn_upside_down(bench):
    device = WitMotion()
    port = bench.plug(device)
    source = bench.open("", start=False)
    survey = PoseSurvey(source)
    source.start()

    def motion(t):
        pitch = 0.5 * (survey.message == "calibrate.imu_right")
        return STILL[0], (0.0, 9.81 * math.sin(pitch), -9.81 * math.cos(pitch))

    device.motion = motion
    while survey.step < survey.steps:
        assert bench.clock.now() < 70
        bench.clock.ticks += 8
        for body in source.poll():
            survey.observe(body)
    mount = {"place": "foot_right", "axes": [[-1, 0, 0], [0, 1, 0], [0, 0, -1]]}
    assert survey.tables == {"imu": {"sensors": {f"WitMotion at {port}": mount}, "ports": [port]}}


@pytest.mark.parametrize(
    "sensors",
    [
        None,
        {"a": 1},
        {"a": {"place": "nose", "axes": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}},
        {"a": {"place": [], "axes": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}},
        {"a": {"place": "waist", "axes": [[1, 0, 0], [0, -1, 0], [0, 0, 1]]}},
    ],
)
def test_a_damaged_calibration_is_refused(bench, sensors):
    context = replace(bench.context, calibration={"imu": {"sensors": sensors}})
    bench.sources.append(source := open_imu(bench.plug(Mti()), context))
    source.start()
    assert "is damaged. Run: gambol calibrate imu" in source.status().message


def test_bad_options_and_the_bot_are_refused(context):
    with pytest.raises(BadInputError, match="height should be less than"):
        open_imu("height=175", context)
    with pytest.raises(BadInputError, match="sim-imu"):
        open_imu("", replace(context, performer=Performer()))
