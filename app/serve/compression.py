"""The MotionCompression service: one head in the room, and a target pose for each game."""

import math
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import grpc

from app.serve.gate import RefusedError
from hardware.remote import gambol_pb2 as pb
from hardware.remote import wire
from input.body import Body
from input.errors import BadInputError
from input.pose import Pose, Vec2, composed, facing, rotated
from input.skeleton import HEAD
from locomotion.walking.guide import PERSON_LAG, Guide, make_guide
from locomotion.walking.room import Spot, yaw_of
from locomotion.walking.tables import Shelf

MAX_SESSIONS = 8
MAX_ROUTE = 1000  # points
MAX_LAG = 1.0  # s
LAPSE_SECONDS = 60.0  # without a call or a stream
LOST_SECONDS = 0.5  # without a pose
RESTART_SECONDS = 1.0  # by which a tracker's clock goes back when it has restarted

_KINDS = {pb.TECHNIQUE_COMPRESSION: "compression", pb.TECHNIQUE_REDIRECT: "redirect"}
_LOOK_AGAIN = 0.1  # s after which a stream checks on its reader and on the tracker


@dataclass(slots=True)
class _Session:
    guide: Guide
    used: float
    sequence: int = 0


class CompressionService:
    """Any thread may call. `on_push` hears each pushed pose, and whether its tracker is new."""

    def __init__(
        self,
        outline: Sequence[Vec2],
        shelf: Shelf,
        now: Callable[[], float],
        on_push: Callable[[Pose, bool], None],
    ) -> None:
        self._outline, self._shelf, self._now, self._on_push = outline, shelf, now, on_push
        self._changed = threading.Condition()
        self._building = threading.Lock()
        self._sessions: dict[str, _Session] = {}
        self._t, self._head, self._spot = -math.inf, Pose(), Spot(0.0, 0.0)
        self._origin: object = None  # of the poses: a change of it is not a step
        self._arrived = self._pushed = -math.inf
        self._tracked = False

    @property
    def sessions(self) -> int:
        return len(self._sessions)

    def observe(self, body: Body) -> None:
        """A sample of the server's own input, which gives way to a tracker."""
        head = body.seen(HEAD)
        with self._changed:
            if head and head.orientation and self._now() - self._pushed > LOST_SECONDS:
                origin = ("input", body.recentred)
                if origin != self._origin or head.t > self._t:
                    pose = Pose(head.position, head.orientation)
                    self._follow(head.t, pose, origin, origin != self._origin)

    def push_pose(self, request: pb.TrackedPose, context: grpc.ServicerContext) -> pb.PushReply:
        return self.push_poses([request], context)

    def push_poses(
        self, requests: Iterable[pb.TrackedPose], context: grpc.ServicerContext
    ) -> pb.PushReply:
        reply = pb.PushReply()
        for request in requests:
            if self._push(request):
                reply.taken += 1
            else:
                reply.dropped += 1
        return reply

    def connect(self, request: pb.ConnectRequest, context: grpc.ServicerContext) -> pb.Session:
        start = _world_spot("start", request.start, request.yaw)
        lag = (
            wire.within("lag", request.lag, 0.0, MAX_LAG) if request.HasField("lag") else PERSON_LAG
        )
        if request.technique not in _KINDS:
            raise BadInputError(f"There is no technique {request.technique}.")
        with self._changed:
            self._make_room()
        with self._building:  # The room's table can take a moment, and poses must not wait for it.
            foresight = "route" if request.certain_routes else "hint"
            guide = make_guide(
                self._outline, _KINDS[request.technique], lag, foresight, self._shelf
            )
            guide.advance(0.0)
        guide.place(start)
        with self._changed:
            self._make_room()
            if self._check_tracked():
                guide.follow(self._t, self._spot)
            self._sessions[name := secrets.token_hex(16)] = _Session(guide, self._now())
        return pb.Session(id=name, room=[pb.Vec2(x=x, y=y) for x, y in self._outline])

    def get_target(self, request: pb.SessionRequest, context: grpc.ServicerContext) -> pb.Target:
        with self._changed:
            return self._target(self._session(request.session))

    def stream_targets(
        self, request: pb.SessionRequest, context: grpc.ServicerContext
    ) -> Iterator[bytes]:
        target = self.get_target(request, context)
        yield target.SerializeToString()
        while context.is_active():
            with self._changed:
                if not (session := self._sessions.get(request.session)):
                    return
                session.used = self._now()
                self._check_tracked()
                if session.sequence == target.sequence:
                    self._changed.wait(_LOOK_AGAIN)
                    continue
                target = self._target(session)
            yield target.SerializeToString()

    def set_route(self, request: pb.RouteRequest, context: grpc.ServicerContext) -> pb.Empty:
        if len(request.points) > MAX_ROUTE:
            raise BadInputError(f"A route has at most {MAX_ROUTE} points. Send only its start.")
        route = [wire.read_vec2("A point", each, wire.WORLD_REACH) for each in request.points]
        with self._changed:
            self._session(request.session).guide.foresee(route)
        return pb.Empty()

    def report_collision(
        self, request: pb.CollisionRequest, context: grpc.ServicerContext
    ) -> pb.Target:
        dx, dy = wire.read_vec2("offset", request.offset, wire.ROOM_REACH)
        with self._changed:
            session = self._session(request.session)
            x, y, yaw = session.guide.target
            return self._placed(session, Spot(x + dx, y + dy, yaw))

    def place(self, request: pb.PlaceRequest, context: grpc.ServicerContext) -> pb.Target:
        spot = _world_spot("position", request.position, request.yaw)
        with self._changed:
            session = self._session(request.session)
            session.guide.foresee([])
            return self._placed(session, spot)

    def disconnect(self, request: pb.SessionRequest, context: grpc.ServicerContext) -> pb.Empty:
        with self._changed:
            self._session(request.session)
            del self._sessions[request.session]
            self._changed.notify_all()
        return pb.Empty()

    def _push(self, request: pb.TrackedPose) -> bool:
        head, timed = _head_of(request), request.HasField("t")
        wire.within("t", request.t, -wire.LATEST, wire.LATEST)
        with self._changed:
            now, origin = self._now(), ("tracker", timed)
            t = request.t if timed else now
            silent = now - self._pushed > LOST_SECONDS
            restarted = origin != self._origin or t < self._t - RESTART_SECONDS
            if t <= self._t and not (restarted or silent):
                return False
            restarted |= t <= self._t
            self._pushed = now
            self._follow(t, head, origin, restarted)
            self._on_push(head, restarted)
        return True

    def _follow(self, t: float, head: Pose, origin: object, restarted: bool) -> None:
        self._t, self._head, self._origin = t, head, origin
        self._spot = Spot(*head.position[:2], _heading(head))
        self._arrived, self._tracked = self._now(), True
        self._let_lapse()
        for session in self._sessions.values():
            if restarted:
                session.guide.interrupt()
            session.guide.follow(t, self._spot)
            session.sequence += 1
        self._changed.notify_all()

    def _check_tracked(self) -> bool:
        if self._tracked and self._now() - self._arrived > LOST_SECONDS:
            self._tracked = False
            for session in self._sessions.values():
                session.sequence += 1
        return self._tracked

    def _let_lapse(self) -> None:
        oldest = self._now() - LAPSE_SECONDS
        for name in [name for name, each in self._sessions.items() if each.used < oldest]:
            del self._sessions[name]

    def _make_room(self) -> None:
        self._let_lapse()
        if len(self._sessions) >= MAX_SESSIONS:
            raise RefusedError(
                grpc.StatusCode.RESOURCE_EXHAUSTED,
                f"{MAX_SESSIONS} games are connected. Disconnect one.",
            )

    def _session(self, name: str) -> _Session:
        self._let_lapse()
        if not (session := self._sessions.get(name)):
            raise RefusedError(
                grpc.StatusCode.NOT_FOUND, "There is no such session. Connect again."
            )
        session.used = self._now()
        return session

    def _placed(self, session: _Session, spot: Spot) -> pb.Target:
        session.guide.place(spot)
        session.sequence += 1
        self._changed.notify_all()
        return self._target(session)

    def _target(self, session: _Session) -> pb.Target:
        guide, head, tracked = session.guide, self._head, self._check_tracked()
        x, y, yaw = guide.target
        target = pb.Target(
            sequence=session.sequence,
            tracked=tracked,
            t=self._t if self._origin else 0.0,
            yaw=yaw,
            room_yaw=self._spot.yaw,
            curvature=guide.curvature,
            resets=guide.resets,
        )
        wire.put_position(target.position, (x, y, head.position[2]))
        wire.put_position(target.room_position, head.position)
        wire.put_orientation(
            target.orientation, composed(facing(yaw - self._spot.yaw), head.orientation)
        )
        if turn := guide.turning:
            target.turn.remaining, target.turn.share = turn.side * turn.left, turn.share
        return target


def _head_of(pose: pb.TrackedPose) -> Pose:
    if not pose.HasField("position"):
        raise BadInputError("The pose has no position.")
    position = wire.read_position(pose.position)
    if pose.HasField("orientation"):
        return Pose(position, wire.read_orientation(pose.orientation))
    return Pose(position, facing(wire.within("yaw", pose.yaw, -wire.MAX_YAW, wire.MAX_YAW)))


def _heading(head: Pose) -> float:
    """By the ears as well as the nose, so that it is steady for one who looks at their feet."""
    right, ahead = (rotated(axis, head.orientation) for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0)))
    return yaw_of(ahead[0] - right[1], ahead[1] + right[0])


def _world_spot(name: str, point: pb.Vec2, yaw: float) -> Spot:
    x, y = wire.read_vec2(name, point, wire.WORLD_REACH)
    return Spot(x, y, wire.within("yaw", yaw, -wire.MAX_YAW, wire.MAX_YAW))
