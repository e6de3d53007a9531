"""The options of `acoustic` and `sim-acoustic`: from the settings, and after the colon."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from input.errors import BadInputError
from input.source import SourceContext


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")


class Options(_Checked):
    rig: str = ""  # the path of RIG.toml. Without one, nothing is played.
    device: str | int = ""  # part of the interface's name, or its number
    level: Annotated[float, Field(ge=-60, le=-20)] = -30.0  # RMS, in dB of full scale


class RigOptions(_Checked):
    room: Annotated[float, Field(ge=2, le=8)] = 6.0  # m between neighbouring speakers
    reverberation: Annotated[float, Field(ge=0, le=1)] = 0.4  # s
    noise: Annotated[float, Field(ge=0, le=100)] = 1.0  # times the usual
    band: Literal["wide", "high"] = "wide"
    gyro: bool = True
    seed: Annotated[int, Field(ge=0)] = 0


_Options = TypeVar("_Options", bound=_Checked)


def read_options(
    kind: type[_Options], name: str, argument: str, context: SourceContext
) -> _Options:
    """The argument, such as `rig.toml+level=-36`, outranks the settings."""
    words = [word.strip() for word in argument.split("+") if word.strip()]
    given = dict(word.partition("=")[::2] if "=" in word else ("rig", word) for word in words)
    stored = context.settings.inputs.get(name, {})
    _checked(kind, stored, f"[inputs.{name}] in the settings")
    return _checked(kind, {**stored, **given}, f"--input {name}:{argument[:60]}")


def _checked(kind: type[_Options], values: Mapping[str, Any], where: str) -> _Options:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{first['loc'][0]} {first['msg'].removeprefix('Input ')}"
        if first["type"] == "extra_forbidden":
            problem = f"the options are {', '.join(kind.model_fields)}, each as NAME=VALUE"
        raise BadInputError(f"{where}: {problem}.") from None
