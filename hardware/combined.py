"""Several sources as one, each behind a fence, with the gestures that their samples make."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hardware.fence import Fenced
from input.body import Body, merged
from input.gestures import Gestures
from input.skeleton import HEAD
from input.source import READY, Capability, Health, InputSettings, Output, Signal, Source, Status

STALE_SECONDS = 0.25  # after which a silent source's parts give way to another's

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
        self._members = [Fenced(name, source) for name, source in sources.items()]
        self._latest: dict[str, Body] = {}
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
        return self._members[0].source

    @property
    def single(self) -> bool:
        return len(self._members) == 1

    def start(self) -> None:
        self._latest.clear()
        for member in self._members:
            member.start()

    def stop(self) -> None:
        for member in self._members:
            member.stop()

    def reconnect(self) -> None:
        """Stop and start the sources that have failed."""
        for member in self._members:
            if member.failed:
                self._latest.pop(member.name, None)
                member.stop()
                member.start()

    def status(self) -> Status:
        if self.single:
            return self._members[0].status()
        statuses = [member.status() for member in self._members]
        return min(statuses, key=lambda each: _WORST_FIRST.index(each.health), default=READY)

    def poll(self) -> list[Body]:
        return [*map(self._gestures, self._members[0].poll() if self.single else self._merged())]

    def signal(self) -> Signal:
        """That of the first source that shows one."""
        return next(filter(None, map(Fenced.signal, self._members)), Signal())

    def send(self, output: Output) -> None:
        for member in self._members:
            member.send(output)

    def _merged(self) -> list[Body]:
        arrivals = [(member, body) for member in self._members for body in member.poll()]
        samples = []
        for member, body in sorted(arrivals, key=lambda arrival: arrival[1].t):
            if Capability.GAZE in self.provides and Capability.HEAD not in member.source.provides:
                # The head that a mouse turns must not stand in for a real one that is lost.
                body = replace(body, parts={k: part for k, part in body.parts.items() if k != HEAD})
            self._latest[member.name] = body
            latest = filter(None, (self._latest.get(each.name) for each in self._members))
            samples.append(merged(body.t, [_unless_stale(each, body.t) for each in latest]))
        return samples


def _unless_stale(body: Body, now: float) -> Body:
    """Buttons and sticks stand until their source says otherwise, but old positions do not."""
    return body if now - body.t <= STALE_SECONDS else replace(body, parts={})
