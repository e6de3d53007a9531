"""Measures the two fingers that are a puppet's legs, and which way their hand is turned.

Only positions are used, and only of joints that every hand tracker gives.
"""

import math
from typing import NamedTuple

from input.body import SQUEEZES, Body, Tracking
from input.pose import Vec2, Vec3, add, bearing, cross, dot, rotated, sub, unit
from input.skeleton import AIMS, SIDES

FINGERS = ("index", "middle", "ring", "little")
TRAVEL = math.radians(60)  # of a leg, over the whole travel of a trigger or a grip
_BONES = ("proximal", "intermediate", "distal", "tip")
# For each side and finger, the joints from the knuckle to the tip.
CHAINS = {
    side: {finger: [f"{side}_{finger}_{bone}" for bone in _BONES] for finger in FINGERS}
    for side in SIDES
}


class Fingers(NamedTuple):
    """Angles grow as a finger goes back toward the palm. Pairs are of index and middle finger."""

    t: float
    swings: Vec2  # of the line from knuckle to tip, which jitters least
    thighs: Vec2  # of the first bone
    knees: Vec2  # between the first bone and the second
    others: float  # the ring finger's swing, which stands for the rest of the hand
    yaw: float  # of the hand, in the room
    up: float  # the upward part of the direction out of the back of the hand
    bare: bool = True


def measure(body: Body, side: str) -> Fingers | None:
    """From the joints, or else from the controller. None unless all that it takes is tracked."""
    base = body.seen(f"{side}_wrist", f"{side}_palm")
    if base is None:
        return _of_controller(body, side)
    chains = _chains(body, side)
    if not chains or base.state is not Tracking.TRACKED:
        return None
    index, middle, ring, little = (chain[0] for chain in chains)
    across = unit(sub(add(ring, little), add(index, middle)))
    across = across if side == "right" else sub((0.0, 0.0, 0.0), across)
    along = add(add(add(index, middle), add(ring, little)), base.position, -4.0)
    along = unit(add(along, across, -dot(along, across)))
    back = cross(across, along)
    if math.hypot(*back) < 0.5:  # The joints are all in one place or one line.
        return None

    def bend(start: Vec3, end: Vec3) -> float:
        bone = sub(end, start)

        return math.pi / 2 - math.atan2(dot(bone, along), -dot(bone, back))

    swings = [bend(chain[0], chain[3]) for chain in chains]
    thighs = [bend(chain[0], chain[1]) for chain in chains[:2]]
    shins = [bend(chain[1], chain[2]) for chain in chains[:2]]
    return Fingers(
        base.t,
        (swings[0], swings[1]),
        (thighs[0], thighs[1]),
        (shins[0] - thighs[0], shins[1] - thighs[1]),
        swings[2],
        _yaw(along, across),
        back[2],
    )


def straightness(body: Body, side: str) -> list[float]:
    """Each finger's span over its length: 1 straight, about 0.5 in a fist. Empty if unseen."""
    return [math.dist(each[0], each[3]) / (length_of(each) or 1.0) for each in _chains(body, side)]


def length_of(chain: list[Vec3]) -> float:
    return sum(map(math.dist, chain, chain[1:]))


def _chains(body: Body, side: str) -> list[list[Vec3]]:
    get, tracked = body.parts.get, Tracking.TRACKED
    chains = [
        [part.position for part in map(get, names) if part and part.state is tracked]
        for names in CHAINS[side].values()
    ]
    return chains if sum(map(len, chains)) == len(FINGERS) * len(_BONES) else []


def _of_controller(body: Body, side: str) -> Fingers | None:
    aim, pulls = body.seen(AIMS[side]), body.stick(SQUEEZES[side])
    if not (aim and aim.orientation and body.seen(f"wrist_{side}")):
        return None
    along, across = (rotated(axis, aim.orientation) for axis in ((0, 1, 0), (1, 0, 0)))
    swings = (pulls[0] * TRAVEL, pulls[1] * TRAVEL)
    knees = (0.6 * swings[0], 0.6 * swings[1])
    return Fingers(aim.t, swings, swings, knees, 0.0, _yaw(along, across), 1.0, bare=False)


def _yaw(along: Vec3, across: Vec3) -> float:
    """The twist about the vertical, which neither tipping nor rolling the hand changes."""
    return bearing((along[0] - across[1], along[1] + across[0], 0.0))[0]
