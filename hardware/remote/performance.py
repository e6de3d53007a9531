"""The simulated person at one moment, as a client sends them to a server's `sim-` rig."""

from collections.abc import Mapping
from typing import NamedTuple

from hardware.remote import gambol_pb2 as pb
from hardware.remote import wire
from input.errors import BadInputError
from input.pose import Pose
from input.posture import Fingering, Posture, Shape
from input.skeleton import BODY_JOINTS, SIDES
from input.source import Jointed

MAX_CADENCE = 50.0  # steps a second

_SHAPES = {shape.name.lower(): shape for shape in Shape}


class Performance(NamedTuple):
    t: float
    joints: Mapping[str, Pose]
    fists: frozenset[str]
    posture: Posture  # Only its hands are sent.


def performance_of(person: Jointed) -> Performance:
    return Performance(person.t, person.joints, person.fists, person.posture)


def performance_message(performance: Performance) -> pb.Performance:
    hands = {
        side: pb.Fingering(shape=hand.shape.name.lower(), cadence=hand.cadence, jump=hand.jump)
        for side, hand in performance.posture.hands.items()
    }
    message = pb.Performance(t=performance.t, fists=performance.fists, hands=hands)
    for name, pose in performance.joints.items():
        joint = message.joints[name]
        wire.put_position(joint.position, pose.position)
        wire.put_orientation(joint.orientation, pose.orientation)
    return message


def read_performance(message: pb.Performance) -> Performance:
    joints = {}
    for name in BODY_JOINTS:
        if name not in message.joints:
            raise BadInputError(f"joints lacks {name}. Give all of Kinect's 25.")
        joint = message.joints[name]
        joints[name] = Pose(
            wire.read_position(joint.position), wire.read_orientation(joint.orientation)
        )
    hands = {side: _fingering(message.hands[side]) for side in SIDES if side in message.hands}
    t = wire.within("t", message.t, -wire.LATEST, wire.LATEST)
    return Performance(
        t, joints, frozenset(SIDES).intersection(message.fists), Posture(hands=hands)
    )


def _fingering(message: pb.Fingering) -> Fingering:
    if message.shape not in _SHAPES:
        raise BadInputError(f"A hand's shape must be one of {', '.join(_SHAPES)}.")
    cadence = wire.within("cadence", message.cadence, -MAX_CADENCE, MAX_CADENCE)
    return Fingering(_SHAPES[message.shape], cadence, message.jump)
