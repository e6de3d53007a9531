"""The interaction profiles of the specification, and what a binding path means in each."""

from typing import NamedTuple


class Profile(NamedTuple):
    path: str
    both: str  # each input, and after a colon its components
    left: str = ""
    right: str = ""
    extension: str | None = None

    def inputs(self, side):
        words = f"grip:pose aim:pose {self.both} {getattr(self, side)}".split()
        return {name: parts.split(",") for name, parts in (word.split(":") for word in words)}


PROFILES = {
    "simple": Profile("/interaction_profiles/khr/simple_controller", "select:click menu:click"),
    "touch": Profile(
        "/interaction_profiles/oculus/touch_controller",
        "squeeze:value trigger:value,touch thumbstick:x,y,click,touch thumbrest:touch",
        left="x:click,touch y:click,touch menu:click",
        right="a:click,touch b:click,touch system:click",
    ),
    "index": Profile(
        "/interaction_profiles/valve/index_controller",
        "system:click,touch a:click,touch b:click,touch squeeze:value,force "
        "trigger:click,value,touch thumbstick:x,y,click,touch trackpad:x,y,force,touch",
    ),
    "vive": Profile(
        "/interaction_profiles/htc/vive_controller",
        "system:click squeeze:click menu:click trigger:click,value trackpad:x,y,click,touch",
    ),
    "motion": Profile(
        "/interaction_profiles/microsoft/motion_controller",
        "menu:click squeeze:click trigger:value thumbstick:x,y,click trackpad:x,y,click,touch",
    ),
    "hand": Profile(
        "/interaction_profiles/ext/hand_interaction_ext",
        "pinch_ext:pose,value,ready_ext poke_ext:pose aim_activate_ext:value,ready_ext "
        "grasp_ext:value,ready_ext",
        extension="XR_EXT_hand_interaction",
    ),
}

_SCALARS = ("click", "value", "touch", "force", "x", "y", "ready_ext")
_DEFAULTS = {"BOOLEAN_INPUT": ("click", "value"), "FLOAT_INPUT": ("value", "click")}


def source(profile, path, kind):
    """The side, input and component that an action of this kind reads, or None if there is none."""
    _, user, hand, side, direction, name, component, *rest = [*path.split("/"), *[""] * 7]
    if (user, hand) != ("user", "hand") or side not in ("left", "right") or any(rest):
        return None
    if kind == "VIBRATION_OUTPUT":
        fits = (direction, name, component) == ("output", "haptic", "") and not profile.extension
        return (side, name, "") if fits else None
    parts = profile.inputs(side).get(name, ()) if direction == "input" else ()
    if kind == "VECTOR2F_INPUT":
        return (side, name, "") if "x" in parts and not component else None
    allowed = ("pose",) if kind == "POSE_INPUT" else _SCALARS
    wanted = (component,) if component else _DEFAULTS.get(kind, allowed)
    return next(((side, name, each) for each in wanted if each in parts and each in allowed), None)
