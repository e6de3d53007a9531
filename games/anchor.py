"""The anchor places the player's room in the world."""

from typing import NamedTuple

from input.pose import Pose, Vec3, add, composed, facing, lerp, scaled, sub, turned, wrapped


class Anchor(NamedTuple):
    position: Vec3  # of the room's origin
    yaw: float = 0.0
    scale: float = 1.0

    def place(self, point: Vec3) -> Vec3:
        """A point of the room, in the world."""
        return add(self.position, turned(point, self.yaw), self.scale)

    def place_pose(self, pose: Pose, pitch: float = 0.0) -> Pose:
        """A pose in the room, in the world, tilted up by `pitch`."""
        orientation = composed(facing(self.yaw), pose.orientation)
        if pitch:
            orientation = composed(orientation, facing(0.0, pitch))
        return Pose(self.place(pose.position), orientation)

    def pivoted(self, pivot: Vec3, turn: float, scale: float) -> "Anchor":
        """Turned and resized so that `pivot`, a point of the room, stays where it is."""
        yaw = wrapped(self.yaw + turn)
        return Anchor(sub(self.place(pivot), scaled(turned(pivot, yaw), scale)), yaw, scale)

    def toward(self, other: "Anchor", share: float) -> "Anchor":
        return Anchor(
            lerp(self.position, other.position, share),
            self.yaw + wrapped(other.yaw - self.yaw) * share,
            self.scale + (other.scale - self.scale) * share,
        )
