"""Turning and looking by the marker on the fist: Algorithm 3 of Ma and Hoang (2016).

The paper cannot tell up from down by the pitch alone and guesses from the other angles. Here the
tracker settles which of a marker's two poses is true, and a pose in doubt never starts a look.
"""

import math

from input.body import Part, Tracking
from input.filters import OneEuro, dead_zone, slewed
from input.orientation import Angles, yaw_pitch_roll
from input.pose import Quat, Vec2, clamp, composed, facing

# From the edge of the dead zone to the full rate.
ROLL: Vec2 = (math.radians(9), math.radians(36))
PITCH: Vec2 = (math.radians(13), math.radians(30))
SIDE_ON: Vec2 = (math.radians(45), math.radians(60))  # of yaw: the paper's LEFT and RIGHT states
OVERTURNED = math.radians(100)  # of roll, beyond which the fist is not steering
HOLD_SECONDS = 0.11  # bridges two frames in which the marker is missed
FRESH_SECONDS = 0.25  # after which the filters start again
WRIST_RATE = 8.0  # rad/s; a fist that seems to tilt faster has been misread
TILT_JITTER = math.radians(4)


def tilted(roll: float, pitch: float) -> Quat:
    return composed(facing(0.0, pitch), (math.cos(roll / 2), 0.0, math.sin(roll / 2), 0.0))


class Twist:
    """Turns sightings of the marker into (right, up), each from -1 to 1. Causal."""

    def __init__(self) -> None:
        self._filters: list[OneEuro] = []
        self._last: tuple[float, Angles] | None = None
        self._taken_at = self._arrived_at = -math.inf
        self._output: Vec2 = (0.0, 0.0)

    def observe(self, marker: Part | None, level: Vec2, now: float) -> None:
        """`level` is the roll and pitch of the fist at rest."""
        if not (marker and marker.orientation) or (self._last and marker.t <= self._last[0]):
            return
        t, angles = marker.t, yaw_pitch_roll(marker.orientation)
        before, self._last = self._last, (t, angles)
        if before is None or t - before[0] > FRESH_SECONDS:
            self._filters = [OneEuro(2.0, 3.0, 4.0), OneEuro(2.0, 1.5, 3.0), OneEuro(2.0, 6.0, 4.0)]
            self._output = (0.0, 0.0)
            return
        most = TILT_JITTER + WRIST_RATE * (t - before[0])
        dt, self._taken_at, self._arrived_at = min(t - self._taken_at, FRESH_SECONDS), t, now
        # A wild reading of one angle leaves its axis as it was, until the next agrees with it.
        yaw, pitch, roll = (
            smooth.update(new, dt) if abs(new - old) <= most else None
            for smooth, new, old in zip(self._filters, angles, before[1], strict=True)
        )
        right, up = self._output
        if roll is not None:
            side_on = 0.0 if yaw is None else dead_zone(-yaw, *SIDE_ON)
            right = dead_zone(roll - level[0], *ROLL) * (1 - abs(side_on)) + side_on
        if pitch is not None:
            wanted = dead_zone(pitch - level[1], *PITCH)
            up = wanted if marker.state is Tracking.TRACKED else slewed(up, wanted, 0.0, 1.0)
        self._output = (0.0, 0.0) if abs(angles.roll) > OVERTURNED else (clamp(right, -1, 1), up)

    def output(self, now: float) -> Vec2:
        return self._output if now - self._arrived_at <= HOLD_SECONDS else (0.0, 0.0)
