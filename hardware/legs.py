"""Where the simulated person's legs carry them: steps that plant the feet, and jumps."""

import math

from input.pose import ZERO, Vec3, add, lerp, level_distance, limited, sub, turned
from input.posture import Posture
from input.skeleton import OUTWARD, SIDES

TOP_SPEED = 1.8  # m/s
ACCELERATION = 3.0  # m/s2
TOP_SPIN = 3.5  # rad/s
STEP_SECONDS = 0.42
STEP_LIFT = 0.07  # m
STRAYED = 0.06  # m from its place under the hip at which a foot is picked up

GRAVITY = 9.81  # m/s2
TAKE_OFF = 2.0  # m/s, which lifts the body 0.2 m
DIP_SECONDS = 0.25  # of bending the knees before a jump, and again on landing
DIP = 0.12  # m
_FLIGHT_SECONDS = 2 * TAKE_OFF / GRAVITY


class Legs:
    def __init__(self, place: Vec3, half_stance: float) -> None:
        self.place = place  # on the floor, under the pelvis
        self.yaw = 0.0
        self._half_stance = half_stance
        self._velocity = ZERO
        self._planted = {side: self._home(side) for side in SIDES}
        self._swinging: str | None = None
        self._swung = 0.0  # share of the step
        self._jumped: float | None = None  # s since the jump began

    def move(self, posture: Posture, dt: float) -> None:
        wanted = limited((posture.walk[0], posture.walk[1], 0.0), TOP_SPEED)
        change = limited(sub(wanted, self._velocity), ACCELERATION * dt)
        self._velocity = add(self._velocity, change)
        self.place = add(self.place, self._velocity, dt)
        self.yaw += max(-TOP_SPIN, min(TOP_SPIN, posture.spin)) * dt
        if self._swinging or posture.spin or self._velocity != ZERO:
            self._step(dt)
        if self._jumped is not None:
            self._jumped += dt
            if self._jumped > _FLIGHT_SECONDS + 2 * DIP_SECONDS:
                self._jumped = None
        elif posture.jump:
            self._jumped = 0.0

    @property
    def bounce(self) -> float:
        """Metres by which a jump has raised the pelvis, or lowered it."""
        if self._jumped is None:
            return 0.0
        flown = self._jumped - DIP_SECONDS
        if 0 <= flown <= _FLIGHT_SECONDS:
            return (TAKE_OFF - GRAVITY * flown / 2) * flown
        bent = self._jumped if flown < 0 else flown - _FLIGHT_SECONDS
        return -DIP * math.sin(math.pi * bent / DIP_SECONDS)

    def sole(self, side: str) -> Vec3:
        x, y, _ = self._planted[side]
        lift = 0.0
        if side == self._swinging:
            eased = self._swung**2 * (3 - 2 * self._swung)
            x, y, _ = lerp(self._planted[side], self._landing(side), eased)
            lift = STEP_LIFT * math.sin(math.pi * self._swung)
        return (x, y, lift + max(0.0, self.bounce))

    def _home(self, side: str) -> Vec3:
        return add(self.place, turned((OUTWARD[side] * self._half_stance, 0.0, 0.0), self.yaw))

    def _landing(self, side: str) -> Vec3:
        return add(self._home(side), self._velocity, STEP_SECONDS / 2)

    def _step(self, dt: float) -> None:
        if self._swinging:
            self._swung += dt / STEP_SECONDS
            if self._swung < 1:
                return
            self._planted[self._swinging] = self._landing(self._swinging)
        strays = {side: level_distance(self._planted[side], self._landing(side)) for side in SIDES}
        side = max(SIDES, key=strays.__getitem__)
        self._swinging, self._swung = (side if strays[side] > STRAYED else None), 0.0
