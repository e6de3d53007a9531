"""Shows what moves: the ghosts with their light and their voices, and the pills."""

import math

import numpy as np
from panda3d.core import CullFaceAttrib

from assets import nodes
from assets.colour import faded
from assets.mesh import Mesh
from assets.nodes import EYES, Node
from assets.speaker import SoundBank
from games.events import Outcome
from games.pamcan import palette
from games.pamcan.board import PITCH, TOUCH, Board, centre_of
from games.pamcan.ghosts import NAMES, Mode
from games.pamcan.hall import Hall
from games.pamcan.rules import PamcanRules
from input.pose import Vec3, add, bearing, clamp, level_distance, sub, wrapped

GHOST_HEIGHT, PILL_HEIGHT = 1.25, 1.05  # m
BLINK_HZ = 2.0
_LOOKS = ("hunting", "scared", "waking", "eaten")
_BY_TUNNEL = 3  # rows either side of the tunnel's, in which things show through it
_STARE = 5.0  # m within which a hunting ghost turns its face to the player
_LOOM = 2.6  # m
_NEVER = 1e9


def figure(parent: Node, mesh: Mesh, reflected: bool = True) -> Node:
    """A model, with its image in the floor."""
    holder = parent.attach_new_node("figure")
    model = nodes.attach(holder, mesh)
    model.set_shader(nodes.shader("pamcan_figure"))
    if reflected:
        image = nodes.see_through(model.copy_to(holder))
        image.set_shader(nodes.shader("pamcan_figure", "MIRROR", "ADDED"))
        image.set_attrib(CullFaceAttrib.make_reverse())
        nodes.pad_bounds(image, 2 * GHOST_HEIGHT)
    return holder


def pool(parent: Node, mesh: Mesh) -> Node:
    node = nodes.see_through(nodes.attach(parent, mesh))
    node.set_shader(nodes.shader("pamcan_figure", "ADDED"))
    return node


class Pills:
    """All of them in one draw call, with their reflections and their images beyond the tunnel."""

    def __init__(self, parent: Node, rules: PamcanRules) -> None:
        board = rules.board
        spots, owners = [], []
        for index, tile in enumerate(board.pills):
            x, y, _ = centre_of(tile)
            eaten = _NEVER if tile in rules.pills else -_NEVER
            for lap in (-1, 0, 1) if abs(tile[1] - board.tunnel[0][1]) <= _BY_TUNNEL else (0,):
                for z in (-PILL_HEIGHT, PILL_HEIGHT):
                    spots.append((x + lap * board.period, y, z, 0, 0, tile in board.powers, eaten))
                    owners.append(index)
        vertices = np.repeat(np.array(spots, float), 4, axis=0)
        vertices[:, 3:5] = np.tile([(-1, -1), (1, -1), (1, 1), (-1, 1)], (len(spots), 1))
        self._owners = np.repeat(owners, 4)
        triangles = np.arange(len(spots))[:, None] * 4 + (0, 1, 2, 0, 2, 3)
        columns = (("vertex", 3), ("pill", 4))
        self._node = nodes.see_through(nodes.geometry(parent, columns, vertices, triangles))
        self._node.set_shader(nodes.shader("pamcan_pill"))
        nodes.never_cull(self._node)

    def eat(self, index: int, seconds: float) -> None:
        array = self._node.node().modify_geom(0).modify_vertex_data().modify_array(0)
        vertices = np.frombuffer(memoryview(array).cast("B"), np.float32).reshape(-1, 7)
        vertices[self._owners == index, 6] = seconds


def _heard_at(board: Board, point: Vec3, ear: Vec3) -> Vec3:
    """Where it is, or its image if the way through the tunnel is the shorter."""
    image, row = board.near_copy(point, ear), board.tunnel[0][1] * PITCH
    through = abs(image[0] - ear[0]) + abs(point[1] - row) + abs(ear[1] - row)
    return image if through < abs(point[0] - ear[0]) + abs(point[1] - ear[1]) else point


class Spectre:
    """One ghost."""

    def __init__(self, hall: Hall, meshes: dict[str, Mesh], rules: PamcanRules, index: int) -> None:
        self._hall, self._rules, self._index = hall, rules, index
        self._holders = [hall.root.attach_new_node("ghost") for _ in range(2)]  # and its image
        whole = self._holders[0].attach_new_node("whole")
        whole.instance_to(self._holders[1])
        self._body = whole.attach_new_node("body")
        self._looks = {
            look: figure(self._body, meshes[f"{NAMES[index]} {look}"]) for look in _LOOKS
        }
        self._pool = pool(whole, meshes["pool"])
        self._look = self._voice = ""
        self._yaw, self._size = math.pi, 1.0
        self.heard_at = rules.ghosts[index].position(rules.board)

    def update(self, dt: float, t: float, eye: Vec3, sounds: SoundBank) -> None:
        rules, board, index = self._rules, self._rules.board, self._index
        ghost = rules.ghosts[index]
        at = ghost.position(board)
        self.heard_at = near = _heard_at(board, at, eye)
        look = "eaten" if ghost.mode is Mode.RETURNING else "hunting"
        if ghost.frightened:
            look = "waking" if rules.fright_ending and t * BLINK_HZ % 1 < 0.5 else "scared"
        colour = palette.PALE if look == "scared" else palette.GHOSTS[index]
        if look != self._look:
            self._look = look
            for name, node in self._looks.items():
                (node.show if name == look else node.hide)()
            self._pool.set_color_scale(colour)
        gone = rules.outcome is Outcome.WON
        strength = 0.0 if gone else 0.62 if look == "hunting" and ghost.abroad else 0.34
        self._hall.light(index, add(near, (0, 0, GHOST_HEIGHT)), 6.0, faded(colour, strength))
        self._speak(sounds, add(near, (0, 0, GHOST_HEIGHT)))

        dx, dy = board.way(ghost.tile, ghost.toward)
        staring = ghost.mode is Mode.HOUSED or level_distance(near, eye) < _STARE
        yaw = bearing(sub(eye, near) if staring else (dx, dy, 0))[0]
        ease = min(1.0, dt * 7)
        self._yaw += wrapped(yaw - self._yaw) * ease
        size = 0.001 if gone else 0.72 if ghost.frightened else 1.0
        self._size += (size - self._size) * ease
        if look == "eaten":  # It flies through the player, and must not fill their view.
            self._size = clamp((level_distance(near, eye) - 0.8) / 3, 0.001, self._size)
        roll = 5 * math.sin(t * 31) if ghost.frightened else 4 * math.sin(t * 1.7 + index)
        # At the last moment it rises and draws itself in, so that the player sees its whole face.
        close = clamp((_LOOM - level_distance(near, eye)) / (_LOOM - TOUCH), 0, 1)
        self._body.set_pos_hpr_scale(
            (0, 0, GHOST_HEIGHT + 0.25 * close + 0.07 * math.sin(t * 2.6 + index * 1.7)),
            (math.degrees(self._yaw), 0, t * 400 if look == "eaten" else roll),
            (self._size * (1 - 0.3 * close),) * 3,
        )
        image = add(at, (math.copysign(board.period, eye[0] - at[0]), 0, 0))
        by_tunnel = abs(ghost.tile[1] - board.tunnel[0][1]) <= _BY_TUNNEL
        for holder, place, exists in zip(
            self._holders, (at, image), (True, by_tunnel), strict=True
        ):
            holder.set_pos(place)
            (holder.show if exists and self._hall.sees(place) else holder.hide)(EYES)
        self._holders[1].hide(nodes.ONLOOKERS)

    def _speak(self, sounds: SoundBank, at: Vec3) -> None:
        """Softer the longer the way to it is, so that loud means dangerous and not only near."""
        rules, name = self._rules, NAMES[self._index]
        ghost = rules.ghosts[self._index]
        voice = f"{name} scared" if ghost.frightened else name
        if rules.outcome or ghost.mode is Mode.RETURNING:
            voice = ""
        if voice != self._voice:
            sounds.stop(self._voice)
            self._voice = voice
        steps = rules.board.steps[rules.tile].get(ghost.toward, 16)
        sounds.loop(voice, at, clamp(1.35 - steps / 16, 0.3, 1.0))
