"""Flat shapes, text and pictures for panels in the 3D scene.

A canvas is 1280 by 720 units with the origin in the middle, X right and Y up. The display decides
where it hangs, so the same panel serves a window and a headset.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import (
    DynamicTextFont,
    SamplerState,
    TextFont,
    TextNode,
    Texture,
    TransparencyAttrib,
)

from assets import nodes
from assets.colour import Colour, Floats, faded, rgba
from assets.lettering import font_file
from assets.mesh import unit
from assets.nodes import Node

WIDTH, HEIGHT = 1280, 720
INSET = "inset"  # the name of a node from `Canvas.beside`

INK = rgba("#151a2b")
PAPER = rgba("#fff6e6")
MUTED = rgba("#b4b7cc")
GOLD = rgba("#ffc55a")
GLASS = faded(INK, 0.8)

_COLUMNS = (("vertex", 3), ("color", 4), ("texcoord", 2))
_ALIGN: dict[str, Any] = {
    "left": TextNode.A_left,
    "centre": TextNode.A_center,
    "right": TextNode.A_right,
}
# The inside of a `rounded` outline: its corners, and the octagon between them. A fan from the
# middle would be long slivers, which are slow to draw in software.
_BOX_FILL = np.array(
    [(at, at + step, at + step + 1) for at in (0, 6, 12, 18) for step in range(1, 5)]
    + [(0, 5, 6), (0, 6, 11), (0, 11, 12), (0, 12, 23), (12, 17, 18), (12, 18, 23)]
)
_ANGLES = (np.arange(4)[:, None] + np.linspace(0, 1, 6)) * math.pi / 2
_QUARTERS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=-1)  # of a circle
_CONTROLS = dict.fromkeys(set(range(ord(" "))) - {ord("\n")})
_BOUNDLESS = 2e4
_CAP_HEIGHT = 0.7  # of the font's size
_CORNER_DROP = 110.0  # that an inset sinks by, for each time that the corner above it is enlarged


class Rect(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.width / 2, self.bottom + self.height / 2)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.bottom - by, self.width + 2 * by, self.height + 2 * by)


def centred(x: float, y: float, width: float, height: float) -> Rect:
    return Rect(x - width / 2, y - height / 2, width, height)


def plane(parent: Node, name: str, order: int) -> Node:
    """A node whose sketches and labels are drawn over the scene."""
    node = parent.attach_new_node(name)
    node.set_shader(nodes.shader("panel"))
    node.set_transparency(TransparencyAttrib.M_alpha, 1)  # over the font's own choice
    node.set_depth_test(False)
    node.set_depth_write(False)
    node.set_two_sided(True)
    node.set_bin("fixed", order)
    return node


class Canvas:
    """Drawn over the scene, in the order in which things were added to it.

    In a headset `root` hangs in the room. `face` lies under it and always covers the view, so it
    is for fades and tints, and never for anything to read.
    """

    def __init__(self, parent: Node) -> None:
        self.face, self.root = plane(parent, "face", -5), plane(parent, "canvas", 0)
        self._half = (WIDTH / 2, HEIGHT / 2)
        self.zoom = 1.0  # of the HUDs made from now on, for a screen that is read from afar

    def edge(self, parent: Node, x: int, y: int) -> Node:
        """A node that stays at an edge or corner of the view. Each of x and y is -1, 0 or 1."""
        node = parent.attach_new_node("edge")
        node.set_tag("edge", f"{x} {y}")
        node.set_pos(x * self._half[0], 0, y * self._half[1])
        return node

    def zoomed(self, parent: Node, x: int, y: int, most: float = math.inf) -> Node:
        """An edge for a part of a HUD, enlarged by `zoom`, or by `most` if that is less."""
        node = self.edge(parent, x, y)
        node.set_scale(min(self.zoom, most))
        return node

    def beside(self, parent: Node) -> Node:
        """The middle of the left edge, for an inset. It makes way for an enlarged corner."""
        node = self.edge(parent, -1, 0).attach_new_node(INSET)
        node.set_z(-_CORNER_DROP * (self.zoom - 1))
        return node

    def extend(self, width: float, height: float) -> None:
        """Tell the canvas how much of its plane is in view."""
        self._half = (width / 2, height / 2)
        for node in self.root.find_all_matches("**/=edge"):
            x, y = map(int, node.get_tag("edge").split())
            node.set_pos(x * self._half[0], 0, y * self._half[1])


def rounded(rect: Rect, radius: float) -> Floats:
    """The outline of a rectangle with round corners, anticlockwise."""
    radius = min(radius, rect.width / 2 - 0.01, rect.height / 2 - 0.01)
    inner = rect.grown(-radius)
    left, bottom, right, top = inner.left, inner.bottom, inner.right, inner.top
    middles = np.array([(right, top), (left, top), (left, bottom), (right, bottom)])
    return np.reshape(middles[:, None] + radius * _QUARTERS, (-1, 2))


def regular(x: float, y: float, radii: Sequence[float], corners: int, turn: float = 0.0) -> Floats:
    """A polygon with a corner at the top. Two radii make a star."""
    reach = radii[0] if len(radii) == 1 else np.resize(radii, corners)[:, None]
    return np.asarray(_circle(corners, turn) * reach + (x, y))


@lru_cache(64)
def _circle(corners: int, turn: float) -> Floats:
    angles = math.pi / 2 + turn + np.arange(corners) * math.tau / corners
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _outward(points: Floats) -> Floats:
    edges = unit(np.concatenate((points[1:], points[:1])) - points)
    return unit((edges + np.concatenate((edges[-1:], edges[:-1])))[:, ::-1] * (1, -1))


@lru_cache(256)
def _bands(rings: int, points: int) -> np.typing.NDArray[np.int_]:
    """The triangles between closed lines of so many points."""
    index = np.arange(rings * points).reshape(rings, points)
    after = np.roll(index, -1, axis=1)
    corners = (index[:-1], index[1:], after[1:], index[:-1], after[1:], after[:-1])
    return np.stack(corners, axis=-1).reshape(-1, 3)


class Sketch:
    """Shapes with soft edges, gathered into one draw call."""

    def __init__(self) -> None:
        self._vertices: list[Floats] = []
        self._triangles: list[np.typing.NDArray[np.int_]] = []
        self._count = 0

    def polygon(self, outline: ArrayLike, colour: Colour, feather: float = 1.2) -> "Sketch":
        """Anticlockwise, and with all of it in sight of its middle."""
        points = np.asarray(outline, float)
        edge = _outward(points) * feather / 2
        middle = np.broadcast_to(points.mean(axis=0), points.shape)
        return self._rings([middle, points - edge, points + edge], (1, 1, 0), colour)

    def outline(self, outline: Floats, colour: Colour, thickness: float) -> "Sketch":
        offsets = np.array([-1, -1, 1, 1]) * thickness / 2 + (-0.6, 0.6, -0.6, 0.6)
        outward = _outward(outline)
        return self._rings([outline + outward * by for by in offsets], (0, 1, 1, 0), colour)

    def trail(self, points: Floats, colour: Colour, thickness: float) -> "Sketch":
        """An open line that fades away toward its start."""
        ends = np.concatenate((points[:1], points, points[-1:], points[-1:]))
        points = ends[1:-1]
        across = unit((ends[2:] - ends[:-2])[:, ::-1] * (0.5, -0.5) + 1e-9)
        offsets = np.array([-1, -1, 1, 1]) * thickness / 2 + (-0.6, 0.6, -0.6, 0.6)
        self._rings([points + across * by for by in offsets], (0, 1, 1, 0), colour)
        fading = np.arange(len(points)) / max(len(points) - 2, 1)
        fading[-1] = 0
        self._vertices[-1].reshape(4, len(points), -1)[..., 6] *= fading
        return self

    def hole(self, clear: float, covered: float, colour: Colour) -> "Sketch":
        """Covers all but a round hole, whose edge is soft between the two radii."""
        radii = (*np.linspace(clear, covered, 4), covered * 40)
        return self._rings([regular(0, 0, [r], 32) for r in radii], (0, 0.26, 0.74, 1, 1), colour)

    def dial(self, radius: float, thickness: float, share: float, colour: Colour) -> "Sketch":
        """Part of a ring round the origin, clockwise from the top."""
        angles = np.linspace(0, share * math.tau, 24)[:, None]
        line = np.c_[np.sin(angles), np.cos(angles)]
        edges = (line * (radius + thickness / 2), line[::-1] * (radius - thickness / 2))
        return self._rings(
            [np.vstack(edges), np.vstack([line, line[::-1]]) * radius], (1, 1), colour
        )

    def _rings(self, rings: Sequence[Floats], alphas: Sequence[float], colour: Colour) -> "Sketch":
        """Fill the bands between closed lines of as many points each."""
        vertices = np.zeros((len(rings), len(rings[0]), 9))
        vertices[..., 0:3:2], vertices[..., 3:7] = rings, colour
        vertices[..., 6] *= np.array(alphas)[:, None]
        self._vertices.append(vertices.reshape(-1, 9))
        self._triangles.append(self._count + _bands(*vertices.shape[:2]))
        self._count += len(self._vertices[-1])
        return self

    def box(
        self, rect: Rect, colour: Colour, radius: float = 12.0, feather: float = 1.2
    ) -> "Sketch":
        points = rounded(rect, radius)
        edge = _outward(points) * feather / 2
        self._triangles.append(self._count + _BOX_FILL)
        return self._rings([points - edge, points + edge], (1, 0), colour)

    def line(
        self, start: Sequence[float], end: Sequence[float], thickness: float, colour: Colour
    ) -> "Sketch":
        (x0, y0), (x1, y1) = start, end
        gain = thickness / 2 / (math.dist(start, end) or 1.0)
        dx, dy = (y1 - y0) * gain, (x0 - x1) * gain
        corners = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
        return self.polygon(corners, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> "Sketch":
        return self.polygon(regular(x, y, [radius], 24), colour)

    def star(self, x: float, y: float, radius: float, colour: Colour) -> "Sketch":
        return self.polygon(regular(x, y, [radius, radius * 0.5], 10), colour)

    def heart(self, x: float, y: float, radius: float, colour: Colour) -> "Sketch":
        t = np.linspace(math.tau, 0, 28, endpoint=False) - 0.1
        up = np.cos(t) - (5 * np.cos(2 * t) + 2 * np.cos(3 * t) + np.cos(4 * t)) / 13
        return self.polygon(np.c_[np.sin(t) ** 3, 0.8 * up] * radius + (x, y), colour)

    def redraw(self, parent: Node) -> None:
        """Draw it in place of all that hangs on `parent`."""
        parent.node().remove_all_children()
        self.draw(parent)

    def draw(self, parent: Node, picture: tuple[Texture, Rect] | None = None) -> Node:
        """With a picture, the shapes show the part of it that they cover."""
        if not self._vertices:
            return parent.attach_new_node("empty")
        vertices = np.vstack(self._vertices)
        if picture:
            frame = picture[1]
            vertices[:, 7:] = (vertices[:, (0, 2)] - frame[:2]) / frame[2:]
        node = nodes.geometry(parent, _COLUMNS, vertices, np.vstack(self._triangles))
        if picture:
            node.set_shader(nodes.shader("panel", "PICTURE"))
            node.set_texture(picture[0])
        return node


def veil(parent: Node, colour: Colour) -> Node:
    """Covers the whole view, however wide."""
    return Sketch().box(centred(0, 0, _BOUNDLESS, _BOUNDLESS), colour).draw(parent)


def load_fonts() -> None:
    """Each takes several frames, which would be a hitch when its first label came."""
    for bold in (False, True):
        _font(bold)


@cache
def _font(bold: bool) -> DynamicTextFont:
    font = DynamicTextFont(font_file(bold))
    font.render_mode = TextFont.RM_distance_field
    font.pixels_per_unit = 48
    font.set_page_size(1024, 512)
    font.minfilter = font.magfilter = SamplerState.FT_linear
    for character in (*range(33, 127), *map(ord, "äöüÄÖÜß")):
        font.get_glyph(character)
    return font


class Label:
    """Text whose first line is centred on `y`. Too wide for `width`, it wraps or shrinks."""

    def __init__(
        self,
        parent: Node,
        text: str,
        at: tuple[float, float],
        size: float,
        colour: Colour = PAPER,
        align: str = "left",
        bold: bool = False,
        width: float = math.inf,
        wrap: bool = False,
    ) -> None:
        self._text = TextNode("label")
        self._text.font = _font(bold)
        self._text.align = _ALIGN[align]
        if wrap:
            self._text.wordwrap = width / size
        self._at, self._size, self._most = at, size, width
        self._shown: str | None = None
        self.node = parent.attach_new_node(self._text)
        self.node.set_shader(nodes.shader("panel", "TEXT"))
        self.node.set_color_scale(colour)
        self.width = self.height = 0.0
        self.set(text)

    def set(self, text: str) -> None:
        if text == self._shown:
            return
        self._shown = text
        # Panda3D reads control characters as mark-up.
        self._text.set_wtext(text.translate(_CONTROLS))
        size = min(self._size, self._most / max(self._text.get_width(), 1e-6))
        self.width, self.height = self._text.get_width() * size, self._text.get_height() * size
        self.node.set_scale(size)
        self.node.set_pos(self._at[0], 0, self._at[1] - size * _CAP_HEIGHT / 2)
