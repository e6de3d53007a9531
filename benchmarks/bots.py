"""Whole games by the bot, at a simulated keyboard, headset and camera, and by an idler."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from app import launch
from app.choice import Choice
from app.match import Match
from app.shell import Run
from benchmarks.report import Figure
from benchmarks.setting import chosen, new_user
from games.events import Outcome
from games.table import GAMES

SEEDS, MAY_LOSE = 10, 2
MAZE_SEEDS = 20  # on every level, and all must be won
IDLE_SEEDS = 3
# Other ways to play, each of which must win every seed at easy difficulty.
PAIRS = (
    ("openxr", "teleport"),
    ("openxr", "smooth"),
    ("openxr", "roomscale"),
    ("keyboard", "teleport"),
)
BOXING_PAIRS = (
    ("gamepad", "spar"),
    *((rig, "roomscale") for rig in ("openxr", "sim-kinect:no-marker", "sim-webcam")),
)
PAIR_SEEDS = 3
# The rigs that steer by hand, and their seeds: drawing pictures for them is slow.
RIGS = {"sim-kinect:no-marker": 10, "sim-kinect": 5, "sim-webcam": 5}
BY_HAND = {"maze": 0.0, "haunted-house": MAY_LOSE / SEEDS}  # the share of games that may be lost


def _play(choice: Choice, seeds: int) -> list[Match]:
    run = Run("none", one_game=True)
    return [launch.play(run, replace(choice, seed=seed + 1)) for seed in range(seeds)]


def _by_the_bot(choice: Choice, seeds: int, may_lose: int) -> Iterator[Figure]:
    matches = _play(replace(choice, autoplay=True), seeds)
    label = f"{choice.game}, {choice.mode}, level {choice.level}"
    if choice.locomotion:
        label += f", {choice.difficulty}, {choice.input}, {choice.locomotion}"
    elif choice.input != "keyboard":
        label = f"{choice.game}, {choice.input}"
    lost = sum(match.outcome is not Outcome.WON for match in matches)
    yield Figure(f"{label}: not won, of {seeds}", lost, "", may_lose)
    yield Figure(f"{label}: falls", sum(each.rules.avatar.falls for each in matches), "", 0)
    yield Figure(f"{label}: median time", median(each.seconds for each in matches), "s")


def _at_the_keyboard(name: str) -> Iterator[Figure]:
    for mode in GAMES[name].modes:
        choice = Choice(name, mode=mode)
        if name == "maze":
            for level in range(1, choice.spec.levels + 1):
                yield from _by_the_bot(replace(choice, level=level), MAZE_SEEDS, 0)
        else:
            yield from _by_the_bot(choice, SEEDS, MAY_LOSE)
        spared = sum(each.outcome is not Outcome.LOST for each in _play(choice, IDLE_SEEDS))
        yield Figure(f"{name}, {mode}: idle and not lost, of {IDLE_SEEDS}", spared, "", 0)


def _by_other_inputs(name: str) -> Iterator[Figure]:
    for mode in GAMES[name].modes:
        easy = Choice(name, mode=mode, difficulty="easy")
        for source, locomotion in PAIRS if easy.travels else BOXING_PAIRS:
            yield from _by_the_bot(
                replace(easy, input=source, locomotion=locomotion), PAIR_SEEDS, 0
            )
    if name == "boxing":
        yield from _by_the_bot(Choice(name, "sim-psd"), SEEDS, MAY_LOSE)
    for rig, seeds in RIGS.items() if name in BY_HAND else ():
        yield from _by_the_bot(Choice(name, rig), seeds, round(BY_HAND[name] * seeds))


def run(words: Sequence[str]) -> Iterator[Figure]:
    """`words` are games, and `keyboard` to leave out the other inputs, which take far longer."""
    with new_user():
        for name in chosen([word for word in words if word != "keyboard"], GAMES):
            yield from _at_the_keyboard(name)
            if "keyboard" not in words:
                yield from _by_other_inputs(name)
