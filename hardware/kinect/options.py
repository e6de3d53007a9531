"""The Kinect's options: from the settings, from its calibration, and after the colon."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from input.errors import BadInputError
from input.marker.layout import SIZE
from input.source import SourceContext

_SWITCHES = {"no-marker": ("marker", False), "flat": ("flat", True)}


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")

    distance: Annotated[float, Field(ge=1.2, le=3.8)] = 2.0  # m from the sensor to the spot
    x: Annotated[float, Field(ge=-3, le=3)] = 0.0  # m by which the player's own spot is off it
    y: Annotated[float, Field(ge=-3, le=3)] = 0.0
    radius: Annotated[float, Field(ge=0.3, le=4)] = 1.5  # m from the spot at which one can join
    height: Annotated[float, Field(ge=0, le=3)] = 1.0  # m, the sensor's, until it finds the floor
    marker: bool = True
    size: Annotated[float, Field(ge=0.01, le=0.3)] = SIZE  # m, a marker's side


class RigOptions(Options):
    flat: bool = False  # The performer holds one marker rather than wearing the cuff.
    bystanders: Annotated[int, Field(ge=0, le=5)] = 0
    seed: Annotated[int, Field(ge=0)] = 0


_Options = TypeVar("_Options", bound=Options)


def read_options(
    kind: type[_Options], name: str, argument: str, context: SourceContext
) -> _Options:
    """The argument outranks the calibration, which outranks the settings."""
    stored = context.calibration.get(name)
    spot = stored if isinstance(stored, Mapping) else {}
    layers: Sequence[tuple[str, Mapping[str, Any]]] = (
        (f"[inputs.{name}] in the settings", context.settings.inputs.get(name, {})),
        (f"The calibration of {name}", {key: spot[key] for key in "xy" if key in spot}),
        (f"--input {name}:{argument[:60]}", _parsed(argument)),
    )
    values: dict[str, Any] = {}
    for where, layer in layers:
        try:
            kind.model_validate(layer)
        except ValidationError as error:
            raise BadInputError(f"{where}: {_problem(kind, error)}.") from None
        values |= layer
    return kind.model_validate(values)


def _parsed(argument: str) -> dict[str, object]:
    words = filter(None, (word.strip() for word in argument.casefold().split("+")))
    return dict(_SWITCHES.get(word) or word.partition("=")[::2] for word in words)


def _problem(kind: type[Options], error: ValidationError) -> str:
    first = error.errors()[0]
    key = str(first["loc"][0])[:30]
    if first["type"] != "extra_forbidden":
        return f"{key} {first['msg'].removeprefix('Input ')}"
    return (
        f"there is no option {key!r}.\nChoose from {', '.join(kind.model_fields)}; "
        "after the colon, join them as in no-marker+distance=2.5"
    )
