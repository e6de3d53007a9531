"""Where a steering hand rests and how far it reaches: seen in a still second, or stored."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any, NamedTuple

from input.body import Body, Part, Tracking, wrist_names
from input.errors import BadInputError
from input.marker.layout import KNUCKLES
from input.orientation import yaw_pitch_roll
from input.pose import FORWARD, Vec2, Vec3, add, clamp, rotated, sub
from input.proportion import Proportion
from input.skeleton import HEAD, MARKER, OUTWARD, ROOT, SIDES

VERSION = 1
ROOM = "room"  # the reference of a hand that is seen with no body
REST_SECONDS = 1.0
STILL = 0.035  # m within which a resting hand stays
ARM = 0.57  # m from shoulder to wrist, where it cannot be measured
TRUNK = 0.72  # m from the root up to the head
HIP_HIGH = 0.08  # m above the root, below which a wrist is hanging
LEAST_REACH, MOST_REACH = 0.12, 0.7  # m
MOST_TILT = math.radians(25)  # by which a resting marker may be off level

_SHOULDER: Vec3 = (0.18, 0.0, 0.47)  # m from the root, outward
_LOOK_EVERY = 0.2  # s
_CENTRES_TRIED = 15


class Span(NamedTuple):
    """Metres from the rest pose that give full speed."""

    forward: float
    back: float
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class RestPose:
    side: str
    reference: str  # `spine_base`, `head` or `room`
    wrist: Vec3  # as `offset_of` gives it
    reach: Span
    tilt: Vec2 = (0.0, 0.0)  # the marker's roll and pitch, in rad

    @property
    def hanging(self) -> bool:
        return self.reference != ROOM and self.wrist[2] < HIP_HIGH

    def for_side(self, side: str) -> "RestPose":
        if side == self.side:
            return self
        (x, y, z), (forward, back, left, right) = self.wrist, self.reach
        reach = Span(forward, back, right, left)
        return RestPose(side, self.reference, (-x, y, z), reach, (-self.tilt[0], self.tilt[1]))

    def table(self) -> dict[str, Any]:
        """Plain values, for JSON."""
        return {
            "version": VERSION,
            "side": self.side,
            "reference": self.reference,
            "wrist": [round(each, 3) for each in self.wrist],
            "reach": {way: round(metres, 3) for way, metres in self.reach._asdict().items()},
            "tilt": [round(each, 3) for each in self.tilt],
        }


def stored_rest(table: Mapping[str, Any]) -> RestPose:
    """The reverse of `RestPose.table`. Raises BadInputError."""

    def refused(cause: str) -> BadInputError:
        return BadInputError(f"The hand's calibration {cause}. Run gambol calibrate again.")

    def chosen(name: str, options: Sequence[str]) -> str:
        if table.get(name) not in options:
            raise refused(f"needs {name} to be {' or '.join(options)}")
        return str(table[name])

    def numbers(name: str, given: object, count: int, low: float, high: float) -> list[float]:
        if not (
            isinstance(given, list | tuple)
            and len(given) == count
            and all(type(each) in (int, float) and low <= each <= high for each in given)
        ):
            raise refused(f"needs {name} to hold {count} numbers from {low:g} to {high:g}")
        return [float(each) for each in given]

    if table.get("version") != VERSION:
        raise refused(f"is not of version {VERSION}")
    ways = table.get("reach")
    reach = [ways.get(way) for way in Span._fields] if isinstance(ways, Mapping) else None
    x, y, z = numbers("wrist", table.get("wrist"), 3, -100, 100)
    roll, pitch = numbers("tilt", table.get("tilt"), 2, -0.5, 0.5)
    return RestPose(
        chosen("side", SIDES),
        chosen("reference", (ROOT, HEAD, ROOM)),
        (x, y, z),
        Span(*numbers("reach", reach, len(Span._fields), LEAST_REACH, MOST_REACH)),
        (roll, pitch),
    )


def steering_wrist(body: Body, side: str) -> Part | None:
    """The wrist, or where the marker shows it to be."""
    wrist, marker = body.seen(*wrist_names(side)), body.seen(MARKER)
    if wrist or not marker or ROOT in body.parts:  # Beside a skeleton, its depth is too rough.
        return wrist
    along = rotated(FORWARD, marker.orientation) if marker.orientation else FORWARD
    return replace(marker, position=add(marker.position, along, -KNUCKLES))


class Offset(NamedTuple):
    t: float
    at: Vec3  # from the root, or from where the head puts the root, or in the room
    sure: bool


def offset_of(body: Body, side: str, reference: str) -> Offset | None:
    wrist = steering_wrist(body, side)
    if wrist is None:
        return None
    # A marker whose tilt is in doubt still shows where the hand is.
    sure = wrist.state is Tracking.TRACKED or body.seen(MARKER) is not None
    if reference == ROOM:
        return Offset(wrist.t, wrist.position, sure)
    base = body.seen(reference)
    if base is None:
        return None
    x, y, z = sub(wrist.position, base.position)
    at = (x, y, z + TRUNK if reference == HEAD else z)
    return Offset(wrist.t, at, sure and base.state is Tracking.TRACKED)


class RestFinder:
    """Looks for a second in which the hand mostly stays in one place. Causal.

    After `patience` seconds more than the first, it takes the place that the hand kept to best.
    What it finds of a child is in an adult's metres.
    """

    def __init__(self, side: str, patience: float = math.inf, share: float = 0.5) -> None:
        self._side, self._patience, self._share = side, patience, share
        self._seen: deque[tuple[float, Body]] = deque()
        self._began = self._due = math.inf
        self._proportion = Proportion()

    def observe(self, body: Body) -> RestPose | None:
        body = self._proportion.enlarged(body)
        wrist, seen = steering_wrist(body, self._side), self._seen
        if wrist is None or (seen and wrist.t <= seen[-1][0]):
            return None
        if not seen or wrist.t - seen[-1][0] > REST_SECONDS:
            seen.clear()
            self._began, self._due = wrist.t, wrist.t + REST_SECONDS
        rest = None
        if wrist.t >= self._due:
            self._due = wrist.t + _LOOK_EVERY
            rest = self._rest(insist=wrist.t - self._began >= REST_SECONDS + self._patience)
        seen.append((wrist.t, body))
        while seen[0][0] < wrist.t - REST_SECONDS:
            seen.popleft()
        return rest

    def _rest(self, insist: bool) -> RestPose | None:
        bodies = [body for _, body in self._seen]
        reference = _reference(bodies)
        found = [(at, body) for body in bodies if (at := offset_of(body, self._side, reference))]
        found = [pair for pair in found if pair[0].sure] or found
        still = max(
            (
                [pair for pair in found if math.dist(pair[0].at, centre.at) < STILL]
                for centre, _ in found[:: 1 + len(found) // _CENTRES_TRIED]
            ),
            key=len,
        )
        if len(still) < self._share * len(found) and not insist:
            return None
        x, y, z = (median(offset.at[axis] for offset, _ in still) for axis in range(3))
        bodies = [body for _, body in still]
        reach = _reach((x, y, z), self._side, reference, _arm(bodies, self._side))
        return RestPose(self._side, reference, (x, y, z), reach, _tilt(bodies))


def _reference(bodies: Sequence[Body]) -> str:
    """What was best seen of the body. A head that a webcam sees by its marker comes and goes."""
    marked = any(body.seen(MARKER) for body in bodies)
    for least in (Tracking.TRACKED, Tracking.INFERRED):
        for name in (ROOT,) if marked else (ROOT, HEAD):
            seen = sum(name in each.parts and each.parts[name].state >= least for each in bodies)
            if 2 * seen > len(bodies):
                return name
    return ROOM


def _arm(bodies: Sequence[Body], side: str) -> float:
    lengths = []
    for body in bodies:
        top, elbow, wrist = (body.seen(f"{name}_{side}") for name in ("shoulder", "elbow", "wrist"))
        if top and elbow and wrist:
            upper = math.dist(top.position, elbow.position)
            lengths.append(upper + math.dist(elbow.position, wrist.position))
    return clamp(median(lengths), 0.35, 0.7) if lengths else ARM


def _reach(wrist: Vec3, side: str, reference: str, arm: float) -> Span:
    """Most of what an arm of this length has left to give from there."""
    if reference == ROOM:
        return Span(0.38 * arm, 0.32 * arm, 0.42 * arm, 0.42 * arm)
    if wrist[2] < HIP_HIGH:
        return Span(0.62 * arm, 0.55 * arm, 0.55 * arm, 0.55 * arm)
    size = arm / ARM
    across = math.hypot(
        wrist[0] - _SHOULDER[0] * OUTWARD[side] * size, wrist[2] - _SHOULDER[2] * size
    )
    spare = math.sqrt(max(0.0, arm**2 - across**2)) - wrist[1]
    return Span(clamp(0.88 * spare, 0.35 * arm, 0.6 * arm), 0.35 * arm, 0.42 * arm, 0.42 * arm)


def _tilt(bodies: Sequence[Body]) -> Vec2:
    markers = (body.seen(MARKER) for body in bodies)
    angles = [yaw_pitch_roll(each.orientation) for each in markers if each and each.orientation]
    if 3 * len(angles) < len(bodies):
        return (0.0, 0.0)
    roll, pitch = median(each.roll for each in angles), median(each.pitch for each in angles)
    return (clamp(roll, -MOST_TILT, MOST_TILT), clamp(pitch, -MOST_TILT, MOST_TILT))
