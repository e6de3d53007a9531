"""From a datagram to the poses in it, in our axes. Senders use Unity's: Y up, and left-handed."""

import math
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from input.pose import Quat, Vec3, composed

MAX_BYTES = 16384  # in a datagram
MAX_DEPTH = 4  # of bundles in bundles
MAX_NAME = 64  # characters
REACH = 100.0  # m from the origin

_BUNDLE = b"#bundle\0"
_BUNDLE_HEAD = 16  # bytes, with the time tag, which is ignored: the clocks are not in step
_VRCHAT = re.compile(rb"/tracking/trackers/([!-.0-~]{1,64})/(position|rotation)\0")
_VMC = re.compile(rb"/VMC/Ext/(Hmd|Con|Tra|Root|Bone)/Pos(/Local)?\0")
_TYPES = re.compile(rb"[^\0]+\0{1,4},(s?[fdi]{3,13})\0")


class MalformedError(ValueError):
    pass


class Kind(Enum):
    TRACKER = auto()
    HEADSET = auto()
    ROOT = auto()  # of an avatar
    BONE = auto()  # of an avatar, in its parent's axes


_KINDS = {b"Hmd": Kind.HEADSET, b"Root": Kind.ROOT, b"Bone": Kind.BONE}


class Reading(NamedTuple):
    kind: Kind
    name: str
    position: Vec3 | None
    orientation: Quat | None
    true_scale: bool = False  # VMC's other poses are scaled to fit the avatar.


def readings(datagram: bytes) -> list[Reading]:
    """Messages to other addresses are passed over. Raises MalformedError."""
    if len(datagram) > MAX_BYTES:
        raise MalformedError(f"a datagram is longer than {MAX_BYTES} bytes")
    return [reading for message in _messages(datagram, 0) if (reading := _reading(message))]


def _messages(packet: bytes, depth: int) -> Iterator[bytes]:
    """python-osc's own bundles never return from an element whose size is negative."""
    if packet.startswith(b"/"):
        yield packet
        return
    if not packet.startswith(_BUNDLE) or len(packet) < _BUNDLE_HEAD:
        raise MalformedError("a datagram is not OSC")
    if depth >= MAX_DEPTH:
        raise MalformedError(f"bundles are nested more than {MAX_DEPTH} deep")
    at = _BUNDLE_HEAD
    while at < len(packet):
        end = at + 4 + int.from_bytes(packet[at : at + 4])
        if end > len(packet):
            raise MalformedError("a bundle is cut short")
        yield from _messages(packet[at + 4 : end], depth + 1)
        at = end


def _reading(message: bytes) -> Reading | None:
    if found := _VRCHAT.match(message):
        name, (x, y, z) = found[1].decode(), _numbers(_arguments(message), 3)
        if found[2] == b"position":
            return Reading(Kind.TRACKER, name, _position(x, y, z), None)
        return Reading(Kind.TRACKER, name, None, _from_euler(x, y, z))
    if found := _VMC.match(message):
        serial, *rest = _arguments(message)
        if not isinstance(serial, str) or len(serial) > MAX_NAME:
            raise MalformedError(f"a VMC pose has no name of up to {MAX_NAME} characters")
        x, y, z, *turn = _numbers(rest[:7], 7)  # A root's may go on to give the avatar's scale.
        kind = _KINDS.get(found[1], Kind.TRACKER)
        return Reading(kind, serial, _position(x, y, z), _orientation(*turn), bool(found[2]))
    return None


def _arguments(message: bytes) -> list[Any]:
    """python-osc logs each type that it does not know, and pads a short number with zeros."""
    from pythonosc.osc_message import OscMessage, ParseError

    if not (types := _TYPES.match(message)):
        raise MalformedError("a pose is not made of numbers")
    try:
        values = OscMessage(message).params
    except (ParseError, UnicodeDecodeError):
        raise MalformedError("a pose cannot be read") from None
    words = sum(len(each.encode()) // 4 + 1 if isinstance(each, str) else 1 for each in values)
    if len(values) != len(types[1]) or len(message) < 4 * (math.ceil(types.end() / 4) + words):
        raise MalformedError("a pose is cut short")
    return values


def _numbers(values: list[Any], count: int) -> list[float]:
    if len(values) != count or any(isinstance(each, str) for each in values):
        raise MalformedError(f"a pose does not have {count} numbers")
    if not all(map(math.isfinite, values)):
        raise MalformedError("a pose is not finite")
    return [float(each) for each in values]


def _position(x: float, y: float, z: float) -> Vec3:
    if max(abs(x), abs(y), abs(z)) > REACH:
        raise MalformedError(f"a position is more than {REACH:.0f} m away, so is not in metres")
    return (x, z, y)


def _orientation(x: float, y: float, z: float, w: float) -> Quat | None:
    """Senders that know only a position leave it at zero."""
    length = math.hypot(x, y, z, w)
    return (w / length, -x / length, -z / length, -y / length) if 0.5 < length < 2 else None


def _from_euler(x: float, y: float, z: float) -> Quat:
    """Degrees about Unity's Z, then its X, then its Y."""
    (cx, sx), (cy, sy), (cz, sz) = (
        (math.cos(half), -math.sin(half)) for half in (math.radians(a) / 2 for a in (x, y, z))
    )
    return composed((cy, 0.0, 0.0, sy), composed((cx, sx, 0.0, 0.0), (cz, 0.0, sz, 0.0)))
