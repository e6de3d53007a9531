"""The picture on the menu's card. It is taken before anyone has come in, so a fight is staged."""

import math

from assets.figure import Stance
from assets.indoors import Indoors
from assets.mesh import Mesh
from games.mcquake.cast import Actor
from games.mcquake.food import JELLY, MUSTARD, TOMATO, Shot, Splat
from games.mcquake.grounds import grounds
from games.mcquake.mess import Flight, Splats
from input.pose import ZERO, Pose, Vec3, add, facing, turned

_SPOT: Vec3 = (34.4, 2.6, 0.0)
_YAW = 0.3
POSTCARD = Pose(add(_SPOT, (0, 0, 1.35)), facing(_YAW, 0.05))

# Places are to the right of the camera and ahead of it. Then come the yaw, stance and mess.
_PEOPLE = (
    (-1.75, 4.2, -2.2, Stance(1.3, 0.8, 0.1, throw=0.79), 38),
    (1.6, 3.9, 2.6, Stance(4.7, 0.7, 0.1, throw=0.47), 62),
    (0.25, 6.6, 2.9, Stance(1.6, 1.0, throw=0.3), 14),
    (-3.9, 7.2, -2.6, Stance(slump=1.0), 100),
    (2.2, 11.0, 2.6, Stance(4.4, 1.0), 26),
)
_MESS = (
    *((x, y, TOMATO) for x, y in ((1.0, 4.1), (-0.9, 5.4), (2.1, 4.6), (-2.5, 4.3), (1.2, 8.0))),
    *((x, y, MUSTARD) for x, y in ((-0.4, 3.9), (-0.1, 4.3), (0.2, 4.8), (-1.1, 4.0), (0.6, 5.2))),
    (-3.6, 6.8, JELLY),
    (-0.8, 7.4, JELLY),
)


def _place(right: float, ahead: float, up: float = 0.0) -> Vec3:
    return add(_SPOT, turned((right, ahead, up), _YAW))


def stage_fight(indoors: Indoors, props: dict[str, Mesh], splats: Splats, flight: Flight) -> None:
    for index, (right, ahead, yaw, stance, mess) in enumerate(_PEOPLE):
        actor = Actor(indoors, props, index, (MUSTARD, TOMATO, JELLY)[index % 3], flagged=False)
        actor.stain(mess, (TOMATO, MUSTARD, TOMATO, JELLY, MUSTARD)[index])
        actor.stand(_place(right, ahead), _YAW + yaw, stance)
    for right, ahead, weapon in _MESS:
        hit = grounds().flying.trace(_place(right, ahead, 2), _place(right, ahead, -1))
        splats.add(Splat("splat", hit.end, weapon, normal=hit.normal, brush=hit.brush))
    shots = [
        Shot(TOMATO, 0, _place(-0.95, 2.6, 2.1), (-3, -1, 1), 0),
        Shot(JELLY, 0, _place(2.3, 6.0, 3.1), (3, 0, 1), 0),
    ]
    for drop in range(6):
        share = drop / 6
        at = _place(-0.95 + 2.3 * share, 4.0, 1.62 + 0.42 * math.sin(share * 3.3))
        along = turned((1.0, 0.0, 0.6 * math.cos(share * 3.3)), _YAW)
        shots.append(Shot(MUSTARD, 0, at, along, 0))
    flight.update(1.0, shots, ZERO)
