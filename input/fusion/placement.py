"""Where one sensor's room lies in the room that all share, and how that is stored."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from input.errors import BadInputError
from input.pose import Pose, Vec2, facing, turned

Floats = NDArray[np.float64]

TABLE = "sensors"  # of the calibration: a placement for each sensor's name
FURTHEST = 30.0  # m


class Placement(NamedTuple):
    """Each sensor levels itself on the floor, which leaves a turn and a shift."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    yaw: float = 0.0

    @property
    def pose(self) -> Pose:
        return Pose((self.x, self.y, self.z), facing(self.yaw))

    @property
    def frame(self) -> Floats:
        """In rows: its three axes, and its origin."""
        return _frame(self)

    def into_room(self, points: Floats) -> Floats:
        return np.asarray(points @ self.frame[:3] + self.frame[3])

    def out_of_room(self, points: Floats) -> Floats:
        return np.asarray((points - self.frame[3]) @ self.frame[:3].T)

    def with_origin(self, spot: Vec2) -> "Placement":
        """For a sensor that has since moved its own origin to `spot`."""
        x, y, _ = turned((*spot, 0.0), self.yaw)
        return self._replace(x=self.x + x, y=self.y + y)


@lru_cache(maxsize=64)
def _frame(placement: Placement) -> Floats:
    cos, sin = math.cos(placement.yaw), math.sin(placement.yaw)
    return np.array(((cos, sin, 0.0), (-sin, cos, 0.0), (0.0, 0.0, 1.0), placement[:3]))


def as_table(placements: Mapping[str, Placement]) -> dict[str, Any]:
    return {
        TABLE: {
            name: {key: round(value, 4) for key, value in placement._asdict().items()}
            for name, placement in placements.items()
        }
    }


def stored(calibration: Mapping[str, Any], name: str) -> Placement | None:
    row = calibration.get(TABLE, {}).get(name)
    if row is None:
        return None
    values = [row.get(key) for key in Placement._fields] if isinstance(row, Mapping) else []
    sound = [float(v) for v in values if isinstance(v, int | float) and abs(v) <= FURTHEST]
    if len(sound) < len(Placement._fields):
        raise BadInputError(
            f"The calibration of where {name} stands is damaged.\n"
            "Run gambol calibrate again, naming all the sensors."
        )
    return Placement(*sound)
