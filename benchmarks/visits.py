"""Every game's two-minute version at easy, by a child, a seated adult and a newcomer."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from app.choice import HEADSET, Choice
from app.clock import AppClock
from app.pilot import Pilot
from app.settings import Settings
from benchmarks.report import Figure
from games.events import Event, Outcome
from games.game import Bot, Rules
from games.table import GAMES
from input.command import TICK, TICK_RATE
from input.intent import Boxing, Intent
from input.source import SourceContext

SEEDS = 1
# The added height is what "Fit the world to my height" finds. It counts only in a headset.
VISITORS = {
    "child": Settings(simulated_height=1.1, height_offset=0.61),
    "seated": Settings(seated=True, height_offset=0.39),
}
INPUTS = ("sim-kinect:no-marker", "openxr")
BEWILDERED, BUSY, STOPPED = 10, 4, 2  # s that a newcomer waits at first, then plays and stops for


def newcomer(game: str) -> Callable[[Rules], Bot]:
    """The game's bot, which knows the way, but is slow to start and keeps stopping."""

    def make(rules: Rules) -> Bot:
        bot = GAMES[game].bot(rules)

        def hesitantly() -> Intent:
            intent, second = bot(), rules.ticks // TICK_RATE - BEWILDERED
            idle = Intent(boxing=intent.boxing and Boxing())
            return intent if second >= 0 and second % (BUSY + STOPPED) < BUSY else idle

        return hesitantly

    return make


def visit(
    game: str,
    source: str,
    settings: Settings,
    seed: int,
    locomotion: str | None = None,
    bot: Callable[[Rules], Bot] | None = None,
    seconds: float = math.inf,
) -> tuple[Rules, list[Event]]:
    """Plays it to its end or for so long, and returns all that happened."""
    spec = GAMES[game]
    choice = Choice(game, source, locomotion, seed, 1, spec.visit_mode, "easy", autoplay=True)
    if source == HEADSET and choice.travels:
        choice = replace(choice, locomotion=locomotion or spec.locomotion or settings.moving)
    clock = AppClock()
    pilot = Pilot(choice, SourceContext(clock, settings), settings, bot)
    rules, events = choice.spec.rules(choice.options(pilot.top_speed)), []
    pilot.source.start()
    while rules.outcome is None and rules.ticks * TICK < seconds:
        clock.ticks += 1
        pilot.poll(playing=True)
        events += rules.tick(pilot.command(rules))
    pilot.stop()
    return rules, events


def _figures(label: str, games: Sequence[Rules]) -> Iterator[Figure]:
    lost = sum(each.outcome is not Outcome.WON for each in games)
    yield Figure(f"{label}: not won, of {len(games)}", lost, "", 0)
    yield Figure(f"{label}: median time", median(each.ticks * TICK for each in games), "s")


def run(words: Sequence[str]) -> Iterator[Figure]:
    """`words` are games."""
    seeds = range(1, SEEDS + 1)
    for game in words or GAMES:
        for source in INPUTS:
            for name, settings in VISITORS.items():
                played = [visit(game, source, settings, seed)[0] for seed in seeds]
                yield from _figures(f"{game}, {source}, {name}", played)
        for source, way in ((INPUTS[0], None), ("openxr", "redirect"))[: 1 + Choice(game).travels]:
            played = [
                visit(game, source, Settings(), seed, way, newcomer(game))[0] for seed in seeds
            ]
            yield from _figures(f"{game}, {way or source}, newcomer", played)
