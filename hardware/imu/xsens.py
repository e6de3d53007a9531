"""Xsens' Xbus: frames, the tagged MTData2, and the untagged MTData of the MTx and Xbus Master."""

import struct
from collections import deque
from enum import IntEnum
from typing import NamedTuple

from hardware.imu.packet import Packet, plausible
from input.imu.reading import LOWER_BODY, Reading

PREAMBLE, MASTER, EXTENDED = 0xFA, 0xFF, 0xFF
MOST_BYTES = 512  # in a message. A damaged length holds the stream up for no more than this.
MOST_SENSORS = len(LOWER_BODY) + 1  # on one bus


class Mid(IntEnum):
    """A reply's is one more than its request's."""

    REQUEST_ID = 0x00
    INIT_BUS = 0x02
    SET_PERIOD = 0x04
    GO_TO_MEASUREMENT = 0x10
    GO_TO_CONFIG = 0x30
    DATA = 0x32
    DATA_2 = 0x36
    WAKE_UP = 0x3E
    ERROR = 0x42
    SET_OUTPUTS = 0xC0
    SET_OUTPUT_MODE = 0xD0
    SET_OUTPUT_SETTINGS = 0xD2


COUNTER, TICKS, ACCEL, GYRO, FIELD = 0x1020, 0x1060, 0x4020, 0x8020, 0xC020  # MTData2's items
ALWAYS = 0xFFFF  # in place of a rate
PERIOD_HZ = 115_200  # in which an MTx counts its period
CALIBRATED, WITH_COUNTER = 2, 1  # an MTx's output mode, and its output setting
# An MTx's calibrated readings, alone and followed by a quaternion.
BLOCKS = (struct.Struct(">9f"), struct.Struct(">9f16x"))


class Message(NamedTuple):
    mid: int
    data: bytes
    bus: int = MASTER


def frame(mid: int, data: bytes = b"", bus: int = MASTER) -> bytes:
    size = len(data)
    length = bytes([size]) if size < EXTENDED else struct.pack(">BH", EXTENDED, size)
    body = bytes([bus, mid]) + length + data
    return bytes([PREAMBLE]) + body + bytes([-sum(body) & 0xFF])


def outputs(rates: dict[int, int]) -> bytes:
    """The data of SET_OUTPUTS, for items and their rates in Hz."""
    return b"".join(struct.pack(">HH", *pair) for pair in rates.items())


class XsensParser:
    def __init__(self) -> None:
        self.others: deque[Message] = deque(maxlen=32)  # the messages that held no readings
        self._buffer = b""

    def feed(self, data: bytes) -> list[Packet]:
        packets = []
        for message in self._messages(data):
            decode = _DECODERS.get(message.mid)
            packet = decode(message.data) if decode else None
            if not packet:
                self.others.append(message)
            elif all(map(plausible, packet.readings)):
                packets.append(packet)
        return packets

    def _messages(self, data: bytes) -> list[Message]:
        """Nothing is escaped, so a preamble counts only if its frame's checksum holds."""
        buffer, at, messages = self._buffer + data, 0, []
        while (at := buffer.find(PREAMBLE, at)) >= 0 and at + 5 <= len(buffer):
            bus, mid, size = buffer[at + 1 : at + 4]
            start = at + 4
            if size == EXTENDED:
                size, start = int.from_bytes(buffer[start : start + 2]), start + 2
            end = start + size + 1
            if size <= MOST_BYTES and (bus == MASTER or 0 < bus <= MOST_SENSORS):
                if end > len(buffer):
                    break
                if sum(buffer[at + 1 : end]) & 0xFF == 0:
                    messages.append(Message(mid, buffer[start : end - 1], bus))
                    at = end
                    continue
            at += 1
        self._buffer = buffer[at:] if at >= 0 else b""
        return messages


def items(data: bytes) -> dict[int, bytes]:
    """MTData2's values by their identifiers."""
    found, at = {}, 0
    while at + 3 <= len(data) and (end := at + 3 + data[at + 2]) <= len(data):
        found[data[at] << 8 | data[at + 1]] = data[at + 3 : end]
        at = end
    return found


def numbers(identifier: int, value: bytes) -> tuple[float, ...]:
    """An item's numbers, in whichever precision its identifier names."""
    code = (">f", ">i", ">Ih", ">d")[identifier & 3]
    if len(value) % struct.calcsize(code):
        return ()
    parts = struct.iter_unpack(code, value)
    if code == ">Ih":
        return tuple(whole + fraction / 2**32 for fraction, whole in parts)
    return tuple(number / 2**20 if code == ">i" else number for (number,) in parts)


def _tagged(data: bytes) -> Packet | None:
    found, vectors = items(data), {}
    for identifier, value in found.items():
        kind = identifier & 0xFFF0
        if kind in (ACCEL, GYRO, FIELD) and len(vector := numbers(identifier, value)) == 3:
            vectors[kind] = (vector[0], vector[1], vector[2])
    if ACCEL not in vectors or GYRO not in vectors:
        return None
    counter, ticks = (int.from_bytes(found[k]) if k in found else None for k in (COUNTER, TICKS))
    return Packet((Reading(vectors[GYRO], vectors[ACCEL], vectors.get(FIELD)),), counter, ticks)


def _legacy(data: bytes) -> Packet | None:
    """The layout follows from the length. One sensor's counter comes last, and a bus's first."""
    for block in BLOCKS:
        count, spare = divmod(len(data), block.size)
        if (count, spare) == (1, 0):
            counter, blocks = None, data
        elif (count, spare) == (1, 2):
            counter, blocks = int.from_bytes(data[-2:]), data[:-2]
        elif 1 < count <= MOST_SENSORS and spare == 2:
            counter, blocks = int.from_bytes(data[:2]), data[2:]
        else:
            continue
        readings = [Reading(row[3:6], row[:3], row[6:]) for row in block.iter_unpack(blocks)]
        return Packet(tuple(readings), counter)
    return None


_DECODERS = {Mid.DATA.value: _legacy, Mid.DATA_2.value: _tagged}
