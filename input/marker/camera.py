"""A pinhole camera in the room, and the regions of its pictures."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from input.orientation import matrix
from input.pose import Pose

Grey = NDArray[np.uint8]
Floats = NDArray[Any]  # of single or double precision

NEAREST = 0.05  # m from the lens
FIELD_OF_VIEW = 65.0  # degrees across, usual of a webcam or a phone


class Region(NamedTuple):
    """Pixels from the top left. `right` and `bottom` are just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def round(cls, pixels: Floats, margin: float) -> "Region":
        low = (math.floor(min(each) - margin) for each in pixels.T.tolist())
        high = (math.ceil(max(each) + margin) + 1 for each in pixels.T.tolist())
        return cls(*low, *high)

    @property
    def width(self) -> int:
        return max(0, self.right - self.left)

    @property
    def height(self) -> int:
        return max(0, self.bottom - self.top)

    def within(self, other: "Region") -> "Region":
        return Region(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def slices(self, left: int = 0, top: int = 0) -> tuple[slice, slice]:
        """For an array whose first pixel is at `left`, `top`."""
        return slice(self.top - top, self.bottom - top), slice(self.left - left, self.right - left)


# Gives a region of one picture as the camera took it, mirrored or not.
Fetch = Callable[[Region], Grey]


def crops(picture: NDArray[Any]) -> Fetch:
    """From a whole grey, BGR or BGRA picture, converting only what is asked for."""
    import cv2

    def fetch(region: Region) -> Grey:
        crop = picture[region.slices()]
        return crop if crop.ndim == 2 else np.asarray(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY))

    return fetch


@dataclass(frozen=True)
class Camera:
    """It looks along its own +Y, with +Z at the top of the picture."""

    width: int
    height: int
    focal: float  # pixels
    pose: Pose = field(default_factory=Pose)
    mirrored: bool = False

    @property
    def whole(self) -> Region:
        return Region(0, 0, self.width, self.height)

    @cached_property
    def position(self) -> Floats:
        return np.array(self.pose.position)

    @cached_property
    def axes(self) -> Floats:
        """OpenCV's axes (right, down, ahead) as columns, in the room."""
        return np.asarray(matrix(self.pose.orientation)[:, [0, 2, 1]] * (1, -1, 1))

    @cached_property
    def centre(self) -> Floats:
        return np.array([(self.width - 1) / 2, (self.height - 1) / 2])

    @cached_property
    def _scale(self) -> Floats:
        return np.array([-self.focal if self.mirrored else self.focal, self.focal])

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """The pixels of points in the room, and how far ahead each one is."""
        local = (points - self.position) @ self.axes
        ahead = local[..., 2]
        slopes = local[..., :2] / np.maximum(ahead, NEAREST)[..., None]
        return slopes * self._scale + self.centre, ahead

    def slopes(self, pixels: Floats) -> Floats:
        """Right and down for each metre ahead."""
        return np.asarray((pixels - self.centre) / self._scale)


def edges(corners: Floats) -> list[float]:
    """The lengths of a quadrilateral's four."""
    points = corners.tolist()
    return [math.dist(points[index], points[index - 3]) for index in range(4)]


def focal_length(width: int, field_of_view: float) -> float:
    """In pixels, from the degrees that the picture spans from side to side."""
    return width / 2 / math.tan(math.radians(field_of_view) / 2)
