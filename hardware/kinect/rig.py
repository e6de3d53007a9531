"""A simulated Kinect, not quite level, that watches the performer and whoever walks past."""

import itertools
import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from hardware.camera.simulated import SimulatedCamera
from hardware.kinect.crowd import ROLES, Onlooker
from hardware.kinect.noise import DROPPED, HandNoise, JointNoise
from hardware.kinect.options import RigOptions
from hardware.kinect.room import axes, colour_camera
from hardware.kinect.sensor import (
    FRAME_RATE,
    INDEX,
    JOINTS,
    LATENCY,
    SLOTS,
    BodyFrame,
    Floats,
    Lens,
    Picture,
    Skeleton,
)
from hardware.kinect.vantage import Vantage
from hardware.stopwatch import booked_apart
from input.body import Tracking, handedness
from input.marker.layout import cuff, plain
from input.skeleton import ROOT
from input.source import Jointed, SourceContext

HEIGHT = 1.15  # m
UP = (0.015, 1.0, -0.07)  # in camera space: it looks down by 4 degrees, and leans by 1
FLOOR_NOISE = 0.001  # m and rad
VIEW = (math.tan(math.radians(35.3)), math.tan(math.radians(30.0)))  # half, across and up
DEPTHS = (0.5, 4.5)  # m

BODY_HALF_WIDTH = 0.22  # m
FINDING_FRAMES = 4  # that the SDK takes to find someone who has come into view
WALK_HALF_LENGTH = 3.5  # m
WALK_SPEEDS = (0.7, 1.4)  # m/s
LANES = (0.4, -0.4, -0.65, 0.32, -0.9)  # shares of the way from the player's spot to the sensor

_ROOT = INDEX[ROOT]
_FIRST_ID = 72057594037928000  # The SDK's are as large.
_EARLY = 1e-6  # s, for rounding


class _Figure:
    """What the SDK keeps of one person."""

    def __init__(self, chance: np.random.Generator) -> None:
        self.joints, self.hands = JointNoise(chance), HandNoise(chance)
        self.tracking_id = 0
        self.slot: int | None = None
        self.unfound = 0  # frames


class _Walk:
    """To and fro across the view, in one pose."""

    def __init__(self, pose: Floats, lane: float, chance: np.random.Generator) -> None:
        self._pose = (pose - pose[_ROOT] * (1, 1, 0)) * chance.uniform(0.88, 1.08)
        self._lane = lane
        self._speed = chance.uniform(*WALK_SPEEDS)
        self._head_start = chance.uniform(-1, 1) + 2 * WALK_HALF_LENGTH * chance.integers(2)

    def joints(self, t: float) -> Floats:
        along = abs(math.remainder(self._head_start + self._speed * t, 4 * WALK_HALF_LENGTH))
        return np.asarray(self._pose + np.array((along - WALK_HALF_LENGTH, self._lane, 0.0)))


class SimulatedSensor:
    live = False
    available = True

    def __init__(
        self, options: RigOptions, context: SourceContext, vantage: Vantage | None = None
    ) -> None:
        """`vantage` is for one of a ring."""
        self._vantage = vantage
        self._options, self._clock, self._person = options, context.clock, context.person
        self._settings = context.settings
        self.fault = None if context.person else "sim-kinect has no simulated person to watch."
        self._chance = np.random.default_rng(options.seed)
        self._rotation = axes(UP)
        self._position = np.array((0.0, options.distance, HEIGHT))
        self._figures = [_Figure(self._chance) for _ in range(1 + options.bystanders)]
        self._walks: list[_Walk | Onlooker] = [
            Onlooker(role, options.distance, self._chance)
            for role in ROLES[: options.bystanders * options.crowd]
        ]
        self._ids = itertools.count(_FIRST_ID)
        self._on_the_way: deque[tuple[BodyFrame, Picture | None]] = deque()
        self._camera: SimulatedCamera | None = None
        self._picture: Picture | None = None
        self._due = math.inf
        self._frames = 0

    def open(self) -> None:
        if self._options.marker and not self._camera:
            camera = colour_camera(self._rotation, self._position, Lens())
            self._camera = SimulatedCamera(camera, self._options.seed)
        self._due = self._clock.now() + (self._vantage.delay if self._vantage else 0.0)

    def close(self) -> None:
        self._due = math.inf
        self._on_the_way.clear()

    def bodies(self) -> list[BodyFrame]:
        now = self._clock.now() + _EARLY
        if self._person and now >= self._due:
            self._due += (1 + (now - self._due) * FRAME_RATE // 1) / FRAME_RATE
            frames = self._capture(self._person, now - _EARLY)
            if self._chance.random() >= DROPPED:
                self._on_the_way.append(frames)
        arrived = []
        while self._on_the_way and self._on_the_way[0][0].t <= now:
            frame, self._picture = self._on_the_way.popleft()
            arrived.append(frame)
        return arrived

    def picture(self) -> Picture | None:
        picture, self._picture = self._picture, None
        return picture

    @booked_apart
    def _capture(self, person: Jointed, t: float) -> tuple[BodyFrame, Picture | None]:
        poses = person.joints
        if self._vantage:
            truth, covered, fists = self._vantage.apparent(person, self._position)
        else:
            truth = np.array([poses[name].position for name in JOINTS])
            covered, fists = np.zeros(len(JOINTS), bool), person.fists
        for lane in LANES[len(self._walks) : self._options.bystanders]:
            self._walks.append(_Walk(truth, lane * self._options.distance, self._chance))
        self._frames += 1
        people = [truth, *(walk.joints(self._frames / FRAME_RATE) for walk in self._walks)]
        in_view = [self._in_camera(joints) for joints in people]
        slots: list[Skeleton | None] = [None] * SLOTS
        unseen = [_hidden(each, in_view[:n] + in_view[n + 1 :]) for n, each in enumerate(in_view)]
        unseen[0] |= covered
        for index, (figure, hidden) in enumerate(zip(self._figures, unseen, strict=True)):
            if (slot := self._slot(figure, bool(hidden[_ROOT]))) is not None:
                joints, inferred = figure.joints.sensed(people[index], hidden)
                slots[slot] = Skeleton(
                    figure.tracking_id,
                    self._in_camera(joints),
                    np.where(inferred, Tracking.INFERRED, Tracking.TRACKED).tolist(),
                    figure.hands.sensed(frozenset() if index else fists, inferred),
                )
        floor = np.append(self._rotation[2], HEIGHT) + self._chance.normal(0, FLOOR_NOISE, 4)
        frame = BodyFrame(t + LATENCY, slots, tuple(floor.tolist()))
        if not self._camera:
            return frame, None
        side, _ = handedness(self._settings.left_handed)
        prop = (plain if self._options.flat else cuff)(side, self._options.size)
        shown = [] if unseen[0][INDEX[f"wrist_{side}"]] else [prop]
        return frame, Picture(frame.t, self._camera.expose(t, poses, shown), Lens())

    def _in_camera(self, points: Floats) -> Floats:
        return np.asarray((points - self._position) @ self._rotation)

    def _slot(self, figure: _Figure, hidden: bool) -> int | None:
        """Whoever is hidden is forgotten, and comes back with a new id in any slot."""
        if hidden:
            figure.slot, figure.unfound = None, FINDING_FRAMES
        elif figure.unfound:
            figure.unfound -= 1
        elif figure.slot is None:
            free = sorted(set(range(SLOTS)) - {each.slot for each in self._figures})
            figure.slot, figure.tracking_id = int(self._chance.choice(free)), next(self._ids)
        return figure.slot


def _hidden(joints: Floats, others: list[Floats]) -> NDArray[np.bool_]:
    """Which joints are out of view, or behind another person. All are in camera space."""
    x, y, z = joints.T
    hidden = (abs(x) > z * VIEW[0]) | (abs(y) > z * VIEW[1]) | (z < DEPTHS[0]) | (z > DEPTHS[1])
    for other in others:
        across, _, depth = other[_ROOT]
        hidden |= (z > depth) & (abs(x * depth - across * z) < BODY_HALF_WIDTH * z)
    return np.asarray(hidden)
