"""An orientation in its other forms: three angles, a rotation vector, and a matrix."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from input.pose import IDENTITY, ZERO, Quat, Vec3, rotated, yaw_pitch

Rows = tuple[Vec3, Vec3, Vec3]


class Angles(NamedTuple):
    """About Z, then the turned X, then the turned Y."""

    yaw: float
    pitch: float
    roll: float  # A positive one lowers the right side.


def yaw_pitch_roll(orientation: Quat) -> Angles:
    right, up = rotated((1.0, 0.0, 0.0), orientation), rotated((0.0, 0.0, 1.0), orientation)
    return Angles(*yaw_pitch(orientation), math.atan2(-right[2], up[2]))


def matrix(orientation: Quat) -> NDArray[Any]:
    return np.array(rows_of(orientation))


def quaternion(rotation: NDArray[Any]) -> Quat:
    """The inverse of `matrix`."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = rotation.tolist()
    multiples = (
        (1 + xx + yy + zz, zy - yz, xz - zx, yx - xy),
        (zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx),
        (xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy),
        (yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz),
    )
    w, x, y, z = multiples[max(range(4), key=lambda row: multiples[row][row])]
    length = math.copysign(math.hypot(w, x, y, z), w)
    return (w / length, x / length, y / length, z / length)


def from_vector(x: float, y: float, z: float) -> Quat:
    """The rotation about this vector, by its length."""
    angle = math.hypot(x, y, z)
    if angle < 1e-12:
        return IDENTITY
    share = math.sin(angle / 2) / angle
    return (math.cos(angle / 2), x * share, y * share, z * share)


def to_vector(rotation: Quat) -> Vec3:
    w, x, y, z = rotation
    sine = math.hypot(x, y, z)
    if sine < 1e-12:
        return ZERO
    share = math.copysign(2 * math.atan2(sine, abs(w)) / sine, w)
    return (x * share, y * share, z * share)


def undone(rotation: Quat) -> Quat:
    w, x, y, z = rotation
    return (w, -x, -y, -z)


def yawed(rotation: Quat, yaw: float) -> Quat:
    """`rotation`, followed by a turn about Z."""
    w, x, y, z = rotation
    cos, sin = math.cos(yaw / 2), math.sin(yaw / 2)
    return (cos * w - sin * z, cos * x - sin * y, cos * y + sin * x, cos * z + sin * w)


def normalised(rotation: Quat) -> Quat:
    w, x, y, z = rotation
    length = math.hypot(w, x, y, z)
    return (w / length, x / length, y / length, z / length)


def rows_of(rotation: Quat) -> Rows:
    w, x, y, z = rotation
    return (
        (1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)),
        (2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)),
        (2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)),
    )


def times(rows: Rows, vector: Vec3) -> Vec3:
    (a, b, c), (d, e, f), (g, h, i) = rows
    x, y, z = vector
    return (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z)


def levelling(up: Vec3) -> Quat:
    """The least rotation that makes `up` point up."""
    x, y, z = up
    level = math.hypot(x, y)
    if level < 1e-9:
        return IDENTITY if z >= 0 else (0.0, 1.0, 0.0, 0.0)
    share = math.atan2(level, z) / level
    return from_vector(y * share, -x * share, 0.0)


def heading(rotation: Quat) -> float:
    """The yaw of a limb, read from its X axis, which stays level however far the limb pitches."""
    w, x, y, z = rotation
    return math.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z))
