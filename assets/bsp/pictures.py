"""Decodes a map's JPG, TGA and PNG pictures, and paints stand-ins for those that are missing."""

import io
import re
import warnings
import zlib

import numpy as np
from PIL import Image

from assets import noise
from assets.bsp.archive import Library
from assets.colour import Floats, gradient, mix, rgb, smoothstep

MAX_PIXELS = 4096 * 4096

_FORMATS = {".tga": "TGA", ".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG"}
# A stand-in goes by a word in the name: its colours, and the blocks across and down one picture.
_MASONRY = (
    ("wood|plank|board|crate", ("#8a6844", "#7a5c40"), (4, 1)),
    ("brick", ("#8d6252", "#85705f"), (2, 6)),
    ("grass|moss|leaf|plant|tree", ("#5d7442",), (0, 0)),
    ("rock|dirt|sand|ground|terrain|mud", ("#7f7463", "#70695f"), (0, 0)),
    ("metal|steel|iron|rust|trim|support|tech|base", ("#6c7680", "#7a746c", "#5f6b70"), (1, 2)),
    ("floor|tile|ceil", ("#857f74", "#6f7a7c", "#7d7468"), (2, 2)),
    ("", ("#8c8476", "#7c8088", "#8f7f6c", "#79837a"), (2, 4)),
)
_DULLED = 0.8  # Maps are lit for dark textures.
_LIQUIDS = {
    "lava": ("#6e1404", "#e8560c", "#ffd35c"),
    "slime": ("#1d3d10", "#4f8f1c", "#b7e04a"),
    "water": ("#12384d", "#266a85", "#8cc9d6"),
}


def find(library: Library, name: str, size: int) -> Floats | None:
    """A square of RGBA from 0 to 1, top row first. Any of the formats stands for another."""
    stem = re.sub(r"\.(tga|jpe?g|png)$", "", name.lstrip("/"))
    for suffix in sorted(_FORMATS, key=lambda each: not name.endswith(each)):
        data = library.read(stem + suffix)
        if data and (picture := decode(data, size)) is not None:
            return picture
    return None


def decode(data: bytes, size: int) -> Floats | None:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "TGA")) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                return None
            # Band by band, or the colour would be lost wherever alpha is 0.
            bands = image.convert("RGBA" if image.has_transparency_data else "RGB").split()
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return None
    picture = np.full((size, size, 4), 255, np.uint8)
    for index, band in enumerate(bands):
        picture[..., index] = np.asarray(band.resize((size, size), Image.Resampling.BICUBIC))
    return picture * np.float32(1 / 255)


def stand_in(name: str, size: int) -> Floats:
    """Stone, planks, plates or a lamp: the same for the same name, and it tiles."""
    seed, last = zlib.crc32(name.encode()), name.rpartition("/")[2]
    grain = noise.tile(size, seed, 1.5, size / 6)
    along = (np.arange(size, dtype=np.float32) + 0.5) / size
    if re.search("light|lamp", last):
        rim = np.minimum(along, 1 - along)
        pane = smoothstep(0.08, 0.14, np.minimum(rim[:, None], rim))
        return _opaque(mix(rgb("#4c4f55"), rgb("#fff2d2"), pane) * (1 + 0.03 * grain[..., None]))
    colours, (across, down) = next(each[1:] for each in _MASONRY if re.search(each[0], last))
    shade = _DULLED * (1 + (0.05 if across else 0.11) * grain)
    if across:
        v = along[:, None] * down
        u = along * across + (0.5 * (np.floor(v) % 2) if down > 2 else np.zeros_like(v))
        tones = np.random.default_rng(seed).uniform(0.88, 1.1, (down, across))
        left, top = u % 1 / across, v % 1 / down
        lit, shaded = np.minimum(left, top), np.minimum(1 / across - left, 1 / down - top)
        shade = shade * tones[v.astype(int), u.astype(int) % across]
        shade *= 1 + 0.2 * smoothstep(0.028, 0.01, lit) - 0.2 * smoothstep(0.028, 0.01, shaded)
        shade *= 0.5 + 0.5 * smoothstep(0.003, 0.01, np.minimum(lit, shaded))
    return _opaque(rgb(colours[seed % len(colours)]) * shade[..., None])


def liquid(kind: str, size: int) -> Floats:
    veins = np.exp(-1.6 * np.abs(noise.tile(size, 5, size / 24, size / 3)))
    return _opaque(gradient(veins, *zip((0.0, 0.65, 1.0), _LIQUIDS[kind], strict=True)))


def clouds(size: int) -> Floats:
    stops = ((-0.6, "#5f8fcb"), (0.3, "#7ea6d6"), (1.1, "#dfe3ea"), (2.4, "#fff6e6"))
    return _opaque(gradient(noise.tile(size, 3, size / 128, size / 3), *stops))


def _opaque(colours: Floats) -> Floats:
    return np.dstack([np.clip(colours, 0, 1), np.ones(colours.shape[:2])]).astype(np.float32)
