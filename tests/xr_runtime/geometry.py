"""Poses in Gambol's room axes, which become OpenXR's only as they cross into a structure."""

import math

from input.pose import Pose, add, composed, rotated, scaled


def within(parent, child):
    """`child`, given in `parent`'s axes, in the axes that `parent` is given in."""
    return Pose(
        add(parent.position, rotated(child.position, parent.orientation)),
        composed(parent.orientation, child.orientation),
    )


def seen_from(base, pose):
    w, x, y, z = base.orientation
    back = (w, -x, -y, -z)
    return within(Pose(scaled(rotated(base.position, back), -1), back), pose)


def about(axis, angle):
    return (math.cos(angle / 2), *scaled(axis, math.sin(angle / 2)))


def write_pose(target, pose):
    """The specification leaves an invalid pose undefined, so None is written as NaNs."""
    p, q = target.position, target.orientation
    x, y, z = pose.position if pose else [math.nan] * 3
    p.x, p.y, p.z = x, z, -y
    w, x, y, z = pose.orientation if pose else [math.nan] * 4
    q.x, q.y, q.z, q.w = x, z, -y, w


def read_pose(source):
    p, q = source.position, source.orientation
    return Pose((p.x, -p.z, p.y), (q.w, q.x, -q.z, q.y))
