"""Keeps the time that simulation takes apart from the work that a real device would leave."""

import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Stopwatch(threading.local):
    """Each thread has its own."""

    def __init__(self) -> None:
        self.timer: Callable[[], float] = time.perf_counter
        self.apart = 0.0  # s so far
        self.stopped = False

    def read(self) -> float:
        """Seconds, less those that were booked apart."""
        return self.timer() - self.apart


STOPWATCH = Stopwatch()


def booked_apart(work: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For what the frame thread does only in simulation: the bot, a sensor's model, an inline job.

    Decoding and estimating must stay outside it, since a real device needs them too.
    """

    @wraps(work)
    def timed(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        watch = STOPWATCH
        if watch.stopped:
            return work(*arguments, **named)
        watch.stopped, started = True, watch.timer()
        try:
            return work(*arguments, **named)
        finally:
            watch.stopped = False
            watch.apart += watch.timer() - started

    return timed
