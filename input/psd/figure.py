"""Where the markers are worn, and the whole figure that follows from nine of them."""

import math
from collections.abc import Mapping

from input.body import Part, Tracking
from input.ik import two_bone
from input.pose import ZERO, Vec3, add, cross, lerp, scaled, sub, unit
from input.skeleton import HEAD, OUTWARD, ROOT, SIDES

CHEST = "spine_shoulder"
# In the order in which they fire: each one's joint, and where it sits from there, in metres.
WORN: dict[str, Vec3] = {
    HEAD: (0.0, 0.06, 0.11),  # at the hairline, where a raised guard does not hide it
    "wrist_left": ZERO,
    "wrist_right": ZERO,
    CHEST: (0.0, 0.10, 0.0),
    ROOT: (0.0, 0.12, 0.0),
    "knee_left": (0.0, 0.06, 0.0),
    "knee_right": (0.0, 0.06, 0.0),
    "ankle_left": (0.0, 0.05, 0.0),
    "ankle_right": (0.0, 0.05, 0.0),
}
MARKERS = tuple(WORN)

# An adult's proportions, as shares of the distance from the root to the chest.
_SHOULDER, _SHOULDER_DROP, _HIP, _HIP_DROP = 0.36, 0.06, 0.18, 0.04
_UPPER_ARM, _FOREARM, _HAND = 0.60, 0.54, 0.14
_TOES, _ANKLE = 0.26, 0.10
_MID, _NECK = 0.58, 0.33  # of the way from root to chest, and from chest to head
_CHEST = 0.70  # of the way from root to head


def filled_in(parts: Mapping[str, Part]) -> dict[str, Part]:
    """The joints that carry no marker, inferred for someone who faces the cameras, along +Y."""
    if ROOT not in parts or not (top := parts.get(CHEST) or parts.get(HEAD)):
        return {}
    root = parts[ROOT].position
    chest = top.position if CHEST in parts else lerp(root, top.position, _CHEST)  # behind a guard
    size, up = math.dist(root, chest), unit(sub(chest, root))
    right = unit(cross((0.0, 1.0, 0.0), up))
    joints = {"spine_mid": lerp(root, chest, _MID)}
    if CHEST not in parts:
        joints[CHEST] = chest
    if head := parts.get(HEAD):
        joints["neck"] = lerp(chest, head.position, _NECK)
    for side in SIDES:
        out = scaled(right, OUTWARD[side] * size)
        shoulder = add(add(chest, out, _SHOULDER), up, -_SHOULDER_DROP * size)
        joints[f"shoulder_{side}"] = shoulder
        joints[f"hip_{side}"] = add(add(root, out, _HIP), up, -_HIP_DROP * size)
        if wrist := parts.get(f"wrist_{side}"):
            bones = (_UPPER_ARM * size, _FOREARM * size, (0.35 * OUTWARD[side], -0.5, -1.0))
            joints[f"elbow_{side}"] = elbow = two_bone(shoulder, wrist.position, *bones)[0]
            forearm = unit(sub(wrist.position, elbow))
            joints[f"hand_{side}"] = add(wrist.position, forearm, _HAND * size)
        if ankle := parts.get(f"ankle_{side}"):
            joints[f"foot_{side}"] = add(ankle.position, (0.0, _TOES, -_ANKLE), size)
    return {name: Part(top.t, at, None, Tracking.INFERRED) for name, at in joints.items()}
