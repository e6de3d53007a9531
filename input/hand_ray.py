"""Where a bare hand points.

The ray starts at the index knuckle, which a pinch does not move. It runs mostly away from the
shoulder, since that long lever is steady, and partly along the hand, so that the wrist steers too.
"""

from input.body import Body, Part
from input.filters import OneEuro
from input.pose import Vec3, add, bearing, facing, sub, turned, unit
from input.skeleton import HEAD

_PIVOT: Vec3 = (0.12, -0.08, -0.3)  # m from the eyes, facing the hand: a little below the shoulder
_WRIST_SHARE = 0.5
_FORGET_SECONDS = 0.25


class HandRay:
    def __init__(self, side: str) -> None:
        self._side = side
        self._pivot = (_PIVOT[0] if side == "right" else -_PIVOT[0], *_PIVOT[1:])
        self._filters: list[OneEuro] = []
        self._t = 0.0

    def observe(self, body: Body) -> Part | None:
        side = self._side
        knuckle, head = body.seen(f"{side}_index_proximal"), body.seen(HEAD)
        wrist, middle = (
            body.seen(f"{side}_wrist", f"{side}_palm"),
            body.seen(f"{side}_middle_proximal"),
        )
        if not (knuckle and head and wrist and middle):
            return None
        dt, self._t = knuckle.t - self._t, knuckle.t
        if dt > _FORGET_SECONDS or not self._filters:
            self._filters = [OneEuro(2.0, 12.0) for _ in range(3)]
        yaw, _ = bearing(sub(knuckle.position, head.position))
        pivot = add(head.position, turned(self._pivot, yaw))
        along = unit(sub(middle.position, wrist.position))
        raw = add(unit(sub(knuckle.position, pivot)), along, _WRIST_SHARE)
        x, y, z = (each.update(value, dt) for each, value in zip(self._filters, raw, strict=True))
        return Part(knuckle.t, knuckle.position, facing(*bearing((x, y, z))), knuckle.state)
