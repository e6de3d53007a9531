"""The names of the parts of a Body: Kinect's joints, and OpenXR's finger joints after the side."""

from itertools import pairwise

from input.pose import Vec3

SIDES = ("left", "right")
OUTWARD = {"left": -1.0, "right": 1.0}  # the sign of X on each side
BOTH = "both"  # in place of a side
HEAD = "head"
ROOT = "spine_base"
MARKER = "marker"

_LIMBS = (
    *("shoulder", "elbow", "wrist", "hand", "hand_tip", "thumb"),
    *("hip", "knee", "ankle", "foot"),
)
BODY_JOINTS = (
    *(ROOT, "spine_mid", "spine_shoulder", "neck", HEAD),
    *(f"{limb}_{side}" for side in SIDES for limb in _LIMBS),
)

_CHAINS = (
    (ROOT, "spine_mid", "spine_shoulder", "neck", HEAD),
    *(("spine_shoulder", *(f"{limb}_{side}" for limb in _LIMBS[:5])) for side in SIDES),
    *((ROOT, *(f"{limb}_{side}" for limb in _LIMBS[6:])) for side in SIDES),
)
BONES = tuple(bone for chain in _CHAINS for bone in pairwise(chain))

_HAND = (
    *("palm", "wrist"),
    *(f"thumb_{bone}" for bone in ("metacarpal", "proximal", "distal", "tip")),
    *(
        f"{finger}_{bone}"
        for finger in ("index", "middle", "ring", "little")
        for bone in ("metacarpal", "proximal", "intermediate", "distal", "tip")
    ),
)
FINGER_JOINTS = tuple(f"{side}_{joint}" for side in SIDES for joint in _HAND)

# Where each hand points: a ray along its own +Y.
AIMS = {side: f"aim_{side}" for side in SIDES}

PARTS = (*BODY_JOINTS, *FINGER_JOINTS, *AIMS.values(), MARKER)

# Where the eyes are taken to be when nothing tracks the head.
STANDING_EYE: Vec3 = (0.0, 0.0, 1.65)
