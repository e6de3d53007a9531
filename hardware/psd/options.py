"""The options of `psd` and `sim-psd`: from the settings, and after the colon."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from input.errors import BadInputError
from input.source import SourceContext


class _Shared(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")

    markers: Annotated[Literal[3, 9], BeforeValidator(lambda n: {"3": 3, "9": 9}.get(str(n)))] = 3


class Options(_Shared):
    port: str = ""  # Left out, it is sought among the USB serial adapters.


class RigOptions(_Shared):
    ambient: Annotated[float, Field(ge=0, le=20)] = 1.0  # times the usual room light
    corrupt: Annotated[float, Field(ge=0, le=1)] = 0.0  # share of the bytes
    seed: Annotated[int, Field(ge=0)] = 0


_Options = TypeVar("_Options", bound=_Shared)


def read_options(
    kind: type[_Options], name: str, argument: str, context: SourceContext
) -> _Options:
    """The argument, such as `COM3+markers=9`, outranks the settings."""
    words = [word.strip() for word in argument.split("+") if word.strip()]
    given = dict(word.partition("=")[::2] if "=" in word else ("port", word) for word in words)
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
            problem = f"the options are {', '.join(kind.model_fields)}, as in markers=9"
        raise BadInputError(f"{where}: {problem}.") from None
