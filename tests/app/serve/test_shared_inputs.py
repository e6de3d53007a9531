import math
import socket
from dataclasses import replace

import pytest

from hardware.person import Person
from hardware.remote import gambol_pb2 as pb
from hardware.remote import link
from hardware.table import open_each, open_sources
from input.body import Body, Part, Tracking
from input.errors import BadInputError, MissingDeviceError
from input.pose import facing
from input.posture import Fingering, Posture, Shape
from input.source import BeltSpeed, Capability, Haptic, Health, Status
from tests.app.serve.serving import live_context, until


def ready(source):
    until(lambda: source.status().health is Health.READY)
    return source


def heard(source, wanted=lambda body: True):
    return until(lambda: next(filter(wanted, source.poll()), None))


def listened_to(server, count=1):
    until(lambda: server.station.inputs.listeners == count)
    until(lambda: all(server.station.inputs._listeners.values()))


def test_a_body_arrives_whole_on_the_clients_clock_and_outputs_go_back(station, device, started):
    pad = device("pad", Capability.STICKS, Capability.HEAD)
    server, context = station("pad"), live_context()
    source = ready(started(f"remote:{server.address}", context))
    listened_to(server)
    before, t = context.clock.now(), server.clock.now()
    parts = {
        "head": Part(t - 0.06, (0.1, -0.2, 1.7), facing(0.4, 0.1)),
        "wrist_left": Part(t - 0.5, (1.0, 2.0, 3.0), None, Tracking.INFERRED),
        "marker": Part(t - 0.01, (0.0, 0.0, 0.0), None, Tracking.LOST),
    }
    sent = Body(t, parts, frozenset({"jump", "fist_left"}), {"move": (0.25, -1.0)}, 3)
    pad.waiting.append(sent)
    body = heard(source)
    assert source.provides == pad.provides and source.live
    assert body.t == pytest.approx(before, abs=0.05) and t > 4000
    assert replace(body, t=t, parts=parts) == sent
    for name, part in parts.items():
        assert replace(body.parts[name], t=part.t) == part
        assert body.t - body.parts[name].t == pytest.approx(t - part.t, abs=1e-3)

    outputs = [Haptic(0.5, 0.1, "left"), Haptic(1.0, 0.2), BeltSpeed((0.0, -1.0))]
    for output in outputs:
        source.send(output)
    until(lambda: pad.outputs == outputs)


def test_the_devices_trouble_is_shown_and_the_server_retries_it(station, device, started):
    pad = device("pad")
    server = station("pad")
    source = ready(started(f"remote:{server.address}"))
    pad.state = Status(Health.WAITING, "Step into view.")
    until(lambda: source.status() == pad.state)
    pad.state = Status(Health.FAILED, "Plug it in.")
    until(lambda: source.status() == Status(Health.FAILED, f"At {server.address}: Plug it in."))
    assert open_sources(f"remote:{server.address}", live_context()).status() == source.status()
    source.reconnect()
    assert source.status().health is Health.FAILED
    until(lambda: pad.starts > 1)
    pad.state = Status()
    ready(source)


def test_it_lets_go_when_the_server_ends_and_reconnects_by_itself(station, device, started):
    pad, _ = device("pad"), device("head", Capability.HEAD)
    server, context = station("pad"), live_context()
    source = ready(started(f"remote:{server.address}", context))
    listened_to(server)
    pad.waiting.append(Body(server.clock.now(), sticks={"move": (0.0, 1.0)}))
    first = heard(source)
    server.close()
    assert not heard(source).sticks
    until(lambda: "No server answers" in source.status().message)
    assert open_sources(f"remote:{server.address}", context).provides == source.provides

    server = station("head", port=server.address.port)
    until(lambda: "no longer provides buttons, sticks" in source.status().message)
    server.close()
    server = station("pad", port=server.address.port)
    ready(source)
    listened_to(server)
    pad.waiting.append(Body(server.clock.now(), buttons=frozenset({"use"})))
    again = heard(source)
    assert again.buttons == {"use"} and again.t > first.t and again.recentred != first.recentred


def test_two_remotes_combine(station, device, started):
    pad, cap = device("pad"), device("cap", Capability.HEAD)
    one, two = station("pad"), station("cap")
    source = ready(started(f"remote:localhost:{one.address.port},remote:{two.address}"))
    listened_to(one), listened_to(two)
    pad.waiting.append(Body(one.clock.now(), sticks={"move": (0.0, 1.0)}))
    heard(source)
    cap.waiting.append(Body(t := two.clock.now(), {"head": Part(t, (0.0, 0.0, 1.5))}))
    body = heard(source)
    assert source.provides == pad.provides | cap.provides
    assert body.stick("move") == (0.0, 1.0) and body.seen("head")


def test_a_rig_senses_the_clients_person_and_only_the_client_adds_gestures(
    station, client, started
):
    server, person = station("sim-hands"), Person()
    raw = client(server.address).StreamBodies(pb.Empty())
    source = started(f"remote:{server.address}", live_context(person=person))
    pinching = Posture(hands={"right": Fingering(Shape.INDEX_PINCH)}, crouch=0.3)

    def pinched():
        person.move(pinching)
        low = (body for body in source.poll() if body.seen("head").position[2] < 1.45)
        return any("pinch_right_index" in body.buttons for body in low)

    until(pinched)
    updates = iter(raw)
    local = open_each("sim-hands", live_context())["sim-hands"]
    assert set(next(updates).description.provides) == local.provides
    for body in (body for update in updates for body in update.bodies):
        assert not body.buttons
        if body.t > server.clock.now() - 0.01 or body.parts["head"].position.z < 1.36:
            break


@pytest.mark.parametrize("once", [False, True])
def test_a_recording_starts_for_its_first_listener_and_repeats(station, started, tmp_path, once):
    table = tmp_path / "walk.csv"
    table.write_text("t,head_x,head_y,head_z\n0,0,0,1\n0.1,1,0,1\n0.2,2,0,1\n")
    server = station(f"file:{table}", once=once)
    if once:
        until(lambda: server.station.status.health is Health.ENDED)
    source, bodies = started(f"remote:{server.address}"), []
    until(
        lambda: (
            bodies.extend(source.poll())
            or len(bodies) > 3
            or source.status().health is Health.ENDED
        )
    )
    assert [body.parts["head"].position[0] for body in bodies[:4]] == [0, 1, 2] + [0] * (not once)
    assert [body.recentred - bodies[0].recentred for body in bodies[:4]] == [0, 0, 0] + [1] * (
        not once
    )


def test_with_no_input_the_pushed_head_is_shared(station, client, started):
    server = station()
    source = started(f"remote:{server.address}")
    until(lambda: "no tracker" in source.status().message)
    listened_to(server)
    client(server.address).PushPose(pb.TrackedPose(position=pb.Vec3(x=1, z=1.6), yaw=math.pi / 2))
    head = heard(source).parts["head"]
    assert head.position == (1, 0, 1.6) and head.orientation == pytest.approx(facing(math.pi / 2))
    assert not heard(source).parts


def test_no_server_is_a_missing_device(monkeypatch):
    monkeypatch.setattr(link, "PATIENCE", 0.0)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(MissingDeviceError, match="Start gambol serve"):
            open_sources(f"remote:127.0.0.1:{held.getsockname()[1]}", live_context())


def test_the_bot_needs_a_simulated_person_to_act_through(station):
    with pytest.raises(BadInputError, match="Drop --autoplay"):
        open_sources(f"remote:{station().address}", live_context(performer=object()))


def test_proxies_are_ignored(station, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("grpc_proxy", "https_proxy", "http_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        for name in ("no_grpc_proxy", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        assert open_sources(f"remote:{station().address}", live_context()).provides
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()
