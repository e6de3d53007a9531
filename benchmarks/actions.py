"""Action recognition on real recordings, beside thresholds on the trunk; then on simulated rigs.

The classifier is untaught for the recordings, but they were in view while it was written.
"""

import math
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from pathlib import Path

from benchmarks import actions_simulated
from benchmarks.recordings import data_folder
from benchmarks.report import Figure
from input.actions.model import RUN, STAND, WALK
from input.actions.recogniser import Actions
from input.actions.window import Window
from input.body import Body
from input.body_table import BodyTable
from input.command import CROUCH
from input.skeleton import BODY_JOINTS, HEAD, ROOT

VIEWS = {
    "skeleton": BODY_JOINTS,
    "feet": ("ankle_left", "ankle_right"),
    "head": (HEAD,),
}
# Model-labelled, from plots of the joints' heights: the clip, the action, and when, in s.
SQUATS = ((12.2, 13.9), (14.4, 16.1))
GAITS = {
    "walk": ("slow-walk", WALK, 0.0, math.inf),
    "run": ("run", RUN, 0.0, math.inf),
    "run on the spot": ("exercises", RUN, 16.2, 19.8),
}
WALKING, RUNNING, CROUCHED = 0.4, 2.1, 0.2  # m/s, m/s and m: the baseline's thresholds

Observer = Callable[[Body], Set[str]]


class Thresholds:
    """The baseline: how fast the root goes over the floor, and how far it has sunk."""

    def __init__(self) -> None:
        self._places = (Window(0.5), Window(0.5))
        self._top = -math.inf

    def observe(self, body: Body) -> Set[str]:
        if not (root := body.seen(ROOT)):
            return set()
        for window, place in zip(self._places, root.position, strict=False):
            window.add(body.t, place)
        self._top = max(self._top, root.position[2])
        if self._top - root.position[2] > CROUCHED:
            return {CROUCH}
        speed = math.hypot(*(each.slope for each in self._places))
        return {RUN} if speed > RUNNING else {WALK} if speed > WALKING else set()


def clip(path: Path, every: int = 1) -> list[Body]:
    return list(BodyTable(path))[::every]


def seen_as(bodies: Sequence[Body], view: str) -> list[Body]:
    """As an input that senses only some joints would give them."""
    names = VIEWS[view]
    return [replace(b, parts={n: b.parts[n] for n in names if n in b.parts}) for b in bodies]


def events(bodies: Sequence[Body], observe: Observer | None = None) -> list[tuple[float, str]]:
    """When each action began, but for standing."""
    observe = observe or Actions().observe
    before: Set[str] = set()
    found = []
    for body in bodies:
        now = observe(body)
        found += [(body.t, name) for name in sorted(now - before) if name != STAND]
        before = now
    return found


def _real(data: Path) -> Iterator[Figure]:
    mocap = {path.stem: clip(path, 4) for path in (data / "mocap").glob("*.csv")}
    gestures = [*map(clip, (data / "kinect-v2-gestures").glob("*.csv"))]
    fights = [*map(clip, (data / "kinect-v1-fighting").glob("*.csv"))]
    for name in ("thresholds", *VIEWS):
        strict = name == "skeleton"

        def made(bodies: Sequence[Body], name: str = name) -> list[tuple[float, str]]:
            if name in VIEWS:
                return events(seen_as(bodies, name))
            return events(bodies, Thresholds().observe)

        if name != "feet":
            crouches = [t for t, action in made(mocap["exercises"]) if action == CROUCH]
            hits = sum(any(start < t < end for t in crouches) for start, end in SQUATS)
            wrong = len(SQUATS) + len(crouches) - 2 * hits
            yield Figure(f"{name}: squats missed or invented", wrong, "", 0 if strict else None)
        for title, (stem, action, start, end) in GAITS.items():
            found = [(t - start, each) for t, each in made(mocap[stem]) if start <= t < end]
            after = next((t for t, each in found if each == action), math.inf)
            wrong = sum(each != action for _, each in found)
            yield Figure(f"{name}: {title}, named after", after, "s", 2.5 if strict else None)
            yield Figure(f"{name}: {title}, misnamed", wrong, "", 0 if strict else None)
        for title, clips in (("arm gestures", gestures), ("punches and kicks", fights)):
            false = sum(len(made(each)) for each in clips)
            label = f"{name}: false, in {len(clips)} clips of {title}"
            yield Figure(label, false, "", 0 if strict else None)
        yield Figure(f"{name}: actions in a boxer's footwork", len(made(mocap["boxing"])), "")


def run(_: Sequence[str]) -> Iterator[Figure]:
    yield from _real(data_folder())
    yield from actions_simulated.run()
