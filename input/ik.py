"""Inverse kinematics of an arm or a leg."""

import math

from input.pose import Vec3, add, clamp, cross, dot, scaled, sub

_SLACK = 1e-3  # share of its length by which a limb stops short of straight or folded flat


def two_bone(base: Vec3, goal: Vec3, upper: float, lower: float, bend: Vec3) -> tuple[Vec3, Vec3]:
    """The middle and end joints of a limb that reaches as near `goal` as its bones allow.

    The middle joint sticks out toward the direction `bend`.
    """
    way = sub(goal, base)
    distance = math.hypot(*way)
    along = scaled(way, 1 / distance) if distance > 1e-9 else (0.0, 0.0, -1.0)
    slack = _SLACK * (upper + lower)
    distance = clamp(distance, abs(upper - lower) + slack, upper + lower - slack)
    out = add(bend, along, -dot(bend, along))
    if math.hypot(*out) < 1e-6:
        out = cross(along, (1.0, 0.0, 0.0) if abs(along[0]) < 0.9 else (0.0, 1.0, 0.0))
    run = (upper**2 - lower**2 + distance**2) / (2 * distance)
    rise = math.sqrt(max(0.0, upper**2 - run**2))
    middle = add(add(base, along, run), out, rise / math.hypot(*out))
    return middle, add(base, along, distance)
