"""The command `walk`: a simulated walker follows a route through the world, inside a room."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.folders import user_folders
from app.walk.walkers import HumanWalker, IdealWalker, Route, Walker
from assets.cache import Cache
from assets.files import replacing
from input.command import TICK
from input.errors import BadInputError
from input.pose import Vec2
from input.table import LENGTH_UNITS, TIME_UNITS, Table
from locomotion.walking.guide import PERSON_LAG, Guide, make_guide
from locomotion.walking.room import Floats, Spot, clearances
from locomotion.walking.tables import Arrays, Report, Shelf, build_now

HEADER = ("t", "room_x", "room_y", "room_yaw", "world_x", "world_y", "world_yaw", "resetting")
FORESIGHTS = ("none", "corner", "route")
WALKERS = ("ideal", "human")
MAX_METRES, MAX_SECONDS = 10_000.0, 4 * 3600.0  # of a route
MAX_POINTS, MAX_CORNERS = 1_000_000, 10_000
MAX_COORDINATE = 1e7  # m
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


def read_route(path: Path) -> Route:
    columns = {"x": LENGTH_UNITS, "y": LENGTH_UNITS, "t": TIME_UNITS}
    table = Table(path, columns, "x, y, and t for a recorded walk", key="x")
    if "y" not in table.columns:
        raise BadInputError(f"{path} has no column y. It needs x, y, and t for a recorded walk.")
    rows: list[tuple[float, float, float, int]] = []
    for x, row in table.rows():
        y, t = table.number(row, "y"), table.number(row, "t") if "t" in table.columns else math.nan
        if max(abs(x), abs(y)) > MAX_COORDINATE or len(rows) >= MAX_POINTS:
            raise table.error(f"a route has at most {MAX_POINTS:,} points, within 10,000 km of 0")
        if not math.isnan(x + y):
            rows.append((t, x, y, table.line))
    points, times = [], list[float]()
    timed = any(not math.isnan(row[0]) for row in rows)
    for t, x, y, table.line in rows:
        if times and t < times[-1]:
            raise table.error("t goes back. Sort the rows by time")
        if not timed or t > (times[-1] if times else -math.inf):
            points.append((x, y))
            times += [t] * timed
    if len(points) < 2:
        raise BadInputError(f"{path} has fewer than two points. A route needs a start and an end.")
    metres = np.hypot(*np.diff(points, axis=0).T).sum()
    if metres > MAX_METRES or (times and times[-1] - times[0] > MAX_SECONDS):
        raise BadInputError(
            f"{path} is over {MAX_METRES / 1000:g} km or {MAX_SECONDS / 3600:g} hours long. "
            "Check that it is in metres and seconds, or split it."
        )
    return Route(points, times or None)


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


def cached(name: str, build: Callable[[Report], Arrays]) -> Arrays:
    """The Shelf of the user's cache. A terminal shows the progress of a table that is new."""

    def bake() -> Arrays:
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Working out the room", total=1)
            return build(lambda share: bar.update(task, completed=share))

    return Cache(user_folders().cache).fetch(name, bake)


def write_rows(rows: Floats, path: Path) -> None:
    formats = ["%.6f", *["%.9f"] * 6, "%d"]
    with replacing(path) as file:
        np.savetxt(file, rows.round(9) + 0.0, formats, ",", header=",".join(HEADER), comments="")
