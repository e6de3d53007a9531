"""Runs slow work off the frame thread, or on the simulated clock inline and a stated time late."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from hardware.stopwatch import booked_apart
from input.source import Clock

BACKLOG = 64  # results kept while nobody asks, as during a load
PATIENCE = 1.0  # s that `stop` waits for a job

_Result = TypeVar("_Result")


class Worker(Generic[_Result]):
    def __init__(self, clock: Clock, latency: float) -> None:
        self._clock, self._latency = clock, latency
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._job: tuple[float, Callable[[], _Result]] | None = None
        self._done: deque[tuple[float, _Result]] = deque(maxlen=BACKLOG)
        self._error: Exception | None = None

    def start(self) -> None:
        self.stop()
        if not self._clock.simulated:
            self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        with self._changed:
            thread, self._thread, self._job, self._error = self._thread, None, None, None
            self._done.clear()
            self._changed.notify_all()
        if thread:
            thread.join(PATIENCE)

    def submit(self, job: Callable[[], _Result]) -> None:
        """From any thread. A job that has not begun gives way to this one."""
        now = self._clock.now()
        if self._clock.simulated:
            self._done.append((now + self._latency, self._inline(job)))
            return
        with self._changed:
            self._job = (now, job)
            self._changed.notify_all()

    def results(self) -> list[_Result]:
        """Those that are due, oldest first. Raises what a job raised."""
        due, now = [], self._clock.now() + 1e-9
        with self._changed:
            if error := self._error:
                self._error = None
                raise error
            while self._done and self._done[0][0] <= now:
                due.append(self._done.popleft()[1])
        return due

    @booked_apart
    def _inline(self, job: Callable[[], _Result]) -> _Result:
        return job()

    def _work(self) -> None:
        me = threading.current_thread()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._job or self._thread is not me)
                if self._thread is not me or not self._job:
                    return
                (submitted, job), self._job = self._job, None
            try:
                result = job()
            except Exception as error:
                with self._changed:
                    if self._thread is me:
                        self._error = error
            else:
                with self._changed:
                    if self._thread is me:
                        self._done.append((submitted, result))
