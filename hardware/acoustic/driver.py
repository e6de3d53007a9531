"""The acoustic tracker as a source: the head, and what is wrong if it is not found."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hardware.acoustic.link import Link
from hardware.acoustic.options import Options, RigOptions
from hardware.acoustic.rig import SimulatedLink
from hardware.acoustic.stream import StreamLink
from hardware.options import read_options
from hardware.worker import Worker
from input.acoustic.layout import TEMPERATURES, Layout, turn
from input.acoustic.signal import CHANNELS, RATE, Floats
from input.acoustic.view import View
from input.body import Body
from input.errors import BadInputError, MissingDeviceError
from input.pose import Vec2
from input.skeleton import HEAD
from input.source import READY, Capability, Health, Output, Signal, SourceContext, Status

if TYPE_CHECKING:
    from input.acoustic.tracker import Estimate, Tracker

LATENCY = 0.01  # s, through the simulated interface and the worker
STAMPS = 100  # blocks, whose earliest stamp dates the sound
SILENT, CLIPPED = 2e-5, 0.98  # peaks, of full scale
ADVICE_AFTER = 2.0  # s

_LISTENING = Status(Health.WAITING, "Listening for the speakers.")
_UNHEARD = (
    "The microphones hear too few speakers. Step into the clear, "
    "or check the level, the cables' order and RIG.toml."
)
_MIDDLE, _HALF, _ASPECT = (0.5, 0.36), 0.17, 16 / 9  # of the plan, as shares of the picture


class Hearing(NamedTuple):
    """What the worker made of some sound."""

    estimates: "list[tuple[float, Estimate]]"  # with their times on the context's clock
    peaks: Floats  # of each microphone
    strengths: Floats  # of each speaker, over its noise
    heard: int = 0  # speakers
    delay: float = math.nan  # s
    temperature: tuple[float, float] = (math.nan, math.inf)  # Celsius, and its doubt


class Acoustic:
    def __init__(self, name: str, link: Link, context: SourceContext) -> None:
        self.name, self.link, self.live = name, link, link.live
        self.provides = frozenset({Capability.HEAD, Capability.GAZE})
        if not link.live:
            self.provides |= {Capability.PERFORMER}
        self.hearing = _NOTHING
        self.layout: Layout | None = None
        self.overruns = 0
        self._clock, self._stored = context.clock, context.calibration.get(name)
        self._worker = Worker[Hearing](context.clock, LATENCY)
        self._view, self._body = View(), Body(0.0)
        self._refusal: str | None = None
        self._tracker: Tracker | None = None
        self._found_at = 0.0

    def start(self) -> None:
        from input.acoustic.tracker import Tracker

        self.stop()
        self._worker.start()
        try:
            layout = self.link.open(self._wake)
            self.layout = _calibrated(layout, self._stored, self.name)
        except (BadInputError, MissingDeviceError) as error:
            self.stop()
            self._refusal = str(error)
            return
        self._origins = deque[float](maxlen=STAMPS)
        self._refusal, self._tracker = None, Tracker(self.layout, self.link.gyro)
        self._found_at = self._clock.now()

    def stop(self) -> None:
        self._tracker = None
        self.link.close()
        self._worker.stop()
        self._view, self._body, self.hearing = View(), Body(0.0), _NOTHING

    def status(self) -> Status:
        if fault := self._refusal or self.link.fault:
            return Status(Health.FAILED, fault)
        if self._body.parts:
            return READY
        if self._clock.now() - self._found_at < ADVICE_AFTER:
            return _LISTENING
        peaks, advice = self.hearing.peaks, _UNHEARD
        if peaks.min() < SILENT:
            advice = f"Microphone {peaks.argmin() + 1} is silent. Check its cable and power."
        elif peaks.max() > CLIPPED:
            advice = f"Microphone {peaks.argmax() + 1} is overloaded. Turn its gain down."
        return Status(Health.WAITING, advice)

    def poll(self) -> list[Body]:
        """One sample a poll, carried forward to the present."""
        self.link.watch()
        for hearing in self._worker.results():
            self.hearing = self.hearing if hearing is _NOTHING else hearing
            for t, estimate in hearing.estimates:
                self._view.take(t, estimate)
        now = self._clock.now()
        if not self._tracker or now <= self._body.t:
            return []
        head = self._view.head(now)
        self._body = Body(now, {HEAD: head} if head else {})
        self._found_at = now if head else self._found_at
        return [self._body]

    def send(self, output: Output) -> None:
        """The rig takes no outputs."""

    def signal(self) -> Signal:
        """The room from above, with a line from the head to each speaker that it hears."""
        hearing, head = self.hearing, self._body.seen(HEAD)
        values = {"interface": f"{self.link.name}, {self.overruns} overruns"}
        if not self.layout:
            return Signal(None, (), values)
        decibels = 20 * np.log10(np.maximum(hearing.strengths, 1))
        values["speakers"] = " ".join(f"{each:.0f}" for each in decibels) + " dB over noise"
        peaks = 20 * np.log10(np.maximum(hearing.peaks, 1e-5))
        values["microphones"] = " ".join(f"{each:.0f}" for each in peaks) + " dB"
        if hearing.heard:
            values["delay"] = f"{1000 * hearing.delay:.2f} ms"
            values["air"] = f"{hearing.temperature[0]:.1f} °C"
        scale = _HALF / abs(self.layout.speakers[:, :2]).max()

        def seen(x: float, y: float) -> Vec2:
            return (_MIDDLE[0] + scale * x, _MIDDLE[1] - scale * _ASPECT * y)

        places = [seen(x, y) for x, y, _ in self.layout.speakers.tolist()]
        outlines = [places]
        if head:
            outlines += [
                [seen(*head.position[:2]), places[k]] for k in np.flatnonzero(decibels > 3)
            ]
        return Signal(None, outlines, values)

    def _wake(self) -> None:
        if tracker := self._tracker:
            self._worker.submit(partial(self._listen, tracker))

    def _listen(self, tracker: "Tracker") -> Hearing:
        """The worker's job. It takes all that is waiting, so one that gives way loses nothing."""
        if not (blocks := self.link.read()):
            return _NOTHING
        estimates, origins = [], self._origins
        for block in blocks:
            if block.broken:
                self.overruns += 1
                tracker.interrupt()
            if block.broken or not self.live:
                origins.clear()
            origins.append(block.t - (tracker.fed + len(block.samples)) / RATE)
            origin = min(origins)
            if self.live and tracker.gyro:
                tracker.gyro.origin = origin
            estimates += [(origin + each.t, each) for each in tracker.feed(block.samples)]
        peaks = abs(blocks[-1].samples).max(axis=0)
        if not (lock := tracker.lock):
            return Hearing(estimates, peaks, _NOTHING.strengths)
        return Hearing(
            estimates, peaks, lock.speakers, lock.heard, lock.kalman.delay, lock.kalman.temperature
        )


_NOTHING = Hearing([], np.zeros(CHANNELS), np.zeros(CHANNELS))


def _calibrated(layout: Layout, stored: Mapping[str, Any] | None, name: str) -> Layout:
    """With the air's measured temperature, and the microphones as they really sit on the head."""
    match stored:
        case None:
            return layout
        case {
            "temperature_c": float(temperature) | int(temperature),
            "mount": [float(x) | int(x), float(y) | int(y), float(z) | int(z)],
        } if TEMPERATURES[0] <= temperature <= TEMPERATURES[1] and math.hypot(x, y, z) < 4:
            microphones = layout.microphones @ turn(np.array((x, y, z))).T
            return replace(layout, microphones=microphones, temperature_c=temperature)
    raise BadInputError(f"The acoustic calibration is damaged. Run: gambol calibrate {name}")


def open_acoustic(argument: str, context: SourceContext) -> Acoustic:
    if context.performer:
        raise BadInputError("The bot cannot wear real microphones. Use --input sim-acoustic.")
    options = read_options(Options, "acoustic", argument, context, bare="rig")
    return Acoustic("acoustic", StreamLink(options, context), context)


def open_simulated_acoustic(argument: str, context: SourceContext) -> Acoustic:
    options = read_options(RigOptions, "sim-acoustic", argument, context)
    return Acoustic("sim-acoustic", SimulatedLink(options, context), context)
