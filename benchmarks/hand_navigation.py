"""Steering by hand through `sim-kinect` on the paper's six routes, beside the paper's own method.

Ours is in closed loop. The paper's is given the same skeletons and the same pictures
as they come, and is judged on the same gestures. All of it is simulated but the resting hands.
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from app.clock import AppClock
from app.settings import Settings
from benchmarks.hand_navigation_judge import Judge, Rates, TrueHand
from benchmarks.hand_navigation_routes import GIVE_UP_SECONDS, ROUTES, Ground, Runner, legs_of
from benchmarks.posit import PaperTracker, algorithm_3
from benchmarks.recordings import data_folder
from benchmarks.report import Figure
from benchmarks.setting import chosen
from hardware.camera.vision import TRACKER
from input.body import Body, Part, handedness
from input.body_table import BodyTable
from input.command import TICK, TICK_RATE
from input.marker.camera import Camera, Fetch
from input.marker.layout import Prop
from input.marker.solve import Hint
from input.marker.tracker import Tracker
from input.pose import Vec3, clamp, sub
from input.reach import DEAD_ZONE, Reach
from input.skeleton import ROOT, SIDES
from input.source import SourceContext
from locomotion.hand.rates import LOOK_RATE, TOP_SPEED, TURN_RATE
from locomotion.smooth import SPRINT_SPEED

# The marker's side and distance in metres, at which the paper's method errs about as it did.
RIG = "size=0.065+distance=2.0"
# Whether each sits, and is left-handed. Their seeds give them their own sway and forearm.
PLAYERS = ((False, False), (True, False), (False, True), (False, False))
GESTURES = 200  # on each route, at least
REST_TICKS = 3 * TICK_RATE // 2
HAND_RANGE = 0.24  # m, in the paper's Algorithms 1 and 2

MOST_ERRORS, MOST_LATENCY, MOST_SLOWER = 2.0, 150.0, 1.3  # %, ms, times
# When each wrist hangs in the real clips, in seconds; model-labelled from plots of its position.
RESTING: dict[str, dict[str, Sequence[tuple[float, float]]]] = {
    "bad-tracking": {"right": ((0, 3.0), (5.1, 6.9), (9.1, 13)), "left": ((0, 13),)},
    "balancinghands": {"right": ((0, 1.6), (4.8, 6)), "left": ((4.7, 6),)},
    "chickenwing": {"right": ((4.8, 6),), "left": ((4.8, 6),)},
    "comehere": {"right": ((5.2, 6),), "left": ((5.1, 6),)},
    "drawlines": {"right": ((6.3, 8),), "left": ((6.2, 8),)},
    "wavehand": {"right": ((4.6, 6),), "left": ((0, 6),)},
}


class Paper:
    """Algorithms 1 to 3, with both signs allowed and nothing filtered."""

    def __init__(self, side: str) -> None:
        self.marker: Part | None = None  # by coplanar POSIT
        self._side = side
        self._resting: list[Vec3] = []
        self._rest: Vec3 | None = None

    def rest(self, body: Body) -> None:
        if offset := self._offset(body):
            self._resting.append(offset)
            x, y, z = np.mean(self._resting, axis=0).tolist()
            self._rest = (x, y, z)

    def rates(self, body: Body) -> Rates:
        offset, marker = self._offset(body), self.marker
        raw = sub(offset, self._rest) if offset and self._rest else (0.0, 0.0)
        right, forward = (
            TOP_SPEED * clamp(each / HAND_RANGE, -1, 1) if abs(each) > DEAD_ZONE else 0.0
            for each in raw[:2]
        )
        turn, look = algorithm_3(marker.orientation) if marker and marker.orientation else (0, 0)
        return (right, forward, turn * TURN_RATE, look * LOOK_RATE)

    def _offset(self, body: Body) -> Vec3 | None:
        wrist, root = body.seen(f"wrist_{self._side}"), body.seen(ROOT)
        return sub(wrist.position, root.position) if wrist and root else None


class _Shared(Tracker):
    """Ours, which shows each picture to the paper's too."""

    def __init__(self, paper: Paper, props: Sequence[Prop]) -> None:
        super().__init__(props)
        self._paper, self._theirs = paper, PaperTracker(props)

    def track(
        self, t: float, camera: Camera, fetch: Fetch, hints: Mapping[str, Hint] | None = None
    ) -> dict[str, Part]:
        self._paper.marker = next(iter(self._theirs.track(t, camera, fetch, hints).values()), None)
        return super().track(t, camera, fetch, hints)


class Result(NamedTuple):
    ours: Judge
    theirs: Judge
    seconds: float
    walking: float  # s for the keyboard's bot, at the hand's top speed
    running: float  # s for it at its own


def trial(route: str, player: int, gestures: int, rig: str = RIG) -> Result:
    seated, left_handed = PLAYERS[player % len(PLAYERS)]
    side, legs = handedness(left_handed)[0], legs_of(route, gestures)
    paper, ours, theirs = Paper(side), Judge(), Judge()
    settings = Settings(seated=seated, left_handed=left_handed)
    context = SourceContext(AppClock(), settings, shared={TRACKER: partial(_Shared, paper)})
    seed = 1 + player + 100 * [*ROUTES].index(route)
    ground = Ground(f"sim-kinect:{rig}+seed={seed}", seed, context)
    assert ground.pilot.person
    hand, runner = TrueHand(ground.pilot.person, side), Runner(ground, TOP_SPEED)
    for _ in range(REST_TICKS):
        pitch = ground.tick().pitch
        hand.rest()
        paper.rest(ground.pilot.body)
    ticks = 0
    for leg in legs:
        ours.begin(leg)
        theirs.begin(leg)
        began = ticks
        for command in runner.run(leg):
            pushes, nod, pitch = hand.pushes(), (command.pitch - pitch) / TICK, command.pitch
            ours.watch(pushes, (command.wish[0], command.wish[1], -command.turn, nod))
            theirs.watch(pushes, paper.rates(ground.pilot.body))
            ticks += 1
        ours.end(arrived=ticks - began < round(GIVE_UP_SECONDS / TICK))
        theirs.end()
    ground.pilot.source.stop()

    def by_keyboard(speed: float) -> float:
        runner = Runner(Ground("keyboard", seed), speed)
        return TICK * sum(1 for leg in legs for _ in runner.run(leg))

    return Result(ours, theirs, ticks * TICK, by_keyboard(TOP_SPEED), by_keyboard(SPRINT_SPEED))


def moved_at_rest(clips: Path) -> tuple[int, int]:
    """In how many samples a resting hand steers, and of how many."""
    moving = []
    for name, sides in RESTING.items():
        bodies = list(BodyTable(clips / f"{name}.csv"))
        for side in SIDES:
            reach = Reach(side)
            for body in bodies:
                reach.observe(body)
                steering = (*reach.output(body.t), reach.height)
                if reach.rest and any(start <= body.t <= end for start, end in sides[side]):
                    moving.append(any(steering))
    return sum(moving), len(moving)


def _figures(route: str, results: Sequence[Result]) -> Iterator[Figure]:
    count = sum(each.ours.gestures for each in results)
    ours = sum(each.ours.errors for each in results)
    theirs = sum(each.theirs.errors for each in results)
    seconds = sum(each.seconds for each in results)
    latency = 1000 * np.percentile([t for each in results for t in each.ours.latencies], 95)
    yield Figure(f"{route}: errors in {count} gestures", 100 * ours / count, "%", MOST_ERRORS)
    yield Figure(f"{route}: the paper's method's errors", 100 * theirs / count, "%")
    yield Figure(f"{route}: response, 95th percentile", float(latency), "ms", MOST_LATENCY)
    walking = seconds / sum(each.walking for each in results)
    running = seconds / sum(each.running for each in results)
    yield Figure(f"{route}: time over the keyboard's, walking", walking, "x", MOST_SLOWER)
    yield Figure(f"{route}: time over the keyboard's, running", running, "x")


def run(names: Sequence[str]) -> Iterator[Figure]:
    routes = chosen(names, ROUTES)
    moved, samples = moved_at_rest(data_folder() / "kinect-v2-gestures")
    yield Figure(f"real clips: resting samples that steer, of {samples}", moved, "", 0)
    share = -(-GESTURES // len(PLAYERS))
    with ProcessPoolExecutor() as pool:
        pending = {
            route: [pool.submit(trial, route, player, share) for player in range(len(PLAYERS))]
            for route in routes
        }
        every: list[Result] = []
        for route, futures in pending.items():
            every += (results := [future.result() for future in futures])
            yield from _figures(route, results)
        yield from _figures("all routes", every)
