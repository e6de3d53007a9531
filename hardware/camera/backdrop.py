"""What the simulated camera sees besides the markers: a cluttered room, and the person."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from input.marker.camera import NEAREST, Camera, Grey, Region
from input.pose import Pose
from input.skeleton import SIDES

THINGS = 90  # on the wall and the shelves
DECOYS = 5  # dark-framed grids that look like markers, and are none

_SHIRT, _SLEEVE, _TROUSERS, _SKIN = 70, 84, 48, 150  # grey levels
# From, to, radius in metres and shade; the furthest first.
_LIMBS = (
    *((f"knee_{side}", f"ankle_{side}", 0.055, _TROUSERS) for side in SIDES),
    *((f"hip_{side}", f"knee_{side}", 0.075, _TROUSERS) for side in SIDES),
    ("spine_shoulder", "head", 0.05, _SKIN - 25),
    ("spine_base", "spine_mid", 0.15, _SHIRT),
    *((f"hip_{side}", f"shoulder_{side}", 0.06, _SHIRT) for side in SIDES),
    ("spine_mid", "spine_mid", 0.17, _SHIRT),
    ("shoulder_left", "shoulder_right", 0.07, _SHIRT),
    ("head", "head", 0.1, _SKIN),
    *((f"shoulder_{side}", f"elbow_{side}", 0.05, _SLEEVE) for side in SIDES),
    *((f"elbow_{side}", f"wrist_{side}", 0.038, _SKIN - 12) for side in SIDES),
    *((f"wrist_{side}", f"hand_{side}", 0.045, _SKIN) for side in SIDES),
)


class Limb(NamedTuple):
    ends: list[list[int]]  # pixels
    radius: int
    shade: int


@lru_cache(maxsize=4)
def room(width: int, height: int, seed: int) -> Grey:
    import cv2

    random = np.random.default_rng(seed)
    wall = random.uniform(110, 175, (4, 6)).astype(np.uint8)
    picture = np.asarray(cv2.resize(wall, (width, height), interpolation=cv2.INTER_CUBIC), np.uint8)
    picture[height * 4 // 5 :] //= 2
    for _ in range(THINGS):
        x, y = (int(random.uniform(0, each)) for each in (width, height * 0.85))
        across, down = (random.uniform(0.01, 0.1, 2) * height).astype(int).tolist()
        shade = int(random.integers(25, 225))
        if random.random() < 0.25:
            cv2.circle(picture, (x, y), across // 2, shade, -1)
        else:
            cv2.rectangle(picture, (x, y), (x + across, y + down), shade, -1)
    for _ in range(DECOYS):
        cells = np.pad(np.pad(random.integers(0, 2, (4, 4)), 1), 1, constant_values=1)
        decoy = np.kron(cells * 170 + 35, np.ones((height // 120 + 1,) * 2))
        x, y = (int(random.uniform(0, each - len(decoy))) for each in (width, height))
        picture[y : y + len(decoy), x : x + len(decoy)] = decoy
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), 1.2), np.uint8)


def limbs(camera: Camera, joints: Mapping[str, Pose]) -> list[Limb]:
    present = [limb for limb in _LIMBS if limb[0] in joints and limb[1] in joints]
    if not present:
        return []
    ends = np.array([[joints[name].position for name in limb[:2]] for limb in present])
    pixels, ahead = camera.project(ends)
    return [
        Limb(at, round(limb[2] * camera.focal / distance), limb[3])
        for limb, at, distance in zip(
            present, pixels.astype(int).tolist(), ahead.min(1).tolist(), strict=True
        )
        if distance > 4 * NEAREST
    ]


def draw(picture: Grey, region: Region, person: list[Limb]) -> None:
    import cv2

    for ((ax, ay), (bx, by)), radius, shade in person:
        ax, bx, ay, by = ax - region.left, bx - region.left, ay - region.top, by - region.top
        across = min(ax, bx) - radius < region.width and max(ax, bx) + radius > 0
        if across and min(ay, by) - radius < region.height and max(ay, by) + radius > 0:
            cv2.line(picture, (ax, ay), (bx, by), shade, max(1, 2 * radius))
