"""From corners to a pose, and the choice between the two poses that fit a flat marker."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from input.body import Part, Tracking
from input.marker.camera import Camera, Floats, edges
from input.marker.detect import Sighting
from input.marker.layout import KNUCKLES, SQUARE, Face
from input.orientation import quaternion
from input.pose import Vec3

# What no corner fit can remove: the lens's distortion and the paper's curl.
LEAST_ERROR = 0.03  # px
CURL = 0.001  # of a side
FOLD_ERROR = 0.09  # of a side, above which faces are not taken to be one rigid cuff
WORST_ERROR = 0.08  # of a side, above which four corners are no square

BEND = 0.5  # rad usual between forearm and fist
WRIST_ERROR = 0.025  # m usual of a skeleton's wrist, across the line of sight
STILL = 0.1  # rad that two solutions differ by, with no movement
SPIN = 3.0  # rad/s usual of a fist
JUMP = 0.003  # the chance that the last frame's choice misleads; it lets a wrong one be undone
SURE = 0.9  # the probability from which a pose is TRACKED
ALIKE = math.radians(16)  # between two poses that may as well be one

# OpenCV's marker axes (right, up, out) as columns, in a face's.
_MARKER_AXES = np.array([[-1.0, 0, 0], [0, 0, 1], [0, 1, 0]])
_LENS = np.eye(3)  # since pixels are given as slopes

Seen = Sequence[tuple[Face, Sighting]]


class Hint(NamedTuple):
    """What a skeleton knows of the arm, in the room."""

    wrist: Vec3
    forearm: Vec3 | None = None  # from elbow to wrist, of any length


class Candidate(NamedTuple):
    rotation: Floats  # of the prop, in the room
    position: Floats
    cost: float  # minus the log of its likelihood


def area_of(corners: Floats) -> float:
    (ax, ay), (bx, by) = (corners[2:] - corners[:2]).tolist()
    return float(abs(ax * by - ay * bx)) / 2


def candidates(camera: Camera, seen: Seen) -> list[Candidate]:
    """One pose from several faces, two from a single face, or none if the corners fit none."""
    import cv2

    face, best = max(seen, key=lambda each: area_of(each[1].corners))
    side = max(edges(best.corners))
    _, turns, shifts, _ = cv2.solvePnPGeneric(
        SQUARE * face.size @ _MARKER_AXES,
        camera.slopes(best.corners),
        _LENS,
        None,
        flags=cv2.SOLVEPNP_IPPE_SQUARE,
    )
    poses = []
    for turn, shift in zip(turns, shifts, strict=True):
        rotation = np.asarray(cv2.Rodrigues(turn)[0]) @ _MARKER_AXES.T @ face.rotation.T
        poses.append((rotation, shift.ravel() - rotation @ face.centre))
    poses = [pose for pose in poses if np.isfinite(pose[0].sum() + pose[1].sum())]

    def errors(pose: tuple[Floats, Floats], points: Floats, slopes: Floats) -> float:
        local = points @ pose[0].T + pose[1]
        return float(np.linalg.norm(local[:, :2] / local[:, 2:] - slopes)) * camera.focal

    def in_room(pose: tuple[Floats, Floats], cost: float) -> Candidate:
        return Candidate(camera.axes @ pose[0], camera.axes @ pose[1] + camera.position, cost)

    if poses and len(seen) > 1:
        points = np.concatenate([each.corners for each, _ in seen])
        slopes = camera.slopes(np.concatenate([each.corners for _, each in seen]))
        rotation, shift = min(poses, key=lambda pose: errors(pose, points, slopes))
        enough = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 1e-5)
        turn, moved = cv2.solvePnPRefineLM(
            points, slopes, _LENS, None, cv2.Rodrigues(rotation)[0], shift[:, None].copy(), enough
        )
        joint = np.asarray(cv2.Rodrigues(turn)[0]), np.ravel(moved)
        if errors(joint, points, slopes) / math.sqrt(len(points)) < FOLD_ERROR * side:
            # A fold that is a few degrees out spoils the distance, so that comes from one face.
            centre = shift + rotation @ face.centre
            return [in_room((joint[0], centre - joint[0] @ face.centre), 0.0)]
        # These are no cuff: an unfolded sheet, perhaps. FRONT alone is trusted.
        return candidates(camera, [min(seen, key=lambda each: abs(each[0].yaw))])
    expected = math.hypot(best.error, LEAST_ERROR, CURL * side)
    misses = [errors(pose, face.corners, camera.slopes(best.corners)) for pose in poses]
    if min(misses, default=math.inf) / 2 > WORST_ERROR * side:
        return []
    return [
        in_room(*each) for each in zip(poses, (_cost(m / expected) for m in misses), strict=True)
    ]


class Chooser:
    """Weighs one prop's candidates, frame by frame: a forward filter over the two of them."""

    def __init__(self) -> None:
        self._t = -math.inf
        self._beliefs: list[tuple[Floats, float]] = []

    def choose(
        self, t: float, camera: Camera, options: Sequence[Candidate], hint: Hint | None = None
    ) -> Part:
        spread = STILL + SPIN * abs(t - self._t)
        costs = []
        for option in options:
            followed = sum(
                chance * math.exp(-((_angle(rotation, option.rotation) / spread) ** 2) / 2)
                for rotation, chance in self._beliefs
            )
            arm = _strain(camera, option, hint) if hint else 0.0
            costs.append(option.cost + arm - math.log(followed + JUMP))
        weights = [math.exp(min(costs) - cost) for cost in costs]
        chances = [weight / sum(weights) for weight in weights]
        self._t = t
        self._beliefs = [(each.rotation, p) for each, p in zip(options, chances, strict=True)]

        best = options[chances.index(max(chances))]
        rotation, sure = best.rotation, max(chances) >= SURE
        if not sure and _angle(options[0].rotation, options[-1].rotation) < ALIKE:
            rotation, sure = np.sum([each * p for each, p in self._beliefs], axis=0), True
        x, y, z = best.position.tolist()
        state = Tracking.TRACKED if sure else Tracking.INFERRED
        return Part(t, (x, y, z), quaternion(rotation), state)


def _strain(camera: Camera, option: Candidate, hint: Hint) -> float:
    """The cost of joining this fist to that arm."""
    pointing = option.rotation[:, 1]
    wrist = np.array(hint.wrist)
    # Distance depends on the marker's size, which may be wrong, so only bearings are compared.
    pixels, ahead = camera.project(np.array([wrist + KNUCKLES * pointing, option.position]))
    cost = _cost(math.dist(*pixels) * ahead[0] / camera.focal / WRIST_ERROR)
    if hint.forearm and (length := math.hypot(*hint.forearm)):
        cosine = float(pointing @ np.array(hint.forearm)) / length
        cost += _cost(math.acos(min(1.0, max(-1.0, cosine))) / BEND)
    return cost


def _cost(deviations: float) -> float:
    """Student's t, so that no one cue can outweigh all the others."""
    return 4 * math.log1p(deviations**2 / 6)


def _angle(a: Floats, b: Floats) -> float:
    return math.acos(min(1.0, max(-1.0, (float(np.vdot(a, b)) - 1) / 2)))
