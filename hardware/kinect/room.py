"""Where the sensor stands in the room, worked out from the floor that it sees."""

import math

import numpy as np

from hardware.kinect.options import Options
from hardware.kinect.sensor import HEIGHT, WIDTH, Floats, Lens, Plane
from input.marker.camera import Camera, quaternion
from input.pose import Pose, Vec3, cross, dot, scaled

SETTLED_FRAMES = 150  # over which the floor is averaged
MOVED = 0.05  # rad of tilt, or m of height, that mean that the sensor was moved
MOVED_FRAMES = 10  # for which that must last
STEEPEST = math.radians(50)  # A plane that leans more is a wall.
HIGHEST = 4.0  # m


def axes(up: Vec3) -> Floats:
    """The rotation from camera space to the room, in which the sensor looks along -Y."""
    up = scaled(up, 1 / math.hypot(*up))
    right = cross(up, (0.0, 0.0, 1.0))
    right = scaled(right, 1 / math.hypot(*right))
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
        normal = floor[:3]
        is_unit = abs(dot(normal, normal) - 1) < 0.1
        if not (is_unit and floor[1] > math.cos(STEEPEST) and 0 <= floor[3] < HIGHEST):
            return
        if math.dist(floor, self._floor) > MOVED:
            self._doubts += 1
            if self.found and self._doubts < MOVED_FRAMES:
                return
            self._seen = 0
            self.moves += 1
        self._doubts = 0
        self._seen = min(self._seen + 1, SETTLED_FRAMES)
        x, y, z, w = (a + (b - a) / self._seen for a, b in zip(self._floor, floor, strict=True))
        self._floor = (x, y, z, w)
        self._place()

    def levelled(self, points: Floats) -> Floats:
        """From camera space to the room."""
        return np.asarray(points @ self.rotation.T + self.sensor)

    def _place(self) -> None:
        options = self._options
        self.rotation = axes(self._floor[:3])
        self.sensor = np.array((-options.x, options.distance - options.y, self._floor[3]))
