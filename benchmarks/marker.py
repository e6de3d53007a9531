"""The marker tracker in open loop, beside OpenCV's search and the paper's pose.

Name any of `search`, `tilt`, `photo`, `punch` and `rig` to run only those. Only `photo` is real.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import mean

import numpy as np

from app.clock import AppClock
from app.settings import Settings
from benchmarks.posit import PaperTracker
from benchmarks.recordings import data_folder
from benchmarks.report import Figure
from benchmarks.setting import chosen
from hardware.camera.simulated import SimulatedCamera, worn
from hardware.camera.vision import TRACKER
from hardware.person import Person
from hardware.table import sources
from input.body import Part
from input.command import TICK_RATE
from input.marker.camera import Camera, Fetch, Floats, crops
from input.marker.detect import Sighting
from input.marker.footage import Footage
from input.marker.layout import Face, Prop, cuff, steering
from input.marker.solve import Chooser, Hint, Seen
from input.marker.tracker import Tracker
from input.pose import FORWARD, Pose, Quat, facing, rotated, sub, yaw_pitch
from input.posture import Posture
from input.skeleton import MARKER
from input.source import SourceContext

RATE = 30  # pictures a second
KINECT = Camera(1920, 1080, 1081.37, Pose((0.0, 2.0, 1.1), facing(math.pi)), mirrored=True)
WEBCAM = Camera(1280, 720, 1005.0, Pose((0.0, 1.8, 1.2), facing(math.pi)))
WARM_UP, SEARCHES = 240, 120  # pictures; the first fill the cache of templates

PEOPLE, TILTS = 4, 10  # each person makes this many, up and down in turn
TILT = math.radians(28)
HOLD, SETTLING = 0.7, 0.3  # s of each tilt and each rest, and of those the part not judged
WRONG = math.radians(15)  # of pitch
# What is opened, and the most that ours may get wrong, in percent.
RIGS = {
    "3 cm flat, with a forearm": ("sim-kinect", "flat+size=0.03", 2.0),
    "2.5 cm flat, with a forearm": ("sim-kinect", "flat+size=0.025", 2.0),
    "6 cm cuff, no forearm": ("sim-webcam", "cuff", 2.0),
    "6 cm flat, no forearm": ("sim-webcam", "plain", None),
}

PHOTO_IDS, PHOTO_SIZE, PHOTO_FOCAL = (245, 246), 0.14, 1006.0
PHOTO_SHRINKS = (6, 10)
PUNCH_SPEED, PUNCH_LENGTH = 8.0, 0.55  # m/s at its fastest, and m


class _AlignedPaper(PaperTracker):
    """The paper's choice of pose from our corners, to show what the corners alone are worth."""

    def corners(self, sighting: Sighting) -> Floats:
        return sighting.corners


METHODS = {"ours": Tracker, "POSIT on our corners": _AlignedPaper, "the paper's": PaperTracker}


def _timed(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return (time.thread_time() - began) * 1000


def _steering(tick: int) -> Posture:
    """A new reach and tilt every half second."""
    turn = tick * 2 // TICK_RATE
    reach = (0.2 * math.sin(turn * 2.0), 0.2 * math.cos(turn * 1.3), 0.0)
    return Posture(wrists={"right": reach}, tilts={"right": facing(0, TILT * (turn % 3 - 1))})


def _search() -> Iterator[Figure]:
    """Each method starts from the same BGRA frame, and ends with corners."""
    person, rig = Person(), SimulatedCamera(KINECT)
    import cv2

    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    printed = cv2.aruco.Dictionary(dictionary.bytesList[:8], 5, 2)
    detectors = [cv2.aruco.ArucoDetector(each) for each in (dictionary, printed)]
    tracker, chooser = Tracker([steering("right")]), Chooser()
    found: list[Seen] = []

    def whole(detector: cv2.aruco.ArucoDetector, frame: Floats) -> None:
        detector.detectMarkers(cv2.flip(cv2.cvtColor(frame, cv2.COLOR_BGRA2GRAY), 1))

    def near(t: float, fetch: Fetch, hint: Hint) -> None:
        found.extend(tracker.search(t, KINECT, fetch, {"right": hint}))

    times = []
    for index in range(WARM_UP + SEARCHES):
        for tick in range(TICK_RATE // RATE):
            person.move(_steering(index * TICK_RATE // RATE + tick))
        picture = rig.expose(person.t, person.joints, [cuff("right")])(KINECT.whole)
        frame = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGRA)
        wrist, elbow = (person.joints[f"{name}_right"].position for name in ("wrist", "elbow"))
        hint = Hint(wrist, sub(wrist, elbow))
        ours = [_timed(partial(near, person.t, crops(frame), hint)), 0.0]
        if found[-1]:
            ours[1] = _timed(partial(tracker.pose, person.t, KINECT, found[-1], chooser, hint))
        if index >= WARM_UP:
            times.append([*ours, *(_timed(partial(whole, each, frame)) for each in detectors)])
    search, pose, theirs, few = np.mean(times, axis=0).tolist()
    yield Figure("1080p search: OpenCV on the whole frame", theirs, "ms")
    yield Figure("1080p search: the same with only the printed ids", few, "ms")
    yield Figure("1080p search: ours, for a moving cuff", search, "ms", theirs / 10)
    yield Figure("1080p search: ours, with the pose as well", search + pose, "ms")
    yield Figure("1080p search: lost by ours", 100 * found.count([]) / len(found), "%", 2)


def _tilts(name: str, argument: str, method: type[Tracker], seed: int) -> list[float]:
    """The error in pitch of each judged picture; infinite where there is no marker."""
    clock, person = AppClock(), Person(seed=seed, place=(0.1 * seed - 0.2, 0.0))
    context = SourceContext(clock, Settings(), person=person, shared={TRACKER: method})
    source = sources()[name](argument, context)
    source.start()
    truth, errors, hold = {}, [], round(HOLD * TICK_RATE)
    marker: Part | None = None
    for tick in range(2 * TILTS * hold):
        pitch = TILT * (0, 1, 0, -1)[tick // hold % 4]
        person.move(Posture(tilts={"right": facing(0, pitch)}))
        clock.ticks += 1
        truth[clock.ticks] = yaw_pitch(person.joints["hand_right"].orientation)[1]
        for body in source.poll():
            marker = body.seen(MARKER)
        if pitch and tick % hold > SETTLING * TICK_RATE and not tick % (TICK_RATE // RATE):
            if marker and marker.orientation:
                true = truth[round(marker.t * TICK_RATE)]
                errors.append(abs(yaw_pitch(marker.orientation)[1] - true))
            else:
                errors.append(math.inf)
    source.stop()
    return errors


def _tilt() -> Iterator[Figure]:
    for label, (name, argument, most) in RIGS.items():
        for who, method in METHODS.items():
            errors = [e for seed in range(PEOPLE) for e in _tilts(name, argument, method, seed)]
            wrong = 100 * mean(error > WRONG for error in errors)
            yield Figure(f"{label}: wrong, {who}", wrong, "%", most if who == "ours" else None)
            if who == "ours":
                yield Figure(f"{label}: median error", math.degrees(np.median(errors)), "deg")


def _photo() -> Iterator[Figure]:
    """A real photograph, shrunk at many offsets. The reference is its pose at full size."""
    path = data_folder() / "markers" / "two-markers.png"
    photo = next(iter(Footage(path)))[1]
    import cv2

    props = [Prop(str(each), (Face(each, PHOTO_SIZE),)) for each in PHOTO_IDS]

    def normals(method: type[Tracker], shrink: int, skip: int) -> list[Floats | None]:
        crop = photo[skip : skip - shrink, skip : skip - shrink]
        small = cv2.resize(crop, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        camera = Camera(small.shape[1], small.shape[0], PHOTO_FOCAL / shrink)
        parts = method(props).track(0.0, camera, crops(small))
        return [
            _normal(parts[each.name].orientation) if each.name in parts else None for each in props
        ]

    reference = normals(Tracker, 1, 0)
    for shrink in PHOTO_SHRINKS:
        for who in ("ours", "the paper's"):
            errors = [
                math.inf if seen is None else math.degrees(np.arccos(np.clip(seen @ true, -1, 1)))
                for skip in range(shrink)
                for seen, true in zip(normals(METHODS[who], shrink, skip), reference, strict=True)
                if true is not None
            ]
            label = f"real photo at 1/{shrink} size: median tilt error, {who}"
            yield Figure(label, float(np.median(errors)), "deg")


def _normal(orientation: Quat | None) -> Floats | None:
    return np.array(rotated(FORWARD, orientation)) if orientation else None


def punch(direction: Floats, phase: float) -> list[bool]:
    """For each picture from the end of a punch on, whether the fist is found where it is."""
    rig, tracker = SimulatedCamera(WEBCAM), Tracker([steering("right")])
    seconds = PUNCH_LENGTH * math.pi / 2 / PUNCH_SPEED
    found = []
    for index in range(-5, 12):
        t = (index + phase) / RATE
        along = PUNCH_LENGTH * (1 - math.cos(math.pi * min(max(t / seconds, 0), 1))) / 2
        wrist = Pose(tuple((np.array([0.2, 0.1, 1.25]) + along * direction).tolist()))
        joints = {"wrist_right": wrist, "hand_right": wrist}
        part = tracker.track(t, WEBCAM, rig.expose(t, joints, [cuff("right")])).get("right")
        if t >= seconds:
            true = worn(joints, cuff("right")).position
            found.append(part is not None and math.dist(part.position, true) < 0.05)
    return found


def _punch() -> Iterator[Figure]:
    for name, direction in {"jab": (-0.2, 0.97, 0.1), "hook": (-0.87, 0.5, 0.0)}.items():
        runs = [[*punch(np.array(direction), phase / 8), True] for phase in range(8)]
        late = max(each.index(True) for each in runs)
        yield Figure(f"8 m/s {name}: most pictures missed after it ends", late, "", 2)


def _rig() -> Iterator[Figure]:
    for argument in ("", "cuff", "plain"):
        clock, person = AppClock(), Person()
        source = sources()["sim-webcam"](argument, SourceContext(clock, Settings(), person=person))
        source.start()
        spent = []
        for clock.ticks in range(20 * TICK_RATE):
            person.move(_steering(clock.ticks))
            spent.append(_timed(source.poll))
        source.stop()
        label = f"sim-webcam:{argument}".rstrip(":")
        yield Figure(f"{label}: drawing and tracking a picture", mean(spent) * 3, "ms")


PARTS = {"search": _search, "tilt": _tilt, "photo": _photo, "punch": _punch, "rig": _rig}


def run(names: Sequence[str]) -> Iterator[Figure]:
    for name in chosen(names, PARTS):
        yield from PARTS[name]()
