"""A finished lap, which a later game can show as a ghost."""

import math
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

SAMPLE_TICKS = 9  # between the places of a lap's path
SAMPLE_SECONDS = 0.1
MAX_SAMPLES = 36_000  # an hour

Place = tuple[float, float, float, float]  # the feet, and the size


@dataclass(frozen=True, slots=True)
class Lap:
    splits: tuple[float, ...]  # s from the start to each later banner
    coins: tuple[int, ...]  # taken, of each stage
    path: tuple[Place, ...]

    @property
    def seconds(self) -> float:
        return self.splits[-1]

    def place(self, seconds: float) -> Place:
        """Where the runner was. A teleport or a respawn is not interpolated."""
        index, share = divmod(max(seconds, 0.0) / SAMPLE_SECONDS, 1)
        a, b = (self.path[min(int(index) + more, len(self.path) - 1)] for more in (0, 1))
        if math.dist(a, b) > 1.5:
            return a
        x, y, z, size = (start + (end - start) * share for start, end in zip(a, b, strict=True))
        return (x, y, z, size)


@runtime_checkable
class Lapped(Protocol):
    """Rules whose best lap the app keeps, for each course."""

    @property
    def course_name(self) -> str: ...
    @property
    def map_hash(self) -> str: ...
    @property
    def lap(self) -> Lap | None: ...
