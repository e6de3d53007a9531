"""A level from above, north up, in the top right corner. Opened, it glides to the middle."""

import math

import numpy as np
from panda3d.core import Texture

from assets.canvas import INK, Sketch, centred, rounded
from assets.colour import faded
from assets.nodes import Node
from games.hud import MARGIN
from input.pose import Pose, Vec2, Vec3, yaw_pitch

DART = np.array([(0, 8), (-6, -6), (0, -3), (6, -6)], float)  # the outline of a player's sign
_FRAME = 8.0  # canvas units round the picture
_GLIDE = 12.0  # 1/s


class Minimap:
    """Signs go on `node`, whose origin is the middle of the picture."""

    def __init__(
        self,
        corner: Node,
        picture: Texture,
        size: Vec2,
        middle: Vec2,
        per_metre: float,
        open_scale: float,
        open_rise: float = 0.0,
    ) -> None:
        """`middle` is the place that the picture is centred on. Sizes are in canvas units."""
        self.node = corner.attach_new_node("chart")
        self._corner, self._middle, self._per_metre = corner, middle, per_metre
        self._inset = (MARGIN + _FRAME + size[0] / 2, 0, MARGIN + _FRAME + size[1] / 2)
        self._open_scale, self._open_rise, self._opened = open_scale, open_rise, 0.0
        frame = centred(0, 0, *size)
        Sketch().outline(rounded(frame.grown(3.5), 8.5), faded(INK, 0.8), 9).draw(self.node)
        Sketch().box(frame, (1, 1, 1, 0.95), 5).draw(self.node, (picture, frame))

    def place(self, sign: Node, at: Vec3) -> None:
        x, y = self._middle
        sign.set_pos((at[0] - x) * self._per_metre, 0, (at[1] - y) * self._per_metre)

    def place_player(self, sign: Node, view: Pose) -> None:
        self.place(sign, view.position)
        sign.set_r(-math.degrees(yaw_pitch(view.orientation)[0]))

    def update(self, dt: float, opening: bool) -> None:
        self._opened += (opening - self._opened) * min(1.0, dt * _GLIDE)
        opened, zoom = self._opened, self._corner.get_sx()
        corner = self._corner.get_pos() / zoom
        rise = (0, 0, self._open_rise / zoom * opened)
        self.node.set_pos((corner - self._inset) * (1 - opened) - corner + rise)
        self.node.set_scale(1 + (self._open_scale / zoom - 1) * opened)
