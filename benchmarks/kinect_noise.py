"""The errors of real Kinect skeletons, beside those of `sim-kinect` watching the same movements.

The clips have no ground truth. A joint's jitter is its fourth difference, which smooth movement
hardly reaches, and its drift shows in the length of its bone. The rig watches each clip smoothed,
with bones of one length. `kinect-noise fit` prints the table for hardware/kinect/noise.py.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from app.clock import AppClock
from app.settings import Settings
from benchmarks.recordings import data_folder
from benchmarks.report import Figure
from benchmarks.setting import chosen
from hardware.kinect.noise import FITS, Fit, JointNoise, kind_of
from hardware.kinect.sensor import FRAME_RATE, INDEX, JOINTS, Floats
from hardware.table import open_sources
from input.body import Body, Tracking
from input.body_table import BodyTable
from input.command import TICK_RATE
from input.joints import PARENTS
from input.pose import Pose, clamp
from input.posture import Posture
from input.source import SourceContext

# In the sixth clip the legs are out of view, which the rig works out from geometry.
CLIPS = ("balancinghands", "chickenwing", "comehere", "drawlines", "wavehand")
SEEDS = 8
SMOOTHING = 2.5  # frames
STILL, MOVING = 0.1, 0.3  # m/s
SPAN = 9  # frames over which each sample is taken
FEWEST = 100  # samples that make a statistic
SHOWN = ("head", "spine_base", "elbow", "wrist", "hand", "foot")
ROUNDS = 16

_WHITE = 0.6745 * 70**0.5  # the median fourth difference of unit white noise


class Clip(NamedTuple):
    frames: NDArray[np.int64]  # their numbers, with gaps
    joints: Floats  # by frame, joint and axis
    inferred: NDArray[np.bool_]


class Errors(NamedTuple):
    """One kind of joint's. NaN where the clips hold too few samples."""

    still_x: float
    still_y: float
    still_z: float
    tail_90: float
    tail_99: float
    growth: float
    moving: float
    guessed: float
    bone: float
    inferred: float
    spell: float


LABELS = (
    *((f"jitter at rest, {axis}", "mm") for axis in "xyz"),
    ("90th percentile over median", "x"),
    ("99th percentile over median", "x"),
    ("growth from 1 to 4 frames (white: 1)", "x"),
    ("jitter in motion", "mm"),
    ("jitter while inferred", "mm"),
    ("spread of the bone's length", "mm"),
    ("inferred", "%"),
    ("mean inferred spell", "fr"),
)


def clip_of(bodies: Sequence[Body]) -> Clip:
    parts = [[body.parts[name] for name in JOINTS] for body in bodies]
    steps = np.rint(np.diff([body.t for body in bodies], prepend=bodies[0].t) * FRAME_RATE)
    return Clip(
        steps.astype(int).cumsum(),
        np.array([[part.position for part in row] for row in parts]),
        np.array([[part.state < Tracking.TRACKED for part in row] for row in parts]),
    )


def real_clips(data: Path) -> list[Clip]:
    folder = data / "kinect-v2-gestures"
    return [clip_of(list(BodyTable(folder / f"{name}.csv"))) for name in CLIPS]


def movement(clip: Clip) -> Floats:
    """A person who moves as in the clip, smoothly, and whose bones keep their lengths."""
    every = np.arange(clip.frames[-1] + 1)
    filled = np.apply_along_axis(lambda at: np.interp(every, clip.frames, at), 0, clip.joints)
    smooth = gaussian_filter1d(filled, SMOOTHING, axis=0, mode="nearest")
    rigid = smooth.copy()
    for joint, parent in PARENTS.items():
        bone = smooth[:, INDEX[joint]] - smooth[:, INDEX[parent]]
        length = np.linalg.norm(bone, axis=1, keepdims=True)
        rigid[:, INDEX[joint]] = rigid[:, INDEX[parent]] + bone / length * np.median(length)
    return rigid


class _Mime:
    posture, floor = Posture(), (0.0, 0.0)

    def __init__(self, poses: Sequence[Mapping[str, Pose]]) -> None:
        self.t, self.fists, self._poses = 0.0, frozenset[str](), poses

    @property
    def joints(self) -> Mapping[str, Pose]:
        return self._poses[round(self.t * FRAME_RATE)]


def watched(truth: Floats, seed: int) -> tuple[Clip, float]:
    """What `sim-kinect` makes of a movement, and the CPU seconds that a frame takes."""
    poses = [map(Pose, map(tuple, row)) for row in truth.tolist()]
    clock, mime = AppClock(), _Mime([dict(zip(JOINTS, row, strict=True)) for row in poses])
    context = SourceContext(clock, Settings(), person=mime)
    source = open_sources(f"sim-kinect:no-marker+distance=2.5+seed={seed}", context)
    source.start()
    bodies: list[Body] = []
    started = time.thread_time()
    for clock.ticks in range(round((len(truth) - 1) * TICK_RATE / FRAME_RATE)):
        mime.t = clock.now()
        bodies += source.poll()
    spent = time.thread_time() - started
    source.stop()
    return clip_of([body for body in bodies if body.parts]), spent / len(truth)


def errors(clips: Sequence[Clip], kind: str) -> Errors:
    windows, flags, bones, inferred = [], [], [], []
    for clip in clips:
        whole = clip.frames[SPAN - 1 :] - clip.frames[: 1 - SPAN] == SPAN - 1
        for name in (name for name in JOINTS if kind_of(name) == kind):
            at, flag = clip.joints[:, INDEX[name]] * 1000, clip.inferred[:, INDEX[name]]
            windows.append(sliding_window_view(at, SPAN, 0)[whole])
            flags.append(sliding_window_view(flag, SPAN)[whole])
            inferred.append(np.append(flag, False))
            other = clip.joints[:, INDEX[PARENTS.get(name, "spine_mid")]] * 1000
            length = np.linalg.norm(at - other, axis=1)
            bones.append((length - np.median(length))[~flag])
    at, flag, spells = map(np.concatenate, (windows, flags, inferred))
    speed = np.linalg.norm(at[..., -1] - at[..., 0], axis=1) / 1000 * FRAME_RATE / (SPAN - 1)
    jitter = np.abs(np.diff(at[..., 2:7], 4))[..., 0] / _WHITE
    clear = ~flag[:, 2:7].any(axis=1)
    still = clear & (speed < STILL)
    x, y, z = typical = np.median(jitter[still], axis=0)
    tail_90, tail_99 = np.percentile(jitter[still] / typical, (90, 99))
    near, far = (np.abs(np.diff(at[still][..., lag], 2)) for lag in (np.s_[3:6], np.s_[::4]))
    return Errors(
        *(x, y, z, tail_90, tail_99),
        growth=float(np.median(far) / np.median(near)),
        moving=_median(jitter[clear & (speed > MOVING)]),
        guessed=_median(jitter[~clear]),
        bone=float(np.concatenate(bones).std()),
        inferred=100 * spells.mean(),
        spell=spells.sum() / max(1, (spells[:-1] & ~spells[1:]).sum()),
    )


def _median(samples: Floats) -> float:
    return float(np.median(samples)) if len(samples) >= FEWEST else np.nan


def dropped(clips: Sequence[Clip]) -> float:
    return float(
        100 - 100 * sum(len(c.frames) for c in clips) / sum(c.frames[-1] + 1 for c in clips)
    )


def refitted(real: Sequence[Clip]) -> dict[str, Fit]:
    """Matches moments: each parameter is nudged by the ratio of the statistic that it rules."""
    fits, truths = dict(FITS), [movement(clip) for clip in real]
    targets = {kind: errors(real, kind) for kind in fits}
    nothing = np.zeros(len(JOINTS), bool)
    for _ in range(ROUNDS):
        clips = []
        for seed, truth in enumerate(truths * SEEDS):
            noise = JointNoise(np.random.default_rng(1000 + seed), fits)
            joints, inferred = zip(*(noise.sensed(each, nothing) for each in truth), strict=True)
            clips.append(Clip(np.arange(len(truth)), np.array(joints), np.array(inferred)))
        for kind, target in targets.items():
            ratios = np.divide(target, np.maximum(errors(clips, kind), 1e-9))
            by, fit = Errors(*np.nan_to_num(ratios, nan=1.0).clip(0.5, 2) ** 0.6), fits[kind]
            fits[kind] = Fit(
                (
                    fit.jitter[0] * by.still_x,
                    fit.jitter[1] * by.still_y,
                    fit.jitter[2] * by.still_z,
                ),
                clamp(fit.memory + by.growth - 1, 0.0, 0.95),
                clamp(fit.burstiness * (by.tail_90 * by.tail_99) ** 0.5, 0.1, 2.0),
                clamp(fit.drift * by.bone, target.bone / 2, target.bone),
                clamp(fit.renewal * by.moving, 0.05, 3.0),
                clamp(fit.guess * by.guessed, 3.0, 30.0),
                target.inferred / 100,
                max(1.0, target.spell),
            )
    return fits


def run(words: Sequence[str]) -> Iterator[Figure]:
    """`words` are `fit`, or the kinds of joint to show."""
    words = chosen(words or SHOWN, ("fit", *FITS))
    real = real_clips(data_folder())
    if "fit" in words:
        for kind, (jitter, *rest) in refitted(real).items():
            sizes, others = (", ".join(f"{v:.3g}" for v in each) for each in (jitter, rest))
            print(f'    "{kind}": Fit(({sizes}), {others}),')
        return
    truths = [movement(clip) for clip in real] * SEEDS
    rig, seconds = zip(*(watched(truth, seed) for seed, truth in enumerate(truths)), strict=True)
    yield Figure("dropped frames: real", dropped(real), "%")
    yield Figure("dropped frames: simulated", dropped(rig), "%")
    for kind in words:
        for (label, unit), *pair in zip(LABELS, errors(real, kind), errors(rig, kind), strict=True):
            if pair[0] > 0:
                yield Figure(f"{kind}, {label}: real", pair[0], unit)
                yield Figure(f"{kind}, {label}: simulated", pair[1], unit)
    yield Figure("rig and driver, CPU for a skeleton", 1000 * float(np.median(seconds)), "ms", 1.0)
