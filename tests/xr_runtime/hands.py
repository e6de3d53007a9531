"""An adult's hand as the 26 joints of XR_EXT_hand_tracking, with bones that keep their lengths.

Each joint's +Y runs toward the fingertip and its +Z out of the back of the hand.
"""

import math
from functools import lru_cache

import numpy as np
from scipy.optimize import brentq
from scipy.spatial.transform import Rotation

from input.pose import Pose, add, facing, lerp, rotated, scaled
from tests.xr_runtime.geometry import within

WRIST = (0.0, -0.052, 0.0)  # m from the palm joint of a right hand, as are the rest
THUMB_BASE = (-0.024, -0.022, -0.016)
THUMB_BONES = (0.045, 0.034, 0.026)
# The base of the metacarpal, the knuckle, and the three bones beyond it.
FINGERS = (
    ((-0.012, -0.028, 0.0), (-0.023, 0.041, 0.0), (0.040, 0.024, 0.022)),
    ((0.0, -0.028, 0.0), (0.0, 0.043, 0.0), (0.044, 0.028, 0.023)),
    ((0.010, -0.028, -0.001), (0.019, 0.037, -0.003), (0.040, 0.026, 0.023)),
    ((0.019, -0.028, -0.003), (0.036, 0.027, -0.008), (0.031, 0.020, 0.021)),
)
SPLAY = (5, 0, -5, -12)  # degrees
PADS = 0.012  # m between the tip joints of a thumb and a finger that touch
RADII = (0.025, 0.02, 0.019, 0.012, 0.01, 0.008, *(0.02, 0.011, 0.009, 0.008, 0.007) * 4)  # m

# Degrees of bend at a finger's three joints.
_STRAIGHT, _LOOSE, _PINCHING, _CURLED = (4, 5, 3), (14, 16, 8), (48, 52, 26), (78, 98, 55)
# The four fingers; and where the thumb's tip is, or the finger that it touches.
SHAPES = {
    "open": ((_STRAIGHT,) * 4, (-0.088, 0.046, -0.028)),
    "pointing": ((_STRAIGHT, _CURLED, _CURLED, _CURLED), (-0.062, 0.058, -0.035)),
    "index_pinch": ((_PINCHING, _LOOSE, _LOOSE, _LOOSE), 0),
    "middle_pinch": ((_STRAIGHT, (56, 56, 26), (24, 26, 12), _LOOSE), 1),
    "fist": ((_CURLED,) * 4, (-0.018, 0.034, -0.052)),
}
THUMB_TIP, INDEX_TIP, MIDDLE_TIP = 5, 10, 15


def hand_joints(side, palm, shape="open", closure=1.0, size=1.0):
    """The joints' poses in the room. `closure` runs from an open hand at 0 to the shape at 1."""
    return [within(palm, joint) for joint in _joints(side, shape, closure, size)]


@lru_cache(256)
def _joints(side, shape, closure, size):
    (open_bends, open_thumb), (bends, thumb) = SHAPES["open"], SHAPES[shape]
    if isinstance(thumb, int):
        thumb = add(_finger(thumb, bends[thumb])[-1].position, (-0.4, -0.7, -0.59), PADS)
    joints = [Pose(), Pose(WRIST), *_thumb(lerp(open_thumb, thumb, closure))]
    for finger in range(4):
        joints += _finger(finger, lerp(open_bends[finger], bends[finger], closure))
    flip = -1 if side == "left" else 1
    return [
        Pose(scaled((flip * x, y, z), size), (w, i, flip * j, flip * k))
        for (x, y, z), (w, i, j, k) in ((each.position, each.orientation) for each in joints)
    ]


def _finger(finger, bends):
    base, at, bones = FINGERS[finger]
    joints, pitch = [Pose(base, _along(np.subtract(at, base), (0, 0, 1)))], 0.0
    for bone, bend in zip(bones, bends, strict=True):
        pitch -= math.radians(bend)
        turn = facing(math.radians(SPLAY[finger]), pitch)
        joints.append(Pose(at, turn))
        at = add(at, rotated((0, bone, 0), turn))
    return [*joints, Pose(at, turn)]


def _thumb(tip):
    """Both joints bend alike, by as much as puts the tip there."""

    def bent(bend):
        return np.array(THUMB_BONES) * np.exp(-1j * bend * np.arange(3))

    reach = np.subtract(tip, THUMB_BASE)
    length = np.linalg.norm(reach)
    bones = bent(brentq(lambda bend: abs(bent(bend).sum()) - length, 0, 1.5))
    bones *= length / bones.sum()
    along = reach / length
    nail = np.array((-1.0, -0.3, -0.2))
    nail -= along * (nail @ along)
    nail /= np.linalg.norm(nail)
    joints, at = [], THUMB_BASE
    for bone in bones:
        step = bone.real * along + bone.imag * nail
        turn = _along(step, bone.real * nail - bone.imag * along)
        joints.append(Pose(at, turn))
        at = add(at, step.tolist())
    return [*joints, Pose(at, turn)]


def _along(forward, up):
    forward = forward / np.linalg.norm(forward)
    right = np.cross(forward, up)
    right /= np.linalg.norm(right)
    axes = np.column_stack([right, forward, np.cross(right, forward)])
    return tuple(Rotation.from_matrix(axes).as_quat(scalar_first=True).tolist())
