"""A pose from nothing but first arrivals: a closed-form start, then a robust fit to 16 ranges."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import maximum_filter1d

from input.acoustic.layout import Layout, turn
from input.acoustic.search import Arrivals
from input.acoustic.signal import CHANNELS, Floats

# Speakers in one plane give a mirror image of the head. The likelier height settles it.
HEIGHT, HEIGHT_SPREAD, HEIGHTS = 1.55, 0.4, (0.1, 2.6)  # m
TILT_SPREAD = 0.6  # rad
ONSET_SPREAD = 0.08  # m
RANGE_SPREAD = 0.006  # m, of the peak of an envelope
AGREEING = 0.018  # m
FAINTEST = 4.0  # noise powers
EARLINESS = 15.0  # what a metre's earlier arrival is worth, in a speaker's score
LEAST_RANGES = 10
STARTS = 3
DELAY_STEP = 0.05  # m
_GRID = ((-180, 180, 8), (-60, 61, 12), (-36, 37, 12))  # yaw, pitch and roll, in degrees
_TOLERANCES = (0.1, 0.05, 0.03, 0.02, 0.012, 0.012)  # m, for each step of the fit


class Fix(NamedTuple):
    position: Floats
    rotation: Floats
    delay: float  # the interface's, in metres of sound
    ranges: Floats  # that the pose predicts, with the delay
    agreeing: Floats  # which of the 16 were heard there
    carriers: Floats  # for each speaker, the complex sum of its peaks
    score: float

    @property
    def speakers(self) -> Floats:
        """Which were heard."""
        return np.asarray(self.agreeing.reshape(CHANNELS, -1).sum(axis=1) >= 2)


def trilaterate(speakers: Floats, ranges: Floats) -> Floats:
    """Both points at these ranges from three speakers, for each row of ranges."""
    sides = speakers[1:] - speakers[0]
    normal = np.cross(*sides)
    normal /= np.linalg.norm(normal) + 1e-12
    along = (ranges[:, :1] ** 2 - ranges[:, 1:] ** 2 + (sides**2).sum(axis=1)) / 2
    foot = along @ np.linalg.pinv(sides).T
    height = np.sqrt(np.maximum(ranges[:, 0] ** 2 - (foot**2).sum(axis=1), 0.01))
    return np.asarray(speakers[0] + foot + np.multiply.outer((height, -height), normal))


def locate(layout: Layout, arrivals: Arrivals, delay: float | None) -> Fix | None:
    """With no `delay` it is solved for, which takes all four speakers."""
    power = np.abs(arrivals.profiles) ** 2
    best: Fix | None = None
    for centre, guess, trusted in _starts(layout, arrivals.onsets, delay):
        rotation, ranges = _orient(layout, arrivals, power, centre, guess, trusted)
        start = (centre - rotation @ layout.centre, rotation, guess)
        subsets = [trusted]
        if trusted.all() and delay is not None:  # An echo may have passed for a hidden speaker.
            subsets += list(~np.eye(CHANNELS, dtype=bool))
        for subset in subsets:
            fix = _refine(layout, arrivals, power, start, ranges, subset, delay is None)
            if fix and (not best or fix.score > best.score):
                best = fix
            if fix and fix.agreeing.sum() >= 14:
                break
    return best if best and (delay is not None or best.speakers.all()) else None


def _starts(
    layout: Layout, onsets: Floats, delay: float | None
) -> list[tuple[Floats, float, Floats]]:
    """The likeliest places for the microphones' centre, with a delay and the speakers that fit."""
    heard = np.flatnonzero(np.isfinite(onsets))
    if len(heard) < (CHANNELS if delay is None else 3):
        return []
    delays = np.array([delay])
    if delay is None:
        delays = onsets.min() - np.arange(0.2, 0.7 * layout.reach, DELAY_STEP)
    ranges = np.nan_to_num(onsets, nan=1e6) - delays[:, None]
    triples = [list(each) for each in combinations(heard, 3)]
    points = np.concatenate([trilaterate(layout.speakers[k], ranges[:, k]) for k in triples])
    late = (ranges - np.linalg.norm(points[:, :, None] - layout.speakers, axis=3)) / ONSET_SPREAD
    # A hidden speaker is heard late or never, but only noise is heard early.
    ceiling = np.inf if delay is None else np.where(late > 0, 4.0, 16.0)
    costs = np.minimum(late**2, ceiling).sum(axis=2)
    heights = points[..., 2] - layout.centre[2]
    costs += ((heights - HEIGHT) / HEIGHT_SPREAD) ** 2
    costs[(heights < HEIGHTS[0] - 0.3) | (heights > HEIGHTS[1] + 0.3)] = np.inf
    starts = []
    for _ in range(STARTS):
        at = np.unravel_index(costs.argmin(), costs.shape)
        if costs[at] < 18:
            starts.append((points[at], float(delays[at[1]]), abs(late[at]) < 2.5))
        costs[np.linalg.norm(points - points[at], axis=2) < 0.25] = np.inf
    return starts


@cache
def _orientations() -> Floats:
    yaws, pitches, rolls = (
        np.array([turn(axis * angle) for angle in np.radians(np.arange(*steps))])
        for axis, steps in zip(np.eye(3)[[2, 0, 1]], _GRID, strict=True)
    )
    return np.asarray((yaws[:, None, None] @ pitches[:, None] @ rolls).reshape(-1, 3, 3))


def _orient(
    layout: Layout, arrivals: Arrivals, power: Floats, centre: Floats, delay: float, trusted: Floats
) -> tuple[Floats, Floats]:
    """The orientation that best lines the microphones' peaks up, and their ranges."""
    ways = centre - layout.speakers
    distances = np.linalg.norm(ways, axis=1) + 1e-9
    rough = np.where(trusted, arrivals.onsets, distances + delay)
    arms, rotations = (layout.microphones - layout.centre) / layout.sample, _orientations()
    offsets = np.rint((ways / distances[:, None]) @ rotations @ arms.T).astype(np.intp)
    radius = round(layout.radius / layout.sample) + 1
    slack = radius + 4
    middles = np.rint((rough - arrivals.first) / layout.sample).astype(np.intp)
    places = middles[:, None, None] + np.arange(-slack - radius, slack + radius + 1)
    near = np.take_along_axis(power, places.clip(0, power.shape[2] - 1), axis=2)
    scores = np.log1p(maximum_filter1d(near, 3)) + np.log1p(near)
    shifted = sliding_window_view(scores / 2, 2 * slack + 1, axis=2)
    each = np.arange(CHANNELS)
    together = sum(shifted[each, mic, offsets[..., mic] + radius] for mic in range(CHANNELS))
    lined = together - (EARLINESS * layout.sample * np.arange(2 * slack + 1)).astype(np.float32)
    best = int((lined.max(axis=2) @ trusted - (1 - rotations[:, 2, 2]) / TILT_SPREAD**2).argmax())
    steps = (middles + lined[best].argmax(axis=1) - slack)[:, None] + offsets[best]
    return rotations[best], arrivals.first + layout.sample * steps.ravel()


def _peaks(layout: Layout, arrivals: Arrivals, power: Floats, ranges: Floats) -> tuple[Floats, ...]:
    """The range, power and carrier of the peak beside each of `ranges`."""
    rows, each = power.reshape(len(ranges), -1), np.arange(len(ranges))
    middles = np.rint((ranges - arrivals.first) / layout.sample).astype(np.intp)
    places = (middles[:, None] + np.arange(-2, 3)).clip(1, rows.shape[1] - 2)
    at = places[each, rows[each[:, None], places].argmax(axis=1)]
    before, top, after = (np.sqrt(rows[each, at + step]) for step in (-1, 0, 1))
    shift = ((after - before) / np.maximum(2 * (2 * top - before - after), 1e-6)).clip(-1, 1)
    profiles = arrivals.profiles.reshape(rows.shape)
    slope = np.angle(profiles[each, at + 1] * profiles[each, at].conj())
    carriers = profiles[each, at] * np.exp(1j * slope * shift)
    return arrivals.first + layout.sample * (at + shift), top**2, carriers


def _refine(
    layout: Layout,
    arrivals: Arrivals,
    power: Floats,
    start: tuple[Floats, Floats, float],
    ranges: Floats,
    speakers: Floats,
    free: bool,
) -> Fix | None:
    """Gauss-Newton, with weights that let go of outliers. The peaks are chosen again half-way."""
    position, rotation, delay = start
    used = np.repeat(speakers, CHANNELS)
    for tolerances in (_TOLERANCES, _TOLERANCES[-2:]):
        measured, strengths, carriers = _peaks(layout, arrivals, power, ranges)
        used = used & (strengths > FAINTEST)
        for tolerance in tolerances:
            ranges, slopes = layout.paths(position, rotation)
            slopes = np.column_stack((slopes, np.full(len(ranges), float(free))))
            errors = measured - ranges - delay
            weighted = slopes.T * (used / (1 + (errors / tolerance) ** 2) / RANGE_SPREAD**2)
            normal, pull = weighted @ slopes + 25 * np.eye(7), weighted @ errors
            normal[2, 2] += HEIGHT_SPREAD**-2
            pull[2] += (HEIGHT - position[2]) / HEIGHT_SPREAD**2
            step = np.linalg.solve(normal, pull)
            position, rotation = position + step[:3], turn(step[3:6]) @ rotation
            delay += float(step[6])
        ranges, used = layout.paths(position, rotation)[0] + delay, np.ones(len(ranges), bool)
    agreeing = (abs(measured - ranges) < AGREEING) & (strengths > FAINTEST)
    upright = rotation[2, 2]
    if agreeing.sum() < LEAST_RANGES or upright < 0.2 or not HEIGHTS[0] < position[2] < HEIGHTS[1]:
        return None
    fit = np.log1p(strengths) * np.exp(-0.5 * ((measured - ranges) / (2 * RANGE_SPREAD)) ** 2)
    unlikely = ((position[2] - HEIGHT) / HEIGHT_SPREAD) ** 2 + (1 - upright) / TILT_SPREAD**2
    carriers = (carriers * agreeing).reshape(CHANNELS, -1).sum(axis=1)
    return Fix(position, rotation, delay, ranges, agreeing, carriers, float(fit.sum() - unlikely))
