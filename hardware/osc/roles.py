"""Which part of the body a tracker is on, and which a bone of a VMC avatar stands for."""

from input.skeleton import HEAD, ROOT, SIDES

# VRChat gives its trackers' numbers no meaning. These are SlimeVR's.
NUMBERED = {
    "head": HEAD,
    "1": ROOT,
    "2": "foot_left",
    "3": "foot_right",
    "4": "knee_left",
    "5": "knee_right",
    "6": "spine_mid",
    "7": "elbow_left",
    "8": "elbow_right",
}
_PAIRS = {"foot": "foot", "knee": "knee", "elbow": "elbow", "hand": "wrist"}
NAMED = {"waist": ROOT, "hip": ROOT, "hips": ROOT, "chest": "spine_mid"} | {
    side + word: f"{part}_{side}" for word, part in _PAIRS.items() for side in SIDES
}

# Unity's humanoid, a parent before its children: the bone, its parent and the joint at its base.
BONES: tuple[tuple[str, str | None, str | None], ...] = (
    ("hips", None, ROOT),
    ("spine", "hips", None),
    ("chest", "spine", "spine_mid"),
    ("upperchest", "chest", None),
    ("neck", "upperchest", "neck"),
    ("head", "neck", HEAD),
    *(
        (side + bone, parent.format(side), part and f"{part}_{side}")
        for side in SIDES
        for bone, parent, part in (
            ("shoulder", "upperchest", None),
            ("upperarm", "{}shoulder", "shoulder"),
            ("lowerarm", "{}upperarm", "elbow"),
            ("hand", "{}lowerarm", "wrist"),
            ("upperleg", "hips", "hip"),
            ("lowerleg", "{}upperleg", "knee"),
            ("foot", "{}lowerleg", "ankle"),
            ("toes", "{}foot", "foot"),
        )
    ),
)
OPTIONAL_BONES = frozenset({"chest", "upperchest", "neck", *(f"{side}shoulder" for side in SIDES)})
# At rest an avatar holds its arms out sideways, so their orientations are not ours.
ARM_PARTS = frozenset(f"{part}_{side}" for part in ("shoulder", "elbow", "wrist") for side in SIDES)


def plain(name: str) -> str:
    """`LeftFoot`, `left_foot` and SlimeVR's `human://LEFT_FOOT` are one name."""
    return "".join(filter(str.isalnum, name.casefold().removeprefix("human://")))
