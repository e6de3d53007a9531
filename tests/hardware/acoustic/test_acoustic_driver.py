import json
import math
import os
import subprocess
import sys
from ctypes.util import find_library
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from benchmarks import acoustic_walk as walk
from hardware.acoustic.driver import open_acoustic, open_simulated_acoustic
from hardware.acoustic.room import Acoustics, Room, corner_rig
from hardware.person import Person
from input.acoustic.signal import LEVEL, RATE, period
from input.errors import BadInputError
from input.pose import wrapped, yaw_pitch
from input.posture import Posture
from input.source import Health

ROOT = Path(__file__).parents[3]
# PortAudio 19.6 aborts unless one device in its list fails to open.
ALSA = """
pcm.broken {{ type asym }}
pcm.out {{ type file; slave.pcm {{ type null }}; file "{0}/out"; format raw }}
pcm.in {{ type file; slave.pcm {{ type null }}; file "/dev/null"; infile "{0}/in"; format raw }}
pcm.quad {{ type asym; playback.pcm "out"; capture.pcm "in" }}
"""


def simulated(context, argument="", **changes):
    person = Person()
    source = open_simulated_acoustic(argument, replace(context, person=person, **changes))
    source.start()

    def live(seconds, posture=None):
        for _ in range(round(90 * seconds)):
            person.move(posture or Posture())
            context.clock.ticks += 1
            (body,) = source.poll()
        return body.seen("head"), person.joints["head"]

    return source, live


def test_the_simulated_rig_follows_a_walk_and_says_when_it_cannot(context):
    source, live = simulated(context)
    assert source.status().health is Health.WAITING
    head, true = live(1.8, Posture(walk=(1.0, 0.9, 0.0), spin=3.0))
    assert math.dist(head.position, true.position) < 0.03
    assert abs(wrapped(yaw_pitch(head.orientation)[0] - yaw_pitch(true.orientation)[0])) < 0.02
    assert len(source.signal().outlines) == 5
    source.link.hidden = frozenset(range(4))
    assert live(2.5)[0] is None
    assert "too few speakers" in source.status().message
    source.link.hidden = frozenset()
    head, true = live(1.0)
    assert math.dist(head.position, true.position) < 0.03
    assert source.status().health is Health.READY


def test_a_calibration_turns_the_microphones_and_a_damaged_one_is_refused(context):
    table = {"temperature_c": 20.5, "mount": [0, 0, 0.2]}
    _, live = simulated(context, calibration={"sim-acoustic": table})
    assert yaw_pitch(live(0.6)[0].orientation)[0] == pytest.approx(-0.2, abs=0.02)
    source, _ = simulated(context, calibration={"sim-acoustic": table | {"mount": "up"}})
    assert "calibrate sim-acoustic" in source.status().message


def test_with_no_rig_the_sound_library_is_never_touched(context, monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    for argument, words in (("", "stays silent"), (ROOT / "hardware/acoustic/rig.toml", "libport")):
        source = open_acoustic(f"rig={argument}", context)
        source.start()
        assert source.status().health is Health.FAILED
        assert words in source.status().message
        assert source.poll() == []


@pytest.mark.parametrize("argument", ["level=-3", "level=nan", "loud=1"])
def test_an_unsafe_level_or_unknown_option_is_refused(context, argument):
    with pytest.raises(BadInputError, match="level"):
        open_acoustic(argument, context)


def test_the_room_has_the_reverberation_that_sabine_gives():
    layout, size = corner_rig(4.0)
    path = walk.stroll(4.0, speed=0.3)
    wet, dry = (
        walk.record(Room(layout, Acoustics(size, seconds, noise=0, beam=0)), path, 0.4).var()
        for seconds in (0.4, 0.0)
    )
    area = 0.161 * math.prod(size) / 0.4
    absorbed = area / (2 * (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]))
    expected = 4 * (0.3 * LEVEL) ** 2 * 16 * math.pi * (1 - absorbed) / area
    assert wet - dry == pytest.approx(expected, rel=0.35)


def test_through_a_real_portaudio_stream(tmp_path):
    """ALSA's file plug-in is the interface, and the only device that PortAudio is shown."""
    if sys.platform != "linux" or not find_library("portaudio"):
        pytest.skip("PortAudio is missing. On Debian: sudo apt install libportaudio2")
    (layout, size), path = corner_rig(4.0), walk.stroll(4.0)
    audio = walk.record(Room(layout, Acoustics(size, delay=3072.0)), path, 2.6)
    audio.astype("<f4").tofile(tmp_path / "in")
    (tmp_path / "alsa.conf").write_text(ALSA.format(tmp_path))
    result = subprocess.run(
        [sys.executable, "-m", "tests.hardware.acoustic.listen", tmp_path],
        cwd=ROOT,
        env=os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert (report["status"], report["overruns"]) == ("ready", 0)
    assert report["delay"] * RATE == pytest.approx(3072, abs=2)
    misses = [math.dist(place, path(t).position) for t, place in report["estimates"][-50:]]
    assert len(misses) == 50
    assert max(misses) < 0.015

    played = np.fromfile(tmp_path / "played", "<f4").reshape(-1, 4)
    played = played[np.flatnonzero(played.any(axis=1))[0] :]
    full = np.tile(period().T, (5, 1)) / LEVEL * 10 ** (-30 / 20)
    assert played[: RATE // 20].std() < 0.1 * full.std()
    assert played[RATE : len(full)] == pytest.approx(full[RATE:], abs=1e-5)
