"""Every map of `openarena-081-maps` loaded, baked and roamed by the bot through the keyboard.

The path is then checked against the map's own brushes and faces, by other means than the game's.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from assets.bsp import lumps
from assets.bsp.archive import Library, map_names
from assets.bsp.drawing import bake_map
from assets.bsp.lumps import Bsp, Table
from assets.errors import BadMapError
from benchmarks.report import Figure
from benchmarks.setting import new_user
from games.mcquake.gait import UNIT
from games.mcquake.roam.level import Level, Teleporter
from games.mcquake.roam.rules import RoamRules

PACKAGE, ARCHIVE = "openarena-081-maps", "pak1-maps.pk3"
INSTALLED = Path("/usr/share/games/openarena/baseoa")
SECONDS, SEED = 30.0, 1
HEIGHTS = (4.0, 28.0, 52.0)  # units above the feet: ankle, waist and head
LEAST_DISTANCE = 20.0  # m, below which the bot has not roamed

_BLOCKING = lumps.SOLID | lumps.PLAYER_CLIP
_CURVE_STEPS = np.linspace(0, 1, 9)


class Roamed(NamedTuple):
    rules: RoamRules
    path: Table  # the feet at each tick, in m


def find_archive() -> Path | None:
    """In $GAMBOL_MAPS, or where Debian installs it."""
    folders = [Path(each) for each in (os.environ.get("GAMBOL_MAPS"), INSTALLED) if each]
    return next((each / ARCHIVE for each in folders if (each / ARCHIVE).is_file()), None)


def roam(map_file: str, seconds: float, seed: int = SEED) -> Roamed:
    choice = Choice("mcquake", seed=seed, map_file=map_file, autoplay=True)
    with closing(Shell(Run("none", one_game=True), choice)) as shell:
        match, loop = launch.start(shell), FrameLoop(shell)
        assert isinstance(match.rules, RoamRules)
        path = [match.rules.avatar.feet]
        while match.seconds < seconds and not match.outcome:
            loop.frame()
            path.append(match.rules.avatar.feet)
        loop.screen.close()
    return Roamed(match.rules, np.array(path))


def breaches(level: Level, path: Table) -> int:
    """The ticks in which the body enters a brush or crosses a curve, other than by teleport."""
    exits = [each.exit for each in level.effects.values() if isinstance(each, Teleporter)]
    arrivals = np.array([place.feet for place in (*level.spawns, *exits)])
    arrived = np.linalg.norm(path[1:, None] - arrivals, axis=-1).min(axis=1) < 0.002
    starts, ends = np.where(arrived[:, None], path[1:], path[:-1]) / UNIT, path[1:] / UNIT
    breached = np.zeros(len(ends), bool)
    for part in level.parts:
        a, b = (
            np.concatenate([each - part.offset + (0, 0, height) for height in HEIGHTS])
            for each in (starts, ends)
        )
        hits = _in_brushes(level.bsp, part.model, a, b) | _across_curves(
            level.bsp, part.model, a, b
        )
        breached |= hits.reshape(len(HEIGHTS), -1).any(axis=0)
    return int(breached.sum())


def _in_brushes(bsp: Bsp, model: int, starts: Table, ends: Table) -> Table:
    """Clips each move to each brush's planes as the file has them."""
    hits, record = np.zeros(len(starts), bool), bsp.models[model]
    for side, sides, texture in bsp.brushes[record["brush"] :][: record["brushes"]].tolist():
        if not bsp.textures["contents"][texture] & _BLOCKING:
            continue
        planes = bsp.planes[bsp.sides["plane"][side : side + sides]]
        a, b = (planes["normal"] @ each.T - planes["distance"][:, None] for each in (starts, ends))
        near = np.flatnonzero(((a < 0) | (b < 0)).all(axis=0))
        a, b = a[:, near], b[:, near]
        share = a / np.where(a == b, 1, a - b)
        enter = np.where(a >= 0, share, 0).max(axis=0, initial=0)
        hits[near] |= enter <= np.where(b >= 0, share, 1).min(axis=0, initial=1)
    return hits


def _across_curves(bsp: Bsp, model: int, starts: Table, ends: Table) -> Table:
    """Cuts each Bezier piece finely, and intersects the moves with its triangles."""
    hits, record = np.zeros(len(starts), bool), bsp.models[model]
    lows, highs, t = np.minimum(starts, ends), np.maximum(starts, ends), _CURVE_STEPS
    basis = np.c_[(1 - t) ** 2, 2 * t * (1 - t), t**2]
    faces = bsp.faces[record["face"] :][: record["faces"]]
    for face in faces[faces["kind"] == lumps.PATCH]:
        texture, (width, height) = bsp.textures[face["texture"]], face["grid"]
        if not texture["contents"] & _BLOCKING or texture["flags"] & lumps.NOT_SOLID:
            continue
        grid = bsp.vertices["at"][face["vertex"] :][: width * height].reshape(height, width, 3)
        for row, column in 2 * np.array(list(np.ndindex(height // 2, width // 2))):
            p = np.einsum("ai,bj,ijx->abx", basis, basis, grid[row : row + 3, column : column + 3])
            near = ((lows <= p.max(axis=(0, 1))) & (highs >= p.min(axis=(0, 1)))).all(axis=1)
            for corner in (p[:-1, :-1], p[1:, 1:]) if near.any() else ():
                triangles = (each.reshape(-1, 1, 3) for each in (corner, p[1:, :-1], p[:-1, 1:]))
                hits[near] |= _crossing(starts[near], ends[near], *triangles)
    return hits


def _crossing(start: Table, end: Table, a: Table, b: Table, c: Table) -> Table:
    def side(p: Table, q: Table, r: Table, s: Table) -> Table:
        return np.asarray(np.sum(np.cross(q - p, r - p) * (s - p), axis=-1) > 0)

    first, second, third = (side(start, end, *edge) for edge in ((a, b), (b, c), (c, a)))
    straddles = side(a, b, c, start) != side(a, b, c, end)
    return np.asarray((straddles & (first == second) & (second == third)).any(axis=0))


def run(names: Sequence[str]) -> Iterator[Figure]:
    if not (archive := find_archive()):
        raise SystemExit(f"Install Debian's {PACKAGE}, or set GAMBOL_MAPS to {ARCHIVE}'s folder.")
    refused, falls, distances, bakes = 0, 0, [], []
    with new_user():
        for name in names or map_names(archive):
            try:
                rules, path = roam(f"{archive}:{name}", SECONDS)
            except BadMapError as error:
                print(error)
                refused += 1
                continue
            started = time.perf_counter()
            with Library(archive) as library:
                bake_map(rules.level.bsp, rules.level.parts, library, UNIT)
            bakes.append(time.perf_counter() - started)
            falls += rules.avatar.falls
            distances.append(rules.avatar.distance)
            label = f"{name}, {distances[-1]:.0f} m: ticks in a floor or wall"
            yield Figure(label, breaches(rules.level, path), "", 0)
    yield Figure(f"maps refused, of {refused + len(distances)}", refused, "", 0)
    if distances:
        idle = sum(each < LEAST_DISTANCE for each in distances)
        yield Figure(f"maps on which the bot went under {LEAST_DISTANCE:.0f} m", idle, "", 0)
        yield Figure(f"median distance in {SECONDS:.0f} s", median(distances), "m")
        yield Figure("falls into the void, lava or slime, on all maps", falls, "")
        yield Figure("longest bake", max(bakes), "s")
