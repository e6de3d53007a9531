"""Time, real or simulated, and how many ticks each frame must run to keep up with it."""

import time

from input.command import TICK, TICK_RATE

LONGEST_FRAME = 0.25  # s; after a longer stall the game loses time rather than racing to catch up
SHORTEST_FRAME = 1 / 250  # s, for when nothing else paces the frames
LONGEST_REST = 0.06  # s


class AppClock:
    def __init__(self, fps: float = TICK_RATE) -> None:
        self.simulated = True
        self.ticks = 0
        self._fps = fps
        self._origin = self._last_frame = time.perf_counter()
        self._owed = 0.0  # ticks

    def now(self) -> float:
        return self.ticks * TICK if self.simulated else time.perf_counter() - self._origin

    def go_live(self) -> None:
        if self.simulated:
            self._origin = time.perf_counter() - self.now()
            self.simulated = False
            self.forgive()

    def forgive(self) -> None:
        """Drop the time since the last frame, which went on loading."""
        self._last_frame = time.perf_counter()

    @property
    def share(self) -> float:
        """How far the frame lies from the last tick but one toward the last."""
        return 1.0 if self.simulated else self._owed

    def next_frame(self, paced: bool = False, unhurried: bool = False) -> tuple[int, float]:
        """The ticks to run before the next frame is drawn, and the seconds that it covers.

        Unless the display has `paced` it, an unhurried frame first rests for as long as the last
        one worked, to let a bake get on.
        """
        if self.simulated:
            dt = 1 / self._fps
        else:
            spent = time.perf_counter() - self._last_frame
            rest = min(spent, LONGEST_REST) if unhurried else max(0.0, SHORTEST_FRAME - spent)
            if rest and not paced:  # Even a sleep of no time hands Python's lock to a worker.
                time.sleep(rest)
            now = time.perf_counter()
            dt, self._last_frame = min(now - self._last_frame, LONGEST_FRAME), now
        self._owed += dt * TICK_RATE
        due = int(self._owed + 1e-9)
        self._owed -= due
        return due, dt
