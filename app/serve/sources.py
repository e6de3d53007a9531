"""The server's input: local sources with no gestures, recordings that repeat, or a tracker."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hardware.combined import Combined
from input.body import Body, Part
from input.pose import Pose
from input.skeleton import HEAD
from input.source import READY, Capability, Health, InputSettings, Output, Source, Status

LOST_SECONDS = 0.5  # without a pushed pose
MAX_WAITING = 256  # poses that have not been polled


class Repeating:
    """A recording, which starts again at its end unless it is played `once`."""

    live = False

    def __init__(self, source: Source, once: bool) -> None:
        self._source, self._once = source, once
        self.provides = source.provides
        self._laps = 0

    def start(self) -> None:
        self._source.start()

    def stop(self) -> None:
        self._source.stop()

    def rewind(self) -> None:
        self.stop()
        self.start()
        self._laps += 1

    def status(self) -> Status:
        status = self._source.status()
        return READY if status.health is Health.ENDED and not self._once else status

    def poll(self) -> Sequence[Body]:
        """Going back to the start counts as a recentring, since it is not a step."""
        if not self._once and self._source.status().health is Health.ENDED:
            self.rewind()
        return [
            replace(body, recentred=body.recentred + self._laps) for body in self._source.poll()
        ]

    def send(self, output: Output) -> None:
        self._source.send(output)


class PushedHead:
    """The poses that a tracker pushes, as a source. Any thread may `hear` one."""

    provides = frozenset({Capability.HEAD, Capability.GAZE})
    live = True

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._waiting: deque[Body] = deque(maxlen=MAX_WAITING)
        self._heard, self._seen, self._restarts = -math.inf, False, 0

    def hear(self, head: Pose, restarted: bool) -> None:
        self._restarts += restarted and self._heard > -math.inf
        self._heard = t = self._now()
        part = Part(t, head.position, head.orientation)
        self._waiting.append(Body(t, {HEAD: part}, recentred=self._restarts))

    def start(self) -> None:
        self._waiting.clear()

    def stop(self) -> None:
        """There is no device."""

    def status(self) -> Status:
        if self._now() - self._heard <= LOST_SECONDS:
            return READY
        return Status(Health.WAITING, "The server has no --input, and no tracker is pushing poses.")

    def poll(self) -> list[Body]:
        bodies = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if bodies:
            self._seen = True
        elif self._seen and self._now() - self._heard > LOST_SECONDS:
            self._seen = False
            return [Body(self._now(), recentred=self._restarts)]
        return bodies

    def send(self, output: Output) -> None:
        """A tracker takes no outputs."""


class Shared(Combined):
    """Gestures are left to the client, which has the player's settings and their other inputs."""

    def __init__(self, sources: Mapping[str, Source], settings: InputSettings, once: bool) -> None:
        repeated = {
            name: Repeating(source, once) if _recorded(source) else source
            for name, source in sources.items()
        }
        super().__init__(repeated, settings, gestures=False)

    def rewind(self) -> None:
        for member in self._members:
            if isinstance(member.source, Repeating):
                member.attempt(member.source.rewind)


def _recorded(source: Source) -> bool:
    return not source.live and source.provides.isdisjoint({Capability.PERFORMER, Capability.STICKS})
