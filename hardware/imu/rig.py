"""A simulated Xbus Master, whose sensors ride on the performer. It stands in for the port."""

import math
from collections.abc import Mapping

import numpy as np

from hardware.imu.options import RigOptions
from hardware.imu.stream import Arrival, Stream
from hardware.imu.suit import RATE, Floats, Suit
from hardware.imu.xsens import Mid, XsensParser, frame
from hardware.psd.rig import corrupted
from hardware.serial_port import Chunk
from hardware.stopwatch import booked_apart
from input.command import TICK
from input.filters import Spring
from input.imu.reading import GRAVITY
from input.orientation import from_vector, rows_of, times, to_vector, undone
from input.pose import ZERO, Pose, Quat, Vec3, composed
from input.skeleton import HEAD, ROOT
from input.source import SourceContext

STOOD_SECONDS = 0.6  # for which the wearer had been standing there when the port opened
LONGEST_GAP = 0.3  # s between polls, beyond which readings are not made up for
FIELD: Vec3 = (0.25, 0.35, -0.9)  # the Earth's, in the room
# The joint that carries each limb's orientation, and where on that limb its sensor is, in m.
WORN: dict[str, tuple[str, Vec3]] = {
    "waist": (ROOT, (0.0, -0.1, 0.03)),
    "thigh": ("hip", (0.0, 0.07, -0.24)),
    "shin": ("knee", (0.0, 0.05, -0.18)),
    "foot": ("ankle", (0.0, 0.07, -0.01)),
    "head": (HEAD, (0.0, 0.0, 0.1)),
}
# How this wearer holds the poses of `calibrate`: degrees by which each place pitches back.
POSED: dict[str, Mapping[str, float]] = {
    "left": {"thigh_left": 41, "shin_left": 33, "foot_left": 24, "shin_right": -4, "waist": 8},
    "right": {"thigh_right": 30, "shin_right": 27, "foot_right": 31, "shin_left": -5, "waist": 3},
    "squat": {"thigh_left": 58, "thigh_right": 57, "shin_left": -23, "shin_right": -24}
    | {"waist": -26, "head": -12},
    "bow": {"waist": -31, "head": -55, "thigh_left": 6, "thigh_right": 6},
    "look_up": {"head": 42, "waist": 2},
}
POSING_QUICKNESS = 4.0  # rad/s


class _Rider:
    """One sensor's true motion, from the differences between ticks. So it is half a tick late."""

    def __init__(self, place: str, joints: Mapping[str, Pose]) -> None:
        limb, _, side = place.partition("_")
        joint, self._offset = WORN[limb]
        self._place, self._joint = place, f"{joint}_{side}" if side else joint
        self._orientation = joints[self._joint].orientation
        self._rows = rows_of(undone(self._orientation))
        self._position = self._located(joints[self._joint].position, self._orientation)
        self._velocity = self._rate = ZERO
        self._pitch = Spring(ZERO)

    def move(self, joints: Mapping[str, Pose], pose: str, dt: float, span: float) -> list[float]:
        """The mean reading, in the limb's axes, over the `span` about the tick before this."""
        joint = joints[self._joint]
        orientation = joint.orientation
        if pose:
            goal = (math.radians(POSED.get(pose, {}).get(self._place, 0)), 0.0, 0.0)
            self._pitch.follow(goal, POSING_QUICKNESS, dt)
            orientation = composed(orientation, from_vector(*self._pitch.at))
        rows, (x, y, z), (u, v, w), (a, b, c) = (
            self._rows,
            self._position,
            self._velocity,
            self._rate,
        )
        p, q, r = to_vector(composed(undone(self._orientation), orientation))
        p, q, r = self._rate = (p / dt, q / dt, r / dt)
        self._orientation, self._rows = orientation, rows_of(undone(orientation))
        i, j, k = self._position = self._located(joint.position, orientation)
        i, j, k = self._velocity = ((i - x) / dt, (j - y) / dt, (k - z) / dt)
        force = ((i - u) / span, (j - v) / span, (k - w) / span + GRAVITY)
        return [*times(rows, force), (a + p) / 2, (b + q) / 2, (c + r) / 2, *times(rows, FIELD)]

    def _located(self, joint: Vec3, orientation: Quat) -> Vec3:
        x, y, z = times(rows_of(orientation), self._offset)
        return (joint[0] + x, joint[1] + y, joint[2] + z)


class SimulatedLink:
    live = seeking = hopeful = False

    def __init__(self, options: RigOptions, context: SourceContext) -> None:
        self._options, self._clock, self._person = options, context.clock, context.person
        self.fault = None if context.person else "sim-imu has no simulated person to ride on."
        self.suit = Suit(options.places, options.seed, options.vibration)
        self.streams: dict[str, Stream] = {}
        self.pose = ""  # that the wearer is asked to hold, to calibrate
        self._chance = np.random.default_rng(options.seed)
        self._riders: list[_Rider] = []
        self._counter = 0

    def open(self) -> None:
        if not self._person:
            return
        self.streams = {"simulated": Stream(XsensParser(), self.suit.names, RATE)}
        self._riders = [_Rider(place, self._person.joints) for place in self.suit.places]
        self._performed, self._moved_at = self._person.t, self._clock.now() - STOOD_SECONDS
        self._dt, self._stood = TICK, STOOD_SECONDS
        self._filled = 0.0  # s of the next reading that are in `_sum`
        self._sum: Floats = np.zeros(9 * len(self._riders))

    def close(self) -> None:
        self.streams = {}

    def keep(self, sensors: object) -> None:
        """All of them are on one port."""

    def read(self) -> list[Arrival]:
        return [each for chunk in self.chunks() for each in self.streams["simulated"].feed(chunk)]

    @booked_apart
    def chunks(self) -> list[Chunk]:
        """The bytes that the bus has sent since the last call."""
        now, person = self._clock.now(), self._person
        if not (person and self.streams):
            return []
        # Between ticks the person has not moved yet; in a menu they stand still.
        moved, idle = person.t - self._performed, now - self._moved_at
        if moved <= 0 and idle < 1.5 * TICK:
            return []
        dt = max(self._stood, min(moved if moved > 0 else idle, LONGEST_GAP))
        span = dt if self._stood else (dt + self._dt) / 2
        self._dt = TICK if self._stood else dt
        self._performed, self._moved_at, self._stood = person.t, now, 0.0
        joints, truth = person.joints, []
        for rider in self._riders:
            truth += rider.move(joints, self.pose, dt, span)
        return self._sample(np.array(truth), span, now, math.hypot(*person.floor))

    def _sample(self, truth: Floats, span: float, now: float, belt: float) -> list[Chunk]:
        """Each reading is the mean over its period, as an instrument's own filter makes it."""
        chunks = []
        while (needed := 1 / RATE - self._filled) <= span + 1e-9:
            blocks = self.suit.sense((self._sum + truth * needed) * RATE, belt)
            counter = (self._counter % 2**16).to_bytes(2)
            data = frame(Mid.DATA, counter + blocks if len(self._riders) > 1 else blocks + counter)
            if self._options.corrupt:
                data = corrupted(data, self._options.corrupt, self._chance)
            span -= needed
            chunks.append(Chunk(now - max(0.0, span), data))
            self._sum[:], self._filled, self._counter = 0.0, 0.0, self._counter + 1
        self._sum += truth * span
        self._filled += span
        return chunks
