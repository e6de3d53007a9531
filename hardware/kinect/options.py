"""The Kinect's options: from the settings, from its calibration, and after the colon."""

from typing import Annotated, TypeVar

from pydantic import Field

from hardware.options import Checked, read_options
from input.fusion.network import MOST_SENSORS
from input.marker.layout import SIZE
from input.source import SourceContext

_SWITCHES = {"no-marker": "marker=false", "flat": "flat=true", "eager": "eager=true"}


class Options(Checked):
    distance: Annotated[float, Field(ge=1.2, le=3.8)] = 2.0  # m from the sensor to the spot
    x: Annotated[float, Field(ge=-3, le=3)] = 0.0  # m by which the player's own spot is off it
    y: Annotated[float, Field(ge=-3, le=3)] = 0.0
    radius: Annotated[float, Field(ge=0.3, le=4)] = 1.5  # m from the spot at which one can join
    height: Annotated[float, Field(ge=0, le=3)] = 1.0  # m, the sensor's, until it finds the floor
    marker: bool = True
    size: Annotated[float, Field(ge=0.01, le=0.3)] = SIZE  # m, a marker's side
    eager: bool = False  # Someone alone in view plays at once, even if they are walking.


class RigOptions(Options):
    flat: bool = False  # The performer holds one marker rather than wearing the cuff.
    bystanders: Annotated[int, Field(ge=0, le=5)] = 0
    crowd: bool = False  # The bystanders also wave, and stand in the way.
    seed: Annotated[int, Field(ge=0)] = 0
    sensors: Annotated[int, Field(ge=1, le=MOST_SENSORS)] = 1
    steady: bool = False  # The errors that a ring's sensors share never change.


_Options = TypeVar("_Options", bound=Options)


def kinect_options(
    kind: type[_Options], name: str, argument: str, context: SourceContext
) -> _Options:
    words = (word.strip() for word in argument.casefold().split("+"))
    spelt = "+".join(f"sensors={w}" if w.isdecimal() else _SWITCHES.get(w, w) for w in words)
    return read_options(kind, name, spelt, context, calibrated=("x", "y"))
