"""Two coarse readings of any Body: that someone is moving at all, and one marked movement."""

import math
from collections import deque
from collections.abc import Callable, Sequence

from app.kiosk.means import Means
from input.body import MOVE_STICK, Body, Part, Tracking, wrist_names
from input.pose import FORWARD, Vec3, rotated, yaw_pitch
from input.skeleton import HEAD, MARKER, SIDES

STIR = 0.12  # m, which sway and noise stay within
LOOK = 0.2  # rad
PUSH = 0.3  # of a stick's travel, which a worn one's drift stays within
STEP, LIFT = 0.05, 0.2  # m up, of a foot and of a hand
NOD = math.radians(14)
CALM_SECONDS, QUICK_SECONDS = 0.4, 0.7  # that come before a marked movement, and that it may take
_CALM = 0.4  # of the movement's size

_FEET = tuple((f"ankle_{side}", f"foot_{side}") for side in SIDES)
_HANDS = tuple(map(wrist_names, SIDES))
_WATCHED = ((HEAD,), (MARKER,), *_HANDS, *_FEET)


class Stir:
    def __init__(self) -> None:
        self._places: dict[str, Vec3] = {}
        self._facing: Vec3 | None = None
        self._buttons = frozenset[str]()

    def observe(self, body: Body) -> bool:
        stirred = body.buttons != self._buttons or any(
            math.hypot(*stick) > PUSH for stick in body.sticks.values()
        )
        self._buttons = body.buttons
        for names in _WATCHED:
            if (part := body.seen(*names)) and part.state is Tracking.TRACKED:
                was = self._places.setdefault(names[0], part.position)
                if math.dist(was, part.position) > (STEP if names in _FEET else 0.0) + STIR:
                    self._places[names[0]], stirred = part.position, True
        if (head := body.seen(HEAD)) and head.orientation:
            facing = rotated(FORWARD, head.orientation)
            self._facing = self._facing or facing
            if math.dist(facing, self._facing) > LOOK:
                self._facing, stirred = facing, True
        return stirred


class _Rise:
    """A value that was calm, and then rose by a whole unit."""

    def __init__(self, names: Sequence[str], value: Callable[[Part], float]) -> None:
        self._names, self._value = names, value
        self._recent: deque[tuple[float, float]] = deque()
        self._calm: tuple[float, float] | None = None  # when it last was, and at what value

    def observe(self, body: Body) -> bool:
        part, recent = body.seen(*self._names), self._recent
        if not part or (recent and part.t <= recent[-1][0]):
            return False
        value = self._value(part)
        recent.append((part.t, value))
        if part.t - recent[0][0] >= CALM_SECONDS:
            values = [each for _, each in recent]
            if max(values) - min(values) < _CALM:
                self._calm = (part.t, sum(values) / len(values))
            while part.t - recent[0][0] >= CALM_SECONDS:
                recent.popleft()
        if self._calm and part.t - self._calm[0] < QUICK_SECONDS and value - self._calm[1] > 1:
            self.forget()
            return True
        return False

    def forget(self) -> None:
        self._calm = None
        self._recent.clear()


class Nudges:
    """A step, a lifted hand, a nod or a push, as the one button of an input that has no other."""

    def __init__(self, means: Means) -> None:
        self._rises = {
            Means.STEP: [_Rise(names, lambda foot: foot.position[2] / STEP) for names in _FEET],
            Means.LIFT: [_Rise(names, lambda hand: hand.position[2] / LIFT) for names in _HANDS],
            Means.NOD: [_Rise((HEAD,), _bowed)],
        }.get(means, [])
        self._stick, self._centred = means is Means.PUSH, False

    def observe(self, body: Body) -> bool:
        if self._stick:
            return self._pushed(math.hypot(*body.stick(MOVE_STICK)))
        nudged = any([rise.observe(body) for rise in self._rises])  # noqa: C419, as all must hear
        if nudged:
            for rise in self._rises:
                rise.forget()
        return nudged

    def _pushed(self, push: float) -> bool:
        pushed = self._centred and push > 2 * PUSH
        self._centred = push < PUSH or (self._centred and not pushed)
        return pushed


def _bowed(head: Part) -> float:
    """A head that has no orientation must duck instead."""
    return -yaw_pitch(head.orientation)[1] / NOD if head.orientation else -head.position[2] / STIR
