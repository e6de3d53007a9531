import os
import time

import pytest

from app.serve import credentials, gate
from app.settings import Settings
from hardware.remote import gambol_pb2 as pb
from hardware.remote import link
from hardware.remote.invitation import read_invitation
from hardware.table import open_sources
from input.errors import BadInputError, MissingDeviceError
from input.source import Health
from tests.app.serve.serving import ROOT, live_context, refusal, until


@pytest.fixture
def folder(tmp_path):
    assert credentials.set_up(tmp_path / "keys")
    return tmp_path / "keys"


def test_set_up_is_private_and_keeps_what_it_made(folder):
    before = credentials.load(folder)
    assert not credentials.set_up(folder) and credentials.load(folder) == before
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}
        (folder / "key.pem").chmod(0o644)
        with pytest.raises(BadInputError, match="chmod 600"):
            credentials.load(folder)


def test_a_key_that_is_not_the_invitations_is_refused(folder, tmp_path):
    credentials.set_up(tmp_path / "other")
    (tmp_path / "other" / "key.pem").replace(folder / "key.pem")
    with pytest.raises(BadInputError, match="damaged"):
        credentials.load(folder)


def test_the_released_invitation_opens():
    assert read_invitation(ROOT / "tests/app/released/invitation-1.json").token.startswith("sample")


def test_every_call_needs_the_token(station, client, folder):
    keys = credentials.load(folder)
    server = client(station(credentials=keys).address, keys.invitation.certificate)

    def call(method, metadata):
        request = iter([b""]) if method.client_streaming else b""
        reply = getattr(server, method.name)(request, metadata=metadata)
        return next(reply) if method.server_streaming else reply

    right = keys.invitation.authorization
    for method in server.methods:
        for metadata in ((), [("authorization", right[:-1])], [("authorization", right + "x")]):
            assert refusal(call, method, metadata)[0] == "UNAUTHENTICATED"
    assert server.Describe(pb.Empty(), metadata=[("authorization", right)]).provides


def test_only_its_own_invitation_opens_a_server(station, started, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(link, "PATIENCE", 0.0)
    keys, invitation = credentials.load(folder), folder / "invitation.json"
    address = station(credentials=keys).address
    kept = Settings(inputs={"remote": {address.host: str(invitation)}})
    for source in (
        started(f"remote:{address}+{invitation}"),
        started(f"remote:{address}", live_context(settings=kept)),
    ):
        until(lambda source=source: "no tracker" in source.status().message)
        assert source.status().health is Health.WAITING

    credentials.set_up(tmp_path / "other")
    stale = tmp_path / "stale.json"
    stale.write_text(invitation.read_text().replace(keys.invitation.token, "x" * 43))
    for text, cause in [
        (f"{address}", "add its invitation"),
        (f"{address}+{tmp_path / 'other' / 'invitation.json'}", "not for the server"),
        (f"{address}+{stale}", "not for the server"),
        (f"{station().address}+{invitation}", "does not use TLS"),
    ]:
        with pytest.raises(MissingDeviceError, match=cause):
            open_sources(f"remote:{text}", live_context())


def test_two_servers_do_not_share_a_port(station):
    with pytest.raises(BadInputError, match="another --port"):
        station(port=station().address.port)


def test_a_large_message_is_refused(station, client):
    server = client(station().address)
    request = pb.SessionRequest(session="x" * (256 << 10))
    assert refusal(server.GetTarget, request)[0] == "RESOURCE_EXHAUSTED"
    assert server.Describe(pb.Empty()).provides


def test_streams_are_limited_and_give_their_places_back(station, client):
    running = station()
    server = client(running.address)
    streams = [server.StreamBodies(pb.Empty()) for _ in range(gate.MAX_STREAMS)]
    assert all(next(stream).description.instance for stream in streams)
    code, details = refusal(next, server.StreamBodies(pb.Empty()))
    assert code == "RESOURCE_EXHAUSTED" and "16 streams" in details
    assert server.ReadClock(pb.Empty()).t
    streams[0].cancel()
    until(lambda: running.station.inputs.listeners < gate.MAX_STREAMS)
    assert next(server.StreamBodies(pb.Empty())).description.instance


def test_connections_are_limited(station, client):
    address = station().address
    clients = [client(address) for _ in range(gate.MAX_CONNECTIONS)]
    assert all(each.ReadClock(pb.Empty()).t for each in clients)
    assert refusal(client(address).ReadClock, pb.Empty(), timeout=10)[0] == "UNAVAILABLE"
    assert clients[0].ReadClock(pb.Empty()).t


def test_a_caller_who_is_too_quick_is_slowed_and_loses_nothing(station, client, monkeypatch):
    monkeypatch.setattr(gate, "MAX_RATE", 20.0)
    server, began = client(station().address), time.monotonic()
    reply = server.PushPoses(pb.TrackedPose(t=t, position=pb.Vec3()) for t in range(12))
    assert reply.taken == 12
    assert time.monotonic() - began >= 12 / 20 - gate.BURST_SECONDS
