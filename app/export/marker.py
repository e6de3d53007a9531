"""The markers as a PNG for a phone, or as sheets to print, cut and fold. Lengths are in mm."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from assets.files import ROOT, replacing
from input.errors import BadInputError
from input.marker.layout import CELLS, CUFF_IDS, FOLD, FOREHEAD_ID, PANEL, PLAIN_ID, SIZE, pattern
from input.marker.opencv import require_opencv
from input.pose import Vec2

PAGE = (279.4, 210.0)  # Letter's length and A4's width, so that it fits both unscaled
MARGIN = 13.0
PRINTABLE = (0.02, 0.06)  # m: the marker sizes whose cuff fits the page
RULER = 100
TONGUE = (46.0, 34.0)
TAB = 9.0
PNG_CELL = 120  # px

_INCH = 25.4
_FLOOR = 30.0  # where the cut-outs begin, above the ruler
_GREY, _FOLD_BLUE = "#555555", "#2b7bba"

_CUFF_STEPS = (
    "1  Print on matt card, and check the ruler.",
    "2  Cut along the solid line.",
    "3  Fold the lid and the sides away from you.",
    "4  Fold the tabs, and tape them behind the sides.",
    "5  Lay the lid on your fist, FRONT over the knuckles.",
    "6  Put an elastic band round hand and tongue.",
)
_FLAT_STEPS = (
    "FOREHEAD gives a webcam your head's position. Tape it upright to a headband or a cap.",
    "PLAIN steers with no cuff. Stick it on card, and hold it upright over your knuckles.",
    "Keep the white margins, and keep both flat.",
)


def write_markers(path: Path, marker_size: float = SIZE) -> None:
    writer = {".png": _png, ".pdf": _pdf}.get(path.suffix.lower())
    if not writer:
        raise BadInputError(f"Name a .png to show on a phone or a .pdf to print, not {path.name}.")
    if not PRINTABLE[0] <= marker_size <= PRINTABLE[1]:
        raise BadInputError(
            f"--marker-size cannot be {marker_size:g}. "
            f"It is in metres, and {PRINTABLE[0]:g} to {PRINTABLE[1]:g} fits the page."
        )
    require_opencv()
    with replacing(path) as file:
        writer(file, marker_size * 1000)


def _png(file: IO[bytes], size: float) -> None:
    from PIL import Image

    pixels = (pattern(PLAIN_ID) * 255).repeat(PNG_CELL, 0).repeat(PNG_CELL, 1)
    dots = CELLS * PNG_CELL / size * _INCH
    Image.fromarray(pixels).save(file, format="png", dpi=(dots, dots))


def _pdf(file: IO[bytes], size: float) -> None:
    from matplotlib.backends.backend_pdf import PdfPages

    sheets = [_cuff(side, size) for side in CUFF_IDS] + [_flat(size)]
    about = {"Title": "Gambol markers", "Creator": "Gambol", "CreationDate": None}
    with PdfPages(file, metadata=about) as pages:
        for sheet in sheets:
            pages.savefig(sheet.figure)


class _Sheet:
    """A page with a title, a ruler and a key. Its origin is the middle of its lower edge."""

    def __init__(self, title: str, note: str, size: float) -> None:
        from matplotlib.figure import Figure

        self.figure = Figure(figsize=(PAGE[0] / _INCH, PAGE[1] / _INCH))
        self._axes = self.figure.add_axes((0, 0, 1, 1))
        self._axes.set(xlim=(-PAGE[0] / 2, PAGE[0] / 2), ylim=(0, PAGE[1]))
        self._axes.set_axis_off()
        self._size = size
        left, top = MARGIN - PAGE[0] / 2, PAGE[1] - MARGIN
        self.text((left, top - 6), title, 20, bold=True)
        self.text((left, top - 13), note)
        self.text((left, top - 18), f"Each black square is {size:g} mm wide.")
        if not math.isclose(size, SIZE * 1000):
            self.text((left, top - 23), f"In the settings, give its size as {size / 1000:g}.")
        self.line([(left, MARGIN + 4), (left + RULER, MARGIN + 4)], color="black")
        for mm in range(RULER + 1):
            tick = 5 if mm % 10 == 0 else 3.5 if mm % 5 == 0 else 2
            self.line([(left + mm, MARGIN + 4), (left + mm, MARGIN + 4 + tick)], color="black")
            if mm % 10 == 0:
                self.text((left + mm, MARGIN + 0.5), str(mm), 7, ha="center")
        advice = f"This is {RULER} mm. If not, print at actual size (100%)."
        self.text((left + RULER + 6, MARGIN + 5), advice)
        for x, name, draw in ((-left - 52, "cut", self.line), (-left - 24, "fold", self.fold)):
            draw([(x, MARGIN + 6), (x + 12, MARGIN + 6)])
            self.text((x + 14, MARGIN + 5), name)

    def text(
        self, at: Vec2, words: str, points: float = 9, bold: bool = False, **style: Any
    ) -> None:
        from matplotlib.font_manager import FontProperties

        path = ROOT / "assets" / "fonts" / f"Quicksand-{'Bold' if bold else 'Medium'}.ttf"
        self._axes.text(*at, words, font=FontProperties(fname=path, size=points), **style)

    def line(self, points: Sequence[Vec2], **style: Any) -> None:
        style.setdefault("color", _GREY)
        self._axes.plot(*zip(*points, strict=True), lw=0.6, **style)

    def fold(self, points: Sequence[Vec2]) -> None:
        self.line(points, color=_FOLD_BLUE, dashes=(5, 5))

    def panel(self, marker: int, middle: float, floor: float) -> None:
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path as Outline

        cell, cells = self._size / CELLS, pattern(marker)[::-1]
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        black = np.argwhere(cells == 0)[:, None, ::-1] + square
        corner = (middle - len(cells) * cell / 2, floor)
        # One path, since separate squares would show hairlines where they meet.
        outline = Outline.make_compound_path_from_polys(black * cell + corner)
        self._axes.add_patch(PathPatch(outline, facecolor="black", lw=0))


def _cuff(side: str, size: float) -> _Sheet:
    """The lid's slanting edges set the sides' angle, which the tracker relies on."""
    sheet = _Sheet(
        f"Gambol: {side} cuff", f"For the {side} fist. One cuff is enough to steer.", size
    )
    width = size * PANEL
    half, top = width / 2, _FLOOR + width
    cos, sin = math.cos(FOLD), math.sin(FOLD)

    def on_slant(along: float, out: float = 0.0) -> Vec2:
        return half + along * cos + out * sin, top + along * sin - out * cos

    lid = on_slant(width)[1]
    tab = [on_slant(1.5 * TAB), on_slant(2.5 * TAB, TAB), on_slant(width - TAB, TAB)]
    right = [(3 * half, _FLOOR), (3 * half, top), (half, top), *tab, on_slant(width)]
    right += [(TONGUE[0] / 2, lid), (TONGUE[0] / 2, lid + TONGUE[1])]
    sheet.line([*right, *((-x, y) for x, y in reversed(right)), right[0]])
    sheet.fold([(-half, top), (half, top)])
    front, on_left, on_right = CUFF_IDS[side]
    # The camera faces the wearer, so their left is on the sheet's right.
    for place, marker, name in ((-1, on_right, "RIGHT"), (0, front, "FRONT"), (1, on_left, "LEFT")):
        sheet.panel(marker, place * width, _FLOOR)
        sheet.text((place * width, _FLOOR - 4), name, 8, bold=True, ha="center")
    for sign in (-1, 1):
        sheet.fold([(sign * half, _FLOOR), (sign * half, top)])
        sheet.fold([(sign * x, y) for x, y in (tab[0], on_slant(width))])
        x, y = on_slant((width + 1.5 * TAB) / 2, TAB / 2)
        sheet.text((sign * x, y), "tab", 8, ha="center", va="center", rotation=sign * 45)
    sheet.text((0, (top + lid) / 2), f"{side.upper()} HAND", 15, bold=True, ha="center")
    sheet.text((0, (top + lid) / 2 - 6), "lid", ha="center")
    sheet.text((0, lid + TONGUE[1] / 2), "tongue", ha="center")
    for row, step in enumerate(_CUFF_STEPS):
        sheet.text((TONGUE[0] / 2 + 14, PAGE[1] - MARGIN - 3 - 4.8 * row), step)
    return sheet


def _flat(size: float) -> _Sheet:
    sheet = _Sheet("Gambol: flat markers", "Both are optional.", size)
    half, floor = size * PANEL / 2, 55.0
    for middle, marker, name in ((-55.0, FOREHEAD_ID, "FOREHEAD"), (55.0, PLAIN_ID, "PLAIN")):
        sheet.panel(marker, middle, floor)
        left, right, top = middle - half, middle + half, floor + 2 * half + 8
        sheet.line([(left, floor), (right, floor), (right, top), (left, top), (left, floor)])
        sheet.text((middle, top - 5), f"{name}: this way up", 8, bold=True, ha="center")
    for row, step in enumerate(_FLAT_STEPS):
        sheet.text((MARGIN - PAGE[0] / 2, PAGE[1] - MARGIN - 32 - 5 * row), step)
    return sheet
