"""What every driver with a camera does with its pictures."""

from collections.abc import Sequence

import numpy as np

from input.marker.camera import Camera, Fetch, Grey
from input.marker.layout import Prop
from input.marker.tracker import Tracker
from input.source import SourceContext

TRACKER = "marker tracker"  # in the context's `shared`: a class that a benchmark runs instead
THUMBNAIL = 640  # px wide


def new_tracker(context: SourceContext, props: Sequence[Prop]) -> Tracker:
    tracker: Tracker = context.shared.get(TRACKER, Tracker)(props)
    return tracker


def thumbnail(camera: Camera, fetch: Fetch) -> Grey:
    """The whole picture as `Signal` wants it: small, and as in a mirror."""
    import cv2

    width = min(THUMBNAIL, camera.width)
    size = (width, max(1, round(camera.height * width / camera.width)))
    small = cv2.resize(fetch(camera.whole), size, interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(small if camera.mirrored else small[:, ::-1], np.uint8)
