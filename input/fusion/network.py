"""Several sensors' samples, each in its own room and at its own moments, as one stream."""

import math
from collections.abc import Iterable, Mapping

from input.body import Body
from input.fusion.merge import Merge, View, view_of
from input.fusion.placement import Placement
from input.fusion.registration import Trail, register
from input.skeleton import ROOT

MOST_SENSORS = 6
FRAME_SECONDS = 0.033  # between merged samples, unless every sensor has spoken sooner
SKEW_SECONDS = 0.05  # by which a view may be older than the newest, and still count
SILENT_SECONDS = 0.15  # after which a sensor no longer sees anyone
REGISTER_SECONDS = 3.0  # between attempts to place the sensors that have no placement


class Network:
    """Sensors with no placement find one as the player walks about. Until then they are spares."""

    def __init__(self, placements: Mapping[str, Placement | None]) -> None:
        """If none is placed, the first one's room is the room."""
        self.placements = {name: at for name, at in placements.items() if at is not None}
        self.placements = self.placements or {next(iter(placements)): Placement()}
        self.trails = {name: Trail() for name in placements}
        self.merge = Merge()
        self.latest: dict[str, Body] = {}  # of each sensor that sees someone, in its own room
        self.spare: str | None = None  # the unplaced sensor whose room is in use
        self._views: dict[str, View] = {}
        self._unused: set[str] = set()
        self._sent = Body(-math.inf)
        self._register_at = -math.inf
        self._handovers = 0

    def hear(
        self, arrivals: Iterable[tuple[str, Body]], now: float, facing: complex | None = None
    ) -> list[Body]:
        """`facing` is the way that the player faces, if something else can tell."""
        samples = []
        for name, body in sorted(arrivals, key=lambda arrival: arrival[1].t):
            if name in self._unused and body.t - self._sent.t >= FRAME_SECONDS:
                samples.append(self._sample(self.latest[name].t, facing))
            self._take(name, body)
        for name in [name for name, body in self.latest.items() if now - body.t > SILENT_SECONDS]:
            self._take(name, Body(now))
        if self._unused:
            t = max(self.latest[name].t for name in self._unused)
            if self._unused >= self.latest.keys() or t - self._sent.t >= FRAME_SECONDS:
                samples.append(self._sample(t, facing))
        elif self._sent.parts and not self.latest:
            self._sent = Body(max(now, self._sent.t), recentred=self._sent.recentred)
            samples.append(self._sent)
        if self._registering and now >= self._register_at:
            self._register_at = now + REGISTER_SECONDS
            for name, fit in register(self.trails, self.placements).items():
                self.placements[name] = fit.placement
                self._views.pop(name, None)
        return samples

    @property
    def _registering(self) -> bool:
        return len(self.placements) < len(self.trails)

    def _take(self, name: str, body: Body) -> None:
        self._views.pop(name, None)
        if body.seen(ROOT):
            if self._registering:
                self.trails[name].see(body)
            self.latest[name] = body
            self._unused.add(name)
        else:
            self.latest.pop(name, None)
            self._unused.discard(name)

    def _sample(self, t: float, facing: complex | None) -> Body:
        t = max(t, self._sent.t)
        self._unused.clear()
        seeing = [name for name in self.trails if name in self.latest]
        views = [view for name in seeing if (view := self._view(name))]
        spare = None if views else seeing[0]
        self._handovers += spare != self.spare
        self.spare = spare
        if spare:
            body = self.latest[spare]
        else:
            newest = max([view.joints.t for view in views])
            self.merge.forget_facing(newest)
            self.merge.facing = facing or self.merge.facing
            body = self.merge.body(t, [v for v in views if newest - v.joints.t <= SKEW_SECONDS])
        recentred = self.merge.jumps + self._handovers
        self._sent = Body(t, body.parts, body.buttons, body.sticks, recentred)
        return self._sent

    def _view(self, name: str) -> View | None:
        unseen = name in self.placements and name not in self._views
        if unseen and (view := view_of(self.latest[name], self.placements[name])):
            self._views[name] = view
        return self._views.get(name)
