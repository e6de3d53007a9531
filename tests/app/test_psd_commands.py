import csv
import json
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread

from app.track.kinds import track
from input.errors import BadInputError
from input.psd.stereo import from_table

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def files(data, tmp_path):
    """Writes the samples and the panel, each as changed by a function of its lines."""

    def files(samples=list, panel=list):
        for name, change in (("samples.csv", samples), ("panel.csv", panel)):
            lines = (data / "psd" / name).read_text().splitlines()
            (tmp_path / name).write_text("\n".join(change(lines)))
        return tmp_path / "samples.csv", tmp_path / "panel.csv"

    return files


def tracked(samples, panel):
    return track("psd", samples, calibration=panel).rows


def test_track_meets_the_target_and_keeps_rejected_rows(gambol, data, files, tmp_path):
    bad = ["2,0,4095,900,900,900,900,900,900,900", "2,1,9,9,9,9,9,9,9,9", "2,2,,,,,,,,"]
    samples, panel = files(lambda lines: lines + bad)
    result = gambol(
        "track", "psd", samples, "--calibration", panel, "--out", "o", "--plot", "p.png"
    )
    header, *rows = csv.reader((tmp_path / "o").read_text().splitlines())
    truth = np.loadtxt(data / "psd" / "samples-truth.csv", delimiter=",", skiprows=1)
    assert header == ["t", "marker", "x", "y", "z"] and [row[1] for row in rows[:3]] == list("012")
    assert np.linalg.norm(np.array(rows[:-3], float)[:, 2:] - truth, axis=1).mean() < 0.0025
    assert [row[2:] for row in rows[-3:]] == [["", "", ""]] * 3
    assert "2 dim, 1 clipped" in result.stderr and imread(tmp_path / "p.png").std() > 0


def test_a_row_depends_on_no_other_and_a_spreadsheets_files_read_alike(files):
    def european(lines):
        return ["Rig 2", "", *(line.upper().replace(",", ";").replace(".", ",") for line in lines)]

    rows = tracked(*files())
    assert tracked(*files(lambda lines: lines[:1] + lines[40:50])) == rows[39:49]
    assert tracked(*files(european, european)) == rows


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"samples": lambda lines: lines[:1]}, "no samples"),
        ({"samples": lambda lines: [lines[0].replace("right_4", "other")]}, "no column right_4"),
        ({"samples": lambda lines: [lines[0], '0,0,"1,147",9,9,9,9,9,9,9']}, "thousands"),
        ({"panel": lambda lines: lines[:26]}, "panel.csv: .* one plane"),
        ({"panel": lambda lines: lines[:1]}, "0 points"),
        ({"panel": lambda lines: [*lines, "500,300,800,1,1,1,1,1,1,1,1"]}, "line 77.*metres"),
    ],
)
def test_bad_files_are_explained(files, changes, cause):
    with pytest.raises(BadInputError, match=cause):
        tracked(*files(**changes))


def test_a_panels_file_calibrates_the_real_input(gambol, home, files, tmp_path):
    samples, panel = files()
    play = ("play", "maze", "--input", f"psd:{tmp_path / 'port'}", "--display", "none")
    assert "--calibration" in gambol("track", "psd", samples, "--out", "o", status=2).stderr
    assert "calibrate psd" in gambol(*play, status=3).stderr
    assert "75 of 75" in gambol("calibrate", "psd", "--panel", panel, "--plot", "e.png").stdout
    assert imread(tmp_path / "e.png").std() > 0
    assert "There is no port" in gambol(*play, status=3).stderr
    assert "for psd" in gambol("calibrate", "keyboard", "--panel", panel, status=2).stderr


def test_the_guided_panel_finds_the_simulated_cameras(gambol, home):
    assert "75 of 75" in gambol("calibrate", "sim-psd", "--display", "none").stdout
    folder = home / "calibrations"
    stored = json.loads((folder / "sim-psd.json").read_text())["tables"]["psd"]
    assert from_table(stored, "psd").left.position == pytest.approx((0.75, 2.6, 1.5), abs=0.04)
    assert len((folder / "sim-psd-panel.csv").read_text().splitlines()) == 76
    assert (folder / "sim-psd-errors.png").exists()


def test_the_released_calibration_still_measures():
    stored = json.loads((RELEASED / "psd-calibration-1.json").read_text())["tables"]["psd"]
    found = from_table(stored, "psd").locate(
        [40.74, 118.68, 97.73, 49.51, 30.49, 88.28, 77.19, 34.89]
    )
    assert found == pytest.approx((0.5, 0.5, 1.05), abs=0.005)
