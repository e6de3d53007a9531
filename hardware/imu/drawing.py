"""What the monitor draws: a bar for each sensor's rate of turn, and the pose to hold."""

import math
from collections.abc import Sequence

from input.imu.mounting import PITCHES, POSES
from input.imu.reading import FEET, HEAD, SHINS, THIGHS, WAIST
from input.pose import Vec2
from input.skeleton import SIDES

FULL_BAR = 10.0  # rad/s
# As shares of the picture, from its top left.
_BARS_LEFT, _BARS_FOOT, _BAR_PITCH, _BAR_WIDTH, _BAR_HEIGHT = 0.76, 0.94, 0.028, 0.016, 0.8
_FIGURE_AT, _METRE, _ASPECT = (0.53, 0.94), 0.48, 16 / 9
_TRUNK, _HEAD, _LEG_BONE, _FOOT, _THICKNESS = 0.54, 0.11, 0.43, 0.2, 0.055  # m


def bars(rates: Sequence[float]) -> list[list[Vec2]]:
    """Their heights go by the square root, so that a tap shows as well as a kick."""
    outlines = []
    for index, rate in enumerate(rates):
        left = _BARS_LEFT + index * _BAR_PITCH
        top = _BARS_FOOT - _BAR_HEIGHT * math.sqrt(min(1.0, rate / FULL_BAR))
        right = left + _BAR_WIDTH
        outlines.append([(left, _BARS_FOOT), (right, _BARS_FOOT), (right, top), (left, top)])
    return outlines


def figure(pose: str) -> list[list[Vec2]]:
    """Someone in that pose, seen from their right."""
    index = POSES.index(pose)
    pitch = {place: math.radians((0, *each)[index]) for place, each in PITCHES.items()}
    hips = (0.0, 0.0)
    neck = _reach(hips, pitch[WAIST] + math.pi / 2, _TRUNK)
    head = _reach(neck, pitch[HEAD] + math.pi / 2, _HEAD + _THICKNESS)
    skull = [_reach(head, pitch[HEAD] + n * math.tau / 16, _HEAD) for n in range(1, 16)]
    shapes = [_bone(hips, neck, 1.6), [*skull, _reach(head, pitch[HEAD], 1.45 * _HEAD)]]
    for side in SIDES:
        knee = _reach(hips, pitch[THIGHS[side]] - math.pi / 2, _LEG_BONE)
        ankle = _reach(knee, pitch[SHINS[side]] - math.pi / 2, _LEG_BONE)
        toes = _reach(ankle, pitch[FEET[side]], _FOOT)
        shapes += [_bone(hips, knee, 1.1), _bone(knee, ankle, 0.85), _bone(ankle, toes, 0.6)]
    floor, (x, y) = min(z for shape in shapes for _, z in shape), _FIGURE_AT
    shapes.append([(-0.3, floor), (0.6, floor)])
    return [
        [(x + forward * _METRE / _ASPECT, y - (z - floor) * _METRE) for forward, z in shape]
        for shape in shapes
    ]


def _reach(start: Vec2, angle: float, length: float) -> Vec2:
    return (start[0] + length * math.cos(angle), start[1] + length * math.sin(angle))


def _bone(start: Vec2, end: Vec2, girth: float) -> list[Vec2]:
    """A capsule whose tips touch the two joints."""
    along, radius = math.atan2(end[1] - start[1], end[0] - start[0]), girth * _THICKNESS
    caps = ((_reach(end, along, -radius), along), (_reach(start, along, radius), along + math.pi))
    return [_reach(at, way + n * math.pi / 6, radius) for at, way in caps for n in range(-3, 4)]
