"""Which sensor is where, and which way round, from how each tilts in a few held poses."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from input.errors import BadInputError
from input.imu.reading import FEET, HEAD, PLACES, SHINS, THIGHS, WAIST, Reading
from input.orientation import Rows, times
from input.pose import Vec3, cross, dot, scaled, unit

POSES = ("stand", "left", "right", "squat", "bow", "look_up")
# About how far each place pitches back, in degrees, in each pose after the first.
PITCHES = {
    WAIST: (5, 5, -20, -35, 0),
    THIGHS["left"]: (35, 0, 45, 0, 0),
    THIGHS["right"]: (0, 35, 45, 0, 0),
    SHINS["left"]: (30, 0, -25, 0, 0),
    SHINS["right"]: (0, 30, -25, 0, 0),
    FEET["left"]: (30, 0, 0, 0, 0),
    FEET["right"]: (0, 30, 0, 0, 0),
    HEAD: (0, 0, -5, -45, 35),
}
TILTED = math.radians(12)  # A sensor that never tilts so far is not being worn.
LEAST_MATCH = 0.85  # the cosine between a sensor's tilts and its place's


class Mount(NamedTuple):
    place: str
    axes: Rows  # the limb's right, forward and up, in the sensor's axes

    def aligned(self, reading: Reading) -> Reading:
        (p, q, r), (x, y, z), field = reading
        place, axes = self
        (a, b, c), (d, e, f), (g, h, i) = axes
        return Reading(
            (a * p + b * q + c * r, d * p + e * q + f * r, g * p + h * q + i * r),
            (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z),
            times(axes, field) if field and place == WAIST else None,
        )


def tilt(up: Vec3, standing: Vec3) -> Vec3:
    """The rotation vector, in a sensor's axes, by which it turned since it read `standing`."""
    axis = cross(up, standing)
    return scaled(unit(axis), math.atan2(math.hypot(*axis), dot(up, standing)))


def find_mounts(poses: Sequence[Mapping[str, Vec3]]) -> dict[str, Mount]:
    """From each sensor's acceleration in each of `POSES`. Empty if the poses make no sense."""
    from scipy.optimize import linear_sum_assignment

    standing = poses[0]
    tilts = {
        name: np.array([tilt(pose[name], up) for pose in poses[1:]])
        for name, up in standing.items()
        if all(name in pose for pose in poses)
    }
    worn = [name for name, each in tilts.items() if np.linalg.norm(each, axis=1).max() > TILTED]
    if not 0 < len(worn) <= len(PITCHES):
        return {}
    patterns = np.array([*PITCHES.values()], float)
    patterns /= np.linalg.norm(patterns, axis=1, keepdims=True)
    # For each sensor and place, the axis that it must have pitched about, as long as the match.
    axes = np.array([patterns @ tilts[name] / np.linalg.norm(tilts[name]) for name in worn])
    matches = np.linalg.norm(axes, axis=2)
    sensors, places = linear_sum_assignment(matches, maximize=True)
    if matches[sensors, places].min() < LEAST_MATCH:
        return {}
    mounts = {}
    for sensor, place in zip(sensors, places, strict=True):
        up, right = unit(standing[worn[sensor]]), unit(axes[sensor, place].tolist())
        mounts[worn[sensor]] = Mount([*PITCHES][place], (right, cross(up, right), up))
    return mounts


def to_table(mounts: Mapping[str, Mount]) -> dict[str, Any]:
    return {
        name: {"place": mount.place, "axes": np.round(mount.axes, 6).tolist()}
        for name, mount in mounts.items()
    }


def from_table(table: Any, name: str) -> dict[str, Mount]:
    try:
        mounts = {sensor: Mount(row["place"], _axes(row["axes"])) for sensor, row in table.items()}
        places = {mount.place for mount in mounts.values()}
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        mounts, places = {}, set()
    if not mounts or len(places.intersection(PLACES)) < len(mounts):
        raise BadInputError(f"The calibration of {name} is damaged. Run: gambol calibrate {name}")
    return mounts


def _axes(stored: Any) -> Rows:
    right, forward, up = ((float(x), float(y), float(z)) for x, y, z in stored)
    errors = (math.hypot(*right) - 1, math.hypot(*up) - 1, dot(right, up))
    if not all(abs(error) < 0.01 for error in (*errors, math.dist(cross(up, right), forward))):
        raise ValueError("not a rotation")
    return (right, forward, up)
