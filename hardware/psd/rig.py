"""A simulated receiver that watches the performer, and stands in for the serial port."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from hardware.psd.decoder import currents
from hardware.psd.optics import PLACES, Receiver
from hardware.psd.options import RigOptions
from hardware.psd.protocol import DARK_AT, GAINS, PERIODS, SENDING, SLOT, Parser
from hardware.serial_port import Chunk
from hardware.stopwatch import booked_apart
from input.command import TICK
from input.pose import Pose, Vec3, add, dot, lerp, rotated, sub
from input.psd.calibration import PANEL, calibrate
from input.psd.figure import MARKERS, WORN
from input.psd.stereo import Rejection, Stereo
from input.source import SourceContext

LATENCY = 0.002  # s, through USB
PANEL_FRAMES = 16  # averaged at each point of the panel
LONGEST_GAP = 0.3  # s between polls, beyond which frames are not made up for
# Balls that can hide a marker, by joint, in m. A glove does not hide its own cuff's ring of LEDs.
BALLS = {"head": 0.09, "spine_mid": 0.13, "hand_left": 0.06, "hand_right": 0.06}
_OWN_BALL = {"head": "head", "wrist_left": "hand_left", "wrist_right": "hand_right"}

_Seen = tuple[float, Sequence[Vec3], Sequence[Sequence[bool]]]  # when, where, and by which cameras


class SimulatedLink:
    live = False
    name = "simulated"

    def __init__(self, options: RigOptions, context: SourceContext) -> None:
        self._options, self._clock, self._person = options, context.clock, context.person
        self.fault = None if context.person else "sim-psd has no simulated person to watch."
        self.held: Vec3 | None = None  # where the first marker is held, to calibrate
        self._receiver = Receiver(options.markers, options.seed, options.ambient)
        self._chance = np.random.default_rng(options.seed)
        self._history: deque[_Seen] = deque(maxlen=8)
        self._on_the_way: deque[Chunk] = deque()
        self._performed = -math.inf
        self._due = math.inf  # the next frame's start

    def open(self) -> None:
        self._due = self._clock.now()

    def close(self) -> None:
        self._due = math.inf
        self._history.clear()
        self._on_the_way.clear()

    @booked_apart
    def read(self) -> list[Chunk]:
        now, person, history = self._clock.now(), self._person, self._history
        if not person or self._due == math.inf:
            return []
        # Between ticks the person has not moved yet; in a menu they stand still.
        since = now - history[-1][0] if history else math.inf
        if since > (0.0 if person.t != self._performed else 1.5 * TICK):
            self._performed = person.t
            history.append(self._look(now, person.joints))
            self._due = max(self._due, now - LONGEST_GAP)
            self._capture(now)
        arrived = []
        while self._on_the_way and self._on_the_way[0].t <= now:
            arrived.append(self._on_the_way.popleft())
        return arrived

    def _look(self, t: float, joints: Mapping[str, Pose]) -> _Seen:
        if self.held:
            others = self._options.markers - 1
            return t, [self.held] * (1 + others), [(True, True), *[(False, False)] * others]
        names = MARKERS[: self._options.markers]
        places = [_worn(name, joints[name]) for name in names]
        visible = []
        for name, place in zip(names, places, strict=True):
            own = _OWN_BALL.get(name)
            balls = [(joints[ball].position, size) for ball, size in BALLS.items() if ball != own]
            visible.append([_in_sight(place, camera, balls) for camera in PLACES])
        return t, places, visible

    def _capture(self, now: float) -> None:
        markers = self._options.markers
        while (last := self._due + DARK_AT + markers * SLOT) <= now:
            times = [self._due + DARK_AT + slot * SLOT for slot in range(1 + markers)]
            data = self._receiver.frame(times, [*map(self._between, range(markers), times[1:])])
            if self._options.corrupt:
                data = corrupted(data, self._options.corrupt, self._chance)
            self._on_the_way.append(Chunk(last + SENDING + LATENCY, data))
            self._due += PERIODS[markers]

    def _between(self, marker: int, t: float) -> list[Vec3 | None]:
        after = before = self._history[-1]
        for before in reversed(self._history):
            if before[0] <= t:
                break
            after = before
        share = 0.0 if after is before else (t - before[0]) / (after[0] - before[0])
        place = lerp(before[1][marker], after[1][marker], share)
        return [place if visible else None for visible in after[2][marker]]


def corrupted(data: bytes, share: float, chance: np.random.Generator) -> bytes:
    """With this share of its bytes changed."""
    flips = chance.integers(1, 256, len(data), np.uint8) * (chance.random(len(data)) < share)
    return bytes((np.frombuffer(data, np.uint8) ^ flips).tobytes())


@lru_cache(maxsize=4)
def factory_calibration(seed: int, ambient: float) -> Stereo:
    """From this rig's own readings of the panel, as its builder would make it."""
    receiver, parser, rows = Receiver(3, seed, ambient), Parser(), []
    t = 0.0
    for point in PANEL:
        readings = []
        for _ in range(len(GAINS) + PANEL_FRAMES):
            t += 1.01 * PERIODS[3]
            times = [t + slot * SLOT for slot in range(4)]
            (frame,) = parser.feed(receiver.frame(times, [(point, point)] * 3))
            readings.append(currents(frame.lit[0], frame.dark))
        sound = [each for each in readings[len(GAINS) :] if not isinstance(each, Rejection)]
        rows.append(np.mean(sound or [[0.0] * 8], axis=0))
    return calibrate(np.array(PANEL), np.array(rows)).stereo


def _worn(name: str, joint: Pose) -> Vec3:
    return add(joint.position, rotated(WORN[name], joint.orientation))


def _in_sight(place: Vec3, camera: Vec3, balls: Sequence[tuple[Vec3, float]]) -> bool:
    way = sub(camera, place)
    for centre, radius in balls:
        to = sub(centre, place)
        along = dot(to, way)
        if along > 0 and dot(to, to) - along * along / dot(way, way) < radius * radius:
            return False
    return True
