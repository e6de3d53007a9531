"""The last moments of a signal, whatever its sample rate."""

import math
from collections import deque


class Window:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque()
        self.values: deque[float] = deque()

    def add(self, t: float, value: float) -> None:
        """It keeps one sample from before the window, unless that is long before."""
        times = self._times
        if times and t - times[-1] > 2 * max(self._seconds, 0.1):
            self.clear()
        times.append(t)
        self.values.append(value)
        while len(times) > 2 and t - times[1] >= self._seconds:
            times.popleft()
            self.values.popleft()

    def clear(self) -> None:
        self._times.clear()
        self.values.clear()

    @property
    def mean(self) -> float:
        return sum(self.values) / len(self.values) if self.values else math.nan

    @property
    def slope(self) -> float:
        """A second, from end to end."""
        seconds = self._times[-1] - self._times[0] if self._times else 0.0
        return (self.values[-1] - self.values[0]) / seconds if seconds > self._seconds / 2 else 0.0
