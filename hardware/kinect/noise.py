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
    renewal: float  # the share of the drift that is new in a frame, for each m/s
    guess: float  # mm that are new in a frame
    inferred: float  # the share of frames
    spell: float  # frames, on average


FITS = {
    "spine_base": Fit((0.12, 0.102, 0.12), 0.409, 0.683, 5.17, 0.5, 6, 0, 1),
    "spine_mid": Fit((0.156, 0.124, 0.123), 0.95, 0.978, 5.17, 0.5, 6, 0, 1),
    "spine_shoulder": Fit((0.129, 0.12, 0.0989), 0, 1.06, 4.1, 0.5, 6, 0, 1),
    "neck": Fit((0.209, 0.154, 0.154), 0.505, 1.03, 1.33, 0.5, 6, 0, 1),
    "head": Fit((0.0795, 0.139, 0.0942), 0, 0.857, 6.55, 0.5, 6, 0.00578, 2.5),
    "shoulder": Fit((0.193, 0.247, 0.217), 0.95, 0.955, 8.47, 0.5, 6, 0.00405, 1.4),
    "elbow": Fit((0.175, 0.15, 0.264), 0, 1.1, 15.5, 0.562, 6, 0.00173, 1.5),
    "wrist": Fit((0.257, 0.299, 0.442), 0.524, 1.31, 4.34, 1.36, 6.94, 0.0572, 4.12),
    "hand": Fit((0.808, 0.878, 0.94), 0, 0.581, 15.9, 0.178, 6.95, 0.136, 12.4),
    "hand_tip": Fit((3.1, 3.25, 2.84), 0, 0.54, 7.59, 0.183, 6, 0, 1),
    "thumb": Fit((3.56, 4.87, 9.28), 0, 0.908, 13.1, 0.326, 6, 0, 1),
    "hip": Fit((0.17, 0.168, 0.149), 0.687, 0.604, 1.63, 0.5, 6, 0, 1),
    "knee": Fit((0.199, 0.314, 0.713), 0.95, 0.845, 9.57, 0.5, 6, 0, 1),
    "ankle": Fit((0.204, 0.235, 0.78), 0.756, 0.659, 11.4, 0.5, 6, 0, 1),
    "foot": Fit((0.607, 1.44, 0.702), 0.36, 1.34, 9.96, 0.5, 6, 0, 1),
}
BURST_MEMORY = 0.9
WORST_BURST = 2.3  # standard deviations, beyond which the recordings say nothing
CREEP = 0.08  # m/s, under which the drift stands
TAIL = 5.0  # degrees of freedom of Student's t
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
        self._memory, self._burstiness, drift, self._renewal, guess, inferred, spell = rest
        self._jitter_size = jitter * _MM
        self._drift_size, self._guess_size = drift[:, None] * _MM, guess[:, None] * _MM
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
        burst = np.exp(np.minimum(self._burst, WORST_BURST) * self._burstiness)
        self._jitter += jitter * self._jitter_size * burst[:, None]

        speed = np.sqrt((step * step).sum(axis=1)) * FRAME_RATE
        new = ((speed - CREEP) * self._renewal).clip(0, 1)[:, None]
        self._drift = self._drift * np.sqrt(1 - new * new) + drift * new

        self._spell ^= chance.random(count) < np.where(self._spell, self._ends, self._begins)
        inferred = self._spell | hidden
        self._guess = (self._guess * GUESS_MEMORY + guess * self._guess_size) * inferred[:, None]
        error = self._jitter + self._drift * self._drift_size + self._guess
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
