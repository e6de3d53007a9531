"""The map with the ghosts' mood under it, and the sign of each ghost, which the HUD uses too."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assets import nodes
from assets.canvas import GLASS, GOLD, INK, MUTED, PAPER, Label, Rect, Sketch, centred, regular
from assets.colour import Colour, faded, mix, rgba, smoothstep, to_bytes
from assets.nodes import Node
from assets.wording import Messages
from games.minimap import DART, Minimap
from games.pamcan import palette
from games.pamcan.board import PITCH, Tile, centre_of, index_at
from games.pamcan.ghosts import Mode
from games.pamcan.rules import PamcanRules
from input.pose import Pose, Vec2

_WIDTH = 236.0  # canvas units
_OPEN_SCALE, _OPEN_RISE = 2.1, 44.0
_MOODS = {"scatter": MUTED, "chase": rgba("#ff7a66"), "fright": GOLD}
_PIXELS = 18  # to a tile
_FLOOR = rgba("#0b0a20")
_SIGN_SCALE = 0.85


def _outlines(index: int) -> Sequence[Sequence[Vec2]]:
    """A ghost's silhouette, about 20 units across."""
    flame = [(0, -10), (7, -3), (8, 9), (3.5, 4), (0, 11), (-3.5, 4), (-8, 9), (-7, -3)]
    moth = [(0, -4), (8, -9), (6, -1), (11, 8), (0, 4), (-11, 8), (-6, -1), (-8, -9)]
    top = [(0, -11), (5, -2), (11, 0), (5, 2), (0, 11), (-5, 2), (-11, 0), (-5, -2)]
    cap = [(10, -1), (7, 5), (3, 8), (-3, 8), (-7, 5), (-10, -1)]
    arms = [[(x, -10.0), (x + 2, 0.0), (x - 2, 0.0)] for x in (-5.0, 0.0, 5.0)]
    signs: Sequence[Sequence[Sequence[Vec2]]] = ([flame], [moth], [top], [cap, *arms])
    return signs[index]


def ghost_sign(index: int, colour: Colour, hollow: bool = False) -> Sketch:
    sketch = Sketch()
    layers = ((1.3, colour), (0.8, INK)) if hollow else ((1.3, INK), (1.0, colour))
    for scale, ink in layers:
        for outline in _outlines(index):
            sketch.polygon(np.array(outline) * scale, ink)
    return sketch


def fruit_sign(sketch: Sketch, x: float, y: float, colour: Colour) -> Sketch:
    """A bunch of grapes."""
    for dx, dy in ((-5.4, 2), (0, 2), (5.4, 2), (-2.7, -2.7), (2.7, -2.7), (0, -7.4)):
        sketch.disc(x + dx, y + dy, 2.7, colour)
    return sketch.polygon(np.array([(0, 5), (4, 6), (6, 10), (1, 9)]) + np.array((x, y)), colour)


def _patch(tile: Tile) -> tuple[slice, slice]:
    x, y = (at * _PIXELS for at in tile)
    return (slice(y, y + _PIXELS), slice(x, x + _PIXELS))


def _drawn(rules: PamcanRules, neon: palette.Neon) -> NDArray[np.uint8]:
    """The walls, with each tile's centre in the middle of its patch."""
    board = rules.board
    xs, ys = (
        [index_at(((pixel + 0.5) / _PIXELS - 0.5) * PITCH) for pixel in range(tiles * _PIXELS)]
        for tiles in (board.width + 1, board.height)
    )
    signs = np.array([list(row) for row in board.rows])
    signs = signs.take(ys, axis=0, mode="clip").take(xs, axis=1, mode="wrap")
    solid = (signs == "#").astype(np.float32)
    for axis in (0, 1, 0, 1):
        solid = np.mean([np.roll(solid, by, axis) for by in range(-2, 3)], axis=0)
    hue = mix(neon.south, neon.north, np.linspace(0, 1, len(ys))[:, None])
    picture = mix(
        _FLOOR, hue, smoothstep(0.3, 0.55, solid) * (1 - 0.72 * smoothstep(0.75, 0.95, solid))
    )
    return to_bytes(mix(picture, neon.accent, 0.6 * (signs == "-") + 0.16 * (signs == "H")))


class Chart:
    def __init__(self, corner: Node, rules: PamcanRules, say: Messages) -> None:
        self._rules, self._say, board = rules, say, rules.board
        self._bare = _drawn(rules, palette.LEVELS[rules.options.level - 1])
        picture = self._bare.copy()
        reach = np.hypot(*(np.mgrid[:_PIXELS, :_PIXELS] - (_PIXELS - 1) / 2))
        dot = smoothstep(4.2, 3.0, reach)
        ringed = np.maximum(dot, smoothstep(1.7, 0.9, np.abs(reach - 7.4)))
        for tile in rules.pills:
            shape, ink = (ringed, PAPER) if tile in board.powers else (dot, palette.PILL)
            picture[_patch(tile)] = to_bytes(mix(picture[_patch(tile)] / 255, ink, shape))
        self._texture = nodes.texture(picture)
        per_metre = _WIDTH / (board.width + 1) / PITCH
        size = (_WIDTH, board.height * PITCH * per_metre)
        middle = (board.period / 2, (board.height - 1) * PITCH / 2)
        self._map = Minimap(corner, self._texture, size, middle, per_metre, _OPEN_SCALE, _OPEN_RISE)
        node = self._map.node

        self._fruit = fruit_sign(Sketch().disc(0, 0, 12, INK), 0, 0, palette.FRUIT).draw(node)
        self._ghosts = [
            [
                sign.draw(node)
                for sign in (ghost_sign(index, colour), ghost_sign(index, palette.PALE, True))
            ]
            for index, colour in enumerate(palette.GHOSTS)
        ]
        player = Sketch().polygon([(0, 0), (17, 24), (0, 29), (-17, 24)], faded(PAPER, 0.16))
        player.polygon(regular(0, 0, [9.5], 16), INK).polygon(DART * 1.05, PAPER)
        self._player = player.draw(node)

        below, bar = -size[1] / 2 - 28, Rect(0, -15, _WIDTH + 16, 30)
        Sketch().box(centred(0, below, bar.width, bar.height), GLASS, 12).draw(node)
        self._bar = Sketch().box(bar, faded(GOLD, 0.3), 12).draw(node)
        self._bar.set_pos(-bar.width / 2, 0, below)
        self._mood = Label(node, "", (0, below), 20, align="centre", bold=True)

    def eat(self, tile: Tile) -> None:
        pixels = np.asarray(self._texture.modify_ram_image(), np.uint8).reshape(self._bare.shape)
        pixels[_patch(tile)] = self._bare[_patch(tile)][..., (2, 1, 0, 3)]

    def update(self, dt: float, view: Pose, blink: bool) -> None:
        rules = self._rules
        self._map.update(dt, rules.map_open)
        self._map.place_player(self._player, view)
        self._show_mood()
        for ghost, signs in zip(rules.ghosts, self._ghosts, strict=True):
            hollow = ghost.frightened and not (blink and rules.fright_ending)
            signs[not hollow].hide()
            signs[hollow].show()
            signs[hollow].set_scale(_SIGN_SCALE * (0.45 if ghost.mode is Mode.RETURNING else 1))
            self._map.place(signs[hollow], ghost.position(rules.board))
        if rules.fruit:
            self._fruit.show()
            self._fruit.set_scale(1.0 if blink else 0.85)
            self._map.place(self._fruit, centre_of(rules.fruit))
        else:
            self._fruit.hide()

    def _show_mood(self) -> None:
        rules = self._rules
        mood = "fright" if rules.fright_left else "chase" if rules.chasing else "scatter"
        self._mood.set(self._say(f"pamcan.hud.{mood}"))
        self._mood.node.set_color_scale(_MOODS[mood])
        self._bar.set_sx(max(1e-3, rules.fright_left / rules.fright_seconds))
        (self._bar.show if rules.fright_left else self._bar.hide)()
