"""Where the simulated person's legs carry them: walking, running, marching on the spot and jumps.

Cadence, double stance and the rise and fall of the pelvis follow from the pace, as people's do.
"""

import math

from hardware.footfall import ANKLE, Foot, Footfall
from input.filters import Spring
from input.pose import (
    ZERO,
    Pose,
    Vec2,
    Vec3,
    add,
    clamp,
    level_distance,
    limited,
    scaled,
    sub,
    turned,
    wrapped,
)
from input.posture import RUNNING_CADENCE, Posture
from input.skeleton import OUTWARD, SIDES

# Lengths in metres for someone of the standard height.
THIGH, SHIN = 0.43, 0.43
HIP: Vec3 = (0.09, 0.0, -0.02)  # from the root, outward
PELVIS = 0.94  # the root's height

TOP_SPEED, RUNNING_SPEED = 1.8, 3.0  # m/s
ACCELERATION = 3.0  # m/s2
TOP_SPIN = 3.5  # rad/s
SLOWEST_CADENCE, CADENCE_PER_SPEED, CADENCE_PER_SPIN = 0.95, 0.68, 0.45  # steps a second
HASTE = 1.5  # of a first step, and of one that only brings the feet together
CADENCE_QUICKNESS = 30.0  # rad/s
STRAYED, TWISTED = 0.06, 0.35  # m and rad from its place at which a foot is picked up

WALK = Footfall(leaves=0.33, lands=1.08, flat=1.26, lift=0.04, toes_down=1.0, toes_up=0.35)
RUN = Footfall(leaves=0.2, lands=1.5, flat=1.62, lift=0.16, toes_down=0.9, toes_up=0.15)
MARCHING_LIFT = 0.15  # m
FULL_ROLL = 1.4  # m/s from which the foot rolls by all of its Footfall's angles
LEAST_ROLL = 0.3
LEAD = 0.36  # share of its time on the ground for which a foot is ahead of the hip

# How far the pelvis moves, in m, and when in a step it is lowest.
MARCHING_SINK, RUNNING_SINK, WALKING_LOWEST, RUNNING_LOWEST = 0.033, 0.12, 0.08, 0.66
SWAY = 0.022  # toward the standing leg
ARM_SWING = 0.12  # of a hanging wrist
CARRIAGE_QUICKNESS = 30.0  # rad/s
STRAIGHT_SOFTNESS = 0.002  # m over which a straightening leg comes to hold the pelvis down

GRAVITY = 9.81  # m/s2
TAKE_OFF = 2.0  # m/s, which lifts the body 0.2 m
DIP_SECONDS = 0.25  # of bending the knees before a jump, and again on landing
DIP = 0.12  # m
_FLIGHT_SECONDS = 2 * TAKE_OFF / GRAVITY


class Legs:
    def __init__(self, place: Vec3, size: float) -> None:
        self.yaw = 0.0
        self._size = size
        self._place, self._velocity = place, ZERO  # over the ground, which a belt may carry off
        self._ground = ZERO  # where its origin is in the room
        self._feet = {side: Foot(self._home(side), size) for side in SIDES}
        self._stepping: str | None = None  # the foot whose heel rose last
        self._phase, self._hasty = 0.0, False  # share of that step
        self._cadence = Spring(ZERO)
        self._carriage = Spring(ZERO)  # sway to the right, the right arm's swing, and rise
        self._jumped: float | None = None  # s since the jump began

    def move(self, posture: Posture, floor: Vec2, dt: float) -> None:
        self._ground = add(self._ground, (*floor, 0.0), dt)
        fastest = RUNNING_SPEED if posture.run else TOP_SPEED
        wanted = limited((posture.walk[0], posture.walk[1], 0.0), fastest)
        change = limited(sub(wanted, self._velocity), ACCELERATION * dt)
        self._velocity = add(self._velocity, change)
        self._place = add(self._place, self._velocity, dt)
        spin = clamp(posture.spin, -TOP_SPIN, TOP_SPIN)
        self.yaw += spin * dt
        busy = spin or posture.march or self._velocity != ZERO
        if busy or self._stepping or any(foot.fall for foot in self._feet.values()):
            self._step(posture, wanted, spin, dt)
        self._carriage.follow(self._carried(posture), CARRIAGE_QUICKNESS, dt)
        if self._jumped is not None:
            self._jumped += dt
            if self._jumped > _FLIGHT_SECONDS + 2 * DIP_SECONDS:
                self._jumped = None
        elif posture.jump:
            self._jumped = 0.0

    @property
    def place(self) -> Vec3:
        """On the floor, under the middle of their path."""
        return add(self._place, self._ground)

    @property
    def arm_swing(self) -> float:
        """Metres that a hanging right wrist is forward by, and a left one back."""
        return self._carriage.at[1]

    def stance(self) -> tuple[Vec3, dict[str, Pose]]:
        """The root of someone who stands upright, and each ankle, in the room."""
        size, bounce = self._size, self._bounce()
        sway, _, rise = self._carriage.at
        x, y, height = add(self.place, turned((sway, 0.0, PELVIS * size + rise), self.yaw))
        ankles = {}
        for side, foot in self._feet.items():
            ankle = foot.ankle()
            at = add(ankle.position, self._ground)
            hip = add((x, y, 0.0), turned((OUTWARD[side] * HIP[0] * size, 0.0, 0.0), self.yaw))
            room = ((THIGH + SHIN) * size) ** 2 - level_distance(hip, at) ** 2
            over = height + HIP[2] * size - at[2] - math.sqrt(max(room, ANKLE**2))
            height -= (over + math.hypot(over, STRAIGHT_SOFTNESS - 0.3 * rise)) / 2
            ankles[side] = Pose(add(at, (0.0, 0.0, max(0.0, bounce))), ankle.orientation)
        return (x, y, height + bounce), ankles

    def _bounce(self) -> float:
        """Metres by which a jump has raised the pelvis, or lowered it."""
        if self._jumped is None:
            return 0.0
        flown = self._jumped - DIP_SECONDS
        if 0 <= flown <= _FLIGHT_SECONDS:
            return (TAKE_OFF - GRAVITY * flown / 2) * flown
        bent = self._jumped if flown < 0 else flown - _FLIGHT_SECONDS
        return -DIP * self._size * math.sin(math.pi * bent / DIP_SECONDS)

    def _home(self, side: str, yaw: float = 0.0) -> Vec3:
        return add(self._place, turned((OUTWARD[side] * HIP[0] * self._size, 0.0, 0.0), yaw))

    def _running(self, posture: Posture) -> bool:
        speed = math.hypot(*self._velocity)
        return posture.march >= RUNNING_CADENCE or speed > (0.0 if posture.run else 1.1 * TOP_SPEED)

    def _step(self, posture: Posture, wanted: Vec3, spin: float, dt: float) -> None:
        meant = math.hypot(*wanted)
        pace = max(meant, (meant + math.hypot(*self._velocity)) / 2) / self._size
        cadence = SLOWEST_CADENCE + max(CADENCE_PER_SPEED * pace, CADENCE_PER_SPIN * abs(spin))
        cadence = max(cadence, posture.march, RUNNING_CADENCE * self._running(posture))
        haste = HASTE if self._hasty and not (spin or self._running(posture)) else 1.0
        self._cadence.follow((cadence * haste, 0.0, 0.0), CADENCE_QUICKNESS, dt)
        steps = self._cadence.at[0] * dt
        for side, foot in self._feet.items():
            if fall := foot.fall:
                ahead = max(0.0, fall.lands - foot.steps) / haste
                ahead = (ahead + LEAD * (2 + fall.leaves - fall.lands)) / cadence
                yaw = self.yaw + spin * ahead
                foot.advance(steps, add(self._home(side, yaw), self._way(wanted, ahead)), yaw, dt)
        self._phase += steps
        if not self._stepping or self._phase >= 1:
            self._next_step(posture, wanted)

    def _way(self, wanted: Vec3, seconds: float) -> Vec3:
        """How far they will have gone in this time."""
        change = limited(sub(wanted, self._velocity), ACCELERATION * seconds)
        changing = math.hypot(*change) / ACCELERATION
        return add(scaled(self._velocity, seconds), change, seconds - changing / 2)

    def _next_step(self, posture: Posture, wanted: Vec3) -> None:
        def strayed(side: str) -> float:
            foot, goal = self._feet[side], add(self._home(side, self.yaw), wanted, 0.5)
            twist = abs(wrapped(foot.yaw - self.yaw)) / TWISTED
            return max(level_distance(foot.place, goal) / (STRAYED * self._size), twist)

        free = [side for side in SIDES if side != self._stepping and not self._feet[side].fall]
        side = max(free, key=strayed, default=None)
        if not side or not (posture.march or max(map(strayed, SIDES)) > 1):
            self._stepping = None
            return
        self._hasty = not self._stepping or (self._velocity == ZERO and not posture.march)
        self._phase = self._phase % 1 if self._stepping else 0.0
        self._stepping = side
        shape = RUN if self._running(posture) else WALK
        forward = clamp(turned(wanted, -self.yaw)[1] / (FULL_ROLL * self._size), 0.0, 1.0)
        fall = shape._replace(
            lift=(MARCHING_LIFT if posture.march else shape.lift) * self._size,
            toes_down=shape.toes_down * (LEAST_ROLL + (1 - LEAST_ROLL) * forward),
            toes_up=shape.toes_up * forward,
        )
        self._feet[side].lift(fall, self._phase)

    def _carried(self, posture: Posture) -> Vec3:
        if not self._stepping:
            return ZERO
        size, speed = self._size, math.hypot(*self._velocity)
        speed = max(speed, min(TOP_SPEED, math.hypot(*posture.walk)))
        leg, half_step = (THIGH + SHIN) * size, speed / max(self._cadence.at[0], 1.0) / 2
        if self._feet[self._stepping].fall and self._running(posture):
            sink, lowest = RUNNING_SINK * size, RUNNING_LOWEST
        else:
            vault = leg - math.sqrt(leg**2 - min(half_step, leg / 2) ** 2)
            sink, lowest = max(vault, MARCHING_SINK * size * bool(posture.march)), WALKING_LOWEST
        rise = -sink * (0.7 + 0.3 * math.cos(math.tau * (self._phase - lowest)))
        vigour = OUTWARD[self._stepping] * size * (1.0 if posture.march else min(1.0, speed / 0.8))
        sway = -SWAY * vigour * math.sin(math.pi * (self._phase - 0.1))
        return (sway, ARM_SWING * vigour * math.cos(math.pi * self._phase), rise)
