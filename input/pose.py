"""Positions and orientations as plain tuples, which beat numpy at this size.

Metres and radians. X is right, Y forward and Z up. Yaw is anticlockwise from +Y, pitch is up from
the horizon, and a quaternion is (w, x, y, z).
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Quat = tuple[float, float, float, float]

ZERO: Vec3 = (0.0, 0.0, 0.0)
FORWARD: Vec3 = (0.0, 1.0, 0.0)
IDENTITY: Quat = (1.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Pose:
    position: Vec3 = ZERO
    orientation: Quat = IDENTITY

    def __init__(self, position: Vec3 = ZERO, orientation: Quat = IDENTITY) -> None:
        _set_position(self, position)
        _set_orientation(self, orientation)


def slot_setters(frozen: type) -> list[Callable[[Any, Any], None]]:
    """With these a frozen dataclass is made twice as fast as by its own `__init__`."""
    return [vars(frozen)[each.name].__set__ for each in fields(frozen)]


_set_position, _set_orientation = slot_setters(Pose)


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def add(a: Vec3, b: Vec3, times: float = 1.0) -> Vec3:
    """a + b * times."""
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def sub(a: Vec3, b: Vec3) -> Vec3:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def scaled(a: Vec3, times: float) -> Vec3:
    return (a[0] * times, a[1] * times, a[2] * times)


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec3, b: Vec3) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def lerp(a: Vec3, b: Vec3, share: float) -> Vec3:
    x, y, z = a
    return (x + (b[0] - x) * share, y + (b[1] - y) * share, z + (b[2] - z) * share)


def limited(a: Vec3, length: float) -> Vec3:
    """`a`, shortened to `length` if it is longer."""
    norm = math.hypot(*a)
    return scaled(a, length / norm) if norm > length else a


def unit(a: Vec3) -> Vec3:
    return scaled(a, 1 / (math.hypot(*a) or 1.0))


def level_distance(a: Vec3, b: Vec3) -> float:
    """The distance seen from above."""
    return math.hypot(a[0] - b[0], a[1] - b[1])


def turned(a: Vec3, yaw: float) -> Vec3:
    """`a` turned about Z."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    return (a[0] * cos - a[1] * sin, a[0] * sin + a[1] * cos, a[2])


def wrapped(angle: float) -> float:
    """The same angle, from -pi to pi."""
    return math.remainder(angle, math.tau)


def bearing(direction: Vec3) -> Vec2:
    """The yaw and pitch that look along `direction`."""
    x, y, z = direction
    return math.atan2(-x, y), math.atan2(z, math.hypot(x, y))


def facing(yaw: float, pitch: float = 0.0) -> Quat:
    """The upright orientation with this yaw and pitch."""
    cy, sy = math.cos(yaw / 2), math.sin(yaw / 2)
    cp, sp = math.cos(pitch / 2), math.sin(pitch / 2)
    return (cy * cp, cy * sp, sy * sp, sy * cp)


def composed(a: Quat, b: Quat) -> Quat:
    """The rotation `b` followed by `a`."""
    aw, ax, ay, az = a
    bw, bx, by, bz = b
    return (
        aw * bw - ax * bx - ay * by - az * bz,
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
    )


def rotated(a: Vec3, by: Quat) -> Vec3:
    """Recordings' hashes depend on the order of this arithmetic."""
    (w, i, j, k), (x, y, z) = by, a
    p, q, r = (j * z - k * y) * 2.0, (k * x - i * z) * 2.0, (i * y - j * x) * 2.0
    return (x + p * w + (j * r - k * q), y + q * w + (k * p - i * r), z + r * w + (i * q - j * p))


def placed(frame: Pose, pose: Pose) -> Pose:
    """`pose`, which is given in the axes of `frame`, in the axes that `frame` is given in."""
    position = add(frame.position, rotated(pose.position, frame.orientation))
    return Pose(position, composed(frame.orientation, pose.orientation))


def inverse(pose: Pose) -> Pose:
    w, x, y, z = pose.orientation
    return Pose(rotated(scaled(pose.position, -1.0), (w, -x, -y, -z)), (w, -x, -y, -z))


def yaw_pitch(orientation: Quat) -> Vec2:
    """Where an orientation looks."""
    return bearing(rotated(FORWARD, orientation))
