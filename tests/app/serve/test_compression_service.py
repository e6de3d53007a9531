import math
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from app.serve import compression
from hardware.remote import gambol_pb2 as pb
from input.body import Body, Part
from input.pose import composed, facing, yaw_pitch
from input.source import Capability
from tests.app.serve.serving import ROOT, refusal, until


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """So that a busy machine is not taken for a silent tracker."""
    monkeypatch.setattr(compression, "LOST_SECONDS", 60.0)


@pytest.fixture
def server(station, client):
    return client(station().address)


def pose(t, x=0.0, y=0.0, yaw=0.0):
    return pb.TrackedPose(t=t, position=pb.Vec3(x=x, y=y, z=1.7), yaw=yaw)


def connect(server, **fields):
    return pb.SessionRequest(session=server.Connect(pb.ConnectRequest(**fields)).id)


def place_of(target):
    return (target.position.x, target.position.y)


def test_a_client_made_from_the_proto_alone_walks_20_m_in_a_4_m_room(station, tmp_path):
    shutil.copy(ROOT / "hardware/remote/gambol.proto", tmp_path)
    outputs = ("--python_out=.", "--grpc_python_out=.", "--pyi_out=.")
    protoc = (sys.executable, "-m", "grpc_tools.protoc", "-I.", *outputs, "gambol.proto")
    subprocess.run(protoc, cwd=tmp_path, check=True)
    for name in ("gambol_pb2.py", "gambol_pb2.pyi"):
        ours = (ROOT / "hardware/remote" / name).read_text()
        assert (tmp_path / name).read_text() == ours, "Generate it again; see docs/serve.md."

    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/serve.md").read_text(), re.DOTALL)[1]
    (tmp_path / "game.py").write_text(example)
    game = (sys.executable, "-E", "game.py", str(station().address))
    rows = np.loadtxt(subprocess.check_output(game, cwd=tmp_path, text=True).splitlines())
    assert abs(rows[:, :2]).max() <= 1.5
    assert rows[-1, 2:] == pytest.approx((0, 20), abs=0.05)


def test_each_game_has_its_own_world_and_the_heads_pitch_and_roll(server):
    here, there = connect(server), connect(server, start=pb.Vec2(x=10, y=20), yaw=math.pi / 2)
    assert not server.GetTarget(there).tracked
    tilted = composed(facing(0.0, -1.2), (math.cos(0.05), 0.0, math.sin(0.05), 0.0))
    looking = pb.Quaternion(**dict(zip("wxyz", tilted, strict=True)))
    server.PushPose(pb.TrackedPose(t=0, position=pb.Vec3(z=1.2), orientation=looking))
    target = server.GetTarget(there)
    shown = tuple(getattr(target.orientation, axis) for axis in "wxyz")
    assert target.tracked and target.position.z == 1.2 and place_of(target) == (10, 20)
    assert shown == pytest.approx(composed(facing(math.pi / 2 - target.room_yaw), tilted))
    assert yaw_pitch(shown) == pytest.approx((math.pi / 2, -1.2), abs=0.1)
    server.PushPose(pose(0.1, y=0.1, yaw=target.room_yaw))
    assert place_of(server.GetTarget(here)) == pytest.approx((0, 0.1), abs=0.01)
    assert place_of(server.GetTarget(there)) == pytest.approx((9.9, 20), abs=0.01)


def test_a_collisions_offset_is_kept_and_a_respawn_moves_the_target(server):
    game = connect(server)
    server.PushPoses(iter([pose(0), pose(0.1, y=0.05)]))
    server.ReportCollision(pb.CollisionRequest(session=game.session, offset=pb.Vec2(y=-0.03)))
    server.PushPose(pose(0.2, y=0.1))
    assert place_of(server.GetTarget(game)) == pytest.approx((0, 0.07))
    target = server.Place(pb.PlaceRequest(session=game.session, position=pb.Vec2(x=5), yaw=1))
    assert (*place_of(target), target.yaw) == (5, 0, 1)


def test_a_stream_follows_the_head_tells_of_its_loss_and_ends_with_the_session(server, monkeypatch):
    game = connect(server)
    targets = server.StreamTargets(game)
    assert not next(targets).tracked
    server.PushPose(pose(7.0))
    assert next(targets).t == 7.0
    monkeypatch.setattr(compression, "LOST_SECONDS", 0.0)
    assert not next(targets).tracked
    server.Disconnect(game)
    assert list(targets) == []
    assert refusal(server.GetTarget, game)[0] == "NOT_FOUND"


def test_late_poses_are_dropped_and_a_restarted_tracker_makes_no_jump(server):
    game = connect(server)
    reply = server.PushPoses(iter([pose(50), pose(50.1, y=0.1), pose(50.05, y=1), pose(50.1, y=1)]))
    assert (reply.taken, reply.dropped) == (2, 2)
    assert server.PushPose(pose(0, x=1, y=-1, yaw=2)).taken == 1
    assert place_of(server.GetTarget(game)) == pytest.approx((0, 0.1))


@pytest.mark.parametrize("technique", [pb.TECHNIQUE_COMPRESSION, pb.TECHNIQUE_REDIRECT])
def test_someone_who_walks_at_a_wall_is_told_to_turn(server, technique):
    game = connect(server, technique=technique)
    server.PushPoses(pose(step / 50, y=step / 50) for step in range(90))
    target = server.GetTarget(game)
    assert target.resets == 1 and abs(target.turn.remaining) >= math.pi


def test_the_servers_own_input_gives_the_poses_until_a_tracker_does(station, client, device):
    cap = device("cap", Capability.HEAD, Capability.GAZE)
    server = client(station("cap").address)
    game = connect(server)

    def wear(t, y, recentred=0):
        cap.waiting.append(
            Body(t, {"head": Part(t, (0.0, y, 1.7), facing(0))}, recentred=recentred)
        )

    wear(1.0, 0.0), wear(1.1, 0.05), wear(1.2, 1.0, recentred=1), wear(1.3, 1.05, recentred=1)
    until(lambda: server.GetTarget(game).t == 1.3)
    assert place_of(server.GetTarget(game)) == pytest.approx((0, 0.1))
    server.PushPose(pose(900))
    wear(1.4, 1.1, recentred=1)
    until(lambda: not cap.waiting)
    target = server.GetTarget(game)
    assert target.t == 900 and place_of(target) == pytest.approx((0, 0.1))


def test_sessions_are_limited_and_lapse(server, monkeypatch):
    games = [connect(server) for _ in range(compression.MAX_SESSIONS)]
    assert refusal(connect, server) == (
        "RESOURCE_EXHAUSTED",
        "8 games are connected. Disconnect one.",
    )
    monkeypatch.setattr(compression, "LAPSE_SECONDS", 0.0)
    assert connect(server).session
    assert refusal(server.GetTarget, games[0])[0] == "NOT_FOUND"


def test_nonsense_is_named_and_changes_nothing(server):
    game = connect(server)
    name, nan, origin = game.session, math.nan, pb.Vec3()
    server.PushPose(pose(0))
    before = server.GetTarget(game)
    for call, request, cause in [
        (server.PushPose, pose(nan), "t cannot"),
        (server.PushPose, pose(1, x=nan), "position"),
        (server.PushPose, pose(1, y=1e300), "position"),
        (server.PushPose, pose(1, yaw=math.inf), "yaw"),
        (server.PushPose, pb.TrackedPose(t=1), "no position"),
        (server.PushPose, pb.TrackedPose(position=origin, orientation=pb.Quaternion()), "length"),
        (server.PushPose, b"\xff\xff\xff", "gambol.v1.TrackedPose"),
        (server.PushPoses, iter([pose(nan)]), "t cannot"),
        (server.Connect, pb.ConnectRequest(lag=-1), "lag"),
        (server.Connect, pb.ConnectRequest(technique=9), "technique"),
        (server.Connect, pb.ConnectRequest(start=pb.Vec2(x=nan)), "start"),
        (server.SetRoute, pb.RouteRequest(session=name, points=[pb.Vec2(y=nan)]), "point"),
        (server.SetRoute, pb.RouteRequest(session=name, points=[pb.Vec2()] * 1001), "1000"),
        (
            server.ReportCollision,
            pb.CollisionRequest(session=name, offset=pb.Vec2(x=nan)),
            "offset",
        ),
        (server.Place, pb.PlaceRequest(session=name, yaw=nan), "yaw"),
        (server.SendOutput, pb.Output(), "empty"),
        (server.SendOutput, pb.Output(haptic=pb.Haptic(strength=nan)), "strength"),
        (server.SendOutput, pb.Output(belt_speed=pb.Vec2(x=9, y=9)), "belt_speed"),
    ]:
        code, details = refusal(call, request)
        assert code == "INVALID_ARGUMENT" and cause in details, details
    assert refusal(server.Perform, pb.Performance())[0] == "FAILED_PRECONDITION"
    assert server.GetTarget(game) == before


@pytest.mark.parametrize("certain", [False, True])
def test_odd_routes_and_poses_that_are_allowed_keep_the_target_finite(server, certain):
    game, t = connect(server, certain_routes=certain), 0.0
    zigzag = [(0.002 * (n % 2), 0.002 * n) for n in range(1000)]
    for route in ([(0, 0)], [(1, 1)] * 3, [(0, 0), (0, 0.002)], zigzag, [(-1e7, 1e7), (1e7, -1e7)]):
        points = [pb.Vec2(x=x, y=y) for x, y in route]
        server.SetRoute(pb.RouteRequest(session=game.session, points=points))
        walk = [pose(t + n / 50, y=n / 50) for n in range(40)]
        away = [pose(t + 1 + n / 50, x=999, y=n / 50) for n in range(10)]
        server.PushPoses(iter([pose(t - 1e-9, x=-0.2), *walk, *away]))
        t += 2
        target = server.GetTarget(game)
        assert math.isfinite(sum(place_of(target)) + target.yaw + target.curvature)
