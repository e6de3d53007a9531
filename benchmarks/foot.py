"""The foot filter on two real walks, beside gaitmap's smoother, and what seven sensors cost."""

import io
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.clock import AppClock
from app.settings import Settings
from assets.files import ROOT
from benchmarks.recordings import data_folder
from benchmarks.report import Figure, plots
from hardware.imu.driver import Imu
from hardware.imu.options import RigOptions
from hardware.imu.rig import SimulatedLink
from hardware.imu.stream import Arrival, Stream
from hardware.imu.suit import RATE
from hardware.imu.xsens import XsensParser
from hardware.person import Person
from hardware.serial_port import Chunk
from input.command import TICK_RATE
from input.imu.recording import Sample, follow, read_samples
from input.posture import Posture
from input.source import SourceContext

Floats = NDArray[np.float64]

MOST_LOOP, MOST_STRIDE, MOST_LOAD = 82.0, 4.3, 15.0  # mm, cm and % of a core
WALK_SECONDS = 20
PEER = "GAMBOL_GAITMAP"  # names a Python that has gaitmap
_NO_PEER = (
    "gaitmap was not run. It needs an environment of its own:\n"
    "  python3 -m venv peer && peer/bin/pip install gaitmap==2.6.0\n"
    f"  export {PEER}=peer/bin/python"
)


def path_of(samples: list[Sample], **options: Any) -> Floats:
    return np.array([step.position for step in follow(samples, **options)])


def stride_errors(samples: list[Sample], path: Floats) -> Floats:
    """Metres by which each stride is longer than optical capture made it."""
    table = data_folder() / "foot-imu" / "gaitmap-left-strides.csv"
    strides, times = np.loadtxt(table, delimiter=",", skiprows=1), [each.t for each in samples]
    x, y = (np.diff(np.interp(strides[:, :2], times, axis))[:, 0] for axis in path.T[:2])
    errors: Floats = np.hypot(x, y) - strides[:, 2]
    return errors


def _by_gaitmap(samples: list[Sample]) -> Floats:
    rows = io.BytesIO()
    np.save(rows, [(t, *reading.gyro, *reading.accel) for t, reading in samples if reading])
    command = [os.environ[PEER], "-I", str(ROOT / "benchmarks" / "foot_gaitmap.py")]
    try:
        done = subprocess.run(command, input=rows.getvalue(), capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        why = getattr(error, "stderr", b"").decode().strip().rpartition("\n")[2] or error
        raise SystemExit(f"{why}\n{_NO_PEER}") from error
    path: Floats = np.load(io.BytesIO(done.stdout))
    return path


class _Playback(SimulatedLink):
    """Records the rig's bytes, and then plays them, so that the rig's own work is not timed."""

    def __init__(self, options: RigOptions, context: SourceContext) -> None:
        super().__init__(options, context)
        self.ticks: list[list[Chunk]] = []
        self.playing: Iterator[list[Chunk]] | None = None
        self._stream = Stream(XsensParser(), self.suit.names, RATE)

    def read(self) -> list[Arrival]:
        chunks = next(self.playing) if self.playing else []
        return [arrival for chunk in chunks for arrival in self._stream.feed(chunk)]


def _load() -> Iterator[Figure]:
    clock, person, options = AppClock(), Person(), RigOptions()
    context = SourceContext(clock, Settings(), person=person)
    link = _Playback(options, context)
    link.open()
    rig = 0.0
    for _ in range(WALK_SECONDS * TICK_RATE):
        assert person.joints  # Posing the person is not the rig's work.
        began = time.process_time()
        link.ticks.append(link.chunks())
        rig += time.process_time() - began
        person.move(Posture(walk=(0.0, 1.2, 0.0)))
        clock.ticks += 1
    source = Imu("imu", link, link.suit.mounts, options, context)
    link.playing, clock.ticks, bodies = iter(link.ticks), 0, 0
    source.start()
    source.poll()  # Imports vqf.
    began = time.process_time()
    for _ in link.ticks[1:]:
        clock.ticks += 1
        bodies += sum(bool(body.parts) for body in source.poll())
    spent = time.process_time() - began
    yield Figure("seven sensors: Bodies a second", bodies / WALK_SECONDS, "Hz")
    yield Figure("  from bytes to Bodies, of a core", 100 * spent / WALK_SECONDS, "%", MOST_LOAD)
    yield Figure("  simulating the bytes, of a core", 100 * rig / WALK_SECONDS, "%")


def _plot(loops: dict[str, Floats], errors: dict[str, Floats]) -> None:
    from matplotlib.figure import Figure as Sheet

    sheet = Sheet(figsize=(13, 4), dpi=110, layout="constrained")
    above, height, strides = sheet.subplots(1, 3)
    for name, path in loops.items():
        moved = np.append(0, np.linalg.norm(np.diff(path[:, :2], axis=0), axis=1).cumsum())
        above.plot(path[:, 0], path[:, 1], label=name)
        height.plot(moved, path[:, 2])
        strides.plot(100 * errors[name], "o-", markersize=3)
    above.set(title="x-io loop, from above", xlabel="x (m)", ylabel="y (m)", aspect="equal")
    height.set(title="x-io loop, height", xlabel="distance (m)", ylabel="z (m)")
    strides.set(title="gaitmap walk", xlabel="stride", ylabel="error in length (cm)")
    sheet.legend(loc="outside lower center", ncols=len(loops))
    sheet.savefig(plots() / "foot.png")


def run(names: Sequence[str]) -> Iterator[Figure]:
    folder = data_folder() / "foot-imu"
    loop, walk = (read_samples(folder / n) for n in ("xio-short-loop.csv", "gaitmap-left.csv"))
    methods = {
        "ours": (path_of(loop), path_of(walk)),
        "ours, no level floor": (path_of(loop, level=False), path_of(walk, level=False)),
        "ours, 5 Hz low-pass": (path_of(loop, low_pass=True), path_of(walk, low_pass=True)),
    }
    if os.environ.get(PEER):
        methods["gaitmap, looking ahead"] = (_by_gaitmap(loop), _by_gaitmap(walk))
    else:
        print(_NO_PEER, file=sys.stderr)
    errors = {name: stride_errors(walk, path) for name, (_, path) in methods.items()}
    for name, (path, _) in methods.items():
        ours, gap = name == "ours", 1000 * (path[-1] - path[0])
        closure, stride = float(np.linalg.norm(gap)), 100 * float(np.abs(errors[name]).mean())
        yield Figure(f"{name}: x-io loop closes to", closure, "mm", MOST_LOOP if ours else None)
        yield Figure("  of which in height", abs(gap[2]), "mm")
        yield Figure(
            "  gaitmap walk, mean stride error", stride, "cm", MOST_STRIDE if ours else None
        )
    _plot({name: path for name, (path, _) in methods.items()}, errors)
    yield from _load()
