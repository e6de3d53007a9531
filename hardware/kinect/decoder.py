"""Turns a body frame into the player's Body."""

import math
from operator import itemgetter

import numpy as np

from hardware.kinect.options import Options
from hardware.kinect.player import PlayerChoice
from hardware.kinect.room import Room
from hardware.kinect.sensor import (
    INDEX,
    LATENCY,
    NO_FLOOR,
    BodyFrame,
    Hand,
    HandState,
    Skeleton,
)
from hardware.kinect.zoned import ZonedChoice
from input.body import FISTS, Body
from input.joints import Joints
from input.skeleton import BODY_JOINTS, ROOT, SIDES
from input.source import READY, Health, Status
from input.zone import Door

NEAREST = 1.0  # m from the sensor, within which a reaching hand leaves its range
FURTHEST = 4.2  # m
FIST_EVIDENCE = 5  # that opens or closes a fist: a confident frame gives 2, and another 1
UNREAD_SECONDS = 0.5  # after which a hand that cannot be read counts as open

_ROOT = INDEX[ROOT]
_ORDER = np.array([INDEX[name] for name in BODY_JOINTS])  # from the SDK's to ours
_IN_ORDER = itemgetter(*_ORDER.tolist())
_NOBODY = Status(Health.WAITING, "The Kinect sees nobody. Stand in front of it.")
_TOO_NEAR = Status(Health.WAITING, "You are too near the Kinect. Step back.")
_TOO_FAR = Status(Health.WAITING, "You are too far from the Kinect. Step closer.")
_ASIDE = Status(Health.WAITING, "To play, stand still in the middle, facing the Kinect.")


class Fist:
    """Rides out the SDK's misreadings of one hand."""

    def __init__(self) -> None:
        self._closed = False
        self._evidence = 0
        self._read_at = -math.inf

    def closed(self, t: float, hand: Hand) -> bool:
        if t - self._read_at > UNREAD_SECONDS:
            self._closed, self._evidence = False, 0
        if hand.state >= HandState.OPEN:
            self._read_at = t
            agrees = (hand.state is HandState.CLOSED) == self._closed
            self._evidence = 0 if agrees else self._evidence + 1 + hand.confident
            if self._evidence >= FIST_EVIDENCE:
                self._closed, self._evidence = not self._closed, 0
        return self._closed


class Decoder:
    def __init__(self, options: Options, door: Door | None = None) -> None:
        self.room = Room(options)
        self._choice = PlayerChoice(options.radius)
        self._eager = options.eager
        # One sensor of a ring does not know how the zone lies. The door judges what they fuse.
        self._zoned = ZonedChoice(door) if door and door.zone and not self._eager else None
        self._fists = {side: Fist() for side in SIDES}
        self.people: list[Skeleton] = []  # in the last frame, as are the next two
        self.player: Skeleton | None = None
        self.status = _NOBODY

    def silence(self, t: float) -> Body:
        """What is known when frames have stopped."""
        return self.body(BodyFrame(t, (), NO_FLOOR))

    def body(self, frame: BodyFrame) -> Body:
        t, room, zoned = frame.t, self.room, self._zoned
        room.see(frame.floor)
        self.people, joints, places = [], {}, {}
        for person in filter(None, frame.slots):
            if math.isfinite(sum(person.joints.ravel().tolist())):
                self.people.append(person)
                at = joints[person.tracking_id] = room.levelled(person.joints)
                places[person.tracking_id] = (at.item(_ROOT, 0), at.item(_ROOT, 1))
        chosen = zoned.choose(t, joints) if zoned else self._choice.choose(t, places)
        if self._eager and chosen is None and len(places) == 1:
            chosen = next(iter(places))
        self.player = player = next((s for s in self.people if s.tracking_id == chosen), None)
        self.status = self._judged()
        recentred = room.moves + (zoned or self._choice).changes
        if player is None:
            return Body(t, recentred=recentred)
        points = joints[player.tracking_id].take(_ORDER, 0)
        parts = Joints(t - LATENCY, points, bytes(_IN_ORDER(player.states)))
        fists = [FISTS[side] for side in SIDES if self._fists[side].closed(t, player.hands[side])]
        return Body(t, parts, frozenset(fists), recentred=recentred)

    def _judged(self) -> Status:
        if not self.people:
            return _NOBODY
        only = self.player or (self.people[0] if len(self.people) == 1 else None)
        if only:
            depth = only.joints.item(_ROOT, 2)
            if not NEAREST <= depth <= FURTHEST:
                return _TOO_NEAR if depth < NEAREST else _TOO_FAR
        return READY if self.player else _ASIDE
