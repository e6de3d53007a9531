"""The wire formats, against captures from real devices and against damage."""

import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.imu import witmotion, xsens
from hardware.imu.stream import Stream
from hardware.imu.witmotion import WitMotionParser
from hardware.imu.xsens import Mid, XsensParser, frame
from hardware.serial_port import Chunk
from tests.hardware.imu.stand_ins import STILL, Mti, WitMotion

# The items of these two are from MTi-300s, in Scottapotamas/xsens-mti (Apache-2.0).
CAPTURED = bytes.fromhex(
    "FA FF 36 3D 10 20 02 A6 55 10 60 04 00 57 47 2E 20 10 10 3F 7F 7D C4 BC 10 10 7D 3B A1 57 70"
    "BD 7E C6 56 40 20 0C BD A2 1A F8 BE 2A 8E 96 41 1D 27 A2 80 20 0C BB B1 7D 81 BB 96 32 00 3C"
    "01 E8 41 80"
)
ORIENTATION_ONLY = bytes.fromhex(
    "10 20 02 46 82 10 60 04 01 C4 FC 3E 20 10 10 3F 71 CE 6C BE A5 6B CF 3C 61 3B D8 BD 69 1D 25"
    "E0 20 04 00 40 00 03"
)
WIT = bytes.fromhex(
    "55 51 00 00 00 00 00 08 C4 09 7B 55 52 00 00 00 00 9A F9 00 00 3A"
    "55 53 00 00 00 00 00 40 00 00 E8 55 59 82 5A 00 00 00 00 82 5A 66"
)


def test_a_captured_frame_decodes_as_its_makers_program_does():
    (((reading,), counter, ticks),) = XsensParser().feed(CAPTURED)
    assert (counter, ticks) == (42581, 5719854)
    assert reading.accel == pytest.approx((-0.079153, -0.166560, 9.822176), abs=1e-6)
    assert reading.gyro == pytest.approx((-0.005417, -0.004584, 0.007929), abs=1e-6)
    items = xsens.items(ORIENTATION_ONLY)
    expected = (0.94455600, -0.32308814, 0.01374718, -0.05691256)
    assert xsens.numbers(0x2010, items[0x2010]) == pytest.approx(expected)
    assert not XsensParser().feed(frame(Mid.DATA_2, ORIENTATION_ONLY))


def test_orders_are_the_manuals_bytes():
    assert frame(Mid.GO_TO_CONFIG) == bytes.fromhex("FA FF 30 00 D1")
    assert frame(Mid.GO_TO_MEASUREMENT) == bytes.fromhex("FA FF 10 00 F1")
    assert frame(Mid.REQUEST_ID) == bytes.fromhex("FA FF 00 00 01")
    rates = {0x1020: 0xFFFF, 0x1060: 0xFFFF, 0x2010: 100, 0x4020: 100, 0x8020: 100}
    assert frame(Mid.SET_OUTPUTS, xsens.outputs(rates)) == bytes.fromhex(
        "FA FF C0 14 10 20 FF FF 10 60 FF FF 20 10 00 64 40 20 00 64 80 20 00 64 35"
    )
    assert bytes.fromhex("FF AA 69 88 B5") == witmotion.UNLOCK


@pytest.mark.parametrize(
    ("precision", "value"),
    [(0, "BFA00000"), (1, "FFEC0000"), (2, "C0000000FFFE"), (3, "BFF4000000000000")],
)
def test_every_precision_is_read(precision, value):
    vector = bytes.fromhex(value) * 3
    data = b"".join(
        struct.pack(">HB", kind | 8 | precision, len(vector)) + vector for kind in (0x4020, 0x8020)
    )
    ((reading,), *_), *_ = XsensParser().feed(frame(Mid.DATA_2, b"\x77\x70\x01\x00" + data))
    assert reading.gyro == reading.accel == (-1.25,) * 3


@pytest.mark.parametrize("sensors", [1, 2, 7])
@pytest.mark.parametrize("quaternion", [b"", bytes(16)])
def test_legacy_layouts_follow_from_their_length(sensors, quaternion):
    blocks = b"".join(struct.pack(">9f", *range(n, n + 9)) + quaternion for n in range(sensors))
    data = blocks + b"\x01\x02" if sensors == 1 else b"\x01\x02" + blocks
    (packet,) = XsensParser().feed(frame(Mid.DATA, data))
    assert packet.counter == 258 and packet.readings[0] == ((3, 4, 5), (0, 1, 2), (6, 7, 8))
    assert [reading.accel[0] for reading in packet.readings] == [*range(sensors)]


def test_witmotion_frames_are_scaled():
    (((reading,), *_),) = WitMotionParser().feed(WIT)
    assert reading.accel == pytest.approx((0, 0, 9.80665))
    assert math.degrees(reading.gyro[2]) == pytest.approx(-99.98, abs=0.01)


@pytest.mark.parametrize("wild", [math.nan, math.inf, 1e9])
def test_impossible_values_with_a_good_checksum_are_dropped(wild):
    assert not XsensParser().feed(frame(Mid.DATA, struct.pack(">9f", wild, *[0] * 8)))


@pytest.mark.parametrize(
    ("make", "good"), [(XsensParser, CAPTURED), (WitMotionParser, WIT)], ids=["x", "w"]
)
@given(
    junk=st.lists(st.sampled_from([0xFA, 0xFF, 0x36, 0x55, 0x51, 0x01]) | st.integers(0, 255)),
    cut=st.integers(0, 66),
    size=st.integers(1, 100),
)
def test_frames_are_found_again_after_any_junk_in_pieces_of_any_size(make, good, junk, cut, size):
    parser, data = make(), good[:cut] + bytes(junk) + good * 20
    packets = [
        each for at in range(0, len(data), size) for each in parser.feed(data[at : at + size])
    ]
    assert packets[-11:] == make().feed(good * 11) and len(packets) <= 21


def test_readings_in_bursts_are_dated_by_the_sensors_own_count():
    device = Mti(items=(0x1020, 0x4020, 0x8020), count=65_500)
    stream = Stream(XsensParser(), ["a"], 100)
    chunks = [Chunk(n * 0.04, device.said(n * 0.04 + 1e-6, device.baud)) for n in range(50)]
    del chunks[30]
    chunks.insert(21, chunks[20]._replace(data=chunks[20].data[-40:]))  # A frame comes twice.
    arrivals = [each for chunk in chunks for each in stream.feed(chunk)]
    assert stream.lost == 4 and sum(each.dt for each in arrivals[1:]) == pytest.approx(1.96)
    assert [each.t for each in arrivals[:100]] == pytest.approx(
        [n / 100 for n in range(100)], abs=1e-3
    )


def test_a_clock_that_runs_slow_is_measured():
    stream, packet = Stream(WitMotionParser(), ["a"], 100), WitMotion().packet(*STILL)
    arrivals = [stream.feed(Chunk(n / 97 + 0.015 * (n % 3 == 1), packet))[0] for n in range(6000)]
    assert arrivals[-1].dt == pytest.approx(1 / 97, rel=0.002)
    assert arrivals[-1].t == pytest.approx(5999 / 97, abs=0.02)
