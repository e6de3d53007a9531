"""One skeleton from several views of a person, each joint weighed by how well it was seen."""

import cmath
import math
from collections.abc import Sequence
from operator import itemgetter, mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from input.body import FISTS, Body, Part, Tracking
from input.fusion.placement import Floats, Placement
from input.joints import INDEX, PARENTS, STATES, Joints, other_side
from input.pose import IDENTITY, Pose, placed
from input.skeleton import BODY_JOINTS, ROOT, SIDES

STATE_WEIGHTS = np.array((0.0, 0.03, 1.0))  # lost, inferred and tracked
FROM_FRONT, FROM_SIDE, FROM_BACK = 1.0, 0.3, 0.5
BONE_TOLERANCE = 0.04  # m by which a bone's length is off when its joint counts half
BONE_LEARNING = 0.002  # m a frame at most, so that the lengths settle on the median
SAME_PERSON = 0.6  # m between roots
LAPSE_SECONDS = 1.0  # unseen, after which they may be facing any way
TURNING = 0.5  # the share of a change of facing that is believed in one frame
DEEP_BEND = 0.1  # m from the line of the leg, at which a knee shows which way is forward
BACKWARD_SECONDS = 0.5  # of knees bending backward, after which front and back are exchanged

_INFERRED, _TRACKED = Tracking.INFERRED.value, Tracking.TRACKED.value
_ROOT = INDEX[ROOT]
_PARENTS = np.array([INDEX[PARENTS.get(name, "spine_mid")] for name in BODY_JOINTS])


def _both(kind: str) -> list[int]:
    return [INDEX[f"{kind}_{side}"] for side in SIDES]


_MIRROR = np.array([INDEX[other_side(name)] for name in BODY_JOINTS])
_MIRRORED = itemgetter(*_MIRROR.tolist())
_OTHER_FIST = {fist: other_side(fist) for fist in FISTS.values()}
_SHOULDERS, _HIPS, _KNEES, _ANKLES, _FEET = map(_both, ("shoulder", "hip", "knee", "ankle", "foot"))
_ONES = np.ones(3)


class View(NamedTuple):
    """One sensor's sample. Places and directions on the floor are complex: x + iy."""

    joints: Joints  # in the sensor's own room. All the rest is in the shared one.
    placement: Placement
    turn: complex  # from the one to the other
    place: complex
    buttons: frozenset[str]
    others: dict[str, Part]  # that are no joints, such as a marker

    @property
    def toward(self) -> complex:
        """The sensor, which stands along +Y of its own room."""
        return self.turn * 1j


def view_of(body: Body, placement: Placement) -> View | None:
    if not (root := body.seen(ROOT)):
        return None
    joints, others = body.parts, {}
    if not isinstance(joints, Joints):
        joints = Joints.among(joints, root.t)
        for name in body.parts.keys() - INDEX.keys():
            part = body.parts[name]
            pose = placed(placement.pose, Pose(part.position, part.orientation or IDENTITY))
            others[name] = Part(
                part.t, pose.position, part.orientation and pose.orientation, part.state
            )
    turn = cmath.rect(1.0, placement.yaw)
    place = complex(*root.position[:2]) * turn + complex(placement.x, placement.y)
    return View(joints, placement, turn, place, body.buttons, others)


class Merge:
    """A skeleton tracker takes everyone to be facing it, so from behind it mistakes left for right.

    Which way the player faces is carried from frame to frame, starting from the first view's
    opinion, and is checked against the way that their knees bend.
    """

    def __init__(self) -> None:
        self.facing: complex | None = None  # Whoever knows better may set it before each merge.
        self.reversals = 0  # times that front and back were found to be exchanged
        self.jumps = 0  # times that someone elsewhere was taken for the player
        self.used = 0  # views, in the last merge
        self._place: complex | None = None
        self._lengths = np.zeros(len(BODY_JOINTS))  # of the bones, or 0 until one has been seen
        self._forward = 0.0  # s of evidence that `facing` is right
        self._t = -math.inf

    def forget_facing(self, t: float) -> None:
        """Unless they were seen a moment before `t`."""
        if t - self._t > LAPSE_SECONDS:
            self.facing, self._forward = None, 0.0

    def body(self, t: float, views: Sequence[View]) -> Body:
        views = self._of_the_player(views)
        claims = [_facing(view.joints.points, view.joints.states) * view.turn for view in views]
        facing = self.facing or claims[0] or views[0].toward
        views = [
            _put_right(view, facing) if (claimed / facing).real < 0 else view
            for view, claimed in zip(views, claims, strict=True)
        ]
        joints, states = _stacked(views)
        outlooks = [_outlook(view.toward, facing) for view in views]
        weights = STATE_WEIGHTS.take(states) * self._by_bones(joints, states)
        weights *= np.array(outlooks)[:, None]
        weights /= np.maximum(weights.sum(0), 1e-12)
        merged = (joints * weights[..., None]).sum(0)
        best = states.max(0).tobytes()

        times = [view.joints.t for view in views]
        then = sum(map(mul, times, outlooks)) / sum(outlooks)
        dt, self._t = min(max(then - self._t, 0.0), 0.1), max(then, self._t)
        self._turn(facing, merged, best, dt)
        self._place, self.used = _flat(merged, _ROOT), len(views)
        parts = {
            name: Part(self._t, (x, y, z), None, STATES[state])
            for name, (x, y, z), state in zip(BODY_JOINTS, merged.tolist(), best, strict=True)
            if state
        }
        for view in views:
            parts = view.others | parts if view.others else parts
        return Body(t, parts, views[outlooks.index(max(outlooks))].buttons)

    def _of_the_player(self, views: Sequence[View]) -> list[View]:
        """Those that agree with the most others, and failing that with the last frame."""
        places = [view.place for view in views]
        last = places[0] if self._place is None else self._place
        if max([abs(at - last) for at in places]) < SAME_PERSON / 2:  # as is usual
            return list(views)
        centre = max(
            places, key=lambda at: (sum(abs(at - p) < SAME_PERSON for p in places), -abs(at - last))
        )
        if self._place is not None and abs(centre - last) > SAME_PERSON:
            self.jumps += 1
            self._lengths[:] = 0.0
        return [v for v, at in zip(views, places, strict=True) if abs(at - centre) < SAME_PERSON]

    def _by_bones(self, joints: Floats, states: NDArray[np.uint8]) -> Floats:
        """Doubts a joint whose bone has stretched or shrunk, and learns how long each is."""
        bones = joints - joints.take(_PARENTS, 1)
        lengths = np.sqrt((bones * bones).dot(_ONES))
        least = np.minimum(states, states.take(_PARENTS, 1))
        shares = (least == _TRACKED).astype(float)
        shares /= np.maximum(shares.sum(0), 1.0)
        known = self._lengths
        if 0.0 in known.tolist():
            known += (lengths * shares).sum(0) * (known == 0)
        errors = (lengths - known) * np.logical_and(least, known)
        known += (np.minimum(np.maximum(errors, -BONE_LEARNING), BONE_LEARNING) * shares).sum(0)
        trust: Floats = BONE_TOLERANCE**2 / (BONE_TOLERANCE**2 + errors * errors)
        return trust

    def _turn(self, facing: complex, joints: Floats, states: bytes, dt: float) -> None:
        seen = _facing(joints, states) or facing
        facing *= cmath.exp(1j * TURNING * cmath.phase(seen / facing))
        for hip, knee, ankle in zip(_HIPS, _KNEES, _ANKLES, strict=True):
            bend = _flat(joints, knee) - (_flat(joints, hip) + _flat(joints, ankle)) / 2
            ahead = (bend / facing).real
            if abs(ahead) > DEEP_BEND and states[hip] == states[knee] == states[ankle] == _TRACKED:
                self._forward = min(self._forward + math.copysign(dt, ahead), BACKWARD_SECONDS)
        if self._forward < -BACKWARD_SECONDS:
            facing, self._forward = -facing, BACKWARD_SECONDS
            self.reversals += 1
        self.facing = facing


def _flat(points: Floats, joint: int) -> complex:
    return complex(points.item(joint, 0), points.item(joint, 1))


def _stacked(views: Sequence[View]) -> tuple[Floats, NDArray[np.uint8]]:
    """Their joints in the shared room, and the states of those, with a row for each view."""
    frames = np.array([view.placement.frame for view in views])
    joints = np.array([view.joints.points for view in views]) @ frames[:, :3] + frames[:, 3:]
    states = np.frombuffer(b"".join([view.joints.states for view in views]), np.uint8)
    return joints, states.reshape(len(views), -1)


def _facing(points: Floats, states: bytes) -> complex:
    """Square to the hips and shoulders, if the labels are right. 0 if those are not seen."""
    across = 0j
    for left, right in (_HIPS, _SHOULDERS):
        if states[left] and states[right]:
            across += _flat(points, right) - _flat(points, left)
    return across and across * 1j / abs(across)


def _put_right(view: View, facing: complex) -> View:
    """A view from behind, with its left and right exchanged."""
    seen, ahead = view.joints, facing / view.turn
    points, states = seen.points.take(_MIRROR, 0), bytearray(_MIRRORED(seen.states))
    # The toes are out of sight, and have been put on the sensor's side of the ankle.
    for ankle, foot in zip(_ANKLES, _FEET, strict=True):
        toes = _flat(points, foot)
        if states[ankle] and (forward := ((toes - _flat(points, ankle)) / ahead).real) < 0:
            toes -= 2 * forward * ahead
            points[foot, 0], points[foot, 1] = toes.real, toes.imag
        states[foot] = min(states[foot], _INFERRED)
    buttons = frozenset([_OTHER_FIST.get(each, each) for each in view.buttons])
    joints = Joints(seen.t, points, bytes(states))
    return View(joints, view.placement, view.turn, view.place, buttons, view.others)


def _outlook(toward: complex, facing: complex) -> float:
    """The weight of a view from this direction."""
    square = (toward / facing).real
    return FROM_SIDE + ((FROM_FRONT if square > 0 else FROM_BACK) - FROM_SIDE) * square**2
