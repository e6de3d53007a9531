"""Fits both cameras to readings of known points, and says how well they then measure."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from input.errors import BadInputError
from input.pose import Vec3
from input.psd.camera import PAIRINGS, Camera, Corners, Floats, distorted, spot
from input.psd.stereo import Rejection, Stereo

# A panel of five by five points, a metre square, at three distances ahead of the room's centre.
PANEL: tuple[Vec3, ...] = tuple(
    (x, y, z)
    for y in (0.3, 0.5, 0.7)
    for z in (0.8, 1.05, 1.3, 1.55, 1.8)
    for x in (-0.5, -0.25, 0.0, 0.25, 0.5)
)
MIN_POINTS, MAX_POINTS = 20, 5000
MIN_THICKNESS = 0.02  # the points' spread along their thinnest axis, as a share of the widest
MIN_BASELINE = 0.05  # m
MAX_SCATTER = 0.02  # of a sensor's half-width, about the fit; beyond it the panel is not believed
AGREEING, MAX_ERROR = 0.7, 0.05  # the share of the points that must fit, and within how many m
FOLDS = 5
_NO_FIT = "The readings do not fit the panel's points. Check their order, and the wiring."

OUTLIER = 6.0  # times the median residual
_NOISE_FLOOR = 2e-4  # of a sensor's half-width
# Likely sizes of the terms of `distorted`. They hold only what the panel leaves undecided.
_LIKELY = np.array((0.05, 0.05, 1.0, 0.1, 0.3))
_LEAST_MISS, _LEAST_IMBALANCE = 0.01, 0.04  # of the limits; otherwise `_MARGIN` times the panel's
_MARGIN = 8.0


@dataclass(frozen=True)
class Fit:
    stereo: Stereo
    points: Floats
    errors: Floats  # m, for each point: as measured, less as stated; NaN if it was rejected
    used: NDArray[np.bool_]  # which points the model agrees with, and so was fitted to

    @property
    def distances(self) -> Floats:
        """The errors' lengths, for the points that were used."""
        lengths: Floats = np.linalg.norm(self.errors[self.used], axis=1)
        return lengths[np.isfinite(lengths)]


def calibrate(points: Floats, currents: Floats, linear: bool = False) -> Fit:
    """`currents` has eight a point. `linear` leaves distortion out, as a baseline."""
    used = (currents[:, :4].sum(axis=1) > 0) & (currents[:, 4:].sum(axis=1) > 0)
    _check_spread(points[used])
    fits = [_camera(points[used], currents[used, at : at + 4], linear) for at in (0, 4)]
    (left, right), scatters, imbalances, agreed = zip(*fits, strict=True)
    used[used] = np.all(agreed, axis=0)
    if not max(scatters) < MAX_SCATTER or used.sum() < AGREEING * len(agreed[0]):
        raise BadInputError(_NO_FIT)
    if np.linalg.norm(np.subtract(left.position, right.position)) < MIN_BASELINE:
        raise BadInputError("Both cameras see the panel from one place. Check the wiring.")
    focal = min(1 / np.linalg.norm(camera.rays, axis=0)[:2].max() for camera in (left, right))
    stereo = Stereo(
        left,
        right,
        float(max(_LEAST_MISS, _MARGIN * max(scatters) / focal)),
        max(_LEAST_IMBALANCE, _MARGIN * max(imbalances)),
    )
    fit = Fit(stereo, points, measure(stereo, currents) - points, used)
    if (fit.distances < MAX_ERROR).sum() < AGREEING * used.sum():
        raise BadInputError(_NO_FIT)
    return fit


def held_out(fit: Fit, currents: Floats) -> Fit:
    """The same fit, with each point's error as measured by a calibration that never saw it."""
    errors = fit.errors.copy()
    fold = np.random.default_rng(0).permutation(len(errors)) % FOLDS
    for left_out in (fold == each for each in range(FOLDS)):
        rest = fit.used & ~left_out
        stereo = calibrate(fit.points[rest], currents[rest]).stereo
        errors[left_out] = measure(stereo, currents[left_out]) - fit.points[left_out]
    return replace(fit, errors=errors)


def measure(stereo: Stereo, currents: Floats) -> Floats:
    """A position for each row, or NaNs."""
    found = map(stereo.locate, currents.tolist())
    return np.array([(np.nan,) * 3 if isinstance(each, Rejection) else each for each in found])


def _check_spread(points: Floats) -> None:
    if not MIN_POINTS <= len(points) <= MAX_POINTS:
        raise BadInputError(
            f"The panel has {len(points)} points that both cameras saw. "
            f"It needs from {MIN_POINTS} to {MAX_POINTS}."
        )
    widest, _, thinnest = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    if not thinnest > MIN_THICKNESS * widest:
        raise BadInputError("The panel's points lie in one plane. Measure it at several distances.")


def _camera(
    points: Floats, currents: Floats, linear: bool
) -> tuple[Camera, float, float, NDArray[np.bool_]]:
    """The camera, its median residual and imbalance, and the points that agree with it."""
    middle = points.mean(axis=0)
    centred = np.column_stack((points - middle, np.ones(len(points))))
    readings = {pairs: np.array([spot(row, pairs) for row in currents]) for pairs in PAIRINGS}
    starts = {pairs: _pinhole(centred, readings[pairs][:, :2]) for pairs in PAIRINGS}
    corners = min(PAIRINGS, key=lambda pairs: starts[pairs][1])
    spots, (model, scatter) = readings[corners][:, :2], starts[corners]
    agreed = np.ones(len(points), dtype=bool)
    for robust in () if linear else (True, True, False):
        model = _refined(model, centred[agreed], spots[agreed], scatter, robust)
        misses = np.hypot(*_residuals(model, centred, spots).T)
        scatter = max(float(np.median(misses)), _NOISE_FLOOR)
        agreed = misses < OUTLIER * scatter
    imbalance = float(np.median(abs(readings[corners][:, 2])))
    return _from_model(model, middle, corners), scatter, imbalance, agreed


def _pinhole(points: Floats, spots: Floats) -> tuple[Floats, float]:
    """The direct linear transform, with no distortion, and its median residual."""
    zeros, near = np.zeros_like(points), points[:, :3]
    rows = np.stack(
        (
            np.hstack((points, zeros, -spots[:, :1] * near)),
            np.hstack((zeros, points, -spots[:, 1:] * near)),
        ),
        axis=1,
    )
    agreed = np.ones(len(points), dtype=bool)
    for _ in range(3):
        projection = np.linalg.lstsq(rows[agreed].reshape(-1, 11), spots[agreed].ravel())[0]
        model = np.concatenate((projection, np.zeros(len(_LIKELY))))
        misses = np.hypot(*(rows @ projection - spots).T)
        scatter = max(float(np.median(misses)), _NOISE_FLOOR)
        agreed = misses < 2 * OUTLIER * scatter
    return model.astype(float), scatter


def _residuals(model: Floats, points: Floats, spots: Floats) -> Floats:
    """A model is a projection matrix, less its last entry of 1, and then the distortion."""
    across, up, depth = np.append(model[:11], 1.0).reshape(3, 4) @ points.T
    expected = np.column_stack(distorted(across / depth, up / depth, model[11:].tolist()))
    return np.asarray(expected - spots)


def _refined(model: Floats, points: Floats, spots: Floats, scatter: float, robust: bool) -> Floats:
    from scipy.optimize import least_squares

    def costs(trial: Floats) -> Floats:
        return np.append(_residuals(trial, points, spots) / scatter, trial[11:] / _LIKELY)

    with np.errstate(all="ignore"):
        solved = least_squares(
            costs, model, loss="cauchy" if robust else "linear", f_scale=2.0, max_nfev=40
        )
    return np.asarray(solved.x)


def _from_model(model: Floats, middle: Floats, corners: Corners) -> Camera:
    projection = np.append(model[:11], 1.0).reshape(3, 4)
    rays = np.linalg.pinv(projection[:, :3])
    x, y, z = (middle - rays @ projection[:, 3]).tolist()
    first, second, third = map(tuple, (rays / (np.linalg.norm(rays[:, 2]) or 1.0)).tolist())
    return Camera(corners, (x, y, z), (first, second, third), tuple(model[11:].tolist()))
