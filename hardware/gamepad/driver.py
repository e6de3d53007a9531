"""The left stick walks, the right one looks, and the buttons also work the panels."""

import math
from collections.abc import Callable

from hardware.gamepad.pad import BUTTONS, DEAD_ZONE, Pad
from hardware.gamepad.rig import PerformedPad
from input.body import CENTRED, LOOK_STICK, MOVE_STICK, Body
from input.errors import BadInputError
from input.filters import dead_zone
from input.pose import Vec2
from input.source import READY, Capability, Haptic, Health, Output, SourceContext, Status

_MISSING = Status(Health.FAILED, "No gamepad is connected. Plug one in, or use the keyboard.")


class Gamepad:
    provides = frozenset({Capability.STICKS, Capability.BUTTONS})

    def __init__(self, context: SourceContext, find: Callable[[], Pad | None], live: bool) -> None:
        self.live = live
        self._context, self._find = context, find
        self._pad: Pad | None = None
        self._down: set[str] = set()
        self._rumble_until = math.inf

    def start(self) -> None:
        self._pad = self._find()

    def stop(self) -> None:
        if self._pad and self._pad.connected:
            self._pad.rumble(0.0)
        self._pad = None
        self._down.clear()

    def status(self) -> Status:
        return READY if self._pad and self._pad.connected else _MISSING

    def poll(self) -> list[Body]:
        t, pad = self._context.clock.now(), self._pad
        if not (pad and pad.connected):
            return [Body(t)]
        if t >= self._rumble_until:
            pad.rumble(0.0)
            self._rumble_until = math.inf
        changes = pad.changes()
        move, (right, up) = map(_deadened, pad.sticks())
        look = (right, -up if self._context.settings.invert_y else up)
        sticks = {MOVE_STICK: move, LOOK_STICK: look}
        samples = []
        for button, down in changes:
            (self._down.add if down else self._down.discard)(button)
            samples.append(Body(t, {}, self._buttons(), sticks))
        return samples or [Body(t, {}, self._buttons(), sticks)]

    def send(self, output: Output) -> None:
        if isinstance(output, Haptic) and self._pad and self._pad.connected:
            self._pad.rumble(output.strength)
            self._rumble_until = self._context.clock.now() + output.seconds

    def _buttons(self) -> frozenset[str]:
        return frozenset(meaning for button in self._down for meaning in BUTTONS.get(button, ()))


def _deadened(stick: Vec2) -> Vec2:
    """A round dead zone, which keeps the direction."""
    length = math.hypot(*stick)
    push = dead_zone(length, DEAD_ZONE, 1.0)
    return (stick[0] * push / length, stick[1] * push / length) if push else CENTRED


def _plugged_in() -> Pad | None:
    from hardware.gamepad.device import first_pad

    return first_pad()


def open_gamepad(argument: str, context: SourceContext) -> Gamepad:
    if argument:
        raise BadInputError("The gamepad takes no argument: Gambol uses the first one plugged in.")
    if performer := context.performer:
        return Gamepad(context, lambda: PerformedPad(performer, context.settings), live=False)
    return Gamepad(context, _plugged_in, live=True)
