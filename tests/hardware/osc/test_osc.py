"""`osc`, fed over a UDP socket on the loopback by python-osc's own builders."""

import json
import math
import socket
import struct
import threading
import time
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg
from scipy.spatial.transform import Rotation

from app.settings import Settings
from hardware.osc import listener, wire
from hardware.osc.options import osc_options
from hardware.table import open_sources
from input.errors import BadInputError
from input.pose import rotated, yaw_pitch
from input.source import Capability, Health

HOST = "127.0.0.1"
STRAIGHT = (0.0, 0.0, 0.0, 1.0)
RIGHTWARD = (0.0, math.sqrt(0.5), 0.0, math.sqrt(0.5))  # a quarter turn about Unity's Y


def tracker(name, *values, what="position"):
    return build_msg(f"/tracking/trackers/{name}/{what}", [float(each) for each in values])


def vmc(kind, name, position, turn=STRAIGHT, end=""):
    return build_msg(f"/VMC/Ext/{kind}/Pos{end}", [name, *map(float, position), *turn])


def bundle(*contents):
    builder = OscBundleBuilder(IMMEDIATELY)
    for each in contents:
        builder.add_content(each)
    return builder.build()


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


class Line:
    def __init__(self, context, out, more):
        self.port, self._out, self.clock = free_port(), out, context.clock
        self.source = open_sources(f"osc:{self.port}+{more}", context)
        self.source.start()
        self._sent = 0

    def send(self, *packets):
        """The newest Body, once they have all been read."""
        for packet in packets:
            self._out.sendto(getattr(packet, "dgram", packet), (HOST, self.port))
        self._sent += len(packets)
        give_up = time.monotonic() + 20
        while not self.source.signal().values["datagrams"].startswith(f"{self._sent},"):
            assert time.monotonic() < give_up
            time.sleep(0.002)
        return [None, *self.source.poll()][-1]


@pytest.fixture
def line(context):
    lines = []

    def make(more="", **changes):
        lines.append(Line(replace(context, **changes), out, more))
        return lines[-1]

    with socket.socket(type=socket.SOCK_DGRAM) as out:
        yield make
    for each in lines:
        each.source.stop()


def test_a_message_written_out_by_hand():
    datagram = b"/tracking/trackers/1/position\0\0\0,fff\0\0\0\0" + bytes.fromhex(
        "3F000000 3F800000 C0000000"
    )
    assert wire.readings(datagram) == [wire.Reading(wire.Kind.TRACKER, "1", (0.5, -2, 1), None)]


def test_slimevr_numbers_become_joints(line):
    osc = line()
    assert osc.source.status().health is Health.WAITING
    body = osc.send(
        bundle(
            tracker("head", 0, 1.75, 0.25),
            tracker("head", 30, 90, 0, what="rotation"),
            bundle(tracker(1, 0, 1, 0), tracker(2, -0.125, 0, 0.5), tracker(3, 0.125, 0, -0.5)),
            build_msg("/avatar/parameters/Blink", [True]),
        )
    )
    assert {name: part.position for name, part in body.parts.items()} == {
        "head": (0, 0.25, 1.75),
        "spine_base": (0, 0, 1),
        "foot_left": (-0.125, 0.5, 0),
        "foot_right": (0.125, -0.5, 0),
    }
    # In Unity that looks to the right, and down.
    assert yaw_pitch(body.parts["head"].orientation) == pytest.approx((-math.pi / 2, -math.pi / 6))
    assert osc.source.status().health is Health.READY


@settings(derandomize=True, max_examples=30, deadline=None)
@given(*[st.integers(-360, 360)] * 3)
def test_both_protocols_turn_things_as_unity_does(x, y, z):
    unity = Rotation.from_euler("zxy", (z, x, y), degrees=True)
    right, up, ahead = unity.apply((1, 3, 2))
    for message in (
        tracker(1, x, y, z, what="rotation"),
        vmc("Tra", "a", (0, 0, 0), unity.as_quat().tolist()),
    ):
        (reading,) = wire.readings(message.dgram)
        assert rotated((1, 2, 3), reading.orientation) == pytest.approx(
            (right, ahead, up), abs=1e-4
        )


def test_silent_trackers_are_lost_one_by_one(line):
    osc = line()
    osc.send(tracker(2, 0, 0, 0), tracker(3, 0, 0, 0))
    osc.clock.ticks += 50
    assert list(osc.send(tracker(3, 0, 0, 0)).parts) == ["foot_right"]
    osc.clock.ticks += 50
    assert [body.parts for body in osc.source.poll()] == [{}]
    assert osc.source.poll() == [] and osc.source.status().health is Health.WAITING


def test_every_frame_between_two_polls_is_handed_over(line):
    osc = line()
    poll, osc.source.poll = osc.source.poll, list
    for step in range(3):
        osc.send(tracker(2, 0, 0, step), tracker(3, 0, 0, step))
        osc.clock.ticks += 1
    assert [[part.position[1] for part in b.parts.values()] for b in poll()] == [
        [0, 0],
        [1, 1],
        [2, 2],
    ]


def test_vmc_devices_go_by_their_names_and_true_scale_wins(line):
    osc = line("vmc")
    assert {Capability.LEFT_WRIST, Capability.GAZE} < osc.source.provides
    body = osc.send(
        vmc("Hmd", "1PASH5", (0, 1.5, 0), RIGHTWARD),
        vmc("Con", "LeftHand", (-0.25, 1, 0)),
        vmc("Tra", "human://RIGHT_FOOT", (1, 0, 0), end="/Local"),
        vmc("Tra", "human://RIGHT_FOOT", (2, 0, 0)),
    )
    assert yaw_pitch(body.parts["head"].orientation)[0] == pytest.approx(-math.pi / 2)
    assert body.parts["wrist_left"].position == (-0.25, 0, 1)
    assert body.parts["foot_right"].position == (1, 0, 0)


def test_an_avatar_is_built_up_from_its_root(line):
    body = line("vmc").send(
        bundle(
            vmc("Root", "root", (1, 0, 0), RIGHTWARD),
            vmc("Bone", "Head", (0, 0.5, 0)),
            vmc("Bone", "Hips", (0, 1, 0)),
            vmc("Bone", "Spine", (0, 0.125, 0)),
            vmc("Bone", "LeftUpperLeg", (-0.1, 0, 0), (-math.sqrt(0.5), 0.0, 0.0, math.sqrt(0.5))),
            vmc("Bone", "LeftLowerLeg", (0, -0.4, 0)),
            vmc("Bone", "RightFoot", (0, -0.4, 0)),
            vmc("Bone", "LeftIndexDistal", (0, 0, 0)),
        )
    )
    assert body.parts.keys() == {"spine_base", "head", "hip_left", "knee_left"}
    assert body.parts["head"].position == pytest.approx((1, 0, 1.625))
    assert body.parts["knee_left"].position == pytest.approx((1.4, 0.1, 1))  # raised, facing +X


def test_roles_decide_what_is_provided_and_strangers_are_named(line):
    osc = line("roles=1:head/LHR-7:foot_left+gaze=false+z=-1", calibration={"osc": {"x": 0.5}})
    assert osc.source.provides == {Capability.HEAD, Capability.FEET}
    assert osc.send(vmc("Tra", "LHR-9\x1b", (0, 0, 0))) is None
    assert "no role: LHR-9 ." in osc.source.status().message
    body = osc.send(
        tracker(1, 0, 0, 0), tracker(1, 0, 9, 0, what="rotation"), vmc("Tra", "LHR-7", (0, 0, 0))
    )
    assert body.parts.keys() == {"head", "foot_left"}
    assert (body.parts["head"].position, body.parts["head"].orientation) == ((-0.5, 0, 1), None)


def test_it_listens_on_the_loopback_unless_told_otherwise(context):
    told = replace(context, settings=Settings(inputs={"osc": {"host": "0.0.0.0", "port": 9100}}))
    texts = ("", "vmc", "9001", "localhost:9002", "[::1]:9003+vmc")
    assert [str(osc_options(text, context).address) for text in texts] == [
        *(f"{HOST}:{port}" for port in (9000, 39539, 9001, 9002)),
        "[::1]:9003",
    ]
    assert str(osc_options("", told).address) == "0.0.0.0:9100"


def test_only_the_named_sender_is_heeded(line):
    assert line(f"sender={HOST}").send(tracker(1, 0, 1, 0))
    osc = line("sender=127.0.0.2")
    assert osc.send(tracker(1, 0, 1, 0)) is None
    assert f"come from {HOST}" in osc.source.status().message


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ("70000", "port should be less"),
        ("phone:9000", "host should be an address"),
        ("roles=1:nose", "roles should each be like 2:foot_left, not 1:nose"),
        ("roles=head", "roles should"),
        ("slime", "no option 'slime'"),
    ],
)
def test_a_bad_argument_is_named(context, argument, words):
    with pytest.raises(BadInputError, match=words):
        open_sources(f"osc:{argument}", context)


def nested(depth):
    return bundle(nested(depth - 1)) if depth else tracker(1, 0, 0, 0)


def test_bad_datagrams_are_dropped_and_explained(line):
    osc = line()
    for packet, words in [
        (b"hello", "not OSC"),
        (tracker(1, 0, 1, 2).dgram[:-2], "cut short"),
        (bundle().dgram + struct.pack(">i", -4), "cut short"),
        (tracker(1, 0, math.nan, 0), "not finite"),
        (tracker(1, 0, 1750, 0), "metres"),
        (tracker(1, 0, 1, 2, 3), "3 numbers"),
        (build_msg("/tracking/trackers/1/position", ["a", "b", "c"]), "numbers"),
        (vmc("Tra", "x" * 65, (0, 0, 0)), "no name"),
        (nested(wire.MAX_DEPTH + 1), "nested"),
        (bundle(*[tracker(1, 0, 0, 0)] * 400), "longer than"),
    ]:
        assert osc.send(packet) is None
        assert words in osc.source.status().message
    assert osc.send(nested(wire.MAX_DEPTH)).seen("spine_base")


_SOUND = bundle(tracker(1, 0, 1, 0), bundle(vmc("Bone", "Hips", (0, 1, 0)))).dgram


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.integers(0, len(_SOUND)), st.integers(0, 4), st.binary(max_size=4))
def test_damage_gives_sound_readings_or_a_refusal(at, cut, put):
    try:
        found = wire.readings(_SOUND[:at] + put + _SOUND[at + cut :])
    except wire.MalformedError:
        return
    assert len(found) <= 2
    assert all(max(map(abs, each.position)) <= wire.REACH for each in found)


def test_more_than_the_rate_is_dropped_until_it_eases(line):
    osc, large = line(), bundle(*[tracker(1, 0, 0, 0)] * 280)  # The clock stands still meanwhile.
    for _ in range(listener.BURST // large.size):
        assert osc.send(large)
    assert osc.send(large) is None
    assert "kB a second" in osc.source.signal().values["last dropped"]
    osc.clock.ticks += 9
    assert osc.send(large)


def test_a_taken_port_is_a_failure_until_it_is_free(context):
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind((HOST, 0))
        source = open_sources(f"osc:{other.getsockname()[1]}", context)
        source.start()
        assert source.status().health is Health.FAILED
        assert "Close the program that has it" in source.status().message
    source.reconnect()
    assert source.status().health is Health.WAITING
    source.stop()
    assert "osc" not in [thread.name for thread in threading.enumerate()]


def test_a_tracked_head_walks_through_a_game(gambol):
    port, done = free_port(), threading.Event()

    def pace():
        with socket.socket(type=socket.SOCK_DGRAM) as out:
            while not done.wait(0.01):
                head = tracker("head", 0, 1.7, 0.4 * math.sin(3 * time.monotonic()))
                out.sendto(
                    bundle(head, tracker("head", 0, 0, 0, what="rotation")).dgram, (HOST, port)
                )

    sender = threading.Thread(target=pace)
    sender.start()
    try:
        words = f"--input osc:{port} --locomotion roomscale --display none --seconds 2 --json"
        played = gambol("play", "maze", *words.split())
    finally:
        done.set()
        sender.join()
    assert json.loads(played.stdout)["distance_m"] > 0.3
