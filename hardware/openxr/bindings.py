"""The actions, named as `reading` names the controls, and where each is on each controller."""

POSES = ("grip", "aim")
AXES = ("stick", "pad")
ANALOGUE = ("trigger", "squeeze", "pad_force")
SWITCHES = ("stick_click", "pad_click", "lower", "upper", "menu", "side_button", "select")
HAPTIC = "haptic"

# As a runtime's own page for rebinding shows them.
LABELS = {
    "grip": "Hand",
    "aim": "Aim",
    "stick": "Move or turn",
    "pad": "Move or turn by trackpad",
    "trigger": "Select, and fire or use",
    "squeeze": "Use",
    "pad_force": "Pause by trackpad",
    "stick_click": "Sprint",
    "pad_click": "Press trackpad",
    "lower": "Jump or next weapon",
    "upper": "Crouch and back, or map",
    "menu": "Pause",
    "side_button": "Crouch or map",
    "select": "Select, and teleport or use",
    HAPTIC: "Vibration",
}

_EVERY = {"grip": "input/grip/pose", "aim": "input/aim/pose", HAPTIC: "output/haptic"}
_STICK_AND_TRIGGERS = {
    "stick": "input/thumbstick",
    "stick_click": "input/thumbstick/click",
    "trigger": "input/trigger/value",
    "squeeze": "input/squeeze/value",
}
_A_AND_B = {"lower": "input/a/click", "upper": "input/b/click"}
_X_AND_Y = {"lower": "input/x/click", "upper": "input/y/click"}
_MENU = {"menu": "input/menu/click"}
_TOUCH = _EVERY | _STICK_AND_TRIGGERS
_INDEX = _TOUCH | _A_AND_B | {"pad_force": "input/trackpad/force"}
_VIVE = {
    **_EVERY,
    **_MENU,
    "trigger": "input/trigger/value",
    "side_button": "input/squeeze/click",
    "pad": "input/trackpad",
    "pad_click": "input/trackpad/click",
}
_SIMPLE = _EVERY | _MENU | {"select": "input/select/click"}

# Under /interaction_profiles/: the left hand's bindings and the right's.
PROFILES = {
    "khr/simple_controller": (_SIMPLE, _SIMPLE),
    "oculus/touch_controller": (_TOUCH | _X_AND_Y | _MENU, _TOUCH | _A_AND_B),
    "valve/index_controller": (_INDEX, _INDEX),
    "htc/vive_controller": (_VIVE, _VIVE),
}


def actions_beside(action: str) -> set[str]:
    """Those of every controller that has this one."""
    return {
        name for hands in PROFILES.values() for hand in hands if action in hand for name in hand
    }
