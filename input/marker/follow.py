"""Finds a marker again from where it just was, which needs no outline and no reading of its code.

That is quicker than detecting it while it rests, and works through more blur while it moves.
"""

import math

import numpy as np

from input.marker.align import align
from input.marker.camera import Floats, Grey, Region, edges
from input.marker.detect import Sighting
from input.marker.layout import CELLS, pattern

WORST_MISFIT = 0.11  # stricter than for a marker whose code has been read
LEAST_LIKENESS = 0.5  # a correlation
MOST_GROWTH = 0.08  # beyond the guess
SMEAR_ERROR = 0.02  # of a smear's length, since it is only roughly modelled
EXPOSED = (0.35, 0.8)  # shares of the time between pictures for which a shutter may be open
MATCH_CELL = 2.5  # px, to which pictures are shrunk for matching

_FINE = 8  # px a cell
_OUTLINE = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * CELLS + 1) * _FINE - 0.5


def settle(
    picture: Grey, region: Region, last: Sighting, guess: Floats, smear: Floats | None = None
) -> Sighting | None:
    """The marker, if it is within half a cell of `guess`. `picture` is of `region`."""
    fit = align(picture, last.id, guess - region[:2], smear)
    if not fit or fit.misfit > WORST_MISFIT:
        return None
    corners = fit.corners + region[:2]
    if abs(sum(edges(corners)) / sum(edges(guess)) - 1) > MOST_GROWTH:
        return None
    error = fit.error + (0.0 if smear is None else SMEAR_ERROR * math.hypot(*smear))
    return Sighting(last.id, last.mirrored, corners, error, corners, fit.misfit)


def chase(picture: Grey, region: Region, last: Sighting, guess: Floats) -> Sighting | None:
    """The marker wherever it is in `picture`, if it is shaped much as `guess` is."""
    import cv2

    scale = min(1.0, MATCH_CELL * CELLS / float(np.ptp(guess, axis=0).max()))
    shape = ((guess - guess.min(0)) * scale + MATCH_CELL / 2).astype(np.float32)
    width, height = (math.ceil(each + MATCH_CELL / 2) + 1 for each in shape.max(0))
    if region.width * scale < width + 1 or region.height * scale < height + 1:
        return None
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    fine = (pattern(last.id) * 255).repeat(_FINE, 0).repeat(_FINE, 1)
    expected = cv2.warpPerspective(
        cv2.blur(fine, (_FINE + 1, _FINE + 1)),
        cv2.getPerspectiveTransform(_OUTLINE, shape),
        (width, height),
        borderMode=cv2.BORDER_REPLICATE,
    )
    _, likeness, _, place = cv2.minMaxLoc(cv2.matchTemplate(small, expected, cv2.TM_CCOEFF_NORMED))
    if likeness < LEAST_LIKENESS:
        return None
    found = (shape + np.array(place) + 0.5) / scale - 0.5 + region[:2]
    moved = (found - last.corners).mean(0)
    fits = (settle(picture, region, last, found, moved * share) for share in EXPOSED)
    return next(filter(None, fits), None)
