"""Places a marker's corners to a small part of a pixel, by fitting its whole pattern.

Which way a small marker tilts shows only in its near edge being a few tenths of a pixel longer
than its far one. Four corners are too noisy to tell; every edge of the pattern together can. This
is inverse compositional Lucas-Kanade (Baker and Matthews 2004), with light and blur as unknowns.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from input.marker.camera import Floats, Grey, Region, edges
from input.marker.layout import CELLS, pattern

BLUR = 0.85  # px expected of the lens and of resampling; the fit takes up the difference
BLUR_STEP = 1.4  # between the blurs for which templates are kept
MOST_BLUR = 1.0  # cells
SAMPLES = (3, 5)  # fewest and most along a cell
STEPS = 8
SETTLED = 0.04  # cells that the corners may still move
FURTHEST = 1.5  # cells that they may move in all
SMALLEST_CELL = 1.2  # px
LEAST_CONTRAST = 8.0  # grey levels
# Orders of the polynomial for how light varies across a marker. A vague one cannot spare so many.
SHARP_LIGHT, VAGUE_LIGHT = 6, 2
SHARP_CELL = 2.8  # px
INK = 0.3  # its grey level, as a share of the contrast
CORRELATED = 1.5  # how much worse the corners are than independent samples would make them

_FINE = 15  # px a cell, at which templates are blurred
_UNIT = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)


class Aligned(NamedTuple):
    corners: Floats
    error: float  # px expected of each coordinate
    misfit: float  # what the pattern leaves unexplained, as a share of its contrast


class _Template(NamedTuple):
    corners: Floats  # in its own pixels
    side: int
    basis: Floats  # a column an unknown: the eight coordinates, the contrast, then the rest
    inverse: Floats
    spread: float  # template pixels of a coordinate's error, for a misfit of 1


def align(
    picture: Grey, marker: int, corners: Floats, smear: Floats | None = None
) -> Aligned | None:
    """None if the pattern is not within about half a cell of `corners`.

    `smear` is how many pixels it may have moved, right and down, during the exposure.
    """
    import cv2

    top, right, bottom, left = edges(corners)
    across, down = (top + bottom) / (2 * CELLS), (left + right) / (2 * CELLS)
    cell = max(across, down)
    if min(across, down) < SMALLEST_CELL:
        return None
    region = Region.round(corners, 2 * cell).within(Region(0, 0, *picture.shape[::-1]))
    if not (region.width and region.height):
        return None
    crop: Floats = picture[region.slices()].astype(np.float32)
    shrink = 1
    while cell / shrink > 1.5 * SAMPLES[1]:
        crop, shrink = np.asarray(cv2.pyrDown(crop)), shrink * 2
    samples = min(max(round(cell / shrink), SAMPLES[0]), SAMPLES[1])
    blurs = [BLUR * shrink / across, BLUR * shrink / down]  # cells
    if smear is not None:
        axes = (corners[[1, 3]] - corners[0]) @ smear / CELLS
        streaks = (axes / (across**2, down**2) / math.sqrt(12)).tolist()
        blurs = [min(math.hypot(*each), MOST_BLUR) for each in zip(blurs, streaks, strict=True)]
    order = SHARP_LIGHT if smear is None and min(across, down) > SHARP_CELL else VAGUE_LIGHT
    steps = (round(math.log(each, BLUR_STEP)) for each in blurs)
    template = _template(marker, samples, order, *steps)

    start = ((corners - region[:2]) / shrink).astype(np.float32)
    found = start
    for _ in range(STEPS):
        warp = cv2.getPerspectiveTransform(template.corners, found)
        seen = cv2.warpPerspective(
            crop,
            warp,
            (template.side, template.side),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        ).ravel()
        fit = template.inverse @ seen
        contrast = float(fit[8])
        if contrast < LEAST_CONTRAST:
            return None
        moves = fit[:8].reshape(4, 2) / contrast
        found = np.asarray(cv2.perspectiveTransform((template.corners + moves)[None], warp))[0]
        if not np.abs(found - start).max() < FURTHEST * cell / shrink:
            return None
        if np.abs(moves).max() < SETTLED * samples:
            break
    misfit = float(np.linalg.norm(seen - template.basis @ fit)) / template.side / contrast
    error = CORRELATED * misfit * template.spread * cell / samples
    return Aligned(found.astype(float) * shrink + region[:2], error, misfit)


@lru_cache(maxsize=512)
def _template(marker: int, samples: int, order: int, blur_across: int, blur_down: int) -> _Template:
    import cv2

    # The margin's outer part is left out, since the background is blurred into it.
    margin = samples // 3
    side = CELLS * samples + 2 * margin
    fine = pattern(marker).astype(np.float32).repeat(_FINE, 0).repeat(_FINE, 1)
    sigmas = [_FINE * BLUR_STEP**each for each in (blur_across, blur_down)]
    blurred = np.asarray(cv2.GaussianBlur(fine, (0, 0), sigmas[0], sigmaY=sigmas[1]))
    places = (np.arange(side) + 0.5 - margin) / samples  # cells from the top left corner
    grid = [np.asarray(each, np.float32) for each in np.meshgrid(places, places)]

    def sampled(right: float, below: float) -> Floats:
        columns, rows = (grid[0] + right + 1) * _FINE - 0.5, (grid[1] + below + 1) * _FINE - 0.5
        shades = cv2.remap(blurred, columns, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return np.asarray(shades, float).ravel()

    step = 1 / _FINE
    shade = sampled(0, 0)
    east, west, south, north = (
        sampled(*to) for to in ((step, 0), (-step, 0), (0, step), (0, -step))
    )
    diagonal = sampled(step, step) + sampled(-step, -step)
    x, y = (each.ravel() * 2 / CELLS - 1 for each in grid)
    slopes = np.stack([west - east, north - south], 1) / (2 * step * samples)
    flow = _flow(x, y) @ np.linalg.inv(_flow(_UNIT[:, 0], _UNIT[:, 1]).reshape(8, 8))
    # A shadow's edge across the pattern would otherwise pull the corners by most of a pixel.
    waves = np.polynomial.legendre.legvander2d(x, y, [order] * 2)
    orders = np.add.outer(*[np.arange(order + 1)] * 2).ravel()
    light = [shade, waves[:, (orders > 0) & (orders <= order)] * (shade + INK)[:, None]]
    focus = [(each - 2 * shade) * _FINE for each in (east + west, south + north, diagonal)]
    gamma = shade * (1 - shade)
    moved = np.einsum("pa,pak->pk", slopes, flow)
    basis = np.column_stack([moved, *light, np.ones_like(x), gamma, *focus])
    covariance = np.linalg.inv(basis.T @ basis + 1e-9 * np.eye(basis.shape[1]))
    return _Template(
        (_UNIT + 1) * (CELLS * samples / 2) + (margin - 0.5),
        side,
        basis.astype(np.float32),
        (covariance @ basis.T).astype(np.float32),
        math.sqrt(covariance.diagonal()[:8].mean()),
    )


def _flow(x: Floats, y: Floats) -> Floats:
    """How each point moves with each of a homography's eight numbers, near the identity."""
    one, zero = np.ones_like(x), np.zeros_like(x)
    right = [x, y, one, zero, zero, zero, -x * x, -x * y]
    down = [zero, zero, zero, x, y, one, -x * y, -y * y]
    return np.array([right, down], float).transpose(2, 0, 1)
