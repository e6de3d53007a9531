"""Both firmwares in simavr, with voltages on the receiver's pins; see breadboard.c."""

import json
import math
import subprocess
from pathlib import Path

import pytest

from hardware.psd import protocol
from hardware.psd.optics import AMBIENT, Receiver
from hardware.psd.protocol import Parser
from input.psd.figure import MARKERS, WORN
from tests.cable import until

HERE = Path(__file__).parent
FIRMWARE = HERE.parents[2] / "hardware" / "psd" / "firmware"
HEADERS = Path("/usr/include/simavr")
MILLIVOLTS = 5000 / 1023  # a count
PLACES = [(0.3 * (n % 3 - 1), 0.9 - 0.1 * n, 1.7 - 0.1 * n) for n in range(9)]


@pytest.fixture(scope="module")
def breadboard(programs, tmp_path_factory):
    programs(**{"avr-gcc": "gcc-avr avr-libc", "make": "make", "gcc": "gcc libc6-dev"})
    if not HEADERS.is_dir():
        pytest.skip("simavr is missing. On Debian: sudo apt install libsimavr-dev libelf-dev")
    built = tmp_path_factory.mktemp("firmware")
    subprocess.run(["make", "-s", "-C", FIRMWARE, f"OUT={built}"], check=True)
    compiler = ["gcc", "-O2", f"-I{HEADERS}", HERE / "breadboard.c", "-lsimavr", "-lelf"]
    subprocess.run([*compiler, "-o", built / "breadboard"], check=True)

    def run(lights, delay=250, hertz=8e6, deaf=-1, out=subprocess.PIPE, milliseconds=150):
        counts = [*[AMBIENT] * 8, *(count for light in lights for count in light)]
        arguments = (built, len(lights), milliseconds, delay, round(hertz), deaf)
        result = subprocess.run(
            [built / "breadboard", *map(str, arguments)],
            input=" ".join(str(count * MILLIVOLTS) for count in counts).encode(),
            stdout=out,
            stderr=subprocess.PIPE,
            check=True,
            timeout=120,
        )
        return Parser().feed(result.stdout or b""), json.loads(result.stderr)

    return run


def lights(places):
    return [[n for eye in Receiver(3, 0).eyes for n in eye.light(place)] for place in places]


@pytest.mark.parametrize("markers", [3, 9])
def test_voltages_become_positions_through_the_real_driver(breadboard, cable, listen, markers):
    line, bodies = cable(), []
    source = listen(f"{line.name}+markers={markers}")
    _, measured = breadboard(lights(PLACES[:markers]), out=line.device, milliseconds=250)
    count = round(0.25 / protocol.PERIODS[markers]) - 2
    until(lambda: bodies.extend(source.poll()) or source.decoder.frames >= count)
    parts = next(body.parts for body in reversed(bodies) if body.parts)
    for name, place in zip(MARKERS[:markers], PLACES, strict=False):
        worn = [at + off for at, off in zip(parts[name].position, WORN[name], strict=True)]
        assert math.dist(worn, place) < 0.015, name
    assert source.decoder.lost == source.decoder.parser.skipped == 0
    assert measured["carrier_hz"] == pytest.approx(37900, rel=0.002)
    assert measured["frame_us"] == pytest.approx(protocol.PERIODS[markers] * 1e6, abs=2)
    assert measured["slots_us"] == pytest.approx(markers * protocol.SLOT * 1e6, abs=2)
    assert measured["clashes"] == measured["spoiled"] == 0
    assert measured["margin_us"] > 104  # The last conversion ends before its sample is let go.


def test_each_marker_and_camera_settles_on_its_own_gain(breadboard):
    levels = [(700, 300), (150, 60), (1500, 0)]
    frames, _ = breadboard([[left] * 4 + [right] * 4 for left, right in levels])
    assert [sample.steps for sample in frames[-1].lit] == [(0, 1), (2, 3), (0, 3)]
    assert frames[-1].dark.steps == (2, 3)
    assert frames[-1].lit[1].counts[0] == pytest.approx(4 * (150 + AMBIENT), abs=2)
    assert frames[-1].lit[2].counts[0] == protocol.FULL_SCALE


@pytest.mark.parametrize(
    ("delay", "hertz", "deaf"), [(105, 8.8e6, 8), (395, 7.2e6, 1), (395, 8.8e6, 4), (105, 7.2e6, 5)]
)
def test_markers_keep_their_slots_with_poor_clocks_and_a_missed_burst(
    breadboard, delay, hertz, deaf
):
    levels = [450 + 40 * n for n in range(9)]
    frames, measured = breadboard([[n] * 8 for n in levels], delay, hertz, deaf, milliseconds=60)
    counts = [sample.counts[0] - AMBIENT for sample in frames[-1].lit]
    assert counts == pytest.approx(levels, abs=2) and measured["clashes"] == 0


@pytest.mark.parametrize("deaf", [0, 3])
def test_a_marker_that_misses_the_frames_start_or_its_own_burst_stays_dark(breadboard, deaf):
    frames, measured = breadboard([[500] * 8] * 3, deaf=deaf, milliseconds=60)
    assert [sample.counts[0] > 400 for sample in frames[-1].lit] == [True, True, False]
    assert measured["clashes"] == 0
