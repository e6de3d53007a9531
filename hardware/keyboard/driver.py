"""Keys become sticks and buttons, and the mouse turns a head that stands at the room's centre."""

import math

from hardware.keyboard.typist import RADIANS_PER_PIXEL, Typist
from input.body import GLOVES, LOOK_STICK, MOVE_STICK, SPRINT, Body, Part, Tracking
from input.command import ACTIONS
from input.desk import Desk, KeyEvent
from input.errors import BadInputError
from input.pose import clamp, facing, wrapped
from input.skeleton import HEAD, STANDING_EYE
from input.source import READY, Capability, Output, SourceContext, Status

PITCH_LIMIT = math.radians(85)
_BUTTONS = ACTIONS | {SPRINT, *GLOVES.values()}


class Keyboard:
    provides = frozenset({Capability.STICKS, Capability.BUTTONS})
    live = False  # A window makes the run live; a script or the bot does not.

    def __init__(self, argument: str, context: SourceContext) -> None:
        if argument:
            raise BadInputError("The keyboard takes no argument. To script it, use --keys FILE.")
        self._context = context
        self._desk = Desk() if context.performer else context.desk
        self._typist = context.performer and Typist(context.performer, context.settings, self._desk)
        self._held: set[str] = set()
        self._yaw = self._pitch = 0.0

    def start(self) -> None:
        self._desk.take()
        self._held = set(self._desk.held)

    def stop(self) -> None:
        self._held.clear()

    def status(self) -> Status:
        return READY

    def poll(self) -> list[Body]:
        """A sample for each key that moved, so that a tap between two polls is not lost."""
        if self._typist:
            self._typist.work()
        settings = self._context.settings
        samples = []
        for event in self._desk.take():
            if isinstance(event, KeyEvent):
                (self._held.add if event.down else self._held.discard)(event.key)
                samples.append(self._sample())
            else:
                gain = RADIANS_PER_PIXEL * settings.mouse_speed
                nod = event.dy * (-gain if settings.invert_y else gain)
                self._yaw = wrapped(self._yaw - event.dx * gain)
                self._pitch = clamp(self._pitch + nod, -PITCH_LIMIT, PITCH_LIMIT)
        return [*samples, self._sample()]

    def send(self, output: Output) -> None:
        """A keyboard has no outputs."""

    def _sample(self) -> Body:
        t = self._context.clock.now()
        keys = self._context.settings.keys
        on = {control for control, bound in keys.items() if not self._held.isdisjoint(bound)}

        def axis(plus: str, minus: str) -> float:
            return float((plus in on) - (minus in on))

        # Inferred, so that a really tracked head wins when inputs are combined.
        head = Part(t, STANDING_EYE, facing(self._yaw, self._pitch), Tracking.INFERRED)
        sticks = {
            MOVE_STICK: (axis("step_right", "step_left"), axis("forward", "backward")),
            LOOK_STICK: (axis("turn_right", "turn_left"), 0.0),
        }
        return Body(t, {HEAD: head}, _BUTTONS & on, sticks)
