"""The player in the world: a collider, and the anchor that ties their room to it."""

import math
from dataclasses import replace

from games import hop, movement
from games.anchor import Anchor
from games.collision import SKIN, World
from games.events import Event
from games.hands import Hands
from games.movement import Gait, Mover
from games.navigation import route_length
from input.command import CROUCH, JUMP, TICK, AvatarCommand
from input.pose import (
    ZERO,
    Pose,
    Vec2,
    Vec3,
    add,
    clamp,
    composed,
    facing,
    lerp,
    level_distance,
    limited,
    placed,
    scaled,
    sub,
    turned,
    wrapped,
    yaw_pitch,
)
from input.skeleton import STANDING_EYE

STRIDE = 1.35  # m between footsteps
SWAY = 0.08  # m that a head can move about before that counts as walking
EYE_EASING = 12.0  # 1/s at which the view catches up with a stair or a crouch
DUCKED = 0.72  # share of the player's own height below which they are crouching
JUMP_GRACE_TICKS = 10  # how early before landing a jump may be pressed
FADE_START, FADE_FULL = 0.05, 0.22  # m that the head is from a collider that cannot follow it
HARD_LANDING = 3.0  # m/s
FALL_DEPTH = 10.0  # m below the lowest brush, where the world ends
LEAN = 0.45  # m that a head may go beyond the collider, over something low
HEADROOM, CEILING_FADE = 0.07, 0.1  # m over the eyes at which a ceiling fades the view, and over
HAND: Vec3 = (0.03, 0.03, 0.03)  # m that an aim keeps from a wall
PUPPET_HAND = Pose((0.28, 0.3, 0.95))  # where a puppet that is seen from outside holds things
LONGEST_STEP = 3.0  # m that a step, real or commanded, can cover in one tick


class Avatar:
    def __init__(
        self,
        world: World,
        feet: Vec3,
        yaw: float,
        top_speed: float,
        gait: Gait = Gait(),
        scales: Vec2 = (1.0, 1.0),
        tangible: World | None = None,
        armed: bool = False,
    ) -> None:
        """`tangible` is what stops a hand, if not all that stops a walker does.

        `armed` says that the game puts something in the hand that aims.
        """
        self.world, self.gait, self.top_speed, self.scales = world, gait, top_speed, scales
        self.checkpoint = (feet, yaw)  # where a fall ends
        self.head = Pose(STANDING_EYE)  # in the room
        self.pitch = self._previous_pitch = 0.0
        self.limbs: tuple[tuple[str, float], ...] = ()  # a puppet's, if it is one
        self.detached_view: Pose | None = None  # the room of a puppeteer who watches from outside
        self.cuts = 0  # times that the view has gone to, from or between such rooms at once
        self._previous_view: Pose | None = None
        self._watcher = self.head  # their head in it
        self._aim: Pose | None = None
        self.holding: str | None = None  # the side of the tracked hand that the game fills
        self.armed, self._hands = armed, Hands(tangible or world)
        self.hopped = 0.0  # m that the last teleport covered
        self._hop: list[Vec3] = []
        self._recharge = self._recharge_left = 0.0  # s
        self._sunk = 0.0  # m by which a button's crouch lowers the room
        self.fade = 0.0  # 0 to 1, as the head goes into a wall
        self.distance = 0.0
        self.falls = 0
        self._standing_eye: float | None = None
        self._to_footstep = STRIDE / 2
        self._swaying_about = ZERO  # in the room
        self._jump_ticks = 0
        self.mover = Mover(feet)
        self.anchor = self.previous_anchor = Anchor(feet, yaw)
        self.respawn()

    @property
    def feet(self) -> Vec3:
        return self.mover.feet

    @property
    def eye(self) -> Pose:
        return self.anchor.place_pose(self.head, self.pitch)

    @property
    def heading(self) -> float:
        return wrapped(self.anchor.yaw + yaw_pitch(self.head.orientation)[0])

    @property
    def aim(self) -> Pose:
        """Where a weapon or a lantern points, in the world."""
        if self._aim:
            return self._this_side(self.anchor.place_pose(self._aim))
        return self._this_side(self.eye) if self.fade else self.eye

    @property
    def passed(self) -> list[Vec3]:
        """Where the feet have been in this tick, ending where they are: all along a teleport."""
        return [*self._hop, self.feet]

    @property
    def ready(self) -> float:
        """How far the teleport has recharged, from 0 to 1."""
        return 1 - self._recharge_left / self._recharge if self._recharge_left else 1.0

    def held(self, share: float, aim: Pose | None) -> Pose | None:
        """Where to draw what a tracked hand holds. Like `view`, it takes the newest pose."""
        if self.detached_view and self.armed:
            return self._this_side(self.anchor.place_pose(PUPPET_HAND))
        if not (self.holding and (aim := aim or self._aim)):
            return None
        return self._this_side(self.previous_anchor.toward(self.anchor, share).place_pose(aim))

    def view(self, share: float, head: Pose | None) -> Pose:
        """The camera, `share` of the way from the last tick to this one, with the newest head."""
        if room := self.detached_view:
            before = self._previous_view or room
            turn = wrapped(yaw_pitch(before.orientation)[0] - yaw_pitch(room.orientation)[0])
            orientation = composed(facing(turn * (1 - share)), room.orientation)
            room = Pose(lerp(before.position, room.position, share), orientation)
            return placed(room, head or self._watcher)
        pitch = self._previous_pitch + (self.pitch - self._previous_pitch) * share
        anchor = self.previous_anchor.toward(self.anchor, share)
        return anchor.place_pose(head or self.head, pitch)

    def state(self) -> tuple[object, ...]:
        body = (self.mover, self.anchor, self.head, self.pitch, self._sunk)
        return (*body, self.distance, self.falls, self._recharge_left)

    def respawn(self, place: tuple[Vec3, float] | None = None) -> None:
        """Stand the player at a place, or else at the checkpoint, looking its way."""
        feet, yaw = place or self.checkpoint
        self.anchor = self.anchor._replace(yaw=wrapped(yaw - yaw_pitch(self.head.orientation)[0]))
        self.put(add(feet, (0.0, 0.0, SKIN)))

    def put(self, feet: Vec3) -> None:
        """Stand the player there at once, with no interpolation."""
        self.mover = Mover(feet, ZERO, True, self.mover.crouched, self.mover.scale)
        self._hop = []
        self._centre_room()

    def carry(self, offset: Vec3) -> None:
        """Move the player seamlessly, still under way, as through a wrap-round tunnel."""
        self.mover = self.mover._replace(feet=add(self.feet, offset))
        self._hop = [add(each, offset) for each in self._hop]
        self.anchor, self.previous_anchor = (
            each._replace(position=add(each.position, offset))
            for each in (self.anchor, self.previous_anchor)
        )

    def launch(self, velocity: Vec3) -> None:
        self.mover = self.mover._replace(velocity=velocity, grounded=False)

    def landing(self, point: Vec3) -> Vec3 | None:
        """Where a teleport to `point` would end: on a floor in sight that a body could reach."""
        way = hop.way_to(self.mover, point, self.world, self.gait)
        return way[-1] if way else None

    def tick(self, command: AvatarCommand) -> list[Event]:
        events: list[Event] = []
        command = self._take_view(command)
        self._previous_pitch, self.pitch = self.pitch, command.pitch
        self.limbs, self._aim = command.limbs, command.aim
        self.holding = command.aim_side if self.armed and command.aim else None
        if command.recentre:
            self._move_room(command.recentre)
        if command.head:
            self._take_head(command.head)
        self._teleport(command, events)
        if command.snap:
            self.anchor = self.anchor.pivoted(self._under_head(), command.snap, self.anchor.scale)
        self.previous_anchor = self.anchor
        self._resize(command.scale)
        if command.turn or self.mover.scale != self.anchor.scale:
            turn = command.turn * TICK
            self.anchor = self.anchor.pivoted(self._under_head(), turn, self.mover.scale)

        before = self.mover
        self._follow_head(command.slip)
        stepped = min(level_distance(before.feet, self.feet), self._beyond_sway())
        start = self.feet
        self._walk(command, events)
        self._note_footfalls(before, stepped + level_distance(start, self.feet), events)
        if self.detached_view:
            inside = not self._hands.world.fits(self.view(1.0, None).position, HAND)
            self.fade = float(inside)
        events += self._hands.feel(command, self.anchor, self.head.position)
        if self.feet[2] < self.world.bottom - FALL_DEPTH:
            self.falls += 1
            self.respawn()
            events.append(Event("fall", self.feet, rumble=0.6))
        return events

    def _take_view(self, command: AvatarCommand) -> AvatarCommand:
        """Seen from outside, the avatar has a head of its own, and the player's moves nothing."""
        before, self.detached_view = self.detached_view, command.view
        glides = command.following and before and command.view
        self._previous_view = before if glides else None
        self.cuts += not glides and before != command.view
        self._watcher = command.head or self._watcher
        if command.view:
            if not before:
                self._change_head(Pose(STANDING_EYE))
            motion = replace(command, head=None, aim=None, recentre=None)
            return replace(motion, head_trail=(), left_trail=(), right_trail=())
        if before:
            self._change_head(self._watcher)
            return replace(command, recentre=None)
        return command

    def _change_head(self, head: Pose) -> None:
        """The body stays where it is, and facing as it does."""
        yaw = wrapped(self.heading - yaw_pitch(head.orientation)[0])
        self.head, self.anchor = head, self.anchor._replace(yaw=yaw)
        self._standing_eye, self._swaying_about = 0.0, self._under_head()
        self._centre_room()

    def _teleport(self, command: AvatarCommand, events: list[Event]) -> None:
        """A hop costs the time that it would take at top speed. Walking does not pay it off."""
        self._hop = []
        way = None
        if command.teleport and not self._recharge_left:
            way = hop.way_to(self.mover, command.teleport, self.world, self.gait)
        if way:
            self.hopped = route_length(way)
            self.distance += self.hopped
            speed = self.top_speed * self.gait.pace * self.mover.scale
            self._recharge = self._recharge_left = self.hopped / speed
            self.put(way[-1])
            self._hop = hop.spaced(way)[:-1]
            events.append(Event("teleport", self.feet))
        if self._recharge_left:
            resting = max(0.0, 1 - math.hypot(*command.wish) / self.top_speed)
            self._recharge_left = max(0.0, self._recharge_left - resting * TICK)

    def _this_side(self, pose: Pose) -> Pose:
        """`pose`, drawn back to the player's side of whatever it is in or beyond."""
        x, y, z = self.feet
        top = z + 2 * movement.half_size(self.mover, self.gait)[2]
        half = scaled(HAND, self.mover.scale)
        neck = (x, y, top - 2 * half[2])
        return Pose(self._hands.world.trace(neck, pose.position, half).end, pose.orientation)

    def _move_room(self, origin: Pose) -> None:
        """The player has not moved, but the room's axes have, and perhaps its floor."""
        room = self.anchor.place_pose(origin)
        self.anchor = Anchor(room.position, yaw_pitch(room.orientation)[0], self.anchor.scale)
        if self._standing_eye is not None:
            self._standing_eye = 0.0

    def _under_head(self) -> Vec3:
        return (self.head.position[0], self.head.position[1], 0.0)

    def _centre_room(self) -> None:
        """Move the room so that the head is over the collider."""
        floor = add(self.feet, (0.0, 0.0, -self._sunk), self.anchor.scale)
        offset = sub(floor, self.anchor.place(self._under_head()))
        self.anchor = self.anchor._replace(position=add(self.anchor.position, offset))
        self.previous_anchor = self.anchor

    def _take_head(self, head: Pose) -> None:
        self.head = head
        if self._standing_eye is None:  # However they stand in the room is how the game starts.
            turn = -yaw_pitch(head.orientation)[0]
            self.anchor = self.anchor._replace(yaw=wrapped(self.anchor.yaw + turn))
            self._swaying_about = self._under_head()
            self._centre_room()
        self._standing_eye = clamp(head.position[2], self._standing_eye or 0.0, 2.2)

    def _resize(self, scale: float | None) -> None:
        if scale is not None:
            resized = self.mover._replace(scale=clamp(scale, *self.scales))
            if resized.scale < self.mover.scale or movement.fits(resized, self.world, self.gait):
                self.mover = resized

    def _follow_head(self, slip: bool) -> None:
        """Real steps move the collider and not the anchor, so they count once."""
        target, scale = self.anchor.place(self._under_head()), self.mover.scale
        if level_distance(target, self.feet) > 1e-6:
            offset = limited((*sub(target, self.feet)[:2], 0.0), LONGEST_STEP * scale)
            self.mover = movement.shift(self.mover, offset, self.world, self.gait)
        if slip:  # The room gives way by as much as the collider was held back.
            held_back = (*sub(self.feet, target)[:2], 0.0)
            self.anchor = self.anchor._replace(position=add(self.anchor.position, held_back))
            target = add(target, held_back)
        self.fade = clamp(max(self._wall_fade(target), self._ceiling_fade()), 0.0, 1.0)

    def _beyond_sway(self) -> float:
        """How far the head has gone in this tick, less what standing still would account for."""
        head, before = self._under_head(), self._swaying_about
        self._swaying_about = add(head, limited(sub(before, head), SWAY))
        return math.dist(before, self._swaying_about) * self.mover.scale

    def _wall_fade(self, under_head: Vec3) -> float:
        scale, (x, y, z) = self.mover.scale, self.feet
        gap = level_distance(under_head, self.feet) / scale
        if gap > FADE_START:
            radius, _, height = movement.half_size(self.mover, self.gait)
            z += clamp((self.head.position[2] - self._sunk) * scale, radius, 2 * height - radius)
            lean = self.world.trace((x, y, z), (*under_head[:2], z), (radius, radius, radius / 2))
            gap = max(gap * (1 - lean.fraction), gap - LEAN)
        return (gap - FADE_START) / (FADE_FULL - FADE_START)

    def _ceiling_fade(self) -> float:
        scale, height = self.mover.scale, 2 * movement.half_size(self.mover, self.gait)[2]
        crown = (self.head.position[2] - self._sunk + HEADROOM) * scale
        if crown <= height:
            return 0.0
        start, end = (add(self.feet, (0.0, 0.0, z)) for z in (height / 2, crown))
        reached = self._hands.world.trace(start, end, (HEADROOM * scale, HEADROOM * scale, 0.0)).end
        return (end[2] - reached[2]) / scale / CEILING_FADE

    def _walk(self, command: AvatarCommand, events: list[Event]) -> None:
        """Commanded motion carries the room along with the collider."""
        start, anchor, gait = self.feet, self.anchor, self.gait
        if command.step != ZERO:
            step = scaled(turned(limited(command.step, LONGEST_STEP), anchor.yaw), anchor.scale)
            self.mover = movement.shift(self.mover, step, self.world, gait)
        self._jump_ticks = JUMP_GRACE_TICKS if JUMP in command.pressed else self._jump_ticks - 1
        jump = self._jump_ticks > 0 and self.mover.grounded
        if jump:
            self._jump_ticks = 0
            events.append(Event("jump", start))
        ducked = self.head.position[2] < DUCKED * (self._standing_eye or 0.0)
        wish = scaled(turned(limited(command.wish, self.top_speed), anchor.yaw), anchor.scale)
        crouch = ducked or CROUCH in command.held
        flying_from = None if self.mover.grounded else self.feet[2]
        self.mover = movement.move(self.mover, wish, self.world, gait, jump, crouch)

        # A button crouch lowers the room; a real one has lowered the head already.
        if not self.mover.crouched or (ducked and CROUCH not in command.held):
            self._sunk = 0.0
        elif CROUCH in command.held and not ducked:
            self._sunk = gait.height - gait.crouched_height
        x, y, z = anchor.position
        if flying_from is not None and not self.mover.grounded:
            z += self.feet[2] - flying_from
        z += (self.feet[2] - self._sunk * anchor.scale - z) * EYE_EASING * TICK
        position = (x + self.feet[0] - start[0], y + self.feet[1] - start[1], z)
        self.anchor = Anchor(position, anchor.yaw, anchor.scale)

    def _note_footfalls(self, before: Mover, walked: float, events: list[Event]) -> None:
        self.distance += walked
        if not self.mover.grounded:
            return
        self._to_footstep -= walked / self.mover.scale
        if before.velocity[2] < -HARD_LANDING:
            events.append(Event("land", self.feet, rumble=0.25))
        elif self._to_footstep <= 0:
            self._to_footstep = STRIDE
            events.append(Event("footstep", self.feet))
