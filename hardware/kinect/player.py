"""Which of the people in view is playing."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from input.pose import Vec2

LEAP = 0.45  # m between frames: no person moves so, but an id may pass to someone else
RETURN_SECONDS = 3.0  # for which a vanished player's place is kept
RETURN_DISTANCE = 0.5  # m from where they vanished
STILL_DISTANCE = 0.25  # m that someone standing may wander
STILL_SECONDS = 0.7  # after which they are not just passing
ON_SPOT = 0.5  # m
OFF_SPOT = 1.2  # m, beyond which a player gives way to someone standing on the spot


@dataclass(slots=True)
class _Person:
    place: Vec2
    stood_at: Vec2
    since: float  # when they came to `stood_at`
    bystander: bool = False  # They have been seen beside the player.

    def stands(self, t: float) -> bool:
        return t - self.since >= STILL_SECONDS

    @property
    def off_spot(self) -> float:
        return math.hypot(*self.place)


class PlayerChoice:
    def __init__(self, radius: float) -> None:
        self._radius = radius
        self._people: dict[int, _Person] = {}
        self._id: int | None = None
        self._last: tuple[float, Vec2] | None = None  # when and where the player was last seen
        self.changes = 0  # times that someone has taken over

    def choose(self, t: float, places: Mapping[int, Vec2]) -> int | None:
        """The player's tracking id, given where each person stands."""
        self._follow(t, places)
        if self._id not in places:
            self._id = self._returned(t)
        if (newcomer := self._newcomer(t)) is not None:
            self._id = newcomer
            self.changes += self._last is not None
        if self._id is not None:
            self._last = (t, places[self._id])
            for tracking_id, person in self._people.items():
                person.bystander = tracking_id != self._id
        return self._id

    def _follow(self, t: float, places: Mapping[int, Vec2]) -> None:
        known, self._people = self._people, {}
        for tracking_id, place in places.items():
            person = known.get(tracking_id)
            if person is None or math.dist(place, person.place) > LEAP:
                person = _Person(place, place, t)
                self._id = None if tracking_id == self._id else self._id
            if math.dist(place, person.stood_at) > STILL_DISTANCE:
                person.stood_at, person.since = place, t
            person.place = place
            self._people[tracking_id] = person

    def _awaited(self, t: float) -> Vec2 | None:
        return self._last[1] if self._last and t - self._last[0] < RETURN_SECONDS else None

    def _returned(self, t: float) -> int | None:
        """Someone new, where the player vanished, is the player under another id."""
        if (place := self._awaited(t)) is None:
            return None
        near = {
            tracking_id: gap
            for tracking_id, person in self._people.items()
            if not person.bystander and (gap := math.dist(person.place, place)) < RETURN_DISTANCE
        }
        return min(near, key=near.__getitem__, default=None)

    def _newcomer(self, t: float) -> int | None:
        if self._id is None:
            reach = self._radius
        elif self._people[self._id].off_spot > OFF_SPOT:
            reach = min(ON_SPOT, self._radius)
        else:
            return None
        kept = self._id is None and self._awaited(t) is not None
        near = {
            tracking_id: person.off_spot
            for tracking_id, person in self._people.items()
            if person.off_spot < reach
            and not (kept and (person.bystander or person.off_spot > ON_SPOT))
            and (person.stands(t) or (self._last is None and person.off_spot < ON_SPOT))
        }
        return min(near, key=near.__getitem__, default=None)
