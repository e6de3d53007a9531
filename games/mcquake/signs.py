"""Signs are strips of the texture array, so they cost no draw call. Each game letters them."""

import numpy as np
from numpy.typing import NDArray

from assets.colour import mix, rgb, to_bytes
from assets.lettering import Letterer
from assets.mesh import Mesh, join
from assets.painting import SIZE
from assets.wording import Messages
from games.mcquake.joinery import block, picture
from games.mcquake.materials import CREAM, NAVY, ORANGE, RED, SIGNS, SLATE, TEAL, YELLOW

PER_LAYER = 8
GROUNDS = {
    **dict.fromkeys(("name", "grill", "manners", "a"), RED),
    **dict.fromkeys(("soup", "tills", "snacks", "b"), YELLOW),
    **dict.fromkeys(("pasta", "salad", "terrace", "lounge", "c"), TEAL),
    **dict.fromkeys(("welcome", "coffee", "trays", "gallery", "study", "start"), NAVY),
    **dict.fromkeys(("puddings", "range"), ORANGE),
}
_HEIGHT = SIZE // PER_LAYER  # pixels
_LETTERS = 46.0  # pixels


def sign(name: str, width: float, backed: bool = False) -> Mesh:
    """A lit box about the origin, an eighth as tall as it is wide, lettered behind if `backed`."""
    layer, row = divmod(list(GROUNDS).index(name), PER_LAYER)
    height, rows = width / PER_LAYER, ((row + 0.06) / PER_LAYER, (row + 0.94) / PER_LAYER)
    face = picture(width, height, SIGNS + layer, rows).tinted(0.8, 0.8).moved((0, -0.05, 0))
    case = block(width, 0.1, -height / 2, height / 2, colour=SLATE, faces="ewtb")
    return join([face.around(1 + backed), case])


def lettered(say: Messages) -> NDArray[np.uint8]:
    """The layers from `SIGNS` on."""
    layers = -(-len(GROUNDS) // PER_LAYER)
    letter = Letterer(SIZE, _HEIGHT, _LETTERS)
    pixels = np.full((layers * PER_LAYER, _HEIGHT, SIZE, 4), 255, np.uint8)
    for strip, (name, ground) in zip(pixels, GROUNDS.items(), strict=False):
        cover = letter(say(f"mcquake.signs.{name}"))
        ink = rgb(NAVY if ground in (YELLOW, ORANGE) else CREAM)
        strip[..., :3] = to_bytes(mix(rgb(ground), ink, np.linspace(0, 1, 256)))[cover]
    return pixels.reshape(layers, SIZE, SIZE, 4)
