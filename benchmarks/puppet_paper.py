"""The paper's finger puppet, as a baseline: thresholds on how a quaternion changes in one frame.

It reads the joints' orientations, in which `sim-hands` puts no jitter of the single joint.
"""

import math

from input.body import Body
from input.pose import Quat, clamp, composed, yaw_pitch

WALK, JUMP, TURN = 0.005, 0.05, 0.001  # changes of a quaternion's component
GAIN, OFFSET = 3.5, 1.05  # from the wrist's component to the puppet's
NEUTRAL = 2 * math.asin(OFFSET / GAIN)  # rad of the wrist at which the puppet faces ahead
ADVANCE = 0.03 * 2.5  # m in each frame that walks, at the size that it starts with


class PaperPuppet:
    def __init__(self) -> None:
        self.distance = self.heading = 0.0
        # Each frame that walks or jumps, and by what.
        self.steps: list[tuple[float, int | None]] = []
        self._before: tuple[float, float, float] | None = None

    def observe(self, body: Body) -> None:
        names = ("right_wrist", "right_index_proximal", "right_middle_proximal")
        turns = [part.orientation for part in map(body.seen, names) if part and part.orientation]
        if len(turns) < len(names):
            return
        wrist = math.sin((yaw_pitch(turns[0])[0] + NEUTRAL) / 2)
        now = (_bend(turns[0], turns[1]), _bend(turns[0], turns[2]), wrist)
        before, self._before = self._before or now, now
        falls = [before[leg] - now[leg] for leg in (0, 1)]
        if min(falls) > JUMP:
            self.steps.append((body.t, None))
        elif max(falls) > WALK:
            self.steps.append((body.t, falls.index(max(falls))))
            self.distance += ADVANCE
        elif abs(wrist - before[2]) > TURN:
            self.heading = 2 * math.asin(clamp(GAIN * wrist - OFFSET, -1.0, 1.0))


def _bend(wrist: Quat, bone: Quat) -> float:
    """The component that falls as the finger goes back."""
    w, x, y, z = wrist
    within = composed((w, -x, -y, -z), bone)
    return within[1] if within[0] > 0 else -within[1]
