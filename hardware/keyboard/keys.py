"""The names of keys, by their place on a US keyboard, and what they do by default."""

import string

KEY_NAMES = frozenset(
    {
        *string.ascii_lowercase,
        *string.digits,
        *"`-=[]\\;',./*+<",
        *(f"f{number}" for number in range(1, 17)),
        *(f"mouse{number}" for number in range(1, 6)),
        *(f"arrow_{way}" for way in ("up", "down", "left", "right")),
        *(side + key for side in "lr" for key in ("shift", "control", "alt", "meta")),
        *("space", "enter", "escape", "tab", "backspace", "delete", "insert", "home", "end"),
        *("page_up", "page_down", "caps_lock", "num_lock", "scroll_lock", "menu", "pause"),
    }
)

# These work the app itself, so they cannot be bound.
PAUSE_KEY, OVERLAY_KEY, FULL_SCREEN_KEY = "escape", "f3", "f11"
RESERVED_KEYS = frozenset({PAUSE_KEY, OVERLAY_KEY, FULL_SCREEN_KEY})

DEFAULT_KEYS = {
    "forward": ("w", "arrow_up"),
    "backward": ("s", "arrow_down"),
    "step_left": ("a",),
    "step_right": ("d",),
    "turn_left": ("arrow_left",),
    "turn_right": ("arrow_right",),
    "sprint": ("lshift", "rshift"),
    "jump": ("space",),
    "crouch": ("c", "lcontrol"),
    "use": ("e",),
    "fire": ("mouse1", "f"),
    "next_weapon": ("q",),
    "map": ("m", "tab"),
    "left_glove": ("j", "mouse1"),
    "right_glove": ("k", "mouse3"),
}

_ALIASES = {
    **{way: f"arrow_{way}" for way in ("up", "down", "left", "right")},
    **{f"arrow{way}": f"arrow_{way}" for way in ("up", "down", "left", "right")},
    "esc": "escape",
    "return": "enter",
    "spacebar": "space",
    "alt": "lalt",
    "shift": "lshift",
    "shift_l": "lshift",
    "shift_r": "rshift",
    "ctrl": "lcontrol",
    "control": "lcontrol",
    "control_l": "lcontrol",
}


def key_named(text: str) -> str | None:
    """The key that a person means by `text`, or None if there is no such key."""
    name = "_".join(text.casefold().removeprefix("raw-").split())
    if len(name) > 1:
        name = name.replace("-", "_")
    name = _ALIASES.get(name, name)
    return name if name in KEY_NAMES else None
