"""What aiming a teleport costs a tick, beside a tick of the rules, from all along a bot's way."""

import math
import random
import time
from collections.abc import Iterator, Sequence
from statistics import median, quantiles

from app.choice import Choice
from app.settings import Settings
from benchmarks.report import Figure
from benchmarks.setting import chosen
from games.game import Rules
from games.table import GAMES
from input.command import AvatarCommand
from input.pose import Pose, Vec3, add, facing, limited, scaled, sub, turned
from locomotion.arc import cast
from locomotion.technique import Context
from locomotion.teleport import TOP_SPEED

TICKS = 2700
BUDGET_MS = 0.5
HAND: Vec3 = (0.0, 0.0, 1.2)  # m from the feet
PITCHES = (-0.6, 0.8)  # rad


def _context(rules: Rules, settings: Settings) -> Context:
    avatar = rules.avatar
    return Context(
        *(0.0, avatar.feet, avatar.eye, avatar.anchor.yaw, 1.0, (), rules.route),
        trace=lambda start, end: avatar.world.trace(start, end).fraction,
        landing=avatar.landing,
        comfort=settings,
    )


def run(names: Sequence[str]) -> Iterator[Figure]:
    settings, chance = Settings(), random.Random(1)
    for name in chosen(names, GAMES):
        choice = Choice(name, seed=1, difficulty="easy")
        rules = choice.spec.rules(choice.options(TOP_SPEED))
        bot, avatar = choice.spec.bot(rules), rules.avatar
        ticks, casts, landed = [], [], 0
        while rules.ticks < TICKS and not rules.outcome:
            toward = turned(sub(bot().go or avatar.feet, avatar.feet), -avatar.anchor.yaw)
            command = AvatarCommand(wish=limited(scaled(toward, TOP_SPEED), TOP_SPEED))
            started = time.thread_time()
            rules.tick(command)
            ticks.append(1000 * (time.thread_time() - started))
            pointing = facing(chance.uniform(0, math.tau), chance.uniform(*PITCHES))
            aim, context = Pose(add(avatar.feet, HAND), pointing), _context(rules, settings)
            started = time.thread_time()
            landed += cast(aim, context).landing is not None
            casts.append(1000 * (time.thread_time() - started))
        yield Figure(f"{name}: a tick of the rules, median", median(ticks), "ms")
        yield Figure(f"{name}: an arc, median", median(casts), "ms", BUDGET_MS)
        yield Figure(f"{name}: an arc, 99th percentile", quantiles(casts, n=100)[-1], "ms")
        yield Figure(f"{name}: arcs in any direction that land", 100 * landed / len(casts), "%")
