"""The baseline: Ma and Hoang's way from a marker to a turn (2016), with nothing filtered.

The pose is the better of coplanar POSIT's two (Oberkampf, DeMenthon and Davis 1996), from the four
corners of one face, as the detector finds them. Their Algorithm 3 then maps it to two axes.
"""

import math

import numpy as np

from input.body import Part
from input.marker.camera import Camera, Floats
from input.marker.detect import Sighting
from input.marker.layout import FOLD, SQUARE
from input.marker.solve import Chooser, Hint, Seen
from input.marker.tracker import Tracker
from input.orientation import quaternion, yaw_pitch_roll
from input.pose import Quat, Vec2, clamp

ITERATIONS = 25
SETTLED = 1e-7
# The paper gives no values.
MIN_ANGLE, MAX_ANGLE = math.radians(12), math.radians(35)


class PaperTracker(Tracker):
    """Our crops and our detector. Each picture is read afresh, as in the paper."""

    follows = False

    def corners(self, sighting: Sighting) -> Floats:
        return sighting.rough

    def pose(
        self, t: float, camera: Camera, seen: Seen, chooser: Chooser, hint: Hint | None
    ) -> Part | None:
        face, sighting = min(seen, key=lambda each: abs(each[0].yaw))  # FRONT, if it is seen
        rotation, centre = coplanar_posit(SQUARE * face.size, camera.slopes(self.corners(sighting)))
        rotation = camera.axes @ rotation @ face.rotation.T
        x, y, z = (camera.axes @ centre + camera.position - rotation @ face.centre).tolist()
        return Part(t, (x, y, z), quaternion(rotation))


def coplanar_posit(model: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """The rotation and origin, in OpenCV's camera axes, of a model that lies in the plane y = 0."""
    arms = model - model[0]
    inverse, normal = np.linalg.pinv(arms), np.array([0.0, 1.0, 0.0])

    def both(depths: Floats) -> list[tuple[float, Floats, Floats]]:
        """The two poses of one scaled orthographic step, each after its reprojection error."""
        i, j = (inverse @ (slopes * (1 + depths)[:, None] - slopes[0])).T
        root = complex(j @ j - i @ i, -2 * i @ j) ** 0.5
        poses = []
        for sign in (1, -1):
            right, down = i + sign * root.real * normal, j + sign * root.imag * normal
            scale = float(np.linalg.norm(right))
            rotation = np.array([right, down, np.cross(right, down) / scale]) / scale
            first = np.append(slopes[0], 1.0) / scale
            points = arms @ rotation.T + first
            error = float(np.abs(points[:, :2] / points[:, 2:] - slopes).mean())
            poses.append((error, rotation, first))
        return poses

    tried = []
    for pose in both(np.zeros(len(model))):
        # Near the frontal pose the iteration walks away from a good answer, so the best is kept.
        for _ in range(ITERATIONS):
            tried.append(pose)
            error, rotation, first = pose
            pose = min(both(arms @ rotation[2] / first[2]), key=lambda each: each[0])
            if abs(pose[0] - error) < SETTLED:
                break
    _, rotation, first = min(tried, key=lambda each: each[0])
    return rotation, first - rotation @ model[0]


def algorithm_3(orientation: Quat) -> Vec2:
    """How fast to turn right and look up, each from -1 to 1. A side face means a full turn."""
    yaw, pitch, roll = yaw_pitch_roll(orientation)
    turn, look = (clamp(a / MAX_ANGLE, -1, 1) if abs(a) > MIN_ANGLE else 0.0 for a in (roll, pitch))
    return (-math.copysign(1.0, yaw) if abs(yaw) > FOLD else turn), look
