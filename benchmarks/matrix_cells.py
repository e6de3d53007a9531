"""Every game by every valid pair of simulated input and technique, and how one such game goes."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from app import launch
from app.choice import Choice
from app.pairing import provided_by, valid_techniques
from app.shell import Run
from games.table import GAMES

# Under autoplay the first three are simulated too. Each names the signal that it stands for.
INPUTS = {
    "keyboard": None,
    "gamepad": None,
    "openxr": None,
    "sim-kinect": "Kinect",
    "sim-kinect:no-marker": "Kinect",
    "sim-webcam": None,
    "sim-psd": "PSD",
    "sim-acoustic": "acoustic",
    "sim-hands": "hands",
    "sim-imu": "IMU",
    "sim-imu,sim-kinect": "IMU",
}
LONGEST = 900.0  # s of a game, after which it counts as not won


class Cell(NamedTuple):
    input: str
    locomotion: str
    game: str
    mode: str  # the first of the game's that the pair can play

    def __str__(self) -> str:
        return f"{self.game} by {self.input}, {self.locomotion}"


class Played(NamedTuple):
    outcome: str
    seconds: float
    metres: float
    falls: int
    score: int
    cpu_seconds: float


def cells() -> Iterator[Cell]:
    for source in INPUTS:
        provides = provided_by(source)
        for game, spec in GAMES.items():
            modes: dict[str, str] = {}
            for mode, needs in spec.modes.items():
                modes = dict.fromkeys(valid_techniques(needs, provides), mode) | modes
            yield from (Cell(source, locomotion, game, mode) for locomotion, mode in modes.items())


def play(cell: Cell, seconds: float = LONGEST, seed: int = 1) -> Played:
    choice = Choice(
        cell.game,
        cell.input,
        cell.locomotion,
        seed,
        mode=cell.mode,
        difficulty="easy",
        autoplay=True,
    )
    started = time.process_time()
    match = launch.play(Run("none", one_game=True, game_seconds=seconds), choice)
    avatar, spent = match.rules.avatar, time.process_time() - started
    return Played(
        str(match.outcome), match.seconds, avatar.distance, avatar.falls, match.rules.score, spent
    )
