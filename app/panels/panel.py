"""A panel: controls on the canvas, worked alike by keys, a gamepad and anything that points."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from panda3d.core import Point3, Vec3

from app.display.view import DisplayEvent, Pointing
from app.shell import Shell
from assets.canvas import (
    GOLD,
    INK,
    MUTED,
    PAPER,
    Label,
    Rect,
    Sketch,
    centred,
    regular,
    rounded,
    veil,
)
from assets.colour import Colour, faded, rgba
from input.desk import KeyEvent
from input.pose import clamp

ROW = 44.0  # canvas units from one row of controls to the next
CARD = faded(INK, 0.9)
_CONTROL = rgba("#2a3150")
_APPEAR_SECONDS = 0.22
_GLIDE = 22.0  # 1/s at which the ring closes on the control in focus
_REACHABLE = centred(0, 0, 1800, 1200)  # by a pointer
_DIAL_STEPS = 24
_VALUE = 70.0  # canvas units beside a slider, for its figure
_KEYS = {
    **{f"arrow_{way}": way for way in ("up", "down", "left", "right")},
    "w": "up",
    "s": "down",
    "a": "left",
    "d": "right",
    "tab": "down",
    "enter": "accept",
    "space": "accept",
    "escape": "back",
    "backspace": "back",
}


@dataclass(frozen=True, slots=True)
class Control:
    rect: Rect
    click: Callable[[float | None], None]  # given the pointer's X, or None for a key or button
    adjust: Callable[[int], None] | None = None  # given -1 or 1


class Panel:
    """A subclass lays itself out in `draw`, which is called again whenever anything changes."""

    ring_width = 2.5

    def __init__(
        self, shell: Shell, back: Callable[[], None] | None = None, dim: bool = True
    ) -> None:
        self.shell, self.say = shell, shell.say
        self._back = back
        self.node = shell.display.canvas.root.attach_new_node("panel")
        self.node.set_bin("fixed", 10)
        if dim:
            veil(self.node, faded(INK, 0.35))
        self.sheet = self.node.attach_new_node("sheet")
        self._under, self._ring, self.over = (
            self.sheet.attach_new_node(name) for name in ("under", "ring", "over")
        )
        self.sketch = Sketch()  # lies under all that is attached to `over`
        self.controls: list[Control] = []
        self.focus = 0
        self.age = 0.0
        self.uses = 0  # of its controls
        self._ring_rect: Rect | None = None
        self.pointer: tuple[float, float] | None = None
        self._hovered: int | None = None
        self._cursor = self.sheet.attach_new_node("cursor", 1)  # after all else
        self._dial: int | None = None
        self._stale = True
        shell.presence.summon()

    def draw(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self._stale = True

    def update(self, dt: float) -> None:
        self._lay_out()
        if self.age < _APPEAR_SECONDS:
            shown = 1 - (1 - min(1.0, (self.age + dt) / _APPEAR_SECONDS)) ** 3
            self.node.set_alpha_scale(shown)
            self.sheet.set_z(-18 * (1 - shown))
        self.age += dt
        if self.controls:
            self._glide_ring(self.ringed(), dt)

    def ringed(self) -> Rect:
        return self.controls[self.focus].rect

    def close(self) -> None:
        self.node.detach_node()
        self.controls = []

    def handle(self, event: DisplayEvent) -> None:
        self._lay_out()
        if isinstance(event, Pointing):
            self.point(event, insist=True)
        elif event == KeyEvent("mouse1", True):
            self.click()
        elif isinstance(event, KeyEvent) and event.down and event.key in _KEYS:
            self.press(_KEYS[event.key])

    def point(self, ray: Pointing, insist: bool = False) -> float | None:
        """Returns how far along the ray the panel is, if it is hit.

        Unless it insists, it takes the focus only on reaching a control, so that keys still work.
        """
        self._lay_out()
        world = self.shell.display.world
        origin = self.sheet.get_relative_point(world, Point3(*ray.origin))
        direction = self.sheet.get_relative_vector(world, Vec3(*ray.direction))
        reach = -origin.y / direction.y if direction.y * origin.y < 0 else 0.0
        at = origin + direction * reach
        if not (reach and _REACHABLE.holds(at.x, at.z)):
            self.pointer = self._hovered = None
            return None
        under = (index for index, each in enumerate(self.controls) if each.rect.holds(at.x, at.z))
        before, self._hovered, self.pointer = self._hovered, next(under, None), (at.x, at.z)
        if self._hovered is not None and (insist or self._hovered != before):
            self._move_focus(self._hovered)
        return reach

    @property
    def hovering(self) -> bool:
        """Whether the pointer is on the control that has the focus."""
        return bool(
            self.pointer and self.controls and self.controls[self.focus].rect.holds(*self.pointer)
        )

    def click(self) -> None:
        if self.pointer and self.hovering:
            self._use(self.controls[self.focus].click, self.pointer[0])

    def show_cursor(self, dwelt: float | None) -> None:
        """Mark the pointer, in a ring that is this full. None hides it."""
        dial = None if dwelt is None or not self.pointer else round(dwelt * _DIAL_STEPS)
        if self.pointer:
            self._cursor.set_pos(self.pointer[0], 0, self.pointer[1])
        if dial != self._dial:
            self._dial = dial
            self._cursor.node().remove_all_children()
            if dial:
                Sketch().dial(24, 11, 1, CARD).dial(24, 6, dial / _DIAL_STEPS, PAPER).draw(
                    self._cursor
                )
            if dial is not None:
                Sketch().disc(0, 0, 10, INK).disc(0, 0, 7, PAPER).draw(self._cursor)

    def press(self, button: str) -> None:
        self._lay_out()
        if button in ("back", "pause"):
            if self._back:
                self.shell.sounds.play("back")
                self._back()
            return
        if not self.controls:
            return
        control, step = self.controls[self.focus], -1 if button in ("up", "left") else 1
        if button == "accept":
            self._use(control.click, None)
        elif button in ("left", "right") and control.adjust:
            self._use(control.adjust, step, "move")
        else:
            self._move_focus((self.focus + step) % len(self.controls))

    def text(
        self, text: str, x: float, y: float, size: float, colour: Colour = PAPER, **style: Any
    ) -> Label:
        return Label(self.over, text, (x, y), size, colour, **style)

    def heading(self, text: str, x: float, y: float) -> None:
        self.text(text.upper(), x, y, 14, GOLD, bold=True)

    def card(self, rect: Rect) -> None:
        self.sketch.box(rect.grown(4), (0, 0, 0, 0.2), 30, feather=22).box(rect, CARD, 24)

    def button(
        self, rect: Rect, text: str, action: Callable[[], None], primary: bool = False
    ) -> None:
        self.sketch.box(rect, GOLD if primary else _CONTROL)
        size = min(26.0, rect.height * 0.46)
        colour = INK if primary else PAPER
        self.text(
            text, *rect.centre, size, colour, align="centre", bold=True, width=rect.width - 20
        )
        self.controls.append(Control(rect, lambda _: action()))

    def row(self, rect: Rect, name: str) -> Rect:
        """Draws a named row, and returns the part of it that is left for a value."""
        self.sketch.box(rect, _CONTROL)
        self.text(
            name, rect.left + 16, rect.centre[1], 18, MUTED, bold=True, width=rect.width * 0.42 - 8
        )
        return Rect(rect.left + rect.width * 0.46, rect.bottom, rect.width * 0.54 - 12, rect.height)

    def choice(
        self, rect: Rect, name: str, texts: Sequence[str], index: int, pick: Callable[[int], None]
    ) -> None:
        area = self.row(rect, name)
        x, y = area.centre
        self.text(texts[index], x, y, 19, align="centre", bold=True, width=area.width - 56)
        for at, turn in ((area.left + 10, math.pi / 2), (area.right - 10, -math.pi / 2)):
            self.sketch.polygon(
                regular(at, y, [7.5], 3, turn), GOLD if len(texts) > 1 else faded(MUTED, 0.2)
            )

        def adjust(step: int) -> None:
            pick((index + step) % len(texts))

        def click(at: float | None) -> None:
            adjust(-1 if at is not None and area.left - 12 <= at < area.left + 44 else 1)

        self.controls.append(Control(rect, click, adjust))

    def slider(
        self,
        rect: Rect,
        name: str,
        shown: str,
        value: float,
        stops: tuple[float, float, float],
        pick: Callable[[float], None],
    ) -> None:
        """`stops` are the least, the most and the step."""
        low, high, step = stops
        area = self.row(rect, name)
        track = Rect(area.left + 6, area.centre[1] - 3, area.width - _VALUE - 26, 6)
        filled = track.width * clamp((value - low) / (high - low), 0, 1)
        self.sketch.box(track, faded(MUTED, 0.3), 3).box(
            track._replace(width=max(filled, 6)), GOLD, 3
        )
        self.sketch.disc(track.left + filled, track.centre[1], 9, PAPER)
        self.text(shown, area.right - 4, area.centre[1], 18, align="right", bold=True, width=_VALUE)

        def put(wanted: float) -> None:
            pick(round(clamp(round(wanted / step) * step, low, high), 6))

        def click(at: float | None) -> None:
            if at is not None and at >= area.left - 12:
                put(low + (at - track.left) / track.width * (high - low))

        self.controls.append(Control(rect, click, lambda way: put(value + way * step)))

    def _lay_out(self) -> None:
        if not self._stale:
            return
        self._stale, self.sketch, self.controls = False, Sketch(), []
        for layer in (self._under, self.over):
            layer.node().remove_all_children()
        self.draw()
        self.sketch.draw(self._under)
        self.focus = min(self.focus, max(0, len(self.controls) - 1))

    def _use(self, action: Callable[[Any], None], argument: object, sound: str = "accept") -> None:
        self.shell.sounds.play(sound)
        self.uses += 1
        action(argument)
        self.refresh()

    def _move_focus(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self.shell.sounds.play("move")

    def _glide_ring(self, target: Rect, dt: float) -> None:
        if self._ring_rect == target:
            return
        share = 1 - math.exp(-_GLIDE * dt)
        pairs = list(zip(self._ring_rect or target, target, strict=True))
        near = all(abs(a - b) < 0.5 for a, b in pairs)
        self._ring_rect = rect = target if near else Rect(*(a + (b - a) * share for a, b in pairs))
        self._ring.node().remove_all_children()
        width = self.ring_width
        Sketch().outline(rounded(rect.grown(width), 12 + width), PAPER, width).draw(self._ring)
