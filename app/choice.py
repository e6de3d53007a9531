"""What to play and how, as the command line or the menu gives it."""

import os
import secrets
from dataclasses import dataclass

from assets.wording import Messages
from games.game import DIFFICULTIES, Options
from games.spec import TRAVEL, GameSpec, Needs
from games.table import GAMES
from input.errors import BadInputError

MAX_SEED = 2**63 - 1
HEADSET = "openxr"  # its input


def kinds_in(source: str) -> list[str]:
    """The names of the inputs in `A[:ARGUMENT][,B]`."""
    return [item.partition(":")[0].strip() for item in source.split(",")]


@dataclass(frozen=True, slots=True)
class Choice:
    game: str = next(iter(GAMES))
    input: str = "keyboard"
    locomotion: str | None = None  # None takes the best for the game and the input
    seed: int | None = None  # None draws a new one for each game
    level: int = 1
    mode: str | None = None
    difficulty: str = "normal"
    map_file: str | None = None
    autoplay: bool = False
    switches: tuple[str, ...] = ()
    belt: str = ""  # the options of a treadmill

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise BadInputError(f"There is no game {self.game!r}. Choose from {', '.join(GAMES)}.")
        game = self.spec
        if not 1 <= self.level <= game.levels:
            raise BadInputError(f"{self.game} has no level {self.level}. Use 1 to {game.levels}.")
        if self.map_file and not game.map_mode:
            raise BadInputError(f"{self.game} loads no maps. Drop --map; --seed picks the layout.")
        if self.map_file and self.mode not in (None, game.map_mode):
            raise BadInputError(f"A map is played in the mode {game.map_mode}. Drop --mode.")
        for switch in set(self.switches) - set(game.switches):
            offered = ", ".join(game.switches) or "none"
            raise BadInputError(f"{self.game} has no option {switch!r}. Its options: {offered}.")
        if not self.map_file and self.mode_name not in game.modes:
            modes = ", ".join(game.modes)
            raise BadInputError(f"{self.game} has no mode {self.mode!r}. Choose from {modes}.")
        if self.difficulty not in DIFFICULTIES:
            names = ", ".join(DIFFICULTIES)
            raise BadInputError(f"There is no difficulty {self.difficulty!r}. Choose from {names}.")
        if abs(self.seed or 0) > MAX_SEED:
            raise BadInputError(f"The seed is too large. Use at most {MAX_SEED}.")

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.game]

    @property
    def mode_name(self) -> str:
        return self.mode or (self.map_file and self.spec.map_mode) or next(iter(self.spec.modes))

    @property
    def needs(self) -> Needs:
        return self.spec.modes.get(self.mode_name, TRAVEL)

    @property
    def travels(self) -> bool:
        """Whether the comfort settings' way of moving applies."""
        return all(TRAVEL[0] <= need for need in self.needs)

    def wording(self, say: Messages, name: str) -> str:
        """The key of the game's `tagline`, `won` or `lost`, or of the mode's own if it has one."""
        own = f"{self.game}.{self.mode_name}.{name}"
        return own if say.get(own, "") else f"{self.game}.{name}"

    def uses(self, source: str) -> bool:
        return source in kinds_in(self.input)

    def options(self, top_speed: float) -> Options:
        seed = secrets.randbelow(1_000_000) if self.seed is None else self.seed
        map_file = self.map_file and os.path.abspath(self.map_file)
        switches = tuple(sorted(set(self.switches)))
        return Options(
            seed, self.level, self.mode_name, self.difficulty, top_speed, map_file, switches
        )
