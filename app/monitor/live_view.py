"""An input's raw signal beside the Body that is made of it, both as in a mirror."""

import numpy as np

from assets import nodes
from assets.canvas import GOLD, MUTED, PAPER, Label, Rect, Sketch, centred
from assets.colour import faded, rgba
from assets.nodes import Node
from assets.wording import Messages
from input.body import Body, Tracking
from input.pose import Vec2, Vec3, add, rotated
from input.skeleton import BONES, HEAD, MARKER
from input.source import Signal

REFRESH_SECONDS = 0.1
_PANE, _FOUND = rgba("#0c1020"), rgba("#8ff5d2")
_VIEWED = 2.3  # m from the bottom of the Body's pane to its top
_GAP = 12.0
_READINGS = 190.0  # the width of their column
_CAMERA_ASPECT = 16 / 9  # of outlines that come with no picture


class LiveView:
    def __init__(self, parent: Node, rect: Rect, say: Messages) -> None:
        self.node, self._say = parent.attach_new_node("live view"), say
        width = rect.width * 0.64
        self._raw = rect._replace(width=width)
        self._body = rect._replace(left=rect.left + width + _GAP, width=rect.width - width - _GAP)
        self._due = 0.0

    def due(self, dt: float) -> bool:
        self._due -= dt
        return self._due <= 0

    def show(self, signal: Signal, body: Body) -> None:
        self._due = REFRESH_SECONDS
        self.node.node().remove_all_children()
        Sketch().box(self._raw, _PANE).box(self._body, _PANE).draw(self.node)
        sketch = Sketch()
        self._draw_signal(sketch, signal)
        for pane, across, title in zip(_halves(self._body), (0, 1), ("front", "side"), strict=True):
            self._draw_body(sketch, pane, body, across)
            at = (pane.centre[0], pane.top - 18)
            Label(self.node, self._say(f"monitor.{title}"), at, 14, MUTED, "centre", bold=True)
        sketch.draw(self.node)

    def _draw_signal(self, sketch: Sketch, signal: Signal) -> None:
        """The readings stand to the left of the picture, so that neither hides the other."""
        pane, grey = self._raw, signal.picture
        pictured = grey is not None or bool(signal.outlines)
        lines = [f"{name}: {value}" for name, value in signal.values.items()]
        room = pane
        if lines or not pictured:
            text = "\n".join(lines[:8]) or self._say("monitor.no_signal")
            most = min(_READINGS, pane.width / 2) if pictured else pane.width * 0.9
            label = Label(
                self.node, text, (pane.left + 14, pane.top - 20), 14, bold=True, width=most
            )
            label.node.set_z(label.node.get_z() - max(0.0, pane.height - label.height - 26) / 2)
            taken = min(most, _READINGS) + 24
            room = pane._replace(left=pane.left + taken, width=pane.width - taken - 6)
        aspect = _CAMERA_ASPECT if grey is None else grey.shape[1] / grey.shape[0]
        height = min(room.height, room.width / aspect)
        frame = centred(*room.centre, height * aspect, height)
        if grey is not None:
            picture = nodes.texture(np.dstack([grey[::-1]] * 3 + [np.full_like(grey, 255)]))
            Sketch().box(frame, (1, 1, 1, 1)).draw(self.node, (picture, frame))
        for outline in signal.outlines:
            points = [
                (frame.left + x * frame.width, frame.top - y * frame.height) for x, y in outline
            ]
            for start, end in zip(points, (*points[1:], *points[:1]), strict=True):
                sketch.line(start, end, 2.5, _FOUND)

    def _draw_body(self, sketch: Sketch, pane: Rect, body: Body, across: int) -> None:
        """`across` is the room's axis that runs to the right. Guessed joints are hollow."""
        seen = {name: part for name, part in body.parts.items() if part.state}
        scale = pane.height / _VIEWED
        middle = sum(part.position[across] for part in seen.values()) / max(1, len(seen))

        def shown(point: Vec3) -> Vec2:
            x = pane.centre[0] + (point[across] - middle) * scale
            y = pane.bottom + 12 + point[2] * scale
            return (
                min(max(x, pane.left + 6), pane.right - 6),
                min(max(y, pane.bottom + 6), pane.top - 6),
            )

        floor = pane.bottom + 12
        sketch.line((pane.left + 14, floor), (pane.right - 14, floor), 2, faded(MUTED, 0.3))
        for first, second in BONES:
            if first in seen and second in seen:
                sketch.line(
                    shown(seen[first].position),
                    shown(seen[second].position),
                    scale * 0.035,
                    faded(PAPER, 0.55),
                )
        for name, part in seen.items():
            if name.startswith(("left_", "right_")) and not name.endswith(("_palm", "_tip")):
                continue
            at, radius = shown(part.position), scale * (0.1 if name == HEAD else 0.03)
            sure = part.state == Tracking.TRACKED
            sketch.disc(*at, radius, _FOUND if sure else GOLD)
            if not sure:
                sketch.disc(*at, radius * 0.55, _PANE)
            if name == MARKER and part.orientation:
                for axis in ((0.0, 0.22, 0.0), (0.0, 0.0, 0.16)):
                    sketch.line(
                        at, shown(add(part.position, rotated(axis, part.orientation))), 3, GOLD
                    )


def _halves(rect: Rect) -> tuple[Rect, Rect]:
    half = rect._replace(width=rect.width / 2)
    return half, half._replace(left=half.right)
