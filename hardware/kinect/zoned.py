"""Which of the people in view is playing, when there is a zone on the floor."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from hardware.kinect.player import LEAP, RETURN_DISTANCE, STILL_DISTANCE
from hardware.kinect.sensor import INDEX, Floats
from input.pose import Vec2
from input.skeleton import HEAD, ROOT, SIDES
from input.zone import LEEWAY, Door, Turn, Zone, hand_is_up

FOLLOWED = 2 * LEEWAY  # m outside the zone, so that the door sees the player leave it
STILL_SECONDS = 0.4  # after which someone is not just passing
ALIKE = 0.12  # share by which two readings of one person's build may differ

_BUILD = tuple(INDEX[name] for name in (ROOT, "spine_shoulder", HEAD))


@dataclass(slots=True)
class _Person:
    place: Vec2
    found_at: Vec2
    stood_at: Vec2
    since: float  # when they came to `stood_at`
    build: float  # m along the spine
    raised: bool = False
    bystander: bool = False  # They have been seen beside the player, during a turn.


class ZonedChoice:
    """Between turns it offers whoever asks for one. During a turn it keeps to that person."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self._people: dict[int, _Person] = {}
        self._id: int | None = None  # which stays while they are out of the zone
        self._player: _Person | None = None  # as last seen
        self.changes = 0  # times that someone has taken over

    @property
    def _zone(self) -> Zone:
        """The door's, which may be widened for a turn."""
        return self._door.zone or Zone(math.inf, math.inf)

    def choose(self, t: float, joints: Mapping[int, Floats]) -> int | None:
        """The player's tracking id, given each person's joints in the room."""
        self._follow(t, joints)
        door, people = self._door, self._people
        in_turn = door.turn is not Turn.FREE and door.place is not None and not door.gone(t)
        if not in_turn:
            chosen = self._candidate(t)
            self.changes += chosen is not None and self._player is not people[chosen]
            self._id = chosen
        elif self._id not in people:
            self._id = self._returned()
        if self._id is None:
            return None
        self._player = people[self._id]
        for person in people.values():
            person.bystander = in_turn and person is not self._player
        followed = (door.zone or self._zone).holds(self._player.place, FOLLOWED)  # It may grow.
        return self._id if followed else None

    def _follow(self, t: float, joints: Mapping[int, Floats]) -> None:
        known, self._people = self._people, {}
        for tracking_id, at in joints.items():
            place = (float(at[INDEX[ROOT], 0]), float(at[INDEX[ROOT], 1]))
            build = sum(math.dist(at[a], at[b]) for a, b in pairwise(_BUILD))
            person = known.get(tracking_id)
            if person is None or math.dist(place, person.place) > LEAP:
                person = _Person(place, place, place, t, build)
                self._id = None if tracking_id == self._id else self._id
            if math.dist(place, person.stood_at) > STILL_DISTANCE:
                person.stood_at, person.since = place, t
            wrist = max(at[INDEX[f"wrist_{side}"], 2] for side in SIDES)
            person.place, person.raised = place, hand_is_up(at[INDEX[HEAD], 2], wrist)
            person.build += (build - person.build) / 10
            self._people[tracking_id] = person

    def _candidate(self, t: float) -> int | None:
        """Of those who stand in the zone: one with a hand up, the last one, or the most central."""
        middle = (self._zone.x, self._zone.y)
        ranks = {
            each: (not person.raised, each != self._id, math.dist(person.place, middle))
            for each, person in self._people.items()
            if self._zone.holds(person.place)
            and (each == self._id or t - person.since >= STILL_SECONDS)
        }
        return min(ranks, key=ranks.__getitem__, default=None)

    def _returned(self) -> int | None:
        """Someone new, of the same build and found in the same place, is the player again."""
        player = self._player
        place = player.place if player else self._door.place
        assert place
        gaps = {
            each: gap
            for each, person in self._people.items()
            if not person.bystander
            and (gap := math.dist(person.found_at, place)) < RETURN_DISTANCE
            and not (player and abs(person.build - player.build) > ALIKE * player.build)
        }
        return min(gaps, key=gaps.__getitem__, default=None)
