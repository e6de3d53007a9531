"""How often samples come, and how old they are when they do."""

from collections import deque
from collections.abc import Sequence
from statistics import median

from input.body import TIME, Body

WINDOW = 2.0  # s


class Pulse:
    def __init__(self) -> None:
        self._arrivals: deque[tuple[float, float]] = deque()  # when, and the age then
        self._newest = float("-inf")

    def hear(self, samples: Sequence[Body], now: float) -> None:
        for body in samples:
            t = max(map(TIME, body.parts.values()), default=body.t)
            if t > self._newest:
                self._newest = t
                self._arrivals.append((now, now - t))
        while self._arrivals and self._arrivals[0][0] < now - WINDOW:
            self._arrivals.popleft()

    def figures(self) -> dict[str, float]:
        """Samples a second, and their median age in ms. That of a prediction is negative."""
        arrivals = self._arrivals
        span = arrivals[-1][0] - arrivals[0][0] if arrivals else 0.0
        return {
            "rate": (len(arrivals) - 1) / span if span else 0.0,
            "latency": 1000 * median(age for _, age in arrivals) if arrivals else 0.0,
        }
