"""Finds the marker on the player's fist in the colour pictures, where the skeleton says it is."""

import math
from collections.abc import Sequence
from functools import partial

from hardware.camera.vision import new_tracker, thumbnail
from hardware.kinect.room import Room, colour_camera
from hardware.kinect.sensor import LATENCY, Picture
from hardware.worker import Worker
from input.body import Body, Part, Tracking, handedness
from input.marker.camera import Camera, Grey
from input.marker.layout import steering
from input.marker.solve import Hint
from input.marker.tracker import Tracker
from input.pose import Vec2, sub
from input.source import SourceContext

SEARCH_SECONDS = 0.008  # that a search is taken to last on the simulated clock
HOLD_SECONDS = 0.12  # for which a sighting stands: in dim light, pictures come at only 15 Hz

Outlines = Sequence[Sequence[Vec2]]


def hint_from(body: Body, side: str) -> Hint | None:
    wrist, elbow = body.seen(f"wrist_{side}"), body.seen(f"elbow_{side}")
    if wrist is None:
        return None
    sure = elbow and wrist.state is elbow.state is Tracking.TRACKED
    return Hint(wrist.position, sub(wrist.position, elbow.position) if elbow and sure else None)


class MarkerSearch:
    def __init__(self, size: float, context: SourceContext) -> None:
        self._size, self._context = size, context
        self._searches = Worker[tuple[Part | None, Outlines]](context.clock, SEARCH_SECONDS)
        self._thumbnails = Worker[Grey](context.clock, 0.0)
        self._trackers: dict[str, Tracker] = {}
        self._newest: tuple[Camera, Picture] | None = None
        self._thumbnail: Grey | None = None
        self._marker: Part | None = None
        self._found_at = -math.inf
        self.outlines: Outlines = ()

    @property
    def marker(self) -> Part | None:
        fresh = self._context.clock.now() - self._found_at <= HOLD_SECONDS
        return self._marker if fresh else None

    def start(self) -> None:
        """Raises MissingDeviceError if OpenCV does not load."""
        self._tracker()
        self._searches.start()
        self._thumbnails.start()

    def stop(self) -> None:
        self._searches.stop()
        self._thumbnails.stop()
        self._marker = self._newest = self._thumbnail = None

    def search(self, picture: Picture, room: Room, body: Body) -> None:
        camera = colour_camera(room.rotation, room.sensor, picture.lens)
        self._newest = (camera, picture)
        side, tracker = self._tracker()
        if not (hint := hint_from(body, side)):
            self._marker, self.outlines = None, ()
            return

        def job() -> tuple[Part | None, Outlines]:
            found = tracker.track(picture.t - LATENCY, camera, picture.fetch, {side: hint})
            return found.get(side), tracker.outlines

        self._searches.submit(job)

    def collect(self) -> bool:
        """Whether a search has ended and changed `marker`."""
        before = self._marker
        if results := self._searches.results():
            self._marker, self.outlines = results[-1]
            self._found_at = self._context.clock.now()
        return self._marker is not before

    def thumbnail(self) -> Grey | None:
        """On the real clock, that of the picture that was newest at the last call."""
        if self._newest:
            camera, picture = self._newest
            self._thumbnails.submit(partial(thumbnail, camera, picture.fetch))
        self._thumbnail = [self._thumbnail, *self._thumbnails.results()][-1]
        return self._thumbnail

    def _tracker(self) -> tuple[str, Tracker]:
        side, _ = handedness(self._context.settings.left_handed)
        if side not in self._trackers:
            self._trackers[side] = new_tracker(self._context, [steering(side, self._size)])
        return side, self._trackers[side]
