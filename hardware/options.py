"""An input's options: from `[inputs.NAME]` in the settings, and from after the colon."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from input.errors import BadInputError
from input.source import SourceContext


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")


_Options = TypeVar("_Options", bound=Checked)


def read_options(
    kind: type[_Options],
    name: str,
    argument: str,
    context: SourceContext,
    bare: str | None = None,
    calibrated: tuple[str, ...] = (),
    flag: str | None = None,
) -> _Options:
    """The argument outranks the calibration, which outranks the settings.

    The argument is `NAME=VALUE` pairs joined by `+`, and a word with no `=` is the option `bare`.
    `calibrated` are the options that the input's calibration may hold. `flag` is what comes before
    the argument on the command line, if not `--input NAME:`.
    """
    words = filter(None, (word.strip() for word in argument.split("+")))
    given = dict(
        (bare, word) if bare and "=" not in word else word.partition("=")[::2] for word in words
    )
    stored = context.calibration.get(name)
    measured = stored if isinstance(stored, Mapping) else {}
    layers: dict[str, Mapping[str, Any]] = {
        f"[inputs.{name}] in the settings": context.settings.inputs.get(name, {}),
        f"The calibration of {name}": {key: measured[key] for key in calibrated if key in measured},
        (flag or f"--input {name}:") + argument[:60]: given,
    }
    values: dict[str, Any] = {}
    for where, layer in layers.items():
        values |= layer
        try:
            options = kind.model_validate(values)
        except ValidationError as error:
            raise BadInputError(f"{where}: {_problem(kind, error)}.") from None
    return options


def _problem(kind: type[Checked], error: ValidationError) -> str:
    first = error.errors()[0]
    key = str(first["loc"][0])[:30]
    if first["type"] != "extra_forbidden":
        return f"{key} {first['msg'].removeprefix('Input ').removeprefix('Value error, ')}"
    return f"there is no option {key!r}.\nThe options are {', '.join(kind.model_fields)}"
