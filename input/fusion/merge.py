"""One skeleton from several views of a person, each joint weighed by how well it was seen."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from input.body import FISTS, Body, Part, Tracking
from input.fusion.placement import Floats, Placement
from input.pose import IDENTITY, ZERO, Pose, placed
from input.skeleton import BODY_JOINTS, BONES, ROOT, SIDES

STATE_WEIGHTS = np.array((0.0, 0.03, 1.0))  # lost, inferred and tracked
FROM_FRONT, FROM_SIDE, FROM_BACK = 1.0, 0.3, 0.5
BONE_TOLERANCE = 0.04  # m by which a bone's length is off when its joint counts half
BONE_LEARNING = 0.002  # m a frame at most, so that the lengths settle on the median
SAME_PERSON = 0.6  # m between roots
LAPSE_SECONDS = 1.0  # unseen, after which they may be facing any way
TURNING = 0.5  # the share of a change of facing that is believed in one frame
DEEP_BEND = 0.1  # m from the line of the leg, at which a knee shows which way is forward
BACKWARD_SECONDS = 0.5  # of knees bending backward, after which front and back are exchanged

_STATES = tuple(Tracking)
_INDEX = {name: index for index, name in enumerate(BODY_JOINTS)}
_LOST = Part(0.0, ZERO, None, Tracking.LOST)
_ROOT = _INDEX[ROOT]
_PARENT_OF = {child: parent for parent, child in BONES}
_PARENT_OF |= {f"thumb_{side}": f"wrist_{side}" for side in SIDES} | {ROOT: "spine_mid"}
_PARENTS = [_INDEX[_PARENT_OF[name]] for name in BODY_JOINTS]


def _other_side(name: str) -> str:
    kind, _, side = name.rpartition("_")
    return f"{kind}_{SIDES[1 - SIDES.index(side)]}" if side in SIDES else name


def _both(kind: str) -> list[int]:
    return [_INDEX[f"{kind}_{side}"] for side in SIDES]


_MIRROR = [_INDEX[_other_side(name)] for name in BODY_JOINTS]
_OTHER_FIST = {fist: _other_side(fist) for fist in FISTS.values()}
_HIPS, _KNEES, _ANKLES, _FEET = map(_both, ("hip", "knee", "ankle", "foot"))
_ACROSS = np.zeros(len(BODY_JOINTS))
_ACROSS[_HIPS] = _ACROSS[_both("shoulder")] = (-1.0, 1.0)


@dataclass(frozen=True, slots=True)
class View:
    """One sensor's sample, in the shared room. Directions on the floor are complex: x + iy."""

    t: float  # when the joints were there
    joints: Floats
    states: NDArray[np.intp]
    toward: complex  # the sensor
    buttons: frozenset[str]
    others: dict[str, Part]  # that are no joints, such as a marker

    @property
    def place(self) -> complex:
        return complex(*self.joints[_ROOT, :2])


def view_of(body: Body, placement: Placement) -> View | None:
    if not (root := body.seen(ROOT)):
        return None
    parts = [body.parts.get(name, _LOST) for name in BODY_JOINTS]
    others = {}
    for name in body.parts.keys() - _INDEX.keys():
        part = body.parts[name]
        pose = placed(placement.pose, Pose(part.position, part.orientation or IDENTITY))
        others[name] = Part(
            part.t, pose.position, part.orientation and pose.orientation, part.state
        )
    return View(
        root.t,
        placement.into_room(np.array([part.position if part.state else ZERO for part in parts])),
        np.array([part.state for part in parts]),
        complex(*placement.toward),
        body.buttons,
        others,
    )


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
        self._lengths = np.full(len(BODY_JOINTS), math.nan)
        self._forward = 0.0  # s of evidence that `facing` is right
        self._t = -math.inf

    def forget_facing(self, t: float) -> None:
        """Unless they were seen a moment before `t`."""
        if t - self._t > LAPSE_SECONDS:
            self.facing, self._forward = None, 0.0

    def body(self, t: float, views: Sequence[View]) -> Body:
        views = self._of_the_player(views)
        facing = self.facing or _facing(views[0].joints, views[0].states) or views[0].toward
        views = [_put_right(view, facing) for view in views]
        joints = np.array([view.joints for view in views])
        states = np.array([view.states for view in views])
        outlook = np.array([_outlook(view.toward, facing) for view in views])
        weights = STATE_WEIGHTS[states] * outlook[:, None] * self._by_bones(joints, states)
        merged = (joints * weights[..., None]).sum(0) / weights.sum(0).clip(1e-12)[:, None]
        best = states.max(0)

        then = float(outlook @ [view.t for view in views] / outlook.sum())
        dt, self._t = min(max(then - self._t, 0.0), 0.1), max(then, self._t)
        self._turn(facing, merged, best, dt)
        self._place, self.used = complex(*merged[_ROOT, :2]), len(views)
        parts = {
            name: Part(self._t, (x, y, z), None, _STATES[state])
            for name, (x, y, z), state in zip(BODY_JOINTS, merged.tolist(), best, strict=True)
            if state
        }
        for view in views:
            parts = view.others | parts
        return Body(t, parts, views[int(outlook.argmax())].buttons)

    def _of_the_player(self, views: Sequence[View]) -> list[View]:
        """Those that agree with the most others, and failing that with the last frame."""
        places = [view.place for view in views]
        last = places[0] if self._place is None else self._place
        centre = max(
            places, key=lambda at: (sum(abs(at - p) < SAME_PERSON for p in places), -abs(at - last))
        )
        if self._place is not None and abs(centre - last) > SAME_PERSON:
            self.jumps += 1
            self._lengths[:] = math.nan
        return [v for v, at in zip(views, places, strict=True) if abs(at - centre) < SAME_PERSON]

    def _by_bones(self, joints: Floats, states: NDArray[np.intp]) -> Floats:
        """Doubts a joint whose bone has stretched or shrunk, and learns how long each is."""
        bones = joints - joints[:, _PARENTS]
        lengths = np.sqrt((bones * bones).sum(2))
        least = np.minimum(states, states[:, _PARENTS])
        sure = least == Tracking.TRACKED
        count = sure.sum(0)
        if (new := np.isnan(self._lengths) & (count > 0)).any():
            self._lengths[new] = (lengths * sure).sum(0)[new] / count[new]
        errors = np.where((least > 0) & (self._lengths > 0), lengths - self._lengths, 0.0)
        self._lengths += (errors.clip(-BONE_LEARNING, BONE_LEARNING) * sure).sum(0) / count.clip(1)
        return np.asarray(1 / (1 + (errors / BONE_TOLERANCE) ** 2))

    def _turn(self, facing: complex, joints: Floats, states: NDArray[np.intp], dt: float) -> None:
        seen = _facing(joints, states) or facing
        facing *= cmath.exp(1j * TURNING * cmath.phase(seen / facing))
        bends = joints[_KNEES, :2] - (joints[_HIPS, :2] + joints[_ANKLES, :2]) / 2
        for (x, y), *leg in zip(bends.tolist(), _HIPS, _KNEES, _ANKLES, strict=True):
            ahead = x * facing.real + y * facing.imag
            if abs(ahead) > DEEP_BEND and states[leg].min() == Tracking.TRACKED:
                self._forward = min(self._forward + math.copysign(dt, ahead), BACKWARD_SECONDS)
        if self._forward < -BACKWARD_SECONDS:
            facing, self._forward = -facing, BACKWARD_SECONDS
            self.reversals += 1
        self.facing = facing


def _facing(joints: Floats, states: NDArray[np.intp]) -> complex | None:
    """Square to the hips and shoulders, if the labels are right."""
    x, y, _ = ((_ACROSS * (np.minimum(states, states[_MIRROR]) > 0)) @ joints).tolist()
    return complex(-y, x) / math.hypot(x, y) if x or y else None


def _put_right(view: View, facing: complex) -> View:
    claimed = _facing(view.joints, view.states)
    if claimed is None or (claimed / facing).real >= 0:
        return view
    joints, states = view.joints[_MIRROR], view.states[_MIRROR]
    # From behind, the toes are out of sight, and are put on the sensor's side of the ankle.
    ahead = np.array((facing.real, facing.imag, 0.0))
    behind = ((joints[_FEET] - joints[_ANKLES]) @ ahead).clip(max=0.0) * (states[_ANKLES] > 0)
    joints[_FEET] -= 2 * behind[:, None] * ahead
    states[_FEET] = np.minimum(states[_FEET], Tracking.INFERRED)
    buttons = frozenset(_OTHER_FIST.get(each, each) for each in view.buttons)
    return replace(view, joints=joints, states=states, buttons=buttons)


def _outlook(toward: complex, facing: complex) -> float:
    """The weight of a view from this direction."""
    square = (toward / facing).real
    return FROM_SIDE + ((FROM_FRONT if square > 0 else FROM_BACK) - FROM_SIDE) * square**2
