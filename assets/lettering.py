"""The typeface, and its letters as pixels for signs that are painted into textures."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Filename, PNMImage, PNMTextMaker, Texture

from assets.files import ROOT

_WIDEST = 0.9  # of a sign, beyond which its letters shrink
_BASELINE = 0.33  # of the letters' size, below the middle


def font_file(bold: bool) -> Filename:
    path = ROOT / "assets" / "fonts" / f"Quicksand-{'Bold' if bold else 'Medium'}.ttf"
    return Filename.from_os_specific(str(path))


class Letterer:
    """For signs of one size. All three measures are in pixels."""

    def __init__(self, width: int, height: int, size: float) -> None:
        self._width, self._height, self._size = width, height, size
        self._maker = PNMTextMaker(font_file(bold=True), 0)
        self._maker.set_align(PNMTextMaker.A_center)
        self._maker.set_fg((1, 1, 1, 1))

    def __call__(self, text: str) -> NDArray[np.uint8]:
        """How much of each pixel the letters cover, the bottom row first."""
        maker, width, height = self._maker, self._width, self._height
        maker.set_pixel_size(self._size)
        size = self._size * min(1.0, _WIDEST * width / max(1, maker.calc_width(text)))
        maker.set_pixel_size(size)
        page, texture = PNMImage(width, height, 1), Texture()
        maker.generate_into(text, page, width // 2, round(height / 2 + size * _BASELINE))
        texture.load(page)
        return np.frombuffer(texture.get_ram_image().get_data(), np.uint8).reshape(height, width)
