"""Frame times, draw calls, start-up and memory, beside the bare textured box."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product
from statistics import median
from typing import NamedTuple

from panda3d.core import NodePath, PythonCallbackObject

from app import launch
from app.choice import Choice
from app.display.graphics import Graphics
from app.loop import FrameLoop
from app.shell import Run, Shell
from assets.files import ROOT
from assets.nodes import Node
from benchmarks import maps
from benchmarks.report import Figure
from benchmarks.setting import chosen, new_user
from benchmarks.textured_box import SIZE
from games.table import GAMES
from input.command import TICK

TURNS = 40  # in each of which the game draws some frames, and then the baseline does
FRAMES = 12
PUPPET_GAMES = ("maze", "parkour")  # In one the bot stays outside, and in the other it looks out.
MAP = "oa_rpg3dm2"
SKIPPED_SECONDS = 0.6  # of play between turns, so that they cover much of the level


class _Measured(NamedTuple):
    logic_p50: float
    logic_p99: float
    total: float
    baseline: float
    ratio: float
    draw_calls: int


def draw_calls(display: Graphics) -> int:
    """In the next frame: every Geom that survives culling."""
    count = 0

    def counted(data: object) -> None:
        nonlocal count
        data.upcall()  # type: ignore[attr-defined]
        graph: Node = NodePath(data.get_cull_result().make_result_graph())  # type: ignore[attr-defined]
        found: list[Node] = list(graph.find_all_matches("**/+GeomNode"))
        count += sum(each.node().get_num_geoms() for each in found)

    region = next(each for each in display.output.active_display_regions if each.camera)
    region.set_draw_callback(PythonCallbackObject(counted))
    display.draw(wait=True)
    region.clear_draw_callback()
    return count


def _play(choice: Choice) -> _Measured:
    box = [sys.executable, "-m", "benchmarks.textured_box"]
    with (
        closing(Shell(Run("offscreen", SIZE, "low", timed=True), choice)) as shell,
        subprocess.Popen(
            box, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as peer,
    ):
        assert peer.stdin and peer.stdout
        match, loop = launch.start(shell), FrameLoop(shell)
        assert isinstance(shell.display, Graphics)
        ours: list[float] = []
        theirs, calls = [], []
        while len(ours) < TURNS and not match.outcome:
            for _ in range(FRAMES):
                loop.frame()
            ours.append(median(match.times.total[-FRAMES:]))
            print(FRAMES, file=peer.stdin, flush=True)
            theirs.append(median(map(float, peer.stdout.readline().split())))
            calls.append(draw_calls(shell.display))
            shell.display.output.active = False
            first = len(match.times.total)
            for _ in range(round(SKIPPED_SECONDS / TICK)):
                loop.frame()
            del match.times.logic[first:]
            del match.times.total[first:]
            shell.display.output.active = True
        loop.screen.close()
    times = match.times.percentiles()
    ratio = median(a / b for a, b in zip(ours, theirs, strict=True))
    return _Measured(
        times["logic_p50"], times["logic_p99"], median(ours), median(theirs), ratio, max(calls)
    )


def _start_up(arguments: Sequence[str], seconds: float = TICK) -> tuple[float, float]:
    """Seconds to start Python, draw the first frame and exit; and peak MB."""
    command = [
        sys.executable,
        str(ROOT / "main.py"),
        *arguments,
        "--display",
        "offscreen",
        "--seconds",
        str(seconds),
    ]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (
        1024 if sys.platform == "linux" else 1 << 20
    )


def _cases(game: str) -> Iterator[tuple[str, Choice]]:
    """Each mode on the first and the last level, and a loaded map."""
    spec = GAMES[game]
    for mode, level in product(spec.modes, sorted({1, spec.levels})):
        yield f"{game}, {mode}, level {level}", Choice(game, mode=mode, level=level)
    if spec.map_mode and (archive := maps.find_archive()):
        yield f"{game}, {MAP}", Choice(game, map_file=f"{archive}:{MAP}")
    elif spec.map_mode:
        print(f"{MAP} is left out: install Debian's {maps.PACKAGE}.", file=sys.stderr)


def run(names: Sequence[str]) -> Iterator[Figure]:
    games = chosen(names, GAMES)
    cases = [case for game in games for case in _cases(game)]
    with new_user():
        yield Figure("menu, first ever start", _start_up([])[0], "s", 3.0)
        yield Figure(
            "menu, until its first picture is baked", _start_up(["--fps", "2"], 0.5)[0], "s"
        )
        menu = median(_start_up([])[0] for _ in range(3))
        yield Figure("menu", menu, "s", 3.0)
        for label, choice in cases:
            arguments = ["play", choice.game, "--level", str(choice.level), "--seed", "1"]
            arguments += (
                ["--map", choice.map_file] if choice.map_file else ["--mode", choice.mode_name]
            )
            uncached, memory = _start_up(arguments)
            yield Figure(f"{label}: start, not yet cached", uncached, "s")
            cached = median(_start_up(arguments)[0] for _ in range(3))
            yield Figure(f"{label}: start, cached", cached, "s", menu + 2)
            yield Figure(f"{label}: peak memory, baking included", memory, "MB", 500)
        puppets = [game for game in PUPPET_GAMES if game in games]
        cases += [(f"{game}, puppet and inset", Choice(game, "sim-hands")) for game in puppets]
        for label, choice in cases:
            measured = _play(replace(choice, seed=1, autoplay=True))
            yield Figure(f"{label}: logic, median", measured.logic_p50, "ms", 1.5)
            yield Figure(f"{label}: logic, 99th percentile", measured.logic_p99, "ms", 4.0)
            yield Figure(f"{label}: whole frame, median", measured.total, "ms")
            yield Figure(f"{label}: textured box, median", measured.baseline, "ms")
            yield Figure(f"{label}: whole frame over box", measured.ratio, "x", 3.0)
            yield Figure(f"{label}: most draw calls", measured.draw_calls, "", 150)
