import csv
import json
import math

import pytest

from app.track.kinds import track
from input.errors import BadInputError
from input.imu.mounting import from_table
from input.imu.reading import LOWER_BODY
from tests.conftest import ROOT

HEADER = "t,gyro_x,gyro_y,gyro_z,accel_x,accel_y,accel_z\n"


def test_track_foot_writes_a_row_for_each_of_a_loggers(gambol, data, tmp_path):
    lines = (data / "foot-imu" / "xio-short-loop.csv").read_text().splitlines()
    lines = [lines[0], *lines[5000:8000], *lines[8200:8300]]
    lines[2000] = lines[2000].split(",")[0] + ",,,,,,"
    (tmp_path / "foot.csv").write_text("\n".join(lines))
    result = gambol("track", "foot", "foot.csv", "--out", "out.csv", "--plot", "out.png")
    header, *rows = csv.reader((tmp_path / "out.csv").open())
    assert header == ["t", "x", "y", "z", "stance"] and len(rows) == len(lines) - 1
    assert rows[0][1:] == ["0.000000"] * 3 + ["1"] and {row[4] for row in rows} == {"0", "1"}
    assert 3 < math.hypot(*map(float, rows[-1][1:3])) < 6
    assert "break off 1 time" in result.stderr and (tmp_path / "out.png").stat().st_size


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER, "no samples"),
        ("t,gyro_x,gyro_y,gyro_z\n0,0,0,0", "lacks one of the accelerometer's axes"),
        (HEADER + "0,0,0,0,0,0,1", "accel_x (g)"),
        (HEADER + "0,0,0,0,0.02,0,0", "with gravity included"),
        (HEADER + "0,0,0,0,0,0,9.8\n0.01,300,0,0,0,0,9.8", "gyro_x (deg/s)"),
        (HEADER + "0,0,0,0,0,0,9.8\n10,0,0,0,0,0,9.8", "t (ms)"),
        (HEADER + "5,0,0,0,0,0,9.8\n0,0,0,0,0,0,9.8", "line 3: time runs backwards"),
    ],
)
def test_a_table_that_would_give_a_wrong_path_is_refused(tmp_path, text, words):
    (path := tmp_path / "foot.csv").write_text(text)
    with pytest.raises(BadInputError) as refusal:
        track("foot", path)
    assert words in str(refusal.value)


def test_calibrate_saves_where_each_sensor_is(gambol, home):
    assert (
        "Sensors: waist, left thigh, right thigh"
        in gambol("calibrate", "sim-imu", "--display", "none").stdout
    )
    (path,) = home.rglob("sim-imu.json")
    for each in (path, ROOT / "tests" / "app" / "released" / "imu-calibration-1.json"):
        mounts = from_table(json.loads(each.read_text())["tables"]["sim-imu"]["sensors"], "")
        assert {mount.place for mount in mounts.values()} == set(LOWER_BODY)


def test_a_missing_port_is_a_missing_device(gambol, tmp_path):
    arguments = ("--input", f"imu:{tmp_path / 'tty'}", "--display", "none", "--seconds", 1)
    assert "There is no port" in gambol("play", "maze", *arguments, status=3).stderr
