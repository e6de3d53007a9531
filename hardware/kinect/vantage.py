"""What simulated Kinects that stand in a ring get wrong about a person who walks and turns.

The treadmill paper gives only the sum: 0.12 m at the hip centre and about 0.14 m at the other
joints of the legs, for six sensors merged. So most of it is common to the whole skeleton, and it
does not average away between sensors. How it is shared out below, and how quickly it changes, is
assumed.
"""

import math

import numpy as np
from numpy.typing import NDArray

from hardware.kinect.noise import kind_of
from hardware.kinect.sensor import INDEX, JOINTS, Floats
from input.fusion.placement import Placement
from input.joints import other_side
from input.pose import yaw_pitch
from input.skeleton import OUTWARD, ROOT, SIDES
from input.source import Jointed

# Shared by all the sensors, which run one pose estimator. All are in metres.
OFF_CENTRE = 0.05  # of the ring from the true centre, for good
SWAY = (0.06, 0.06, 0.02)  # of the whole skeleton, along each axis; it changes as the feet move
LIMB_SWAY = 0.03  # of each joint of the legs, likewise
SWAY_LENGTHS = (1.0, 12.0)  # that the feet travel in one of its waves
# From the anatomical joint to where the estimator puts it: outward, forward and up.
MISPLACED = {
    ROOT: (0.0, 0.01, 0.06),
    "hip": (-0.015, 0.01, 0.08),
    "knee": (0.0, 0.02, 0.05),
    "ankle": (0.0, -0.01, 0.04),
    "foot": (0.0, -0.03, 0.03),
}
# Each sensor's own.
MOUNTING = (0.03, math.radians(1.0))  # m and rad by which it is not where the plan has it
SURFACE = 0.04  # by which joints are drawn toward it, since it sees only the skin
GUESS, GUESS_MEMORY = 0.07, 0.9  # the error of a hidden joint, and what is left a frame later
RADII = {ROOT: 0.16, "spine_mid": 0.16, "spine_shoulder": 0.16, "knee": 0.09, "ankle": 0.08}
BEHIND = 0.12  # by which a joint must be further than another to be hidden by it

_WAVES = 6
_KINDS = [kind_of(joint) for joint in JOINTS]
_MIRROR = [INDEX[other_side(joint)] for joint in JOINTS]
_FEET, _ANKLES = ([INDEX[f"{kind}_{side}"] for side in SIDES] for kind in ("foot", "ankle"))
_SOLID = [index for index, kind in enumerate(_KINDS) if kind in RADII]
_RADII = np.array([RADII[_KINDS[index]] for index in _SOLID])
_LIMBS = np.array([joint != kind for joint, kind in zip(JOINTS, _KINDS, strict=True)])
_OF_LEGS = _LIMBS & np.array([kind in MISPLACED for kind in _KINDS])
_MISPLACED = np.array([MISPLACED.get(kind, (0.0, 0.0, 0.0)) for kind in _KINDS])
_MISPLACED[:, 0] *= [OUTWARD.get(joint.rpartition("_")[2], 0.0) for joint in JOINTS]


class Misreading:
    """The errors that every sensor makes alike."""

    def __init__(self, chance: np.random.Generator, steady: bool) -> None:
        way = chance.uniform(0, math.tau)
        self._off_centre = OFF_CENTRE * np.array((math.cos(way), math.sin(way), 0.0))
        shape = (_WAVES, 1 + len(JOINTS), 3)
        shortest, longest = map(math.log, SWAY_LENGTHS)
        self._rates = (not steady) * math.tau / np.exp(chance.uniform(shortest, longest, shape))
        self._phases = chance.uniform(0, math.tau, shape)
        sizes = np.vstack((SWAY, np.outer(_OF_LEGS, (LIMB_SWAY,) * 3)))
        self._sizes = sizes * math.sqrt(2 / _WAVES)
        self._travelled, self._t = 0.0, math.nan
        self._stride: list[float] | None = None
        self._joints, self.yaw = np.zeros((len(JOINTS), 3)), 0.0

    def joints(self, person: Jointed) -> Floats:
        if person.t != self._t:
            self._t, poses = person.t, person.joints
            truth = np.array([poses[name].position for name in JOINTS])
            stride = (truth[_ANKLES[0]] - truth[_ANKLES[1]]).tolist()
            self._travelled += math.dist(stride, self._stride or stride) / 2
            self._stride, self.yaw = stride, yaw_pitch(poses[ROOT].orientation)[0]
            sway = np.sin(self._rates * self._travelled + self._phases).sum(0) * self._sizes
            misplaced = Placement(yaw=self.yaw).into_room(_MISPLACED)
            self._joints = truth + misplaced + sway[1:] + (sway[0] + self._off_centre)
        return self._joints


class Vantage:
    """One sensor's view, in its own room, in which it stands at `position`."""

    def __init__(
        self, planned: Placement, shared: Misreading, chance: np.random.Generator, delay: float
    ) -> None:
        self.delay = delay  # s by which its frames are out of step with the first sensor's
        self._shared, self._chance = shared, chance
        x, y, yaw = (chance.standard_normal(3) * (MOUNTING[0], *MOUNTING)).tolist()
        self.placement = Placement(planned.x + x, planned.y + y, 0.0, planned.yaw + yaw)
        self._guess = np.zeros((len(JOINTS), 3))

    def apparent(
        self, person: Jointed, position: Floats
    ) -> tuple[Floats, NDArray[np.bool_], frozenset[str]]:
        """The joints as it labels them, those that the body hides, and the closed hands."""
        joints = self.placement.out_of_room(self._shared.joints(person))
        rays = joints - position
        depths = np.sqrt((rays * rays).sum(1))
        rays /= depths[:, None]
        aside = (1 - (rays @ rays[_SOLID].T) ** 2) * depths[_SOLID] ** 2
        covered = (aside < _RADII**2) & (depths[:, None] > depths[_SOLID] + BEHIND)
        hidden = covered.any(1) & _LIMBS
        fresh = self._chance.standard_normal(joints.shape) * GUESS * (1 - GUESS_MEMORY**2) ** 0.5
        self._guess = self._guess * GUESS_MEMORY + fresh
        joints += self._guess * hidden[:, None] - rays * SURFACE

        yaw = self._shared.yaw - self.placement.yaw
        ahead = np.array((-math.sin(yaw), math.cos(yaw), 0.0))
        if ahead @ rays[INDEX[ROOT]] <= 0:
            return joints, hidden, person.fists
        # It takes the back for the front, so the sides change over and the toes point backward.
        joints[_FEET] -= 2 * ((joints[_FEET] - joints[_ANKLES]) @ ahead)[:, None] * ahead
        fists = frozenset(SIDES[1 - SIDES.index(side)] for side in person.fists)
        return joints[_MIRROR], hidden[_MIRROR], fists
