"""Sound in, poses out. It searches until it finds the head, follows it, and checks its own work."""

from typing import NamedTuple

import numpy as np

from input.acoustic import search
from input.acoustic.fix import Fix, locate
from input.acoustic.gyro import Gyro
from input.acoustic.kalman import PLACE, SPIN, VELOCITY, Timing
from input.acoustic.layout import Layout
from input.acoustic.lock import HOP, WINDOW, Lock
from input.acoustic.signal import CHANNELS, PERIOD, RATE, Floats

SEARCH_WINDOWS = (4_096, 4_096, 2_048, 8_192)  # samples, in turn: brisk heads need short ones
# In hops.
PROBATION = 8  # for which a new lock must hold before it is believed
SEARCH_EVERY, WEARY_EVERY, WEARY_AFTER = 6, 40, 200  # while lost, and once lost for long
CHECK_EVERY, DOUBT_EVERY, YOUNG = 150, 20, 60  # while all is well, or the lock is young or partial
DELAY_PATIENCE = 140  # of being lost, before a delay that once worked is doubted
GYRO_REST = 1_000  # without a gyroscope that keeps throwing the lock off

SURE, LOST = 0.1, 0.3  # m of doubt in the position
DIFFERENT = 0.02  # m between two ranges
LOUDEST = 4.0  # of full scale. Streams can begin with garbage.
UNKNOWN_DELAY, UNKNOWN_STRETCH = 0.3, 0.002  # m about a fix's; one degree Celsius


class Estimate(NamedTuple):
    t: float  # s from the first sample, when the head was there
    position: Floats
    rotation: Floats  # from the head's axes to the room's
    velocity: Floats
    spin: Floats  # rad/s about the room's axes
    measured: bool  # or else it is coasting, on too few speakers


class Tracker:
    """The first sample that it is fed was taken as the speakers began their period.

    That is, but for the interface's delay. If it is `aligned` there should be none, and one is
    sought only when that fails. Results do not depend on how the sound is cut into pieces.
    """

    def __init__(self, layout: Layout, gyro: Gyro | None = None, aligned: bool = False) -> None:
        self.layout, self.gyro = layout, gyro
        self.lock: Lock | None = None
        self.timing = Timing(np.zeros(2), np.zeros((2, 2))) if aligned else None
        self.count = 0  # samples that have been listened to
        self._audio = np.zeros((CHANNELS, max(SEARCH_WINDOWS)), np.float32)
        self._pending = self._audio[:, :0]
        self._rival: Lock | None = None
        self._proven = False  # The timing has worked with all four speakers.
        self._searches = self._lost_for = self._waited = self._filled = 0
        self._brief_locks = self._gyro_from = 0

    @property
    def fed(self) -> int:
        """Samples so far."""
        return self.count + int(self._pending.shape[1])

    @property
    def gyro_doubted(self) -> bool:
        return bool(self.gyro and self._gyro_from)

    def interrupt(self) -> None:
        """Samples were lost or inserted, so the delay must be measured again."""
        self.lock = self._rival = self.timing = None
        self._searches = self._lost_for = self._filled = 0

    def feed(self, samples: Floats) -> list[Estimate]:
        """`samples` has a column a microphone, from -1 to 1."""
        clean = np.where(abs(samples) < LOUDEST, samples, 0).astype(np.float32).T
        pending, estimates = np.concatenate((self._pending, clean), axis=1), []
        while pending.shape[1] >= HOP:
            self._audio = np.concatenate((self._audio[:, HOP:], pending[:, :HOP]), axis=1)
            pending, self.count, self._filled = (
                pending[:, HOP:],
                self.count + HOP,
                self._filled + HOP,
            )
            self._hop()
            if lock := self.lock:
                kalman, state = lock.kalman, lock.kalman.state.copy()
                measured = lock.heard >= 3 and lock.used >= 6 and not lock.faded
                measured &= kalman.spread < SURE
                motion = (state[PLACE], kalman.rotation, state[VELOCITY], state[SPIN])
                estimates.append(Estimate(lock.at / RATE, *motion, measured))
        self._pending = pending
        return estimates

    def _hop(self) -> None:
        self._waited += 1
        if lock := self.lock:
            self._follow(lock)
            if lock.heard == CHANNELS:
                self.timing, self._proven, self._lost_for = lock.kalman.timing, True, 0
            elif lock.kalman.spread > LOST or not lock.heard:
                self._drop(lock)
        if not (self.lock and self.lock.heard >= 3):
            self._lost_for += 1
        if not self._rival and self._waited >= self._interval():
            self._rival = self._search()
        if rival := self._rival:
            self._follow(rival)
            if rival.heard < 3 or rival.age >= PROBATION:
                self._rival = None
                if rival.heard >= 3 and self._better(rival):
                    self._drop(self.lock)
                    self.lock, self.timing, self._lost_for = rival, rival.kalman.timing, 0

    def _follow(self, lock: Lock) -> None:
        # A rival follows sound alone, so that a wrongly mounted gyroscope cannot keep it out.
        gyro = self.gyro if lock is self.lock and self.count >= self._gyro_from else None
        while (spare := self.count - lock.at - HOP - WINDOW // 2) >= 0:
            end = self._audio.shape[1] - spare
            lock.step(self._audio[:, end - WINDOW : end], gyro)

    def _drop(self, lock: Lock | None) -> None:
        if lock:
            self.lock, self._searches = None, 0
            self._brief_locks = self._brief_locks + 1 if lock.age < CHECK_EVERY else 0
            if self._brief_locks >= 3:
                self._gyro_from = self.count + GYRO_REST * HOP

    def _interval(self) -> int:
        lock = self.lock
        if lock and lock.heard >= 3:
            return CHECK_EVERY if lock.heard == CHANNELS and lock.age > YOUNG else DOUBT_EVERY
        return SEARCH_EVERY if self._lost_for < WEARY_AFTER else WEARY_EVERY

    def _better(self, rival: Lock) -> bool:
        """Echoes can agree on a pose of their own, but the direct sound is there first."""
        if not (lock := self.lock):
            return True
        if rival.heard != lock.heard:
            return rival.heard > lock.heard
        clearer = rival.strengths.sum() / max(lock.strengths.sum(), 1e-6)
        later = _apart(rival.ranges, lock.ranges, self.layout).mean()
        return bool(clearer > 1.25 if abs(later) < DIFFERENT / 2 else later < 0 and clearer > 0.4)

    def _search(self) -> Lock | None:
        layout, lock, timing = self.layout, self.lock, self.timing
        following = lock if lock and lock.heard >= 3 else None
        window = SEARCH_WINDOWS[0 if following else self._searches % len(SEARCH_WINDOWS)]
        if self._filled < window:
            return None
        self._searches, self._waited = self._searches + 1, 0
        audio, start = self._audio[:, -window:], self.count - window
        if not audio.any():
            return None
        doubted = self._lost_for > (DELAY_PATIENCE if self._proven else 4 * SEARCH_EVERY)
        if timing and not (doubted and self._searches % 3 == 0):
            delay: float | None = float(timing.mean[0])
            span = (timing.mean[0] - layout.radius, timing.mean[0] + layout.reach)
        else:
            delay, loudest = None, search.loudest(layout, audio[:, -WINDOW:], self.count - WINDOW)
            span = (loudest - layout.reach, loudest + layout.reach)
        speeds = search.every_speed(layout, window)
        if following and following.heard == CHANNELS:
            speeds = search.speeds_near(layout, window, following.rates[::CHANNELS])
        arrivals = search.search(layout, audio, start, span, speeds)
        fix, at = locate(layout, arrivals, delay), start + window // 2
        if not fix or (following and self._confirms(fix, following, at)):
            return None
        if delay is None or not timing:
            timing = self._timing_of(fix)
        return Lock(layout, fix, arrivals.speeds, timing, at)

    def _confirms(self, fix: Fix, lock: Lock, at: int) -> bool:
        then = lock.ranges + lock.rates * (at - lock.at) / RATE
        close = abs(_apart(fix.ranges, then, self.layout)).max() < DIFFERENT
        return bool(close and fix.speakers.sum() <= lock.heard)

    def _timing_of(self, fix: Fix) -> Timing:
        """A delay that has worked is better known than one that a single window gives."""
        if self.timing and self._proven and abs(fix.delay - self.timing.mean[0]) < UNKNOWN_DELAY:
            return self.timing
        spreads = np.array([UNKNOWN_DELAY, UNKNOWN_STRETCH])
        return Timing(np.array([fix.delay, 0.0]), np.diag(spreads**2))


def _apart(ranges: Floats | float, others: Floats | float, layout: Layout) -> Floats:
    """Ranges a whole period apart are the same."""
    whole = PERIOD * layout.sample
    return np.asarray((ranges - others + whole / 2) % whole - whole / 2)
