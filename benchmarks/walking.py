"""Motion Compression and redirection, for simulated walkers on made-up and on recorded routes.

Name parts to run only those: compression, redirect, human, planning, cafeteria. Plots go to the
folder that GAMBOL_PLOTS names, or else to `gambol-plots` among the temporary files.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from app import launch
from app.choice import Choice
from app.shell import Run
from app.walk.plot import plot_walk
from app.walk.route import Route, read_route
from app.walk.trial import Figures, measure, walk, walk_with
from app.walk.walkers import HumanWalker
from benchmarks.recordings import data_folder
from benchmarks.report import Figure, plots
from benchmarks.setting import chosen, new_user
from benchmarks.walking_baselines import PotentialField, SteerToCentre
from benchmarks.walking_routes import corridor
from games.events import Outcome
from games.mcquake.course import NAMES, Course
from input.command import TICK
from locomotion.walking.guide import KINDS, Guide, make_guide
from locomotion.walking.room import Floats, Room, Spot, rectangle
from locomotion.walking.tables import Arrays, Report, build_now

SIDES = (4, 6)  # m
FIRST_SEED, ROUTES, METRES = 100, 4, 200.0  # The tuning used seeds below 100.
RMS = {"corner": (1.0, 0.67), "route": (0.65, 0.36), "none": (1.2, 0.8)}  # 1/m, for each side
RESETS = (22, 13)  # in 100 m
BASELINES = {"steer to centre": SteerToCentre, "potential field": PotentialField}

_tables: dict[str, Arrays] = {}


def _shelf(name: str, build: Callable[[Report], Arrays]) -> Arrays:
    if name not in _tables:
        _tables[name] = build_now(name, build)
    return _tables[name]


@cache
def _routes(kind: str) -> list[Route]:
    if kind == "corridors":
        return [corridor(FIRST_SEED + seed, METRES) for seed in range(ROUTES)]
    return [read_route(path) for path in sorted((data_folder() / "walks").glob("*.csv"))]


def _pooled(label: str, side: int, walks: Sequence[Floats]) -> Figures:
    """Also plots the first."""
    outline = rectangle(side, side)
    each = [measure(rows, outline) for rows in walks]
    name = "-".join(label.replace(",", "").split())
    plot_walk(walks[0], outline, f"{label}: {each[0]}", plots() / f"walking-{name}.png")
    metres = sum(figures.metres for figures in each)
    return Figures(
        metres,
        sum(figures.resets for figures in each),
        math.sqrt(sum(figures.rms**2 * figures.metres for figures in each) / metres),
        max(figures.peak for figures in each),
        min(figures.clearance for figures in each),
    )


def _walked(label: str, side: int, routes: Sequence[Route], *how: str) -> Figures:
    locomotion, foresight, walker = how
    outline = rectangle(side, side)
    walks = [walk(route, outline, locomotion, foresight, walker, _shelf) for route in routes]
    return _pooled(label, side, walks)


def _resets(label: str, figures: Figures, most: float | None = None) -> Figure:
    return Figure(f"{label}: resets in 100 m", 100 * figures.resets / figures.metres, "", most)


def _compression() -> Iterator[Figure]:
    for index, side in enumerate(SIDES):
        for foresight, most in RMS.items():
            kind = "recorded" if foresight == "none" else "corridors"
            label = f"compression, {side} m, {kind}, {foresight}"
            figures = _walked(label, side, _routes(kind), "compression", foresight, "ideal")
            yield Figure(f"{label}: RMS", figures.rms, "1/m", most[index])
            yield Figure(f"{label}: peak", figures.peak, "1/m", {"corner": 2.0}.get(foresight))
            yield _resets(label, figures, 0.5 if foresight == "none" else 0.0)


def _redirect() -> Iterator[Figure]:
    for side, most in zip(SIDES, RESETS, strict=True):
        room = Room(rectangle(side, side))
        for kind in ("corridors", "recorded"):
            label, routes = f"redirect, {side} m, {kind}", _routes(kind)
            yield _resets(label, _walked(label, side, routes, "redirect", "none", "ideal"), most)
            for name, make in BASELINES.items():
                label = f"{name}, {side} m, {kind}"
                walks = [walk_with(Guide(room, make(room), 0), r, "none", "ideal") for r in routes]
                yield _resets(label, _pooled(label, side, walks))


def _human() -> Iterator[Figure]:
    """On half of the routes, for they take longer."""
    cases = [(name, kind, "none") for name in KINDS for kind in ("corridors", "recorded")]
    for side in SIDES:
        for name, kind, foresight in (("compression", "corridors", "corner"), *cases):
            label = f"human, {name}, {side} m, {kind}, {foresight}"
            figures = _walked(label, side, _routes(kind)[::2], name, foresight, "human")
            if name == "compression":
                yield Figure(f"{label}: RMS", figures.rms, "1/m")
            yield _resets(label, figures)
            yield Figure(f"{label}: past the wall", -figures.clearance, "m", 0.0)


def _planning() -> Iterator[Figure]:
    """The thread's own time in a tick, while the route is planned over and over."""
    route, outline = _routes("corridors")[0], rectangle(4, 4)
    way, guide = route.legs(), make_guide(outline)
    started = time.thread_time()
    guide.follow(0.0, Spot(0.0, 0.0))
    yield Figure("planning: the room's table, built cold", time.thread_time() - started, "s")
    walker, times = HumanWalker(route, way), list[float]()
    while head := walker.step(guide.target, guide.turning):
        started = time.thread_time()
        if len(times) % 40 == 0:
            guide.foresee([guide.target[:2], *way.points[walker.leg + 1 :][:10]])
        guide.follow((len(times) + 1) * TICK, head)
        times.append(time.thread_time() - started)
    yield Figure("planning: a tick, median", float(np.median(times)) * 1e3, "ms")
    yield Figure(
        "planning: a tick, 99th percentile", float(np.percentile(times, 99)) * 1e3, "ms", 1
    )


def _cafeteria() -> Iterator[Figure]:
    """MCQuake's route in its three parts, by the bot, in a 4 x 4 m room where there is one."""
    ways = (
        ("keyboard", "keyboard", "smooth"),
        ("plain walking", "openxr", "roomscale"),
        ("compression", "openxr", "compression"),
    )
    with new_user():
        for label, source, locomotion in ways:
            choice = Choice("mcquake", source, locomotion, seed=1, mode="route", autoplay=True)
            match = launch.play(Run("none", one_game=True), choice)
            assert isinstance(match.rules, Course)
            yield Figure(f"cafeteria, {label}: not finished", match.outcome != Outcome.WON, "", 0)
            for name, seconds in zip(NAMES, match.rules.splits, strict=False):
                yield Figure(f"cafeteria, {label}: part {name}", seconds, "s")
            yield Figure(f"cafeteria, {label}: total", sum(match.rules.splits), "s")


PARTS = {
    "compression": _compression,
    "redirect": _redirect,
    "human": _human,
    "planning": _planning,
    "cafeteria": _cafeteria,
}


def run(names: Sequence[str]) -> Iterator[Figure]:
    for name in chosen(names, PARTS):
        yield from PARTS[name]()
