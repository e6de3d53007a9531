"""Motion Compression: distances and angles stay as they are, and only the curvature changes.

Prediction is the route if one is known and the walker keeps to it, and else the way that they walk
and look. Transformation is a table of what each pose will cost in curvature squared. Guidance
takes the bend that leads to the cheapest pose, and turns the world the other way.
"""

import math
from collections.abc import Sequence

import numpy as np

from input.pose import Vec2, clamp, wrapped
from locomotion.walking.grid import Grid, Layer
from locomotion.walking.plan import Plan
from locomotion.walking.room import Floats, Room, Spot, clearance
from locomotion.walking.steering import Gains
from locomotion.walking.stride import Stride, eased
from locomotion.walking.tables import Bends, Shelf, Tuning, build_now, table_name
from locomotion.walking.way import Way

# For a walker who does not lag, by what is known of their way, and for one who does.
ROUTE = Tuning(most=1.96, berth=0.03, stiffness=3000, step_cells=3.0)
CORNER = Tuning(most=1.96, berth=0.08, stiffness=4000, step_cells=2.6)
UNKNOWN = Tuning(most=4.0, berth=0.17, stiffness=2000, step_cells=1.6)
PERSON = Tuning(most=2.6, berth=0.25, stiffness=1000, step_cells=2.0)
PERSON_ROUTE = Tuning(most=2.0, berth=0.25, stiffness=1000, step_cells=3.0)

SURE_HORIZON, HINTED_HORIZON = 22.0, 9.0  # m of a route that are planned
DOUBT = 0.03  # unforeseen turns a metre, on a route that is only a prediction
ON_ROUTE = (1.2, math.radians(60))  # how far off a route, and how far turned, one still follows it
TRUST = 0.5  # how far the way of its leg counts, against the way that they are seen to go
AGREEING = 0.7  # m within which a new prediction is taken for the old
GAZE_SHARE = 0.4  # how far the view counts,
GAZE_REACH = math.radians(70)  # and how far aside it no longer does
DECIDE_EVERY = (0.03, 0.15)  # m, or rad of a turn
EASING = 0.4  # of the walker's lag, over which the bend changes
LAST_LOOK, KEPT = 0.3, 0.025  # m of an arc that are checked, and how far inside they must stay
TRESPASS = 300.0  # the cost of each metre by which they do not

_LOOKS = np.array([[0.25], [0.6], [1.0]])
_SHARES = np.linspace(-1, 1, 45) * (0.25 + 0.75 * np.abs(np.linspace(-1, 1, 45)))


class Compression:
    """`lag` is the seconds that the walker takes to follow a bend.

    `foresight` says what a route given to `foresee` is: a `hint`, the very `route`, or a line to
    the next `corner`.
    """

    def __init__(
        self, room: Room, lag: float, foresight: str = "hint", shelf: Shelf = build_now
    ) -> None:
        self._room, self._lag, self._foresight, self._shelf = room, lag, foresight, shelf
        cornered = foresight == "corner"
        tuning = PERSON if lag else CORNER if cornered else UNKNOWN
        self._grid = Grid(room)
        self._bends = Bends(self._grid, tuning)
        self._route_bends = Bends(self._grid, PERSON_ROUTE if lag else ROUTE)
        self._name = table_name("corners" if cornered else "bends", room, *tuning)
        self._build = self._bends.corner_table if cornered else self._bends.open_table
        self._table: Layer | None = None
        self._way = Way(())
        self._plan: Plan | None = None
        self._next_plan: Plan | None = None
        self._wanted = self._curvature = 0.0
        self._undecided, self._decided_yaw = math.inf, 0.0

    def foresee(self, route: Sequence[Vec2]) -> None:
        way = Way(route)
        if self._foresight == "hint" and self._agrees(way):
            return
        self._way, self._next_plan, self._undecided = way, None, math.inf
        if self._foresight != "hint" or not way.yaws:
            self._plan = None

    def work(self) -> None:
        if self._table is None:
            arrays = self._shelf(self._name, self._build)
            self._table = arrays["layers"] if arrays else None
        elif self._next_plan:
            self._next_plan.work()
            if self._next_plan.ready:
                self._plan, self._next_plan = self._next_plan, None
        elif self._way.yaws and self._foresight != "corner":
            way, plan, sure = self._way, self._plan, self._foresight == "route"
            horizon = SURE_HORIZON if sure else HINTED_HORIZON
            needed = min(way.length, way.along + 0.65 * horizon)
            if not (plan and plan.way is way and plan.end >= needed):
                doubt = 0.0 if sure and not self._lag else DOUBT
                self._next_plan = Plan(way, horizon, self._route_bends, self._table[0], doubt)

    def gains(self, stride: Stride, world: Spot, unfollowed: float) -> Gains:
        if not stride.walked:
            return Gains()
        self._undecided += stride.walked
        turned = abs(wrapped(stride.course - self._decided_yaw))
        if self._undecided >= DECIDE_EVERY[0] or turned >= DECIDE_EVERY[1]:
            self._undecided, self._decided_yaw = 0.0, stride.course
            self._wanted = self._decide(stride, world, unfollowed)
        share = eased(stride.seconds, EASING * self._lag)
        self._curvature += (self._wanted - self._curvature) * share
        return Gains(self._curvature)

    def costs(self, head: Spot, yaws: Floats) -> Floats:
        if self._table is None:
            return np.zeros_like(yaws)
        layer = self._table[len(self._table) // 2]
        return self._grid.around(layer, head, self._bends.step + self._lag, yaws)

    def _agrees(self, new: Way) -> bool:
        """Whether the route that is held goes the same way, and far enough."""
        old, reach = self._way, min(new.length, HINTED_HORIZON * 0.65)
        if not (old.yaws and new.yaws) or old.length - old.along < reach - AGREEING:
            return False
        return all(
            math.dist(new.point_at(share * reach), old.point_at(old.along + share * reach))
            < AGREEING * (1 + share / 2)
            for share in (0.0, 0.25, 0.5, 0.75, 1.0)
        )

    def _decide(self, stride: Stride, world: Spot, unfollowed: float) -> float:
        if self._table is None:
            return 0.0
        head, course, lead = stride.head, stride.course, self._lag * stride.speed
        offset = world.yaw - head.yaw
        # Someone who lags walks as one who does not would from a little further on.
        x, y, _ = Spot(head.x, head.y, course).ahead(lead)
        glance = wrapped(head.yaw - course)
        gaze = GAZE_SHARE * glance * max(0.0, 1 - (glance / GAZE_REACH) ** 2)
        spot = Spot(x, y, course + unfollowed + gaze)
        plan, bends = self._plan, self._bends
        for way in {self._way, plan.way if plan else self._way}:
            way.advance(world.x, world.y, course + offset)
        if self._foresight == "corner":
            left = math.inf
            if self._way.yaws:
                left, leg = self._way.length - self._way.along, self._way.yaws[self._way.leg]
                spot = spot._replace(yaw=leg - offset)
            return self._best(spot, self._table, bends.step, left - lead, bends.most)
        if plan and (planned := plan.layers()):
            astray = wrapped(spot.yaw + offset - plan.way.yaws[plan.way.leg])
            if plan.way.off < ON_ROUTE[0] and abs(astray) < ON_ROUTE[1]:
                layers, step, left = planned
                spot = spot._replace(yaw=spot.yaw - astray * TRUST)
                return self._best(spot, layers, step, left - lead, bends.most)
        return self._best(spot, self._table, bends.step, math.inf, bends.most)

    def _best(
        self, spot: Spot, layers: Layer | list[Layer], step: float, left: float, most: float
    ) -> float:
        """The curvature that leads on most cheaply, with `left` metres of the layers to go."""
        index, length = len(layers) - 1, step
        if left < len(layers) * step:
            index = max(0, round(left / step) - 1)
            length = max(left - index * step, DECIDE_EVERY[0])
        spot = self._room.own(spot)
        x, y, yaw = spot.ahead(length / 2)
        curvatures = most * _SHARES
        yaws, back = yaw + curvatures * length, (length - step) / 2  # to the middle of the step
        costs = self._grid.at(layers[index], x - back * np.sin(yaws), y + back * np.cos(yaws), yaws)
        costs += curvatures**2 * length
        if clearance(spot.x, spot.y, self._room.shape) < self._room.margin + LAST_LOOK:
            costs += self._trespass(spot, curvatures, clamp(left, 0.0, LAST_LOOK))
        return float(curvatures[costs.argmin()])

    def _trespass(self, spot: Spot, curvatures: Floats, metres: float) -> Floats:
        """The cost of each arc's crossing the margin, which a table is too coarse to show."""
        along = metres * _LOOKS
        half_turn = curvatures * along / 2
        chord, yaws = along * (1 - half_turn**2 / 6), spot.yaw + half_turn
        x, y = spot.x - chord * np.sin(yaws), spot.y + chord * np.cos(yaws)
        spare = self._grid.spare_at(x.ravel(), y.ravel()).reshape(x.shape).min(axis=0)
        costs: Floats = TRESPASS * np.maximum(0.0, KEPT - spare)
        return costs
