"""The camera behind the puppet, for a screen. It orbits with the look, and keeps out of walls."""

import math

from games.collision import World
from games.parkour import obstacles
from games.parkour.course import Course
from games.parkour.obstacles import SIZES
from input.pose import FORWARD, Pose, Vec3, add, clamp, facing, rotated, yaw_pitch

DISTANCE = 4.3  # m behind a puppet of size 1
# It looks over the puppet's hat, but keeps low behind a small one, to follow it into a mouse hole.
PIVOTS = (1.5, 2.1)  # m up, for each unit of size
TILTS = (-0.07, -0.22)  # rad from the player's look
PITCHES = (-1.25, 0.55)  # rad
CLEARANCE: Vec3 = (0.16, 0.16, 0.16)  # m
GARDENS = 1.0  # m beyond a fence that the camera may go
RISING, BACKING = 7.0, 3.5  # 1/s at which it follows a jump, and backs away after a wall
_CUT = 3.0  # m in a frame, which is a teleport or a respawn


class Chase:
    def __init__(self, course: Course) -> None:
        # Posts and skittles pass too quickly to be worth dodging.
        walls = (brush for brush in obstacles.solids(course) if len(brush.cuts) < 2)
        self._world = World([*walls, *obstacles.fences(course, GARDENS)])
        self._pivot: Vec3 | None = None
        self._reach = math.inf

    def view(self, dt: float, eye: Pose, feet: Vec3, scale: float) -> Pose:
        yaw, pitch = yaw_pitch(eye.orientation)
        grown = clamp((scale - SIZES[0]) / (1 - SIZES[0]), 0.0, 1.0)
        height, tilt = (small + (tall - small) * grown for small, tall in (PIVOTS, TILTS))
        orientation = facing(yaw, clamp(pitch + tilt, *PITCHES))
        x, y, z = head = add(feet, (0.0, 0.0, height * scale))
        if self._pivot and math.dist(self._pivot, head) < _CUT * max(scale, 1.0):
            z += (self._pivot[2] - z) * math.exp(-RISING * dt)
        self._pivot = (x, y, z)
        start = self._world.trace(add(feet, (0.0, 0.0, scale)), self._pivot, CLEARANCE).end
        way, wanted = rotated(FORWARD, orientation), DISTANCE * scale**0.8
        free = wanted * self._world.trace(start, add(start, way, -wanted), CLEARANCE).fraction
        eased = free + (min(self._reach, free) - free) * math.exp(-BACKING * dt)
        self._reach = eased
        return Pose(add(start, way, -eased), orientation)
