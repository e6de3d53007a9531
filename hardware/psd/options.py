"""The options of `psd` and `sim-psd`: from the settings, and after the colon."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hardware.options import Checked


class _Shared(Checked):
    markers: Annotated[Literal[3, 9], BeforeValidator(lambda n: {"3": 3, "9": 9}.get(str(n)))] = 3


class Options(_Shared):
    port: str = ""  # Left out, it is sought among the USB serial adapters.


class RigOptions(_Shared):
    ambient: Annotated[float, Field(ge=0, le=20)] = 1.0  # times the usual room light
    corrupt: Annotated[float, Field(ge=0, le=1)] = 0.0  # share of the bytes
    seed: Annotated[int, Field(ge=0)] = 0
