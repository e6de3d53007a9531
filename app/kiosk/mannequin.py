"""The flat figure in the kiosk's pictures, and the strokes that they are drawn with."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from assets.canvas import GOLD, PAPER, Sketch, centred, regular
from assets.colour import Colour, faded, rgba
from input.pose import Vec2, clamp

BLUE, ROSE, SHADE, SLATE = rgba("#58b9ff"), rgba("#ff6f91"), rgba("#a9abc4"), rgba("#3b4470")
FLOOR = -128.0
SHOULDER = 32.0  # its height; lengths are in a picture's units
_HIP, _HEAD = -36.0, 78.0
_SEAT_DROP = 26.0
_ARM, _LEG = 39.0, 47.0  # of each bone


def swell(t: float) -> float:
    """Out and back once a loop, with a rest at each end."""
    share = clamp(0.5 - 0.75 * math.cos(math.tau * t), 0.0, 1.0)
    return share * share * (3 - 2 * share)


def sway(t: float) -> float:
    return clamp(1.25 * math.sin(math.tau * t), -1.0, 1.0)


def between(a: Vec2, b: Vec2, share: float) -> Vec2:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def stroke(sketch: Sketch, points: Sequence[Vec2], width: float, colour: Colour) -> None:
    """With round ends and corners, so the colour must be opaque."""
    for start, end in pairwise(points):
        sketch.line(start, end, width, colour)
    for x, y in points:
        sketch.disc(x, y, width / 2, colour)


def arrow(sketch: Sketch, points: Sequence[Vec2], both: bool = False) -> None:
    stroke(sketch, points, 8, BLUE)
    for (x0, y0), (x1, y1) in [points[-2:], *[points[1::-1]] * both]:
        sketch.polygon(regular(x1, y1, [16], 3, math.atan2(x0 - x1, y1 - y0)), BLUE)


def bow(centre: Vec2, radii: Vec2, start: float, end: float) -> list[Vec2]:
    """Points of an ellipse, between two angles in degrees."""
    angles = np.radians(np.linspace(start, end, 9))
    return [
        (centre[0] + radii[0] * math.cos(a), centre[1] + radii[1] * math.sin(a)) for a in angles
    ]


def spot(sketch: Sketch, x: float = 0.0, radius: float = 78.0, ring: Colour | None = None) -> None:
    """The floor that the figure stands on."""
    outline = regular(0, 0, [radius], 40) * (1, 17 / radius) + (x, FLOOR)
    sketch.polygon(outline, faded(BLUE, 0.16))
    if ring:
        sketch.outline(outline, ring, 5)


def chair(sketch: Sketch) -> None:
    """From the front, for a figure that is `seated`."""
    sketch.box(centred(0, FLOOR + 112, 104, 112), SLATE, 16)
    for x in (-50, 50):
        stroke(sketch, [(x, FLOOR + 2), (x, FLOOR + 54)], 9, SLATE)
    sketch.box(centred(0, FLOOR + 54, 128, 18), SLATE, 9)


def figure(
    sketch: Sketch,
    left: Vec2 = (-36, -42),
    right: Vec2 = (36, -42),
    lit: str = "",
    feet: tuple[Vec2, Vec2] = ((-17, 0), (17, 0)),
    side_on: bool = False,
    x: float = 0.0,
    size: float = 1.0,
    head: Vec2 = (0, 0),
    seated: bool = False,
) -> None:
    """From behind, or from the side and facing right. `left` and `right` are where the hands are.

    `feet` are from the floor. `lit` names what is gold: any of left, right, leg and head.
    """

    def placed(*points: Vec2) -> list[Vec2]:
        sunk = _SEAT_DROP * seated
        return [(x + across * size, FLOOR + (up - sunk - FLOOR) * size) for across, up in points]

    def limb(root: Vec2, tip: Vec2, bone: float, bend: int, width: float, colour: Colour) -> None:
        dx, dy = tip[0] - root[0], tip[1] - root[1]
        out = bend * math.sqrt(max(0.0, (bone / max(math.hypot(dx, dy), 1.0)) ** 2 - 0.25))
        joint = (root[0] + dx / 2 - dy * out, root[1] + dy / 2 + dx * out)
        stroke(sketch, placed(root, joint, tip), width * size, colour)

    def arm(name: str, hand: Vec2, way: int, plain: Colour) -> None:
        colour, root = GOLD if name in lit else plain, (0 if side_on else 25 * way, SHOULDER)
        outward = way if (hand[1] < SHOULDER and abs(hand[0]) < 48) else -way
        limb(root, hand, _ARM, -1 if side_on else outward, 17, colour)
        sketch.disc(*placed(hand)[0], 12 * size, colour)

    far = SHADE if side_on else PAPER
    if side_on:
        arm("left", left, -1, far)
    for (across, up), way, colour in zip(feet, (-1, 1), (far, PAPER), strict=True):
        root, tip = (0 if side_on else 11 * way, _HIP), (across, FLOOR + 4 + up)
        lifted = "leg" in lit and up > 2
        if seated:
            knee, foot = (30 * way, _HIP - 4), (28 * way, FLOOR + 4 + _SEAT_DROP)
            stroke(sketch, placed(root, knee, foot), 21 * size, colour)
            continue
        limb(root, tip, _LEG - 3, 1 if side_on else way, 21, GOLD if lifted else colour)
    stroke(sketch, placed((0, SHOULDER - 8), (0, _HIP + 8)), (36 if side_on else 46) * size, PAPER)
    crown = placed((head[0], _HEAD + head[1]))[0]
    sketch.disc(*crown, 24 * size, GOLD if "head" in lit else PAPER)
    if not side_on:
        stroke(sketch, placed((-22, SHOULDER), (22, SHOULDER)), 22 * size, PAPER)
        arm("left", left, -1, PAPER)
    arm("right", right, 1, PAPER)
