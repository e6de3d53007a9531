"""Follows a route as a person would: by heading for a point a little way along it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from input.intent import Intent
from input.pose import Vec3, add, clamp, dot, lerp, sub

STRAYED = 2.5  # m from the route, beyond which it should be planned again
_SEARCHED_LEGS = 3


class Pursuit:
    def __init__(self, route: Sequence[Vec3]) -> None:
        self._route = list(route)  # what is left of it, from the point nearest the walker
        self.strayed = not route

    def advance(self, feet: Vec3) -> None:
        """Drop the part of the route that the walker has passed."""
        nearest = [_nearest_on(a, b, feet) for a, b in pairwise(self._route[: _SEARCHED_LEGS + 1])]
        if nearest:
            leg = min(range(len(nearest)), key=lambda each: (math.dist(nearest[each], feet), -each))
            self._route[: leg + 1] = [nearest[leg]]
        self.strayed = not self._route or math.dist(self._route[0], feet) > STRAYED

    @property
    def way(self) -> Sequence[Vec3]:
        """The corners that are still to come."""
        return self._route[1:]

    def ahead(self, metres: float) -> Vec3 | None:
        for a, b in pairwise(self._route):
            length = math.dist(a, b)
            if length > metres:
                return lerp(a, b, metres / length)
            metres -= length
        return self._route[-1] if self._route else None

    def intent(self, steer: float, look: float, eye_height: float, pace: float = 1.0) -> Intent:
        """To head for the point `steer` metres on, looking level at the one `look` metres on."""
        point = self.ahead(look)
        gaze = point and add(point, (0.0, 0.0, eye_height))
        return Intent(self.ahead(steer), pace, gaze, way=self.way)


def _nearest_on(a: Vec3, b: Vec3, point: Vec3) -> Vec3:
    leg = sub(b, a)
    length_squared = dot(leg, leg)
    share = clamp(dot(sub(point, a), leg) / length_squared, 0.0, 1.0) if length_squared else 0.0
    return b if share == 1.0 else lerp(a, b, share)
