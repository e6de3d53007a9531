"""An adult's hand as OpenXR's 26 joints, from the bends of its fingers. Bones keep their lengths.

In the hand's own axes the wrist is the origin, +Y runs to the knuckles and +Z out of the back.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from input.ik import two_bone
from input.pose import IDENTITY, Quat, Vec3, add, bearing, facing, sub

Floats = NDArray[np.float64]

# Of a right hand, in m: where a metacarpal starts, its knuckle, the bones beyond; and the splay.
_FINGERS: tuple[tuple[Vec3, Vec3, Vec3, float], ...] = (
    ((-0.013, 0.025, 0.0), (-0.024, 0.091, 0.0), (0.039, 0.023, 0.021), 0.06),
    ((-0.001, 0.025, 0.0), (-0.002, 0.094, 0.002), (0.043, 0.027, 0.022), 0.0),
    ((0.009, 0.025, 0.0), (0.018, 0.088, -0.002), (0.039, 0.026, 0.022), -0.07),
    ((0.018, 0.023, -0.002), (0.035, 0.078, -0.008), (0.031, 0.019, 0.02), -0.18),
)
_PALM: Vec3 = (-0.001, 0.058, 0.0)
_THUMB_BASE: Vec3 = (-0.023, 0.03, -0.015)
_THUMB_BONES = (0.044, 0.033, 0.026)
_PAD: Vec3 = (-0.005, -0.008, -0.006)  # from a fingertip to the tip of a thumb that touches it


def finger(number: int, bends: Sequence[float]) -> tuple[list[Vec3], list[Quat]]:
    """Its five joints, from the metacarpal to the tip."""
    base, at, bones, splay = _FINGERS[number]
    points, turns, pitch = [base, at], [IDENTITY], 0.0
    for bone, bend in zip(bones, bends, strict=True):
        pitch -= bend
        level = math.cos(pitch)
        at = add(at, (-math.sin(splay) * level, math.cos(splay) * level, math.sin(pitch)), bone)
        points.append(at)
        turns.append(facing(splay, pitch))
    return points, [*turns, turns[-1]]


def touching(number: int, bends: Sequence[float]) -> Vec3:
    """Where the thumb's tip is when it pinches that finger."""
    return add(finger(number, bends)[0][-1], _PAD)


def joints(side: str, bends: Floats, thumb: Vec3) -> tuple[Floats, Floats]:
    """Positions and orientations, from each finger's three bends and where the thumb reaches."""
    knuckle, tip = two_bone(
        _THUMB_BASE, thumb, _THUMB_BONES[0], 0.97 * sum(_THUMB_BONES[1:]), (-1.0, -0.3, 0.0)
    )
    joint, tip = two_bone(knuckle, tip, _THUMB_BONES[1], _THUMB_BONES[2], (-1.0, 0.0, 0.0))
    chain = [_THUMB_BASE, knuckle, joint, tip]
    points = [_PALM, (0.0, 0.0, 0.0), *chain]
    turns = [IDENTITY] * 2 + [facing(*bearing(sub(chain[n + 1], chain[n]))) for n in (0, 1, 2, 2)]
    for number, each in enumerate(bends.tolist()):
        more_points, more_turns = finger(number, each)
        points += more_points
        turns += more_turns
    flip = 1.0 if side == "right" else -1.0
    return np.array(points) * (flip, 1, 1), np.array(turns) * (1, 1, flip, flip)
