import json

import numpy as np
import pytest
from scipy.io import wavfile
from scipy.signal import fftconvolve, resample, resample_poly
from scipy.spatial.transform import Rotation

from app.export.kinds import export
from app.track.kinds import track
from input.errors import BadInputError

SPEAKERS = [[-1.9, -1.7, 2.3], [2.1, -1.8, 2.3], [2.0, 1.9, 2.3], [-1.8, 2.0, 2.3]]
MICROPHONES = [[0.08, 0.07, 0.05], [-0.08, 0.07, 0.05], [0.0, -0.09, 0.05], [0.0, 0.0, 0.13]]
RIG = f"speakers = {SPEAKERS}\nmicrophones = {MICROPHONES}\ntemperature_c = 27\n"


def pose(t):
    position = np.column_stack((np.cos(t), np.sin(t), 1.6 + 0.02 * np.sin(11 * t)))
    return position, np.column_stack((1 + 1.2 * t, 0.2 * np.sin(2 * t), 0.1 + 0 * t))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A recording of the exported signal, which shares no code with the tracker or its room."""
    folder, chance = tmp_path_factory.mktemp("acoustic"), np.random.default_rng(0)
    export("acoustic-signal", folder / "signal.wav")
    rate, signal = wavfile.read(folder / "signal.wav")
    t, fine = np.arange(int(1.2 * rate)) / rate, resample(signal / 32768, 16 * len(signal))
    position, angles = pose(t)
    turned, heard = Rotation.from_euler("ZXY", angles), np.zeros((len(t), 4))
    for mic, speaker in np.ndindex(4, 4):
        way = position + turned.apply(MICROPHONES[mic]) - SPEAKERS[speaker]
        distance = np.linalg.norm(way, axis=1)
        sent = (t - distance / (331.3 + 0.606 * 27)) * rate * 16 % (len(fine))
        direct = np.interp(sent, np.arange(len(fine)), fine[:, speaker]) / distance
        response = 0.03 * chance.normal(size=9600) * 1e-3 ** (np.arange(9600) / 19200)
        response[:300], response[0], response[200 + 17 * speaker] = 0, 1, 1.3  # a louder echo
        heard[:, mic] += 0.3 * fftconvolve(direct, response)[: len(t)]
    wavfile.write(folder / "head.wav", rate, heard.astype(np.float32))
    rates = (turned[:-480:480].inv() * turned[480::480]).as_rotvec(degrees=True) * 100
    header = "Time (s),Gyroscope X (deg/s),Gyroscope Y (deg/s),Gyroscope Z (deg/s)"
    rows = np.column_stack((t[240:-480:480], rates))
    np.savetxt(folder / "imu.csv", rows, delimiter=",", header=header, comments="")
    (folder / "rig.toml").write_text(RIG)
    return folder


def assert_right(rows):
    rows = np.array(rows)
    position, angles = pose(rows[:, 0])
    assert len(rows) > 80
    assert np.linalg.norm(rows[:, 1:4] - position, axis=1).max() < 0.008
    assert np.degrees(abs(rows[:, 4:] - angles)).mean(axis=0).max() < 0.7


def test_the_command_tracks_a_recording_with_a_gyroscope(gambol, folder, tmp_path):
    files = (folder / "head.wav", "--rig", folder / "rig.toml", "--gyro", folder / "imu.csv")
    assert not gambol("track", "acoustic", *files, "--out", "out.csv").stderr
    assert (tmp_path / "out.csv").read_text().startswith("t,x,y,z,yaw,pitch,roll\n")
    assert_right(np.loadtxt(tmp_path / "out.csv", delimiter=",", skiprows=1))


def test_no_row_depends_on_later_sound(folder, tmp_path):
    rate, audio = wavfile.read(folder / "head.wav")
    wavfile.write(tmp_path / "cut.wav", rate, audio[:31_234])
    whole, cut = (
        track("acoustic", path, rig=folder / "rig.toml").rows
        for path in (folder / "head.wav", tmp_path / "cut.wav")
    )
    assert_right(whole)
    assert cut == whole[: len(cut)]
    assert cut[-1][0] > 31_234 / rate - 0.033


def test_sixteen_bits_at_another_rate(folder, tmp_path):
    audio = resample_poly(wavfile.read(folder / "head.wav")[1], 147, 160)
    wavfile.write(tmp_path / "cd.wav", 44_100, (audio * 32767).astype(np.int16))
    assert_right(track("acoustic", tmp_path / "cd.wav", rig=folder / "rig.toml").rows)


@pytest.mark.parametrize(("band", "low", "high"), [("wide", 4e3, 18e3), ("high", 10e3, 20e3)])
def test_the_signal_keeps_to_its_band_and_level(tmp_path, band, low, high):
    export("acoustic-signal", tmp_path / "signal.wav", band=band)
    rate, signal = wavfile.read(tmp_path / "signal.wav")
    power = abs(np.fft.rfft(signal, axis=0)) ** 2
    hertz = np.fft.rfftfreq(len(signal), 1 / rate)
    assert power[(hertz < low - 5) | (hertz > high + 5)].sum() < 1e-6 * power.sum()
    assert signal.std(axis=0) / 32768 == pytest.approx([0.1] * 4, rel=0.01)
    assert abs(signal).max() < 16384


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("speakers =", "speakers :", "not valid TOML"),
        ("speakers", "speaker", "needs speakers"),
        ("0.13", "13", "in metres"),
        ("0.13", "nan", "in metres"),
        ("[2.1, -1.8, 2.3]", "[2.0, 1.9, 2.3]", "too close"),
        ("27", "300", "temperature_c"),
        ("27", "27\nband = 'low'", "wide, high"),
        ("27", "27\nversion = 2", "newer"),
    ],
)
def test_a_bad_rig_is_named(folder, tmp_path, old, new, words):
    (tmp_path / "rig.toml").write_text(RIG.replace(old, new))
    with pytest.raises(BadInputError, match=words):
        track("acoustic", folder / "head.wav", rig=tmp_path / "rig.toml")


def test_bad_recordings_are_named(folder, tmp_path):
    path, whole = tmp_path / "bad.wav", (folder / "head.wav").read_bytes()

    def refused(words, **options):
        with pytest.raises(BadInputError, match=words):
            track("acoustic", path, **{"rig": folder / "rig.toml"} | options)

    refused("Cannot read")
    refused("--rig", rig=None)
    for length in range(0, 56, 3):
        path.write_bytes(whole[:length])
        refused("whole WAV|no samples")
    for rate, shape, words in (
        (48_000, (100, 2), "four channels"),
        (8_000, (100, 4), "8000 Hz"),
        (48_000, (0, 4), "no samples"),
    ):
        wavfile.write(path, rate, np.zeros(shape, np.int16))
        refused(words)
    (tmp_path / "imu.csv").write_text("t,gyro_x,gyro_y,gyro_z\n0,0,0,90\n")
    refused("deg/s", gyro=tmp_path / "imu.csv")


def test_calibrating_finds_the_temperature(gambol, home):
    assert "saved" in gambol("calibrate", "sim-acoustic:room=4", "--display", "none").stdout
    (path,) = home.rglob("sim-acoustic.json")
    table = json.loads(path.read_text())["tables"]["sim-acoustic"]
    assert table["temperature_c"] == pytest.approx(20.5, abs=0.4)
    assert np.degrees(np.linalg.norm(table["mount"])) < 1
