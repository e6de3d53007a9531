"""`track marker`: the pose of every DICT_5X5_1000 marker in a picture or a video."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.terminal import warn
from input.errors import BadInputError
from input.marker.camera import FIELD_OF_VIEW, Camera, crops, focal_length
from input.marker.detect import Detector, Sighting
from input.marker.footage import Footage
from input.marker.layout import SIZE, SIZES, Face
from input.marker.solve import Chooser, candidates
from input.orientation import yaw_pitch_roll

HEADER = ("t", "id", "x", "y", "z", "yaw", "pitch", "roll")
IDS = range(1000)
WRONG_BITS = 1  # among so many ids and their mirror images, more would invent markers
WINDOWS = (7, 23, 39)  # px, to threshold at in a picture up to 1920 wide
FOCALS = (10.0, 1e6)  # px


def rows(path: Path, size: float | None, focal: float | None) -> list[tuple[float | str, ...]]:
    """The angles are zero for a marker that stands upright, square to the camera's axis."""
    if size is not None:
        _check("--marker-size", size, SIZES, "metres")
    if focal is not None:
        _check("--focal", focal, FOCALS, "pixels")
    found = list(_rows(Footage(path), size or SIZE, focal))
    if not found:
        warn(f"{path} shows no marker of DICT_5X5_1000.")
    return found


def _rows(footage: Footage, size: float, focal: float | None) -> Iterator[tuple[float | str, ...]]:
    detector = Detector(IDS, WRONG_BITS)
    choosers: defaultdict[tuple[int, int], Chooser] = defaultdict(Chooser)
    for t, picture in footage:
        height, width = picture.shape[:2]
        longer = max(width, height)
        lens = focal or focal_length(longer, FIELD_OF_VIEW)
        whole = Camera(width, height, lens).whole
        windows = [each * math.ceil(longer / 1920) | 1 for each in WINDOWS]
        sightings = detector.find(crops(picture)(whole), whole, windows)
        for copy, each in _numbered([each for each in sightings if each.aligned]):
            camera = Camera(width, height, lens, mirrored=each.mirrored)
            # Turned about, the face looks along -Y, at the camera.
            if options := candidates(camera, [(Face(each.id, size, yaw=math.pi), each)]):
                part = choosers[each.id, copy].choose(t, camera, options)
                assert part.orientation
                yield t, str(each.id), *part.position, *yaw_pitch_roll(part.orientation)


def _numbered(sightings: Sequence[Sighting]) -> Iterator[tuple[int, Sighting]]:
    """In order of id, each with how many copies of it lie to its left."""
    ordered = sorted(sightings, key=lambda each: (each.id, each.corners[0, 0]))
    for index, each in enumerate(ordered):
        yield sum(other.id == each.id for other in ordered[:index]), each


def _check(flag: str, value: float, limits: tuple[float, float], unit: str) -> None:
    if not limits[0] <= value <= limits[1]:
        raise BadInputError(
            f"{flag} cannot be {value:g}. Use {limits[0]:g} to {limits[1]:g} {unit}."
        )
