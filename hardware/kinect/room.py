"""Where the sensor stands in the room, worked out from the floor that it sees."""

import math

import numpy as np

from hardware.kinect.options import Options
from hardware.kinect.sensor import HEIGHT, WIDTH, Floats, Lens, Plane
from input.marker.camera import Camera
from input.orientation import quaternion
from input.pose import Pose, Vec3, cross, unit

SETTLED_FRAMES = 150  # over which the floor is averaged
MOVED = 0.05  # rad of tilt, or m of height, that mean that the sensor was moved
MOVED_FRAMES = 10  # for which that must last
CREPT = 1e-4  # rad or m by which the average must change, for the room to follow it
STEEPEST = math.radians(50)  # A plane that leans more is a wall.
HIGHEST = 4.0  # m


def axes(up: Vec3) -> Floats:
    """The rotation from camera space to the room, in which the sensor looks along -Y."""
    up = unit(up)
    right = unit(cross(up, (0.0, 0.0, 1.0)))
    return np.array((right, cross(up, right), up))


def colour_camera(rotation: Floats, position: Floats, lens: Lens) -> Camera:
    """That of a sensor so placed in the room."""
    left, up, ahead = rotation.T
    x, y, z = (position + left * lens.beside).tolist()
    pose = Pose((x, y, z), quaternion(np.array((-left, ahead, up)).T))
    return Camera(WIDTH, HEIGHT, lens.focal, pose, mirrored=True)


class Room:
    """The origin is on the floor, at the player's spot before the sensor."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._floor: Plane = (0.0, 1.0, 0.0, options.height)
        self._seen = self._doubts = 0
        self.moves = 0  # times that the room has jumped
        self._place()

    @property
    def found(self) -> bool:
        return self._seen > 0

    @property
    def tilt(self) -> float:
        """The sensor's pitch."""
        return math.asin(self.rotation[2, 2])

    def see(self, floor: Plane) -> None:
        """Take one frame's floor. With none in view, the last one stands."""
        (a, b, c, d), (x, y, z, w) = floor, self._floor
        is_unit = abs(a * a + b * b + c * c - 1) < 0.1
        if not (is_unit and b > math.cos(STEEPEST) and 0 <= d < HIGHEST):
            return
        if math.dist(floor, self._floor) > MOVED:
            self._doubts += 1
            if self.found and self._doubts < MOVED_FRAMES:
                return
            self._seen = 0
            self.moves += 1
        self._doubts = 0
        self._seen = n = min(self._seen + 1, SETTLED_FRAMES)
        self._floor = (x + (a - x) / n, y + (b - y) / n, z + (c - z) / n, w + (d - w) / n)
        if math.dist(self._floor, self._placed_on) > CREPT:
            self._place()

    def levelled(self, points: Floats) -> Floats:
        """From camera space to the room."""
        levelled: Floats = points.dot(self.rotation.T) + self.sensor
        return levelled

    def _place(self) -> None:
        options, self._placed_on = self._options, self._floor
        self.rotation = axes(self._floor[:3])
        self.sensor = np.array((-options.x, options.distance - options.y, self._floor[3]))
