"""The fuzzer's devices. Bytes go straight to each parser, so no port or socket is opened.

Half the damage is done before a frame's checksum is worked out, so that it gets past that.
"""

import math
import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Protocol

from pythonosc.osc_message_builder import OscMessageBuilder

from benchmarks.fuzz_damage import Damage, Target, binary, text
from hardware.imu import witmotion, xsens
from hardware.osc.decoder import Decoder
from hardware.osc.roles import NUMBERED
from hardware.osc.wire import readings
from hardware.psd import protocol as psd
from hardware.treadmill import bertec
from hardware.treadmill import protocol as belt
from input.pose import ZERO

_PIECE = 7  # bytes


class _Parser(Protocol):
    def feed(self, data: bytes) -> Sequence[Any]: ...


def targets() -> dict[str, Target]:
    sample = psd.Sample((1, 2), range(100, 900, 100))
    frames = [psd.encode(psd.Frame(7, sample, [sample] * count))[:-4] for count in psd.PERIODS]
    three = struct.pack(">3f", 0.1, 0.2, 9.8)
    items = ((xsens.COUNTER, b"\0\7"), (xsens.ACCEL, three), (xsens.GYRO, three))
    tagged = b"".join(struct.pack(">HB", name, len(value)) + value for name, value in items)
    messages = [b"\x36" + tagged, b"\x32" + three * 3, b"\x32\0\7" + three * 9]
    sensed = [bytes([0x55, kind, *range(8)]) for kind in (witmotion.ACCEL, witmotion.GYRO)]
    return {
        "psd": _stream(psd.Parser, frames, lambda b: b + struct.pack("<I", zlib.crc32(b))),
        "xsens": _stream(xsens.XsensParser, messages, lambda b: xsens.frame(sum(b[:1]), b[1:])),
        "witmotion": _stream(
            witmotion.WitMotionParser, sensed, lambda b: b + bytes([sum(b) & 255])
        ),
        "belt": _stream(
            belt.Reports,
            [b"BELT 1 round armed 120 -800"],
            lambda b: belt.line(b.decode("latin-1")),
            text,
        ),
        "bertec": Target(
            [struct.pack(">x4hh21x", 800, 800, 0, 0, 150) * 2], _bertec, binary, 20_000
        ),
        "osc": Target(_datagrams(), _osc, binary, 20_000),
    }


def _stream(
    parser: Callable[[], _Parser],
    bodies: Sequence[bytes],
    sealed: Callable[[bytes], bytes],
    damage: Damage = binary,
) -> Target:
    sound = b"".join(map(sealed, bodies))
    enough = sound * (2 + xsens.MOST_BYTES // len(sound))

    def damaged(stream: bytes, chance: Random) -> bytes:
        if chance.random() < 0.5:
            return damage(stream, chance)
        return b"".join(sealed(damage(body, chance)) for body in bodies)

    def read(data: bytes) -> None:
        whole, by_pieces = parser().feed(data), parser()
        pieces = (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
        assert [each for piece in pieces for each in by_pieces.feed(piece)] == whole
        assert _finite(whole)
        assert by_pieces.feed(enough), "it never finds its place again"

    return Target([sound * 2], read, damaged, 5000)


def _finite(values: Iterable[Any]) -> bool:
    return all(
        _finite(each) if isinstance(each, tuple) else math.isfinite(each)
        for each in values
        if isinstance(each, tuple | float)
    )


def _bertec(data: bytes) -> None:
    """Whatever is believed must be safe to send back."""
    if len(data) >= bertec.FEEDBACK_BYTES and (heard := bertec.feedback(data)):
        speed, incline = heard
        assert abs(speed) <= 12 and abs(incline) <= 2500
        bertec.order(speed, 1.0, incline)


def _datagrams() -> list[bytes]:
    def message(address: str, *values: str | float) -> bytes:
        builder = OscMessageBuilder(address)
        for value in values:
            builder.add_arg(value)
        return builder.build().dgram

    def bundle(*parts: bytes) -> bytes:
        return b"#bundle\0" + bytes(8) + b"".join(len(p).to_bytes(4) + p for p in parts)

    pose = (0.1, 1.0, 0.2, 0.0, 0.6, 0.0, 0.8)
    place = message("/tracking/trackers/1/position", *pose[:3])
    turn = message("/tracking/trackers/1/rotation", 10.0, 90.0, 0.0)
    root, hips = (message(f"/VMC/Ext/{kind}/Pos", "Hips", *pose) for kind in ("Root", "Bone"))
    return [place, hips, bundle(place, turn), bundle(root, bundle(hips))]


def _osc(data: bytes) -> None:
    decoder = Decoder(NUMBERED, ZERO, gaze=True)
    for reading in readings(data):
        decoder.hear(0.0, reading)
    assert _finite((part.position, part.orientation) for part in decoder.body(0.0).parts.values())
