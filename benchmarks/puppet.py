"""The finger puppet beside the paper's thresholds, on the same simulated hands; and whole laps."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from app import launch
from app.choice import Choice
from app.shell import Run
from benchmarks.puppet_paper import PaperPuppet
from benchmarks.puppet_trial import Trial
from benchmarks.report import Figure
from benchmarks.setting import chosen, new_user
from games.events import Outcome
from games.parkour.rules import ParkourRules
from hardware.hands.fingering import Made
from input.pose import wrapped

RATES = (30, 72, 120)  # Hz
SEEDS = 6  # Every other one begins with tired fingers.
BOUTS = 20  # of walking, each of which ends in a jump
CADENCES = (2.0, 4.5)  # steps a second
LATE = 0.25  # s after a stroke's end by which it must be recognised
TURN_SEEDS, LAP_SEEDS = 8, 3

Found = tuple[float, int | None]


def _trial(rate: int, seed: int) -> Trial:
    trial = Trial(f"rate={rate}", seed)
    trial.fingers.tiredness = 0.9 * (seed % 2)
    return trial


def _by_the_paper(trial: Trial) -> tuple[PaperPuppet, list[float]]:
    paper, headings = PaperPuppet(), []
    for body in trial.bodies:
        paper.observe(body)
        headings.append(paper.heading)
    return paper, headings


def score(made: Iterable[Made], found: Sequence[Found], framewise: bool = False) -> Counter[str]:
    """Counts of steps and jumps: made, missed, and false. The paper finds each in many frames."""
    counts, left = Counter[str](), list(found)
    for start, end, leg in made:
        kind = "jumps" if leg is None else "steps"
        hits = [each for each in left if each[1] == leg and start <= each[0] <= end + LATE]
        counts.update({kind: 1, f"missed {kind}": not hits})
        for hit in hits if framewise else hits[:1]:
            left.remove(hit)
    counts.update("false jumps" if leg is None else "false steps" for _, leg in left)
    return counts


def _strokes() -> Iterator[Figure]:
    distances: dict[str, dict[int, list[float]]] = {"ours": {}, "paper": {}}
    for rate in RATES:
        totals = {name: Counter[str]() for name in distances}
        for seed in range(SEEDS):
            trial, chance = _trial(rate, seed), random.Random(seed)
            for _ in range(BOUTS):
                cadence = chance.uniform(*CADENCES)
                trial.do(chance.uniform(1.5, 3.0), cadence)
                trial.do(chance.choice((0.01, 0.01, 1.2)))
                trial.do(0.5, jump=True)
            trial.do(2.0)
            paper, made = _by_the_paper(trial)[0], trial.fingers.made
            totals["ours"] += score(made, [each[:2] for each in trial.strokes])
            totals["paper"] += score(made, paper.steps, framewise=True)
            distances["ours"].setdefault(rate, []).append(trial.avatar.distance)
            distances["paper"].setdefault(rate, []).append(paper.distance)
        for name, counts in totals.items():
            counts["strokes"] = counts["steps"] + counts["jumps"]
            counts["missed strokes"] = counts["missed steps"] + counts["missed jumps"]
            for kind in ("strokes", "steps", "jumps"):
                label = f"{rate} Hz, {name}: {kind} missed, of {counts[kind]}"
                target = 2 if (name, kind) == ("ours", "strokes") else None
                yield Figure(label, 100 * counts[f"missed {kind}"] / counts[kind], "%", target)
            yield Figure(f"{rate} Hz, {name}: false jumps", counts["false jumps"], "")
        yield Figure(f"{rate} Hz, ours: false steps", totals["ours"]["false steps"], "")
    for name, walked in distances.items():
        pairs = zip(walked[RATES[0]], walked[RATES[-1]], strict=True)
        apart = max(100 * (max(pair) / min(pair) - 1) for pair in pairs)
        label = f"{name}: distance at {RATES[0]} and {RATES[-1]} Hz, worst of {SEEDS}"
        yield Figure(label, apart, "%", 5 if name == "ours" else None)


def _turning() -> Iterator[Figure]:
    turned: dict[str, list[float]] = {"ours": [], "paper": []}
    for seed in range(TURN_SEEDS):
        trial = _trial(RATES[seed % len(RATES)], seed)
        ticks, frames = len(trial.headings), len(trial.bodies)
        trial.do(10.0, random.Random(seed).uniform(*CADENCES))
        walks = (trial.headings[ticks - 1 :], _by_the_paper(trial)[1][frames - 1 :])
        for angles, headings in zip(turned.values(), walks, strict=True):
            angles.append(math.degrees(max(abs(wrapped(each - headings[0])) for each in headings)))
    for name, angles in turned.items():
        label = f"{name}: furthest turn in 10 s of walking"
        yield Figure(f"{label}, median", median(angles), "deg")
        yield Figure(
            f"{label}, worst of {TURN_SEEDS}", max(angles), "deg", 3 if name == "ours" else None
        )


def _lap(choice: Choice) -> tuple[float, float]:
    """Its seconds, and the percentage of the coins that were left."""
    match = launch.play(Run("none", one_game=True), choice)
    assert isinstance(match.rules, ParkourRules)
    taken, available = match.rules.collected
    seconds = match.seconds if match.outcome is Outcome.WON else math.inf
    return seconds, 100 * (1 - taken / available)


def _laps() -> Iterator[Figure]:
    with new_user() as home:
        choice = Choice("parkour", mode="lap", seed=1, autoplay=True)
        keyboard = _lap(choice)[0]
        yield Figure("lap by keyboard", keyboard, "s")
        hands = [replace(choice, input=f"sim-hands:seed={n}", seed=n) for n in range(LAP_SEEDS)]
        seconds, left = map(max, zip(*map(_lap, hands), strict=True))
        label = f"lap by sim-hands in its eyes, worst of {LAP_SEEDS}"
        yield Figure(f"{label}: time", seconds / keyboard, "x", 1.3)
        yield Figure(f"{label}: coins left", left, "%", 10)
        (home / "settings.toml").write_text("seated = true")  # and so unable to turn about
        seconds, left = _lap(hands[0])
        yield Figure("lap by sim-hands from outside: time", seconds / keyboard, "x")
        yield Figure("lap by sim-hands from outside: coins left", left, "%")


PARTS = {"strokes": _strokes, "turning": _turning, "laps": _laps}


def run(names: Sequence[str]) -> Iterator[Figure]:
    for name in chosen(names, PARTS):
        yield from PARTS[name]()
