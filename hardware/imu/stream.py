"""One port's bytes become readings with names and times."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from hardware.imu.packet import Packet, Parser
from hardware.serial_port import Chunk
from input.imu.reading import Reading
from input.pose import clamp

TICK_HZ = 10_000  # of MTData2's clock
JITTER = 0.06  # s by which USB and the scheduler may delay a packet
REVIEW_SECONDS = 0.5  # between measurements of the rate
CREEP = 1.01  # lets times catch up with a sensor whose clock runs slow
BREAK_SECONDS = 0.5  # of silence or lateness, after which timing starts afresh
SHORTEST = 1 / 2000  # s between readings


class Arrival(NamedTuple):
    t: float  # on the context's clock
    dt: float  # s since the one before, on the sensor's clock
    readings: dict[str, Reading]  # by the sensors' names


class Stream:
    """Bytes come in bursts, so a packet is dated by the sensor's own count.

    `rate` is the Hz at which it is expected to send, and holds until its packets disprove it.
    """

    def __init__(self, parser: Parser, names: Sequence[str], rate: float) -> None:
        self.parser, self.names = parser, names
        self.packets = self.lost = 0
        self.period = self._nominal = 1 / rate
        self._last: Packet | None = None
        self._t = self._heard_at = self._first_at = self._reviewed_at = -math.inf
        self._count = 0  # of periods since `_first_at`
        self._briskest = math.inf  # the least mean period since the last review

    def feed(self, chunk: Chunk) -> list[Arrival]:
        arrivals = []
        for packet in self.parser.feed(chunk.data):
            if dt := self._interval(packet, chunk.t):
                t = self._t + dt * CREEP
                late = chunk.t - t > BREAK_SECONDS
                self._t = max(chunk.t if late else min(t, chunk.t), self._t)
                readings = dict(zip(self.names, packet.readings, strict=False))
                arrivals.append(Arrival(self._t, dt, readings))
                self.packets += 1
        return arrivals

    def _interval(self, packet: Packet, now: float) -> float:
        """Seconds since the last packet, or 0 if this repeats it."""
        last, self._last = self._last or Packet(()), packet
        silence, self._heard_at = now - self._heard_at, now
        steps = 1
        if packet.counter is not None and last.counter is not None:
            steps = (packet.counter - last.counter) % 2**16
        if packet.ticks is not None and last.ticks is not None:
            dt = (packet.ticks - last.ticks) % 2**32 / TICK_HZ
            if dt and steps:
                self.period = dt / steps
        else:
            dt = steps * self.period
            if packet.counter is None and silence > BREAK_SECONDS and last.readings:
                dt = silence
            self._review(steps, now, broken=max(dt, silence) > BREAK_SECONDS)
        self.lost += steps - 1 if 0 < dt < BREAK_SECONDS and steps else 0
        return dt

    def _review(self, steps: int, now: float, broken: bool) -> None:
        if broken:
            self._first_at = self._reviewed_at = now
            self._count, self._briskest = 0, math.inf
        elif steps:
            self._count += steps
            self._briskest = min(self._briskest, (now - self._first_at + JITTER) / self._count)
            if now - self._reviewed_at > REVIEW_SECONDS:
                least = self._briskest - 2 * JITTER / self._count
                self.period = max(SHORTEST, clamp(self._nominal, least, self._briskest))
                self._reviewed_at, self._briskest = now, math.inf
