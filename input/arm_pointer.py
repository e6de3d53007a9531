"""A raised hand as a pointer at a screen: a box of easy movement stands for the whole canvas."""

import math

from input.body import Body, Part, Tracking
from input.filters import OneEuro
from input.pose import Vec2, bearing, clamp, facing
from input.rest_pose import steering_wrist
from input.skeleton import MARKER, OUTWARD, ROOT, STANDING_EYE

CANVAS: Vec2 = (math.tan(math.radians(45)), math.tan(math.radians(29.5)))  # half, at 1 m
BOX: Vec2 = (0.30, 0.17)  # m, half its width and height
CENTRE: Vec2 = (0.2, 0.41)  # m outward and up from the root
RAISE, LOWER = 0.20, 0.15  # m above the root at which the pointer comes and goes
BEFORE = 0.08  # m forward of the root that the hand must be

BODILESS_BOX: Vec2 = (0.22, 0.125)  # m, about where the hand first appears
BELOW = 0.06  # m under the box, where such a hand is down
FORGET_SECONDS = 2.0  # that it has to be down or unseen, for the box to be placed anew
LAPSE_SECONDS = 0.25
GUESS_WEIGHT = 0.15  # of an inferred wrist, which is often some centimetres out


def points_at_a_screen(aim: Part) -> bool:
    """Such a ray does not come from the hand, so it is no aim for a weapon."""
    return aim.position == STANDING_EYE


class ArmPointer:
    def __init__(self, side: str) -> None:
        self._side = side
        self._filters: list[OneEuro] = []
        self._centre: Vec2 | None = None  # of the box in the room, when no body is seen
        self._t = -math.inf  # of the newest aim
        self._shown_at = -math.inf
        self._place: Vec2 = (0.0, 0.0)
        self._aim: Part | None = None

    def observe(self, body: Body, marked: bool) -> Part | None:
        """`marked` is whether this is the hand that a marker would be on."""
        wrist = steering_wrist(body, self._side) if marked else body.seen(f"wrist_{self._side}")
        root = body.seen(ROOT)
        if wrist is None or not (root or (marked and body.seen(MARKER))):
            return self._aim if body.t - self._shown_at < LAPSE_SECONDS else None
        if wrist.t <= self._t:
            return self._aim
        dt = wrist.t - self._t
        place = self._by_the_body(wrist, root) if root else self._alone(wrist, dt)
        if place is None:
            self._aim = None
            return None
        if dt > LAPSE_SECONDS:
            self._filters = [OneEuro(0.4, 2.0, 1.0) for _ in place]
        if wrist.state is not Tracking.TRACKED and self._aim:
            place = (
                self._place[0] + (place[0] - self._place[0]) * GUESS_WEIGHT,
                self._place[1] + (place[1] - self._place[1]) * GUESS_WEIGHT,
            )
        self._place = place
        x, z = (
            clamp(each.update(value, dt), -1.0, 1.0) * half
            for each, value, half in zip(self._filters, place, CANVAS, strict=True)
        )
        self._t, self._shown_at = wrist.t, body.t
        self._aim = Part(wrist.t, STANDING_EYE, facing(*bearing((x, 1.0, z))), wrist.state)
        return self._aim

    def _by_the_body(self, wrist: Part, root: Part) -> Vec2 | None:
        """Where in the box, which runs from -1 to 1."""
        x, y, z = (a - b for a, b in zip(wrist.position, root.position, strict=True))
        if z < (LOWER if self._aim else RAISE) or y < (0.0 if self._aim else BEFORE):
            return None
        return ((x - CENTRE[0] * OUTWARD[self._side]) / BOX[0], (z - CENTRE[1]) / BOX[1])

    def _alone(self, wrist: Part, dt: float) -> Vec2 | None:
        """The hand pushes the box along at its sides and top, as a mouse does a cursor."""
        (x, _, z), (width, height) = wrist.position, BODILESS_BOX
        if self._centre is None or dt > FORGET_SECONDS:
            self._centre = (x, z + 0.8 * height)
        across, up = self._centre = (
            clamp(self._centre[0], x - width, x + width),
            max(self._centre[1], z - height),
        )
        return None if z < up - height - BELOW else ((x - across) / width, (z - up) / height)
