"""Sources that are fused: up to six whole skeletons as one, and inertial sensors with them."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hardware.fence import Fenced
from input.body import Body
from input.errors import BadInputError
from input.fusion.fuser import Fuser
from input.fusion.network import MOST_SENSORS, Network
from input.fusion.placement import Placement, stored
from input.skeleton import BODY_JOINTS
from input.source import (
    READY,
    BeltSpeed,
    Capability,
    Clock,
    Health,
    Output,
    Signal,
    Source,
    SourceContext,
    Status,
    capabilities_of,
)

RETRY_SECONDS = 1.0

_BEST_FIRST = (Health.READY, Health.WAITING, Health.FAILED, Health.ENDED)
_WHOLE = capabilities_of(BODY_JOINTS)


class Fused:
    """It works for as long as any one of its members does, and reconnects the others itself."""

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
        self._retry_at = math.inf
        self._watchers = [Fenced(name, source) for name, source in skeletons.items()]
        self._worn = Fenced(*inertial) if inertial else None
        self._members = [*([self._worn] if self._worn else []), *self._watchers]
        sources = [member.source for member in self._members]
        provided = frozenset(Capability(each) for source in sources for each in source.provides)
        self.provides = provided - {Capability.INERTIAL}
        self.live = any(source.live for source in sources)

    @property
    def inertial(self) -> bool:
        return self._worn is not None

    def start(self) -> None:
        self._retry_at = self._clock.now() + RETRY_SECONDS
        for member in self._members:
            member.start()

    def stop(self) -> None:
        self._retry_at = math.inf
        for member in self._members:
            member.stop()

    def status(self) -> Status:
        """The best member's. While it works, the message is that of one that has failed."""
        statuses = [member.status() for member in self._members]
        if statuses.count(READY) == len(statuses):
            return READY
        healths = [each.health for each in statuses]
        best = statuses[healths.index(min(healths, key=_BEST_FIRST.index))]
        if Health.FAILED in healths and best == READY:
            return Status(Health.READY, statuses[healths.index(Health.FAILED)].message)
        return best

    def poll(self) -> Sequence[Body]:
        if self._clock.now() >= self._retry_at:
            self._reconnect()
        arrivals = [(member.name, body) for member in self._watchers for body in member.poll()]
        network, fuser = self.network, self._fuser
        seen = network.hear(arrivals, self._clock.now(), fuser.facing)
        if not self._worn:
            return seen
        if network.spare:  # Its room is not the room.
            seen = [Body(body.t, recentred=body.recentred) for body in seen]
        felt, samples = deque(self._worn.poll()), []
        for body in seen:
            while felt and felt[0].t < body.t:
                samples += fuser.feel(felt.popleft())
            samples += fuser.see(body, network.merge.reversals)
        for body in felt:
            samples += fuser.feel(body)
        return samples

    def send(self, output: Output) -> None:
        for member in self._watchers:
            member.send(output)
        if self._worn:
            if isinstance(output, BeltSpeed):
                output = BeltSpeed(self._fuser.carry(output.velocity))
            self._worn.send(output)

    def signal(self) -> Signal:
        """The first skeleton's picture, and a line on each member."""
        shown, network = self._watchers[0].signal(), self.network
        values = {"skeletons": f"{len(network.latest)} of {len(self._watchers)} see someone"}
        if unplaced := [name for name in self.skeletons if name not in network.placements]:
            values["not registered"] = ", ".join(unplaced)
        if self._worn:
            values["inertial"] = "in use" if self._fuser.inertial else "silent"
        if failed := [member.name for member in self._members if member.failed]:
            values["failed"] = ", ".join(failed)
        return replace(shown or Signal(), values=values)

    def _reconnect(self) -> None:
        self._retry_at = self._clock.now() + RETRY_SECONDS
        for member in self._members:
            if member.failed:
                member.stop()
                member.start()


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
