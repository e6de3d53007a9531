"""Where the eyes are and what they take in, as the display needs to know. Needs no library."""

from typing import NamedTuple

from input.pose import Pose


class Eye(NamedTuple):
    offset: Pose  # from the head
    fov: tuple[float, ...]  # the angles to the left, right, top and bottom; left is negative
