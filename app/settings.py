"""The player's settings, and the TOML file that keeps them."""

from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from tomlkit.exceptions import TOMLKitError

from app.folders import set_aside
from assets.files import replacing
from hardware.keyboard.keys import DEFAULT_KEYS, RESERVED_KEYS, key_named
from input.errors import BadInputError
from input.toml_text import read_toml_text
from locomotion.walking.room import SIDES, USUAL_SIZE

VERSION = 1
MAX_BYTES = 1 << 20
_MOST_SLIPS = 10  # unknown keys that are compared with ours
PRESETS: dict[str, dict[str, object]] = {
    "comfortable": {"moving": "teleport", "turning": "snap", "snap_degrees": 45, "vignette": 0.8},
    "moderate": {"moving": "smooth", "turning": "snap", "snap_degrees": 30, "vignette": 0.6},
    "intense": {"moving": "smooth", "turning": "smooth", "vignette": 0.0},
}


class Settings(BaseModel):
    model_config = ConfigDict(validate_assignment=True, allow_inf_nan=False)

    mouse_speed: Annotated[float, Field(ge=0.1, le=5.0)] = 1.0
    invert_y: bool = False
    field_of_view: Annotated[float, Field(ge=60, le=120)] = 90  # degrees across a 16:9 window
    volume: Annotated[float, Field(ge=0, le=1)] = 0.8
    music_volume: Annotated[float, Field(ge=0, le=1)] = 0.6
    captions: Literal["auto", "on", "off"] = "auto"  # which is on while there is no sound
    quality: Literal["auto", "low", "high"] = "auto"
    full_screen: bool = False
    language: Literal["en", "de"] = "en"
    moving: Literal["teleport", "smooth"] = "teleport"  # in a headset, as are the next eight
    steering: Literal["head", "hand"] = "head"
    turning: Literal["snap", "smooth"] = "snap"
    snap_degrees: Annotated[float, Field(ge=10, le=90)] = 45
    turn_speed: Annotated[float, Field(ge=30, le=240)] = 90  # degrees a second
    vignette: Annotated[float, Field(ge=0, le=1)] = 0.8
    seated: bool = False
    height_offset: Annotated[float, Field(ge=-1, le=2)] = 0.0  # m
    simulated_height: Annotated[float, Field(ge=1, le=2.1)] = 1.75  # m, for the `sim-` inputs
    dwell: Literal["auto", "always", "never"] = "auto"
    left_handed: bool = False
    room_width: Annotated[float, Field(ge=SIDES[0], le=SIDES[1])] = USUAL_SIZE[0]  # m
    room_depth: Annotated[float, Field(ge=SIDES[0], le=SIDES[1])] = USUAL_SIZE[1]
    paths_inset: bool = True
    puppet_view: Literal["outside", "eyes"] = "outside"
    head_gain: Annotated[float, Field(ge=1, le=3)] = 1.0  # through the puppet's eyes
    puppet_inset: bool = True
    surround_views: Annotated[int, Field(ge=3, le=8)] = 3
    surround_degrees: Annotated[float, Field(ge=15, le=120)] = 90  # each, up to a full circle
    surround_front: Annotated[int, Field(ge=0, le=8)] = 0  # from 1 at the left; 0 is the middle
    surround_follows: Literal["view", "room"] = "view"
    keys: dict[str, list[str]] = Field(default_factory=dict, validate_default=True)
    inputs: dict[str, dict[str, Any]] = Field(default_factory=dict)

    @field_validator(
        "captions",
        "quality",
        "moving",
        "steering",
        "turning",
        "dwell",
        "puppet_view",
        "language",
        "surround_follows",
        mode="before",
    )
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().casefold() if isinstance(value, str) else value

    @field_validator("keys", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        if not isinstance(value, dict):
            return value
        return {name: [keys] if isinstance(keys, str) else keys for name, keys in value.items()}

    @field_validator("keys")
    @classmethod
    def _completed(cls, given: dict[str, list[str]]) -> dict[str, list[str]]:
        """Controls that are not mentioned keep those of their usual keys that are still free."""
        bound = {control: [_bindable(name) for name in names] for control, names in given.items()}
        taken = {key for keys in bound.values() for key in keys}
        usual = {
            name: [key for key in keys if key not in taken] for name, keys in DEFAULT_KEYS.items()
        }
        return usual | bound

    @property
    def preset(self) -> str | None:
        """The one that the comfort settings match."""
        values = self.model_dump().items()
        return next((name for name, each in PRESETS.items() if each.items() <= values), None)

    def bind(self, control: str, key: str) -> None:
        """Make `key` the control's first. A control robbed of its only key gets the old one."""
        old = self.keys[control]
        replaced = [] if key in old else old[:1]
        keys = {name: [each for each in bound if each != key] for name, bound in self.keys.items()}
        keys = {name: left or (replaced if self.keys[name] else []) for name, left in keys.items()}
        self.keys = keys | {control: [key, *(each for each in old if each not in (key, *replaced))]}


def _bindable(name: str) -> str:
    key = key_named(name)
    if key is None or key in RESERVED_KEYS:
        raise ValueError(f"{name[:30]!r} is not a key that can be bound")
    return key


class SettingsFile:
    """Saving keeps the file's comments, and any keys that this release does not know."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path, self._notify = path, notify
        self._document = tomlkit.document()
        self._writable = True
        self.settings = Settings()
        try:
            if path.exists():
                self._load()
        except OSError as error:
            self._leave(f"Cannot use {path}: {error.strerror}")

    def save(self) -> None:
        if not self._writable:
            return
        self._document.setdefault("version", VERSION)
        for name, value in self.settings.model_dump(exclude={"inputs"}).items():
            if self._document.get(name) != value:
                self._document[name] = value
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as file:
                file.write(tomlkit.dumps(self._document).encode())
        except OSError as error:
            self._notify(f"Settings were not saved to {self._path}: {error.strerror}.")

    def _load(self) -> None:
        try:
            text = read_toml_text(self._path, MAX_BYTES)
            document = tomlkit.parse(text)
            values = document.unwrap()
        except (BadInputError, TOMLKitError, RecursionError) as error:
            if isinstance(error.__cause__, OSError):
                raise error.__cause__ from None
            self._set_aside(str(error).rstrip("."))
            return
        if isinstance(keys := values.get("keys"), dict):  # A line added at the end lands here.
            values |= {name: keys.pop(name) for name in Settings.model_fields if name in keys}
        version = values.get("version", VERSION)
        problems = [] if type(version) is int and version > 0 else ["version: not a whole number"]
        for name in Settings.model_fields:
            try:
                if name in values:
                    setattr(self.settings, name, values[name])
            except ValidationError as error:
                problems.append(f"{name}: {error.errors()[0]['msg']}")
        if type(version) is int and version > VERSION:
            self._leave(f"{self._path} is from a newer Gambol")
        elif problems:
            self._set_aside("; ".join(problems))
            for name in ("version", *(problem.partition(":")[0] for problem in problems)):
                document.pop(name, None)
            self._document = document
            self.save()
        else:
            self._document = document
            self._point_out_slips(values, Settings.model_fields)
            self._point_out_slips(self.settings.keys, DEFAULT_KEYS)

    def _point_out_slips(self, given: Iterable[str], known: Collection[str]) -> None:
        for name in [each for each in given if each not in known][:_MOST_SLIPS]:
            for meant in get_close_matches(name[:40].casefold(), known, 1, 0.8):
                self._notify(f"{self._path}: {name[:40]!r} is not a setting. Is it {meant}?")

    def _set_aside(self, problem: str) -> None:
        kept = set_aside(self._path)
        self._notify(f"The settings file was damaged ({problem}). It is kept as {kept}.")

    def _leave(self, reason: str) -> None:
        self._writable = False
        self._notify(f"{reason}. It is left as it is, and changes to settings will not be saved.")
