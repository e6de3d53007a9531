"""The input `sim-hands`: a headset that tracks the simulated person's head and bare hands.

Its readings pass through the decoder of a real headset. The sizes of its errors are assumed.
"""

import math
import random
from collections import deque
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from hardware.hands import anatomy
from hardware.hands.anatomy import Floats
from hardware.hands.fingering import Fingers
from hardware.openxr.reading import Decoder, HandReading, Located, Reading
from hardware.options import Checked, read_options
from hardware.stopwatch import booked_apart
from input.body import Body
from input.command import TICK
from input.pose import Pose, Quat, composed, facing, lerp, rotated
from input.posture import Fingering
from input.skeleton import HEAD, OUTWARD, SIDES
from input.source import READY, Capability, Health, Jointed, Output, SourceContext, Status

NAME = "sim-hands"
LATENCY = 0.035  # s by which hands are behind; the head is predicted, and so is not
JITTER = (
    np.array([0.4, 0.4, 0.4, 0.6, 0.8, 1.0, *[0.4, 0.4, 0.6, 0.8, 1.0] * 4])[:, None] / 1e3
)  # m
HAND_JITTER = math.radians(0.4)  # of the whole hand
DROPOUT_SECONDS, DROPOUT_SPREAD = 0.12, 0.7  # the median, and the deviation of the logarithm
FOUND_ERROR, FOUND_SECONDS = math.radians(14), 0.04  # in a hand just found: its size, its decay
_AXES = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
_EARLY = 1e-6  # s


class Options(Checked):
    rate: Annotated[float, Field(ge=15, le=240)] = 60.0  # Hz
    jitter: Annotated[float, Field(ge=0, le=10)] = 1.0  # times the usual
    dropouts: Annotated[float, Field(ge=0, le=120)] = 3.0  # a minute, for each hand
    seed: Annotated[int, Field(ge=0)] = 0


class _Truth(NamedTuple):
    t: float
    wrist: Pose
    fingers: Floats


class _Tracked:
    """One hand."""

    def __init__(self, side: str, options: Options) -> None:
        self._side, self._options = side, options
        self.fingers = Fingers(random.Random(f"fingers {side} {options.seed}"))
        self._luck = random.Random(f"dropouts {side} {options.seed}")
        self._noise = np.random.default_rng([options.seed, SIDES.index(side)])
        self._history: deque[_Truth] = deque(maxlen=round(LATENCY / TICK) + 8)
        self._lost_at: float | None = None
        self._found_at = -math.inf
        self._error = np.zeros(17)

    def remember(self, t: float, person: Jointed) -> None:
        self._history.append(_Truth(t, person.joints[f"wrist_{self._side}"], self.fingers.state))

    def read(self, t: float) -> HandReading:
        if self._lost(t):
            return HandReading()
        wrist, state = self._at(t - LATENCY)
        state = state + self._error * math.exp((self._found_at - t) / FOUND_SECONDS)
        jitter, out = self._options.jitter, OUTWARD[self._side]
        yaw, pitch, roll = self._noise.normal(0, HAND_JITTER * jitter, 3).tolist()
        thumb_x, thumb_y, thumb_z, wobble, rocking = state[12:].tolist()
        roll = (roll + out * rocking) / 2
        turn = composed(facing(yaw + out * wobble), wrist.orientation)
        turn = composed(turn, composed(facing(0, pitch), (math.cos(roll), 0, math.sin(roll), 0)))
        points, turns = anatomy.joints(
            self._side, state[:12].reshape(4, 3), (thumb_x, thumb_y, thumb_z)
        )
        points = points @ [rotated(axis, turn) for axis in _AXES] + wrist.position
        points += self._noise.normal(0, JITTER * jitter, points.shape)
        poses = zip(points.tolist(), (turns @ _product(turn)).tolist(), strict=True)
        return HandReading(joints=[Located(tuple(at), tuple(way)) for at, way in poses])

    def _lost(self, t: float) -> bool:
        """Dropouts come at the same times at any rate."""
        luck, often = self._luck, self._options.dropouts / 60
        if self._lost_at is None:
            self._lost_at = t + luck.expovariate(often) if often else math.inf
        while t >= self._lost_at:
            self._found_at = self._lost_at + DROPOUT_SECONDS * luck.lognormvariate(
                0, DROPOUT_SPREAD
            )
            self._lost_at = self._found_at + luck.expovariate(often)
            self._error[[0, 3, 6, 9, 15]] = [luck.gauss(0, FOUND_ERROR) for _ in range(5)]
        return t < self._found_at

    def _at(self, t: float) -> tuple[Pose, Floats]:
        history = self._history
        later = next((n for n, each in enumerate(history) if each.t >= t), len(history) - 1)
        before, after = history[max(0, later - 1)], history[later]
        share = min(1.0, (t - before.t) / (after.t - before.t)) if after.t > before.t else 1.0
        position = lerp(before.wrist.position, after.wrist.position, share)
        fingers = before.fingers + (after.fingers - before.fingers) * share
        return Pose(position, after.wrist.orientation), fingers


def _product(turn: Quat) -> Floats:
    """The matrix that takes a row, as a quaternion, to `turn` times it."""
    w, x, y, z = turn
    return np.array(((w, x, y, z), (-x, w, z, -y), (-y, -z, w, x), (-z, y, -x, w)))


class SimulatedHands:
    provides = frozenset(
        {Capability.HEAD, Capability.GAZE, Capability.FINGERS, Capability.PERFORMER}
    )
    live = False

    def __init__(self, argument: str, context: SourceContext) -> None:
        self._options = read_options(Options, NAME, argument.casefold(), context)
        self._clock, self._person = context.clock, context.person
        self._decoder = Decoder(context.settings)
        self.hands = {side: _Tracked(side, self._options) for side in SIDES}
        self._lived = 0.0  # s of the person's performance
        self._polled = -math.inf
        self._due = math.inf

    def start(self) -> None:
        self._due = self._clock.now()

    def stop(self) -> None:
        self._due = math.inf

    def status(self) -> Status:
        if self._person is None:
            return Status(Health.FAILED, f"{NAME} has no simulated person to watch.")
        return READY

    def send(self, output: Output) -> None:
        """Bare hands feel nothing."""

    def poll(self) -> list[Body]:
        return [self._decoder.body(reading) for reading in self._readings()]

    @booked_apart
    def _readings(self) -> list[Reading]:
        person, now, period = self._person, self._clock.now(), 1 / self._options.rate
        if person is None or now <= self._polled:
            return []
        self._polled = now
        while self._lived < person.t - _EARLY:
            self._lived += TICK
            for side, hand in self.hands.items():
                hand.fingers.move(now, person.posture.hands.get(side, Fingering()))
        for hand in self.hands.values():
            hand.remember(now, person)
        head, readings = person.joints[HEAD], []
        self._due = max(self._due, now - 4 * max(period, TICK))
        while self._due <= now + _EARLY:
            hands = {side: hand.read(self._due) for side, hand in self.hands.items()}
            readings.append(Reading(self._due, Located(head.position, head.orientation), hands))
            self._due += period
        return readings
