"""Markers before a webcam give the steering fist, both wrists and the head."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.camera.vision import new_tracker, thumbnail
from hardware.options import read_options
from hardware.webcam.capture import Capture
from hardware.webcam.feed import Feed, Frame
from hardware.webcam.film import Film
from hardware.webcam.options import LAST_CAMERA, Options
from hardware.webcam.rig import OUTFITS, PerformedFeed
from hardware.worker import Worker
from input.body import Body, Part, Tracking, handedness
from input.errors import BadInputError, MissingDeviceError
from input.marker.camera import Camera, Fetch
from input.marker.layout import BROW, KNUCKLES, cuff, forehead, steering
from input.marker.opencv import require_opencv
from input.marker.tracker import Tracker
from input.pose import FORWARD, Vec2, add, lerp, rotated, sub
from input.skeleton import HEAD, MARKER, SIDES
from input.source import Capability, Health, Output, Signal, SourceContext, Status

LATENCY = 0.05  # s from exposure to Body, on the simulated clock
UNSEEN = 1.0  # s without a fist before the player is told
BLURRED = (0.05, 0.22)  # s for which a quick fist goes unseen
THROWN = 0.15  # m that it covers meanwhile
DARK = 25  # the mean grey level below which the lens is taken to be covered

PROVIDES = frozenset(
    {Capability.MARKER, Capability.HEAD, Capability.LEFT_WRIST, Capability.RIGHT_WRIST}
)
_NO_MARKER = Status(
    Health.WAITING,
    "No marker is in view. Point it at the camera. To get one, run: gambol export marker FILE.pdf",
)
_TOO_DARK = Status(Health.WAITING, "The camera's picture is dark. Uncover it, or put a light on.")


class _Look(NamedTuple):
    body: Body
    camera: Camera
    fetch: Fetch
    outlines: list[list[Vec2]]
    dark: bool


class Webcam:
    def __init__(
        self,
        context: SourceContext,
        feed: Feed,
        options: Options,
        live: bool,
        provides: frozenset[Capability] = PROVIDES,
    ) -> None:
        self.live, self.provides = live, provides
        self._context, self._feed, self._options = context, feed, options
        self._worker = Worker[_Look | None](context.clock, LATENCY)
        self._trackers: dict[str, Tracker] = {}  # by the side that steers
        self._fault: Status | None = None
        self._last: _Look | None = None
        self._seen = -math.inf
        self._wrists: dict[str, Part] = {}  # as last seen

    def start(self) -> None:
        self._fault, self._last, self._trackers = None, None, {}
        self._seen = -math.inf if self.live else self._context.clock.now()
        try:
            require_opencv()
        except MissingDeviceError as error:
            self._fault = Status(Health.FAILED, str(error))
            return
        self._worker.start()
        self._feed.start(lambda frame: self._worker.submit(partial(self._look, frame)))

    def stop(self) -> None:
        self._feed.stop()
        self._worker.stop()

    def status(self) -> Status:
        status = self._fault or self._feed.status()
        if status.health is Health.READY and self._context.clock.now() - self._seen > UNSEEN:
            return _TOO_DARK if self._last and self._last.dark else _NO_MARKER
        return status

    def poll(self) -> list[Body]:
        self._feed.tick()
        looks = [look for look in self._worker.results() if look]
        bodies = []
        for look in looks:
            self._last = look
            bodies += [*self._bridged(look.body), look.body]
            if look.body.parts.keys() - {HEAD}:
                self._seen = look.body.t
        return bodies

    def send(self, output: Output) -> None:
        """A camera takes none."""

    def signal(self) -> Signal:
        if not (look := self._last):
            return Signal()
        camera = look.camera
        values = {
            "picture": f"{camera.width}x{camera.height}" + ", mirrored" * camera.mirrored,
            "focal": f"{camera.focal:.0f} px",
            "markers": str(len(look.outlines)),
        }
        if marker := look.body.seen(MARKER):
            distance = math.dist(marker.position, camera.pose.position)
            size = self._options.marker_size * camera.focal / distance
            values["marker"] = f"{size:.0f} px at {distance:.2f} m"
        return Signal(thumbnail(camera, look.fetch), look.outlines, values)

    def _bridged(self, body: Body) -> list[Body]:
        """A punch blurs its marker until it lands. The code says that it is the same fist, and so
        that it has come all that way: guess where it was halfway."""
        guessed = {}
        for name in (f"wrist_{side}" for side in SIDES):
            if now := body.parts.get(name):
                then, self._wrists[name] = self._wrists.get(name, now), now
                if (
                    BLURRED[0] < now.t - then.t < BLURRED[1]
                    and math.dist(now.position, then.position) > THROWN
                ):
                    halfway = lerp(then.position, now.position, 0.5)
                    guessed[name] = Part(
                        (then.t + now.t) / 2, halfway, now.orientation, Tracking.INFERRED
                    )
        return [replace(body, parts={**body.parts, **guessed})] if guessed else []

    def _look(self, read: Callable[[], Frame | None]) -> _Look | None:
        """On the vision thread."""
        if not (frame := read()):
            return None
        main, other = handedness(self._context.settings.left_handed)
        if not (tracker := self._trackers.get(main)):
            size = self._options.marker_size
            props = steering(main, size), cuff(other, size), forehead(size)
            tracker = self._trackers[main] = new_tracker(self._context, props)
        camera = self._options.lens(frame.width, frame.height)
        found = tracker.track(frame.t, camera, frame.fetch)
        camera = replace(camera, mirrored=bool(tracker.mirrored))
        middle = camera.whole._replace(top=frame.height // 2, bottom=frame.height // 2 + 1)
        dark = not found and bool(frame.fetch(middle).mean() < DARK)
        return _Look(
            Body(frame.t, _parts(found, main)), camera, frame.fetch, tracker.outlines, dark
        )


def _parts(found: Mapping[str, Part], main: str) -> dict[str, Part]:
    parts = {MARKER: found[main]} if main in found else {}
    for side in SIDES:
        if (fist := found.get(side)) and fist.orientation:
            wrist = add(fist.position, rotated(FORWARD, fist.orientation), -KNUCKLES)
            parts[f"wrist_{side}"] = replace(fist, position=wrist)
    if brow := found.get(HEAD):
        # With no orientation, since a player who turned the view would lose sight of the screen.
        parts[HEAD] = Part(brow.t, sub(brow.position, BROW))
    return parts


def open_webcam(argument: str, context: SourceContext) -> Webcam:
    options = read_options(Options, "webcam", "", context, calibrated=("focal",))
    if argument and not argument.lstrip("-").isdecimal():
        return Webcam(
            context, Film(Path(argument).expanduser(), context.clock), options, live=False
        )
    if argument and argument not in map(str, range(LAST_CAMERA + 1)):
        raise BadInputError(f"webcam:N takes a camera from 0 to {LAST_CAMERA}, or a video file.")
    feed = Capture(int(argument or options.camera), options.resolution, context.clock)
    return Webcam(context, feed, options, live=True)


def open_simulated_webcam(argument: str, context: SourceContext) -> Webcam:
    if argument not in OUTFITS:
        raise BadInputError("sim-webcam takes no argument, or one of sim-webcam:cuff and :plain.")
    options = read_options(Options, "sim-webcam", "", context, calibrated=("focal",))
    feed = PerformedFeed(argument, options, context)
    return Webcam(context, feed, options, live=False, provides=PROVIDES | {Capability.PERFORMER})
