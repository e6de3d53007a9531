"""An inset of the walker's two paths: the real one in the room, and the one through the world."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from assets.canvas import GLASS, GOLD, INK, MUTED, PAPER, Label, Rect, Sketch, regular
from assets.colour import Colour, Floats, faded, rgba
from assets.nodes import Node
from assets.wording import Messages
from input.pose import Vec2, clamp
from locomotion.walking.room import Spot, walls_of

REAL, VIRTUAL = rgba("#8ff5d2"), GOLD
_CARD = Rect(22, -170, 144, 312)  # from the middle of the left edge
_PANE = 116.0  # units across
_EDGE = _PANE / 2 + 6  # from its middle, beyond which nothing is drawn
_MIDDLES = ((94.0, 56.0), (94.0, -92.0))  # of the room's pane, and the world's
_SPACING = 0.1  # m between the points of a trail
_REAL_METRES, _VIRTUAL_METRES = 16.0, 40.0  # of each trail
_LEAST_REACH = 4.0  # m from the middle of the world's pane to its edge
_LEAP = 1.5  # m in a frame that is no step: a tunnel, or a new life
_REFRESH_SECONDS = 0.12  # out of step with the ticks in which the route is asked for


class _Pane:
    def __init__(self, parent: Node, middle: Vec2, colour: Colour, metres: float) -> None:
        self.node = parent.attach_new_node("pane")
        self.node.set_pos(middle[0], 0, middle[1])
        self.floor, self._ink = (self.node.attach_new_node(name) for name in ("floor", "trail"))
        self.trail: deque[Vec2] = deque(maxlen=round(metres / _SPACING))
        self.middle, self.units = np.zeros(2), 1.0  # m, and units to one
        self._colour = colour
        dart = [(0, 8), (-5.5, -5), (0, -2.5), (5.5, -5)]
        self._walker = (
            Sketch().disc(0, 0, 9, faded(colour, 0.3)).polygon(dart, PAPER).draw(self.node)
        )

    def placed(self, points: Sequence[Vec2]) -> Floats:
        return np.subtract(points, self.middle) * float(self.units)

    def follow(self, spot: Spot) -> None:
        if self.trail and math.dist(self.trail[-1], spot[:2]) > _LEAP:
            self.trail.clear()
        if not self.trail or math.dist(self.trail[-1], spot[:2]) >= _SPACING:
            self.trail.append((spot.x, spot.y))
        x, y = (
            clamp((at - middle) * self.units, -_EDGE, _EDGE)
            for at, middle in zip(spot, self.middle.tolist(), strict=False)
        )
        self._walker.set_pos_hpr(x, 0, y, 0, 0, -math.degrees(spot.yaw))

    def redraw(self) -> None:
        self._ink.node().remove_all_children()
        if len(self.trail) > 2:
            points = self.placed(list(self.trail)).clip(-_EDGE, _EDGE)
            Sketch().trail(points, self._colour, 2.2).draw(self._ink)


class Paths:
    def __init__(self, edge: Node, say: Messages) -> None:
        self._say = say
        self.node = edge.attach_new_node("paths")
        Sketch().box(_CARD, GLASS, 16).draw(self.node)
        self._titles = [
            Label(self.node, "", (x, y + _PANE / 2 + 12), 13, MUTED, "centre", True, _PANE + 12)
            for x, y in _MIDDLES
        ]
        self._room = _Pane(self.node, _MIDDLES[0], REAL, _REAL_METRES)
        self._world = _Pane(self.node, _MIDDLES[1], VIRTUAL, _VIRTUAL_METRES)
        ground = Rect(-_PANE / 2, -_PANE / 2, _PANE, _PANE)
        Sketch().box(ground, faded(PAPER, 0.07), 8).draw(self._world.floor)
        self._progress = self._room.node.attach_new_node("progress")
        self._outline: Sequence[Vec2] = ()
        self._size = ""
        self._due, self._room_due = 0.0, False

    def update(
        self, dt: float, outline: Sequence[Vec2], real: Spot, world: Spot, progress: float | None
    ) -> None:
        """`progress` is that of the room's table, while it is being built."""
        if outline != self._outline:
            self._draw_room(outline)
        self._due -= dt
        if self._due <= 0 and not self._room_due:
            self._due, self._room_due = _REFRESH_SECONDS, True
            self._refresh_world(world)
        elif self._room_due:  # Both in one frame would be a hitch.
            self._room_due = False
            self._refresh_room(progress)
        self._room.follow(real)
        self._world.follow(world)

    def _refresh_world(self, world: Spot) -> None:
        points = np.array([*self._world.trail, world[:2]])
        low, high = points.min(axis=0), points.max(axis=0)
        reach = max(_LEAST_REACH, (high - low).max() * 0.6)
        self._world.middle, self._world.units = (low + high) / 2, _PANE / 2 / reach
        self._titles[1].set(self._say("paths.world", metres=2 * reach))
        self._world.redraw()

    def _refresh_room(self, progress: float | None) -> None:
        self._titles[0].set(self._size if progress is None else self._say("paths.preparing"))
        self._room.redraw()
        self._progress.node().remove_all_children()
        if progress is not None:
            dial = Sketch().disc(0, 0, 34, faded(INK, 0.9))
            dial.outline(regular(0, 0, [24], 32), faded(PAPER, 0.2), 6)
            dial.dial(24, 6, progress, REAL).draw(self._progress)

    def _draw_room(self, outline: Sequence[Vec2]) -> None:
        self._outline, pane = outline, self._room
        low, high = np.min(outline, axis=0), np.max(outline, axis=0)
        pane.middle, pane.units = (low + high) / 2, _PANE / (high - low).max()
        pane.trail.clear()
        pane.floor.node().remove_all_children()
        sketch = Sketch()
        for wall in walls_of(outline):
            start, end = pane.placed(wall).tolist()
            sketch.line(start, end, 2, faded(PAPER, 0.6))
        sketch.draw(pane.floor)
        width, depth = (high - low).round(1)
        self._size = self._say("paths.room", width=width, depth=depth)
