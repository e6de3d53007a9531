"""A simulated room that listens from the performer's head, and stands in for the interface."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hardware.acoustic.link import Block
from hardware.acoustic.options import RigOptions
from hardware.acoustic.room import Acoustics, Room, corner_rig, gyro_reading
from hardware.stopwatch import booked_apart
from input.acoustic.gyro import Gyro
from input.acoustic.layout import Layout
from input.acoustic.signal import RATE
from input.command import TICK
from input.errors import MissingDeviceError
from input.pose import Pose, lerp
from input.skeleton import HEAD
from input.source import SourceContext

DELAYS = (2_000.0, 5_000.0)  # samples through the interface, which the tracker is not told
WARMER = 0.5  # degrees Celsius than the rig's thermometer says
IDLE = 0.1  # s without a tick, as in a menu, after which the person is standing still
LONGEST_GAP = 0.3  # s between polls, beyond which sound is not made up for
BACKLOG = 100  # polls


class SimulatedLink:
    live, name, fault = False, "simulated", None

    def __init__(self, options: RigOptions, context: SourceContext) -> None:
        self.gyro: Gyro | None = None
        self.hidden: frozenset[int] = frozenset()  # speakers that something stands before
        self.room: Room | None = None
        self._options, self._clock, self._person = options, context.clock, context.person
        self._moves: deque[tuple[float, float, Pose]] = deque(maxlen=BACKLOG)

    def open(self, wake: Callable[[], None]) -> Layout:
        if not self._person:
            raise MissingDeviceError("sim-acoustic has no simulated person to listen to.")
        options, self._wake = self._options, wake
        self._chance = np.random.default_rng(options.seed)
        layout, size = corner_rig(options.room, band=options.band)
        acoustics = Acoustics(size, options.reverberation, delay=self._chance.uniform(*DELAYS))
        self.room = Room(
            replace(layout, temperature_c=layout.temperature_c + WARMER),
            replace(acoustics, noise=options.noise * acoustics.noise),
            options.seed,
        )
        self.gyro = Gyro() if options.gyro else None
        self._head, self._seconds = self._person.joints[HEAD], 0.0
        self._performed = self._person.t
        self._watched = self._ticked = self._clock.now()
        return layout

    def close(self) -> None:
        self.room = None
        self._moves.clear()

    @booked_apart
    def watch(self) -> None:
        """Sound follows the person's own time, since the frames' jitter would be heard as speed."""
        now, person = self._clock.now(), self._person
        if not (self.room and person):
            return
        seconds = person.t - self._performed
        if seconds > 0:
            self._ticked = now
        elif now - self._ticked > IDLE and now - self._watched > TICK / 2:
            seconds = now - self._watched
        else:
            return
        self._performed, self._watched = person.t, now
        self._moves.append((now, min(seconds, LONGEST_GAP), person.joints[HEAD]))
        self._wake()

    def read(self) -> list[Block]:
        blocks, room = [], self.room
        while room and self._moves:
            t, seconds, head = self._moves.popleft()
            start, parts = self._head, math.ceil(seconds / TICK - 0.01)
            for part in range(1, parts + 1):
                before, self._head = self._head, _between(start, head, part / parts)
                dt = seconds / parts
                self._seconds += dt
                if self.gyro:
                    reading = gyro_reading(before, self._head, dt, self._chance)
                    self.gyro.feed(self._seconds - dt / 2, reading)
                count = round(self._seconds * RATE) - room.count
                samples = room.hear(count, before, self._head, self.hidden)
                blocks.append(Block(t - (parts - part) * dt, samples))
        return blocks


def _between(start: Pose, end: Pose, share: float) -> Pose:
    first, last = np.array(start.orientation), np.array(end.orientation)
    mixed = first * math.copysign(1 - share, first @ last) + last * share
    w, x, y, z = (mixed / np.linalg.norm(mixed)).tolist()
    return Pose(lerp(start.position, end.position, share), (w, x, y, z))
