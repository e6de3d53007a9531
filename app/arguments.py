"""Checks what the command line gives, before anything slow starts."""

import inspect
import math
import os
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from input.errors import BadInputError

if TYPE_CHECKING:
    from app.choice import Choice

SIZES = (64, 16384)  # pixels a side
FRAME_RATES = (0.01, 1000.0)


def one_of(flag: str, value: str, allowed: Collection[str]) -> str:
    if value not in allowed:
        raise BadInputError(f"{flag} cannot be {value!r}. Choose from {', '.join(allowed)}.")
    return value


def display_for(choice: "Choice", display: str | None) -> str:
    """A headset's input brings its display, unless the bot works a simulated one."""
    from app.choice import HEADSET

    if not choice.uses(HEADSET):
        return display or "window"
    if display in (None, "xr") or choice.autoplay:
        return display or "xr"
    raise BadInputError(f"--input {HEADSET} plays in the headset. Drop --display {display}.")


def options_for(
    function: Callable[..., object], command: str, options: Mapping[str, object]
) -> dict[str, object]:
    """Those of a command's options that were given, if `function` takes them all."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        if name not in inspect.signature(function).parameters:
            raise BadInputError(f"{command} has no use for --{name.replace('_', '-')}. Drop it.")
    return given


def size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text.strip())
    if not (match and all(SIZES[0] <= int(side) <= SIZES[1] for side in match.groups())):
        raise BadInputError(
            f"--size cannot be {text!r}. "
            f"Write it as 1280x720, with sides from {SIZES[0]} to {SIZES[1]}."
        )
    return int(match[1]), int(match[2])


def room(text: str) -> tuple[float, float]:
    from locomotion.walking.room import SIDES

    number = r"\s*([0-9]{1,9}(?:[.,][0-9]{1,9})?)\s*"
    match = re.fullmatch(f"{number}[xX]{number}m?", text.strip())
    sides = [float(side.replace(",", ".")) for side in match.groups()] if match else [0.0]
    if not all(SIDES[0] <= side <= SIDES[1] for side in sides):
        raise BadInputError(
            f"--room cannot be {text!r}. "
            f"Write it as 4x3.5, with sides from {SIDES[0]:g} to {SIDES[1]:g} metres."
        )
    return sides[0], sides[1]


def seconds(value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise BadInputError(f"--seconds cannot be {value:g}. Use a number above 0.")
    return value


def frame_rate(value: float) -> float:
    if not FRAME_RATES[0] <= value <= FRAME_RATES[1]:
        raise BadInputError(
            f"--fps cannot be {value:g}. Use {FRAME_RATES[0]:g} to {FRAME_RATES[1]:g}."
        )
    return value


def check_outputs(outputs: Collection[Path | None], inputs: Collection[Path | None]) -> None:
    """Refuse now what could not be written at the end, or would overwrite another of the files."""
    taken = {os.path.realpath(path) for path in inputs if path}
    for path in filter(None, outputs):
        if os.path.realpath(path) in taken:
            raise BadInputError(
                f"{path} is named twice, and would be overwritten. Use another name."
            )
        taken.add(os.path.realpath(path))
        if path.is_dir():
            raise BadInputError(f"{path} is a folder. Name a file in it.")
        if not path.parent.is_dir():
            raise BadInputError(
                f"Cannot write {path}: there is no folder {path.parent}. Make it first."
            )
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise BadInputError(f"Cannot write {path}: permission denied. Choose another place.")
