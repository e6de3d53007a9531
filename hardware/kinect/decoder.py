"""Turns a body frame into the player's Body."""

import math

import numpy as np

from hardware.kinect.options import Options
from hardware.kinect.player import PlayerChoice
from hardware.kinect.room import Room
from hardware.kinect.sensor import (
    INDEX,
    JOINTS,
    LATENCY,
    NO_FLOOR,
    BodyFrame,
    Hand,
    HandState,
    Skeleton,
)
from hardware.kinect.zoned import ZonedChoice
from input.body import FISTS, Body, Part, Tracking
from input.skeleton import ROOT, SIDES
from input.source import Health, Status
from input.zone import Door

NEAREST = 1.0  # m from the sensor, within which a reaching hand leaves its range
FURTHEST = 4.2  # m
FIST_EVIDENCE = 5  # that opens or closes a fist: a confident frame gives 2, and another 1
UNREAD_SECONDS = 0.5  # after which a hand that cannot be read counts as open

_STATES = tuple(Tracking)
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
        self.room.see(frame.floor)
        self.people = [each for each in frame.slots if each and np.isfinite(each.joints).all()]
        joints = {each.tracking_id: self.room.levelled(each.joints) for each in self.people}
        places = {each: tuple(at[INDEX[ROOT], :2].tolist()) for each, at in joints.items()}
        zoned = self._zoned
        chosen = zoned.choose(frame.t, joints) if zoned else self._choice.choose(frame.t, places)
        if self._eager and chosen is None and len(places) == 1:
            chosen = next(iter(places))
        self.player = player = next((s for s in self.people if s.tracking_id == chosen), None)
        self.status = self._judged()
        recentred = self.room.moves + (zoned or self._choice).changes
        if player is None:
            return Body(frame.t, recentred=recentred)
        positions, then = joints[player.tracking_id].tolist(), frame.t - LATENCY
        parts = {
            name: Part(then, (x, y, z), None, _STATES[state])
            for name, (x, y, z), state in zip(JOINTS, positions, player.states, strict=True)
        }
        fists = frozenset(
            FISTS[side] for side in SIDES if self._fists[side].closed(frame.t, player.hands[side])
        )
        return Body(frame.t, parts, fists, recentred=recentred)

    def _judged(self) -> Status:
        if not self.people:
            return _NOBODY
        only = self.player or (self.people[0] if len(self.people) == 1 else None)
        if only:
            depth = only.joints[INDEX[ROOT], 2]
            if not NEAREST <= depth <= FURTHEST:
                return _TOO_NEAR if depth < NEAREST else _TOO_FAR
        return Status() if self.player else _ASIDE
