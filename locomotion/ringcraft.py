"""Where a boxer sends the head and fists, from moment to moment, to carry a Boxing out.

Points are metres from the eyes of someone who stands upright, with X outward on the fist's side.
"""

from typing import NamedTuple

from input.command import TICK
from input.intent import Boxing, Punch, Swing
from input.pose import Vec3, add, sub
from input.posture import Posture
from input.skeleton import OUTWARD, SIDES

STANCE = {"left": (0.2, 0.25, -0.27), "right": (0.2, 0.19, -0.28)}
BLOCK: Vec3 = (0.1, 0.19, -0.115)
SLIP, SLIP_DIP, DUCK = 0.25, 0.05, 0.28  # m
LEAN = 0.1  # m into a punch
BODY = -0.42  # m, the height of a low punch
BUFFER_SECONDS = 0.3  # for which a punch that was asked for too soon waits its turn
RESTING, LOADING, STRIKING = 21.0, 28.0, 37.0  # rad/s, of a critically damped arm
_READY: Vec3 = (0.2, 0.28, -0.46)  # what a Posture's wrists are measured from
_ORDINARY = 15.0  # rad/s at a Posture's haste of 1


class _Path(NamedTuple):
    load: Vec3
    load_seconds: float
    end: Vec3
    seconds: float  # from first to last
    then: float  # s more before the other hand may start


_PATHS = {
    Swing.STRAIGHT: _Path((0.17, 0.12, -0.18), 0.03, (0.02, 0.68, -0.05), 0.18, 0.03),
    Swing.HOOK: _Path((0.46, 0.34, -0.1), 0.12, (-0.1, 0.6, -0.04), 0.28, 0.08),
    Swing.UPPERCUT: _Path((0.15, 0.33, -0.56), 0.13, (0.01, 0.6, 0.02), 0.29, 0.09),
}
_RETURN_SECONDS = 0.13


class Goals(NamedTuple):
    """X is to the right in these."""

    head: Vec3
    wrists: dict[str, Vec3]
    quickness: dict[str, float]  # rad/s

    def posture(self) -> Posture:
        x, y, z = self.head
        shoulders = (0.7 * x, 0.7 * y, z)
        wrists = {
            side: sub(sub(wrist, shoulders), _sided(_READY, side))
            for side, wrist in self.wrists.items()
        }
        haste = max(RESTING * 1.4, *self.quickness.values()) / _ORDINARY
        return Posture(wrists, fists=frozenset(SIDES), haste=haste, lean=(x, y), crouch=-z)


def _sided(point: Vec3, side: str) -> Vec3:
    return (point[0] * OUTWARD[side], point[1], point[2])


class Ringcraft:
    def __init__(self) -> None:
        self._asked: Punch | None = None
        self._waiting: Punch | None = None
        self._waited = 0.0
        self._thrown: dict[str, tuple[Punch, float]] = {}  # and its age

    def drop(self) -> None:
        self._waiting = None

    def tick(self, boxing: Boxing) -> Goals:
        self._start(boxing.punch)
        x, z = SLIP * boxing.slip, -DUCK if boxing.duck else -SLIP_DIP * abs(boxing.slip)
        ends, quickness, y = {}, dict.fromkeys(SIDES, RESTING), 0.0
        for side, (punch, age) in self._thrown.items():
            path = _PATHS[punch.swing]
            if age < path.seconds:
                striking = age >= path.load_seconds
                drop = BODY * (0.6 if punch.swing is Swing.UPPERCUT else 1.0) * punch.low
                ends[side] = add(_sided(path.end if striking else path.load, side), (0, 0, drop))
                quickness[side] = STRIKING if striking else LOADING
                x, y, z = 0.4 * x, LEAN, min(z, -0.2 * punch.low)
        wrists = {
            side: ends.get(side)
            or add((x, y, z), _sided(BLOCK if boxing.block else STANCE[side], side))
            for side in SIDES
        }
        return Goals((x, y, z), wrists, quickness)

    def _start(self, asked: Punch | None) -> None:
        self._thrown = {
            side: (punch, age + TICK)
            for side, (punch, age) in self._thrown.items()
            if age < _PATHS[punch.swing].seconds + _RETURN_SECONDS
        }
        if asked and asked != self._asked:
            self._waiting, self._waited = asked, 0.0
        self._asked, self._waited = asked, self._waited + TICK
        if not (waiting := self._waiting) or self._waited > BUFFER_SECONDS:
            return
        paths = ((_PATHS[punch.swing], age) for punch, age in self._thrown.values())
        if waiting.side not in self._thrown and all(
            age >= path.seconds + path.then for path, age in paths
        ):
            self._thrown[waiting.side], self._waiting = (waiting, 0.0), None
