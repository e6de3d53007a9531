"""A calibrated pair of PSD cameras: eight currents give a position, or the reason for none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from input.errors import BadInputError
from input.pose import Vec3, add, dot, lerp, sub
from input.psd.camera import PAIRINGS, Camera, spot

CHANNELS = tuple(f"{side}_{number}" for side in ("left", "right") for number in (1, 2, 3, 4))
RANGE = (0.1, 12.0)  # m from a camera, outside which no marker can be
_PARALLEL = 1e-6  # the squared sine between two rays


class Rejection(StrEnum):
    CLIPPED = "clipped"
    DIM = "dim"
    INCONSISTENT = "inconsistent"


@dataclass(frozen=True, slots=True)
class Stereo:
    left: Camera
    right: Camera
    max_miss: Annotated[float, Field(gt=0)]  # rad by which the two rays may miss each other
    max_imbalance: Annotated[float, Field(gt=0)]  # of the third value of `spot`
    version: Literal[1] = 1

    def locate(self, currents: Sequence[float], dim: float = 0.0) -> Vec3 | Rejection:
        """The dark sample is already subtracted, and each camera's sum must be above `dim`.

        A second light, a reflection or a broken electrode unbalances the currents or parts the
        rays, and is inconsistent.
        """
        rays = []
        for camera, own in ((self.left, currents[:4]), (self.right, currents[4:])):
            if not sum(own) > dim:
                return Rejection.DIM
            u, v, imbalance = spot(own, camera.corners)
            on_sensor = abs(u) <= 1 and abs(v) <= 1 and abs(imbalance) <= self.max_imbalance
            if not (on_sensor and (ray := camera.ray(u, v))):
                return Rejection.INCONSISTENT
            rays.append(ray)
        point, miss = meeting(self.left.position, rays[0], self.right.position, rays[1])
        return point if miss <= self.max_miss else Rejection.INCONSISTENT

    def table(self) -> dict[str, Any]:
        """As plain JSON values, for `from_table`."""
        return dict(TypeAdapter(Stereo).dump_python(self, mode="json"))


def meeting(start: Vec3, way: Vec3, other_start: Vec3, other_way: Vec3) -> tuple[Vec3, float]:
    """The point nearest in angle to two unit rays, and the angle by which they miss each other."""
    between, cosine = sub(other_start, start), dot(way, other_way)
    spread = 1 - cosine * cosine
    if not spread > _PARALLEL:
        return start, math.inf
    along, other_along = dot(between, way), dot(between, other_way)
    reach = (along - cosine * other_along) / spread
    other_reach = (cosine * along - other_along) / spread
    if not (RANGE[0] < reach < RANGE[1] and RANGE[0] < other_reach < RANGE[1]):
        return start, math.inf
    near, other_near = add(start, way, reach), add(other_start, other_way, other_reach)
    share = reach**2 / (reach**2 + other_reach**2)
    return lerp(near, other_near, share), 2 * math.dist(near, other_near) / (reach + other_reach)


def from_table(table: object, name: str) -> Stereo:
    """Raises BadInputError, naming the input, unless it is a sound calibration."""
    try:
        stereo = TypeAdapter(Stereo).validate_python(table)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "table"
    else:
        if all(map(_sound, (stereo.left, stereo.right))):
            return stereo
        where = "camera"
    raise BadInputError(
        f"The calibration of {name} has a bad {where[:40]}. Run: gambol calibrate {name}"
    )


def _sound(camera: Camera) -> bool:
    numbers = (*camera.position, *camera.distortion, *(n for row in camera.rays for n in row))
    return camera.corners in PAIRINGS and all(abs(number) < 1e6 for number in numbers)
