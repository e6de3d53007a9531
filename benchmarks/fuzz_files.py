"""The fuzzer's files, each read as far as a command would take it before it draws."""

import importlib
import io
import json
import struct
import zipfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np
from mcap.writer import Writer
from scipy.io import wavfile

from app.calibration.store import Calibrations
from app.choice import Choice
from app.ghosts import Ghosts
from app.kiosk.config_file import read_config
from app.playback import Playback
from app.recording import Checkpoint, Header, Recording
from app.settings import SettingsFile
from app.walk.route import read_route
from assets.bsp import lumps
from assets.bsp.archive import Library, read_map
from assets.bsp.drawing import bake_map
from assets.bsp.surfaces import Surfaces
from assets.bsp.visibility import Visibility
from assets.files import ROOT
from benchmarks.fuzz_damage import Damage, Target, binary, text, words
from games.mcquake.gait import UNIT
from games.mcquake.roam.level import Level
from games.movement import Gait
from games.table import GAMES
from hardware.keyboard.script import KeyScript
from hardware.remote.invitation import read_invitation
from input.acoustic.gyro import read_gyro
from input.acoustic.layout import read_layout
from input.acoustic.recording import read_recording
from input.body_table import BodyTable
from input.errors import BadInputError
from input.imu import mounting
from input.imu.recording import follow, read_samples
from input.psd import stereo
from input.psd.tables import read_panel
from input.rest_pose import stored_rest

_RELEASED = ROOT / "tests" / "app" / "released"
_MAPS = importlib.import_module("tests.assets.bsp.mapmaker")  # which has no annotations
_BODY = b"""Take 1
t (ms),head_x,head_y,head_z,head_state,head_qw,head_qx,head_qy,head_qz,note
0,0.1,-1.5,1.75,2,1,0,0,0,"a, b"
33,0.2,-1.5,1.74,1,0.6,0,0,0.8,
"""
_FOOT = b"t;gyro_x;gyro_y;gyro_z;accel_x;accel_y;accel_z\ns;dps;dps;dps;g;g;g\n" + b"".join(
    b"0,0%d;1,5;0;-2;0;0;1\n" % tick for tick in range(6)
)
_PANEL = b"""x,y,z,left_1,left_2,left_3,left_4,right_1,right_2,right_3,right_4
-0.5,0.3,0.8,1700,130,540,440,2100,150,570,580
"""
_SCRIPT = b"""textures/test/stone
{
cull none
{
map textures/test/a.tga
tcMod scale 2 0.5
rgbGen wave sin 0.5 0.2 0 1
}
{
map textures/test/b.png
blendFunc add
tcMod scroll 0.1 0.2
alphaGen const 0.5
}
}
"""
_POSE = [[0.1, 0.2, 1.7], [1.0, 0.0, 0.0, 0.0]]
_COMMAND = {
    "wish": [0, 2, 0],
    "step": [0, 0.01, 0],
    "teleport": [1, 1, 0],
    "turn": 0.5,
    "snap": 0.1,
    "scale": 1,
    "pitch": 0.1,
    "size": 1,
    "head": _POSE,
    "aim": _POSE,
    "recentre": _POSE,
    "aim_side": "left",
    "pressed": ["fire", "jump"],
    "held": ["crouch"],
    **{f"{part}_trail": [[0.01, _POSE], [0.02, _POSE]] for part in ("head", "left", "right")},
}


def targets(folder: Path) -> dict[str, Target]:
    def file(
        name: str, read: Callable[[Path], object], damage: Damage, cases: int, *samples: bytes
    ) -> Target:
        def through_a_file(data: bytes) -> None:
            for old in folder.glob("a.*"):
                old.unlink()
            (folder / name).write_bytes(data)
            read(folder / name)

        return Target(samples, through_a_file, damage, cases)

    def released(pattern: str) -> list[bytes]:
        return [path.read_bytes() for path in sorted(_RELEASED.glob(pattern))]

    rig = (ROOT / "hardware" / "acoustic" / "rig.toml").read_bytes()
    keys, route = b"t,key,down\n0,w,1\n2.5,w,0\n", b"t,x,y\n0,0,0\n1,0,1.5\n2,-1,1.5\n3,-1,3\n"
    yard = _MAPS.everything().data()
    return {
        "body": file("a.csv", lambda path: list(BodyTable(path)), text, 2000, _BODY),
        "keys": file("a.csv", KeyScript, text, 2000, keys),
        "route": file("a.csv", lambda path: read_route(path).legs(), text, 2000, route),
        "foot": file("a.csv", lambda path: list(follow(read_samples(path))), text, 2000, _FOOT),
        "gyro": file("a.csv", read_gyro, text, 1000, _FOOT),
        "panel": file("a.csv", read_panel, text, 2000, _PANEL),
        "settings": file("a.toml", _settings, text, 600, *released("settings-*")),
        "kiosk": file("a.toml", read_config, text, 1000, *released("kiosk-*.toml")),
        "rig": file("a.toml", read_layout, text, 2000, rig),
        "calibration": file("a.json", _calibration, text, 1500, *released("*calibration-*")),
        "ghost": file("a.json", _ghost, text, 2000, *released("ghost-*")),
        "invitation": file("a.json", read_invitation, text, 2000, *released("invitation-*")),
        "wav": file(
            "a.wav", _wav, binary, 1000, _sound("int16", 44_100), _sound("float32", 48_000)
        ),
        "mcap": file("a.mcap", _mcap, binary, 500, *released("*.mcap")),
        "replay": file("a.mcap", _replay, text, 1000, *map(_messages, GAMES)),
        "bsp": file("a.bsp", _level, _in_a_lump, 1500, yard),
        "bsp-art": file("a.bsp", _art, _in_a_lump, 60, yard),
        "pk3": file("a.pk3", _archive, _in_an_archive, 1500, _packed(_contents())),
    }


def _refuse(notice: str) -> None:
    raise BadInputError(notice)


def _settings(path: Path) -> None:
    notices: list[str] = []
    file = SettingsFile(path, notices.append)
    file.save()
    assert SettingsFile(path, notices.append).settings == file.settings, "saving changed them"
    if notices:
        _refuse(notices[0])


def _ghost(path: Path) -> None:
    Ghosts(path.parent, _refuse).best(path.stem, "hash")


def _calibration(path: Path) -> None:
    tables = Calibrations(path.parent, _refuse).of([path.stem])
    json.dumps(tables, allow_nan=False)
    if "hand" in tables:
        stored_rest(tables["hand"])
    if "psd" in tables:
        stereo.from_table(tables["psd"], "psd").locate([500.0] * 8, 0.0)
    if "sim-imu" in tables:
        mounting.from_table(tables["sim-imu"].get("sensors"), "sim-imu")


def _sound(kind: str, rate: int) -> bytes:
    file = io.BytesIO()
    wavfile.write(file, rate, np.ones((4, 4), kind))
    return file.getvalue()


def _wav(path: Path) -> None:
    with np.errstate(all="ignore"):  # Samples that are not numbers are for the tracker to drop.
        assert all(piece.shape[1] == 4 for piece in read_recording(path))


def _mcap(path: Path) -> None:
    with closing(Recording(path)) as recording:
        list(recording.seconds())


def _messages(game: str) -> bytes:
    """Those of a recording, one to a line, so that damage to them is not caught by a checksum."""
    choice = Choice(game, seed=1)
    header = Header(game=game, rules_version=1, options=choice.options(4.0), map_hash="")
    checkpoint = Checkpoint(ticks=3, state_hash="")
    commands = [json.dumps(_COMMAND)] * 2 + ["{}"]
    return "\n".join([header.model_dump_json(), *commands, checkpoint.model_dump_json()]).encode()


def _replay(path: Path) -> None:
    lines = path.read_bytes().split(b"\n")
    with path.open("wb") as file:
        writer = Writer(file)
        writer.start()
        topics = ["/header", *["/command"] * (len(lines) - 2), "/checkpoint"]
        for topic, line in zip(topics, lines, strict=False):
            writer.add_message(writer.register_channel(topic, "json", 0), 0, line, 0)
        writer.finish()
    with closing(Recording(path)) as recording:
        playback = Playback(recording, lambda _: None)
        while not playback.match.outcome:
            playback.match.tick(playback.command())
            playback.advance()
        json.dumps(playback.match.report(), allow_nan=False)


def _in_a_lump(data: bytes, chance: Random) -> bytes:
    """Each table is as likely as the next, whatever its size."""
    places = [struct.unpack_from("<2i", data, 8 + 8 * lump) for lump, *_ in lumps.LAYOUT.values()]
    start, size = chance.choice([(0, lumps.HEADER_BYTES), *places, *places[:1] * 3])
    lump = data[start : start + size]
    if (start, size) != places[0]:
        return data[:start] + words(lump, chance) + data[start + size :]
    entities = text(lump, chance)
    return data[:8] + struct.pack("<2i", len(data), len(entities)) + data[16:] + entities


def _level(path: Path) -> Level:
    level = Level(str(path), Gait())
    sight = Visibility(level.bsp)
    sight.faces([sight.cluster((1.0, 0.0, 0.0))])
    return level


def _art(path: Path) -> None:
    level = _level(path)
    with Library(path) as library:
        assert np.isfinite(bake_map(level.bsp, level.parts, library, UNIT)["vertices"]).all()


def _contents() -> dict[str, bytes]:
    return {
        "maps/a.bsp": _MAPS.yard(walls=False).data(),
        "scripts/a.shader": _SCRIPT,
        "textures/test/a.tga": _MAPS.picture((200, 100, 50, 128)),
        "textures/test/b.png": _MAPS.picture((20, 10, 50), "PNG"),
    }


def _packed(contents: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _in_an_archive(data: bytes, chance: Random) -> bytes:
    if chance.random() < 0.5:
        return binary(data, chance)
    contents = _contents()
    name = chance.choice(list(contents)[1:])
    damage = text if name.endswith(".shader") else binary
    return _packed(contents | {name: damage(contents[name], chance)})


def _archive(path: Path) -> None:
    bsp = lumps.parse(read_map(str(path)).data, path.name)
    with Library(path) as library:
        Surfaces(bsp, library, 16)(0)
