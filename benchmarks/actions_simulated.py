"""How soon `walk-in-place` starts and stops, and what teaching adds. All of it is simulated."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import median
from typing import Any

from app.calibration.routines import lessons_for
from app.clock import AppClock
from app.settings import Settings
from benchmarks.report import Figure
from hardware.person import HEIGHT, Person
from hardware.table import open_sources
from input.actions.lessons import OVER_THE_SHOULDER
from input.actions.model import CROUCH_WALK, RUN, STAND, WALK, WEAPON_CHANGE, stored_model
from input.actions.recogniser import Actions
from input.body import Body
from input.command import CROUCH, JUMP, TICK, AvatarCommand
from input.pose import ZERO, Pose
from input.posture import Posture
from input.skeleton import SIDES
from input.source import SourceContext
from locomotion.commander import Commander
from locomotion.in_place.technique import WalkInPlace
from locomotion.technique import Context

KINECT = "sim-kinect:no-marker"
RIGS = (KINECT, "sim-imu:feet", "sim-imu", "sim-psd", "sim-acoustic")
CADENCES = (1.5, 1.8, 2.1, 2.9)  # steps a second
OFF_THE_FLOOR = 0.01  # m that an ankle has risen by
SETTLE_SECONDS, SCORED_SECONDS = 2.5, 2.0
CHILD = 1.1  # m

Manner = Mapping[str, Posture]  # how someone does each action
USUAL: Manner = {
    STAND: Posture(),
    WALK: Posture(march=1.8),
    RUN: Posture(march=2.9),
    CROUCH: Posture(crouch=0.35),
    CROUCH_WALK: Posture(crouch=0.35, march=1.6),
    JUMP: Posture(jump=True),
    WEAPON_CHANGE: Posture({"right": OVER_THE_SHOULDER}),
}
# Their run is a brisk march, they cannot get far down, and they reach across their chest.
GENTLE: Manner = {
    **USUAL,
    WALK: Posture(march=1.4),
    RUN: Posture(march=2.2),
    CROUCH: Posture(crouch=0.19),
    CROUCH_WALK: Posture(crouch=0.19, march=1.3),
    WEAPON_CHANGE: Posture({"right": (-0.34, -0.12, 0.18)}),
}


class Studio:
    """The simulated person before a rig, walking on the spot in no game."""

    def __init__(
        self, rig: str, height: float = HEIGHT, calibration: Mapping[str, Any] = {}, seed: int = 0
    ) -> None:
        self.person, self._clock, settings = Person(height, seed=seed), AppClock(), Settings()
        self._inputs = SourceContext(self._clock, settings, person=self.person)
        self.source = open_sources(rig, self._inputs)
        self.technique = WalkInPlace()
        self.commander = Commander(self.technique)
        context = Context(
            0.0, ZERO, Pose(), 0.0, 1.0, (), list, lambda *_: 1.0, lambda a: a, settings
        )
        self.context = replace(context, calibration=calibration)
        self.source.start()

    def live(self, posture: Posture) -> list[Body]:
        """One tick."""
        self.person.move(posture)
        self._clock.ticks += 1
        return self.source.poll()

    def command(self, samples: list[Body]) -> AvatarCommand:
        return self.commander.command(samples, replace(self.context, t=self._clock.now()))

    def play(self, seconds: float, posture: Posture) -> list[AvatarCommand]:
        return [self.command(self.live(posture)) for _ in range(round(seconds / TICK))]

    def teach(self, manner: Manner) -> Mapping[str, Any]:
        """The tables to store."""
        (lessons,) = lessons_for(self.source, self._inputs)
        while lessons.step < lessons.steps:
            for body in self.live(manner[lessons.message.removeprefix("lessons.")]):
                lessons.observe(body)
        return lessons.tables


def misnamed(studio: Studio, manner: Manner, calibration: Mapping[str, Any]) -> list[str]:
    """The actions that are named for under 90% of their time, or for a jump never."""
    actions, missed = Actions(stored_model(calibration)), []
    for action, posture in manner.items():
        made = [
            actions.observe(body) or {STAND}
            for _ in range(round((SETTLE_SECONDS + SCORED_SECONDS) / TICK))
            for body in studio.live(posture)
        ]
        made = made[round(len(made) * SETTLE_SECONDS / (SETTLE_SECONDS + SCORED_SECONDS)) :]
        share = sum(action in each for each in made) / len(made)
        missed += [action] * (share == 0 if action == JUMP else share < 0.9)
    return missed


def delays(studio: Studio, cadence: float) -> tuple[float, float]:
    """From the first foot's leaving the floor to the start, and the last's landing to the stop."""
    studio.play(3.0, Posture())
    floor = min(studio.person.joints[f"ankle_{side}"].position[2] for side in SIDES)
    lifted, moving = [], []
    for tick in range(round(6.0 / TICK)):
        posture = Posture(march=cadence if tick * TICK < 4.0 else 0.0)
        moving += [tick] * (studio.command(studio.live(posture)).wish != ZERO)
        top = max(studio.person.joints[f"ankle_{side}"].position[2] for side in SIDES)
        lifted += [tick] * (top > floor + OFF_THE_FLOOR)
    if not moving:
        return math.inf, math.inf
    return (moving[0] - lifted[0]) * TICK, (moving[-1] - lifted[-1]) * TICK


def run() -> Iterator[Figure]:
    for rig in RIGS:
        studio = Studio(rig)
        starts, stops = zip(*(delays(studio, each) for each in CADENCES), strict=True)
        studio.source.stop()
        yield Figure(f"{rig}: start after a foot rises", 1e3 * median(starts), "ms")
        yield Figure(f"{rig}: stop after the last lands", 1e3 * median(stops), "ms")
    quick = math.sqrt(HEIGHT / CHILD)
    childish = {name: replace(each, march=each.march * quick) for name, each in USUAL.items()}
    for name, height, manner in (
        ("an adult", HEIGHT, USUAL),
        ("a child", CHILD, childish),
        ("a gentle mover", HEIGHT, GENTLE),
    ):
        pupil = Studio(KINECT, height)
        taught = pupil.teach(manner)
        yield Figure(f"{name}: teaching takes", pupil.person.t, "s", 60)
        for title, tables, most in (("untaught", {}, None), ("taught", taught, 0)):
            wrong = misnamed(Studio(f"{KINECT}+seed=1", height, seed=1), manner, tables)
            yield Figure(f"{name}, {title}: misnamed, of {len(manner)}", len(wrong), "", most)
