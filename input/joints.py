"""A depth sensor's skeleton as the parts of a Body, kept in the array that it came in."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from input.body import Part, Tracking
from input.pose import ZERO
from input.skeleton import BODY_JOINTS, BONES, SIDES

INDEX = {name: index for index, name in enumerate(BODY_JOINTS)}
STATES = tuple(Tracking)  # by their values
# A parent comes before its children.
PARENTS = {joint: parent for parent, joint in BONES} | {f"thumb_{s}": f"wrist_{s}" for s in SIDES}


def other_side(name: str) -> str:
    """The left one of a right, and the other way round. What has no side stays as it is."""
    kind, _, side = name.rpartition("_")
    return f"{kind}_{SIDES[1 - SIDES.index(side)]}" if side in SIDES else name


class Joints(Mapping[str, Part]):
    """A Part is made only when it is asked for, and a merge of several sensors asks for few."""

    __slots__ = ("_made", "points", "states", "t")

    def __init__(self, t: float, points: NDArray[np.float64], states: bytes) -> None:
        """Both are in the order of `BODY_JOINTS`. Every number must be finite."""
        self.t, self.points, self.states = t, points, states
        self._made: dict[str, Part] = {}

    @staticmethod
    def among(parts: Mapping[str, Part], t: float) -> "Joints":
        """Those of these parts that are a skeleton's, all taken to be of the moment `t`."""
        found = [parts.get(name) for name in BODY_JOINTS]
        points = np.array([part.position if part and part.state else ZERO for part in found])
        return Joints(t, points, bytes([part.state if part else 0 for part in found]))

    def get(self, name: str, default: Any = None) -> Any:
        part = self._made.get(name)
        if part is None and (index := INDEX.get(name)) is not None:
            x, y, z = self.points[index].tolist()
            part = self._made[name] = Part(self.t, (x, y, z), None, STATES[self.states[index]])
        return part or default

    def __getitem__(self, name: str) -> Part:
        part: Part | None = self.get(name)
        if part is None:
            raise KeyError(name)
        return part

    def __contains__(self, name: object) -> bool:
        return name in INDEX

    def __iter__(self) -> Iterator[str]:
        return iter(BODY_JOINTS)

    def __len__(self) -> int:
        return len(BODY_JOINTS)
