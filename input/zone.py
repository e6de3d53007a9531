"""A patch of floor, and who has a turn on it. It works on any source's Bodies. Causal."""

import math
from dataclasses import dataclass
from enum import StrEnum

from input.body import Body, Tracking, wrist_names
from input.pose import Vec2
from input.rest_pose import steering_wrist
from input.skeleton import HEAD, MARKER, ROOT, SIDES

RAISED_SECONDS = 0.6  # for which a hand is held up, to ask for a turn
LAPSE_SECONDS = 0.2  # for which it may go unseen meanwhile
PASSING = 0.25  # m; someone who goes this far with a hand up is only waving
HIDDEN_SECONDS = 3.0  # for which a player may go unseen
LEEWAY = 0.2  # m outside the zone, within which a player has not left it
BACK_WITHIN = 0.6  # m from where a player was last seen; anyone further off is someone else
UNDER_HEAD = 0.05  # m below the middle of the head, above which a wrist is raised
BODILESS_LIFT = 0.25  # m that a hand must go up by, when no head is seen


@dataclass(frozen=True, slots=True)
class Zone:
    """A rectangle in room axes, in metres. The origin is the spot before the sensor."""

    width: float = 1.6
    depth: float = 1.2
    x: float = 0.0
    y: float = 0.0

    def holds(self, place: Vec2, margin: float = 0.0) -> bool:
        across, along = abs(place[0] - self.x), abs(place[1] - self.y)
        return across <= self.width / 2 + margin and along <= self.depth / 2 + margin


class Turn(StrEnum):
    FREE = "free"
    TAKEN = "taken"
    OVER = "over"  # and the player has yet to step out


class Door:
    """Give it every sample. With no zone, wherever the source sees someone is inside."""

    def __init__(self, zone: Zone | None = None) -> None:
        self.zone = zone
        self.turn = Turn.FREE
        self.asking = 0.0  # how far a raised hand has got toward asking for a turn, from 0 to 1
        self.place: Vec2 | None = None  # where the player was last seen
        self._seen_at = self._raised_at = -math.inf
        self._t = 0.0
        self._raising: tuple[float, Vec2] | None = None  # since when, and where they stood
        self._lowest = math.inf  # m, of a hand that is seen with no head
        self._outside = False  # whether the player was seen to leave

    @property
    def blocked(self) -> bool:
        return self.turn is Turn.OVER

    def present(self, now: float) -> bool:
        """Whether someone is in the zone, and in sight."""
        return now - self._seen_at <= LAPSE_SECONDS

    def gone(self, now: float) -> bool:
        """Whether the player has been hidden, or out of the zone, for too long to carry on."""
        return now - self._seen_at > HIDDEN_SECONDS

    def let_in(self) -> None:
        """Whoever is in the zone, or the first to come, has the turn."""
        self.place = self.place if self.present(self._t) else None
        self.turn, self.asking, self._seen_at, self._outside = Turn.TAKEN, 0.0, self._t, False

    def let_go(self) -> None:
        """The turn has ended, and anyone may ask for the next."""
        self.turn, self._raising = Turn.FREE, None

    def turn_out(self) -> None:
        """The turn has ended, and the player must step out before anyone can ask for the next."""
        self.turn, self.asking, self._raising = Turn.OVER, 0.0, None

    def observe(self, body: Body) -> Body:
        """Returns what may be used of it: nothing of someone outside, or of a stranger."""
        self._t, place = body.t, place_of(body)
        admitted = place is not None and self._follow(place)
        if self.blocked and (self._outside or self.gone(body.t)):
            self.let_go()
        if self.turn is Turn.FREE:
            self._ask(body, place if admitted else None)
        return body if admitted or place is None else Body(body.t, recentred=body.recentred)

    def _follow(self, place: Vec2) -> bool:
        playing = self.turn is not Turn.FREE
        awaited = self.place if playing and self.zone and not self.gone(self._t) else None
        if awaited and math.dist(place, awaited) > BACK_WITHIN:
            return False
        self._outside = not (self.zone is None or self.zone.holds(place, LEEWAY * playing))
        if awaited or not self._outside:  # A player who strays is followed, so as to know them.
            self.place = place
        if not self._outside:
            self._seen_at = self._t
        return not self._outside

    def _ask(self, body: Body, place: Vec2 | None) -> None:
        if place is not None and self._raised(body):
            if not self._raising or math.dist(place, self._raising[1]) > PASSING:
                self._raising = (body.t, place)
            self._raised_at = body.t
        elif body.t - self._raised_at > LAPSE_SECONDS:
            self._raising = None
        held = self._raised_at - self._raising[0] if self._raising else 0.0
        self.asking = min(1.0, held / RAISED_SECONDS)
        self._lowest = math.inf if self.gone(body.t) else self._lowest

    def _raised(self, body: Body) -> bool:
        if head := body.seen(HEAD):
            wrists = (body.seen(*wrist_names(side), MARKER) for side in SIDES)
            heights = (
                each.position[2] for each in wrists if each and each.state is Tracking.TRACKED
            )
            return any(hand_is_up(head.position[2], height) for height in heights)
        hand = steering_wrist(body, "right") or steering_wrist(body, "left")
        self._lowest = min(self._lowest, hand.position[2]) if hand else self._lowest
        return hand is not None and hand.position[2] > self._lowest + BODILESS_LIFT


def hand_is_up(head: float, wrist: float) -> bool:
    """By their heights, so it is the same for a child and for someone who sits."""
    return wrist > head - UNDER_HEAD


def place_of(body: Body) -> Vec2 | None:
    """Where on the floor they are, by the steadiest part that is seen."""
    part = body.seen(ROOT, HEAD, MARKER, *body.parts)
    return part.position[:2] if part else None
