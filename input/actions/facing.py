"""Which way the player faces in the room, by each part of them that can show it."""

import math

from input.body import Body, Part, Tracking
from input.pose import rotated, sub, yaw_pitch
from input.skeleton import HEAD, ROOT, SIDES

NARROWEST = 0.08  # m between the shoulders seen from above, below which they show no direction


def tracked(body: Body, *names: str) -> Part | None:
    """The first of the named parts that is really seen."""
    parts = map(body.parts.get, names)
    return next((part for part in parts if part and part.state is Tracking.TRACKED), None)


def of_shoulders(body: Body) -> float | None:
    left, right = (tracked(body, f"shoulder_{side}") for side in SIDES)
    if not (left and right):
        return None
    x, y, _ = sub(right.position, left.position)
    return math.atan2(y, x) if math.hypot(x, y) > NARROWEST else None


def of_head(body: Body) -> float | None:
    return yaw_of(tracked(body, HEAD))


def yaw_of(part: Part | None) -> float | None:
    return yaw_pitch(part.orientation)[0] if part and part.orientation else None


def of_waist(body: Body) -> float | None:
    return _mean_yaw([tracked(body, ROOT)])


def of_feet(body: Body) -> float | None:
    return _mean_yaw([tracked(body, f"foot_{side}", f"ankle_{side}") for side in SIDES])


def _mean_yaw(parts: list[Part | None]) -> float | None:
    """By each one's sideways axis, which a foot keeps level as it rolls from heel to toe."""
    x = y = 0.0
    for part in parts:
        if not (part and part.orientation):
            return None
        across = rotated((1.0, 0.0, 0.0), part.orientation)
        x, y = x + across[0], y + across[1]
    return math.atan2(y, x)
