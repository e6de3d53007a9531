"""A walker, and what faultless sensors would make of them."""

import math
from functools import cache

from hardware.person import Person
from input.body import Body, Part, Tracking
from input.pose import add, turned
from input.posture import Posture


@cache
def circling(seconds=8.0, rate=30):
    """Bodies of someone who walks round a circle of radius 0.8 m."""
    person, bodies = Person(), []
    for frame in range(round(seconds * rate)):
        t = frame / rate
        joints = person.joints.items()
        bodies.append(Body(t, {name: Part(t, at.position, at.orientation) for name, at in joints}))
        person.move(Posture(walk=turned((0, 0.8, 0), t), spin=1.0), 1 / rate)
    return bodies


def seen_from(placement, body):
    """In that sensor's room, and with the sides exchanged if it sees the back."""
    x, y, z, yaw = placement
    places = {
        name: turned(add(part.position, (-x, -y, -z)), -yaw) for name, part in body.parts.items()
    }
    if places["hip_left"][0] > places["hip_right"][0]:
        places = {other_side(name): at for name, at in places.items()}
    return Body(body.t, {name: Part(body.t, at) for name, at in places.items()}, body.buttons)


def other_side(name):
    return name.replace("left", "right") if "left" in name else name.replace("right", "left")


def moved(body, by, *names, state=Tracking.TRACKED):
    parts = {
        name: Part(part.t, add(part.position, by), part.orientation, state)
        for name, part in body.parts.items()
        if name in names or not names
    }
    return Body(body.t, {**body.parts, **parts}, body.buttons)


def worst(body, truth, names=None):
    """The largest error of a joint."""
    return max(
        math.dist(body.parts[name].position, truth.parts[name].position)
        for name in names or truth.parts
    )
