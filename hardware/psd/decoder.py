"""From the receiver's bytes to Bodies. A real receiver and the simulated one both come this way."""

import math
from collections import Counter
from collections.abc import Sequence

from hardware.psd.protocol import (
    FULL_SCALE,
    GAINS,
    PERIODS,
    SENDING,
    SEQUENCES,
    SLOT,
    Frame,
    Parser,
    Sample,
)
from input.body import Body, Part
from input.pose import Vec3, sub
from input.psd.figure import MARKERS, WORN, filled_in
from input.psd.stereo import Rejection, Stereo
from input.psd.tracker import Follower

DIM = 200  # counts in one camera's sum, at which a position is uncertain by some centimetres
CLOCK_SLACK = 1.01  # how much slower than ours the receiver's resonator may run
RESTART_SECONDS = 1.0  # by which its count of frames may outrun our clock, unless it has restarted


def currents(lit: Sample, dark: Sample) -> list[float] | Rejection:
    """The marker's own light, in counts at its own gains."""
    if max(lit.counts) >= FULL_SCALE or max(dark.counts) >= FULL_SCALE:
        return Rejection.CLIPPED
    left = GAINS[lit.steps[0]] / GAINS[dark.steps[0]]
    right = GAINS[lit.steps[1]] / GAINS[dark.steps[1]]
    shares = (left, left, left, left, right, right, right, right)
    own = [on - off * share for on, off, share in zip(lit.counts, dark.counts, shares, strict=True)]
    return own if sum(own[:4]) > DIM and sum(own[4:]) > DIM else Rejection.DIM


class Decoder:
    """With no calibration it still counts frames and keeps the newest, but finds no positions."""

    def __init__(self, stereo: Stereo | None) -> None:
        self.stereo = stereo
        self.parser = Parser()
        self.frames = self.lost = 0
        self.rejected = Counter[Rejection]()
        self.newest: Frame | None = None
        self.readings: Sequence[Vec3 | Rejection] = ()  # of the newest frame, unsmoothed
        self.t = -math.inf  # when the newest frame was complete
        self._followers = [Follower() for _ in MARKERS]

    def reconnected(self) -> None:
        self.newest = None

    def feed(self, data: bytes, arrival: float) -> list[Body]:
        """`arrival` is when the last of these bytes came."""
        frames = self.parser.feed(data)
        bodies = []
        for index, frame in enumerate(frames, 1):
            period = PERIODS[len(frame.lit)]
            self._advance(frame, period, arrival - (len(frames) - index) * period)
            bodies.append(Body(self.t, self._parts(frame)))
        return bodies

    def _advance(self, frame: Frame, period: float, latest: float) -> None:
        """Frames are evenly spaced, however USB bunches them, and none ends after it arrives."""
        t = latest
        if self.newest:
            steps = (frame.sequence - self.newest.sequence) % SEQUENCES
            if steps and steps * period < latest - self.t + RESTART_SECONDS:
                self.lost += steps - 1
                t = min(latest, self.t + steps * period * CLOCK_SLACK)
        self.t, self.newest = max(t, self.t), frame
        self.frames += 1

    def _parts(self, frame: Frame) -> dict[str, Part]:
        if not self.stereo:
            return {}
        parts, readings = {}, []
        t = self.t - SENDING - len(frame.lit) * SLOT
        for name, follower, sample in zip(MARKERS, self._followers, frame.lit, strict=False):
            t += SLOT
            own = currents(sample, frame.dark)
            readings.append(found := own if isinstance(own, Rejection) else self.stereo.locate(own))
            if isinstance(found, Rejection):
                self.rejected[found] += 1
            joint = None if isinstance(found, Rejection) else sub(found, WORN[name])
            if part := follower.update(t, joint):
                parts[name] = part
        self.readings = readings
        return parts | filled_in(parts)
