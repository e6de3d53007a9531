"""The leg model: hips, knees, ankles and toes, from whichever of a leg's segments are sensed."""

from typing import NamedTuple

from input.body import Part, Tracking
from input.ik import two_bone
from input.pose import Quat, Vec3, add, rotated, scaled, sub
from input.skeleton import OUTWARD

# In metres, for someone of this height. All of them scale with it.
HEIGHT = 1.75
THIGH, SHIN, ANKLE = 0.43, 0.43, 0.07
HIP: Vec3 = (0.09, 0.0, -0.02)  # from the root, outward
TOES: Vec3 = (0.0, 0.13, -0.05)  # from the ankle
INSTEP: Vec3 = (0.0, 0.06, 0.0)  # where a foot's sensor is taken to be, from the ankle
_KNEE_BENDS: Vec3 = (0.0, 1.0, 0.3)


class Sensed(NamedTuple):
    """What is known of one leg."""

    thigh: Quat | None
    shin: Quat | None
    ankle: Part | None  # with the foot's orientation


class Leg:
    def __init__(self, side: str, height: float) -> None:
        size = height / HEIGHT
        self.hip = scaled((HIP[0] * OUTWARD[side], HIP[1], HIP[2]), size)
        self.instep, self.ankle_height = scaled(INSTEP, size), ANKLE * size
        self._thigh, self._shin, self._toes = THIGH * size, SHIN * size, scaled(TOES, size)
        self.length = self._thigh + self._shin
        self._names = [f"{joint}_{side}" for joint in ("hip", "knee", "ankle", "foot")]

    def span(self, pelvis: Quat, sensed: Sensed) -> Vec3:
        """From the root to the ankle. A segment with no sensor hangs straight down."""
        knee = add(rotated(self.hip, pelvis), _down(self._thigh, sensed.thigh))
        return add(knee, _down(self._shin, sensed.shin))

    def parts(self, root: Part, pelvis: Quat, sensed: Sensed) -> dict[str, Part]:
        """A joint that is placed with the help of a guess is inferred."""
        thigh, shin, ankle = sensed
        t, guessed = root.t, Tracking.INFERRED
        hip = add(root.position, rotated(self.hip, pelvis))
        if shin and ankle:
            knee = Part(t, sub(ankle.position, _down(self._shin, shin)), shin)
        elif thigh:
            knee = Part(t, add(hip, _down(self._thigh, thigh)), shin, root.state)
        elif ankle:
            bend = rotated(_KNEE_BENDS, pelvis)
            middle, _ = two_bone(hip, ankle.position, self._thigh, self._shin, bend)
            knee = Part(t, middle, None, guessed)
        elif shin:
            knee = Part(t, add(hip, _down(self._thigh, None)), shin, guessed)
        else:
            return {self._names[0]: Part(t, hip, None, root.state)}
        parts = [Part(t, hip, thigh, root.state), knee]
        if ankle and ankle.orientation:
            toes = add(ankle.position, rotated(self._toes, ankle.orientation))
            parts += [ankle, Part(ankle.t, toes, ankle.orientation)]
        elif shin:
            parts.append(Part(t, add(knee.position, _down(self._shin, shin)), None, knee.state))
        return dict(zip(self._names, parts, strict=False))


def _down(length: float, orientation: Quat | None) -> Vec3:
    if orientation is None:
        return (0.0, 0.0, -length)
    w, x, y, z = orientation
    twice = -2 * length
    return (twice * (x * z + w * y), twice * (y * z - w * x), twice * (0.5 - x * x - y * y))
