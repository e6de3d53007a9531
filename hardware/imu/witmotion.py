"""WitMotion's serial protocol (JY901, WT901): frames of 11 bytes, and commands of five."""

import math
import struct

from hardware.imu.packet import Packet
from input.imu.reading import GRAVITY, Reading
from input.pose import Vec3, scaled

START, SIZE = 0x55, 11
ACCEL, GYRO, FIELD = 0x51, 0x52, 0x54
SCALES = {ACCEL: 16 * GRAVITY / 32768, GYRO: math.radians(2000) / 32768, FIELD: 1.0}
BAUD, RATE = 115_200, 100  # that the commands below set; Hz


def command(register: int, value: int) -> bytes:
    return struct.pack("<BBBH", 0xFF, 0xAA, register, value)


UNLOCK = command(0x69, 0xB588)
SET_BAUD = command(0x04, 6)
# Acceleration, rate and field; at 100 Hz; with a bandwidth of 44 Hz. None of it is saved.
SET_OUTPUTS = (command(0x02, 0x16), command(0x03, 9), command(0x1F, 3))


class WitMotionParser:
    """A rate makes a packet with the newest acceleration and field."""

    def __init__(self) -> None:
        self._buffer = b""
        self._accel: Vec3 | None = None
        self._field: Vec3 | None = None

    def feed(self, data: bytes) -> list[Packet]:
        buffer, at, packets = self._buffer + data, 0, []
        while (at := buffer.find(START, at)) >= 0 and at + SIZE <= len(buffer):
            kind, last = buffer[at + 1], at + SIZE - 1
            if kind >> 4 != 5 or sum(buffer[at:last]) & 0xFF != buffer[last]:
                at += 1
                continue
            value = scaled(struct.unpack_from("<3h", buffer, at + 2), SCALES.get(kind, 0.0))
            if kind == ACCEL:
                self._accel = value
            elif kind == FIELD:
                self._field = value
            elif kind == GYRO and self._accel:
                packets.append(Packet((Reading(value, self._accel, self._field),)))
            at += SIZE
        self._buffer = buffer[at:] if at >= 0 else b""
        return packets
