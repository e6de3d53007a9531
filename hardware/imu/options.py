"""The options of `imu` and `sim-imu`: from the settings, and after the colon."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from hardware.options import Checked
from input.imu.legs import HEIGHT
from input.imu.reading import FEET, LOWER_BODY, PLACES, WAIST

OUTFITS = {
    "all": LOWER_BODY,
    "feet": tuple(FEET.values()),
    "three": (WAIST, *FEET.values()),
    **{place: (place,) for place in PLACES},
}


def _listed(value: Any) -> Any:
    return (
        [each for each in map(str.strip, value.split(",")) if each] if type(value) is str else value
    )


class _Shared(Checked):
    height: Annotated[float, Field(ge=0.9, le=2.3)] = HEIGHT  # m, of the wearer
    magnetometer: bool = True  # at the waist
    lowpass: bool = False  # of gyroscopes, at 5 Hz


class Options(_Shared):
    # Left out, they are sought among the USB serial adapters.
    ports: Annotated[tuple[str, ...], BeforeValidator(_listed), Field(max_length=len(PLACES))] = ()
    baud: Annotated[int, Field(ge=9600, le=4_000_000)] | None = None  # Left out, it is sought.


class RigOptions(_Shared):
    wear: Annotated[
        tuple[Literal[tuple(OUTFITS)], ...],  # type: ignore[valid-type]
        BeforeValidator(_listed),
        Field(min_length=1),
    ] = ("all",)
    vibration: Annotated[float, Field(ge=0, le=10)] = 1.0  # times the usual belt's
    corrupt: Annotated[float, Field(ge=0, le=1)] = 0.0  # share of the bytes
    seed: Annotated[int, Field(ge=0)] = 0

    @property
    def places(self) -> list[str]:
        return [place for place in PLACES if any(place in OUTFITS[each] for each in self.wear)]
