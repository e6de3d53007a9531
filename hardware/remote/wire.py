"""Between our records and the messages of gambol.proto. Whatever is read is checked."""

import math
from collections.abc import Iterable

from hardware.remote import gambol_pb2 as pb
from input.body import Body, Part, Tracking
from input.errors import BadInputError
from input.pose import Quat, Vec2, Vec3, clamp
from input.skeleton import SIDES
from input.source import BeltSpeed, Capability, Haptic, Health, Output, Status

ROOM_REACH, WORLD_REACH = 1e3, 1e7  # m from the origin
LATEST = 1e11  # s, on any clock
MAX_YAW = 1e6  # rad
MAX_BUZZ = 5.0  # s
MAX_BELT = 10.0  # m/s
MAX_NAMES = 128  # parts, buttons or sticks in a Body
MAX_TEXT = 400  # characters of a status

_HEALTHS = {
    Health.READY: pb.HEALTH_READY,
    Health.WAITING: pb.HEALTH_WAITING,
    Health.FAILED: pb.HEALTH_FAILED,
    Health.ENDED: pb.HEALTH_ENDED,
}
_HEALTHS_BY_NUMBER = {number: health for health, number in _HEALTHS.items()}
_STATES = (pb.TRACKING_LOST, pb.TRACKING_INFERRED, pb.TRACKING_TRACKED)


def within(name: str, value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        raise BadInputError(f"{name} cannot be {value:g}. Use a number from {low:g} to {high:g}.")
    return value


def read_vec2(name: str, message: pb.Vec2, reach: float) -> Vec2:
    return (within(name, message.x, -reach, reach), within(name, message.y, -reach, reach))


def read_position(message: pb.Vec3) -> Vec3:
    position = (message.x, message.y, message.z)
    for value in position:
        within("position", value, -ROOM_REACH, ROOM_REACH)
    return position


def read_orientation(message: pb.Quaternion) -> Quat:
    w, x, y, z = message.w, message.x, message.y, message.z
    length = within("The orientation's length", math.hypot(w, x, y, z), 0.9, 1.1)
    return (
        (w, x, y, z) if abs(length - 1) < 1e-9 else (w / length, x / length, y / length, z / length)
    )


def put_position(message: pb.Vec3, position: Vec3) -> None:
    message.x, message.y, message.z = position


def put_orientation(message: pb.Quaternion, orientation: Quat) -> None:
    message.w, message.x, message.y, message.z = orientation


def put_body(message: pb.Body, body: Body) -> None:
    message.t, message.recentred = body.t, body.recentred % 2**32
    message.buttons.extend(body.buttons)
    for name, (x, y) in body.sticks.items():
        stick = message.sticks[name]
        stick.x, stick.y = x, y
    for name, part in body.parts.items():
        each = message.parts[name]
        each.t, each.state = part.t, _STATES[part.state]
        put_position(each.position, part.position)
        if part.orientation:
            put_orientation(each.orientation, part.orientation)


def read_body(message: pb.Body) -> Body:
    """A part that makes no sense is left out, and such a stick is centred."""
    if max(len(message.parts), len(message.buttons), len(message.sticks)) > MAX_NAMES:
        raise BadInputError(f"A body has more than {MAX_NAMES} parts, buttons or sticks.")
    parts = {}
    for name, each in message.parts.items():
        try:
            parts[name] = Part(
                within("t", each.t, -LATEST, LATEST),
                read_position(each.position),
                read_orientation(each.orientation) if each.HasField("orientation") else None,
                Tracking(each.state),
            )
        except (BadInputError, ValueError):
            continue
    sticks = {
        name: (clamp(stick.x, -1.0, 1.0), clamp(stick.y, -1.0, 1.0))
        for name, stick in message.sticks.items()
        if math.isfinite(stick.x + stick.y)
    }
    t = within("t", message.t, -LATEST, LATEST)
    return Body(t, parts, frozenset(message.buttons), sticks, message.recentred)


def status_message(status: Status) -> pb.Status:
    text = status.message[:MAX_TEXT].encode(errors="replace").decode()
    return pb.Status(health=_HEALTHS[status.health], message=text)


def read_status(message: pb.Status) -> Status:
    return Status(
        _HEALTHS_BY_NUMBER.get(message.health, Health.WAITING), printable(message.message)
    )


def printable(text: str) -> str:
    """One line that is safe to show on a terminal."""
    return "".join(each if each.isprintable() else " " for each in text[:MAX_TEXT])


def read_provides(names: Iterable[str]) -> frozenset[Capability]:
    """Those that a later release has added are ignored."""
    given = set(names)
    return frozenset(each for each in Capability if each in given)


def output_message(output: Output) -> pb.Output:
    if isinstance(output, BeltSpeed):
        return pb.Output(belt_speed=pb.Vec2(x=output.velocity[0], y=output.velocity[1]))
    strength, seconds = clamp(output.strength, 0.0, 1.0), clamp(output.seconds, 0.0, MAX_BUZZ)
    return pb.Output(haptic=pb.Haptic(strength=strength, seconds=seconds, side=output.side))


def read_output(message: pb.Output) -> Output:
    if message.HasField("belt_speed"):
        velocity = read_vec2("belt_speed", message.belt_speed, MAX_BELT)
        within("belt_speed", math.hypot(*velocity), 0.0, MAX_BELT)
        return BeltSpeed(velocity)
    if not message.HasField("haptic"):
        raise BadInputError("The output is empty. Set haptic or belt_speed.")
    haptic = message.haptic
    if haptic.side not in ("", *SIDES):
        raise BadInputError("side must be left, right or empty.")
    return Haptic(
        within("strength", haptic.strength, 0.0, 1.0),
        within("seconds", haptic.seconds, 0.0, MAX_BUZZ),
        haptic.side or None,
    )
