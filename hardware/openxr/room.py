"""Between a runtime's space, where Y is up and -Z forward, and the room with its movable origin."""

import math

from hardware.openxr.reading import Located
from input.body import Tracking
from input.pose import ZERO, Pose, Vec2, Vec3, add, composed, sub, turned, yaw_pitch
from input.skeleton import STANDING_EYE

_INFERRED, _TRACKED = Tracking.INFERRED, Tracking.TRACKED  # An enum is slow to look into.
# XrSpaceLocationFlags and XrViewStateFlags
ORIENTATION_VALID, POSITION_VALID = 1, 2
_VALID_AND_TRACKED = 15

RawPose = tuple[float, ...]  # an XrPosef: qx, qy, qz, qw, x, y, z


class Room:
    def __init__(self) -> None:
        self.recentred = 0
        self.outline: tuple[Vec2, ...] = ()  # anticlockwise
        self._bounds: Vec2 | None = None
        self._place(ZERO, 0.0)

    def locate(self, flags: int, raw: RawPose, held: Vec3 | None = None) -> Located | None:
        """None if the pose is not valid. `held` stands in for a position that alone is not."""
        qx, qy, qz, qw, x, y, z = raw
        norm = math.hypot(qx, qy, qz, qw)
        if not (flags & ORIENTATION_VALID and 0.5 < norm < 2.0):
            return None
        cos, sin = self._half_cos / norm, self._half_sin / norm
        turn = (cos * qw + sin * qy, cos * qx - sin * qz, -cos * qz - sin * qx, cos * qy - sin * qw)
        if not (flags & POSITION_VALID and math.isfinite(x + y + z)):
            return held and Located(held, turn, _INFERRED)
        ox, oy, oz = self._origin
        right, ahead, cos, sin = x - ox, -z - oy, self._cos, self._sin
        position = (right * cos + ahead * sin, ahead * cos - right * sin, y - oz)
        state = _TRACKED if flags & _VALID_AND_TRACKED == _VALID_AND_TRACKED else _INFERRED
        return tuple.__new__(Located, (position, turn, state))  # quicker, for 55 in a frame

    def raw(self, pose: Pose | Located) -> RawPose:
        """The inverse of `locate`."""
        x, y, z = add(self._origin, turned(pose.position, self._yaw))
        qw, qx, qy, qz = composed((self._half_cos, 0.0, 0.0, self._half_sin), pose.orientation)
        return (qx, qz, -qy, qw, x, z, -y)

    def bound(self, size: Vec2 | None) -> None:
        """Take the width and depth of the clear floor about the runtime's origin."""
        self._bounds = size if size and all(0 < each < math.inf for each in size) else None
        self._place(self._origin, self._yaw)

    def recentre(self, head: Located) -> None:
        """Put the origin under the head, with +Y the way that it faces."""
        x, y, _ = head.position
        origin = add(self._origin, turned((x, y, 0.0), self._yaw))
        self._place(origin, self._yaw + yaw_pitch(head.orientation)[0])
        self.recentred += 1

    def guess_floor(self, head: Located) -> None:
        """For a runtime that does not know where it is: take the player to be standing."""
        self._place(add(self._origin, (0.0, 0.0, head.position[2] - STANDING_EYE[2])), self._yaw)

    def reset(self) -> None:
        """Go by the runtime's own origin, which has moved."""
        self._place(ZERO, 0.0)
        self.recentred += 1

    def _place(self, origin: Vec3, yaw: float) -> None:
        self._origin, self._yaw = origin, yaw
        self._cos, self._sin = math.cos(yaw), math.sin(yaw)
        self._half_cos, self._half_sin = math.cos(yaw / 2), math.sin(yaw / 2)
        self.outline = ()
        if self._bounds:
            x, y = self._bounds[0] / 2, self._bounds[1] / 2
            corners = ((-x, -y, 0.0), (x, -y, 0.0), (x, y, 0.0), (-x, y, 0.0))
            self.outline = tuple(turned(sub(corner, origin), -yaw)[:2] for corner in corners)
