"""Works the panels from any source: by buttons, sticks, a hand's ray, or resting on a control."""

import math
from collections.abc import Callable, Sequence

from app.display.view import Pointing
from app.panels.panel import Panel
from app.shell import Shell
from input.body import MOVE_STICK, PANEL_BUTTONS, SELECT, Body, handedness
from input.pose import FORWARD, Pose, Vec3, add, rotated
from input.skeleton import AIMS
from input.source import Haptic, Source

DWELL_SECONDS = 1.5
_STEADY = 45.0  # canvas units that a dwelling pointer may wander
_PUSHED, _RELEASED = 0.65, 0.4  # of a stick's travel
_STUB = 0.3  # m of a ray that is drawn when it points at no panel
_TICK = (0.2, 0.015)  # strength and seconds of the buzz on reaching a control


class Buttons:
    def __init__(self) -> None:
        self._down: frozenset[str] | None = None

    def presses(self, samples: Sequence[Body]) -> list[str]:
        """Each panel button that went down. One that was down from the start does not count."""
        presses = []
        for body in samples:
            x, y = body.stick(MOVE_STICK)
            pushes = {"right": x, "left": -x, "up": y, "down": -y}
            before = self._down or frozenset()
            down = (body.buttons & {*PANEL_BUTTONS, *SELECT.values()}).union(
                way
                for way, push in pushes.items()
                if push > (_RELEASED if way in before else _PUSHED)
            )
            if self._down is not None:
                presses += sorted(down - before)
            self._down = down
        return presses


class Remote:
    def __init__(self, shell: Shell, panel: Callable[[], Panel | None]) -> None:
        """`panel` gives the one that is up."""
        self._shell, self._panel = shell, panel
        self._pointed_at: Panel | None = None
        self.body = Body(0.0)  # the newest
        self.beam: tuple[Vec3, Vec3] | None = None  # in the room
        self._buzz: Haptic | None = None
        self._buttons = Buttons()
        self._side: str | None = None  # of the hand that clicked last
        self._rest: tuple[float, float] | None = None  # where the pointer has come to rest
        self._dwelt = 0.0

    def work(self, samples: Sequence[Body]) -> bool:
        """Pass presses on to the panel. With none, returns whether a pause was asked for."""
        self.body = samples[-1] if samples else self.body
        for button in self._buttons.presses(samples):
            if (panel := self._panel()) is None:
                if button == "pause":
                    return True
            elif button in PANEL_BUTTONS:
                panel.press(button)
            else:
                self._side = next(side for side, name in SELECT.items() if name == button)
                if aim := self._aim(self._side):
                    panel.point(self._ray(aim), insist=True)
                    panel.click()
                    self._dwelt = -math.inf
        return False

    def update(self, dt: float) -> None:
        """Once a frame: point, and click where the pointer has rested."""
        self.beam = None
        shell, panel = self._shell, self._panel()
        sides = (self._side, *handedness(shell.settings.left_handed))
        side = next((each for each in sides if each and self._aim(each)), None)
        aim = self._aim(side) if side else shell.display.head
        if not (panel and panel.controls and aim):
            self._pointed_at = None
            if panel:
                panel.show_cursor(None)
            return
        focus, reach = panel.focus, panel.point(self._ray(aim))
        if side:
            along = rotated(FORWARD, aim.orientation)
            self.beam = (aim.position, add(aim.position, along, reach or _STUB))
            if panel.focus != focus:
                self._buzz = Haptic(*_TICK, side)
        # A controller has a trigger, so it needs no dwelling, and it lies about pointing at things.
        grip = side and self.body.seen(f"wrist_{side}")
        trigger = bool(grip and grip.orientation and shell.display.worn)
        dwells = shell.settings.dwell == "always" or (
            shell.settings.dwell == "auto" and not trigger
        )
        at = panel.pointer
        if panel is not self._pointed_at:  # What it happened to lie on has not been chosen.
            self._pointed_at, self._rest, self._dwelt = panel, at, -math.inf
        elif not (at and self._rest and math.dist(at, self._rest) < _STEADY):
            self._rest, self._dwelt = at, 0.0
        elif dwells and panel.hovering:
            self._dwelt += dt
        else:
            self._dwelt = min(self._dwelt, 0.0)
        panel.show_cursor(max(0.0, self._dwelt / DWELL_SECONDS))
        if self._dwelt >= DWELL_SECONDS:
            self._dwelt = -math.inf  # It must move before it clicks again.
            panel.click()

    def buzz(self, source: Source) -> None:
        """Let the hand feel that it has reached a control."""
        if self._buzz:
            source.send(self._buzz)
            self._buzz = None

    def _aim(self, side: str) -> Pose | None:
        aim = self.body.seen(AIMS[side])
        return Pose(aim.position, aim.orientation) if aim and aim.orientation else None

    def _ray(self, aim: Pose) -> Pointing:
        room = self._shell.presence.placed_room().get_mat()
        origin = room.xform_point(aim.position)
        along = room.xform_vec(rotated(FORWARD, aim.orientation))
        return Pointing((origin.x, origin.y, origin.z), (along.x, along.y, along.z))
