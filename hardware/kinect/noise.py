"""The errors of a tracked skeleton, fitted to recordings by `python -m benchmarks kinect-noise`.

Each joint has three. Jitter is always there, in bursts. Drift changes only as the joint moves, and
stays when it stops. A guess is added in the spells in which the joint is inferred.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.kinect.sensor import FRAME_RATE, INDEX, JOINTS, Floats, Hand, HandState
from input.pose import Vec3
from input.skeleton import SIDES

DROPPED = 0.017  # of frames


class Fit(NamedTuple):
    jitter: Vec3  # mm that are new in a frame, along the room's axes
    memory: float  # the share of the jitter that is left a frame later
    burstiness: float  # the standard deviation of the logarithm of its size
    drift: float  # mm
    renewal: float  # the share of the drift that is new in a frame, at 1 m/s
    inferred: float  # the share of frames
    spell: float  # frames, on average


FITS = {
    "spine_base": Fit((0.16, 0.09, 0.12), 0.95, 0.6, 4.0, 0.5, 0.0, 1.0),
    "spine_mid": Fit((0.16, 0.09, 0.12), 0.95, 0.6, 4.0, 0.5, 0.0, 1.0),
    "spine_shoulder": Fit((0.16, 0.09, 0.12), 0.95, 0.6, 4.0, 0.5, 0.0, 1.0),
    "neck": Fit((0.16, 0.09, 0.12), 0.95, 0.6, 4.0, 0.5, 0.0, 1.0),
    "head": Fit((0.12, 0.18, 0.14), 0.95, 0.7, 4.0, 0.5, 0.005, 2.5),
    "shoulder": Fit((0.16, 0.2, 0.2), 0.95, 0.8, 4.0, 0.5, 0.004, 2.5),
    "elbow": Fit((0.28, 0.24, 0.4), 0.95, 0.9, 12.0, 0.5, 0.002, 2.0),
    "wrist": Fit((0.28, 0.32, 0.42), 0.95, 1.1, 12.0, 0.5, 0.06, 4.0),
    "hand": Fit((1.1, 1.3, 1.5), 0.7, 0.6, 12.0, 0.3, 0.14, 8.0),
    "hand_tip": Fit((3.5, 3.6, 3.0), 0.3, 0.6, 12.0, 0.3, 0.0, 1.0),
    "thumb": Fit((3.0, 4.0, 7.0), 0.3, 0.8, 16.0, 0.6, 0.0, 1.0),
    "hip": Fit((0.16, 0.09, 0.12), 0.95, 0.6, 4.0, 0.5, 0.0, 1.0),
    "knee": Fit((0.16, 0.24, 0.55), 0.9, 0.8, 8.0, 0.5, 0.0, 1.0),
    "ankle": Fit((0.2, 0.16, 0.55), 0.9, 0.6, 8.0, 0.5, 0.0, 1.0),
    "foot": Fit((0.6, 1.5, 0.8), 0.7, 1.1, 8.0, 0.5, 0.0, 1.0),
}
BURST_MEMORY = 0.9
TAIL = 5.0  # degrees of freedom of Student's t
GUESS = 6.0  # mm that are new in a frame
GUESS_MEMORY = 0.9

# The recordings hold no hand states, so these are assumed.
HAND_LAG = 2  # frames for which a hand that opens or closes is unknown
MISREAD = 0.02  # spells a frame
MISREAD_ENDS = 0.55  # a frame
MISREAD_CONFIDENT = 0.25  # of them; of right readings, the rest

_MM = 1e-3


def kind_of(joint: str) -> str:
    return joint.removesuffix("_left").removesuffix("_right")


class JointNoise:
    """One person's."""

    def __init__(self, chance: np.random.Generator, fits: Mapping[str, Fit] = FITS) -> None:
        self._chance = chance
        rows = [fits[kind_of(joint)] for joint in JOINTS]
        jitter, *rest = (np.array(column) for column in zip(*rows, strict=True))
        self._memory, self._burstiness, drift, self._renewal, inferred, spell = rest
        self._jitter_size, self._drift_size = jitter * _MM, drift * _MM
        self._ends = 1 / spell
        self._begins = self._ends * inferred / (1 - inferred)
        self._burst = chance.standard_normal(len(JOINTS))
        self._drift = chance.standard_normal((len(JOINTS), 3))
        self._jitter, self._guess = np.zeros((2, len(JOINTS), 3))
        self._spell = np.zeros(len(JOINTS), bool)
        self._last: Floats | None = None

    def sensed(self, truth: Floats, hidden: NDArray[np.bool_]) -> tuple[Floats, NDArray[np.bool_]]:
        """The next frame's joints in the room, and which are inferred. The hidden ones are."""
        chance, count = self._chance, len(JOINTS)
        jitter, drift, guess = chance.standard_t(TAIL, (3, count, 3))
        step = truth - (truth if self._last is None else self._last)
        self._last = truth

        self._burst *= BURST_MEMORY
        self._burst += (1 - BURST_MEMORY**2) ** 0.5 * chance.standard_normal(count)
        self._jitter *= self._memory[:, None]
        self._jitter += jitter * self._jitter_size * np.exp(self._burst * self._burstiness)[:, None]

        speed = np.sqrt((step * step).sum(axis=1)) * FRAME_RATE
        new = np.minimum(speed * self._renewal, 1.0)[:, None]
        self._drift = self._drift * np.sqrt(1 - new * new) + drift * new

        self._spell ^= chance.random(count) < np.where(self._spell, self._ends, self._begins)
        inferred = self._spell | hidden
        self._guess = (self._guess * GUESS_MEMORY + guess * (GUESS * _MM)) * inferred[:, None]
        error = self._jitter + self._drift * self._drift_size[:, None] + self._guess
        return truth + error, inferred


class HandNoise:
    def __init__(self, chance: np.random.Generator) -> None:
        self._chance = chance
        self._fists: frozenset[str] = frozenset()
        self._changing = dict.fromkeys(SIDES, 0)
        self._misread: dict[str, Hand | None] = dict.fromkeys(SIDES)

    def sensed(self, fists: frozenset[str], inferred: NDArray[np.bool_]) -> dict[str, Hand]:
        self._changing |= dict.fromkeys(fists ^ self._fists, HAND_LAG)
        self._fists = fists
        return {side: self._hand(side, not inferred[INDEX[f"hand_{side}"]]) for side in SIDES}

    def _hand(self, side: str, clear: bool) -> Hand:
        if self._changing[side]:
            self._changing[side] -= 1
            return Hand(HandState.UNKNOWN)
        right, wrong = HandState.OPEN, HandState.CLOSED
        if side in self._fists:
            right, wrong = wrong, right
        turn, kind, sure = self._chance.random(3).tolist()
        if self._misread[side] and turn < MISREAD_ENDS:
            self._misread[side] = None
        elif not self._misread[side] and turn < MISREAD:
            state = (wrong, HandState.LASSO, HandState.UNKNOWN, HandState.UNKNOWN)[int(kind * 4)]
            self._misread[side] = Hand(state, sure < MISREAD_CONFIDENT)
        return self._misread[side] or Hand(right, clear and sure > MISREAD_CONFIDENT)
