"""What either make of sensor sends at one moment."""

import math
from typing import NamedTuple, Protocol

from input.imu.reading import Reading

FASTEST_TURN, HARDEST_PUSH, STRONGEST_FIELD = 70.0, 500.0, 1e6  # rad/s and m/s2: beyond any range


class Packet(NamedTuple):
    readings: tuple[Reading, ...]  # of each sensor on the port
    counter: int | None = None  # of packets, in 16 bits
    ticks: int | None = None  # at 10 kHz, in 32 bits


class Parser(Protocol):
    def feed(self, data: bytes) -> list[Packet]:
        """Takes bytes in pieces of any size."""


def plausible(reading: Reading) -> bool:
    """An 8-bit checksum lets one damaged frame in 256 through. A NaN fails too."""
    gyro, accel, field = reading
    return (
        math.hypot(*gyro) < FASTEST_TURN
        and math.hypot(*accel) < HARDEST_PUSH
        and (not field or math.hypot(*field) < STRONGEST_FIELD)
    )
