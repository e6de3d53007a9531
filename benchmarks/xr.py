"""The Python work that a headset adds to a frame, against the tests' scripted runtime.

Each case plays the same game, a tick a frame, in a process of its own. Times are the frame thread's
CPU time, less Panda3D's drawing, glBlitFramebuffer (given apart) and the runtime's own functions.
It needs gcc and an X display: `xvfb-run python -m benchmarks xr`.
"""

import importlib
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from itertools import product
from statistics import median, quantiles
from typing import Any

from benchmarks.report import Figure
from benchmarks.setting import ROUNDS, chosen, new_user
from benchmarks.speed_frames import frame_figures
from games.table import GAMES
from input.command import TICK_RATE

FRAMES = 500
EYE_SIZE = (64, 72)  # In software, copying an eye is done by the frame thread.
TARGET = 1.0  # ms
_WORN = ("--input", "openxr", "--display", "xr")
# The shape of bare hands, and the arguments.
WAYS: dict[str, tuple[str | None, tuple[str, ...]]] = {
    "window": (None, ()),
    "controllers": (None, _WORN),
    "hands": ("open", _WORN),
}


class _Stopwatch:
    """Sums the CPU time spent in methods, leaving out the runtime's."""

    def __init__(self, headset: Any) -> None:
        self._headset = headset
        self.spent: Counter[str] = Counter()  # ns

    def now(self) -> int:
        return time.thread_time_ns() - round(float(self._headset.own_cpu_seconds) * 1e9)

    def watch(self, label: str, owner: object, *names: str) -> None:
        for name in names:
            setattr(owner, name, self._timed(label, getattr(owner, name)))

    def _timed(self, label: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any) -> Any:
            started = self.now()
            result = method(*arguments)
            self.spent[label] += self.now() - started
            return result

        return timed


def played(vr: Any, shape: str | None) -> Generator[None, None, dict[str, list[float]]]:
    """A scenario. Returns milliseconds for each frame: the OpenXR layer's, the copy's and all."""
    from app.display.graphics import Graphics
    from app.display.headset import WearableWindow
    from hardware.openxr.connection import connection_of
    from hardware.openxr.driver import Headset

    vr.left.shape = vr.right.shape = shape
    yield from vr.until(lambda: vr.playing)
    yield from vr.wait(1.0)
    watch = _Stopwatch(vr.headset)
    watch.watch("drawing", Graphics, "_render")
    if session := connection_of(vr.shell.inputs).session:
        watch.watch("copying", session.stereo.blitter, "_blit")
    watch.watch("layer", WearableWindow, "begin_frame", "_render")
    watch.watch("layer", Headset, "poll", "status", "send")
    times: dict[str, list[float]] = {"layer": [], "frame": [], "copying": []}
    for frame in range(FRAMES):
        vr.stand(x=frame * 1e-4, yaw=frame * 1e-3)
        watch.spent.clear()
        started = watch.now()
        yield
        drawing = watch.spent["drawing"] + watch.spent["copying"]
        times["copying"].append(watch.spent["copying"] / 1e6)
        times["frame"].append((watch.now() - started - drawing) / 1e6)
        times["layer"].append((watch.spent["layer"] - drawing) / 1e6)
    assert vr.playing, "the game stopped"
    return times


def run(games: Sequence[str]) -> Iterator[Figure]:
    if not os.environ.get("DISPLAY"):
        sys.exit("This benchmark needs an X display. Run it under xvfb-run.")
    scripted = importlib.import_module("tests.xr_runtime.launcher")
    with new_user() as folder:
        system = scripted.Native()
        shim = scripted.build_shim(folder, system)
        launch = scripted.Launcher(folder, shim, os.environ["DISPLAY"], system)

        def measure(game: str, shape: str | None, arguments: Sequence[str]) -> Any:
            return launch(
                partial(played, shape=shape),
                *("play", game, "--seed", "1", "--size", "128x72", "--quality", "low", *arguments),
                validate=False,
                read_back=False,
                rate=TICK_RATE,
                eye_size=EYE_SIZE,
            ).value

        cases = list(product(chosen(games, GAMES), WAYS))
        rounds = [[measure(game, *WAYS[way]) for game, way in cases] for _ in range(ROUNDS)]
    for (game, way), *runs in zip(cases, *rounds, strict=True):
        name = f"{game}, {way}"
        yield from frame_figures(f"{name}, whole frame", [each["frame"] for each in runs])
        if way != "window":
            layer, copying = ([ms for each in runs for ms in each[k]] for k in ("layer", "copying"))
            yield Figure(f"{name}: OpenXR, median", median(layer), "ms", TARGET)
            yield Figure(f"{name}: OpenXR, 99th percentile", quantiles(layer, n=100)[-1], "ms")
            yield Figure(f"{name}: the driver's copy of the eyes", median(copying), "ms")
