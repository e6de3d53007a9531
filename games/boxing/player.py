"""The player in the ring: their head and gloves, their measure, and how they are holding up."""

import math
from collections.abc import Callable, Sequence

from games.avatar import Avatar
from games.boxing.glove import KNUCKLES, Glove, Stance, Strike, Target
from input.command import TICK, AvatarCommand
from input.intent import Swing
from input.pose import (
    FORWARD,
    ZERO,
    Pose,
    Vec3,
    add,
    bearing,
    clamp,
    lerp,
    limited,
    rotated,
    scaled,
    sub,
    turned,
    wrapped,
)
from input.skeleton import OUTWARD, SIDES, STANDING_EYE

HEALTH = 100.0
HEIGHTS = (0.9, 2.1)  # m of the eyes
SMALLEST = 0.5  # size
REACH, REACHES = 0.39, (0.3, 0.5)  # as shares of that height
LONGER, SHORTER = 0.3, 0.08  # shares of the way to a punch's extension that the reach goes
SWAY = 0.3  # m that the head can move without the feet
SETTLING = 0.4  # 1/s at which the feet come under the head all the same
SCREEN_SMOOTHING = 30.0  # 1/s, which hides the steps of a 30 Hz sensor
FACING_RATE, FACING_SLACK = 2.5, 0.35  # 1/s, and rad that the facing may be off before it follows
HANGING = -0.55  # m from the eyes, below which hands say nothing, and the player faces the screen
HANDS_RATE = 1.0  # 1/s at which the way that the hands are held is believed
SOUTHPAW, STANCE_SECONDS = 0.25, 8.0
MOST_TURN = 1.5  # rad/s of the room, under a player at a screen
_UNSEEN_TICKS = 90
_LOWERED: Vec3 = (0.24, 0.1, -0.6)  # m from the eyes, of a hand that is not tracked

PUNCH_COST, WASTED_COST = 0.075, 0.03  # of the stamina
BREATHING = 0.08  # a second
RECOVERY, BREATH_SECONDS = 0.3, 0.45  # in its place, from so long after a punch
FRESH, SPENT_POWER = 0.45, 0.2  # the stamina that gives full power, and the power with none


class Player:
    def __init__(self, avatar: Avatar) -> None:
        self._avatar = avatar
        self.worn = False  # whether the view follows a headset
        self.seen = False
        self.height = STANDING_EYE[2]
        self.size = 1.0  # less for a child, whose reach, speed and dodges are judged by it
        self.gloves = {side: Glove(side) for side in SIDES}
        self.health, self.stamina = HEALTH, 1.0
        self.rested = math.inf  # s since the last punch
        # In the room.
        self._head = self._sensed = STANDING_EYE
        self._base = ZERO
        self._facing, self._turning = 0.0, False
        self._hands_ahead: Vec3 = ZERO
        self._wrists = {side: Pose(self._lowered(side)) for side in SIDES}
        self._unseen = dict.fromkeys(SIDES, _UNSEEN_TICKS)
        self._reach = REACH
        self._orthodox = 0.8  # the share of the time for which the left glove has been in front
        self.stance = self._stand()

    @property
    def head(self) -> Vec3:
        return self._avatar.anchor.place(self._head)

    @property
    def lead(self) -> str:
        return "left" if self._orthodox > SOUTHPAW else "right"

    @property
    def vigour(self) -> float:
        """What tiredness leaves of a punch's power."""
        return SPENT_POWER + (1 - SPENT_POWER) * min(1.0, self.stamina / FRESH)

    def state(self) -> tuple[object, ...]:
        gloves = [glove.state() for glove in self.gloves.values()]
        return (self._head, self.stance, self.height, self.health, self.stamina, gloves)

    def spend(self, stamina: float) -> None:
        self.stamina, self.rested = max(0.0, self.stamina - stamina), 0.0

    def tick(
        self,
        command: AvatarCommand,
        circling: float,
        measuring: bool,
        targets: Callable[[Swing], Sequence[Target]],
    ) -> list[Strike]:
        """At a screen, the room is turned so that the player faces the yaw `circling`."""
        self.size = clamp(command.size, SMALLEST, 1.0)
        self._move_head(command, circling)
        self._measure(measuring)
        self.stance = stance = self._stand()
        anchor, ahead = self._avatar.anchor, turned(FORWARD, stance.yaw)
        strikes = []
        for side, trail in zip(SIDES, (command.left_trail, command.right_trail), strict=True):
            glove = self.gloves[side]
            glove.size = self.size
            for t, pose in trail:
                at = add(anchor.place(pose.position), ahead, KNUCKLES * self.size)
                strikes += glove.follow(t, at, stance, targets)
            self._unseen[side] = 0 if trail else self._unseen[side] + 1
            if trail:
                self._wrists[side] = trail[-1][1]
            elif self._unseen[side] > _UNSEEN_TICKS:
                self._wrists[side] = Pose(
                    lerp(self._wrists[side].position, self._lowered(side), 0.1)
                )
                glove.at = anchor.place(self._wrists[side].position)
            self._learn_from(glove)
        self._face()
        self.rested += TICK
        rate = RECOVERY if self.rested > BREATH_SECONDS else BREATHING
        self.stamina = min(1.0, self.stamina + rate * TICK)
        return strikes

    def _lowered(self, side: str) -> Vec3:
        x, y, z = _LOWERED
        return add(self._head, turned((x * OUTWARD[side], y, z), self._facing), self.size)

    def _stand(self) -> Stance:
        anchor = self._avatar.anchor
        x, y, _ = anchor.place(self._base)
        yaw = wrapped(anchor.yaw + self._facing)
        adult = max(self.height, 0.85 * STANDING_EYE[2])  # whose arms are no shorter for sitting
        eyes = adult if self.size == 1 else min(adult, self.size * STANDING_EYE[2])
        return Stance((x, y, 0.0), yaw, self._reach * eyes)

    def _move_head(self, command: AvatarCommand, circling: float) -> None:
        first = not self.seen
        if command.head_trail:
            self.worn, self.seen = command.head is not None, True
            self._sensed = command.head_trail[-1][1].position
        share = 1.0 if first or self.worn else 1 - math.exp(-SCREEN_SMOOTHING * TICK)
        self._head = lerp(self._head, self._sensed, share)
        if self.worn:
            head, turn, snap = command.head, command.turn, command.snap
        else:
            head, snap = Pose(self._head) if self.seen else None, 0.0
            turn = clamp(4 * wrapped(circling - self.stance.yaw), -MOST_TURN, MOST_TURN)
        self._avatar.tick(AvatarCommand(head=head, turn=turn, snap=snap, recentre=command.recentre))
        under = (self._head[0], self._head[1], 0.0)
        if first or command.recentre:
            self._base, self.height = under, clamp(self._head[2], *HEIGHTS)
            if self.worn:
                self._facing = bearing(self._gaze())[0]
        self._base = add(
            under, limited(sub(self._base, under), SWAY * self.size), 1 - SETTLING * TICK
        )

    def _measure(self, measuring: bool) -> None:
        """Standing tall counts at once, and crouching only if it lasts."""
        rise = clamp(self._head[2], *HEIGHTS) - self.height
        rate = 2.0 if measuring and rise > 0 else 0.4 if measuring or rise > 0 else 0.05
        self.height += rise * rate * TICK

    def _gaze(self) -> Vec3:
        return rotated(FORWARD, self._avatar.head.orientation)

    def _face(self) -> None:
        """Someone who wears nothing on their head faces the way that they hold their hands."""
        left, right = (sub(self._wrists[side].position, self._head) for side in SIDES)
        leading = turned(sub(left, right), -self._facing)[1] > -0.03
        self._orthodox += (leading - self._orthodox) * TICK / STANCE_SECONDS
        ahead, rate = lerp(left, right, 0.5), HANDS_RATE
        if self.worn:
            ahead, rate = self._gaze(), FACING_RATE
        elif min(left[2], right[2]) < HANGING * self.size:
            ahead = scaled(FORWARD, 0.03)
        self._hands_ahead = lerp(self._hands_ahead, ahead, rate * TICK)
        off = wrapped(bearing(self._hands_ahead)[0] - self._facing)
        self._turning = abs(off) > (FACING_SLACK / 4 if self._turning else FACING_SLACK)
        self._facing = wrapped(self._facing + off * TICK * (FACING_RATE if self._turning else 0.3))

    def _learn_from(self, glove: Glove) -> None:
        """A straight punch shows how far the player reaches, and which way."""
        if glove.aim is None:
            return
        off = wrapped(bearing(sub(glove.aim, self.stance.base))[0] - self.stance.yaw)
        glove.aim = None
        if not self.worn:
            self._facing = wrapped(self._facing + 0.4 * off)
            self._hands_ahead = turned(self._hands_ahead, 0.4 * off)
        longer = (glove.extension / self.stance.reach - 1) * self._reach
        learnt = self._reach + longer * (LONGER if longer > 0 else SHORTER)
        self._reach = clamp(learnt, REACHES[0], REACHES[1] / self.size)
