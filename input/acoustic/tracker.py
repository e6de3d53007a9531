"""Sound in, poses out. It searches until it finds the head, follows it, and checks its own work."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from input.acoustic import search, voice
from input.acoustic.fix import Fix, locate
from input.acoustic.gyro import Gyro
from input.acoustic.kalman import PLACE, SPIN, VELOCITY, Timing
from input.acoustic.layout import Layout
from input.acoustic.lock import HEARD, HOP, WINDOW, Lock
from input.acoustic.signal import CHANNELS, PERIOD, RATE, Floats, bins

SEARCH_WINDOWS = (4_096, 4_096, 2_048, 8_192)  # samples, in turn: brisk heads need short ones
# In hops.
PROBATION = 8  # for which a new lock must hold before it is believed
SEARCH_EVERY, WEARY_EVERY, WEARY_AFTER = 10, 30, 200  # while lost, and once lost for long
CHECK_EVERY, DOUBT_EVERY, YOUNG = 90, 25, 200  # while all is well, or the lock is young or partial
DELAY_PATIENCE = 140  # of being lost, before a delay that once worked is doubted
PROOF = 30  # with all four speakers, after which a delay is believed
RECHECK_EVERY = 7  # until a new lock has been borne out
VOICE_FROM, VOICE_EVERY = 24, 48  # of a lock, when the speakers' voice is looked at
QUARRELS, GYRO_REST = 12, 1_000  # in which the gyroscope is overruled; and then left out

CHECKS = 2  # searches that a new lock must outlast, unless one agrees with it outright
SHARES = (0.35, 0.55)  # see `search`; the sterner is for when one false arrival spoils all
QUARREL = 0.003  # rad of correction in a hop
LEAP = 0.12  # m that a head does not rise or sink unheard
# A head in an unlikely place is not believed for so many seconds, if it has less than so much of
# the strength that the lost one had.
ECHOES = ((2.0, 1.25), (4.0, 0.85))
SURE, LOST = 0.1, 0.3  # m of doubt in the position
DIFFERENT = 0.02  # m between two ranges
LOUDEST = 4.0  # of full scale. Streams can begin with garbage.
VOICE_DELAY = 0.03  # m
UNKNOWN_DELAY, UNKNOWN_STRETCH = 0.3, 0.002  # m about a fix's; one degree Celsius


class Estimate(NamedTuple):
    t: float  # s from the first sample, when the head was there
    position: Floats
    rotation: Floats  # from the head's axes to the room's
    velocity: Floats
    spin: Floats  # rad/s about the room's axes
    measured: bool  # or else it is coasting, on too few speakers


class _Clear(NamedTuple):
    """A moment when all four speakers were plainly heard."""

    at: int
    position: Floats
    strength: float


class Tracker:
    """The first sample that it is fed was taken as the speakers began their period.

    That is, but for the interface's delay. If it is `aligned` there should be none, and one is
    sought only when that fails. Results do not depend on how the sound is cut into pieces.
    """

    def __init__(self, layout: Layout, gyro: Gyro | None = None, aligned: bool = False) -> None:
        self.layout, self.gyro = layout, gyro
        self.lock: Lock | None = None
        self._given = Timing(np.zeros(2), np.zeros((2, 2))) if aligned else None
        self.timing = self._given
        self.count = 0  # samples that have been listened to
        self._audio = np.zeros((CHANNELS, max(SEARCH_WINDOWS)), np.float32)
        self._pending = self._audio[:, :0]
        self._rival: Lock | None = None
        self._agreed = 0  # hops in which the timing has worked with all four speakers
        self._searches = self._lost_for = self._filled = 0
        self._waited = SEARCH_EVERY
        self._gyro_from = 0
        self._quarrels, self._checks = 0.0, 0
        self._last_clear: _Clear | None = None

    @property
    def fed(self) -> int:
        """Samples so far."""
        return self.count + int(self._pending.shape[1])

    @property
    def gyro_doubted(self) -> bool:
        return bool(self.gyro and self._gyro_from)

    @property
    def _proven(self) -> bool:
        return self._agreed > PROOF

    @property
    def _guessing(self) -> bool:
        """Whether the delay rests on little more than one search."""
        return not self._proven and bool(self.timing is None or self.timing.covariance.any())

    def interrupt(self) -> None:
        """Samples were lost or inserted, so the delay must be measured again."""
        self.lock = self._rival = self.timing = self._given = None
        self._searches = self._lost_for = self._filled = 0
        self._agreed = 0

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
                measured = lock.heard >= 3 and not lock.faded and kalman.spread < SURE
                measured &= self._checks >= CHECKS and (
                    lock.heard == CHANNELS or not self._guessing
                )
                motion = (state[PLACE], kalman.rotation, state[VELOCITY], state[SPIN])
                estimates.append(Estimate(lock.at / RATE, *motion, measured))
        self._pending = pending
        return estimates

    def _hop(self) -> None:
        self._waited += 1
        if lock := self.lock:
            self._follow(lock, self.gyro if self.count >= self._gyro_from else None)
            self._review(lock)
            if lock.age % VOICE_EVERY == VOICE_FROM and lock.heard >= 3:
                self._learn_voice(lock)
        if not (self.lock and self.lock.heard >= 3):
            self._lost_for += 1
        if not self._rival and self._waited >= self._interval():
            self._rival = self._search()
        if rival := self._rival:
            self._follow(rival, None)  # A wrongly mounted gyroscope must not keep it out.
            if rival.heard < 3 or rival.age >= PROBATION:
                self._rival, steady = None, bool(self.lock and self.lock.heard >= 3)
                self._checks += 1
                if rival.heard >= 3 and self._better(rival) and not self._echo(rival):
                    self.lock, self.timing = rival, rival.kalman.timing
                    self._searches = self._lost_for = 0
                    self._checks = CHECKS if self._checks >= CHECKS and steady else 0

    def _follow(self, lock: Lock, gyro: Gyro | None) -> None:
        while (spare := self.count - lock.at - HOP - WINDOW // 2) >= 0:
            end = self._audio.shape[1] - spare
            lock.step(self._audio[:, end - WINDOW : end], gyro)

    def _review(self, lock: Lock) -> None:
        kalman = lock.kalman
        if lock.heard == CHANNELS and not lock.faded:
            self.timing, self._agreed, self._lost_for = kalman.timing, self._agreed + 1, 0
            strength, last = float(lock.strengths.mean()), self._last_clear
            # An average, so that the first moments of a blockage do not lower it.
            strength = (
                last.strength + (strength - last.strength) / DOUBT_EVERY if last else strength
            )
            if self._checks >= CHECKS:
                self._last_clear = _Clear(lock.at, kalman.state[PLACE].copy(), strength)
        elif kalman.spread > LOST or not lock.heard:
            self.lock = None
        if lock.gyro_used and lock.heard:
            self._quarrels = max(0.0, self._quarrels + (1 if kalman.twist > QUARREL else -0.1))
            if self._quarrels > QUARRELS:
                self._quarrels, self._gyro_from = 0.0, self.count + GYRO_REST * HOP

    def _learn_voice(self, lock: Lock) -> None:
        """A voice has a delay of its own, so the head is then sought again."""
        used, known = bins(self.layout.band, WINDOW), self.layout.voice
        responses = voice.clicks(lock.responses, WINDOW, used)
        lock.responses[:] = 0
        sharpness = voice.sharpness(responses[lock.speakers > HEARD], WINDOW, used)
        mean, covariance = lock.kalman.timing
        if not known and sharpness < voice.SMEARED:
            self.layout = replace(
                self.layout, voice=voice.voice_of(responses[lock.speakers.argmax()])
            )
            self.timing = Timing(mean, covariance + np.diag((VOICE_DELAY**2, 0)))
        elif known and sharpness > voice.CLEAN:
            self.layout = replace(self.layout, voice=None)
            self.timing = self._given or Timing(mean, covariance + np.diag((VOICE_DELAY**2, 0)))
        else:
            return
        self.lock = self._rival = self._last_clear = None
        self._searches, self._waited, self._agreed = 0, SEARCH_EVERY, PROOF + 1

    def _interval(self) -> int:
        lock = self.lock
        if lock and lock.heard >= 3:
            if self._checks < CHECKS:
                return RECHECK_EVERY
            return CHECK_EVERY if lock.heard == CHANNELS and lock.age > YOUNG else DOUBT_EVERY
        return SEARCH_EVERY if self._lost_for < WEARY_AFTER else WEARY_EVERY

    def _better(self, rival: Lock) -> bool:
        """Echoes can agree on a pose of their own, but the direct sound is there first."""
        lock = self.lock
        if not lock or lock.heard < 3:
            return True
        both = np.repeat((lock.speakers > HEARD) & (rival.speakers > HEARD), CHANNELS)
        later = _apart(rival.ranges, lock.ranges, self.layout)[both].mean()
        clearer = rival.strengths.sum() / max(lock.strengths.sum(), 1e-6)
        if abs(later) > DIFFERENT / 2:
            return bool(clearer > (0.5 if later < 0 else 2.0))
        return bool(clearer > 1.2 or rival.heard > lock.heard)

    def _echo(self, rival: Lock) -> bool:
        """While the direct sound is blocked, a ceiling or a wall offers a head somewhere else."""
        last = self._last_clear
        if not last or (self.lock and self.lock.heard >= 3):
            return False
        x, y, z = (rival.kalman.state[PLACE] - last.position).tolist()
        seconds = (rival.at - last.at) / RATE
        if abs(z) < LEAP and math.hypot(x, y) < LEAP + search.TOP_SPEED * seconds:
            return False
        clearer = rival.strengths.mean() / last.strength
        return any(seconds < patience and clearer < most for patience, most in ECHOES)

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
        doubted = self._lost_for > (DELAY_PATIENCE if self._proven else 2 * SEARCH_EVERY)
        afresh = self._guessing and not (following and following.heard == CHANNELS)
        if timing and not afresh and not (doubted and self._searches % 3 == 0):
            delay: float | None = float(timing.mean[0])
            span = (timing.mean[0] - layout.radius, timing.mean[0] + layout.reach)
        else:
            delay, loudest = None, search.loudest(layout, audio[:, -WINDOW:], self.count - WINDOW)
            span = (loudest - layout.reach, loudest + layout.reach)
        speeds = search.every_speed(layout, window)
        if following and following.heard == CHANNELS:
            speeds = search.speeds_near(layout, window, following.rates[::CHANNELS])
        arrivals = search.search(layout, audio, start, span, speeds, SHARES[delay is None])
        fix, at = locate(layout, arrivals, delay), start + window // 2
        if not fix or (following and self._confirms(fix, following, at)):
            self._checks += CHECKS if fix and fix.agreeing.sum() >= 14 else 1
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
