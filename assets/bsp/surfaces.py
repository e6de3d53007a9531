"""Flattens the stages of a surface's script into one picture, which one pass can draw."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from assets.bsp import lumps, pictures
from assets.bsp.archive import Library
from assets.bsp.lumps import Bsp, Table
from assets.bsp.scripts import LIGHTMAP, REPLACE, WHITE, Script, Stage, read_scripts
from assets.colour import Floats, to_bytes

MAX_SCRIPT_BYTES = 16 << 20  # of all scripts together
SKY_SIZE = 512  # pixels

_FILTER = ("dst_color", "zero")
_LIQUIDS = {lumps.LAVA: "lava", lumps.SLIME: "slime", lumps.WATER: "water"}
_GLASS = (22, 30, 36, 70)
_DRIFT = (0.02, 0.01)  # pictures a second
# The faces of a cube map in OpenGL's order, with Y up, as the sky shader reads it.
_BOX_SIDES = ("rt", "lf", "up", "dn", "bk", "ft")

_Finder = Callable[[str], Floats | None]


class Cover(IntEnum):
    """How a surface covers what is behind it, and so what its picture's alpha means."""

    SOLID = 0  # the share of the colour that shines by itself
    CUT_OUT = 1  # whether there is anything there
    BLENDED = 2  # the share that is hidden; the colour is added
    SKY = 3


class Surface(NamedTuple):
    cover: Cover
    picture: Table  # bytes of RGBA, top row first; for a sky box, six such
    lit: bool = True
    two_sided: bool = False
    scale: tuple[float, float] = (1.0, 1.0)
    scroll: tuple[float, float] = (0.0, 0.0)
    found: bool = True  # not a stand-in


class Surfaces:
    def __init__(self, bsp: Bsp, library: Library, size: int) -> None:
        self._bsp, self._library, self._size = bsp, library, size
        self._find: _Finder = lru_cache(4)(partial(pictures.find, library, size=size))
        texts, room = [], MAX_SCRIPT_BYTES
        for name in reversed(library.scripts()):
            data = library.read(name) or b""
            if (room := room - len(data)) < 0:
                break
            texts.append(data.decode("latin-1"))
        names = {bsp.texture_name(index) for index in range(len(bsp.textures))}
        self._scripts = read_scripts(reversed(texts), names)

    def __call__(self, texture: int) -> Surface | None:
        """None if it is not drawn."""
        name, record = self._bsp.texture_name(texture), self._bsp.textures[texture]
        script = self._scripts.get(name, Script())
        if record["flags"] & lumps.SKY or "sky" in script.parameters:
            return self._sky(name, script)
        if record["flags"] & lumps.NO_DRAW or "nodraw" in script.parameters:
            return None
        if not script.stages and (record["contents"] & lumps.FOG or "trans" in script.parameters):
            return None
        for stages in (script.stages, _plain(name), _plain(script.preview)):
            if surface := _flattened(stages, self._find, self._size):
                return surface._replace(two_sided=script.two_sided)
            if script.stages and script.stages[0].blend != REPLACE:
                break
        return self._stand_in(name, int(record["contents"]), script)

    def _stand_in(self, name: str, contents: int, script: Script) -> Surface | None:
        for bit, kind in _LIQUIDS.items():
            if contents & bit:
                clear = bit == lumps.WATER
                picture = to_bytes(pictures.liquid(kind, self._size) * (0.6 if clear else 1.0))
                cover = Cover.BLENDED if clear else Cover.SOLID
                return Surface(cover, picture, False, True, scroll=_DRIFT, found=False)
        see_through = script.stages and script.stages[0].blend != REPLACE
        if see_through or contents & lumps.TRANSLUCENT:
            if not contents & lumps.SOLID:
                return None  # A flame or a beam of light is better left out than made of stone.
            pane = np.full((self._size, self._size, 4), _GLASS, np.uint8)
            return Surface(Cover.BLENDED, pane, False, found=False)
        if re.search("sky|skies", name):  # Some compilers leave the flag out.
            return self._sky(name, script)
        painted = pictures.stand_in(name, self._size)
        painted[..., 3] = painted[..., 2] > 0.75  # Only a lamp is so bright.
        return Surface(Cover.SOLID, to_bytes(painted), two_sided=script.two_sided, found=False)

    def _sky(self, name: str, script: Script) -> Surface:
        find = partial(pictures.find, self._library, size=SKY_SIZE)
        sides = [find(f"{script.sky_box}_{side}") for side in _BOX_SIDES] if script.sky_box else []
        if found := [side for side in sides if side is not None]:
            box = [to_bytes(found[0] * 0 if side is None else side) for side in sides]
            box[2], box[3] = np.rot90(box[2]), np.rot90(box[3], -1)
            return Surface(Cover.SKY, np.array(box))
        stages = script.stages or [Stage(name)]
        stages = [replace(stages[0], blend=REPLACE, test=""), *stages[1:]]
        if layers := _flattened(stages, find, SKY_SIZE):
            return layers._replace(cover=Cover.SKY)
        picture = to_bytes(pictures.clouds(SKY_SIZE))
        return Surface(Cover.SKY, picture, scale=(3.0, 3.0), scroll=(0.006, 0.003), found=False)


def _plain(image: str) -> list[Stage]:
    return [Stage(LIGHTMAP), Stage(image, _FILTER)]


def _flattened(stages: list[Stage], find: _Finder, size: int) -> Surface | None:
    """Play the stages in full light and in none, over black and over white, and compare."""
    pictured = [each for each in stages if each.image not in (LIGHTMAP, WHITE)]
    loaded = {each.image: find(each.image) for each in pictured}
    usable = [each for each in pictured if loaded[each.image] is not None]
    if not stages or (pictured and not usable):
        return None
    # The last stage that hides what is under it sets the size and the drift of the whole.
    covering = [each for each in usable if not each.mirrored and each.blend[1] != "one"]
    main = covering[-1] if covering else (usable or stages)[0]
    layers = [
        (each, _laid(loaded.get(each.image), each, main))
        for each in stages
        if each in usable or each not in pictured
    ]
    # Light is applied once, when drawing, even where a script asks for it twice over.
    layers = [(replace(s, blend=_FILTER) if _doubles_light(s) else s, at) for s, at in layers]
    lit = any(each.image == LIGHTMAP or each.vertex_lit for each in stages)
    picture = np.empty((size, size, 4), np.float32)
    picture[..., :3] = bright = _played(layers, 1.0, 0.0)
    first, texels = layers[0]
    if first.blend != REPLACE and not first.test:
        through = (_played(layers, 1.0, 1.0) - bright).mean(axis=-1)
        cover = Cover.BLENDED if through.max() > 0.02 else Cover.SOLID
        picture[..., 3] = 1 - through
    else:
        cover = Cover.CUT_OUT if first.test else Cover.SOLID
        picture[..., 3] = _passing(first, texels)[..., 0]
    if cover is Cover.SOLID:
        shining = _played(layers, 0.0, 0.0) if lit else bright
        picture[..., 3] = _sum(shining) / np.maximum(_sum(bright), 1e-3)
    elif cover is Cover.CUT_OUT:  # with colour in the holes too, or edges would be dark
        picture[..., :3] = _played([(replace(first, test=""), texels), *layers[1:]], 1.0, 0.0)
    return Surface(cover, to_bytes(picture), lit, scale=main.scale, scroll=main.scroll)


def _doubles_light(stage: Stage) -> bool:
    return stage.image == LIGHTMAP and stage.blend == ("dst_color", "src_color")


def _sum(colours: Floats) -> Floats:
    total: Floats = colours[..., 0] + colours[..., 1] + colours[..., 2]
    return total


def _laid(picture: Floats | None, stage: Stage, main: Stage) -> Floats:
    """A stage's picture, tinted, and repeated as often as it fits into the main one."""
    if picture is None:
        picture = np.ones((1, 1, 4), np.float32)
    elif stage.mirrored:
        picture = picture[::8, ::8].mean(axis=(0, 1), keepdims=True)
    elif stage.scale != main.scale:
        size = len(picture)
        across, down = (
            np.arange(size) * max(1, round(min(8.0, abs(own / other)))) % size
            for own, other in zip(stage.scale, main.scale, strict=True)
        )
        picture = picture[down][:, across]
    tint = (*stage.tint, stage.alpha)
    return picture if min(tint) == 1 else picture * np.array(tint, np.float32)


def _passing(stage: Stage, texels: Floats) -> Table:
    alpha = texels[..., 3:]
    if not stage.test:
        return np.ones((1, 1, 1), bool)
    return alpha < 0.5 if stage.test == "lt128" else alpha >= (0.1 if stage.test == "gt0" else 0.5)


def _played(layers: list[tuple[Stage, Floats]], light: float, behind: float) -> Floats:
    under: Floats = np.full((1, 1, 3), behind, np.float32)
    for stage, texels in layers:
        colour, alpha = texels[..., :3], texels[..., 3:]
        if stage.image == LIGHTMAP or stage.vertex_lit:
            colour = colour * light
        terms = {"src_color": colour, "src_alpha": alpha, "dst_color": under}
        mixed: Floats = np.zeros((1, 1, 3), np.float32)
        for name, value in zip(stage.blend, (colour, under), strict=True):
            if name in ("zero", "one_minus_dst_alpha"):
                continue
            factor = terms.get(name.removeprefix("one_minus_"))
            if factor is not None:
                value = value * (1 - factor if name.startswith("one_minus_") else factor)
            mixed = mixed + value
        under = np.where(_passing(stage, texels), mixed, under) if stage.test else mixed
    return under
