"""Gathers the poses that arrive one at a time into a Body."""

from collections.abc import Mapping
from typing import NamedTuple

from hardware.osc.roles import ARM_PARTS, BONES, OPTIONAL_BONES, plain
from hardware.osc.wire import Kind, Reading
from input.body import Body, Part
from input.pose import IDENTITY, ZERO, Pose, Quat, Vec3, add, placed
from input.skeleton import HEAD

LOST_SECONDS = 0.5  # without a pose
MAX_STRANGERS = 8  # trackers with no role whose names are kept, to tell the player

_BONE_NAMES = frozenset(bone for bone, _, _ in BONES)


class _Bone(NamedTuple):
    t: float
    pose: Pose


class Decoder:
    def __init__(self, roles: Mapping[str, str], shift: Vec3, gaze: bool) -> None:
        self._roles = {plain(name): part for name, part in roles.items()}
        self._shift, self._gaze = shift, gaze
        self._places: dict[str, tuple[float, Vec3]] = {}
        self._turns: dict[str, tuple[float, Quat]] = {}
        self._true_scale: dict[str, float] = {}  # when each part last came so
        self._bones: dict[str, _Bone] = {}
        self._root = Pose()
        self.strangers: list[str] = []

    def hear(self, t: float, reading: Reading) -> bool:
        """Whether it told us anything."""
        name = plain(reading.name)
        if reading.kind in (Kind.ROOT, Kind.BONE):
            pose = Pose(reading.position or ZERO, reading.orientation or IDENTITY)
            if reading.kind is Kind.ROOT:
                self._root = pose
            elif name in _BONE_NAMES:
                self._bones[name] = _Bone(t, pose)
                return True
            return False
        part = self._roles.get(name, HEAD if reading.kind is Kind.HEADSET else None)
        if part is None:
            if reading.name not in self.strangers and len(self.strangers) < MAX_STRANGERS:
                self.strangers.append(reading.name)
            return False
        if reading.true_scale:
            self._true_scale[part] = t
        elif part in self._true_scale and t - self._true_scale[part] < LOST_SECONDS:
            return False
        if reading.position:
            self._places[part] = (t, reading.position)
        if reading.orientation:
            self._turns[part] = (t, reading.orientation)
        return True

    def body(self, t: float) -> Body:
        """A tracker outranks the avatar's bone."""
        found = self._avatar(t)
        for name, (then, position) in self._places.items():
            if t - then <= LOST_SECONDS:
                turned_at, orientation = self._turns.get(name, (t, None))
                fresh = t - turned_at <= LOST_SECONDS
                found[name] = (then, position, orientation if fresh else None)
        parts = {
            name: Part(then, add(at, self._shift), turn if self._gaze or name != HEAD else None)
            for name, (then, at, turn) in found.items()
        }
        return Body(t, parts)

    def _avatar(self, t: float) -> dict[str, tuple[float, Vec3, Quat | None]]:
        poses: dict[str | None, Pose] = {None: self._root}
        found = {}
        for name, parent, part in BONES if self._bones else ():
            if parent not in poses:
                continue
            bone = self._bones.get(name)
            if bone and t - bone.t <= LOST_SECONDS:
                pose = poses[name] = placed(poses[parent], bone.pose)
                if part:
                    turn = None if part in ARM_PARTS else pose.orientation
                    found[part] = (bone.t, pose.position, turn)
            elif name in OPTIONAL_BONES:
                poses[name] = poses[parent]
        return found
