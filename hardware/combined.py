"""Several sources as one. It is also the fence that keeps a faulty plug-in from ending the app."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from input.body import Body, finite, merged
from input.gestures import Gestures
from input.skeleton import HEAD
from input.source import (
    Capability,
    Health,
    InputSettings,
    Monitored,
    Output,
    Signal,
    Source,
    Status,
)

STALE_SECONDS = 0.25  # after which a silent source's parts give way to another's

_Result = TypeVar("_Result")
_WORST_FIRST = (Health.FAILED, Health.ENDED, Health.WAITING, Health.READY)


class Combined:
    def __init__(
        self,
        sources: Mapping[str, Source],
        settings: InputSettings,
        gestures: bool = True,
        kinds: Sequence[str] = (),
    ) -> None:
        """`kinds` are the names of the inputs, where some have been fused into one source."""
        self._sources = sources
        self._latest: dict[str, Body] = {}
        self._faults: dict[str, Status] = {}
        self.provides = frozenset(
            Capability(each) for source in sources.values() for each in source.provides
        )
        self._gestures = Gestures(self.provides if gestures else frozenset(), settings)
        self.provides |= self._gestures.provides
        self.kinds = [*kinds] or [name.partition(":")[0] for name in sources]
        self.live = any(source.live for source in sources.values())

    @property
    def first(self) -> Source:
        """For a calibration that needs more of its device than Bodies."""
        return next(iter(self._sources.values()))

    @property
    def single(self) -> bool:
        return len(self._sources) == 1

    def start(self) -> None:
        for name in self._sources:
            self._start(name)

    def stop(self) -> None:
        for name, source in self._sources.items():
            self._guarded(name, source.stop)

    def reconnect(self) -> None:
        """Stop and start the sources that have failed."""
        for name, source in self._sources.items():
            if self._status(name).health is Health.FAILED:
                self._guarded(name, source.stop)
                self._start(name)

    def status(self) -> Status:
        if self.single:
            return self._status(next(iter(self._sources)))
        statuses = map(self._status, self._sources)
        return min(statuses, key=lambda each: _WORST_FIRST.index(each.health), default=Status())

    def poll(self) -> list[Body]:
        arrivals = [
            (name, finite(body))
            for name, source in self._sources.items()
            if name not in self._faults
            for body in self._guarded(name, source.poll) or ()
        ]
        if self.single:
            return [self._gestures(body) for _, body in arrivals]
        samples = []
        for name, body in sorted(arrivals, key=lambda arrival: arrival[1].t):
            if (
                Capability.GAZE in self.provides
                and Capability.HEAD not in self._sources[name].provides
            ):
                # The head that a mouse turns must not stand in for a real one that is lost.
                body = replace(body, parts={k: part for k, part in body.parts.items() if k != HEAD})
            self._latest[name] = body
            latest = (self._latest[each] for each in self._sources if each in self._latest)
            samples.append(merged(body.t, [_unless_stale(each, body.t) for each in latest]))
        return [self._gestures(body) for body in samples]

    def signal(self) -> Signal:
        """That of the first source that shows one."""
        for name, source in self._sources.items():
            if isinstance(source, Monitored):
                return self._guarded(name, source.signal) or Signal()
        return Signal()

    def send(self, output: Output) -> None:
        for name, source in self._sources.items():
            self._guarded(name, partial(source.send, output))

    def _start(self, name: str) -> None:
        self._faults.pop(name, None)
        self._latest.pop(name, None)
        self._guarded(name, self._sources[name].start)

    def _status(self, name: str) -> Status:
        status = None if name in self._faults else self._guarded(name, self._sources[name].status)
        return status or self._faults[name]

    def _guarded(self, name: str, call: Callable[[], _Result]) -> _Result | None:
        try:
            return call()
        except Exception as error:
            self._faults[name] = Status(Health.FAILED, f"The input {name} failed: {error}")
            return None


def _unless_stale(body: Body, now: float) -> Body:
    """Buttons and sticks stand until their source says otherwise, but old positions do not."""
    return body if now - body.t <= STALE_SECONDS else replace(body, parts={})
