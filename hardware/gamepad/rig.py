"""The gamepad's simulated rig: the performer's thumbs on a pad with 8-bit sticks."""

import math

from hardware.gamepad.pad import BUTTONS, DEAD_ZONE
from input.pose import Vec2
from input.source import InputSettings, Performing

_STEPS = 127
_FULL_SWING = 2.4  # rad/s that the performer expects of a stick pushed all the way


class PerformedPad:
    connected = True

    def __init__(self, performer: Performing, settings: InputSettings) -> None:
        self._performer, self._settings = performer, settings
        self._down: set[str] = set()

    def changes(self) -> list[tuple[str, bool]]:
        wanted = self._performer.act.buttons
        down = {button for button, meanings in BUTTONS.items() if meanings[0] in wanted}
        changes = [(button, button in down) for button in sorted(down ^ self._down)]
        self._down = down
        return changes

    def sticks(self) -> tuple[Vec2, Vec2]:
        act = self._performer.act
        up = -act.look[1] if self._settings.invert_y else act.look[1]
        return _pushed(*act.move), _pushed(-act.look[0] / _FULL_SWING, up / _FULL_SWING)

    def rumble(self, strength: float) -> None:
        """The performer does not react to it."""


def _pushed(x: float, y: float) -> Vec2:
    """Where a thumb that has learnt the dead zone puts the stick."""
    length = math.hypot(x, y)
    if not length:
        return (0.0, 0.0)
    gain = _STEPS * (DEAD_ZONE + min(length, 1.0) * (1 - DEAD_ZONE)) / length
    return (round(x * gain) / _STEPS, round(y * gain) / _STEPS)
