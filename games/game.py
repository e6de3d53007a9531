"""What the app needs of a game's rules and bot. `games.table` says how to make them."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from games.avatar import Avatar
from games.events import Event, Outcome
from input.command import AvatarCommand
from input.intent import Intent
from input.pose import Pose, Vec3

DIFFICULTIES = ("easy", "normal", "hard")
GENTLE = "gentle"  # the switch of a game that can do without scares and flashes


@dataclass(frozen=True, slots=True)
class Options:
    """Everything that the rules read besides the commands. A recording holds it."""

    seed: int
    level: int
    mode: str
    difficulty: str
    top_speed: float  # m/s under the technique in use
    map_file: str | None = None
    switches: tuple[str, ...] = ()  # those of the game's options that are on


@dataclass(frozen=True, slots=True)
class Summary:
    """What the results panel shows under the score."""

    stars: int = 0  # 0 to 3
    facts: Mapping[str, str] = field(default_factory=dict)  # message key to value


class Rules(Protocol):
    """No device, renderer, clock or global random state: the same commands give the same game."""

    @property
    def options(self) -> Options: ...
    @property
    def avatar(self) -> Avatar: ...
    @property
    def ticks(self) -> int: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def score(self) -> int: ...
    @property
    def map_hash(self) -> str:
        """Tells this level from any other."""

    def tick(self, command: AvatarCommand) -> list[Event]:
        """Advance by one tick. Not called once there is an outcome."""

    def route(self) -> Sequence[Vec3]:
        """The way ahead from the avatar, or nothing. Asking changes nothing."""

    def summary(self) -> Summary: ...

    def state(self) -> tuple[object, ...]:
        """All that decides what happens next, as values whose `repr` is the same in every run."""


@runtime_checkable
class Collecting(Protocol):
    """Rules with coins or their like along the way, of which a study logs the share."""

    @property
    def collected(self) -> tuple[int, int]:
        """How many have been taken, and how many there were."""


# Asked once a tick. It may read the rules that it was made for, and must change nothing in them.
Bot = Callable[[], Intent]


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def state_hash(rules: Rules) -> str:
    shared = (rules.map_hash, rules.ticks, rules.score, rules.avatar.state())
    return digest(_plain((shared, rules.state())))


def _plain(value: object) -> object:
    """The same value, written so that 0, 0.0 and -0.0 look alike."""
    if isinstance(value, int | float):
        return float(value) + 0.0
    if isinstance(value, Pose):
        return _plain((value.position, value.orientation))
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value
