"""The keyboard's simulated rig: the performer presses the bound keys and moves the mouse."""

import math

from hardware.stopwatch import booked_apart
from input.desk import Desk, MouseMotion
from input.source import InputSettings, Performing

RADIANS_PER_PIXEL = 0.0022  # at a mouse speed of 1
_SECTOR = math.sin(math.pi / 8)  # Four keys give eight directions.
_LEAST_PUSH = 0.1


class Typist:
    def __init__(self, performer: Performing, settings: InputSettings, desk: Desk) -> None:
        self._performer, self._settings, self._desk = performer, settings, desk
        self._t = performer.t
        self._dx = self._dy = 0.0  # parts of a pixel that the mouse has yet to report

    @booked_apart
    def work(self) -> None:
        act, settings = self._performer.act, self._settings
        dt, self._t = self._performer.t - self._t, self._performer.t
        right, forward = act.move
        least = max(_LEAST_PUSH, _SECTOR * math.hypot(right, forward))
        pushes = {
            "step_right": right,
            "step_left": -right,
            "forward": forward,
            "backward": -forward,
        }
        controls = act.buttons.union(name for name, push in pushes.items() if push > least)
        self._desk.hold_only({key for name in controls for key in settings.keys.get(name, ())[:1]})

        pixels = dt / (RADIANS_PER_PIXEL * settings.mouse_speed)
        self._dx, dx = math.modf(self._dx - act.look[0] * pixels)
        self._dy, dy = math.modf(
            self._dy + act.look[1] * (-pixels if settings.invert_y else pixels)
        )
        if dx or dy:
            self._desk.post(MouseMotion(dx, dy))
