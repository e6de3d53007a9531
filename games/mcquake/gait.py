"""Quake III's way of moving, in metres."""

from dataclasses import replace

from games.game import Options
from games.movement import Gait

CLASSIC_SPEED = "classic-speed"  # the option
UNIT = 1 / 32  # m in one unit of a map, which makes the 56-unit player 1.75 m tall
RUN_SPEED = 320 * UNIT  # m/s

_GAIT = Gait(
    radius=12 * UNIT,  # of 15 there, so that a doorway made for one person is easy to pass
    height=55.5 * UNIT,
    crouched_height=39.5 * UNIT,
    step_height=18.5 * UNIT,
    acceleration=10.0,
    air_acceleration=1.0,
    crouched_speed=0.5,
    jump_speed=270 * UNIT,
    gravity=800 * UNIT,
    friction=6.0,
    stop_speed=100 * UNIT,
)


def gait_for(options: Options) -> Gait:
    """At the technique's own speed, or with its top speed raised to the classic one."""
    if CLASSIC_SPEED in options.switches:
        return replace(_GAIT, pace=RUN_SPEED / options.top_speed)
    return replace(_GAIT, stop_speed=_GAIT.stop_speed * options.top_speed / RUN_SPEED)
