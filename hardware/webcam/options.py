"""What a webcam cannot measure for itself: the `[inputs.webcam]` table, and its calibration."""

import math
from typing import Annotated

from pydantic import Field

from hardware.options import Checked
from input.marker.camera import FIELD_OF_VIEW, Camera, focal_length
from input.marker.layout import SIZE, SIZES
from input.pose import Pose, facing

LAST_CAMERA = 63


class Options(Checked):
    camera: Annotated[int, Field(ge=0, le=LAST_CAMERA)] = 0
    resolution: tuple[
        Annotated[int, Field(ge=160, le=4096)], Annotated[int, Field(ge=120, le=4096)]
    ] = (1280, 720)
    marker_size: Annotated[float, Field(ge=SIZES[0], le=SIZES[1])] = SIZE  # m
    field_of_view: Annotated[float, Field(ge=20, le=140)] = FIELD_OF_VIEW  # degrees across
    focal: Annotated[float, Field(ge=50, le=20_000)] | None = None  # px; it outranks the above
    height: Annotated[float, Field(ge=0, le=3)] = 1.2  # m above the floor
    distance: Annotated[float, Field(ge=0.2, le=6)] = 1.8  # m ahead of the room's centre
    tilt: Annotated[float, Field(ge=-60, le=60)] = 0.0  # degrees that it looks up

    def lens(self, width: int, height: int) -> Camera:
        """The camera that is taken to have made a picture of this size."""
        pose = Pose((0.0, self.distance, self.height), facing(math.pi, math.radians(self.tilt)))
        return Camera(width, height, self.focal or focal_length(width, self.field_of_view), pose)
