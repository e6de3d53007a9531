"""Finds markers in a picture, whether it is mirrored or not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from input.marker.align import align
from input.marker.camera import Floats, Grey, Region
from input.marker.layout import CELLS, pattern
from input.marker.opencv import require_opencv

SMALLEST = 10  # px along a side
WRONG_BITS = 2  # forgiven; the printed ids and their mirror images differ in at least six
WORST_MISFIT = 0.2
ROUGH_ERROR = 0.5  # px, of corners that could not be aligned

_MIRRORED_ORDER = [1, 0, 3, 2]


class Sighting(NamedTuple):
    """Corners are pixels of the whole picture, in the order of `layout.SQUARE`."""

    id: int
    mirrored: bool
    corners: Floats
    error: float  # px expected of each coordinate
    rough: Floats  # the corners as OpenCV found them, before they were aligned
    misfit: float

    @property
    def aligned(self) -> bool:
        """Whether the whole pattern was matched, and not only its cells read."""
        return self.misfit < WORST_MISFIT


class Detector:
    def __init__(self, ids: Sequence[int], wrong_bits: int = WRONG_BITS) -> None:
        require_opencv()
        import cv2

        self._ids = ids
        codes = [pattern(each)[2:-2, 2:-2] for each in ids]
        codes += [code[:, ::-1].copy() for code in codes]
        rows = np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(each) for each in codes])
        self._parameters = parameters = cv2.aruco.DetectorParameters()
        parameters.errorCorrectionRate = 1.0
        parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        parameters.polygonalApproxAccuracyRate = 0.05
        parameters.minDistanceToBorder = 1
        # OpenCV would otherwise keep the outline of a narrow white margin, and drop the marker's.
        parameters.minMarkerDistanceRate = 0.03
        dictionary = cv2.aruco.Dictionary(rows, CELLS - 2, wrong_bits)
        self._detector = cv2.aruco.ArucoDetector(dictionary, parameters)

    def find(self, picture: Grey, region: Region, windows: Sequence[int]) -> list[Sighting]:
        """In a `picture` of `region`. Each of `windows`, evenly spaced odd widths, takes a pass."""
        if min(region.width, region.height) < SMALLEST:
            return []
        parameters = self._parameters
        parameters.adaptiveThreshWinSizeMin = windows[0]
        parameters.adaptiveThreshWinSizeMax = windows[-1]
        parameters.adaptiveThreshWinSizeStep = windows[1] - windows[0] if windows[1:] else 2
        parameters.minMarkerPerimeterRate = 4 * SMALLEST / max(picture.shape)
        self._detector.setDetectorParameters(parameters)
        outlines, rows, _ = self._detector.detectMarkers(picture)
        sightings = []
        for outline, row in zip(outlines, np.ravel(rows) if len(outlines) else (), strict=True):
            mirrored, index = divmod(int(row), len(self._ids))
            marker, rough = self._ids[index], np.asarray(outline, float).reshape(4, 2)
            rough = rough[_MIRRORED_ORDER] if mirrored else rough
            fit = align(picture, marker, rough)
            good = fit and fit.misfit < WORST_MISFIT
            corners, error, misfit = fit if fit and good else (rough, ROUGH_ERROR, WORST_MISFIT)
            corners, rough = corners + region[:2], rough + region[:2]
            sightings.append(Sighting(marker, bool(mirrored), corners, error, rough, misfit))
        return sightings
