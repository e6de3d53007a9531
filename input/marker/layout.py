"""The printed props, which the export, the tracker and the simulated camera must agree on.

A prop's origin is the centre of its FRONT face, which looks along +Y with +Z up. Left and right
are the wearer's. People have these on paper, so no id or proportion may change.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from input.marker.camera import Floats, Grey
from input.orientation import matrix
from input.pose import ZERO, Vec3, facing
from input.skeleton import HEAD

SIZE = 0.06  # m along the black square
SIZES = (0.005, 2.0)  # the least and most that can be set
CELLS = 7  # across the black square: five of code, and the border
PANEL = (CELLS + 2) / CELLS  # of the size: the square with a cell of white all round
FOLD = math.radians(45)  # of the cuff's sides, back from FRONT
KNUCKLES = 0.10  # m from the wrist to FRONT
BROW: Vec3 = (0.0, 0.10, 0.07)  # m from the head's centre to its marker

CUFF_IDS = {"right": (0, 1, 2), "left": (3, 4, 5)}  # FRONT, LEFT, RIGHT
FOREHEAD_ID = 6
PLAIN_ID = 7

# Top left first, clockwise as the camera sees them, for a side of 1.
SQUARE = np.array([[1, 0, 1], [-1, 0, 1], [-1, 0, -1], [1, 0, -1]]) / 2


@dataclass(frozen=True)
class Face:
    id: int
    size: float
    centre: Vec3 = ZERO
    yaw: float = 0.0

    @cached_property
    def rotation(self) -> Floats:
        return matrix(facing(self.yaw))

    @cached_property
    def corners(self) -> Floats:
        return np.asarray(SQUARE * self.size @ self.rotation.T + self.centre)


@dataclass(frozen=True)
class Prop:
    name: str  # where it is worn: left, right or head
    faces: tuple[Face, ...]


def cuff(side: str, size: float = SIZE, fold: float = FOLD) -> Prop:
    front, left, right = CUFF_IDS[side]
    half = size * PANEL / 2
    out, back = half * (1 + math.cos(fold)), -half * math.sin(fold)
    sides = Face(left, size, (-out, back, 0.0), fold), Face(right, size, (out, back, 0.0), -fold)
    return Prop(side, (Face(front, size), *sides))


def plain(side: str, size: float = SIZE) -> Prop:
    return Prop(side, (Face(PLAIN_ID, size),))


def steering(side: str, size: float = SIZE) -> Prop:
    """What the steering fist may show: its cuff, or the plain marker."""
    return Prop(side, cuff(side, size).faces + plain(side, size).faces)


def forehead(size: float = SIZE) -> Prop:
    return Prop(HEAD, (Face(FOREHEAD_ID, size),))


@cache
def pattern(marker: int) -> Grey:
    """A marker of DICT_5X5_1000 with its white margin, a pixel a cell: 1 is white."""
    import cv2

    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    cells = np.asarray(dictionary.generateImageMarker(marker, CELLS) > 0, np.uint8)
    return np.pad(cells, 1, constant_values=1)
