"""The command `walk`: a simulated walker follows a route through the world, inside a room."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.walk.route import MAX_CORNERS, Route
from app.walk.walkers import HumanWalker, IdealWalker, Walker
from assets.files import replacing
from input.command import TICK
from input.errors import BadInputError
from input.pose import Vec2
from locomotion.walking.guide import PERSON_LAG, Guide, make_guide
from locomotion.walking.room import Floats, Spot, clearances
from locomotion.walking.tables import Shelf, build_now

HEADER = ("t", "room_x", "room_y", "room_yaw", "world_x", "world_y", "world_yaw", "resetting")
FORESIGHTS = ("none", "corner", "route")
WALKERS = ("ideal", "human")
SETTLING = 10.0  # m at the start that the figures leave out
WALKING = 0.2  # m/s below which a tick has no curvature to speak of
_PATIENCE = 20  # times the ideal walker's seconds, after which a walk is given up


class Figures(NamedTuple):
    metres: float  # in the world
    resets: int
    rms: float  # 1/m by which the real path's curvature differs from the world's
    peak: float  # 1/m
    clearance: float  # m from a wall, at the least

    def __str__(self) -> str:
        return (
            f"{self.metres:.1f} m, {self.resets} resets, curvature deviation {self.rms:.2f}/m RMS "
            f"and {self.peak:.2f}/m at most, never nearer a wall than {self.clearance:.2f} m"
        )


def walk(
    route: Route,
    outline: Sequence[Vec2],
    locomotion: str,
    foresight: str = "none",
    walker: str = "ideal",
    shelf: Shelf = build_now,
) -> Floats:
    """A row of `HEADER` for each tick."""
    lag = PERSON_LAG if walker == "human" else 0.0
    return walk_with(
        make_guide(outline, locomotion, lag, foresight, shelf), route, foresight, walker
    )


def walk_with(guide: Guide, route: Route, foresight: str, walker: str) -> Floats:
    """The walker starts at the room's origin, facing along the first leg."""
    way = route.legs()
    if len(way.yaws) > MAX_CORNERS:
        raise BadInputError(f"The route has over {MAX_CORNERS:,} corners. Split it.")
    person: Walker = HumanWalker(route, way) if walker == "human" else IdealWalker(way)
    guide.place(Spot(*way.points[0], way.yaws[0] if way.yaws else 0.0))
    if foresight == "route":
        guide.foresee(way.points)
    recorded = route.times[-1] - route.times[0] if route.times else 0.0
    rows, told = list[tuple[float, ...]](), -1
    head: Spot | None = Spot(0.0, 0.0)
    for tick in range(round((_PATIENCE * (way.length + len(way.points)) + recorded) / TICK)):
        if head is None:
            return np.array(rows)
        if foresight == "corner" and person.leg != told:
            told = person.leg
            guide.foresee(way.points[told : told + 2])
        resetting = guide.turning is not None
        world = guide.follow(tick * TICK, head)
        rows.append((tick * TICK, *head, *world, resetting or guide.turning is not None))
        head = person.step(world, guide.turning)
    raise BadInputError("The walker could not finish this route in this room. Use a larger room.")


def deviations(rows: Floats) -> tuple[NDArray[np.bool_], Floats, Floats]:
    """Which ticks are walked; and of those, the curvature that is added and the real length."""
    steps = np.diff(rows, axis=0)
    real = np.hypot(steps[:, 1], steps[:, 2])
    walking = (real > WALKING * TICK) & (rows[1:, 7] == 0)
    return walking, (steps[:, 3] - steps[:, 6])[walking] / real[walking], real[walking]


def measure(rows: Floats, outline: Sequence[Vec2], settling: float = SETTLING) -> Figures:
    """From the rows alone, leaving out the first `settling` metres."""
    steps = np.diff(rows, axis=0)
    virtual = np.hypot(steps[:, 4], steps[:, 5])
    counted = np.cumsum(virtual) >= settling
    walking, curvature, real = deviations(rows)
    curvature, real = curvature[counted[walking]], real[counted[walking]]
    return Figures(
        float(virtual[counted].sum()),
        int((steps[counted, 7] > 0).sum()),
        math.sqrt(np.average(curvature**2, weights=real)) if len(real) else 0.0,
        float(np.abs(curvature).max(initial=0.0)),
        float(clearances(rows[:, 1], rows[:, 2], outline).min()),
    )


def write_rows(rows: Floats, path: Path) -> None:
    formats = ["%.6f", *["%.9f"] * 6, "%d"]
    with replacing(path) as file:
        np.savetxt(file, rows.round(9) + 0.0, formats, ",", header=",".join(HEADER), comments="")
