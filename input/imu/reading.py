"""What an inertial sensor gives, and where one can be worn."""

from typing import NamedTuple

from input.pose import Vec3
from input.skeleton import SIDES

GRAVITY = 9.80665  # m/s2

WAIST, HEAD = "waist", "head"
THIGHS, SHINS, FEET = (
    {side: f"{limb}_{side}" for side in SIDES} for limb in ("thigh", "shin", "foot")
)
LOWER_BODY = (WAIST, *THIGHS.values(), *SHINS.values(), *FEET.values())
PLACES = (*LOWER_BODY, HEAD)


class Reading(NamedTuple):
    gyro: Vec3  # rad/s
    accel: Vec3  # m/s2, which at rest points up
    field: Vec3 | None = None  # magnetic, in any unit
