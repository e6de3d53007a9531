"""`export marker` and `track marker`, against OpenCV's own detector and solver."""

import csv
import math
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from app.export.kinds import export
from app.track import marker as track_marker
from input.errors import BadInputError
from input.marker import footage
from input.marker.camera import Camera, crops
from input.marker.layout import CUFF_IDS, FOREHEAD_ID, PLAIN_ID, steering
from input.marker.tracker import Tracker
from input.orientation import yaw_pitch_roll
from input.pose import Pose, facing

DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
SQUARE = np.array([[-1, 1, 0], [1, 1, 0], [1, -1, 0], [-1, -1, 0]]) / 2
TO_ROOM = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
DPI = 127  # five pixels a millimetre


def detected(picture):
    parameters = cv2.aruco.DetectorParameters()
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    parameters.minMarkerDistanceRate = 0.03
    corners, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY, parameters).detectMarkers(picture)
    return {int(each): at[0] for each, at in zip(np.ravel(ids), corners, strict=True)}


def drawn(marker, position, angles):
    """A 10 cm marker through a lens of 600 pixels."""
    flat = np.pad(DICTIONARY.generateImageMarker(marker, 140), 20, constant_values=255)
    points = (SQUARE * 0.1 @ TO_ROOM) @ Rotation.from_euler("ZXY", angles).as_matrix().T + position
    pixels = 4 * (600 * points[:, [0, 2]] * (1, -1) / points[:, [1]] + (320, 240)) - 0.5
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * 140 + 19.5
    warp = cv2.getPerspectiveTransform(corners, np.float32(pixels))
    large = cv2.warpPerspective(flat, warp, (2560, 1920), borderValue=120)
    return cv2.resize(large, (640, 480), interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_real_photograph_agrees_with_an_independent_solve(gambol, data, tmp_path, mirrored):
    photo = cv2.imread(str(data / "markers" / "two-markers.png"))
    cv2.imwrite(str(tmp_path / "in.png"), photo[:, ::-1] if mirrored else photo)
    options = ("--marker-size", 0.14, "--focal", 1006, "--plot", "plot.png")
    gambol("track", "marker", "in.png", "--out", "out.csv", *options)
    header, *rows = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert header == ["t", "id", "x", "y", "z", "yaw", "pitch", "roll"]
    assert [row[1] for row in rows] == ["245", "246"] and (tmp_path / "plot.png").exists()
    lens = np.array([[1006, 0, 639.5], [0, 1006, 479.5], [0, 0, 1]])
    for row in rows:
        _, turn, shift = cv2.solvePnP(SQUARE * 0.14, detected(photo)[int(row[1])], lens, None)
        angles = Rotation.from_matrix(TO_ROOM @ cv2.Rodrigues(turn)[0] @ TO_ROOM).as_euler("ZXY")
        assert np.array(row[2:5], float) == pytest.approx(TO_ROOM @ shift.ravel(), abs=0.003)
        assert np.array(row[5:], float) == pytest.approx(angles, abs=math.radians(1.5))


@pytest.mark.parametrize("marker", [0, 129, 500, 999])  # 129 is its own mirror image
def test_any_id_is_read_with_its_angles(tmp_path, marker):
    position, angles = (0.1, 0.6, -0.05), (0.5, -0.3, 2.0)
    cv2.imwrite(str(tmp_path / "in.png"), drawn(marker, position, angles))
    ((t, name, *pose),) = track_marker.rows(tmp_path / "in.png", 0.1, 600)
    assert (t, name) == (0, str(marker))
    assert pose[:3] == pytest.approx(position, abs=0.004)
    assert pose[3:] == pytest.approx(angles, abs=0.02)


def test_a_video_is_timed_and_causal(tmp_path, monkeypatch):
    def tracked(count):
        path = tmp_path / f"{count}.avi"
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 25, (640, 480))
        for index in range(count):
            picture = drawn(42, (0.01 * index, 0.8, 0), (0, 0.4, 0)) * (index != 2)
            writer.write(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR))
        writer.release()
        return track_marker.rows(path, 0.1, 600)

    rows = tracked(6)
    assert [row[0] for row in rows] == pytest.approx([0, 0.04, 0.12, 0.16, 0.2])
    assert rows[-1][2] == pytest.approx(0.05, abs=0.002) and tracked(4) == rows[:3]
    monkeypatch.setattr(footage, "MAX_FRAMES", 3)
    with pytest.raises(BadInputError, match="Split it"):
        tracked(4)


@pytest.mark.parametrize("form", ["turned.jpg", "deep.png", "clear.png", "CMYK.JPG", "é 標.bmp"])
def test_pictures_are_read_as_a_viewer_shows_them(tmp_path, form):
    picture, exif = drawn(300, (0.1, 0.6, 0), (0.4, 0, 0)), Image.Exif()
    image = Image.fromarray(picture)
    if form == "turned.jpg":
        image, exif[0x0112] = image.rotate(90, expand=True), 6
    elif form == "deep.png":
        image = Image.fromarray(picture.astype(np.uint16) * 257)
    elif form == "clear.png":
        image = Image.fromarray(np.dstack([picture * 0, 255 - picture]))
    elif form == "CMYK.JPG":
        image = image.convert("CMYK")
    image.save(tmp_path / form, exif=exif)
    (row,) = track_marker.rows(tmp_path / form, 0.1, 600)
    assert row[2:] == pytest.approx((0.1, 0.6, 0, 0.4, 0, 0), abs=0.02)


def test_bad_files_and_options_get_one_line(gambol, tmp_path):
    cv2.imwrite(str(tmp_path / "good.png"), drawn(1, (0, 0.6, 0), (0, 0, 0)))
    (tmp_path / "cut.png").write_bytes((tmp_path / "good.png").read_bytes()[:900])
    (tmp_path / "empty.mp4").touch()
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    for words, *arguments in [
        ("damaged picture", "marker", "cut.png"),
        ("neither a picture nor a video", "marker", "empty.mp4"),
        ("Scale it down", "marker", "huge.png"),
        ("--focal cannot be", "marker", "good.png", "--focal", "nan"),
        ("no use for --focal", "hand", "good.png", "--focal", "600"),
    ]:
        (line,) = gambol("track", *arguments, "--out", "out.csv", status=2).stderr.splitlines()
        assert words in line and not (tmp_path / "out.csv").exists()


def test_a_picture_with_no_marker_gives_a_header_and_says_so(gambol, tmp_path):
    Image.new("L", (3, 2)).save(tmp_path / "in.png")
    result = gambol("track", "marker", "in.png", "--out", "out.csv", "--plot", "plot.png")
    assert "no marker" in result.stderr
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 1


def test_the_png_is_the_plain_marker(gambol, tmp_path):
    gambol("export", "marker", "marker.PNG")
    assert list(detected(cv2.imread(str(tmp_path / "marker.PNG")))) == [PLAIN_ID]
    (row,) = track_marker.rows(tmp_path / "marker.PNG", None, 1400)
    assert row[2:5] == pytest.approx((0, 0.1, 0), abs=0.002)
    assert row[5:] == pytest.approx((0, 0, 0), abs=math.radians(1))
    assert ".pdf" in gambol("export", "marker", "marker.svg", status=2).stderr
    assert "metres" in gambol("export", "marker", "m.pdf", "--marker-size", 60, status=2).stderr


@pytest.mark.parametrize("size", [0.04, 0.06])
def test_the_pdf_is_true_to_scale_and_fits_a4_and_letter(programs, tmp_path, size):
    programs(pdftoppm="poppler-utils")
    export("marker", tmp_path / "m.pdf", marker_size=size)
    subprocess.run(["pdftoppm", "-r", str(DPI), "-gray", "m.pdf", "m"], cwd=tmp_path, check=True)
    pages = [cv2.imread(str(path), 0) for path in sorted(tmp_path.glob("m-*.pgm"))]
    wanted = [CUFF_IDS["right"], CUFF_IDS["left"], (FOREHEAD_ID, PLAIN_ID)]
    for page, ids in zip(pages, wanted, strict=True):
        assert np.array(page.shape) / 5 == pytest.approx((210, 279.4), abs=0.3)
        assert (page[40:-40, 40:-40] < 255).sum() == (page < 255).sum()  # 8 mm are left blank
        found = detected(page)
        assert sorted(found) == sorted(ids)
        for corners in found.values():
            assert np.ptp(corners, axis=0) / 5 == pytest.approx([size * 1000] * 2, abs=0.4)
        ruler = np.flatnonzero(page[-5 * 18, : 5 * 116] < 200)
        assert np.ptp(ruler) / 5 == pytest.approx(100, abs=0.5)

    # Seen from the front, the sheet's faces lie in the order that the tracker expects of a cuff.
    camera = Camera(*pages[0].shape[::-1], 3000, Pose((0, 0.6, 0), facing(math.pi)))
    prop, found = steering("right", size), detected(pages[0])
    expected = {face.id: camera.project(face.corners)[0][:, 0].mean() for face in prop.faces[:3]}
    assert sorted(found, key=lambda each: found[each][0, 0]) == sorted(expected, key=expected.get)
    # And it works before it is even cut out.
    part = Tracker([prop]).track(0, camera, crops(pages[0]))["right"]
    assert yaw_pitch_roll(part.orientation) == pytest.approx((0, 0, 0), abs=0.15)


def test_opencv_is_loaded_only_by_what_needs_it(gambol):
    modules = "app.track.kinds, app.export.kinds, hardware.table"
    check = f"import sys, {modules}; sys.exit('cv2' in sys.modules)"
    root = gambol.command[1].removesuffix("main.py")
    subprocess.run([sys.executable, "-c", check], cwd=root, check=True)
