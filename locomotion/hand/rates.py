"""How fast a steering hand moves the avatar and the view."""

import math

TOP_SPEED = 2.8  # m/s
TURN_RATE = math.radians(160)  # rad/s
LOOK_RATE = math.radians(100)  # rad/s, by the marker's tilt
AIM_LIMIT = math.radians(45)  # up or down, by the hand's height
_LINEAR = 0.3  # share of the curve, which leaves a small movement fine enough to aim with


def eased(push: float) -> float:
    """The share of the full rate that a push from -1 to 1 gives."""
    return push * (_LINEAR + (1 - _LINEAR) * abs(push))


def push_for(share: float) -> float:
    """The reverse of `eased`."""
    bend = 1 - _LINEAR
    push = (math.sqrt(_LINEAR**2 + 4 * bend * min(1.0, abs(share))) - _LINEAR) / (2 * bend)
    return math.copysign(push, share)
