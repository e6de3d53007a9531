"""Corridor routes to walk."""

import math
import random

from app.walk.route import Route
from locomotion.walking.room import Spot

LEGS = (1.5, 3.0, 4.5, 6.0)  # m


def corridor(seed: int, metres: float) -> Route:
    """Right angles either way. An even seed takes its legs from a grid, and an odd one any."""
    chance, spots, length = random.Random(seed), [Spot(0.0, 0.0)], 0.0
    while length < metres:
        leg = chance.uniform(LEGS[0], LEGS[-1]) if seed % 2 else chance.choice(LEGS)
        x, y, yaw = spots[-1].ahead(leg)
        spots.append(Spot(x, y, yaw + chance.choice((-1, 1)) * math.pi / 2))
        length += leg
    return Route([(x, y) for x, y, _ in spots])
