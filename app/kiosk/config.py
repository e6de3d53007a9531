"""What an exhibitor can set. Each key's help makes the commented file and its error messages."""

import ipaddress
import re
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, field_validator

from app.display.table import DISPLAYS
from app.kiosk.hours import hours_from
from assets.wording import LANGUAGES
from games.table import GAMES
from hardware.table import sources
from input.zone import Zone
from locomotion.table import TECHNIQUES

VERSION = 1
AUTO = "auto"
FULL = "full"
ENTRIES = tuple(f"{name}:{mode}" for name, spec in GAMES.items() for mode in spec.modes)

_SIDES = range(64, 8193)  # pixels
_GEOMETRY = re.compile(r"([0-9]{1,5})x([0-9]{1,5})(?:([+-][0-9]{1,5})([+-][0-9]{1,5}))?")


def key(default: Any, about: str, allowed: str, **limits: Any) -> Any:
    """A key of the file: its default, what it does, and the values that it takes, in words."""
    return Field(default, description=about, json_schema_extra={"allowed": allowed}, **limits)


def number(default: float, about: str, low: float, high: float) -> Any:
    return key(default, about, f"a number from {low:g} to {high:g}", ge=low, le=high, strict=True)


class Table(BaseModel):
    """The file, or a `[table]` of it. A field that is a Table becomes one."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Placing(NamedTuple):
    size: tuple[int, int] | None  # None fills the main screen
    origin: tuple[int, int] | None = None  # on the desktop, for a window with no frame


class Floor(Table):
    width: float = number(Zone().width, "From side to side, in metres.", 0.5, 8)
    depth: float = number(Zone().depth, "From front to back.", 0.5, 8)
    x: float = number(0.0, "How far its middle is to the right of the player's spot.", -4, 4)
    y: float = number(0.0, "How far its middle is toward the screen.", -4, 4)


class Operator(Table):
    page: bool = key(True, "Serve it. It always asks for the PIN.", "true, false", strict=True)
    address: str = key(
        "127.0.0.1",
        "Who can reach it. It is not encrypted, so open it only to a network of your own.",
        '"127.0.0.1" for this machine alone, "0.0.0.0" for its networks, or its IP address on one',
    )
    port: int = key(
        8642, "With 0, any free one.", "a whole number from 0 to 65535", ge=0, le=65535, strict=True
    )

    @field_validator("address")
    @classmethod
    def _address(cls, value: str) -> str:
        return str(ipaddress.ip_address(value.strip().replace("localhost", "127.0.0.1")))


class Config(Table):
    title: str = key(
        "Gambol", "Shown over the attract loop.", "text of up to 40 characters", max_length=40
    )
    logo: str = key(
        "",
        "A picture beside the title. A relative path starts at this file's folder.",
        'a PNG or JPEG file, with a Windows path in single quotes, or "" for none',
    )
    language: str = key("en", "In which each visit begins.", ", ".join(LANGUAGES))
    games: tuple[str, ...] = key(
        tuple(GAMES),
        "What visitors may play, in order: a game for its two-minute version, or game:mode.",
        f"a list of 1 to 12 of {', '.join((*GAMES, *ENTRIES))}",
        min_length=1,
        max_length=12,
    )
    input: str = key(
        "keyboard",
        "What is installed, as for --input. `gambol doctor` says which work.",
        f"{', '.join(sources())}, or several with commas between",
    )
    locomotion: str = key(
        AUTO,
        "The way of moving. A game that cannot use it takes the best that it can.",
        ", ".join((AUTO, *TECHNIQUES)),
    )
    difficulty: Literal["easy", "normal", "hard"] = key(
        "easy", "Of every game.", "easy, normal, hard"
    )
    gentle: bool = key(True, "No scares and no flashes.", "true, false", strict=True)
    seed: int = key(
        0,
        "Picks the layouts. With 0 they change each day, and all of a day's visitors get the same.",
        "a whole number from 0 to 1000000",
        ge=0,
        le=1_000_000,
        strict=True,
    )
    visit_seconds: float = number(300, "How long a visit lasts.", 10, 3600)
    warning_seconds: float = number(30, "How long before its end the visitor is warned.", 0, 600)
    idle_seconds: float = number(45, "A visit ends after this long with nobody moving.", 5, 600)
    opening_hours: tuple[str, ...] = key(
        (),
        "Outside them the kiosk says when it opens, and is silent. With none it is always open.",
        'a list such as ["09:00-17:00"] or ["tue-fri 10:00-18:00", "sat-sun 10:00-20:00"]',
        max_length=50,
    )
    display: str = key(
        AUTO,
        "As for --display. With auto, the headset if that is the input, and otherwise a window.",
        ", ".join((AUTO, *DISPLAYS)),
    )
    screen: str = key(
        FULL,
        "Fill the main screen, or a part of the desktop such as a projector to its right.",
        "full, WIDTHxHEIGHT for a window, or WIDTHxHEIGHT+LEFT+TOP as in 1024x768+1920+0",
    )
    brightness: float = number(1.0, "Below 1 dims the picture, and above 1 lifts it.", 0.2, 2)
    volume_cap: float = number(0.6, "The loudest that it gets, as a share of full volume.", 0, 1)
    blocked_initials: tuple[str, ...] = key(
        (),
        "Refused on the score table, besides the built-in English and German list.",
        'a list such as ["ABC", "XY"], of one to three letters from A to Z each',
        max_length=5000,
    )
    zone: Floor = Field(
        default=Floor(),
        description="The floor in which a depth camera sees visitors, and ignores the rest.",
    )
    operator: Operator = Field(
        default=Operator(),
        description="The operator's page for a phone. Set the PIN with kiosk --set-pin.",
    )

    @property
    def placing(self) -> Placing:
        if not (match := _GEOMETRY.fullmatch(self.screen)):
            return Placing(None)
        width, height, left, top = match.groups()
        return Placing((int(width), int(height)), (int(left), int(top)) if left else None)

    @field_validator("language", "locomotion", "difficulty", "display", "screen", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().casefold() if isinstance(value, str) else value

    @field_validator("games", "opening_hours", "blocked_initials", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] * bool(value) if isinstance(value, str) else value

    @field_validator("logo")
    @classmethod
    def _logo(cls, value: str) -> str:
        """In double quotes, the backslashes of C:\\temp\\new.png make a tab and a new line."""
        return _checked(value, not re.search(r"[\0-\x1f]", value))

    @field_validator("language")
    @classmethod
    def _language(cls, value: str) -> str:
        return _checked(value, value in LANGUAGES)

    @field_validator("games")
    @classmethod
    def _games(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        names = (each.strip().casefold() for each in value)
        return tuple(_checked(name, name in GAMES or name in ENTRIES) for name in names)

    @field_validator("input")
    @classmethod
    def _input(cls, value: str) -> str:
        """What follows a colon is for that input to check."""
        names = value.partition(":")[0].split(",")
        return _checked(value, all(name.strip() in sources() for name in names))

    @field_validator("locomotion")
    @classmethod
    def _locomotion(cls, value: str) -> str:
        return _checked(value, value == AUTO or value in TECHNIQUES)

    @field_validator("display")
    @classmethod
    def _display(cls, value: str) -> str:
        return _checked(value, value == AUTO or value in DISPLAYS)

    @field_validator("screen")
    @classmethod
    def _screen(cls, value: str) -> str:
        match = _GEOMETRY.fullmatch(value)
        fits = match is not None and int(match[1]) in _SIDES and int(match[2]) in _SIDES
        return _checked(value, value == FULL or fits)

    @field_validator("opening_hours")
    @classmethod
    def _hours(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        for each in value:
            hours_from(each)
        return value

    @field_validator("blocked_initials")
    @classmethod
    def _initials(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        names = (each.strip().upper() for each in value)
        return tuple(_checked(name, bool(re.fullmatch("[A-Z]{1,3}", name))) for name in names)


def _checked(value: str, good: bool) -> str:
    if not good:
        raise ValueError(value)
    return value
