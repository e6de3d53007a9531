"""The PSD rig: accuracy beside a linear calibration, cost through a port, and damaged bytes."""

import math
import multiprocessing
import os
import time
from collections.abc import Iterator, Sequence

import numpy as np

from app.clock import AppClock
from app.settings import Settings
from benchmarks.recordings import data_folder
from benchmarks.report import Figure
from hardware.psd.decoder import Decoder
from hardware.psd.driver import TABLE, open_psd
from hardware.psd.optics import Receiver
from hardware.psd.protocol import DARK_AT, PERIODS, SLOT
from hardware.psd.rig import corrupted, factory_calibration
from input.command import TICK
from input.pose import Vec3
from input.psd.calibration import calibrate
from input.psd.stereo import Rejection
from input.psd.tables import located, read_panel
from input.source import SourceContext

PERIOD = PERIODS[3]
PORT_SECONDS = 10.0
DAMAGED_FRAMES, DAMAGE = 20_000, 0.01
PUNCH_HZ, PUNCH_REACH = 4.0, 0.32  # m either way, which peaks at 8 m/s


def run(_: Sequence[str]) -> Iterator[Figure]:
    yield from _accuracy()
    frames, truth = _boxing(DAMAGED_FRAMES)
    yield from _damage(frames, truth)
    if os.name == "posix":
        yield from _through_a_port(frames[: round(PORT_SECONDS / PERIOD)])


def _accuracy() -> Iterator[Figure]:
    folder = data_folder() / "psd"
    points, currents = read_panel(folder / "panel.csv")
    truth = np.loadtxt(folder / "samples-truth.csv", delimiter=",", skiprows=1)
    means = []
    for name, target in (("linear", None), ("distortion", 2.5)):
        fit = calibrate(points, currents, linear=name == "linear")
        found = [each for _, _, each in located(folder / "samples.csv", fit, currents)]
        errors = [
            1000 * math.dist(each, true)
            for each, true in zip(found, truth, strict=True)
            if not isinstance(each, Rejection)
        ]
        means.append(float(np.mean(errors)))
        label = f"independent simulation, {name}"
        yield Figure(f"{label}: mean on the panel", 1000 * fit.distances.mean(), "mm")
        yield Figure(f"{label}: mean elsewhere", means[-1], "mm", target)
        yield Figure(f"{label}: largest", max(errors), "mm")
        yield Figure(f"{label}: rejected", len(found) - len(errors), "", target and 0)
    yield Figure("mean error as a share of the linear one's", means[1] / means[0], "", 1 / 5)


def _boxing(count: int) -> tuple[list[bytes], list[list[Vec3]]]:
    """The simulated receiver's frames of a swaying head and two fists, and where they were."""
    receiver, frames, truth = Receiver(3, seed=0), [], []
    for index in range(count):
        times = [index * PERIOD + DARK_AT + slot * SLOT for slot in range(4)]
        _, head, left, right = times
        places: list[Vec3] = [
            (0.2 * math.sin(head), 0.06, 1.7),
            (-0.15, 0.48 + PUNCH_REACH * math.sin(math.tau * PUNCH_HZ * left), 1.45),
            (0.15, 0.48 - PUNCH_REACH * math.sin(math.tau * PUNCH_HZ * right), 1.3),
        ]
        frames.append(receiver.frame(times, [(place, place) for place in places]))
        truth.append(places)
    return frames, truth


def _readings(frames: Sequence[bytes]) -> dict[int, Sequence[Vec3 | Rejection]]:
    decoder, readings = Decoder(factory_calibration(0, 1.0)), {}
    for index, data in enumerate(frames):
        half = len(data) // 2  # so that no piece completes two frames, unless one was held back
        for piece in (data[:half], data[half:]):
            if decoder.feed(piece, index * PERIOD) and decoder.newest:
                readings[decoder.newest.sequence - 1] = decoder.readings
    return readings


def _damage(frames: Sequence[bytes], truth: Sequence[Sequence[Vec3]]) -> Iterator[Figure]:
    clean, chance = _readings(frames), np.random.default_rng(0)
    errors = [
        1000 * math.dist(each, true)
        for index, readings in clean.items()
        for each, true in zip(readings, truth[index], strict=True)
        if not isinstance(each, Rejection)
    ]
    yield Figure("sim-psd, 8 m/s punches, unsmoothed: mean error", float(np.mean(errors)), "mm")
    yield Figure("sim-psd: readings rejected", 100 - 100 * len(errors) / (3 * len(frames)), "%")
    damaged = [corrupted(data, DAMAGE, chance) for data in frames]
    passed = _readings(damaged)
    untouched = sum(each == original for each, original in zip(damaged, frames, strict=True))
    wrong = sum(readings != clean.get(index) for index, readings in passed.items())
    yield Figure("1% of bytes corrupted: frames untouched", 100 * untouched / len(frames), "%")
    yield Figure("1% of bytes corrupted: frames decoded", 100 * len(passed) / len(frames), "%")
    yield Figure("1% of bytes corrupted: frames with a wrong position", wrong, "", 0)


def _send(device: int, frames: Sequence[bytes]) -> None:
    began = time.perf_counter()
    for index, data in enumerate(frames):
        time.sleep(max(0.0, began + index * PERIOD - time.perf_counter()))
        os.write(device, data)


def _through_a_port(frames: Sequence[bytes]) -> Iterator[Figure]:
    """The real driver, polled each tick, on a pseudo-terminal that another process writes to."""
    device, port = os.openpty()
    clock = AppClock()
    clock.go_live()
    stored = {TABLE: factory_calibration(0, 1.0).table()}
    source = open_psd(os.ttyname(port), SourceContext(clock, Settings(), calibration=stored))
    source.start()
    sender = multiprocessing.get_context("fork").Process(target=_send, args=(device, frames))
    sender.start()
    began, cpu, bodies = clock.now(), time.process_time(), 0
    try:
        while bodies < len(frames) and clock.now() - began < PORT_SECONDS + 1:
            time.sleep(TICK)
            bodies += sum(bool(body.parts) for body in source.poll())
            source.status()
        seconds, cpu = clock.now() - began, time.process_time() - cpu
    finally:
        source.stop()
        sender.kill()
        sender.join()
        os.close(device)
        os.close(port)
    yield Figure("through a pty: frames a second", bodies / seconds, "Hz")
    yield Figure("through a pty: frames dropped", len(frames) - source.decoder.frames, "", 0)
    yield Figure("through a pty: share of one core, all threads", 100 * cpu / seconds, "%", 15)
