"""The colours of each maze, of a power pill's spell, and of the ghosts."""

from typing import NamedTuple

from assets.colour import Colour, rgba


class Neon(NamedTuple):
    """The trim shades from south to north, which helps a player keep their bearings."""

    south: Colour
    north: Colour
    accent: Colour
    haze: Colour


def _neon(south: str, north: str, accent: str, haze: str) -> Neon:
    return Neon(rgba(south), rgba(north), rgba(accent), rgba(haze))


LEVELS = (
    _neon("#10d8ff", "#7a5cff", "#ff3ea5", "#1d1140"),
    _neon("#ff35b8", "#8a4dff", "#25e2ff", "#250f3c"),
    _neon("#14f0a8", "#1a9cff", "#b96bff", "#0e1a3c"),
    _neon("#ff6a3c", "#ff2f8e", "#58b8ff", "#2a0f34"),
    _neon("#9b6bff", "#e4ecff", "#ff4560", "#16123a"),
)
POWERED = _neon("#ffb52e", "#ffd24f", "#fff0c4", "#35182c")
ALARM = _neon("#ff2438", "#ff2438", "#ff8a5c", "#3c0a1c")

GHOSTS = (rgba("#ff5a2b"), rgba("#e466ff"), rgba("#a6f53a"), rgba("#3fd8ff"))
PALE = rgba("#c9d4ff")  # a frightened ghost
PILL = rgba("#ffd98a")
FRUIT = rgba("#8dff9e")
