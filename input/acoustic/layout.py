"""Where a rig's speakers and microphones are, and the RIG.toml that says so."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from input.acoustic.signal import BANDS, CHANNELS, DEFAULT_BAND, RATE, Floats, speed_of_sound
from input.acoustic.voice import Voice
from input.errors import BadInputError
from input.toml_text import read_toml_text

VERSION = 1
MAX_BYTES = 1 << 20
TEMPERATURES = (-20.0, 50.0)  # degrees Celsius
# In metres: how far any may be from the origin, and the least that they must spread in two ways.
EXTENTS = {"speakers": (15.0, 0.3), "microphones": (0.5, 0.02)}
_KEYS = "speakers, microphones and temperature_c"


@dataclass(frozen=True, eq=False)
class Layout:
    speakers: Floats  # a row each, in the room
    microphones: Floats  # a row each, in the head's axes
    temperature_c: float = 20.0
    band: str = DEFAULT_BAND
    voice: Voice | None = None  # of the speakers and microphones, once the tracker has learnt it

    @cached_property
    def sample(self) -> float:
        """Metres that sound travels in one."""
        return speed_of_sound(self.temperature_c) / RATE

    @cached_property
    def centre(self) -> Floats:
        """Of the microphones."""
        return np.asarray(self.microphones.mean(axis=0))

    @cached_property
    def radius(self) -> float:
        """Of the microphones about their centre."""
        return float(np.linalg.norm(self.microphones - self.centre, axis=1).max())

    @cached_property
    def reach(self) -> float:
        """The longest range that is listened for."""
        apart = max(float(np.linalg.norm(a - b)) for a, b in combinations(self.speakers, 2))
        return max(apart, float(np.linalg.norm(self.speakers, axis=1).max()) + 2.5) + 1.0

    def paths(self, position: Floats, rotation: Floats) -> tuple[Floats, Floats]:
        """The 16 ranges, by speaker and then microphone, and their slopes.

        The slopes are by a move of the head, and then by a turn about the room's axes.
        """
        arms = self.microphones @ rotation.T
        ways = position + arms - self.speakers[:, None]
        ranges = np.sqrt((ways * ways).sum(axis=2)) + 1e-9
        ways /= ranges[..., None]
        turns = arms[:, _NEXT] * ways[..., _LAST] - arms[:, _LAST] * ways[..., _NEXT]
        return ranges.ravel(), np.concatenate((ways, turns), axis=2).reshape(-1, 6)


_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def turn(vector: Floats) -> Floats:
    """The matrix that turns about `vector` by its length."""
    x, y, z = vector.tolist()
    angle = (x * x + y * y + z * z) ** 0.5 + 1e-12
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]]) / angle
    return np.asarray(_SAME + np.sin(angle) * cross + (1 - np.cos(angle)) * (cross @ cross))


_SAME = np.eye(3)


def read_layout(path: Path) -> Layout:
    try:
        table = tomllib.loads(read_toml_text(path, MAX_BYTES))
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid TOML ({error}). It needs {_KEYS}.") from error
    table = {key.casefold(): value for key, value in table.items()}
    if table.get("version", VERSION) != VERSION:
        raise BadInputError(f"{path} needs version = {VERSION}, or else a newer Gambol.")
    speakers, microphones = (_places(path, name, table.get(name)) for name in EXTENTS)
    temperature, band = table.get("temperature_c"), table.get("band", DEFAULT_BAND)
    if not _within(temperature, *TEMPERATURES):
        low, high = TEMPERATURES
        raise BadInputError(f"{path} needs temperature_c, a number from {low:g} to {high:g}.")
    band = band.strip().casefold() if isinstance(band, str) else ""
    if band not in BANDS:
        raise BadInputError(f"{path}: band must be one of {', '.join(BANDS)}.")
    return Layout(speakers, microphones, float(table["temperature_c"]), band)


def _places(path: Path, name: str, rows: Any) -> Floats:
    furthest, spread = EXTENTS[name]
    if not (
        isinstance(rows, list)
        and len(rows) == CHANNELS
        and all(isinstance(row, list) and len(row) == 3 for row in rows)
    ):
        raise BadInputError(f"{path} needs {name}, a list of four [x, y, z] in metres.")
    if not all(_within(value, -furthest, furthest) for row in rows for value in row):
        raise BadInputError(f"{path}: {name} must be numbers in metres, within {furthest:g} of 0.")
    places = np.array(rows, float)
    nearest = min(np.linalg.norm(a - b) for a, b in combinations(places, 2))
    if min(nearest, np.linalg.svd(places - places.mean(axis=0))[1][1]) < spread:
        raise BadInputError(f"{path}: the {name} are in a line or too close. Spread them out.")
    return places


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high
