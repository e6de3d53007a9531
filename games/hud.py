"""What the games' HUDs have in common: the top left corner, and which way a thing lies."""

import math

from assets.canvas import GLASS, GOLD, MUTED, PAPER, Label, Rect, Sketch
from assets.colour import faded
from assets.nodes import Node
from games.scene import Stage
from input.pose import Pose, Vec2, Vec3, bearing, sub, wrapped, yaw_pitch

MARGIN = 22.0  # canvas units from the edge of the view
UNLIT = faded(PAPER, 0.22)  # of a star that is not earned, or an empty gauge
_STARS = 3


def top_left(stage: Stage) -> Node:
    corner = stage.canvas.zoomed(stage.hud, -1, 1).attach_new_node("status")
    corner.set_pos(MARGIN, 0, -MARGIN)
    return corner


class Status:
    """A plate in that corner, with a large figure and a note. A game hangs the rest on `node`."""

    def __init__(self, stage: Stage, width: float, figure_width: float = math.inf) -> None:
        self._width = width
        self.node = top_left(stage)
        self.back = self.node.attach_new_node("back")  # for the plate, and what is drawn with it
        self.figure = Label(self.node, "", (18, -32), 36, bold=True, width=figure_width)
        self.note = Label(self.node, "", (18, -66), 18, MUTED, bold=True, width=width - 36)

    @property
    def star_places(self) -> list[Vec2]:
        return [(self._width - 28 * (_STARS - star), -33) for star in range(_STARS)]

    def plate(self, stars: int | None = None) -> Sketch:
        """To add to, and then draw on `back`."""
        sketch = Sketch().box(Rect(0, -88, self._width, 88), GLASS, 16)
        if stars is not None:
            for star, (x, y) in enumerate(self.star_places):
                sketch.star(x, y, 13, GOLD if star < stars else UNLIT)
        return sketch


def off_view(view: Pose, spot: Vec3) -> float:
    """Radians to the left of where the view faces."""
    return wrapped(bearing(sub(spot, view.position))[0] - yaw_pitch(view.orientation)[0])
