"""Sources that are fused: up to six whole skeletons as one, and inertial sensors with them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from input.body import Body, finite
from input.errors import BadInputError
from input.fusion.fuser import Fuser
from input.fusion.network import MOST_SENSORS, Network
from input.fusion.placement import Placement, stored
from input.skeleton import BODY_JOINTS
from input.source import (
    BeltSpeed,
    Capability,
    Clock,
    Health,
    Monitored,
    Output,
    Signal,
    Source,
    SourceContext,
    Status,
    capabilities_of,
)

RETRY_SECONDS = 1.0

_Result = TypeVar("_Result")
_BEST_FIRST = (Health.READY, Health.WAITING, Health.FAILED, Health.ENDED)
_WHOLE = capabilities_of(BODY_JOINTS)


class _Member:
    """A source that may fail while the others carry on, and so is reconnected from here."""

    def __init__(self, name: str, source: Source, clock: Clock) -> None:
        self.name, self.source, self._clock = name, source, clock
        self._fault: Status | None = None
        self._retry_at = math.inf

    def start(self) -> None:
        self._fault, self._retry_at = None, self._clock.now() + RETRY_SECONDS
        self.guarded(self.source.start)

    def stop(self) -> None:
        self._retry_at = math.inf
        self.guarded(self.source.stop)

    def status(self) -> Status:
        status = None if self._fault else self.guarded(self.source.status)
        return self._fault or status or Status()

    def poll(self) -> list[Body]:
        if (now := self._clock.now()) >= self._retry_at:
            self._retry_at = now + RETRY_SECONDS
            if self.status().health is Health.FAILED:
                self.stop()
                self.start()
        return (
            [] if self._fault else [finite(each) for each in self.guarded(self.source.poll) or ()]
        )

    def guarded(self, call: Callable[[], _Result]) -> _Result | None:
        try:
            return call()
        except Exception as error:
            self._fault = Status(Health.FAILED, f"The input {self.name} failed: {error}")
            return None


class Fused:
    """It works for as long as any one of its members does."""

    def __init__(
        self,
        skeletons: Mapping[str, Source],
        placements: Mapping[str, Placement | None],
        clock: Clock,
        inertial: tuple[str, Source] | None = None,
    ) -> None:
        self.skeletons, self.placements = skeletons, placements
        self.network = Network(placements)
        self._clock, self._fuser = clock, Fuser()
        self._watchers = [_Member(name, source, clock) for name, source in skeletons.items()]
        self._worn = _Member(*inertial, clock) if inertial else None
        self._members = [*([self._worn] if self._worn else []), *self._watchers]
        sources = [member.source for member in self._members]
        provided = frozenset(Capability(each) for source in sources for each in source.provides)
        self.provides = provided - {Capability.INERTIAL}
        self.live = any(source.live for source in sources)

    @property
    def inertial(self) -> bool:
        return self._worn is not None

    def start(self) -> None:
        for member in self._members:
            member.start()

    def stop(self) -> None:
        for member in self._members:
            member.stop()

    def status(self) -> Status:
        """The best member's. While it works, the message is that of one that has failed."""
        statuses = [member.status() for member in self._members]
        best = min(statuses, key=lambda each: _BEST_FIRST.index(each.health))
        failed = next((each for each in statuses if each.health is Health.FAILED), None)
        return Status(Health.READY, failed.message) if failed and best == Status() else best

    def poll(self) -> Sequence[Body]:
        arrivals = [(member.name, body) for member in self._watchers for body in member.poll()]
        network, fuser = self.network, self._fuser
        seen = network.hear(arrivals, self._clock.now(), fuser.facing)
        if not self._worn:
            return seen
        if network.spare:  # Its room is not the room.
            seen = [Body(body.t, recentred=body.recentred) for body in seen]
        felt = self._worn.poll()
        samples = []
        for body in sorted([*seen, *felt], key=lambda each: each.t):
            if any(body is each for each in seen):
                samples += fuser.see(body, network.merge.reversals)
            else:
                samples += fuser.feel(body)
        return samples

    def send(self, output: Output) -> None:
        for member in self._members:
            own = output
            if member is self._worn and isinstance(output, BeltSpeed):
                own = replace(output, velocity=self._fuser.carry(output.velocity))
            member.guarded(partial(member.source.send, own))

    def signal(self) -> Signal:
        """The first skeleton's picture, and a line on each member."""
        first, network = self._watchers[0], self.network
        shown = first.guarded(first.source.signal) if isinstance(first.source, Monitored) else None
        values = {"skeletons": f"{len(network.latest)} of {len(self._watchers)} see someone"}
        if unplaced := [name for name in self.skeletons if name not in network.placements]:
            values["not registered"] = ", ".join(unplaced)
        if self._worn:
            values["inertial"] = "in use" if self._fuser.inertial else "silent"
        if failed := [m.name for m in self._members if m.status().health is Health.FAILED]:
            values["failed"] = ", ".join(failed)
        return replace(shown or Signal(), values=values)


def fuse(sources: Mapping[str, Source], context: SourceContext) -> dict[str, Source]:
    """The same sources, with those that can be fused replaced by one, in the first one's place."""
    worn = next((name for name in sources if Capability.INERTIAL in sources[name].provides), None)
    watching = [name for name, source in sources.items() if _is_skeleton(source)]
    if len(watching) + bool(worn) < 2:
        return dict(sources)
    skeletons: dict[str, Source] = {}
    placements: dict[str, Placement | None] = {}
    for item in watching:
        if isinstance(source := sources[item], Fused):
            skeletons |= source.skeletons
            placements |= source.placements
        else:
            name = item if (short := _sensor_name(item)) in skeletons else short
            skeletons[name], placements[name] = source, _placement(name, context.calibration)
    if len(skeletons) > MOST_SENSORS:
        raise BadInputError(
            f"At most {MOST_SENSORS} skeletons can be merged, not {len(skeletons)}. Leave some out."
        )
    fused = Fused(skeletons, placements, context.clock, (worn, sources[worn]) if worn else None)
    first, *rest = (name for name in sources if name in (worn, *watching))
    return {name: fused if name == first else sources[name] for name in sources if name not in rest}


def _is_skeleton(source: Source) -> bool:
    """A head that has an orientation is worn, and knows its room better than any merge."""
    provides = frozenset(source.provides)
    return provides >= _WHOLE and provides.isdisjoint({Capability.INERTIAL, Capability.GAZE})


def _sensor_name(item: str) -> str:
    """What stays the same when options change: an address or a file, or else just the kind."""
    kind = item.partition(":")[0]
    return {"remote": item.partition("+")[0], "file": item}.get(kind, kind)


def _placement(name: str, calibration: Mapping[str, Any]) -> Placement | None:
    """Sensors are registered as they come, but in play a local one heeds its calibrated spot."""
    placement, spot = stored(calibration, name), calibration.get(name, {})
    x, y = spot.get("x"), spot.get("y")
    if placement and isinstance(x, int | float) and isinstance(y, int | float):
        return placement.with_origin((x, y))
    return placement
