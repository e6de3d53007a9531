"""The options of `acoustic` and `sim-acoustic`: from the settings, and after the colon."""

from typing import Annotated, Literal

from pydantic import Field

from hardware.options import Checked


class Options(Checked):
    rig: str = ""  # the path of RIG.toml. Without one, nothing is played.
    device: str | int = ""  # part of the interface's name, or its number
    level: Annotated[float, Field(ge=-60, le=-20)] = -30.0  # RMS, in dB of full scale


class RigOptions(Checked):
    room: Annotated[float, Field(ge=2, le=8)] = 6.0  # m between neighbouring speakers
    reverberation: Annotated[float, Field(ge=0, le=1)] = 0.4  # s
    noise: Annotated[float, Field(ge=0, le=100)] = 1.0  # times the usual
    band: Literal["wide", "high"] = "wide"
    gyro: bool = True
    seed: Annotated[int, Field(ge=0)] = 0
